"""The card of one numbered creep or monster."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.rules.statuses import Status
from companion.ui import theme
from companion.ui.reactive.live import Tap, bind, each, live, shared
from companion.ui.table.portrait import portrait
from companion.ui.theme import LOOKS, TARGET, Tone
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import meter, tag, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, grow, row


class Tag(NamedTuple):
    label: str
    short: str  # where the label does not fit; empty if the tag may be left out
    tone: Tone = "plain"
    picture: theme.Picture | None = None


def status_tag(kind: Status, detail: str, short: str) -> Tag:
    """Return the chip of a status. `detail` follows its name, and `short` stands in for both."""
    name = kind.adjective.capitalize() or kind.name
    return Tag(name + detail, short, kind.tone, kind.icon)


def tag_width(size: float, letter: float, label: str, item: Tag) -> float:
    return len(label) * size * letter + size + 3 + (size + 3 if item.picture else 0)


class Toggle(NamedTuple):
    key: str
    name: str
    picture: theme.Picture
    on: bool
    word: str = ""  # beside its picture, where there is room


class Pill(NamedTuple):
    """What a tap on the card would do. With the tone "bare" it is only text, such as the move."""

    lead: str
    caption: str
    short: str
    tone: Tone
    brief: str = ""  # where even `short` does not fit


class Face(NamedTuple):
    id: str
    number: int
    name: str
    appearance: Appearance
    health: int
    most: int
    tags: tuple[Tag, ...]
    pill: Pill
    meaning: object  # all that decides what a tap on the card does
    repeats: bool = False  # each tap is a further shot
    marked: bool = False
    toggles: tuple[Toggle, ...] = ()
    unit: str = "health"


class Size(NamedTuple):
    width: float
    height: float


class Taps(NamedTuple):
    """Each is given the unit's id."""

    card: Callable[[str], object]
    details: Callable[[str], object]
    toggle: Callable[[str, str], object] = lambda *_: None
    keys: Callable[[str, float], ft.Control] | None = None  # a row that wide, in the pill's place


_MOST_PIPS = 8


def unit_card(face: Callable[[], Face], size: Size, taps: Taps, scale: float) -> ft.Control:
    first, inset = face(), 4 if size.height < 130 * scale else 8
    inner, above = size.width - 2 * inset - 4, size.height - 2 * inset - 4 - TARGET - inset / 2
    side = min(above, inner * (0.42 if inner > 240 else 0.38), 110)
    room, large = inner - side - inset, above >= 76 * scale and inner >= 186 * scale
    details = partial(taps.details, first.id)
    name = text(
        first.name,
        20 if large and len(first.name) * 11 * scale < room - 50 else 16 if large else 14,
        bold=True,
        lines=1,
        expand=True,
        semantics_label="",
    )
    health = text(
        lambda: f"{face().health}/{face().most}" * bool(first.most),
        22 if large else 16,
        display=True,
        semantics_label=lambda: f"{face().health} of {face().most} {first.unit}" * bool(first.most),
    )
    if large:
        tags = live(lambda: face().tags, partial(_tags, room, 14 * scale), height=23 * scale)
        if room >= 170 * scale:
            words = column(row(name, health, gap=4), _health_bar(face, room), tags, gap=0)
        else:
            bar = _health_bar(face, room - (13 * len(f"{first.most}/{first.most}") + 6) * scale)
            words = column(row(name), row(health, bar, gap=6), tags, gap=0)
    else:
        left = room - (9.5 * len(f"{first.most}/{first.most}") + 4) * scale
        tags = live(lambda: face().tags, partial(_tags, left, 14 * scale), expand=True)
        words = column(row(name), row(health, tags, gap=4), gap=0)
    words.alignment, words.height = (
        ft.MainAxisAlignment.SPACE_EVENLY,
        max(side, 78 * scale) if large else None,
    )
    picture = portrait(first.appearance, str(first.number), side, f"{first.name} #{first.number}")
    actions = (
        taps.keys(first.id, inner)
        if taps.keys
        else _actions(face, inner, large, scale, details, partial(taps.toggle, first.id))
    )
    content = column(
        row(picture, grow(words), gap=inset),
        actions,
        gap=0,
        expand=True,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
    )
    return card_button(
        content,
        partial(taps.card, first.id),
        lambda: face().marked,
        hold=details,
        identifier=f"creep-{first.number}",
        width=size.width,
        height=size.height,
        padding=inset,
        meaning=lambda: face().meaning,
        repeats=lambda: face().repeats,
        fixed=True,
    )


def _health_bar(face: Callable[[], Face], room: float) -> ft.Control:
    if (most := face().most) > min(_MOST_PIPS, room // 20):
        return meter(lambda: face().health / face().most, room, theme.GOOD)

    def pip(at: int) -> ft.Control:
        dot = ft.Container(width=16, height=16, border_radius=8)
        return bind(dot, bgcolor=lambda: theme.GOOD if at < face().health else theme.LINE)

    return row(*map(pip, range(most)), gap=4)


def _tags(room: float, size: float, tags: tuple[Tag, ...]) -> ft.Control:
    """In full where they fit. Otherwise statuses shrink to an icon, and traits to a count."""
    width = partial(tag_width, size, 0.53)
    needed = [item for item in tags if item.short]
    spare = [item for item in tags if not item.short]
    forms = ([(form(item), item) for item in needed] for form in (_in_full, _short, _bare))
    shown = next((f for f in forms if sum(width(*pair) for pair in f) <= room), None)
    shown = [(_bare(item), item) for item in needed] if shown is None else shown
    room -= sum(width(*pair) for pair in shown)
    while spare:
        label = (
            spare[0].label if width(spare[0].label, spare[0]) <= room - 34 * bool(spare[1:]) else ""
        )
        if not (label or spare[0].picture) or width(label, spare[0]) > room - 34 * bool(spare[1:]):
            break
        room -= width(label, spare[0])
        shown.append((label, spare.pop(0)))
    if spare and room >= 32:
        shown.append((f"+{len(spare)}", Tag(", ".join(item.label for item in spare), "")))
    tagged = (tag(label, t.tone, t.picture, 14, t.label) for label, t in shown)
    return row(*tagged, gap=2, scroll=ft.ScrollMode.HIDDEN if room < 0 else None)


def _in_full(item: Tag) -> str:
    return item.label


def _short(item: Tag) -> str:
    return item.short


def _bare(item: Tag) -> str:
    return "" if item.picture else item.short


_DETAILS = Toggle("details", "Details of", ft.Icons.MORE_HORIZ, False)


def _fit(toggles: tuple[Toggle, ...], room: float, scale: float) -> tuple[list[Toggle], float]:
    """The buttons of a card's lower row, and the room that they leave for the pill."""
    room, shown = room - len(toggles) * (TARGET + 2), []
    for toggle in toggles:
        shown.append(toggle if room > 110 * scale else toggle._replace(word=""))
        room -= 34 * scale * bool(shown[-1].word)
    # Where there is no room for it, a long press still opens the details.
    if room - (TARGET + 2) < (90 if toggles else 84) * scale:
        return shown, room
    return [*shown, _DETAILS], room - (TARGET + 2)


def _actions(
    face: Callable[[], Face],
    width: float,
    large: bool,
    scale: float,
    details: Tap,
    flip: Callable[[str], object],
) -> ft.Control:
    """A new turn changes every card. Changing its buttons is much quicker than building others."""
    fit = shared(lambda: _fit(face().toggles, width, scale))

    def key(place: int, word: str) -> ft.Control:
        def state() -> Toggle:
            return fit()[0][place]

        def opens() -> bool:
            return state() is _DETAILS

        return button(
            word,
            lambda: details() if opens() else flip(state().key),
            lambda: "bare" if opens() else "solid" if state().on else "outline",
            picture=lambda: ft.Icons.CHECK if state().on else state().picture,
            name=lambda: f"{state().name}{',' * (not opens())} #{face().number}",
            selected=lambda: None if opens() else state().on,
            width=TARGET + 34 * scale * bool(word),
            size=14,
            fixed=True,
        )

    def parts() -> list[bool | tuple[int, str]]:
        """Whether the pill's words are side by side, and then each button's place and word."""
        keys, room = fit()
        return [large and room >= 150 * scale, *enumerate(toggle.word for toggle in keys)]

    def make(part: bool | tuple[int, str]) -> ft.Control:
        if isinstance(part, bool):
            return _pill(lambda: face().pill, lambda: fit()[1], large, part, scale)
        return key(*part)

    return each(row(gap=2, alignment=MIDDLE), parts, make)


def _pill(
    pill: Callable[[], Pill], room: Callable[[], float], large: bool, beside: bool, scale: float
) -> ft.Control:
    def ink() -> str:
        return theme.INK if (tone := pill().tone) == "bare" else LOOKS[tone].ink

    def fitted() -> str:
        lead, caption, short, _, brief = pill()
        letters = (room() - beside * (len(lead) * 16 * scale + 18)) / (7 * scale)
        return next((form for form in (caption, short, brief) if len(form) <= letters), "")

    tight = ft.TextStyle(height=1.05)
    lead = text(lambda: pill().lead, 28 if large else 20, ink, bold=True, lines=1, style=tight)
    caption = text(fitted, 14, ink, lines=1, style=tight, semantics_label=lambda: pill().caption)
    words = (
        row(lead, caption, alignment=MIDDLE)
        if beside
        else column(lead, caption, gap=0, horizontal_alignment=CENTRED)
    )
    box = ft.Container(words, height=TARGET, border_radius=10, alignment=CENTRE, expand=True)
    return bind(box, bgcolor=lambda: LOOKS[pill().tone].fill)
