"""The games of Point-Buy in which the benchmark measures."""

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.point_buy import fight
from tests.support.saved_games import play, start

TOWERS = 5
USUAL_CREEPS = 20
# Towers are tapped in this order, since the first is in view already when a game is opened.
TOWER_ORDER = (*range(2, TOWERS + 1), 1)
# So many actions past a round number, a game is just short of its next snapshot.
_SHORT_OF_A_SNAPSHOT = 195


def battle(creeps, towers=TOWERS):
    """Return a defender turn against this many creeps, which no hit will kill.

    Neighbouring towers differ, so that turning to the next changes the roll in every row.
    """
    weapons = ["rifle", "rifle ranged-training"]
    traits = ["extra-health=9000", "extra-health=9000 stealthy", "extra-health=9000 fast"]
    return fight(
        [weapons[number % len(weapons)] for number in range(towers)],
        [traits[number % len(traits)] for number in range(creeps)],
    )


def round_of_play(position, round_number=0):
    """Return the actions of one round of the usual battle: a hit by each tower, and two turns.

    Rounds take the creeps five at a time, so that none dies in the longest game.
    """
    skipped = round_number * TOWERS % USUAL_CREEPS
    hits = [
        do.ReportHit(
            tower=position.tower(number).id,
            weapon="rifle",
            target=position.creep(skipped + number).id,
        )
        for number in range(1, TOWERS + 1)
    ]
    return [*hits, do.EndTurn(), do.EndEnemyTurn()]


class GrowingRecords(MemoryRecords):
    """Records in memory to which a line can be added without copying the whole journal."""

    async def replace(self, name, data):
        self.contents[name] = bytearray(data)


async def save_long_game(folder, actions):
    """Save a game of a little over this many actions, and return its id.

    It stops just short of a snapshot, which is the slowest moment at which to open it.
    """
    memory = GrowingRecords()
    position = battle(USUAL_CREEPS)
    open_game = await start(await DataFolder.open(GAMES, memory), position)
    rounds = (actions + _SHORT_OF_A_SNAPSHOT) // len(round_of_play(position))
    for round_number in range(rounds):
        await play(open_game, *round_of_play(position, round_number))
    for name, data in memory.contents.items():
        if name != "index.json":
            await FileRecords(folder).replace(name, data)
    return open_game.id
