"""Where the program that `build-app` makes begins.

With arguments it is the `companion` command. With none it has been double-clicked: it serves the
app, and nobody can be expected to see what it prints.
"""

import ctypes
import os
import subprocess
import sys
import traceback
from pathlib import Path

import companion
from companion.analysis import WORKER_ARGUMENT
from companion.engine.errors import CompanionError

_DETACHED_ARGUMENT = "--detached"


def _fill_in_missing_streams() -> None:
    """Give `print` somewhere to write, since with no console Python's streams are None."""
    if sys.stdout is None:
        sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115


def _keep_libraries_to_ourselves() -> None:
    """Stop the programs that we start, such as the browser, from loading our libraries.

    PyInstaller has put those first in the search, and they may be older than the system's own.
    """
    # A copy of this program, such as a forecast's worker, then sets up its own search.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "win32":
        # The libraries are beside our package. Unlike PyInstaller's setting, this is not inherited.
        os.add_dll_directory(str(Path(companion.__file__).parent.parent))
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        # This process has read the variable already, so it still finds them.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if "LD_LIBRARY_PATH_ORIG" in os.environ:
            os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")


def _serve() -> None:
    """Serve the app and show it, on another port if another program has the usual one."""
    from companion.host.address import PortInUse
    from companion.host.server import serve

    try:
        serve(port=None, host=None, lan=False, open_browser=True, folder=None)
    except PortInUse:
        serve(port=0, host=None, lan=False, open_browser=True, folder=None)


def _open_the_app() -> None:
    """Serve the app, or else say in the browser why that cannot be done."""
    from companion.host.failure_page import show_failure

    try:
        _serve()
    except CompanionError as error:
        print(f"Error: {error}", file=sys.stderr)
        show_failure(str(error))
        sys.exit(2)
    except Exception:
        traceback.print_exc()
        show_failure("Something unexpected went wrong.", details=traceback.format_exc())
        sys.exit(1)


def main() -> None:
    _fill_in_missing_streams()
    _keep_libraries_to_ourselves()
    arguments = sys.argv[1:]
    if arguments == [WORKER_ARGUMENT]:
        from companion.analysis.worker import work

        work()
    elif not arguments and sys.platform == "darwin":
        # macOS does not start an app that is still running, so a second double-click would show
        # nothing. Therefore the app ends at once, and leaves the serving to another process.
        subprocess.Popen([sys.executable, _DETACHED_ARGUMENT], start_new_session=True)
    elif not arguments or arguments == [_DETACHED_ARGUMENT]:
        _open_the_app()
    else:
        from companion.cli.main import main as run_command

        run_command()


if __name__ == "__main__":
    main()
