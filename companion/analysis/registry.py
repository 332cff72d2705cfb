"""What each game supplies, by the game's id."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.core.debriefing import Tally
from companion.core.forecasting import Course, Simulation
from companion.core.odds import Grid
from companion.core.packs import BasePack, BaseScenario
from companion.games.point_buy.foresight import odds as point_buy_odds
from companion.games.point_buy.foresight import simulation as point_buy_simulation
from companion.games.point_buy.foresight.tally import PointBuyTally


class Defence(NamedTuple):
    grid: Callable[[BasePack, BaseScenario | None], Grid]  # a scenario gives its house rules
    simulation: Callable[[BasePack, BaseScenario, Course], Simulation]
    course: Callable[[BaseScenario], Course] = lambda _: Course()


DEFENCES = {
    "point-buy": Defence(point_buy_odds.grid, point_buy_simulation.simulation),
}

TALLIES: dict[str, Callable[[], Tally[Any]]] = {
    "point-buy": PointBuyTally,
}
