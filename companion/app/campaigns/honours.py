"""The honours board: each player's evenings, kills and hero."""

from collections.abc import Sequence

import flet as ft

from companion.defence.campaign.honours import Honour
from companion.engine.words import count
from companion.session.campaigns import standing_of
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.widgets.labels import art, badge, note, text
from companion.ui.widgets.layout import END, column, group, grow, panel, row, square

HONOURS = "Honours"

_PORTRAIT = 52


def _portrait(honour: Honour) -> ft.Control:
    if honour.kept:
        return badge(honour.kept.appearance, _PORTRAIT)
    shield = art("shield", _PORTRAIT * 0.6, theme.DIM)
    return square(shield, _PORTRAIT, theme.RAISED, radius=_PORTRAIT * 0.18)


def _hero_lines(honour: Honour) -> list[ft.Control]:
    kept = honour.kept
    if not kept:
        return [note("No hero yet", 14)]
    return [
        text(kept.hero.name, 15, theme.GOLD, bold=True, lines=2),
        note(f"{kept.rank} · {count(kept.hero.kills, 'kill')}", 13, lines=2),
    ]


def hero_card(honour: Honour, figures: ft.Control | None = None) -> ft.Control:
    """Show a player with their hero, and then any `figures`."""
    name = text(honour.name, 17, display=True, lines=2)
    caption = column(name, *_hero_lines(honour), gap=0)
    return group(panel(row(_portrait(honour), grow(caption), figures, gap=10), theme.CARD, 10))


def _figures(honour: Honour) -> ft.Control:
    return column(
        text(count(honour.kills, "kill"), 16, bold=True),
        note(count(honour.evenings, "evening"), 13),
        gap=0,
        horizontal_alignment=END,
    )


def honours_board(honours: Sequence[Honour]) -> ft.Control:
    if not honours:
        return note("Everyone who plays is listed here, with their evenings, kills and hero.", 15)
    cards = [hero_card(honour, _figures(honour)) for honour in honours]
    return group(column(*cards, gap=6), identifier="honours")


async def open_honours(device: Device, campaign_id: str) -> None:
    """Open the board over one of the campaign's games. Any seat at that game may see it."""
    screen = device.screen
    standing = await standing_of(device.services.data_folder, campaign_id)
    if device.screen is screen:  # the seat may have been taken away while the games were read
        device.open(HONOURS, lambda: honours_board(standing.honours))
