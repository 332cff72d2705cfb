"""The games, one folder each, and the registry through which the rest of the app finds them."""

from typing import Any

from companion.core.packs import BasePack
from companion.core.ruleset import Ruleset
from companion.games.four_phase.ruleset import FourPhase
from companion.games.point_buy.ruleset import PointBuy
from companion.games.township.ruleset import Township

RULESETS: dict[str, Ruleset[Any]] = {
    ruleset.id: ruleset for ruleset in (PointBuy(), FourPhase(), Township())
}


def game_of(pack: BasePack) -> str:
    return next(key for key, ruleset in RULESETS.items() if isinstance(pack, ruleset.pack_type))
