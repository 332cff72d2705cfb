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
    Claim,
    Headings,
    Layout,
    heading_key,
)
from ..options import TICK, WEAPON_LIMITS
from . import cells, stats

HEADINGS: Headings = {
    "name": ("Name", "Unit", "Unit name", "Profile", "Creep", "Tower", "Creep name", "Tower name"),
    "kind": ("Kind", "Type"),
    "options": ("Options", "Option", "Traits", "Trait", "Weapons", "Weapon", "Abilities"),
    "value": ("Value", "Points", "Cost", "Pts", "Point value", "Points value", "Point cost"),
    "models": OWNED,
    "upgrades": ("Upgrades", "Upgrades to"),
    "same_miniature": ("Same miniature",),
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
# Headings that no other game's roster has. Four-Phase buildings have a cost too.
_OWN_KEYS = {heading_key(name) for name in HEADINGS["options"] + HEADINGS["value"]} - {"cost"}
_HANDS = 2


def _fits(field: str, cell: str) -> bool:
    """Return whether a field can hold a cell."""
    try:
        if field == "options":
            words = cells.option_words(cell)
            return bool(words) and all(map(cells.is_option, words))
        if field == "value":
            whole_number(cell, field, least=1)
        elif field == "models":
            whole_number(cell, field, least=0)
        else:
            stats.options_in(field, cell)
    except BadInput:
        return False
    return True


def _ends_in_many_weapons(options: str) -> bool:
    key, _, times = cells.option_words(options)[-1].partition("=")
    return key in WEAPON_LIMITS and times.isdecimal() and int(times) > _HANDS


def _claim(heading_keys: Set[str]) -> Claim:
    """Return how surely a header with these headings is that of a Point-Buy roster."""
    if heading_keys & _OWN_KEYS:
        return Claim.CERTAIN
    return Claim.POSSIBLE if "cost" in heading_keys else Claim.NONE


LAYOUT = Layout(
    headings=HEADINGS,
    guesses=_GUESSES,
    fits=_fits,
    kinds={"tower": DEFENDERS, "creep": FOES},
    vital=("options", "value", "models"),
    claim=_claim,
    ends_in_many_weapons=_ends_in_many_weapons,
)
