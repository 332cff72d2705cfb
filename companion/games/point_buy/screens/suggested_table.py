"""A drawing of a table that suits a variant. The rules leave the layout to the players."""

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.setup.drawing import Drawing, Point
from ..content.variant import Variant

_SPAWN, _OBJECTIVE = Appearance("magic-portal", "purple"), Appearance("village", "yellow")
_FLAGS, _EXIT = Appearance("flag", "red"), Appearance("exit-door", "orange")
_TOWER = Appearance("tower", "blue")
_PATH_DEPTH, _ESCAPE_DEPTH = 13, 8


def _lane(drawing: Drawing, variant: Variant, top: float, deep: float, back: bool = False) -> None:
    """From left to right, or `back` the other way."""

    def at(x: float, down: float) -> Point:
        return 100 - x if back else x, top + down

    near, middle, far = 8, deep / 2, deep - 8
    if paths := variant.paths:
        start, end = at(7, middle), at(93, middle)
        pitch = (far - near) / (len(paths) - 1)
        for index, path in enumerate(paths):
            down = near + index * pitch
            drawing.road([start, at(18, middle), at(30, down), at(70, down), at(82, middle), end])
            drawing.label(at(50, down), path.name, 38)
        spots = [at(x, near + pitch * (n + 0.5)) for n, x in ((0, 38), (len(paths) - 2, 62))]
    else:
        start, end = at(7, near), at(93, far)
        bends = ((27, near), (27, far), (50, far), (50, near), (73, near), (73, far))
        drawing.road([start, *(at(*bend) for bend in bends), end])
        spots = [
            at(38.5, middle + deep / 8),
            at(61.5, middle - deep / 8),
            at(85, middle - deep / 8),
        ]
    if variant.escape == "route":
        drawing.road([end, at(93, deep + 2), at(7, deep + 2)], dashed=True)
        drawing.piece(at(7, deep + 2), "Escape", _EXIT)
    for spot in spots:
        drawing.piece(spot, "Tower", _TOWER, 7)
    drawing.piece(start, "Spawn point", _SPAWN, 9)
    goal = ("Flags", _FLAGS) if variant.goal == "flags" else ("Objective", _OBJECTIVE)
    drawing.piece(end, *goal, 9)


def _caption(variant: Variant) -> str:
    lanes = {
        "shared": "Any route will do. Bends keep creeps in range for longer.",
        "twin": f"Lay out {len(variant.players)} maps that are alike, one for each player.",
        "ends": "Each of you defends one end. Any tower may shoot any creep.",
    }
    said = [lanes[variant.lanes]]
    if variant.paths:
        said.append("Creeps take a path at the junction.")
    if variant.goal == "flags":
        way = "by the dotted route" if variant.escape == "route" else "the way that it came"
        said.append(f"A creep with a flag leaves {way}.")
    return " ".join(said)


def suggested_table(variant: Variant, width: float) -> ft.Control:
    drawing, shared = Drawing(width), variant.lanes == "shared"
    deep = max(56 if shared else 34, 16 + _PATH_DEPTH * (len(variant.paths) - 1))
    if shared:
        drawing.area((0, 0), (100, deep + _ESCAPE_DEPTH * (variant.escape == "route")))
    elif variant.lanes == "twin":
        for top in (0, deep + 3):
            drawing.area((0, top), (100, deep))
        _lane(drawing, variant, deep + 3, deep)
    else:
        drawing.area((0, 0), (100, 2 * deep - 4))
        _lane(drawing, variant, deep - 4, deep, back=True)
    _lane(drawing, variant, 0, deep)
    return drawing.finished(_caption(variant))
