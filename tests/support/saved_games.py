"""Starting, playing and saving a game of any kind."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from companion.engine.rules.state import Outcome
from companion.engine.table.orders import in_words
from companion.engine.table.revising import TableChange
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER, Undo
from companion.storage.files import FileRecords


class BasePosition:
    """A game played straight through its rules, which keeps the events of its last action."""

    def __init__(self, opening):
        self.game = opening.state
        self.events = opening.events
        self.definition = next(g for g in GAMES if g.rules.state_type is type(self.game))
        self.rules = self.definition.rules
        self.before = None  # the state before the last action, once there has been one
        self.corrected = False  # whether that action was a correction

    def play(self, *actions):
        """Apply the actions in turn, and return this position."""
        for action in actions:
            self.before = self.game
            self.corrected = action.correction
            self.game, self.events, self.label = self.rules.apply(self.game, action)
        return self

    def happened(self, kind):
        """Return the last action's events of that class."""
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def orders(self):
        """The texts of `instructions`."""
        return [order.text for order in self.instructions]

    @property
    def instructions(self):
        """What the last action has people do, and then what it has them notice."""
        before = self.rules.on_the_table(self.before) if self.before else {}
        after = self.rules.on_the_table(self.game)
        change = TableChange(before, after, self.events, correction=self.corrected)
        orders = [in_words(record, after.get(key)) for key, record in change.revised({}).items()]
        notices = [event.notice() for event in self.events]
        return orders + [notice for notice in notices if notice]

    @property
    def opening(self):
        """An `Outcome` with which a saved game can start from this position."""
        return Outcome(self.game, self.events, "Start game")


async def start(data_folder, position, name="Test"):
    """Start a saved game from a position, and return the open game."""
    return await data_folder.start(position.definition.id, name, position.opening)


async def play(open_game, *actions):
    """Play the actions in an open game, as the game master."""
    for action in actions:
        await open_game.play(action, actor=GAME_MASTER, action_id=uuid4().hex)


async def assert_undoes_to_its_start(open_game):
    while open_game.to_undo:
        await play(open_game, Undo())
    assert open_game.state == open_game.opening.state


def in_thread(work):
    """Run a coroutine in a thread of its own, and return its result.

    Playwright keeps an event loop running in the test's own thread.
    """
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, work).result()


def save(folder, position, *actions, name="Test"):
    """Put a game in a data folder, and give its route."""

    async def write():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        open_game = await start(data_folder, position, name)
        await play(open_game, *actions)
        return f"/game/{open_game.id}"

    return in_thread(write())


def undo_label(open_game):
    """Return the label of what Undo would take back, or None if there is nothing."""
    return open_game.to_undo.label if open_game.to_undo else None


def redo_label(open_game):
    """Return the label of what Redo would play again, or None if there is nothing."""
    return open_game.to_redo.label if open_game.to_redo else None
