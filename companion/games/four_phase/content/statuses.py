"""What each effect does once it is on a monster."""

from companion.engine.appearance import Appearance
from companion.engine.statuses import StatusKind
from companion.games.four_phase.content.profiles import EffectKind

STATUSES: dict[EffectKind, StatusKind] = {
    "poison": StatusKind("Poison", "poisoned", Appearance("flask", "green"), "good"),
    "slow": StatusKind("Slowing", "slowed", Appearance("snowflake", "blue"), "info", move=-1),
    "knock-down": StatusKind(
        "Knock-down", "knocked down", Appearance("fallen", "yellow"), "gold", loses_turn=True
    ),
}
