"""Point-Buy Tower Defence, after "Tower Defence" by Brendon Sterma."""

from companion.defence.definition import DefenceDefinition
from companion.engine.spreadsheet import Spreadsheet
from companion.games.point_buy.content import cards
from companion.games.point_buy.content.reference import REFERENCE
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.content.spreadsheet import columns, reading, writing
from companion.games.point_buy.foresight import odds, simulation
from companion.games.point_buy.foresight.tally import PointBuyTally
from companion.games.point_buy.rules.ruleset import RULES
from companion.games.point_buy.rules.state import Game

GAME = DefenceDefinition[Game, Pack, Scenario](
    pack_type=Pack,
    rules=RULES,
    reference=REFERENCE,
    printout=cards.printout,
    spreadsheet=Spreadsheet(
        holds="towers and creeps",
        header_score=columns.header_score,
        read=reading.read_roster,
        rows=writing.roster_rows,
        lines=writing.roster_lines,
    ),
    tally=PointBuyTally,
    grid=odds.grid,
    simulation=simulation.simulation,
    screens="companion.games.point_buy.screens",
)
