"""Which routes a scenario's variant needs of a map."""

from typing import NamedTuple

from companion.engine.words import count, listed


class Shape(NamedTuple):
    """The routes that a scenario needs, or that a map has. The defaults are one plain road.

    Two lanes that are not twins run to opposite ends of one map.
    """

    lanes: int = 1
    twins: bool = False  # each lane has an area of the table to itself
    paths: int = 1  # the ways from a lane's start to its end
    escape: bool = False  # a creep with a flag has a route of its own to leave by

    @property
    def has_opposite_ends(self) -> bool:
        return self.lanes > 1 and not self.twins

    @property
    def description(self) -> str:
        """Its routes in words, such as "2 twin maps with 3 paths each"."""
        if self.lanes == 1:
            parts = ["one route" if self.paths == 1 else count(self.paths, "path")]
            if self.escape:
                parts.append("an escape route")
            return listed(parts)
        lanes = f"{self.lanes} twin maps" if self.twins else "opposite ends"
        return lanes if self.paths == 1 else f"{lanes} with {self.paths} paths each"
