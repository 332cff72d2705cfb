"""The list of campaigns: those that are running, and then those that are over.

It goes by the index of games alone, so that it opens at once however many there are.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.app.campaigns.campaign_page import delete_campaign, describe_campaign, footer_row
from companion.engine.rules.state import Result
from companion.session.listings import GameListing
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.emblem import BANNER_INK
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import shared, when
from companion.ui.widgets.buttons import card_button, icon_button, primary
from companion.ui.widgets.labels import art, caps, note, text, titled
from companion.ui.widgets.layout import CENTRED, column, grow, panel, row, square
from companion.ui.widgets.pages import is_compact, page
from companion.ui.widgets.paging import Pager

_PITCH = (
    "Three to six evenings of either defence, with a story that rises to the boss. Each is made"
    " for whoever came, and everyone keeps a tower as their hero."
)


class _Entry(NamedTuple):
    """What the list shows of one campaign."""

    id: str
    name: str
    about: str  # what it is played with, or why it cannot be read
    time: float  # when it was last played, or else made
    game: str = ""  # the id of its defence, or "" if it cannot be read
    results: tuple[Result | None, ...] = ()  # one for each evening
    reached: int = 0  # the number of the latest evening that has a game

    @property
    def is_over(self) -> bool:
        return bool(self.results and self.results[-1])

    @property
    def progress(self) -> str:
        evenings = len(self.results)
        if self.is_over:
            return "Won" if self.results[-1] == "victory" else "Lost"
        if self.reached and not self.results[self.reached - 1]:
            return f"Evening {self.reached} of {evenings} is in play"
        return f"Evening {self.reached + 1} of {evenings} is next"


def _result_of(games: list[GameListing], number: int) -> Result | None:
    """Return an evening's result, from the last played of its finished games."""
    return next((game.result for game in games if game.evening == number and game.result), None)


def _entries(device: Device) -> list[_Entry]:
    """Return an entry for each campaign, the last played first."""
    listings = device.data_folder.games()
    entries = []
    for saved in device.data_folder.campaigns.saved():
        campaign = saved.campaign
        if campaign is None:
            entries.append(_Entry(saved.id, saved.name, saved.problem, saved.time))
            continue
        numbers = range(1, len(campaign.chapters) + 1)
        games = [game for game in listings if game.campaign == saved.id and game.evening in numbers]
        entry = _Entry(
            saved.id,
            saved.name,
            describe_campaign(device, campaign),
            time=games[0].time if games else saved.time,
            game=campaign.game,
            results=tuple(_result_of(games, number) for number in numbers),
            reached=max((game.evening for game in games), default=0),
        )
        entries.append(entry)
    return sorted(entries, key=lambda entry: entry.time, reverse=True)


def _pip(result: Result | None) -> ft.Control:
    """Draw one evening as a small disc, with its result if it has one."""
    if result is None:
        return square(None, 26, ft.Colors.with_opacity(0.2, BANNER_INK), radius=13)
    look = theme.LOOKS["solid" if result == "victory" else "bad"]
    picture = art("laurels-trophy" if result == "victory" else "death-skull", 19, look.ink)
    return square(picture, 26, look.fill, radius=13)


def _unreadable_row(device: Device, entry: _Entry) -> ft.Control:
    delete = partial(delete_campaign, device, entry.id, entry.name)
    delete_button = icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {entry.name}", delete)
    return panel(row(grow(titled(entry.name, entry.about, size=17)), delete_button))


def _card(device: Device, entry: _Entry) -> ft.Control:
    if not entry.game:
        return _unreadable_row(device, entry)
    compact = is_compact(device)
    emblem = screens_of(device.games[entry.game]).emblem
    caption = column(
        text(entry.name, 22 if compact else 28, BANNER_INK, display=True, lines=2),
        text(entry.about, 14, BANNER_INK, lines=2),
        row(*map(_pip, entry.results), gap=4),
        text(entry.progress, 15, BANNER_INK, bold=True),
        gap=4,
    )
    content = row(grow(caption), art(emblem.icon, 56 if compact else 96, BANNER_INK))
    banner = emblem.banner(content, padding=14 if compact else 18, border_radius=12)
    return card_button(banner, partial(device.go, f"/campaigns/{entry.id}"), padding=0)


def _invitation(device: Device) -> ft.Control:
    content = column(
        art("knight-banner", 72 if is_compact(device) else 120, theme.GOLD),
        text("A story in a few evenings", 24, display=True, centred=True),
        note(_PITCH, 16, centred=True),
        gap=12,
        horizontal_alignment=CENTRED,
    )
    return panel(content, pad=24)


def campaigns_screen(device: Device) -> Build:
    running_pager = Pager("running campaigns", size=10)
    finished_pager = Pager("finished campaigns", size=10)

    def part(title: str, pager: Pager, entries: Callable[[], list[_Entry]]) -> ft.Control:
        return when(
            entries, lambda: column(caps(title), pager.rows(entries, partial(_card, device)))
        )

    def build() -> ft.Control:
        entries = shared(partial(_entries, device))
        new = primary("New campaign", partial(device.go, "/campaigns/new"))
        return page(
            device,
            "Campaigns",
            when(lambda: not entries(), partial(_invitation, device)),
            part("Running", running_pager, lambda: [one for one in entries() if not one.is_over]),
            part("Finished", finished_pager, lambda: [one for one in entries() if one.is_over]),
            footer=footer_row(device, new),
        )

    return build
