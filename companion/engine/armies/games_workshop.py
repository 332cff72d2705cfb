"""Games Workshop's app, and New Recruit's tournament lists, which are a shorter form of it.

    Tallow Guard (120 points)
      • 1x Tallow Corporal
        • 1x Spark pistol

A bullet is a model if it has bullets of its own beneath it, and otherwise a weapon. New Recruit
mostly puts the count in front, as in "Char1: 1x Mask Regent (90 pts): Thin sword".
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from companion.engine.armies.model import (
    NO_COUNT,
    Army,
    ArmyLine,
    Size,
    TextLine,
    in_blocks,
    item,
    items,
)

_PRICED = re.compile(
    r"(?i)(?:[a-z]+\d+: )?(?:(?P<count>\d{1,4})x )?(?P<name>.{1,200}?)"
    r" ?\(\d[\d., ]{0,8}(?:pts?|points?|punkte|puntos|punti)\)(?:: ?(?P<weapons>.*))?"
)
_SECTION = re.compile(
    r"(?i)characters?|epic heroes|battleline|dedicated transports?|other datasheets"
    r"|allied units|attached units?(?: \d+(?: \(.*\))?)?"
)
_NEW_RECRUITS_HEADER = re.compile(r"\+ ?(?:FACTION KEYWORD|TOTAL ARMY POINTS):.*")
_FOOTER = re.compile(r"(?i)exported with app version.*|created with newrecruit.*")
_BULLETS = "•◦‣▪*-"
_INNER_BULLET = "◦"
_COUNTED = re.compile(r"\d+ ?(?:x|with) .+")
# What New Recruit writes under a unit with no bullet or indent.
_NOTE = re.compile(r"(?:Leading|Attached to|Enhancements?)\b.*")


def read(lines: Sequence[TextLine]) -> Army | None:
    """Return the army, or None if the list does not show that it is in this format."""
    if not _is_recognised(lines):
        return None
    by_new_recruit = any(_NEW_RECRUITS_HEADER.fullmatch(line.text) for line in lines)
    # A list that is copied from a web page loses its indents.
    shows_nesting = any(line.indent or line.text.startswith(_INNER_BULLET) for line in lines)
    title = ""
    in_heading = not by_new_recruit  # above the units, points are those of the whole army
    read_lines: list[ArmyLine] = []
    for head, *body in in_blocks(lines, _belongs_to_a_unit):
        priced = _PRICED.fullmatch(head.text)
        if _SECTION.fullmatch(head.text):
            in_heading = False
            read_lines.append(head.taken_for("section"))
        elif not priced or head.text.startswith(("+", "&")):
            in_heading = in_heading or bool(_FOOTER.fullmatch(head.text))
            read_lines.append(head.taken_for("remark"))
        elif body or priced["count"] or not in_heading:
            read_lines.append(_unit(head, priced, body, shows_nesting))
        else:
            read_lines.append(head.taken_for("remark" if title else "title"))
            title = title or priced["name"]
        read_lines += [line.taken_for("part") for line in body]
    program = "New Recruit" if by_new_recruit else "the Games Workshop app"
    return Army(program, title, tuple(read_lines))


def _is_recognised(lines: Sequence[TextLine]) -> bool:
    """Return whether the list has a sign of these programs, since people type "Ogre (4 pts)"."""
    if not any(_PRICED.fullmatch(line.text) for line in lines):
        return False
    for sign in (_SECTION, _NEW_RECRUITS_HEADER, _FOOTER):
        if any(sign.fullmatch(line.text) for line in lines):
            return True
    for line, below in pairwise(lines):
        has_equipment = below.indent > line.indent and below.text.startswith("•")
        if has_equipment and not _is_bullet(line) and _PRICED.fullmatch(line.text):
            return True
    return False


def _belongs_to_a_unit(line: TextLine) -> bool:
    if _is_bullet(line) or _NOTE.fullmatch(line.text):
        return True
    if _PRICED.fullmatch(line.text) or _SECTION.fullmatch(line.text):
        return False
    return line.indent > 0 or line.text == "Warlord" or bool(_COUNTED.fullmatch(line.text))


def _is_bullet(line: TextLine) -> bool:
    return line.text[0] in _BULLETS and line.text[1:2] not in ("", line.text[0])


def _without_bullet(line: TextLine) -> str:
    return line.text.lstrip(f"{_BULLETS} ")


def _unit(
    head: TextLine, priced: re.Match[str], body: Sequence[TextLine], shows_nesting: bool
) -> ArmyLine:
    """Read a unit from its own line, as `priced` has taken it apart, and the lines beneath."""
    contents = [line for line in body if not _is_a_note(line)]
    model_lines = _model_lines(contents)
    weapons = items(priced["weapons"] or "")
    for line in contents:
        if line not in model_lines:
            # New Recruit writes "4x Trooper: 4 with Rifle".
            weapons += items(_without_bullet(line).rpartition(":")[2])
    if priced["count"]:
        size = Size(int(priced["count"]))
    elif model_lines:
        size = Size(sum(item(_without_bullet(line)).number for line in model_lines))
    else:
        size = _size_without_models([weapon.number for weapon in weapons], shows_nesting)
    return head.as_unit(priced["name"], size, (weapon.name for weapon in weapons))


def _is_a_note(line: TextLine) -> bool:
    """Return whether a line is such as "Warlord" or "Attached as: Leader"."""
    text = _without_bullet(line)
    if text == "Warlord" or _NOTE.fullmatch(text):
        return True
    return ":" in text and not _COUNTED.fullmatch(text)


def _model_lines(contents: Sequence[TextLine]) -> set[TextLine]:
    """Return the outermost bullets that have bullets of their own."""
    bullets = [line for line in contents if _is_bullet(line)]
    outermost = min(map(_depth, bullets), default=None)
    return {
        line
        for line, below in pairwise(bullets)
        if _depth(line) == outermost and _depth(below) > _depth(line)
    }


def _depth(bullet: TextLine) -> tuple[bool, int]:
    """Return a value that is greater for a bullet that is further in."""
    return bullet.text.startswith(_INNER_BULLET), bullet.indent


def _size_without_models(counts: Sequence[int], shows_nesting: bool) -> Size:
    """Return the size of a unit that lists only weapons, given how many it has of each.

    That is how a single model is written. A squad looks the same if somebody has cut its lines or
    their indents out, but then it has several of something.
    """
    has_one_of_each = set(counts) == {1}
    if has_one_of_each or (shows_nesting and 1 in counts):
        return Size(1)
    return Size(None, NO_COUNT)
