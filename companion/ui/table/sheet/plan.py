"""How the sheet uses its room: whole or one tower at a time, and how large each part is.

The whole sheet is chosen when every tower has a column and every creep is in sight. Otherwise the
towers stand in a strip, and the creeps show the cells of one of them. `scale` is the chosen text
size, as a multiple of the normal one.
"""

from math import ceil
from typing import NamedTuple

from companion.ui.table.unit_card import Size
from companion.ui.theme import TARGET, widened

GAP = 4
WORDED_TOGGLE = 58  # the width of a toggle that shows a word, at the normal text size
# Rows have one of a few heights, so that a creep more or fewer seldom has them all built anew.
_ROW_HEIGHTS = (160, 128, 104, 88, 76, 68, 60)
_WIDEST_CELL = 200
_WIDEST_CREEP = 600  # all that comes before the cells


class Load(NamedTuple):
    """What the sheet has to show."""

    creeps: int
    ways: tuple[int, ...]  # how many columns each tower has
    toggles: int  # the most that any creep has
    need_letters: int


class Plan(NamedTuple):
    """The sizes of the sheet's parts. The sheet is built anew when they change."""

    whole: bool
    head: Size  # one column's on the whole sheet, and otherwise one tower's in the strip
    heads_height: float
    row: Size
    across: int  # how many rows stand side by side
    cells_width: float  # of all the cells in a row
    creep_width: float  # what the cells and the toggles leave of a row
    scale: float  # of the text in a row, which is less than the chosen size where room is short

    def height(self, creeps: int) -> float:
        """Return the height that the sheet needs for this many creeps."""
        return self.heads_height + ceil(creeps / self.across) * (self.row.height + GAP)


def _toggles_width(load: Load, scale: float) -> int:
    if not load.toggles:
        return 0
    return round(WORDED_TOGGLE * scale) + GAP + (load.toggles - 1) * (TARGET + GAP)


def _shortest_row(scale: float) -> int:
    return max(TARGET + GAP, round(42 * scale) + GAP)


def _row_height(room: float, rows: int, width: float, scale: float) -> int:
    """Return the greatest height at which the rows fit, and suit a creep's part of this width."""
    most = min(room / max(rows, 1) - GAP, width * 0.44)
    fitting = [height for height in _ROW_HEIGHTS if height <= most]
    return max([_shortest_row(scale), *fitting])


def _narrowest_cell(load: Load, scale: float) -> int:
    return widened(46 + 5 * load.need_letters, scale)


def _narrowest_creep(load: Load, scale: float) -> int:
    return widened(150, scale) + _toggles_width(load, scale)


def _narrowest_row(load: Load, scale: float) -> int:
    """Return the least width of a row that shows one tower's cells."""
    ways = max(load.ways, default=0)
    return _narrowest_creep(load, scale) + ways * (_narrowest_cell(load, scale) + GAP)


def _head_height(room: Size, load: Load, width: float, scale: float) -> int:
    """Return the height of the whole sheet's heads: a portrait, a name, and the range and shots."""
    spare = room.height - load.creeps * (68 * scale + GAP)
    if room.height < 330:
        return max(TARGET, round(32 + 20 * scale))  # there is no room for the name
    if width >= 72 + 100 * scale:
        return 72  # the words stand beside the portrait
    portrait = 64 if spare > 170 else 42
    return round(portrait + 40 * scale)


def _whole(room: Size, load: Load, scale: float) -> Plan | None:
    """Return the plan of the whole sheet, or None if its columns do not fit."""
    columns = sum(load.ways)
    narrowest = _narrowest_cell(load, scale)
    most = (room.width - _narrowest_creep(load, scale)) // columns - GAP
    if most < narrowest:
        return None
    comfortable_creep = widened(330, scale) + _toggles_width(load, scale)
    beside_that = (room.width - comfortable_creep) // columns - GAP
    cell = min(most, _WIDEST_CELL, max(beside_that, narrowest + 16))
    cells_width = columns * (cell + GAP) - GAP
    width = min(room.width, cells_width + _WIDEST_CREEP)
    creep_width = width - cells_width - GAP - _toggles_width(load, scale)
    head = Size(cell, _head_height(room, load, cell, scale))
    height = _row_height(room.height - head.height, load.creeps, creep_width, scale)
    return Plan(True, head, head.height, Size(width, height), 1, cells_width, creep_width, scale)


def _strip(room: Size, load: Load, scale: float) -> tuple[Size, float]:
    """Return the size of a tower in the strip, and the strip's height.

    The strip takes a second line rather than hide a tower or the names, if there is the height.
    """
    towers = len(load.ways)
    if not towers:
        return Size(0, 0), 0
    height = round(36 + 20 * scale)
    most_across = int((room.width + GAP) // (TARGET + GAP))
    most_lines = 2 if room.height > 300 else 1
    lines = min(most_lines, ceil(towers / most_across))
    names_would_fit = room.width / ceil(towers / 2) >= 150 * scale > room.width / towers
    if names_would_fit and room.height - 2 * height > load.creeps * 88:
        lines = 2
    across: float = ceil(towers / lines)
    if across > most_across:
        across = most_across - 0.5  # half a tower shows that the strip scrolls
    width = max(TARGET, min(220, int((room.width + GAP) / across - GAP)))
    return Size(width, height), lines * (height + GAP) - GAP


def _tower_by_tower(room: Size, load: Load, scale: float) -> Plan:
    """Return the plan in which each creep shows the cells of the one tower that is in view."""
    head, strip_height = _strip(room, load, scale)
    ways = max(load.ways, default=0)
    if _narrowest_row(load, scale) > room.width:
        scale = 1  # larger text would cut the names and the rolls short
    narrowest_row = _narrowest_row(load, scale)
    most_across = max(1, int((room.width + GAP) // (narrowest_row + GAP)))
    below = room.height - strip_height

    across = min(most_across, max(1, round(room.width / _WIDEST_CREEP)))
    while across < most_across and ceil(load.creeps / across) * (68 + GAP) > below:
        across += 1

    width = int((room.width + GAP) / across - GAP)
    cells_width = 0
    if ways:
        # The cells take a share of any spare width, and give up what they can if it is short.
        spare = width - narrowest_row
        extra = min(spare // 3, 60 * ways) if spare > 0 else spare
        cell = max(TARGET + 2, _narrowest_cell(load, scale) + extra // ways)
        cells_width = ways * (cell + GAP) - GAP
    creep_width = width - cells_width - GAP - _toggles_width(load, scale)
    height = _row_height(below, ceil(load.creeps / across), creep_width, scale)
    return Plan(
        False, head, strip_height, Size(width, height), across, cells_width, creep_width, scale
    )


def plan_for(room: Size, load: Load, scale: float) -> Plan:
    """Return the whole sheet's plan if it fits, or would scroll no more than the other."""
    one_at_a_time = _tower_by_tower(room, load, scale)
    whole = _whole(room, load, scale) if load.ways else None
    if whole is None:
        return one_at_a_time
    fits = whole.height(load.creeps) <= room.height
    return whole if fits or one_at_a_time.across == 1 else one_at_a_time
