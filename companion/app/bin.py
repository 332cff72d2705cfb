"""Deleted games and campaigns, until they are restored or deleted for good."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

import flet as ft

from companion.engine.words import count, listed, some
from companion.session.campaigns import place_in_campaign
from companion.session.listings import GameListing
from companion.storage.campaigns import SavedCampaign
from companion.ui.device import Device, Screen
from companion.ui.reactive.live import when
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import note, text, titled
from companion.ui.widgets.layout import column, flow, grow, panel, row
from companion.ui.widgets.pages import page
from companion.ui.widgets.paging import Pager

Deleted = GameListing | SavedCampaign


def _named(deleted: Sequence[Deleted]) -> str:
    """Return one thing's name, or else how many there are, as in "1 campaign and 2 games"."""
    if len(deleted) == 1:
        return deleted[0].name
    campaigns = sum(1 for thing in deleted if isinstance(thing, SavedCampaign))
    numbers = {"campaign": campaigns, "game": len(deleted) - campaigns}
    return listed(count(number, noun) for noun, number in numbers.items() if number)


def _ask_to_delete(device: Device, title: str, deleted: Sequence[Deleted]) -> None:
    """Ask whether to delete these for good. Any that reach the bin meanwhile are spared."""
    data_folder = device.data_folder
    games = [thing for thing in deleted if isinstance(thing, GameListing)]
    campaign_ids = [thing.id for thing in deleted if isinstance(thing, SavedCampaign)]
    sentences = [f"{_named(deleted)} will be gone for good. This cannot be undone."]
    if any(game.campaign in campaign_ids for game in data_folder.games()):
        sentences.append("A campaign's games stay among your past games.")
    losing = [
        campaign.name
        for campaign in data_folder.campaigns.readable()
        if any(game.campaign == campaign.id for game in games)
    ]
    if losing:
        sentences.append(f"What was played will never count again in {some(losing, 5)}.")

    async def delete() -> None:
        await data_folder.campaigns.delete_for_good(*campaign_ids)
        await data_folder.delete_for_good(*(game.id for game in games))

    def build() -> ft.Control:
        return column(
            *(text(sentence, 16) for sentence in sentences),
            row(
                button("Keep", device.close, expand=True),
                button("Delete for good", partial(device.close_after, delete), "bad", expand=True),
            ),
            gap=16,
        )

    device.open(title, build, width=440)


def _day(time: float) -> str:
    day = datetime.fromtimestamp(time)
    return f"{day.day} {day:%b %Y}"


def _about_game(device: Device, game: GameListing) -> str:
    """Return the line under a game's name: why it cannot be read, or how far it got and when."""
    if game.problem:
        return game.problem
    kind = place_in_campaign(device.data_folder.campaigns, game) or device.games[game.game].name
    return f"{kind} · {game.progress} · {_day(game.time)}"


def _about_campaign(device: Device, saved: SavedCampaign) -> str:
    """Return the line under a campaign's name: why it cannot be read, or what it is."""
    if saved.campaign is None:
        return saved.problem
    kind = device.games[saved.campaign.game].name
    return f"{kind} campaign · {len(saved.campaign.chapters)} evenings · {_day(saved.time)}"


async def _restore(device: Device, deleted: Deleted) -> None:
    if isinstance(deleted, SavedCampaign):
        await device.data_folder.campaigns.restore(deleted.id)
        device.say(f"{deleted.name} is back among your campaigns.")
    else:
        await device.data_folder.restore(deleted.id)
        device.say(f"{deleted.name} is back among your games.")


def _entry(device: Device, deleted: Deleted) -> ft.Control:
    if isinstance(deleted, SavedCampaign):
        about = _about_campaign(device, deleted)
        ask = partial(_ask_to_delete, device, "Delete this campaign?", [deleted])
    else:
        about = _about_game(device, deleted)
        ask = partial(_ask_to_delete, device, "Delete this game?", [deleted])
    return panel(
        row(
            grow(titled(deleted.name, about, size=17, small=14, gap=2)),
            button("Restore", partial(_restore, device, deleted), name=f"Restore {deleted.name}"),
            icon_button(ft.Icons.DELETE_FOREVER_OUTLINED, f"Delete {deleted.name} for good", ask),
        ),
        pad=ft.Padding(16, 10, 6, 10),
    )


async def bin_screen(device: Device) -> Screen:
    data_folder = device.data_folder
    await data_folder.read_bin()
    pager = Pager("games", size=20)

    def deleted() -> list[Deleted]:
        return [*data_folder.campaigns.binned(), *data_folder.binned()]

    def about() -> str:
        if data_folder.campaigns.binned():
            return (
                "Deleted campaigns and games wait here, and take up room, until you delete them"
                " for good. A campaign's games stay among your past games."
            )
        if deleted():
            return "Deleted games wait here, and take up room, until you delete them for good."
        return "The bin is empty. A game that you delete waits here."

    def ask_to_empty() -> None:
        _ask_to_delete(device, "Empty the bin?", deleted())

    def empty_button() -> ft.Control:
        return flow(button("Empty the bin", ask_to_empty, "bad"))

    def build() -> ft.Control:
        entries = pager.rows(deleted, partial(_entry, device))
        return page(device, "Bin", note(about, 15), when(deleted, empty_button), entries)

    return Screen(build)
