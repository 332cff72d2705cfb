"""What you need: miniatures, dice and markers."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.reactive.live import Var, current_scope, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import art, badge, note, section, text
from companion.ui.widgets.layout import CENTRED, TOP, column, flow, line, pad, row

_GAP = 2
_NARROWEST_PORTRAIT = 78
_FIRST_ROWS = 3  # of portraits, which are shown until the button for more is tapped


def _count_label(how_many: int) -> ft.Control:
    """Return the "×3" that sits on the corner of a portrait."""
    return ft.Container(
        text(f"×{how_many}", 14, ft.Colors.ON_INVERSE_SURFACE, bold=True),
        bgcolor=ft.Colors.INVERSE_SURFACE,
        border_radius=9,
        padding=pad(5),
        right=-5,
        bottom=-3,
    )


def _miniature(miniature: NeededMiniature, width: float) -> ft.Control:
    layers: list[ft.Control] = [badge(miniature.appearance, 56)]
    spoken = miniature.name
    if miniature.many:
        spoken = f"{miniature.many} × {miniature.name}"
        layers.append(_count_label(miniature.many))
    lines = 2 if " " in miniature.name else 1  # one word is cut short, not broken
    name = text(miniature.name, 12.5, lines=lines, centred=True, semantics_label=spoken)
    portrait = ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE)
    unspoken = ft.Semantics(content=portrait, exclude_semantics=True)
    return column(unspoken, name, gap=4, width=width, horizontal_alignment=CENTRED)


def _group(group: Group, width: float) -> ft.Control:
    """Show a group's heading and its first portraits, with a button for more."""
    narrowest = _NARROWEST_PORTRAIT * current_scope().owner.preferences.text_scale
    across = int((width + _GAP) // (narrowest + _GAP))
    portrait_width = int((width + _GAP) / across - _GAP)
    showing = Var(across * _FIRST_ROWS)

    def first_portraits(how_many: int) -> ft.Control:
        shown = [_miniature(miniature, portrait_width) for miniature in group.miniatures[:how_many]]
        portraits = flow(*shown, gap=_GAP, vertical_alignment=TOP)
        portraits.run_spacing = 8
        hidden = len(group.miniatures) - how_many
        if hidden <= 0:
            return portraits
        more = button(
            f"{hidden:,} more",
            partial(showing.set, how_many * 3),  # each tap triples the number shown
            "plain",
            name=f"Show more {group.title.lower()}",
            size=14,
        )
        return column(portraits, more)

    heading = text(group.title, 16, bold=True, lines=2)
    remark = note(group.remark, 13) if group.remark else None
    return column(column(heading, remark, gap=0), live(showing, first_portraits))


def _thing(thing: Thing) -> ft.Control:
    return row(art(thing.icon, 24, theme.GOLD), text(thing.words, expand=True), gap=10)


def _dice(needs: Needs, app_rolls: bool) -> ft.Control:
    if app_rolls:
        return _thing(Thing("rolling-dices", "No dice: the app rolls"))
    dice = []
    for sides, how_many in needs.dice.items():
        die = f"one {sides}-sided die"
        dice.append(f"{die} ({how_many} are quicker)" if how_many > 1 else die)
    return _thing(Thing("rolling-dices", f"Dice: {listed(dice)}"))


def needs_section(
    depends_on: Callable[[], object],
    work_out: Callable[[], Needs],
    app_dice: Callable[[], bool],
    width: float,
    tool: ft.Control | None,
    remarks: ft.Control | None = None,
) -> ft.Control:
    """Show what a game needs, between `remarks` and `tool`, which are the game's own.

    `work_out` is called again only when `depends_on()` changes.
    `app_dice` says whether the app rolls.
    """
    last_inputs = depends_on()
    last_needs = work_out()

    def latest_needs() -> Needs:
        nonlocal last_inputs, last_needs
        inputs = depends_on()
        if inputs != last_inputs:
            last_needs = work_out()
            last_inputs = inputs
        return last_needs

    def contents(needs: Needs) -> ft.Control:
        things = column(live(app_dice, partial(_dice, needs)), *map(_thing, needs.things))
        groups = [_group(group, width) for group in needs.groups if group.miniatures]
        return column(*groups, line(), things, gap=14)

    return section("What you need", remarks, live(latest_needs, contents), tool)
