"""The like of a map, for another table or another variant."""

from .geometry import Size
from .layouts import layout
from .model import Map
from .rolling import RANDOM_NAME, roll_map
from .shape import Shape


def refitted(map: Map, table: Size, shape: Shape, seed: int = 0) -> Map:
    """Return the map itself if it is for this table and shape, or else the nearest thing to it.

    That is another roll of random terrain, the layout of the same name, or the usual layout.
    """
    if map.table == table and map.shape == shape:
        return map
    if map.name == RANDOM_NAME:
        return roll_map(table, shape, seed)
    return layout(table, shape, map.name)
