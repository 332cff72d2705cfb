"""Making a campaign's next evening ready: who is here, composing for them, and beginning it.

An evening is composed from what it inherits: its place in the story, the last result and the
heroes. Another device can change any of those at any time, by an undo or by beginning the evening
itself. So what was composed is dropped as soon as they are seen to differ, and they are read once
more, under a lock that all devices share, just before the game is saved.
"""

from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from companion.analysis.campaigns import EveningComposer
from companion.analysis.tuning import Tuned
from companion.app.campaigns.watch import CampaignWatch
from companion.defence.campaign.evening import Evening
from companion.defence.campaign.hero import Hero
from companion.defence.campaign.standing import CampaignStanding
from companion.defence.definition import as_defence
from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.ui.foresight.minutes import Minutes
from companion.ui.foresight.progress import Work
from companion.ui.reactive.live import Var
from companion.ui.reactive.once import OneAtATime
from companion.ui.setup.new_game import new_seed, save_new_game
from companion.ui.widgets.names import Names
from companion.ui.workshop.collections import collections

CHANGED = "A result or a hero has changed meanwhile, so the evening must be composed again."

_SEEDS_AN_EVENING = 1000


class _Inheritance(NamedTuple):
    """All that an evening takes from the games before it."""

    evening: Evening | None  # None if no evening is to be begun
    heroes: frozenset[Hero]


def _inheritance(standing: CampaignStanding) -> _Inheritance:
    return _Inheritance(standing.next, frozenset(standing.heroes))


async def usual_dice(watch: CampaignWatch) -> bool:
    """Return whether the app rolled on the latest evening, or else whether it usually does."""
    latest = watch.standing.latest
    if not latest:
        return watch.device.preferences.app_dice
    open_game = await watch.device.data_folder.game(latest.game)
    return bool(open_game.state.app_dice)


class Preparation(Work[Tuned]):
    """The choices for the next evening, and the game that is composed from them."""

    def __init__(self, watch: CampaignWatch, app_dice: bool) -> None:
        super().__init__(watch.device)
        self.watch = watch
        latest = watch.standing.latest
        self.players: Names = latest.players[: limits.PLAYERS] if latest else ()
        self.app_dice = Var(app_dice)
        self.minutes = Minutes(self.device, watch.campaign.game)
        self.composer: EveningComposer | None = None  # None while the players are being chosen
        self.starting = OneAtATime(self._start)
        self._composed_from = _inheritance(watch.standing)
        self._games_turned_down = 0

    def is_on_show(self) -> bool:
        return self.watch.is_on_show

    def set_players(self, players: Names) -> None:
        if len(players) > limits.PLAYERS:
            raise BadInput(f"An evening has at most {limits.PLAYERS} players.")
        self.players = players

    def _collection_today(self) -> BasePack | None:
        """Return the collection that the campaign draws on, or None if that has been deleted."""
        campaign = self.watch.campaign
        pack = collections(self.device).get(campaign.collection)
        return pack if pack and pack.game == campaign.game else None

    def compose(self) -> None:
        """Start composing the evening for those who are here."""
        campaign = self.watch.campaign
        standing = self.watch.standing
        # The seed is the campaign's own, so that after a restart the same players get the map
        # that they have already laid out.
        number = standing.next.number if standing.next else 0
        seed = campaign.seed + number * _SEEDS_AN_EVENING + self._games_turned_down
        self.composer = EveningComposer(
            as_defence(self.device.games[campaign.game]),
            campaign,
            standing,
            self._collection_today(),
            self.players,
            self.device.preferences.table_size,
            seed,
        )
        self._composed_from = _inheritance(standing)
        self.begin(partial(self.composer.run, self.device.services.forecaster))

    def compose_another(self) -> None:
        self._games_turned_down += 1
        self.compose()

    def drop(self) -> None:
        """Drop the search and its result, and go back to who is here."""
        self.cancel()
        self.composer = None
        self.result = None

    def _is_stale(self) -> bool:
        return self.watch.is_gone or _inheritance(self.watch.standing) != self._composed_from

    def catch_up(self) -> None:
        """Drop a search that has failed, or whose campaign has changed. Call it at each refresh."""
        if self.composer is None or self.starting.busy:
            return
        if self._is_stale():
            self.drop()
            if self.watch.standing.next and not self.watch.is_gone:  # or else the page says why
                self.device.say(CHANGED)
        elif not (self.running or self.result):
            self.drop()

    async def _start(self) -> None:
        """Save the evening's game, go to its table, and bring the joined devices along."""
        composer = self.composer
        tuned = self.result
        if composer is None or tuned is None:
            return
        opening = composer.opening(tuned.scenario, new_seed(), self.app_dice())
        async with self.device.data_folder.campaigns.beginning:
            await self.watch.read()
            if self._is_stale():
                return  # the refresh that follows drops it, and says so
            title = composer.evening.title
            open_game = await save_new_game(self.device, composer.game.id, title, opening)
        await self.device.go(f"/game/{quote(open_game.id)}")
        await self._bring_guests_to(open_game.id)

    async def _bring_guests_to(self, game_id: str) -> None:
        """Move the joined devices to this game, if they are at another of the campaign's."""
        hosting = self.device.services.hosting
        own_games = [
            listing.id
            for listing in self.device.data_folder.games()
            if listing.campaign == self.watch.campaign.id
        ]
        if hosting and hosting.game in own_games:
            await self.device.hosting.move(game_id)
