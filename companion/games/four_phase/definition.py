"""Four-Phase's declaration to the engine: its packs, rules, printouts, forecasts and screens."""

from companion.defence.definition import DefenceDefinition
from companion.engine.sheets.spreadsheet import Spreadsheet
from .content import cards
from .content.reference import REFERENCE
from .content.roles import OUTFITTING, PROFILES
from .content.scenario import Pack, Scenario
from .content.spreadsheet import columns, reading, writing
from .foresight import odds, planning, simulation
from .foresight.tally import FourPhaseTally
from .rules.heroes import HEROES
from .rules.marks import Marks
from .rules.player_changes import PLAYER_CHANGES
from .rules.rolling import FourPhaseRolling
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
    spreadsheet=Spreadsheet(columns.LAYOUT, reading.read_roster, writing.roster_rows),
    tally=FourPhaseTally,
    grid=odds.grid,
    simulation=simulation.simulation,
    players=lambda scenario: len(scenario.players),
    tuning=planning.TUNING,
    rolling=FourPhaseRolling(),
    heroes=HEROES,
    player_changes=PLAYER_CHANGES,
    begin=begin,
    timing=planning.TIMING,
    screens="companion.games.four_phase.screens",
)
