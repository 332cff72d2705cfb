"""The columns of a Point-Buy roster, under any of the names that people give them."""

from collections.abc import Set

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import whole_number
from companion.engine.sheets.layout import (
    COMMON_GUESSES,
    DEFENDERS,
    FOES,
    LOOKS,
    OWNED,
    Headings,
    Layout,
    plain,
)
from ..options import TICK
from . import cells, stats

HEADINGS: Headings = {
    "name": ("Name", "Unit", "Unit name", "Profile", "Creep", "Tower", "Creep name", "Tower name"),
    "kind": ("Kind", "Type"),
    "options": ("Options", "Option", "Traits", "Trait", "Weapons", "Weapon", "Abilities"),
    "value": ("Value", "Points", "Cost", "Pts", "Point value", "Points value", "Point cost"),
    "models": OWNED,
    "upgrades": ("Upgrades", "Upgrades to"),
    "summoning": ("Summons",),
    "splitting": ("Splits into",),
    "transport": ("Carries",),
    "children": ("Children",),
    **LOOKS,
    "scale": ("Scale",),
    "note": ("Notes", "Note"),
    "id": ("Id",),
}
_GUESSES: Headings = {
    **COMMON_GUESSES,
    "value": ("Price", "Bounty", "Reward"),
    "health": ("Health", "HP", "Hit points", "Wounds"),
    "move": ("Move", "Movement", "Speed"),
    **{TICK + key: names for key, names in cells.NAMES.items()},
}
_OWN = {plain(name) for field in ("options", "value") for name in HEADINGS[field]} - {"cost"}


def _fits(field: str, cell: str) -> bool:
    try:
        if field == "options":
            keys = [word.partition("=")[0] for word in cells.option_words(cell)]
            return bool(keys) and all(key in cells.NAMES for key in keys)
        if field in ("value", "models"):
            whole_number(cell, field, int(field == "value"))
        stats.options_in(field, cell)
    except BadInput:
        return False
    return True


def _claim(headings: Set[str]) -> int:
    return 3 if headings & _OWN else int("cost" in headings)


LAYOUT = Layout(
    HEADINGS,
    _GUESSES,
    _fits,
    kinds={"tower": DEFENDERS, "creep": FOES},
    vital=("options", "value", "models"),
    claim=_claim,
)
