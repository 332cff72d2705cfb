"""All that the game declares."""

from companion.defence.definition import DefenceDefinition
from companion.engine.sheets.spreadsheet import Spreadsheet
from .content import cards
from .content.reference import REFERENCE
from .content.roles import OUTFITTING, PROFILES
from .content.scenario import Pack, Scenario
from .content.spreadsheet import columns, reading, writing
from .foresight import odds, planning, simulation
from .foresight.tally import PointBuyTally
from .rules.heroes import HEROES
from .rules.marks import Marks
from .rules.player_changes import PLAYER_CHANGES
from .rules.rolling import PointBuyRolling
from .rules.ruleset import RULES
from .rules.start import begin
from .rules.state import Game

GAME = DefenceDefinition[Game, Pack, Scenario](
    pack_type=Pack,
    scenario_type=Scenario,
    roles=PROFILES,
    outfitting=OUTFITTING,
    rules=RULES,
    marks=Marks,
    reference=REFERENCE,
    printout=cards.printout,
    spreadsheet=Spreadsheet(
        layout=columns.LAYOUT,
        read=reading.read_roster,
        rows=writing.roster_rows,
        lines=writing.roster_lines,
    ),
    tally=PointBuyTally,
    grid=odds.grid,
    simulation=simulation.simulation,
    tuning=planning.TUNING,
    rolling=PointBuyRolling(),
    heroes=HEROES,
    player_changes=PLAYER_CHANGES,
    begin=begin,
    timing=planning.TIMING,
    screens="companion.games.point_buy.screens",
)
