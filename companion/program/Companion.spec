"""PyInstaller's recipe for the program. build.py runs it, and adds the read-me and the licences."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from companion import __version__
from companion.program import contents

# These import their own modules by name, where PyInstaller cannot see it.
hidden_imports = contents.own_modules()
for package in ("flet_web", "flet_charts", "wakepy"):
    hidden_imports += collect_submodules(package)
hidden_imports += collect_submodules("flet", filter=lambda name: ".testing" not in name)

data = [
    *contents.own_data(),
    *collect_data_files("flet", includes=["**/*.json"]),
    *collect_data_files("flet_web", excludes=["web/pyodide", "**/*.symbols", "**/*.map"]),
    *collect_data_files("fpdf"),
]

analysis = Analysis(
    [str(contents.PACKAGE / "cli/double_click.py")],
    hiddenimports=hidden_imports,
    datas=data,
    excludes=contents.excluded_modules(),
    module_collection_mode={"fpdf": "py"},  # the LGPL asks that a user can replace it
)
modules = PYZ(analysis.pure)


def executable(name, console):
    icon = None if sys.platform == "linux" else str(contents.ICON)  # Linux has no place for one
    return EXE(
        modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


executables = [executable(contents.NAME, console=False)]
if sys.platform == "win32":
    # There a program either always opens a console or can never print to one.
    executables.append(executable("companion-command", console=True))
folder = COLLECT(*executables, analysis.binaries, analysis.datas, name=contents.NAME)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{contents.NAME}.app",
        icon=str(contents.ICON),
        version=__version__,
        info_plist={"LSUIElement": True},  # it has no window, and so no place in the Dock
    )
