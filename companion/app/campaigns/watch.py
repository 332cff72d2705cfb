"""A campaign's standing, kept up to date for one screen.

The standing is read from the campaign's games, which takes a moment, so a refresh cannot do it.
Each refresh only looks whether the campaign or one of its journals has changed, and if so has it
read again in the background.
"""

from contextlib import suppress
from typing import Any

import flet as ft

from companion.defence.campaign.model import Campaign
from companion.defence.campaign.standing import CampaignStanding
from companion.engine.errors import CompanionError
from companion.session.campaigns import games_of, standing_of
from companion.session.open_game import OpenGame
from companion.ui.device import Build, Device, Screen
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import shared


class CampaignWatch:
    """One campaign as it was last read. If it is deleted, this keeps what it last saw."""

    def __init__(self, device: Device, campaign: Campaign, standing: CampaignStanding) -> None:
        self.device = device
        self.campaign = campaign
        self.standing = standing
        self.emblem = screens_of(device.games[campaign.game]).emblem
        self.route = f"/campaigns/{campaign.id}"
        self._version_read: object = None
        self.is_on_show = False
        self._followed: list[OpenGame[Any]] = []

    @classmethod
    async def of(cls, device: Device, campaign_id: str) -> "CampaignWatch":
        """Read a campaign, or raise `Unreadable` with the reason."""
        standing = await standing_of(device.data_folder, campaign_id)
        return cls(device, device.data_folder.campaigns.get(campaign_id), standing)

    @property
    def is_gone(self) -> bool:
        return self.campaign.id not in self.device.data_folder.campaigns

    async def read(self) -> None:
        """Bring the campaign and its standing up to date, or raise `Unreadable` if it has gone."""
        data_folder = self.device.data_folder
        games = await games_of(data_folder, self.campaign.id)
        self.standing = await standing_of(data_folder, self.campaign.id)
        self.campaign = data_folder.campaigns.get(self.campaign.id)
        if self.is_on_show:
            self._follow(games)

    def screen(self, build: Build) -> Screen:
        """Return a screen that follows the campaign for as long as it is shown."""

        def build_and_watch() -> ft.Control:
            shared(self._read_if_changed)
            return build()

        return Screen(build_and_watch, arrive=self._arrive, leave=self._leave)

    def _version(self) -> object:
        data_folder = self.device.data_folder
        journal_sizes = {
            listing.id: listing.size
            for listing in data_folder.games()
            if listing.campaign == self.campaign.id
        }
        return data_folder.campaigns.find(self.campaign.id), journal_sizes

    def _read_if_changed(self) -> None:
        async def read() -> None:
            with suppress(CompanionError):  # the screen says that it has gone
                await self.read()

        version = self._version()
        if version != self._version_read:
            self._version_read = version
            self.device.later(read())

    def _follow(self, games: list[OpenGame[Any]]) -> None:
        """Listen to these games in place of the last, since a phone may name a hero in one."""
        for open_game in self._followed:
            open_game.listeners.discard(self._game_changed)
        self._followed = games
        for open_game in games:
            open_game.listeners.add(self._game_changed)

    def _game_changed(self) -> None:
        self.device.refresh(by_another=True)

    def _arrive(self) -> None:
        self.is_on_show = True
        self._version_read = None  # so that it is read, and its games are followed

    def _leave(self) -> None:
        self.is_on_show = False
        self._follow([])
