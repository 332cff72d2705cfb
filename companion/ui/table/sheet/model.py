"""What a game tells the sheet, and what the sheet's taps do.

The sheet knows no rules. A game lists its towers and its creeps, and gives a `Cell` for each pair.
A "tower" is anything that heads a column, so it may also be a trap, or the poison that is being
rolled. A tower has one column for each of its "ways": a second weapon, its splash, or an effect
that has a roll of its own.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from companion.engine.content.appearance import Appearance
from companion.ui.reactive.live import Var
from companion.ui.table.tags import Tag
from companion.ui.table.tower_list import TowerList

CellLook = Literal[
    "kills",
    "harms",
    "affects",  # a hit would only give it a status, or end one
    "harmless",  # a hit would do nothing
    "unmarked",  # a tap marks the creep, such as under a blast
    "marked",
    "spent",  # it cannot be used now, though its roll is still shown
]


class Spot(NamedTuple):
    """Where a cell lies."""

    tower: str  # its id
    way: str  # one of the tower's `ways`
    creep: str  # its id


class Cell(NamedTuple):
    """What one tower needs against one creep, and what a hit would do."""

    need: str  # in large type, such as "4+"
    captions: tuple[str, ...]  # longest first; the first that fits is shown
    look: CellLook
    meaning: object = None  # all that decides what a tap does, besides the spot and the moment
    repeats: bool = False  # a second tap is a further shot, and so is no slip


class Move(NamedTuple):
    """How far a creep moves."""

    distance: str
    captions: tuple[str, ...] = ()  # longest first; none for an ordinary move
    is_notable: bool = True  # where the move has no column, its caption is worth a tag


class Toggle(NamedTuple):
    """A button in a creep's row, which switches something about the creep on or off."""

    key: str
    name: str  # a screen reader says it before the creep's number
    words: str  # what it shows, in two short lines at most
    on: bool
    where: str = ""  # completes its words, on a line of its own, in a row that is tall enough


class CreepFace(NamedTuple):
    """What a creep's row shows at this moment, before its cells."""

    number: int
    name: str
    appearance: Appearance
    health: int
    most: int  # its full health
    tags: tuple[Tag, ...]
    move: Move
    toggles: tuple[Toggle, ...] = ()  # the last keeps its place when others come and go
    marked: bool = False  # its row stands out
    unit: str = "health"  # what a screen reader calls its points, such as "wounds"


class Sheet(NamedTuple):
    """A game's towers, creeps and cells. Every function is asked afresh after each tap."""

    towers: TowerList
    creeps: Callable[[], Mapping[int, str]]  # their ids, by number
    face: Callable[[str], CreepFace]  # is given a creep's id
    cell: Callable[[Spot], Cell | None]  # None leaves the place blank
    hit: Callable[[Spot], object]  # a tap on a cell
    explain: Callable[[Spot], Sequence[str]]  # the sums and the odds, for a cell that is held
    toggle: Callable[[str, str], object]  # is given a creep's id and a toggle's key
    details: Callable[[str], object]  # opens a creep's details
    # Nothing moves while this stays the same. When it changes, the dead make room for the living.
    step: Callable[[], object]
    # The id of the tower whose cells show where the whole sheet does not fit. The sheet sets it.
    # The game keeps it outside the screen's build, so that it lasts when the device is turned.
    in_view: Var[str]
    empty: str  # the text to show while no creep is on the table
    # While this is true, a tap on a tower goes to `towers.tap`, such as to mark it as stunned.
    asks_for_towers: Callable[[], bool] = lambda: False
    # The same, but only on the whole sheet, where a tap on a tower is not needed to turn to it.
    marks_towers: Callable[[], bool] = lambda: False
    # Given a creep's id, says whether it goes before the rest, as one that has to roll does.
    goes_first: Callable[[str], bool] = lambda _: False
    need_letters: int = 2  # the length of the usual `Cell.need`, which decides a cell's least width
