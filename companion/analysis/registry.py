"""What each game supplies, by the game's id."""

from collections.abc import Callable
from typing import Any, NamedTuple

from companion.defence.forecasting import Course, Simulation
from companion.engine.debriefing import Tally
from companion.engine.odds import Grid
from companion.engine.packs import BasePack, BaseScenario
from companion.games.four_phase.foresight import odds as four_phase_odds
from companion.games.four_phase.foresight import simulation as four_phase_simulation
from companion.games.four_phase.foresight.tally import FourPhaseTally
from companion.games.point_buy.foresight import odds as point_buy_odds
from companion.games.point_buy.foresight import simulation as point_buy_simulation
from companion.games.point_buy.foresight.tally import PointBuyTally
from companion.games.township.foresight.tally import TownshipTally


class Defence(NamedTuple):
    grid: Callable[[BasePack, BaseScenario | None], Grid]  # a scenario gives its house rules
    simulation: Callable[[BasePack, BaseScenario, Course], Simulation]
    course: Callable[[BaseScenario], Course] = lambda _: Course()


DEFENCES = {
    "point-buy": Defence(point_buy_odds.grid, point_buy_simulation.simulation),
    "four-phase": Defence(
        four_phase_odds.grid, four_phase_simulation.simulation, four_phase_simulation.course
    ),
}

TALLIES: dict[str, Callable[[], Tally[Any]]] = {
    "point-buy": PointBuyTally,
    "four-phase": FourPhaseTally,
    "township": TownshipTally,
}
