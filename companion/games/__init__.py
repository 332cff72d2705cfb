"""The games, one folder each, and the registry through which the rest of the app finds them."""

from typing import Any

from companion.core.ruleset import Ruleset
from companion.games.point_buy.ruleset import PointBuy

RULESETS: dict[str, Ruleset[Any]] = {ruleset.id: ruleset for ruleset in (PointBuy(),)}
