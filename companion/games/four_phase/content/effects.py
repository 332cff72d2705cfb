"""What each effect does to a monster, and its name."""

from companion.engine.distances import distance
from companion.engine.rules.statuses import StatusKind
from companion.engine.words import at_most
from .profiles import Effect, EffectKind

STATUSES: dict[EffectKind, StatusKind] = {
    "poison": StatusKind("Poison", "poisoned", "poison-bottle", "green", "good"),
    "slow": StatusKind("Slowing", "slowed", "snail", "blue", "info", move=-1),
    "knock-down": StatusKind(
        "Knock-down", "knocked down", "fallen", "yellow", "gold", loses_turn=True
    ),
}


def effect_figure(kind: EffectKind, amount: int) -> str:
    return {"poison": f" {amount}", "slow": f" {distance(amount)}"}.get(kind, "")


def effect_name(kind: EffectKind, amount: int) -> str:
    return STATUSES[kind].name + effect_figure(kind, amount)


def effect_line(effect: Effect) -> str:
    return f"{effect_name(effect.kind, effect.amount)}, lands on {at_most(effect.difficulty)}"
