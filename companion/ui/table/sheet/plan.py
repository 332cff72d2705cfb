"""How the sheet uses its room: whole or one tower at a time, and how large each part is.

The whole sheet is chosen when every tower has a column and every creep is in sight. With many
towers and few creeps, a tablet deals the towers into several "lines", and each creep's cells stand
in the same lines. A phone with few creeps sets each one's cells below it, across the whole width.
Otherwise the towers stand in a strip, and the creeps show the cells of one of them. `scale` is the
chosen text size, as a multiple of the normal one.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple, TypeVar

from companion.ui.theme import TARGET, widened
from companion.ui.widgets.layout import Size

Tower = TypeVar("Tower")

GAP = 4
TOGGLE_WIDTH = 60  # at the normal text size
# Rows have one of a few heights, so that a creep more or fewer seldom has them all built anew.
_ROW_HEIGHTS = (264, 200, 160, 128, 104, 88, 76, 68, 60)
_AMPLE_ROW = 88
_FOR_THE_ORDERS = 80
_WIDEST_CELL = 200
_WIDEST_CREEP = 600  # all that comes before the cells
_LARGE_PORTRAIT = 96  # of a tower, when there are very few creeps
_MOST_LINES = 3
_FEW_CREEPS = 3  # up to this many, the whole sheet has the same sizes
_NARROWEST_FOR_LINES = 700
LETTER_WIDTH = 22  # in several lines, each cell begins with its tower's letter


class Load(NamedTuple):
    """What the sheet has to show."""

    creeps: int
    ways: tuple[int, ...]  # how many columns each tower has
    toggles: int  # the most that any creep has
    need_letters: int


class Plan(NamedTuple):
    """The sizes of the sheet's parts. The sheet is built anew when they change."""

    lines: tuple[int, ...]  # how many towers each line of the whole sheet has; else empty
    head: Size  # one column's on the whole sheet, and otherwise one tower's in the strip
    heads_height: float
    row: Size
    across: int  # how many rows stand side by side
    cells_width: float  # of all the cells in a row
    creep_width: float  # what the cells and the toggles leave of a row
    scale: float  # of the text in a row, which is less than the chosen size where room is short
    toggles: int  # how many a row has room for
    above_cells: float = 0  # the height of the creep, if its cells are below it and not beside it

    @property
    def whole(self) -> bool:
        return bool(self.lines)

    def in_lines(self, towers: Sequence[Tower]) -> list[Sequence[Tower]]:
        """Deal the towers into the whole sheet's lines."""
        ends = list(accumulate(self.lines))
        return [towers[end - count : end] for count, end in zip(self.lines, ends, strict=True)]

    def height(self, creeps: int) -> float:
        """Return the height that the sheet needs for this many creeps."""
        return self.heads_height + ceil(creeps / self.across) * (self.row.height + GAP)


def _toggles_width(load: Load, scale: float) -> int:
    return load.toggles * (round(TOGGLE_WIDTH * scale) + GAP)


def _shortest_row(scale: float) -> int:
    return max(TARGET + GAP, round(42 * scale) + GAP)


def _row_height(room: float, rows: int, width: float, scale: float) -> int:
    """Return the greatest height at which the rows fit, and suit a part of this width."""
    most = min(room / max(rows, 1) - GAP, width * 0.5)
    if most > _AMPLE_ROW:  # any taller, and the rows must leave the orders some room
        most = max(_AMPLE_ROW, min(most, (room - _FOR_THE_ORDERS) / max(rows, 1) - GAP))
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


def _head_height(room: float, load: Load, width: float, scale: float) -> int:
    """Return the height of a head on the whole sheet. It is low if the creeps need the `room`."""
    words = 42 * scale
    if room - load.creeps * (160 + GAP) >= _LARGE_PORTRAIT + words:
        return round(min(_LARGE_PORTRAIT, width) + words)
    if width >= 72 + 100 * scale:
        wanted = 72  # the words stand beside the portrait
    else:
        has_plenty = room - load.creeps * (68 * scale + GAP) > 170
        portrait = 64 if has_plenty else 42
        wanted = round(portrait + words)
    if room - wanted >= load.creeps * (_shortest_row(scale) + GAP):
        return wanted
    return round(34 + 20 * scale)  # a narrow one then has no name


def _dealt(ways: Sequence[int], lines: int) -> list[list[int]]:
    """Deal the towers, given by their numbers of columns, into lines of about equal length."""
    fair_share = sum(ways) / lines
    dealt: list[list[int]] = [[]]
    columns_before = 0
    for columns in ways:
        middle = columns_before + columns / 2
        if dealt[-1] and middle > fair_share * len(dealt):
            dealt.append([])
        dealt[-1].append(columns)
        columns_before += columns
    return dealt


def _whole(room: Size, load: Load, scale: float, in_lines: int) -> Plan | None:
    """Return the plan of the whole sheet in about this many lines, or None if it is too wide."""
    dealt = _dealt(load.ways, in_lines)
    lines = len(dealt)
    columns = max(sum(line) for line in dealt)
    narrowest = _narrowest_cell(load, scale)
    if lines > 1:
        narrowest += LETTER_WIDTH
    most = (room.width - _narrowest_creep(load, scale)) // columns - GAP
    if most < narrowest:
        return None
    comfortable_creep = widened(330, scale) + _toggles_width(load, scale)
    beside_that = (room.width - comfortable_creep) // columns - GAP
    cell = min(most, _WIDEST_CELL, max(beside_that, narrowest + 16))
    cells_width = columns * (cell + GAP) - GAP
    width = min(room.width, cells_width + _WIDEST_CREEP)
    creep_width = width - cells_width - GAP - _toggles_width(load, scale)

    head_height = _head_height(room.height / lines, load, cell, scale)
    heads_height = lines * (head_height + GAP) - GAP
    below = room.height - heads_height
    if lines == 1:
        height = _row_height(below, load.creeps, max(creep_width, 3.4 * cell), scale)
    else:
        height = lines * _row_height(below, load.creeps * lines, 2 * cell, scale)
    return Plan(
        lines=tuple(len(line) for line in dealt),
        head=Size(cell, head_height),
        heads_height=heads_height,
        row=Size(width, height),
        across=1,
        cells_width=cells_width,
        creep_width=creep_width,
        scale=scale,
        toggles=load.toggles,
    )


def _cells_below(room: Size, load: Load, scale: float) -> Plan | None:
    """Return the plan of the whole sheet with each creep above its cells, if all of it fits."""
    columns = sum(load.ways)
    cell = (room.width + GAP) // columns - GAP
    if cell < _narrowest_cell(load, scale) or _narrowest_creep(load, scale) > room.width:
        return None
    shortest = _shortest_row(scale)
    low_head = round(36 + 20 * scale)
    named_head = round(42 + 42 * scale)
    ample = max(shortest, 76)
    for head, half in ((named_head, ample), (named_head, shortest), (low_head, shortest)):
        plan = Plan(
            lines=(len(load.ways),),
            head=Size(cell, head),
            heads_height=head,
            row=Size(room.width, 2 * half),
            across=1,
            cells_width=columns * (cell + GAP) - GAP,
            creep_width=room.width - _toggles_width(load, scale),
            scale=scale,
            toggles=load.toggles,
            above_cells=half,
        )
        for_the_orders = _FOR_THE_ORDERS if head == named_head else 0
        if plan.height(load.creeps) + for_the_orders <= room.height:
            return plan
    return None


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
    if towers > 3 and names_would_fit and room.height - 2 * height > load.creeps * 88:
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
    if not (ways or load.toggles):
        height = min(height, 104)  # with nothing to tap, the orders matter more
    return Plan(
        lines=(),
        head=head,
        heads_height=strip_height,
        row=Size(width, height),
        across=across,
        cells_width=cells_width,
        creep_width=creep_width,
        scale=scale,
        toggles=load.toggles,
    )


def plan_for(room: Size, load: Load, scale: float) -> Plan:
    """Return the whole sheet's plan if it fits, or would scroll no more than the other."""
    one_at_a_time = _tower_by_tower(room, load, scale)
    if not load.ways:
        return one_at_a_time
    most_lines = _MOST_LINES if room.width >= _NARROWEST_FOR_LINES else 1
    for lines in range(1, most_lines + 1):
        whole = _whole(room, load, scale, lines)
        if whole is None:
            continue
        fits = whole.height(load.creeps) <= room.height
        scrolls_either_way = lines == 1 and one_at_a_time.across == 1
        return whole if fits or scrolls_either_way else one_at_a_time
    return _cells_below(room, load, scale) or one_at_a_time


def steady_plan(room: Size, load: Load, scale: float, kept_free: float) -> Plan:
    """Return a plan whose rows seldom change size from one step to the next.

    A whole sheet is planned for a few creeps even while it has fewer, which also leaves room for
    newcomers. It ignores the height `kept_free` at the room's foot unless the creeps need it to.
    """
    free_room = Size(room.width, room.height - kept_free)
    exact = plan_for(free_room, load, scale)
    if not exact.whole or exact.above_cells:
        return exact
    padded = load._replace(creeps=max(load.creeps, _FEW_CREEPS))
    for planned_room in (room, free_room):
        plan = plan_for(planned_room, padded, scale)
        is_same_layout = plan.lines == exact.lines and not plan.above_cells
        if is_same_layout and plan.height(load.creeps) <= free_room.height:
            return plan
    return exact
