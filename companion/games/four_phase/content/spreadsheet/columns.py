"""The columns of a Four-Phase roster. Most are the field of the same name in a profile."""

from collections.abc import Set

from companion.engine.sheets.layout import (
    COMMON_GUESSES,
    DEFENDERS,
    FOES,
    LOOKS,
    OWNED,
    Claim,
    Headings,
    Layout,
)

# The headings that surely mean each field. Companion writes the first.
HEADINGS: Headings = {
    "name": ("Name", "Unit", "Unit name", "Profile", "Monster name", "Tower name"),
    "kind": ("Kind", "Type"),
    "move": ("Move", "Movement", "Speed"),
    "defence": ("Defence", "Defense", "Def"),
    "toughness": ("Toughness", "Tough"),
    "wounds": ("Wounds", "Health", "HP", "Hit points"),
    "strength": ("Strength", "Str"),
    "resistance": ("Resistance", "Res", "Resist"),
    "elements": ("Modifiers", "Elements", "Element modifiers"),
    "gold": ("Gold", "Bounty", "Reward", "Gold value"),
    "power": ("Power",),
    "price": ("Price", "Cost", "Gold cost"),
    "range": ("Range",),
    "area": ("Area",),
    "attacks": ("Attacks",),
    "attack": ("Attack", "Att", "Atk"),
    "element": ("Element",),
    "splash": ("Splash",),
    "effect": ("Effect",),
    "once": ("Once", "One use", "Single use"),
    "levels": ("Levels",),
    "models": OWNED,
    **LOOKS,
    "note": ("Notes", "Note"),
    "id": ("Id",),
}
# Headings that may mean a field, but could also mean something else.
_GUESSES: Headings = {
    **COMMON_GUESSES,
    "name": (*COMMON_GUESSES["name"], "Creep", "Tower", "Trap", "Gate", "Building"),
    "move": ("M",),
    "defence": ("D",),
    "toughness": ("T",),
    "wounds": ("W",),
    "strength": ("S",),
}
# Columns for these stats suggest that a sheet is for Four-Phase.
_OWN_STATS = {
    "defence",
    "toughness",
    "strength",
    "resistance",
    "gold",
    "power",
    "attack",
    "effect",
}
_COMMON_STATS = {"move", "wounds", "range", "attacks"}  # other games' sheets have these too
_SIGNS_OF_A_BUILDING = {"kind", "range", "attack", "effect", "gold"}


def _claim(heading_keys: Set[str]) -> Claim:
    """Return how surely a header with these headings is that of a Four-Phase roster."""
    # Point-Buy's creeps have a bounty or a reward too.
    fields = {LAYOUT.field_under(key) for key in heading_keys - {"bounty", "reward"}}
    if not fields & _OWN_STATS:
        return Claim.NONE
    # Only buildings have a price. A priced sheet with no sign of a building is another game's.
    if "price" in fields and not fields & _SIGNS_OF_A_BUILDING:
        return Claim.NONE
    stats = fields & (_OWN_STATS | _COMMON_STATS)
    return Claim.LIKELY if len(stats) >= _stats_needed(heading_keys) else Claim.NONE


def _stats_needed(heading_keys: Set[str]) -> int:
    """Return how many columns of stats it takes to show that a header is this game's."""
    if heading_keys & {"price", "kind", "cost"} == {"price", "kind"}:
        return 1  # this is how Companion writes buildings
    if heading_keys & {"cost", "kind"}:
        return 3  # a Cost or a Kind column would also suit another game, so more proof is needed
    return 2


def _fits(field: str, cell: str) -> bool:
    """Return whether a cell may be read as this field. Four-Phase has no "options" field."""
    return field != "options"


LAYOUT = Layout(
    headings=HEADINGS,
    guesses=_GUESSES,
    fits=_fits,
    kinds={"monster": FOES, "tower": DEFENDERS, "trap": ("trap",), "gate": ("gate",)},
    vital=("defence", "toughness", "wounds", "strength", "resistance"),
    claim=_claim,
)
