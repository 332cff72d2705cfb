"""The set-up screen: the scenario, what it needs, a table for it, and then what can be changed."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.defence.ratings import rating_line
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.emblem import INK, Emblem
from companion.ui.foresight.forecast import forecast_button
from companion.ui.reactive.live import live
from companion.ui.setup.needs import needs_section
from companion.ui.setup.new_game import DICE_CHOICES, Setup
from companion.ui.widgets.buttons import button, primary, toggle
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import TOP, column, group, grow, row
from companion.ui.widgets.pages import ASIDE, folding, is_compact, margin, page

_MOST = 1240


def column_width(device: Device) -> float:
    """The room inside a section."""
    room = device.width - 2 * margin(device, _MOST) - (ASIDE + 12) * (device.layout == "wide")
    return (room if device.layout == "phone" else (room - 12) / 2) - 32


def _minutes(setup: Setup, size: float) -> ft.Control | None:
    length = setup.minutes.length(setup.pack, setup.scenario)
    return text(partial(setup.minutes.explained, length), size, INK, bold=True) if length else None


def _rating(setup: Setup, size: float) -> ft.Control | None:
    line = rating_line(setup.pack, setup.scenario)
    return text(line, size, INK) if line else None


def _scenario(setup: Setup, emblem: Emblem, maker: ft.Control | None) -> ft.Control:
    device = setup.device
    phone, small = device.layout == "phone", is_compact(device)
    words = column(
        text(lambda: setup.scenario.name, 24 if small else 32, INK, display=True, lines=2),
        text(lambda: setup.scenario.description, 14 if small else 16, INK, lines=5 if phone else 3),
        live(setup.given, lambda _: _rating(setup, 13 if small else 15)),
        live(setup.given, lambda _: _minutes(setup, 13 if small else 15)),
        gap=2,
    )
    picture = art(emblem.icon, 64 if small else 96, INK) if device.width >= 360 else None
    banner = emblem.banner(row(grow(words), picture, gap=12), padding=14 if small else 20)

    def dice(rolled: bool, label: str) -> ft.Control:
        pick = partial(setattr, setup, "app_dice", rolled)
        return toggle(label, lambda: setup.app_dice == rolled, pick, size=14, expand=True)

    both = row(*(dice(*choice) for choice in DICE_CHOICES.items()))
    tools: ft.Control = row(maker, grow(both))
    if device.layout != "wide":
        pick = partial(device.open, "Scenario", setup.chooser, 560)
        change = button("Change the scenario", pick, "plain", picture="scroll-unfurled")
        if phone:
            tools = column(change, maker, both)
        elif maker:
            tools = column(row(grow(change), grow(maker)), both)
        else:
            tools = row(change, grow(both))
    under = ft.Container(tools, padding=12)
    return ft.Container(
        column(group(banner, identifier="scenario"), under, gap=0),
        bgcolor=theme.PANEL,
        border_radius=14,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def _house_rules(setup: Setup, make: Callable[[], Sequence[ft.Control]]) -> ft.Control:
    def summary() -> str:
        rules = setup.get("rules")
        unusual = sum(value != getattr(type(rules)(), field) for field, value in rules)
        return f"{unusual} changed from the usual" if unusual else "The usual ones"

    return folding("House rules", summary, setup.rules_open, lambda: column(*make(), gap=16))


def _keep(setup: Setup) -> ft.Control:
    def keep() -> None:
        name = f"My {setup.scenario.name}"[:80]
        reach = partial(setup.keeping_reach, setup.offer)
        ask_text(setup.device, "Keep this set-up", "Name", name, setup.keep, below=reach)

    return button("Keep this set-up for next time", keep, picture=ft.Icons.BOOKMARK_ADD_OUTLINED)


def _footer(setup: Setup) -> ft.Control:
    device, phone = setup.device, setup.device.layout == "phone"
    forecast = forecast_button(device, setup.forecast) if setup.forecasts else None
    if device.width < 360:
        return row(forecast, primary("Start game", setup.start, expand=True))
    start = primary("Start game", setup.start, width=160 if phone else 300)
    return row(note(setup.summary, 13 if phone else 16, lines=3, expand=True), forecast, start)


def setup_page(
    setup: Setup,
    emblem: Emblem,
    *,
    table: ft.Control,
    left: Sequence[ft.Control],
    right: Sequence[ft.Control],
    rules: Callable[[], Sequence[ft.Control]],
    owned: ft.Control | None = None,
    maker: ft.Control | None = None,
) -> ft.Control:
    """`owned` and `left` go under what is needed, and `right` under the table."""
    device = setup.device
    needed = needs_section(
        setup.given, setup.needs, lambda: setup.app_dice, column_width(device), owned
    )
    last = _house_rules(setup, rules), _keep(setup)
    if device.layout == "phone":
        body: ft.Control = column(needed, table, *right, *left, *last, gap=12)
    else:
        halves = column(needed, *left, gap=12), column(table, *right, *last, gap=12)
        body = row(*map(grow, halves), gap=12, vertical_alignment=TOP)
    return page(
        device,
        f"New {device.games[setup.game].name} game",
        _scenario(setup, emblem, maker),
        body,
        aside=setup.chooser() if device.layout == "wide" else None,
        aside_first=True,
        footer=_footer(setup),
        back=partial(device.go, setup.way_back),
        most=_MOST,
        kept=setup.kept,
    )
