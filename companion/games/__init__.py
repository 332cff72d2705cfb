"""The games, one folder each, and the registry through which the rest of the app finds them."""

from typing import Any

from companion.engine.packs import BasePack
from companion.engine.ruleset import Ruleset
from companion.games.four_phase.rules.ruleset import FourPhase
from companion.games.point_buy.rules.ruleset import PointBuy
from companion.games.township.rules.ruleset import Township

RULESETS: dict[str, Ruleset[Any]] = {
    ruleset.id: ruleset for ruleset in (PointBuy(), FourPhase(), Township())
}


def game_of(pack: BasePack) -> str:
    return next(key for key, ruleset in RULESETS.items() if isinstance(pack, ruleset.pack_type))
