"""Playing a saved Point-Buy game on, in its journal, until one step is left.

The automatic player plays it, by the real rules and on the game's own map. Its result does not rest
on the dice: the game master gives lives enough for a victory, and for a defeat the towers fall
silent with one life left.
"""

from collections import Counter
from typing import NamedTuple

from companion.defence.forecasting import Course
from companion.games import GAMES
from companion.games.point_buy.foresight.player import Player, opening
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.events import Killed
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.foresight import play_out
from tests.support.saved_games import in_thread, play

TOWERS_EACH = 2
WAVE_OF_DEFEAT = 3

_POINTS_EACH = 100
_LIVES_ENOUGH = 999


class PlayedOn(NamedTuple):
    """A game that is one step from its result, with its kills as its journal tells of them."""

    game: object  # the rules' state
    last_action: object  # that which is left to be played
    kills_by_player: Counter  # by name
    kills_by_tower: Counter  # by id


class _Shopper:
    """Buys towers of one profile until each player has enough, and then makes these upgrades."""

    def __init__(self, profile, upgrades):
        self.profile = profile
        self.upgrades = upgrades

    def prepare(self):
        yield from ()

    def choose(self, game, player):
        towers = [tower for tower in game.towers_in_order() if tower.owner == player]
        if len(towers) < TOWERS_EACH:
            return do.BuyTower(profile=self.profile, player=player)
        for tower in towers:
            wanted = self.upgrades.get(tower.name, tower.profile)
            if wanted != tower.profile:
                return do.UpgradeTower(tower=tower.id, profile=wanted)
        return None


class _RecordedPlayer(Player):
    """The automatic player, which keeps its actions and plays for a given result."""

    def __init__(self, game, shopper, result):
        super().__init__(opening(game, Course(map=game.map).ground()), shopper)
        self.result = result
        self.actions = []
        self.apply(do.CorrectCounter(counter="lives", value=_LIVES_ENOUGH))
        for player in sorted(game.players):
            self.apply(do.CorrectCounter(counter="points", value=_POINTS_EACH, player=player))

    def has_given_up(self):
        return self.result == "defeat" and self.game.wave >= WAVE_OF_DEFEAT

    def apply(self, action):
        self.actions.append(action)
        super().apply(action)

    def build(self):
        if self.has_given_up():
            self.apply(do.CorrectCounter(counter="lives", value=1))
        yield from super().build()

    def shoot(self):
        if not self.has_given_up():
            yield from super().shoot()


def play_on(folder, game_id, result, profile, upgrades):
    """Play a game from its start to just short of this result. No server may have the folder.

    The players buy towers of `profile`. `upgrades` says what some become, by the tower's name.
    """

    async def write():
        data_folder = await DataFolder.open(GAMES, FileRecords(folder))
        open_game = await data_folder.game(game_id)
        player = _RecordedPlayer(open_game.state, _Shopper(profile, upgrades), result)
        play_out(player.play(last_wave=open_game.state.plan.last_wave))
        assert player.game.result == result
        *actions, last_action = player.actions
        await play(open_game, *actions)
        events = [event for step in open_game.history() for event in step.events]
        killers = [event.source for event in events if isinstance(event, Killed)]
        return PlayedOn(
            open_game.state,
            last_action,
            Counter(open_game.players[killer.owner] for killer in killers),
            Counter(killer.tower for killer in killers),
        )

    return in_thread(write())
