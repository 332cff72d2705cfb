"""The columns of a Four-Phase roster. Most are the field of the same name in a profile."""

from collections.abc import Set

from companion.engine.sheets.layout import (
    COMMON_GUESSES,
    DEFENDERS,
    FOES,
    LOOKS,
    OWNED,
    Headings,
    Layout,
)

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
_GUESSES: Headings = {
    **COMMON_GUESSES,
    "name": (*COMMON_GUESSES["name"], "Creep", "Tower", "Trap", "Gate", "Building"),
    "move": ("M",),
    "defence": ("D",),
    "toughness": ("T",),
    "wounds": ("W",),
    "strength": ("S",),
}
_STATS = {"defence", "toughness", "strength", "resistance", "gold", "power", "attack", "effect"}
_SHARED = {"move", "wounds", "range", "attacks"}  # other games' sheets have these too


def _claim(headings: Set[str]) -> int:
    fields = {LAYOUT.field(heading) for heading in headings - {"bounty", "reward"}}
    stats = len(fields & (_STATS | _SHARED))
    # With a cost or a kind it is a whole roster for another game too, so more is needed.
    needed = 3 if headings & {"cost", "kind"} else 2
    if headings & {"price", "kind", "cost"} == {"price", "kind"}:  # as Companion writes buildings
        needed = 1
    # Monsters have no price, so with one and nothing of a building it is some other sheet.
    is_foreign = "price" in fields and not fields & {"kind", "range", "attack", "effect", "gold"}
    return 2 if fields & _STATS and stats >= needed and not is_foreign else 0


LAYOUT = Layout(
    HEADINGS,
    _GUESSES,
    fits=lambda field, _: field != "options",
    kinds={"monster": FOES, "tower": DEFENDERS, "trap": ("trap",), "gate": ("gate",)},
    vital=("defence", "toughness", "wounds", "strength", "resistance"),
    claim=_claim,
)
