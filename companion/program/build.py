"""Making the program's folder, and putting it in the place of an earlier one."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.errors import BadInput
from companion.program import licences
from companion.program.contents import ICON, NAME
from companion.standalone.packages import PACKAGE, BuildFailed

LIST = ".built-files"  # names every file of a build, so that a later one replaces nothing else

_HERE = Path(__file__).parent
_LEFT_BY_FILE_MANAGERS = (".DS_Store", "Thumbs.db", "desktop.ini")
_LINES_OF_A_FAILURE = 15


def _files_in(folder: Path) -> list[Path]:
    """Return the files and the links at any depth in a folder."""
    return sorted(path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())


def _check_replaceable(program: Path) -> None:
    """Raise `BadInput` unless all that is at this path, if anything, came from an earlier build."""
    if program.is_symlink() or program.is_file():
        raise BadInput(f"{program} is in the way. Move it, or choose another folder.")
    built = {LIST}
    if (program / LIST).is_file():
        built.update((program / LIST).read_text(encoding="utf-8", errors="replace").splitlines())
    for path in _files_in(program):
        name = path.relative_to(program).as_posix()
        if name not in built and path.name not in _LEFT_BY_FILE_MANAGERS:
            raise BadInput(
                f"{program} holds {name}, which is no part of an earlier build. Move it, or choose"
                " another folder."
            )


def _run_pyinstaller(scratch: Path) -> Path:
    """Run the recipe, which writes only inside `scratch`, and return the program's folder."""
    made = scratch / "made"
    command = [sys.executable, "-m", "PyInstaller", str(_HERE / f"{NAME}.spec")]
    command += ["--distpath", str(made), "--workpath", str(scratch / "work"), "--log-level", "WARN"]
    environment = os.environ | {
        "PYINSTALLER_CONFIG_DIR": str(scratch / "cache"),
        "PYTHONPATH": str(PACKAGE.parent),  # this Companion, whichever is installed
    }
    run = subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if run.returncode != 0:
        last_lines = run.stderr.strip().splitlines()[-_LINES_OF_A_FAILURE:]
        raise BuildFailed("\n".join(["PyInstaller could not make the program:", *last_lines]))
    if sys.platform == "darwin":
        return _folder_for_the_app(made / f"{NAME}.app", scratch / NAME)
    return made / NAME


def _folder_for_the_app(app: Path, folder: Path) -> Path:
    """Put a macOS app in a new folder, beside a link by which a terminal can run it."""
    folder.mkdir()
    app.rename(folder / app.name)
    (folder / NAME).symlink_to(f"{app.name}/Contents/MacOS/{NAME}")
    return folder


def _add_papers(program: Path) -> None:
    """Add the read-me, the licences and, last of all, the list of files."""
    shutil.copyfile(_HERE / "README.txt", program / "README.txt")
    if sys.platform == "linux":
        shutil.copyfile(ICON, program / "icon.png")  # for a launcher, as the program can hold none
    licences.write(program)
    names = [path.relative_to(program).as_posix() for path in _files_in(program)]
    (program / LIST).write_text("\n".join(names), encoding="utf-8")


def build(folder: Path, on_start: Callable[[], object]) -> tuple[Path, int]:
    """Make the program inside a folder, and return its own folder and its size in bytes.

    `on_start` is called when the slow part begins. An earlier build stays until this one is whole.
    """
    program = folder / NAME
    try:
        _check_replaceable(program)
        if find_spec("PyInstaller") is None:
            raise BuildFailed(
                'This needs PyInstaller. Run `pip install ".[program]"` in Companion\'s folder.'
            )
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="building-", dir=folder) as name:
            on_start()
            scratch = Path(name).resolve()
            new_program = _run_pyinstaller(scratch)
            _add_papers(new_program)
            _check_replaceable(program)  # again, as minutes have passed
            if program.exists():
                program.rename(scratch / "earlier")
            new_program.rename(program)
    except OSError as error:
        raise BadInput(f"Cannot build in {folder}: {error.strerror or error}.") from None
    return program, sum(path.lstat().st_size for path in _files_in(program))
