"""Cutting upgrade trees into figures that fit a page, with no branch crossing another.

A figure is a grid, with a root in the first column and each upgrade one column to the right of its
parent. Boxes are placed depth first: a leaf takes the next free row, and a parent sits level with
the middle of its children. Branches that do not fit wait, and begin another figure whose root is
their parent again.
"""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.engine.printout import Branch, TreeNode

COLUMNS = 4
ROWS = 12

_Root = tuple[str, Sequence[Branch]]  # a node's key, and those of its branches that are to be drawn


@dataclass
class Box:
    """One drawing of a node. A node may be drawn more than once."""

    key: str
    column: int
    row: float = 0
    continues_elsewhere: bool = False  # whether it has branches that are drawn somewhere else
    links: list[tuple["Box", str]] = field(default_factory=list)  # each upgrade, and its price


@dataclass
class TreePage:
    """Boxes that are drawn together, on one page."""

    boxes: list[Box] = field(default_factory=list)
    lowest: dict[int, Box] = field(default_factory=dict)  # in each column
    rows: int = 0  # how many are in use

    def joinable(self, column: int, key: str) -> Box | None:
        """Return a node's box in this column, if a new branch can reach it without crossing one.

        Only the lowest box of a column can be reached so.
        """
        box = self.lowest.get(column)
        return box if box and box.key == key else None


def figures(nodes: Mapping[str, TreeNode]) -> list[TreePage]:
    """Return figures in which every branch is drawn once.

    A second parent joins its upgrade's box if it can, or else repeats that box.
    """
    return _Placer(nodes).figures()


class _Placer:
    """Places the boxes of all the trees, and remembers which nodes it has drawn."""

    def __init__(self, nodes: Mapping[str, TreeNode]) -> None:
        self.nodes = nodes
        self.parent_counts = Counter(
            branch.to for node in nodes.values() for branch in node.branches
        )
        self.drawn: set[str] = set()
        self.left_over: list[_Root] = []  # what did not fit under the latest root

    def figures(self) -> list[TreePage]:
        roots: deque[_Root] = deque(
            (key, node.branches) for key, node in self.nodes.items() if not self.parent_counts[key]
        )
        figures: list[TreePage] = []
        while roots:
            key, branches = roots.popleft()
            if not figures or not _can_share(figures[-1], branches):
                figures.append(TreePage())
            self._place(figures[-1], Box(key, column=0), branches)
            roots.extendleft(reversed(self.left_over))
            self.left_over.clear()
        return figures

    def _place(self, figure: TreePage, box: Box, branches: Sequence[Branch]) -> None:
        """Add a box to a figure, with as many of its branches as fit, and set its row."""
        column = box.column + 1

        # A shared upgrade goes last under its first parent, and first under the next.
        def order(branch: Branch) -> tuple[bool, int]:
            needs_a_new_box = figure.joinable(column, branch.to) is None
            return needs_a_new_box, self.parent_counts[branch.to]

        ordered = sorted(branches, key=order)
        rows_of_children = []
        for index, branch in enumerate(ordered):
            child = figure.joinable(column, branch.to)
            if child is None:
                if column == COLUMNS or figure.rows == ROWS:
                    box.continues_elsewhere = True
                    self.left_over.append((box.key, ordered[index:]))
                    break
                child = self._place_child(figure, branch.to, column)
                rows_of_children.append(child.row)
            box.links.append((child, branch.price))
        if rows_of_children:
            box.row = (rows_of_children[0] + rows_of_children[-1]) / 2
        else:
            box.row = figure.rows
            figure.rows += 1
        figure.boxes.append(box)
        figure.lowest[box.column] = box

    def _place_child(self, figure: TreePage, key: str, column: int) -> Box:
        """Add and return a new box for an upgrade. Only a node's first box gets its branches."""
        box = Box(key, column)
        branches = self.nodes[key].branches
        if key in self.drawn:
            box.continues_elsewhere = bool(branches)
            branches = ()
        self.drawn.add(key)
        self._place(figure, box, branches)
        return box


def _can_share(figure: TreePage, branches: Sequence[Branch]) -> bool:
    """Return whether a root belongs in this figure: there is room, and it can join a box there."""
    if figure.rows == ROWS:
        return False
    return any(figure.joinable(column=1, key=branch.to) for branch in branches)
