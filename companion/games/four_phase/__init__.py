"""Four-Phase Tower Defence."""

from companion.defence.definition import DefenceDefinition
from companion.games.four_phase.content import cards
from companion.games.four_phase.content.reference import REFERENCE
from companion.games.four_phase.content.scenario import Pack, Scenario
from companion.games.four_phase.foresight import odds, simulation
from companion.games.four_phase.foresight.tally import FourPhaseTally
from companion.games.four_phase.rules.ruleset import RULES
from companion.games.four_phase.rules.state import Game

GAME = DefenceDefinition[Game, Pack, Scenario](
    pack_type=Pack,
    rules=RULES,
    reference=REFERENCE,
    printout=cards.printout,
    tally=FourPhaseTally,
    grid=odds.grid,
    simulation=simulation.simulation,
    course=simulation.course,
    screens="companion.games.four_phase.screens",
)
