"""What you need: miniatures, dice and markers."""

from collections.abc import Callable

import flet as ft

from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.reactive.live import Var, current, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import art, badge, note, section, text
from companion.ui.widgets.layout import CENTRED, TOP, column, flow, line, pad, row

_GAP, _LEAST = 2, 78
_ROWS = 3  # of portraits, before the rest are asked for


def _miniature(miniature: NeededMiniature, width: float) -> ft.Control:
    layers: list[ft.Control] = [badge(miniature.appearance, 56)]
    spoken = miniature.name
    if miniature.many:
        spoken = f"{miniature.many} × {spoken}"
        fill, ink = ft.Colors.INVERSE_SURFACE, ft.Colors.ON_INVERSE_SURFACE
        many = text(f"×{miniature.many}", 14, ink, bold=True)
        layers.append(
            ft.Container(many, bgcolor=fill, border_radius=9, padding=pad(5), right=-5, bottom=-3)
        )
    lines = 2 if " " in miniature.name else 1  # one word is cut short, not broken
    name = text(miniature.name, 12.5, lines=lines, centred=True, semantics_label=spoken)
    portrait = ft.Stack(layers, clip_behavior=ft.ClipBehavior.NONE)
    unspoken = ft.Semantics(content=portrait, exclude_semantics=True)
    return column(unspoken, name, gap=4, width=width, horizontal_alignment=CENTRED)


def _group(group: Group, width: float) -> ft.Control:
    across = int((width + _GAP) // (_LEAST * current().owner.preferences.text_scale + _GAP))
    showing, each = Var(across * _ROWS), int((width + _GAP) / across - _GAP)

    def make(most: int) -> ft.Control:
        shown, rest = group.miniatures[:most], len(group.miniatures) - most
        portraits = flow(*(_miniature(m, each) for m in shown), gap=_GAP, vertical_alignment=TOP)
        portraits.run_spacing = 8
        if rest <= 0:
            return portraits
        name = f"Show more {group.title.lower()}"
        more = button(f"{rest:,} more", lambda: showing.set(most * 3), "plain", name=name, size=14)
        return column(portraits, more)

    heading = text(group.title, 16, bold=True, lines=2)
    return column(
        column(heading, note(group.remark, 13) if group.remark else None, gap=0),
        live(showing, make),
    )


def _thing(thing: Thing) -> ft.Control:
    return row(art(thing.icon, 24, theme.GOLD), text(thing.words, expand=True), gap=10)


def needs_section(
    given: Callable[[], object],
    work_out: Callable[[], Needs],
    app_dice: Callable[[], bool],
    width: float,
    tool: ft.Control | None,
) -> ft.Control:
    """It is worked out again only when `given()` changes."""

    held = given(), work_out()

    def latest() -> Needs:
        nonlocal held
        if (fresh := given()) != held[0]:
            held = fresh, work_out()
        return held[1]

    def make(needs: Needs) -> ft.Control:
        real = listed(f"{f'{n} ' * (n > 1) or 'a '}d{sides}" for sides, n in needs.dice.items())

        def dice(rolled: bool) -> ft.Control:
            words = "No dice: the app rolls" if rolled else f"Dice: {real}"
            return _thing(Thing("rolling-dices", words))

        groups = (_group(group, width) for group in needs.groups if group.miniatures)
        things = column(live(app_dice, dice), *map(_thing, needs.things))
        return column(*groups, line(), things, gap=14)

    return section("What you need", live(latest, make), tool)
