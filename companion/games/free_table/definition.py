"""The Free table's declaration to the engine: its packs, rules, printouts and screens."""

from companion.engine.definition import GameDefinition
from .content.reference import REFERENCE, printout
from .content.table import Pack
from .foresight.tally import TableTally
from .rules.marks import Marks
from .rules.ruleset import RULES
from .rules.state import Game

GAME = GameDefinition[Game, Pack](
    pack_type=Pack,
    rules=RULES,
    marks=Marks,
    reference=REFERENCE,
    printout=printout,
    tally=TableTally,
    screens="companion.games.free_table.screens",
)
