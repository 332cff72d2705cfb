"""What each effect does to a monster, and its name.

Poison, slowing and knock-down are ordinary `Status`es, and `STATUSES` defines them. Three other
types refer to them, and none of those defines a status of its own:

- `profiles.EffectKind` is a key of `STATUSES`. Packs and saved games store that key.
- `profiles.Effect` is a building's means to inflict one: which, how strongly, and on what roll.
- `rules.state.Marker` is one that a monster now carries: how strong it is, and who put it there.

Names, looks, `move` and `loses_turn` are read from the `Status`. A `Status` has no fields for the
rest, so the rules ask for poison's roll to wound, resistance and standing up by the key.
"""

from companion.engine.distances import distance
from companion.engine.rules.statuses import Status
from companion.engine.words import at_most
from .profiles import Effect, EffectKind

STATUSES: dict[EffectKind, Status] = {
    "poison": Status(
        name="Poison", adjective="poisoned", icon="poison-bottle", colour="green", tone="good"
    ),
    "slow": Status(
        name="Slowing", adjective="slowed", icon="snail", colour="blue", tone="info", move=-1
    ),
    "knock-down": Status(
        name="Knock-down",
        adjective="knocked down",
        icon="fallen",
        colour="yellow",
        tone="gold",
        turns=1,
        loses_turn=True,
    ),
}


def effect_figure(kind: EffectKind, amount: int) -> str:
    """Return the text that follows an effect's name, such as " 3", or "" for knock-down."""
    if kind == "poison":
        return f" {amount}"
    if kind == "slow":
        return f" {distance(amount)}"
    return ""


def effect_name(kind: EffectKind, amount: int) -> str:
    """Return an effect's name with its amount, such as "Poison 3"."""
    return STATUSES[kind].name + effect_figure(kind, amount)


def effect_line(effect: Effect) -> str:
    """Return an effect's name and amount, and the roll on which it lands."""
    return f"{effect_name(effect.kind, effect.amount)}, lands on {at_most(effect.difficulty)}"
