"""Free tables to play at."""

from companion.engine.content.lending import PlainUnit
from companion.engine.model import checked
from companion.engine.rules.statuses import Status
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.free_table.content.table import Counter, Table
from companion.games.free_table.rules import actions as do
from companion.games.free_table.rules.start import new_game
from tests.support.saved_games import BasePosition

TEMPLATES = presets(GAMES)["free-table"].scenarios
GOBLIN = PlainUnit(name="Goblin", icon="goblin-head", colour="green", health=1, bounty=2)
OGRE = PlainUnit(name="Ogre", icon="ogre", colour="brown", health=5, bounty=6)
TOWER = PlainUnit(name="Archer", icon="bowman", colour="blue", levels=(3, 5))
POISON = Status(name="Poison", icon="poison-bottle", turns=3, damage=1)
HEX = Status(name="Hex")
EVERYTHING = Table(
    name="Everything",
    players=("Red", "Blue"),
    counters=(
        Counter(name="Lives", start=10, most=12),
        Counter(name="Gold", start=5, each=True, bounties=True),
    ),
    phases=("Move", "Fight"),
    units=True,
    abacus=True,
)


def begin(table="tower-defence", *units, seed=1, **changes):
    """Return a new position with these units, at a `Table` or at the template with that id.

    A template's own warbands are left out.
    """
    if isinstance(table, str):
        table = TEMPLATES[table].replace(warbands=())
    at = BasePosition(new_game(table.replace(**changes), seed=seed))
    if units:
        at.play(do.AddUnits(units=units))
    return at


def with_warband_rules(table):
    """Return the table with activations, and with its last counter refilling each turn."""
    *others, last = table.counters
    return table.replace(activations=True, counters=(*others, last.replace(refills=True)))


def skirmish(**changes):
    """Return the Skirmish template's opening: Red has units 1 to 4, and Blue has 5 to 8."""
    return begin(TEMPLATES["skirmish"], **changes)


def values(game):
    """Return the value of every count, by its name."""
    return {count.name: game.value(count) for count in game.counts}


def change(at, **fields):
    """Play a change of these fields of the table."""
    return at.play(do.ChangeTable(table=checked(at.game.table, **fields)))


def change_counter(at, called, **fields):
    """Play a change of these fields of the counter whose name is `called`."""
    counters = at.game.table.counters
    return change(at, counters=[checked(c, **fields) if c.name == called else c for c in counters])


def lines(at):
    """Return what the last action wrote in the log."""
    return [event.line() for event in at.events]
