"""What a browser loads once for each version, before web/interpreter.js saves Python's memory.

Nothing here may touch the page or the player's data: later starts begin from that memory.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import flet as ft

import companion

_PACKAGES_WITH_SCREENS = ("ui", "games", "app")
# Flet imports these only once it runs.
_LATE_FLET_MODULES = ("app", "messaging.session", "pubsub.pubsub_hub", "components.component")


def steps() -> Iterator[float]:
    """Load every screen and the controls that it names, and yield how much is done, from 0 to 1.

    The libraries that read and write files still load on use.
    """
    root = Path(companion.__file__).parent
    sources = [
        path
        for package in _PACKAGES_WITH_SCREENS
        for path in sorted((root / package).rglob("*.py"))
    ]
    for files_done, path in enumerate(sources):
        module_parts = path.relative_to(root.parent).with_suffix("").parts
        import_module(".".join(module_parts).removesuffix(".__init__"))
        for name in re.findall(r"\bft\.(\w+)", path.read_text(encoding="utf-8")):
            getattr(ft, name, None)  # Flet imports a control when it is first asked for
        if files_done % 50 == 0:  # with no GPU, each redrawn progress bar takes time from this
            yield files_done / len(sources)
    for name in _LATE_FLET_MODULES:
        import_module(f"flet.{name}")
    import_module("companion.standalone.browser")
