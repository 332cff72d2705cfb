"""A rolled wave as a card for each creep. The roller and the Free table both show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.defence.roller.rolling import Figure, Trait
from companion.defence.roller.wave_run import Entrant, Pool, RolledWave
from companion.engine.reference import Term
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, bind, live, when
from companion.ui.rolling.dialogs import open_swap
from companion.ui.rolling.source import RollSource
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.keywords import explain, in_one_list, words_button
from companion.ui.widgets.labels import badge, icon, note, text
from companion.ui.widgets.layout import STRETCH, TOP, column, flow, group, grow, pad, panel, row
from companion.ui.widgets.paging import Pager

_GAP = 8
_NARROWEST_CARD = 340
_MAIN_FIGURES = 3  # health, move and bounty


def arrange_button(arranging: Var[bool]) -> ft.Control:
    """Return the switch that shows and hides each card's tools. Without them more cards fit."""
    return button(
        "Arrange",
        lambda: arranging.set(not arranging()),
        lambda: "gold" if arranging() else "outline",
        picture=ft.Icons.SWAP_VERT,
        name="Arrange: keep, swap and reorder",
        selected=arranging,
        size=14,
        width=104,
    )


@dataclass(frozen=True, kw_only=True)
class WaveCards:
    """Draws a wave, and hands each change that is made to it to `set_wave`."""

    device: Device
    source: RollSource
    pool: Callable[[], Pool]
    wave: Callable[[], RolledWave]
    set_wave: Callable[[RolledWave], object]
    shows_tools: Callable[[], bool]  # for keeping, swapping and moving
    can_tick: bool  # whether a tap on a card marks its creep as placed
    pager: Pager

    def warning(self) -> ft.Control:
        """Return a notice of why the wave misses its power, which takes no room if it does not."""

        def notice(_wave_and_pool: object) -> ft.Control | None:
            reason = self.wave().why_power_is_missed(self.pool())
            if not reason or not self.wave().entrants:
                return None
            look = theme.LOOKS["bad"]
            return panel(text(reason, 14, look.ink), look.fill, 10)

        # Finding the reason rolls a whole wave, so it is not done again on every refresh.
        return live(lambda: (self.wave(), self.pool()), notice)

    def grid(self, room: float) -> ft.Control:
        """Return the cards, as many across as fit in a width of `room`."""
        across = max(1, int(room // (_NARROWEST_CARD * self.device.scale)))
        width = (room - _GAP * (across - 1)) // across

        def rows(places: Sequence[tuple[int, str]]) -> ft.Control:
            cards = [self._card(index, width, in_rows=across > 1) for index, _profile in places]
            lines = [
                row(
                    *cards[first : first + across],
                    vertical_alignment=STRETCH,
                    intrinsic_height=True,
                )
                for first in range(0, len(cards), across)
            ]
            return column(*lines, gap=_GAP)

        return self.pager.whole(
            lambda: list(enumerate(self.wave().profiles)), lambda on_page: live(on_page, rows)
        )

    def words(self) -> ft.Control:
        """Return the button that explains the keywords on the cards, while there are any."""

        def terms() -> list[Term]:
            profiles = dict.fromkeys(self.wave().profiles)
            return in_one_list(self.source.facts(profile).terms for profile in profiles)

        return when(lambda: self.wave().entrants, partial(words_button, terms))

    def _entrant(self, index: int) -> Entrant:
        return self.wave().entrants[index]

    def _card(self, index: int, width: float, *, in_rows: bool) -> ft.Control:
        """Return a creep's card. `in_rows` says that the cards read across, not down."""

        def is_placed() -> bool:
            return self._entrant(index).placed

        def tick() -> None:
            self.set_wave(self.wave().with_placed_flipped(index))

        def explain_it() -> None:
            profile = self._entrant(index).profile
            name = self.source.creeps[profile].name
            explain(self.device, name, self.source.facts(profile).terms)

        def border() -> ft.Border:
            return theme.edge(theme.GOLD if is_placed() else theme.CLEAR, 2)

        face = self._face(index, portrait_size=84 if width >= _NARROWEST_CARD else 60)
        if self.can_tick:
            face = card_button(face, tick, hold=explain_it, padding=6, meaning=is_placed)
        else:
            face = ft.Container(face, padding=8)
        build_tools = partial(self._tools, index, in_rows=in_rows)
        tools = when(self.shows_tools, build_tools, padding=ft.Padding(8, 0, 2, 6))
        content = column(face, tools, gap=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
        card = bind(panel(content, theme.CARD, 0, width=width), border=border)
        return group(card, identifier=f"place-{index + 1}")

    def _face(self, index: int, portrait_size: float) -> ft.Control:
        """Return a creep's portrait, name, figures and traits."""
        profile = self._entrant(index).profile
        name = self.source.creeps[profile].name
        facts = self.source.facts(profile)

        def is_placed() -> bool:
            return self._entrant(index).placed

        def spoken() -> str:
            if is_placed():
                return f"{name}, number {index + 1}, placed:"
            return f"{name}, number {index + 1}:"

        portrait = badge(self.source.appearance(profile), portrait_size)
        bind(portrait, opacity=lambda: 0.3 if is_placed() else 1)
        lock = icon(ft.Icons.LOCK, 18, theme.GOLD)
        bind(lock, visible=lambda: self._entrant(index).kept)
        heading = row(
            text(str(index + 1), 17, theme.GOLD, display=True, semantics_label=spoken),
            text(name, 17, bold=True, lines=2, expand=True, semantics_label=""),
            lock,
            _tick_mark(is_placed) if self.can_tick else None,
            gap=6,
        )
        main_figures = row(*map(_large_figure, facts.figures[:_MAIN_FIGURES]), gap=4)
        top = row(
            portrait, grow(column(heading, main_figures, gap=6)), gap=12, vertical_alignment=TOP
        )
        other_figures = _small_figures(facts.figures[_MAIN_FIGURES:])
        return column(top, other_figures, _tags(facts.traits), gap=6)

    def _tools(self, index: int, *, in_rows: bool) -> ft.Control:
        name = self.source.creeps[self._entrant(index).profile].name
        place = f"{name}, place {index + 1}"

        def is_kept() -> bool:
            return self._entrant(index).kept

        def swap() -> None:
            open_swap(self.device, self.source, self.pool(), self.wave(), index, self.set_wave)

        keep = button(
            lambda: "Kept" if is_kept() else "Keep",
            lambda: self.set_wave(self.wave().with_kept_flipped(index)),
            lambda: "gold" if is_kept() else "plain",
            picture=lambda: ft.Icons.LOCK if is_kept() else ft.Icons.LOCK_OPEN,
            name=f"Keep: {place}",
            selected=is_kept,
            size=13,
            expand=True,
        )
        sooner = ft.Icons.ARROW_BACK if in_rows else ft.Icons.ARROW_UPWARD
        later = ft.Icons.ARROW_FORWARD if in_rows else ft.Icons.ARROW_DOWNWARD
        return row(
            keep,
            button("Swap", swap, "plain", name=f"Swap: {place}", size=13, expand=True),
            self._move_button(sooner, f"Send sooner: {place}", index, index - 1),
            self._move_button(later, f"Send later: {place}", index, index + 1),
            gap=4,
        )

    def _move_button(self, picture: ft.IconData, name: str, index: int, to: int) -> ft.Control:
        def is_possible() -> bool:
            return 0 <= to < len(self.wave().entrants)

        def move() -> None:
            self.set_wave(self.wave().moved(index, to))
            self.pager.show(max(0, to))

        return icon_button(picture, name, move, enabled=is_possible)


def _tick_mark(is_placed: Callable[[], bool]) -> ft.Control:
    return icon(
        lambda: ft.Icons.CHECK_CIRCLE if is_placed() else ft.Icons.RADIO_BUTTON_UNCHECKED,
        22,
        lambda: theme.GOLD if is_placed() else theme.DIM,
    )


def _large_figure(figure: Figure) -> ft.Control:
    value = text(figure.value, 22, display=True, lines=1)
    label = note(figure.label, 12.5, lines=1)
    # Short values get equal widths, and a long one, such as "17.5 cm", gets more.
    return grow(column(value, label, gap=0), share=max(3, len(figure.value)))


def _small_figures(figures: Sequence[Figure]) -> ft.Control | None:
    if not figures:
        return None
    # The spaces are non-breaking, so that a number is never parted from its label.
    return text(" · ".join(f"{label}\u00a0{value}" for label, value in figures), 13.5)


def _tags(traits: Sequence[Trait]) -> ft.Control | None:
    """Return the traits' names. Unlike a `tag`, one that is too long for the card wraps."""
    if not traits:
        return None
    look = theme.LOOKS["info"]
    tags = [
        ft.Container(
            text(trait.name, 13.5, look.ink), bgcolor=look.fill, border_radius=6, padding=pad(7, 2)
        )
        for trait in traits
    ]
    return flow(*tags, gap=4)
