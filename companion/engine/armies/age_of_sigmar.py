"""Games Workshop's Age of Sigmar app, and New Recruit's copy of its format.

It gives each unit's points, as in "Peat Ogres (280)", but never its number of miniatures.
"""

import re
from collections.abc import Sequence

from companion.engine.armies.model import NO_COUNT, Army, ArmyLine, Size, TextLine, item

_SIGN = re.compile(r"(?i)created with warhammer age of sigmar.*|general.s regiment")
_UNIT = re.compile(r"(?![-•*])(.{1,200}?) \(\d{1,4}\)\*{0,3}")
_TITLE = re.compile(r"(.{1,200}?) (?:\d+/\d+ pts|\(\d+ points\).*)")
_SECTION = re.compile(r"(?i)general.s regiment|regiment \d+|auxiliary units|faction terrain")
_OPTION = re.compile(r"[-•*] .+")


def read(lines: Sequence[TextLine]) -> Army | None:
    """Return the army, or None if the list does not show that it is in this format."""
    if not any(_SIGN.fullmatch(line.text) for line in lines):
        return None
    if not any(_UNIT.fullmatch(line.text) for line in lines):
        return None
    first, *rest = lines
    if title := _TITLE.fullmatch(first.text):
        read_lines = (first.taken_for("title"), *map(_read_line, rest))
        return Army("the Age of Sigmar app", title[1], read_lines)
    return Army("the Age of Sigmar app", "", tuple(map(_read_line, lines)))


def _read_line(line: TextLine) -> ArmyLine:
    if unit := _UNIT.fullmatch(line.text):
        return line.as_unit(item(unit[1]).name, Size(None, NO_COUNT))
    if _SECTION.fullmatch(line.text) or line.text.isupper():
        return line.taken_for("section")
    if _OPTION.fullmatch(line.text):
        return line.taken_for("part")
    return line.taken_for("remark")
