"""The Python that goes into a web build: the app, and all that it needs in a browser."""

import io
import subprocess
import sys
import tarfile
import tomllib
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import companion
from companion.engine.errors import CompanionError
from companion.exchange.presets import preset_folder

PACKAGE = Path(companion.__file__).parent

# Pillow has no build for a browser, and fpdf2 needs it only for pictures.
_NOT_NEEDED = {"pillow"}
# The paths that are left out of a build, unless `_USED_ALL_THE_SAME` matches them too.
_UNUSED = (
    "*__pycache__*",
    "*.pyi",
    "*.c",
    "*.pyx",
    "*.pxd",
    "../*",
    "*.data/*",
    "*.dist-info/*",
    "companion/cli/*",
    "companion/host/*",
    "companion/program/*",
    "companion/standalone/web/*",
    "companion/standalone/licences/*",
    "companion/app/assets/*",
    "pydantic/v1/*",
    "pydantic/mypy.py",
    "flet/testing/*",
    "flutter/*",
    "pymupdf_fonts/[A-Z]*",
    "fontTools/ufoLib/*",
    "fontTools/voltLib/*",
    "fontTools/mtiLib/*",
    "fontTools/merge/*",
    "fontTools/t1Lib/*",
    "fontTools/diff/*",
    "fontTools/cu2qu/*",
    "fontTools/qu2cu/*",
    "fontTools/varLib/interpolat*",
    "fontTools/varLib/avar/*",
    "fontTools/feaLib/builder.py",
    "fontTools/feaLib/parser.py",
    "fontTools/feaLib/lexer.py",
)
_LICENCES = ("*.dist-info/*LICEN[CS]E*", "*.dist-info/*COPYING*", "*.dist-info/*NOTICE*")
_USED_ALL_THE_SAME = (
    *_LICENCES,
    "companion/app/assets/*/game-icons.*",  # for printing
    "pymupdf_fonts/NotoSans_Regular.py",
    "pymupdf_fonts/NotoSans_Bold.py",
)


class BuildFailed(CompanionError):
    """A build cannot be made from this installation."""


class Dependency(NamedTuple):
    """A package that the app needs."""

    installed: metadata.Distribution
    requirements: list[Requirement]  # one from each package that asks for it


def requirements() -> list[str]:
    """Return the app's requirements: a checkout's own list, or else the installed wheel's.

    A checkout's may be newer than what was installed.
    """
    project = PACKAGE.parent / "pyproject.toml"
    if project.is_file() and not (PACKAGE / "presets").is_dir():
        return list(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["dependencies"])
    return metadata.requires("companion") or []


def needed(requirement_lines: list[str], python: str) -> dict[str, Dependency]:
    """Return, by name, every package that these requirements lead to in a browser's Python.

    `python` is that Python's version. The requirements are followed through what is installed,
    since pip would judge their conditions, such as `sys_platform`, for this machine.
    """
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
    }
    return followed(requirement_lines, browser, left_out=_NOT_NEEDED)


def followed(
    requirement_lines: list[str], system: Mapping[str, str], left_out: Collection[str]
) -> dict[str, Dependency]:
    """Return, by name, every installed package that these requirements lead to.

    Their conditions are judged for this machine, except where `system` gives another value.
    """
    dependencies: dict[str, Dependency] = {}
    seen: set[tuple[str, str]] = set()  # a package's name, and one of its extras or ""
    # Each is a requirement, and the extra that it is read for.
    queue = [(line, "") for line in requirement_lines]
    while queue:
        line, extra = queue.pop()
        requirement = Requirement(line)
        name = canonicalize_name(requirement.name)
        if requirement.marker and not requirement.marker.evaluate({**system, "extra": extra}):
            continue
        if name in left_out:
            continue
        try:
            installed = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise BuildFailed(f"{name} is not installed. Install Companion again.") from None
        dependency = dependencies.setdefault(name, Dependency(installed, []))
        dependency.requirements.append(requirement)
        for its_extra in {"", *requirement.extras}:
            if (name, its_extra) not in seen:
                seen.add((name, its_extra))
                queue += [(further, its_extra) for further in installed.requires or []]
    return dependencies


def _fetched(requirement_lines: list[str], python: str, abi: str) -> Iterator[tuple[str, bytes]]:
    """Download these packages as built for a browser, and yield each file's name and contents.

    It goes through pip, so that the user's own indexes, proxy and cache apply.
    """
    with TemporaryDirectory(prefix="companion-") as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"]
        command += ["--disable-pip-version-check", "--only-binary=:all:", "--dest", folder]
        command += ["--python-version", python, "--platform", f"pyemscripten_{abi}_wasm32"]
        pip = subprocess.run(
            [*command, *requirement_lines], capture_output=True, encoding="utf-8", errors="replace"
        )
        if pip.returncode != 0:
            raise BuildFailed(_explain_pip_failure(pip.stderr))
        for path in Path(folder).glob("*.whl"):
            with ZipFile(path) as wheel:
                for entry in wheel.infolist():
                    if not entry.is_dir():
                        yield entry.filename, wheel.read(entry)


def _explain_pip_failure(stderr: str) -> str:
    last_line = stderr.strip().split("\n")[-1]
    if "No module named pip" in last_line:
        advice = f"Run `{sys.executable} -m ensurepip` and try again."
    else:
        advice = (
            "Check your connection. If it works, that version has no build for a browser:"
            " run `pip install --upgrade pydantic` and try again."
        )
    return f"Could not fetch packages for the browser. pip said: {last_line}\n{advice}"


def is_licence(name: str) -> bool:
    """Return whether the installed file with this path is a package's licence."""
    return any(fnmatchcase(name, pattern) for pattern in _LICENCES)


def is_used(name: str) -> bool:
    """Return whether the file with this path belongs in a build."""
    if any(fnmatchcase(name, pattern) for pattern in _USED_ALL_THE_SAME):
        return True
    return not any(fnmatchcase(name, pattern) for pattern in _UNUSED)


def sources(python: str) -> tuple[dict[str, Path], list[str]]:
    """Return the files to copy, by their paths in the build, and the requirements to fetch.

    Pure Python is copied from this installation, so that both run the same versions.
    """
    paths: dict[str, Path] = {}
    for folder, prefix in ((PACKAGE, "companion"), (preset_folder(), "companion/presets")):
        for path in folder.rglob("*"):
            paths[f"{prefix}/{path.relative_to(folder).as_posix()}"] = path
    to_fetch = []
    for name, dependency in sorted(needed(requirements(), python).items()):
        installed = dependency.installed
        is_pure_python = "-none-any" in (installed.read_text("WHEEL") or "")
        if is_pure_python and installed.files:
            paths |= {file.as_posix(): Path(file.locate()) for file in installed.files}
        else:
            versions = [
                str(asked.specifier) for asked in dependency.requirements if asked.specifier
            ]
            to_fetch.append(name + ",".join(versions))
    to_copy = {name: path for name, path in paths.items() if is_used(name) and path.is_file()}
    return to_copy, to_fetch


def gather(python: str, abi: str) -> dict[str, bytes]:
    """Return the app and its packages, by path, for a browser's Python of this version and ABI."""
    to_copy, to_fetch = sources(python)
    files = {name: path.read_bytes() for name, path in to_copy.items()}
    for name, data in _fetched(to_fetch, python, abi):
        if is_used(name):
            files[name] = data
    return files


def archive(files: Mapping[str, bytes]) -> bytes:
    """Return these files as a .tar.xz, of the plainest kind, which is all web/archives.js reads.

    The same files give the same bytes, so that an unchanged build is not offered as new.
    """
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:xz", format=tarfile.USTAR_FORMAT) as tar:
        for name, data in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return out.getvalue()
