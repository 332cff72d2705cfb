"""Positions from simulated games, saved with the whole journal that led to them."""

from functools import cache
from typing import NamedTuple

from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.state import GameState
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.foresight import SCENARIOS, recorded
from tests.support.saved_games import in_thread, play

_recorded = cache(recorded)


class Moment(NamedTuple):
    """A position in a simulated game of a preset scenario."""

    scenario: str
    seed: int
    played: int  # how many of the game's actions lead to it
    game: GameState


def moments(scenario, seed=1):
    """Yield the position before each action of a simulated game."""
    recording = _recorded(scenario, seed)
    rules = GAMES[recording.game].rules
    game = recording.opening.state
    for played, action in enumerate(recording.actions):
        yield Moment(scenario, seed, played, game)
        game = rules.apply(game, action).state


def first_moment(scenario, suits):
    """Return the first position that suits, from as many simulated games as that takes."""
    for seed in range(1, 20):
        for moment in moments(scenario, seed):
            if not moment.game.question and suits(moment.game):
                return moment
    raise LookupError(f"No simulated game of {scenario} has such a position.")


def _is_a_usual_turn(game):
    """Return whether a turn of a middle wave is beginning, with a few creeps of several kinds."""
    if game.phase != "enemy" or game.wave not in (3, 4, 5) or game.turn < 2:
        return False
    creeps = game.creeps.values()
    is_varied = len({creep.profile for creep in creeps}) >= 3
    has_a_status = any(creep.statuses for creep in creeps)
    has_more_to_come = any(lane.queue for lane in game.lanes.values())
    is_usual_size = 4 <= len(creeps) <= 6 and len(game.towers) >= 4
    return is_usual_size and is_varied and has_a_status and has_more_to_come


def border_war():
    """Return a usual turn from the middle of a Border War."""
    return first_moment("border-war", _is_a_usual_turn)


def last_wave():
    """Return the start of a crowded turn in the last wave of a Border War."""
    return first_moment("border-war", lambda game: game.phase == "enemy" and len(game.creeps) >= 15)


def long_road():
    """Return the start of a Combat phase in The Long Road, with a few monsters of several kinds."""

    def suits(game):
        kinds = {monster.profile for monster in game.monsters.values()}
        is_usual_size = 4 <= len(game.monsters) <= 6 and len(kinds) >= 2
        return game.step == "combat" and game.wave >= 2 and is_usual_size

    return first_moment("the-long-road", suits)


def pay_chests():
    """Return the start of a turn in The Pay Chests, in which a flag is being carried off."""

    def suits(game):
        has_a_carrier = any(creep.flag for creep in game.creeps.values())
        return game.phase == "enemy" and has_a_carrier and 3 <= len(game.creeps) <= 5

    return first_moment("the-pay-chests", suits)


def report_a_hit(ui):
    """Tap the last roll on the sheet."""
    ui.part("primary").wait_for()
    ui.rest()
    cells = ui.page.locator('[flt-semantics-identifier^="hit-"]')
    ui.press(cells.last)


def save_moment(folder, moment):
    """Put the game in a data folder, to go on with real dice, and return its route."""
    recording = _recorded(moment.scenario, moment.seed)
    _, scenario = SCENARIOS[moment.scenario]

    async def write():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        open_game = await data_folder.start(recording.game, scenario.name, recording.opening)
        await play(open_game, *recording.actions[: moment.played], SwitchDice(app_dice=False))
        return f"/game/{open_game.id}"

    return in_thread(write())
