"""Use my miniatures: its button, the list of who plays what, and the choice for one part."""

from functools import partial
from typing import Any

import flet as ft

from companion.analysis.tuning import Difficulty
from companion.defence.casting.cast import Cast, Played
from companion.defence.casting.choosing import AS_WRITTEN, ON_ORIGINAL
from companion.defence.casting.remarks import Remark, remarks
from companion.engine.content.appearance import Appearance
from companion.engine.words import some
from companion.ui import theme
from companion.ui.maps.rating import BALANCE, open_balancing
from companion.ui.reactive.live import each, live, when
from companion.ui.setup.cast_setup import CastSetup
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, caps, icon, note, text
from companion.ui.widgets.layout import TOP, column, group, grow, row
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.search_list import search_list

TITLE = "Who plays what"

_WIDTH = 560

Setup = CastSetup[Any, Any]


def _owned(models: int | None) -> str:
    return "as many as needed" if models is None else f"{models:,}"


def _numbers(played: Played) -> str:
    """Say how many models a part needs, and how many there are for it."""
    if played.keeps_miniature:
        return "An upgrade, on its tower's own model"
    needed = "One for each that you buy"
    if played.part.side == "monster":
        needed = f"Needs {played.part.wanted:,}"
    if not played.miniature:
        return needed
    owned = played.miniature.models
    if owned is not None and played.models != owned:
        return f"{needed}. Has {played.models:,} of your {owned:,}"
    return f"{needed}. You own {_owned(owned)}"


def _card(appearance: Appearance, name: str, *lines: ft.Control | None) -> ft.Row:
    words = column(text(name, 16, bold=True, lines=2), *lines, gap=0)
    return row(badge(appearance, 52), grow(words), gap=10)


def _part_card(setup: Setup, played: Played) -> ft.Control:
    written = played.part.profile
    plays = f"Plays {written.name}" if played.miniature else "As written, with none of yours"
    numbers = note(_numbers(played), 14)
    if played.miniature and played.part.side == "monster" and played.is_short:
        numbers = text(f"Too few. {_numbers(played)}", 14, theme.BAD)
    content = _card(played.profile.appearance, played.profile.name, text(plays, 14), numbers)
    content.controls.append(icon(ft.Icons.SWAP_HORIZ, colour=theme.DIM))
    change = partial(
        setup.device.open,
        f"Who plays {written.name}?",
        partial(_choices, setup, played),
        width=_WIDTH,
    )
    return card_button(content, change, identifier=f"part-{played.part.key}", padding=8)


def _choices(setup: Setup, played: Played) -> ft.Control:
    """List all that can play a part, with the most alike first."""
    casting = setup.casting
    cast = setup.cast
    assert casting and cast
    part = played.part

    def card(choice: str, content: ft.Control) -> ft.Control:
        pick = partial(setup.device.close_after, partial(setup.pick_for, part.id, choice))
        return card_button(content, pick, played.choice == choice, padding=8)

    def miniature_card(key: str) -> ft.Control:
        miniature = casting.box[key].miniature
        about = f"You own {_owned(miniature.models)}"
        parts = [other.part.profile.name for other in cast.played if other.choice == key]
        if parts:
            about = f"{about}. Plays {some(parts, 3)}"
        return card(key, _card(miniature.appearance, miniature.name, note(about, 14)))

    as_written = _card(part.profile.appearance, "Leave it as written", note(part.profile.name, 14))
    on_original = None
    for original in cast.played:
        if original.part.id == part.original and original.miniature:
            about = note(original.profile.name, 14)
            content = _card(original.profile.appearance, "Keep its tower's miniature", about)
            on_original = card(ON_ORIGINAL, content)

    places = {key: place for place, key in enumerate(casting.chooser.ranked(part.id))}
    miniatures = search_list(
        lambda: places,
        list,
        lambda key: casting.box[key].miniature.name,
        miniature_card,
        sorts={"": places.__getitem__},
    )
    return column(card(AS_WRITTEN, as_written), on_original, miniatures, gap=6)


def _who_plays_what(setup: Setup) -> ft.Control:
    def played_by_id() -> dict[str, Played]:
        return {one.part.id: one for one in setup.cast.played} if setup.cast else {}

    def card_if_cast(played: Played | None) -> ft.Control | None:
        return _part_card(setup, played) if played else None

    def card(key: str) -> ft.Control:
        return live(lambda: played_by_id().get(key), card_if_cast)

    def cards(side: str) -> ft.Control:
        def keys() -> list[str]:
            return [key for key, one in played_by_id().items() if one.part.side == side]

        return each(column(gap=6), keys, card)

    go_back = partial(setup.device.close_after, setup.stop_casting)
    buttons = row(
        button("Don't use mine", go_back, height=54, expand=True),
        button("Done", setup.device.close, "solid", height=54, expand=True),
    )
    return column(
        note("The rules and the waves stay the same. Tap a part to change who plays it.", 14),
        caps(setup.scenario.wave_kind),
        cards("monster"),
        caps("Towers"),
        cards("defender"),
        pinned(buttons),
    )


def cast_button(setup: Setup) -> ft.Control:
    """Return the button that casts the scenario and shows the cast, while there is one to make."""

    def tap() -> None:
        setup.start_casting()
        setup.device.open(TITLE, partial(_who_plays_what, setup), width=_WIDTH)

    def build() -> ft.Control:
        return button(
            lambda: f"My miniatures: {TITLE.lower()}" if setup.cast else "Use my miniatures",
            tap,
            lambda: "gold" if setup.cast else "plain",
            picture=lambda: ft.Icons.CHECK_CIRCLE if setup.cast else ft.Icons.INVENTORY_2_OUTLINED,
        )

    return when(setup.can_cast, build, padding=ft.Padding.only(top=8))


def balance_button(setup: Setup) -> ft.Control:
    """Return the button that makes a cast game as hard as it is written, while it may not be."""

    def build(difficulty: Difficulty | None) -> ft.Control | None:
        if difficulty is None:
            return None
        tap = partial(open_balancing, setup, difficulty)
        balance = button(BALANCE, tap, picture=ft.Icons.BALANCE)
        return ft.Container(balance, padding=ft.Padding.only(top=8))

    return live(setup.inputs, lambda _: build(setup.lost_difficulty()))


def _remark(remark: Remark) -> ft.Control:
    picture = ft.Icons.WARNING_AMBER if remark.is_shortfall else ft.Icons.INFO_OUTLINE
    colour = theme.BAD if remark.is_shortfall else theme.DIM
    words = text(remark.words, 14, expand=True)
    return row(icon(picture, 20, colour), words, gap=10, vertical_alignment=TOP)


def cast_remarks(setup: Setup) -> ft.Control:
    """Show what the players must know of the cast, for What you need."""

    def build(cast: Cast | None) -> ft.Control | None:
        lines = [_remark(remark) for remark in remarks(setup.casting_rules, cast)] if cast else []
        return group(column(*lines), identifier="cast") if lines else None

    return live(lambda: setup.cast, build)
