"""Army Forge's "Share as text".

++ Drift Swarm [GF 400pts] ++
2x Drift Mites [10] Q5+ D6+ | 100pts | Fast
10x Nippers (A1)
"""

import re
from collections.abc import Sequence

from companion.engine.armies.model import (
    Army,
    ArmyLine,
    Size,
    TextLine,
    in_blocks,
    items,
    without_asides,
)

_UNIT = re.compile(
    r"(?:(?P<copies>\d{1,3})x )?(?P<name>[^|]{1,200}?) \[(?P<size>\d{1,3})\] Q\d\+ D\d\+.*"
)
# Every weapon has its attacks in brackets: "Bow (24", A1)".
_WEAPONS = re.compile(r"[( ]A\d+[,)]")
_TITLE = re.compile(r"\+\+ (.+) \+\+")
_POINTS = re.compile(r"\| ?\d+ ?pts")


def read(lines: Sequence[TextLine]) -> Army | None:
    """Return the army, or None if no line is a unit of Army Forge's."""
    if not any(_UNIT.fullmatch(line.text) for line in lines):
        return None
    title = ""
    read_lines: list[ArmyLine] = []
    for head, *body in in_blocks(lines, _lists_weapons):
        if unit := _UNIT.fullmatch(head.text):
            models = int(unit["copies"] or 1) * int(unit["size"])
            weapons = [weapon.name for line in body for weapon in items(line.text)]
            read_lines.append(head.as_unit(unit["name"], Size(models), weapons))
        elif heading := _TITLE.fullmatch(head.text):
            title = title or without_asides(heading[1])
            read_lines.append(head.taken_for("title"))
        elif _POINTS.search(head.text):
            read_lines.append(head.taken_for("unclear", "it has points, but no size in [ ]"))
        else:
            read_lines.append(head.taken_for("remark"))
        read_lines += [line.taken_for("part") for line in body]
    return Army("Army Forge", title, tuple(read_lines))


def _lists_weapons(line: TextLine) -> bool:
    return bool(_WEAPONS.search(line.text)) and not _POINTS.search(line.text)
