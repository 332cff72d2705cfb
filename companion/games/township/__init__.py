"""Township: two abacuses, three missions and ten units."""

from companion.engine.definition import GameDefinition
from companion.games.township.content import cards
from companion.games.township.content.reference import REFERENCE
from companion.games.township.content.scenario import Pack
from companion.games.township.foresight.tally import TownshipTally
from companion.games.township.rules.ruleset import RULES
from companion.games.township.rules.state import Game

GAME = GameDefinition[Game, Pack](
    pack_type=Pack,
    rules=RULES,
    reference=REFERENCE,
    printout=cards.printout,
    tally=TownshipTally,
    screens="companion.games.township.screens",
)
