"""A cell of the sheet: the roll that is needed, over what a hit would do.

A usual sheet has dozens, so each is a few plain controls, and a change only ever sets their values.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.errors import MOVED_ON, Refused
from companion.ui import theme
from companion.ui.reactive.live import bind, shared
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.model import Cell, CellLook, Sheet, Spot
from companion.ui.table.sheet.plan import LETTER_WIDTH
from companion.ui.table.tower_list import TowerKey
from companion.ui.theme import LOOKS, Look
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.labels import facts, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column, flow, grow, row

# Each differs from its neighbours in its words or its border too, and not in colour alone.
_LOOKS: dict[CellLook, Look] = {
    "kills": LOOKS["good"],
    "harms": LOOKS["gold"]._replace(edge=theme.CLEAR),
    "affects": LOOKS["info"],
    "harmless": Look(theme.CLEAR, theme.BAD, theme.LINE),
    "unmarked": LOOKS["outline"],
    "marked": LOOKS["solid"],
    "spent": Look(theme.CLEAR, theme.DIM),
}
_BLANK = Cell("", (), "spent")
_LETTER_SHARE = 0.54  # a caption's letter is about this wide, as a share of its size
_FIGURE_SHARE = 0.55  # the same for a bold figure


class Aim(NamedTuple):
    """Whose cell lies in a place. A place shows another tower's when the sheet is not whole."""

    tower: TowerKey
    way: str

    def identifier(self, number: int) -> str:
        """Return the name by which a script finds the cell, such as "hit-B-4"."""
        name = f"hit-{self.tower.letter or self.tower.id}-{number}"
        return name if self.way == self.tower.ways[0] else f"{name}-{self.way}"


class Shown(NamedTuple):
    """What one place for a cell holds at this moment."""

    aim: Aim | None  # None if the place is blank
    cell: Cell

    @property
    def meaning(self) -> object:
        return self.aim, self.cell.meaning


def first_that_fits(captions: Sequence[str], width: float, size: float, lines: int = 1) -> str:
    """Return the first of these that fits the width at this text size, or else the last."""
    letters_a_line = width / (size * _LETTER_SHARE)
    for caption in captions:
        longest_word = max(map(len, caption.split()), default=0)
        # A break between words wastes some of a line.
        most = letters_a_line if lines == 1 else letters_a_line * lines * 0.8
        if len(caption) <= most and longest_word <= letters_a_line:
            return caption
    return captions[-1] if captions else ""


class CellPlace:
    """One place for a cell in a creep's row, and what taps on it do."""

    def __init__(
        self, seat: Seat[Any], sheet: Sheet, creep_id: str, aim: Callable[[], Aim | None]
    ) -> None:
        self._seat = seat
        self._sheet = sheet
        self._creep_id = creep_id
        self._aim = aim
        self.shown = shared(self._work_out)

    def _spot(self, aim: Aim) -> Spot:
        return Spot(aim.tower.id, aim.way, self._creep_id)

    def _work_out(self) -> Shown:
        aim = self._aim()
        cell = self._sheet.cell(self._spot(aim)) if aim else None
        return Shown(aim, cell) if cell else Shown(None, _BLANK)

    def tap(self) -> object:
        aim = self.shown().aim
        if aim is None:  # the place has gone blank since the picture that was tapped
            raise Refused(MOVED_ON)
        return self._sheet.hit(self._spot(aim))

    def explain(self) -> None:
        if aim := self.shown().aim:
            _open_explanation(self._seat, self._sheet, self._spot(aim))


def _open_explanation(seat: Seat[Any], sheet: Sheet, spot: Spot) -> None:
    """Show how a cell was worked out, for as long as its tower and its creep are on the sheet."""
    tower = sheet.towers.face(spot.tower).name
    creep = sheet.face(spot.creep)

    def is_on_the_sheet() -> bool:
        towers = sheet.towers.keys()
        stands = any(key.id == spot.tower for key in towers)
        return stands and spot.creep in sheet.creeps().values()

    def build() -> ft.Control:
        details = button(f"Details of #{creep.number}", partial(sheet.details, spot.creep))
        return column(facts(lambda: list(sheet.explain(spot))), flow(details))

    title = f"{tower} and {creep.name} #{creep.number}"
    seat.device.open(title, build, while_=is_on_the_sheet)


class _Picture(NamedTuple):
    """The values of a cell's controls."""

    letter: str
    need: str
    need_size: int
    caption: str
    spoken_need: str
    spoken_caption: str
    look: Look
    identifier: str | None


def cell_button(
    place: CellPlace,
    number: int,
    width: Callable[[], float],
    height: float,
    scale: float,
    *,
    lettered: bool,
) -> ft.Control:
    """Draw the cell in a place, for the creep with this number. A blank one is not shown.

    A `lettered` cell begins with its tower's letter, for where it is not straight under its head.
    """
    letter_width = LETTER_WIDTH if lettered else 0
    caption_size = (17 if min(height, width()) >= 100 else 14) * scale
    caption_lines = 2 if height >= 76 * scale else 1
    tallest_need = max(20, min(84 if height > 200 else 60, height * 0.44))

    def picture_of(shown: Shown, room: float) -> _Picture:
        aim, cell = shown
        widest_need = (room - (8 if room < 80 else 16)) / (_FIGURE_SHARE * max(len(cell.need), 2))
        whose = aim.tower.letter if aim else ""
        return _Picture(
            letter=whose,
            need=cell.need,
            need_size=int(min(tallest_need, widest_need)),
            caption=first_that_fits(cell.captions, room - 2, caption_size, caption_lines),
            spoken_need=f"{whose} at #{number}: {cell.need}".strip(),
            spoken_caption=cell.captions[0] if cell.captions else "",
            look=_LOOKS[cell.look],
            identifier=aim.identifier(number) if aim else None,
        )

    picture = shared(lambda: picture_of(place.shown(), width() - letter_width))

    def ink() -> str:
        return picture().look.ink

    tight = ft.TextStyle(height=1.05)
    need = text(
        lambda: picture().need,
        lambda: picture().need_size,
        ink,
        bold=True,
        lines=1,
        fitted=True,
        style=tight,
        semantics_label=lambda: picture().spoken_need,
    )
    caption = text(
        lambda: picture().caption,
        caption_size,
        ink,
        lines=caption_lines,
        centred=True,
        fitted=True,
        style=tight,
        semantics_label=lambda: picture().spoken_caption,
    )
    content: ft.Control = column(
        need, caption, gap=0, alignment=MIDDLE, horizontal_alignment=CENTRED
    )
    if lettered:
        letter = text(lambda: picture().letter, 18, ink, display=True, centred=True, fitted=True)
        bind(letter, width=letter_width, no_wrap=True, semantics_label="")
        content = row(letter, grow(content), gap=0)
    box = bind(
        ft.Container(content, height=height, border_radius=10),
        width=width,
        bgcolor=lambda: picture().look.fill,
        border=lambda: _border(picture().look),
    )
    return tappable(
        box,
        place.tap,
        hold=place.explain,
        meaning=lambda: place.shown().meaning,
        repeats=lambda: place.shown().cell.repeats,
        fixed=True,
        identifier=lambda: picture().identifier,
        selected=lambda: True if place.shown().cell.look == "marked" else None,
        visible=lambda: place.shown().aim is not None,
    )


def _border(look: Look) -> ft.Border | None:
    """Return a cell's border, or None in place of a clear one, which would be slow to paint."""
    return None if look.edge == theme.CLEAR else theme.edge(look.edge)
