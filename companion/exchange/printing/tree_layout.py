"""Cutting upgrade trees into figures that fit a page, with no branch crossing another."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.engine.printout import Branch, TreeNode

COLUMNS, ROWS = 4, 12


@dataclass
class Box:
    key: str
    column: int
    row: float = 0
    more: bool = False  # it has branches that are drawn somewhere else
    links: list[tuple["Box", str]] = field(default_factory=list)  # with the price


@dataclass
class Figure:
    boxes: list[Box] = field(default_factory=list)
    lowest: dict[int, Box] = field(default_factory=dict)  # in each column
    rows: int = 0

    def joinable(self, column: int, key: str) -> Box | None:
        """Only the lowest box of a column can be reached without crossing a branch."""
        box = self.lowest.get(column)
        return box if box and box.key == key else None


def figures(nodes: Mapping[str, TreeNode]) -> list[Figure]:
    """Every branch is drawn once. A second parent joins a box if it can, or else repeats it."""
    parents = Counter(branch.to for node in nodes.values() for branch in node.branches)
    waiting = deque((key, node.branches) for key, node in nodes.items() if not parents[key])
    seen: set[str] = set()
    later: list[tuple[str, Sequence[Branch]]] = []

    def place(figure: Figure, box: Box, branches: Sequence[Branch]) -> Box:
        column, rows = box.column + 1, []
        # A shared upgrade goes last under its first parent, and first under the next.
        ordered = sorted(branches, key=lambda b: (not figure.joinable(column, b.to), parents[b.to]))
        for index, branch in enumerate(ordered):
            target = figure.joinable(column, branch.to)
            if not target:
                if column == COLUMNS or figure.rows == ROWS:
                    box.more = True
                    later.append((box.key, ordered[index:]))
                    break
                onward, again = nodes[branch.to].branches, branch.to in seen
                seen.add(branch.to)
                target = Box(branch.to, column, more=again and bool(onward))
                rows.append(place(figure, target, () if again else onward).row)
            box.links.append((target, branch.price))
        box.row = (rows[0] + rows[-1]) / 2 if rows else figure.rows
        figure.rows += not rows
        figure.boxes.append(box)
        figure.lowest[box.column] = box
        return box

    done: list[Figure] = []
    while waiting:
        key, branches = waiting.popleft()
        if (
            not done
            or done[-1].rows == ROWS
            or not any(done[-1].joinable(1, b.to) for b in branches)
        ):
            done.append(Figure())
        place(done[-1], Box(key, 0), branches)
        waiting.extendleft(reversed(later))
        later.clear()
    return done
