"""The program's `licences` folder."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import flet_web

from companion.program import contents
from companion.standalone import packages
from companion.standalone.packages import PACKAGE

_TEXTS = PACKAGE / "standalone/licences"
_BESIDES_THE_REQUIREMENTS = ("companion", "pyinstaller")
_INTRODUCTION = """\
Companion's own licence is in packages/companion. The program also holds the work of others.

Python       Python.txt
Flet         Apache-2.0.txt, for flet, flet-charts, flet-web and the web client
Flutter      Flutter.txt, with the libraries and fonts that Flet's web client uses
Fonts        fonts/, which has the icons too; Noto Sans is in packages/pymupdf-fonts
PyInstaller  packages/pyinstaller, for the part that starts the program
Libraries    system/, on Linux, for those taken from the computer that made the program.
             OpenSSL 3 is under Apache-2.0.txt on every system.
fpdf2        packages/fpdf2, the GNU Lesser General Public License 3.0, which adds to GPL-3.0.txt
             It makes the PDFs. The program runs it from its unchanged source, in the folder
             _internal/fpdf, or on macOS Companion.app/Contents/Resources/fpdf. You may change
             those files, or replace them with another version.

These are the Python packages. Their licences are in packages/.

"""


def _python_licence() -> Path:
    """Return this Python's own licence, which names what was built into it, or else CPython's."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).is_file():
            return path
    return _TEXTS / "CPython.txt"


def _package_licences(name: str, package: metadata.Distribution) -> dict[str, Path]:
    """Return a package's licence files, by their paths in the folder."""
    files = {}
    for file in package.files or []:
        if packages.is_licence(file.as_posix()):
            within = Path(*file.parts[1:]).as_posix().removeprefix("licenses/")
            files[f"packages/{name}/{within}"] = Path(file.locate())
    return files


def _system_licences(program: Path) -> dict[str, Path]:
    """Return the licences of the libraries that were taken from a system such as Debian's."""
    libraries = [f"*/{path.name}" for path in program.glob("_internal/lib*.so*")]
    if not (libraries and shutil.which("dpkg-query")):
        return {}
    # Its status is 1 if any is unknown to it, as one that came with a Python package is.
    search = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True)
    owners = {line.partition(":")[0] for line in search.stdout.splitlines()}
    files = {f"system/{owner}.txt": Path("/usr/share/doc", owner, "copyright") for owner in owners}
    return {name: path for name, path in files.items() if path.is_file()}


def write(program: Path) -> None:
    """Add the `licences` folder to a program's folder."""
    bundled = contents.bundled_packages()
    files = {
        "Python.txt": _python_licence(),
        "Apache-2.0.txt": _TEXTS / "Flet.txt",
        "GPL-3.0.txt": _TEXTS / "GPL-3.0.txt",
        "Flutter.txt": Path(flet_web.get_package_web_dir(), "assets/NOTICES"),
        **_system_licences(program),
    }
    for path in (PACKAGE / "app/assets").rglob("*.LICENSE.txt"):
        files[f"fonts/{path.name}"] = path
    for name in (*_BESIDES_THE_REQUIREMENTS, *bundled):
        files |= _package_licences(name, metadata.distribution(name))

    folder = program / "licences"
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    versions = "".join(f"{name} {package.version}\n" for name, package in bundled.items())
    (folder / "README.txt").write_text(_INTRODUCTION + versions, encoding="utf-8")
