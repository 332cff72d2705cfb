"""What goes into the program, and what stays out."""

import sys
from importlib import metadata
from pathlib import Path

import pymupdf_fonts
from packaging.utils import canonicalize_name

from companion.exchange.presets import preset_folder
from companion.standalone import packages
from companion.standalone.packages import PACKAGE

NAME = "Companion"
ICON = PACKAGE / "app/assets/icons/icon-512.png"

# uvicorn's optional parts, which come with Flet and which our server does not use.
_UNUSED_PACKAGES = ("httptools", "python-dotenv", "pyyaml", "uvloop", "watchfiles")
# Each of these would bring a system library with it. readline's is under the GPL.
_UNUSED_STANDARD_MODULES = ("curses", "_curses", "readline", "sqlite3", "tkinter", "_tkinter")
_ONLY_FOR_BUILDS = (
    "companion.program",
    "companion.standalone.browser",
    "companion.standalone.build",
    "companion.standalone.material_icons",
    "companion.standalone.packages",
    "companion.standalone.preload",
)


def bundled_packages() -> dict[str, metadata.Distribution]:
    """Return, by name, every package that Companion needs on this system."""
    needed = packages.followed(packages.requirements(), {}, left_out=_UNUSED_PACKAGES)
    return {name: needed[name].installed for name in sorted(needed)}


def excluded_modules() -> list[str]:
    """Return the modules that PyInstaller must leave out.

    It follows even an optional import, and so would take in whatever happens to be installed.
    """
    wanted = {"companion", *bundled_packages()}
    strangers = [
        module
        for module, owners in metadata.packages_distributions().items()
        if wanted.isdisjoint(canonicalize_name(owner) for owner in owners)
        and module not in sys.stdlib_module_names
    ]
    unused_fonts = [
        f"pymupdf_fonts.{path.stem}"
        for path in Path(pymupdf_fonts.__file__).parent.glob("*.py")
        if not packages.is_used(f"pymupdf_fonts/{path.name}")
    ]
    return [*strangers, *unused_fonts, *_UNUSED_STANDARD_MODULES, *_ONLY_FOR_BUILDS, "flet.testing"]


def own_modules() -> list[str]:
    """Return all of Companion's modules, since commands and screens are imported by name."""
    names = []
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        if not name.startswith(_ONLY_FOR_BUILDS):
            names.append(name)
    return names


def own_data() -> list[tuple[str, str]]:
    """Return each of Companion's folders of data, with its place in the program."""
    return [
        (str(PACKAGE / "app/assets"), "companion/app/assets"),
        (str(preset_folder()), "companion/presets"),
    ]
