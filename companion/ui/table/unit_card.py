"""The card of one numbered creep or monster."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.appearance import Appearance
from companion.engine.units import StatusKind
from companion.ui import theme
from companion.ui.reactive.live import Tap, bind, live
from companion.ui.theme import LOOKS, TARGET, Tone
from companion.ui.widgets.buttons import card_button, icon_button
from companion.ui.widgets.labels import icon, meter, note, tag, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, grow, pad, row, square


class Tag(NamedTuple):
    label: str
    short: str  # where the label does not fit; empty if the tag may be left out
    tone: Tone = "plain"
    picture: theme.Picture | None = None


def status_tag(kind: StatusKind, detail: str, short: str) -> Tag:
    picture = kind.icon
    return Tag(kind.adjective.capitalize() + detail, short, kind.tone, picture)


class Toggle(NamedTuple):
    key: str
    name: str
    picture: theme.Picture
    on: bool


class Pill(NamedTuple):
    """What a tap on the card would do, or the creep's move."""

    lead: str
    caption: str
    short: str
    tone: Tone
    why: str = ""


class Face(NamedTuple):
    id: str
    number: int
    name: str
    appearance: Appearance
    health: int
    most: int
    tags: tuple[Tag, ...]
    pill: Pill
    marked: bool = False
    toggles: tuple[Toggle, ...] = ()
    unit: str = "health"


class Size(NamedTuple):
    width: float
    height: float

    @property
    def compact(self) -> bool:
        return self.width < 200 or self.height < 138


class Taps(NamedTuple):
    """Each is given the unit's id."""

    card: Callable[[str], object]
    details: Callable[[str], object]
    toggle: Callable[[str, str], object]


def unit_card(face: Callable[[], Face], size: Size, taps: Taps) -> ft.Control:
    unit, compact = face().id, size.compact
    inner = size.width - (12 if compact else 20)
    details = partial(taps.details, unit)
    content = column(
        _head(face, 26 if compact else 36 if size.height < 160 else 44),
        meter(lambda: face().health / face().most, inner, theme.GOOD),
        live(lambda: face().tags, partial(_tags, inner, 11 if compact else 12), height=19),
        None if compact else note(lambda: face().pill.why, 12, lines=1),
        live(
            lambda: tuple(toggle.key for toggle in face().toggles),
            lambda keys: _actions(
                face, len(keys), inner, compact, details, partial(taps.toggle, unit)
            ),
        ),
        gap=0,
        expand=True,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
    )
    return card_button(
        content,
        partial(taps.card, unit),
        lambda: face().marked,
        hold=details,
        identifier=f"creep-{face().number}",
        width=size.width,
        height=size.height,
        padding=pad(4, 3) if compact else pad(8, 6),
    )


def _head(face: Callable[[], Face], height: float) -> ft.Control:
    first, digits = face(), len(str(face().number))
    number = text(
        str(first.number),
        height * (0.55 if digits < 3 else 0.4),
        theme.BADGE_INK,
        bold=True,
        lines=1,
        semantics_label=f"{first.name} #{first.number}",
    )
    disc = square(number, height, theme.BADGES[first.appearance.colour], height)
    small = height < 30
    long = len(first.name) > 12
    name = text(
        first.name,
        (10.5 if long else 13) if small else (14 if long else 17),
        bold=True,
        lines=2,
        expand=True,
        semantics_label="",
    )
    health = text(
        lambda: f"{face().health}/{face().most}",
        14 if small else 21,
        bold=True,
        semantics_label=lambda: f"{face().health} of {face().most} {first.unit}",
    )
    picture = icon(first.appearance.icon, 14 if small else 22, theme.DIM)
    return row(
        disc,
        name,
        None if small and long else picture,
        health,
        gap=4 if small else 8,
        height=height,
    )


def tag_width(size: float, letter: float, label: str, item: Tag) -> float:
    return len(label) * size * letter + size + 3 + (size + 3 if item.picture else 0)


def _tags(room: float, size: float, tags: tuple[Tag, ...]) -> ft.Control:
    """In full where they fit. Otherwise statuses shrink to an icon, and traits to a count."""

    width = partial(tag_width, size, 0.53)
    needed = [item for item in tags if item.short]
    spare = [item for item in tags if not item.short]
    terse = sum(width(item.label, item) for item in needed) > room
    shown = [(item.short if terse else item.label, item) for item in needed]
    room -= sum(width(*pair) for pair in shown)
    while spare and width(spare[0].label, spare[0]) <= room - (28 if spare[1:] else 0):
        room -= width(spare[0].label, spare[0])
        shown.append((spare[0].label, spare.pop(0)))
    if spare and room >= 28:
        shown.append((f"+{len(spare)}", Tag(", ".join(item.label for item in spare), "")))
    return row(*(tag(label, t.tone, t.picture, size, t.label) for label, t in shown), gap=3)


def _actions(
    face: Callable[[], Face],
    toggles: int,
    room: float,
    compact: bool,
    details: Tap,
    flip: Callable[[str], object],
) -> ft.Control:
    def toggle(index: int) -> ft.Control:
        def state() -> Toggle:
            return face().toggles[index]

        return icon_button(
            lambda: ft.Icons.CHECK if state().on else state().picture,
            f"{state().name}, #{face().number}",
            partial(flip, state().key),
            lambda: "info" if state().on else "outline",
            selected=lambda: state().on,
        )

    buttons = [toggle(index) for index in range(toggles)]
    # Where the toggles leave no room for it, a long press still opens the details.
    if room - (toggles + 1) * (TARGET + 2) >= TARGET + 8:
        buttons.append(icon_button(ft.Icons.MORE_HORIZ, f"Details of #{face().number}", details))
    room -= len(buttons) * (TARGET + 2)

    def ink() -> str:
        return LOOKS[face().pill.tone].ink

    lead = text(lambda: face().pill.lead, 17 if compact else 20, ink, bold=True, lines=1)

    def fitted() -> str:
        pill, letters = face().pill, room / (7 if room > 180 else 5.6)
        forms = (pill.caption, pill.short)
        return next((form for form in forms if len(form) <= letters), pill.short.partition(",")[0])

    caption = text(
        fitted,
        14 if room > 180 else 11.5,
        ink,
        lines=1,
        semantics_label=lambda: face().pill.caption,
    )
    words = column(lead, caption, gap=0, horizontal_alignment=CENTRED)
    pill = ft.Container(words, height=TARGET, border_radius=10, alignment=CENTRE)
    bind(pill, bgcolor=lambda: LOOKS[face().pill.tone].fill)
    return row(grow(pill), *buttons, gap=2, alignment=MIDDLE)
