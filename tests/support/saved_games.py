"""Starting, playing and saving a game of any kind."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from companion.engine.rules.state import Outcome
from companion.engine.table.orders import in_words
from companion.engine.table.revising import TableChange
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.files import FileRecords


class BasePosition:
    """A game that keeps the events of its last action."""

    def __init__(self, opening):
        self.game, self.events = opening.state, opening.events
        self.definition = next(g for g in GAMES if g.rules.state_type is type(self.game))
        self.rules = self.definition.rules
        self.before, self.corrected = None, False

    def play(self, *actions):
        for action in actions:
            self.before, self.corrected = self.game, action.correction
            self.game, self.events, self.label = self.rules.apply(self.game, action)
        return self

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def orders(self):
        return [order.text for order in self.instructions]

    @property
    def instructions(self):
        """What the last action has people do, and then what it has them notice."""
        before = self.rules.on_the_table(self.before) if self.before else {}
        after = self.rules.on_the_table(self.game)
        change = TableChange(before, after, self.events, correction=self.corrected)
        orders = [in_words(record, after.get(key)) for key, record in change.revised({}).items()]
        news = [order for event in self.events if (order := event.notice())]
        return orders + news

    @property
    def opening(self):
        return Outcome(self.game, self.events, "Start game")


async def start(data_folder, position, name="Test"):
    return await data_folder.start(position.definition.id, name, position.opening)


async def play(open_game, *actions):
    for action in actions:
        await open_game.play(action, actor=GAME_MASTER, action_id=uuid4().hex)


def in_thread(work):
    """Playwright keeps an event loop running in the test's own thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def save(folder, position, *actions, name="Test"):
    """Put a game in a data folder, and give its route."""

    async def write():
        open_game = await start(await DataFolder.open(GAMES, FileRecords(folder)), position, name)
        await play(open_game, *actions)
        return f"/game/{open_game.id}"

    return in_thread(write())


def undo_label(open_game):
    return open_game.to_undo and open_game.to_undo.label


def redo_label(open_game):
    return open_game.to_redo and open_game.to_redo.label
