"""Township's declaration to the engine: its packs, rules, printouts and screens."""

from companion.engine.definition import GameDefinition
from .content import cards
from .content.reference import REFERENCE
from .content.scenario import Pack
from .foresight.length import TIMING
from .foresight.tally import TownshipTally
from .rules.marks import Marks
from .rules.ruleset import RULES
from .rules.state import Game

GAME = GameDefinition[Game, Pack](
    pack_type=Pack,
    rules=RULES,
    marks=Marks,
    reference=REFERENCE,
    printout=cards.printout,
    tally=TownshipTally,
    timing=TIMING,
    screens="companion.games.township.screens",
)
