"""The set-up screen: the scenario, what it needs, a table for it, and then what can be changed."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.engine import limits
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.foresight.forecast import forecast_button
from companion.ui.reactive.live import live
from companion.ui.setup.cast_dialog import balance_button, cast_button, cast_remarks
from companion.ui.setup.cast_setup import CastSetup
from companion.ui.setup.needs import needs_section
from companion.ui.setup.new_game import DICE_CHOICES, Setup
from companion.ui.setup.scenario_list import difficulty_line
from companion.ui.widgets.buttons import button, primary, toggle
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import TOP, column, group, grow, row
from companion.ui.widgets.pages import ASIDE, folding, is_compact, margin, page

_WIDEST = 1240
_GAP = 12
_SECTION_PADDING = 16


def column_width(device: Device) -> float:
    """Return the room inside one section of the screen."""
    width = device.width - 2 * margin(device, _WIDEST)
    if device.layout == "wide":  # the list of scenarios stands at the side
        width -= ASIDE + _GAP
    if device.layout != "phone":  # the sections are in two columns
        width = (width - _GAP) / 2
    return width - 2 * _SECTION_PADDING


def _minutes(setup: Setup, size: float) -> ft.Control | None:
    """Show how long the game should take, or nothing if it has no set length."""
    length = setup.length()
    if not length:
        return None
    return text(partial(setup.minutes.explained, length), size, BANNER_INK, bold=True)


def _rating(setup: Setup, size: float) -> ft.Control | None:
    line = difficulty_line(setup.as_set_up())
    return text(line, size, BANNER_INK) if line else None


def _scenario_banner(setup: Setup, emblem: Emblem) -> ft.Control:
    device = setup.device
    compact = is_compact(device)
    detail_size = 13 if compact else 15
    lines = 5 if device.layout == "phone" else 3
    details = column(
        text(lambda: setup.scenario.name, 24 if compact else 32, BANNER_INK, display=True, lines=2),
        text(lambda: setup.scenario.description, 14 if compact else 16, BANNER_INK, lines=lines),
        live(setup.inputs, lambda _: _rating(setup, detail_size)),
        live(setup.inputs, lambda _: _minutes(setup, detail_size)),
        gap=2,
    )
    picture_size = 64 if compact else 96
    picture = art(emblem.icon, picture_size, BANNER_INK) if device.width >= 360 else None
    return emblem.banner(row(grow(details), picture, gap=12), padding=14 if compact else 20)


def dice_choice(app_dice: Callable[[], bool], pick: Callable[[bool], object]) -> ft.Control:
    """Return the choice of who rolls. `app_dice` says whether the app does."""

    def option(app_rolls: bool, label: str) -> ft.Control:
        tap = partial(pick, app_rolls)
        return toggle(label, lambda: app_dice() == app_rolls, tap, size=14, expand=True)

    return row(*(option(app_rolls, label) for app_rolls, label in DICE_CHOICES.items()))


def _scenario_tools(setup: Setup, maker: ft.Control | None) -> ft.Control:
    """Lay out Change the scenario, Make me a game and the choice of dice."""
    device = setup.device

    def pick_dice(app_rolls: bool) -> None:
        setup.app_dice = app_rolls

    dice = dice_choice(lambda: setup.app_dice, pick_dice)
    if device.layout == "wide":  # the list of scenarios is on the screen already
        return row(maker, grow(dice))
    open_list = partial(device.open, "Scenario", setup.chooser, width=560)
    change = button("Change the scenario", open_list, "plain", picture="scroll-unfurled")
    if device.layout == "phone":
        return column(change, maker, dice)
    if maker:
        return column(row(grow(change), grow(maker)), dice)
    return row(change, grow(dice))


def _scenario_panel(setup: Setup, emblem: Emblem, maker: ft.Control | None) -> ft.Control:
    banner = group(_scenario_banner(setup, emblem), identifier="scenario")
    casting = [cast_button(setup), balance_button(setup)] if isinstance(setup, CastSetup) else []
    tools = ft.Container(column(_scenario_tools(setup, maker), *casting, gap=0), padding=12)
    return ft.Container(
        column(banner, tools, gap=0),
        bgcolor=theme.PANEL,
        border_radius=14,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def _house_rules(setup: Setup, controls: Callable[[], Sequence[ft.Control]]) -> ft.Control:
    def summary() -> str:
        rules = setup.scenario.rules
        usual = dict(type(rules)())
        changed = [field for field, value in rules if value != usual[field]]
        return f"{len(changed)} changed from the usual" if changed else "The usual ones"

    return folding("House rules", summary, setup.rules_open, lambda: column(*controls(), gap=16))


def _keep_button(setup: Setup) -> ft.Control:
    def ask_name() -> None:
        name = f"My {setup.scenario.name}"[: limits.NAME_LENGTH]
        reach = partial(setup.other_changes_if_kept, setup.offer)
        ask_text(setup.device, "Keep this set-up", "Name", name, setup.keep, below=reach)

    picture = ft.Icons.BOOKMARK_ADD_OUTLINED
    return button("Keep this set-up for next time", ask_name, picture=picture)


def _footer(setup: Setup) -> ft.Control:
    device = setup.device
    phone = device.layout == "phone"
    forecast = forecast_button(device, setup.forecast) if setup.forecasts else None
    if device.width < 360:
        return row(forecast, primary("Start game", setup.start, expand=True))
    start = primary("Start game", setup.start, width=160 if phone else 300)
    summary = note(setup.summary, 13 if phone else 16, lines=3, expand=True)
    return row(summary, forecast, start)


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
    waves: ft.Control | None = None,
) -> ft.Control:
    """Return a game's set-up screen.

    `table` is the section that shows the table. `owned` ends the section "What you need", and the
    sections in `left` follow that. Those in `right` follow `table`. `rules` makes the controls of
    the house rules. A defence has `maker`, the button for Make me a game, and a section for its
    `waves`. Its map and its waves come first, since they are what tell one evening from another.
    """
    device = setup.device
    remarks = cast_remarks(setup) if isinstance(setup, CastSetup) else None
    needed = needs_section(
        setup.inputs, setup.needs, lambda: setup.app_dice, column_width(device), owned, remarks
    )
    house_rules = _house_rules(setup, rules)
    keep = _keep_button(setup)
    body: ft.Control
    if device.layout == "phone":
        first = [table, waves, needed] if waves else [needed, table]
        body = column(*first, *right, *left, house_rules, keep, gap=_GAP)
    else:
        left_half = column(waves, needed, *left, gap=_GAP)
        right_half = column(table, *right, house_rules, keep, gap=_GAP)
        body = row(grow(left_half), grow(right_half), gap=_GAP, vertical_alignment=TOP)
    return page(
        device,
        f"New {device.games[setup.game].name} game",
        _scenario_panel(setup, emblem, maker),
        body,
        aside=setup.chooser() if device.layout == "wide" else None,
        aside_first=True,
        footer=_footer(setup),
        back=partial(device.go, setup.way_back),
        most=_WIDEST,
        draft_keeper=setup.draft_keeper,
    )
