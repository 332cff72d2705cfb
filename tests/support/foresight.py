"""Forecasts in one line, and whole games for the debrief to read."""

import random
from typing import NamedTuple

from companion.analysis.forecast import sum_up, usual_job
from companion.defence.definition import defences
from companion.engine.rules.state import Outcome
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.foresight import buyer as four_phase_buyer
from companion.games.four_phase.foresight import player as four_phase_player
from companion.games.four_phase.rules import start as four_phase_start
from companion.games.point_buy.foresight import buyer as point_buy_buyer
from companion.games.point_buy.foresight import player as point_buy_player
from companion.games.point_buy.rules import start as point_buy_start
from companion.games.township.rules import start as township_start
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.legal import legal_actions
from tests.support.saved_games import in_thread, play

SCENARIOS = {
    key: (pack, scenario)
    for pack in presets(GAMES).values()
    for key, scenario in pack.scenarios.items()
}
DEFENDED = [key for key, (pack, _) in SCENARIOS.items() if GAMES[pack.game] in defences(GAMES)]
RATED = [key for key in DEFENDED if SCENARIOS[key][1].difficulty]


def play_out(playing):
    """Play one game to its end, without pausing, and return how it went."""
    try:
        while True:
            next(playing)
    except StopIteration as end:
        return end.value


def job(pack, scenario, games=20, seed=1, **lane):
    """Return a forecast's job. `lane` changes fields of the scenario's usual course.

    As on the command line, a length or a coverage plays a straight lane instead of the map.
    """
    usual = usual_job(GAMES, pack, scenario)
    if lane.keys() & {"length", "coverage"}:
        lane["map"] = None
    return usual._replace(course=usual.course.replace(**lane), games=games, seed=seed)


def trials(job, simulation=None):
    """Play all of a job's games here and now, and return the `Trial` of each."""
    simulation = simulation or job.simulation()
    return [play_out(simulation.play(seed)) for seed in job.seeds()]


async def at_once(job, report):
    """Run a job as a `Runner` does, but without ever pausing."""
    for trial in trials(job):
        report(trial)


def forecast(*args, **options):
    """Play the `job` with these arguments, and return its forecast."""
    forecast_job = job(*args, **options)
    return sum_up(forecast_job.simulation(), trials(forecast_job))


class RandomBuyer:
    """A buyer that spends all it can, on any purchase or upgrade that the rules allow."""

    def __init__(self, pack):
        self.rules = GAMES[pack.game].rules

    def prepare(self):
        return iter(())

    def choose(self, game, player):
        buying = ("Buy", "BuyLevel", "BuyTower", "UpgradeTower")
        legal = legal_actions(game)
        choices = [action for action in legal if type(action).__name__ in buying]
        chance = random.Random(f"{game.dice.seed}/{game.made}/{len(choices)}")
        return chance.choice(choices) if choices else None


class Recording(NamedTuple):
    """A whole game, ready to be played again. `game` is the id of its kind."""

    game: str
    opening: Outcome
    actions: list


def recorded(key, seed=1):
    """Play a preset scenario automatically, and return the `Recording`."""
    pack, scenario = SCENARIOS[key]
    if pack.game == "township":
        opening = township_start.new_game(pack, scenario, seed=seed, app_dice=True)
        actions = list(_random_township_actions(opening.state, random.Random(seed)))
        return Recording(pack.game, opening, actions)

    course = usual_job(GAMES, pack, scenario).course
    waves = scenario.last_wave or 10
    if pack.game == "point-buy":
        opening = point_buy_start.new_game(pack, scenario, seed=seed, app_dice=True)
        buyer = point_buy_buyer.buyer_for(opening.state, course.ground(), waves)
        position = point_buy_player.opening(opening.state, course.ground())
        player = point_buy_player.Player(position, buyer)
        return Recording(pack.game, opening, actions_played_by(player, player.play(waves)))
    names = ("Ada", "Bo")
    opening = four_phase_start.new_game(pack, scenario, seed=seed, app_dice=True, players=names)
    buyer = four_phase_buyer.Buyer(opening.state, course.ground(), waves)
    player = four_phase_player.Player(
        four_phase_player.opening(opening.state, course.ground()), buyer
    )
    return Recording(pack.game, opening, actions_played_by(player, player.play()))


def actions_played_by(player, playing):
    """Let an automatic player finish its game, and return every action that it took."""
    actions = []
    apply = player.apply

    def record_and_apply(action):
        actions.append(action)
        return apply(action)

    player.apply = record_and_apply
    play_out(playing)
    return actions


def _random_township_actions(state, chance):
    """Yield random actions that move the game on, until it is won or reaches turn 150."""
    rules = GAMES["township"].rules
    idle = ("SwitchDice", "BreakOff", "Release", "NotePosition")
    while not state.winner and state.turn < 150:
        by_kind = {}
        for action in legal_actions(state):
            by_kind.setdefault(type(action).__name__, []).append(action)
        kinds = [kind for kind in by_kind if not kind.startswith(idle)]
        action = chance.choice(by_kind[chance.choice(kinds)])
        state = rules.apply(state, action).state
        yield action


async def replay(data_folder, key, seed=1, upto=None):
    """Return an open game in which a recording's first `upto` actions, or all, are played."""
    game, opening, actions = recorded(key, seed)
    open_game = await data_folder.start(game, SCENARIOS[key][1].name, opening)
    await play(open_game, *actions[:upto])
    return open_game


def save_played(folder, key, seed=1, upto=None):
    """Put a game that the automatic player has played in a data folder, and give its route."""

    async def write():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        open_game = await replay(data_folder, key, seed, upto)
        return f"/game/{open_game.id}"

    return in_thread(write())
