"""What is left in a line's name once its count, price and options are out: numbers and remarks."""

import re
from collections.abc import Sequence

from companion.engine.sheets.line_parts import Line
from companion.engine.words import BRACKETS, fold

# A count that is not one number, before or after a name: "~20", "10+", "5-6", "2x10".
_ROUGH_COUNT = re.compile(r"^(?:~ ?\d+|\d+\+|\d\d?[-–]\d\d?|\d+ ?[x×] ?\d+)(?= )| \d+[x×]\d+$")
# A number that is a word by itself.
_LOOSE_NUMBER = re.compile(r"(?<![^\s(\[])\d+(?=[x×]?(?:[\s)\]]|$))")
# A name, and then brackets, a dash, a comma or two slashes and all that follows.
_NAME_AND_REMARK = re.compile(r"(?P<name>.+?)(?P<remark>(?: ?[(\[]| [-–—] |, | // ).+)")


def check_numbers_in_name(line: Line, name: str) -> None:
    """Note on a line any number in its name that may have been meant as a count."""
    if line.problem or line.doubt:
        return
    rough = _ROUGH_COUNT.search(name)
    if rough and "models" not in line.fields:
        line.problem = (
            f"gives {rough[0].strip()!r} for its count; write one number, as in '12x Goblin'"
        )
    elif number := _LOOSE_NUMBER.search(name):
        line.doubt = f"{number[0]} is taken as part of the name {name!r}"


def set_remarks_apart(lines: Sequence[Line]) -> None:
    """Move the remark in each name, as in "Wolves (CR 1) - boss", to its line's note.

    It stays where it tells two lines apart, as in "Goblin (spear)" and "Goblin (bow)".
    """
    by_short_name: dict[str, list[Line]] = {}
    for line in lines:
        short_name, _ = _name_and_remark(line.name)
        by_short_name.setdefault(fold(short_name), []).append(line)
    for namesakes in by_short_name.values():
        if len({fold(line.name) for line in namesakes}) == 1:
            for line in namesakes:
                _set_remark_apart(line)


def _set_remark_apart(line: Line) -> None:
    name, remark = _name_and_remark(line.name)
    # With no count, the line may be prose, or its remark may hide the count.
    is_clearly_counted = "models" in line.fields and not line.problem
    if remark and is_clearly_counted and "note" not in line.fields:
        line.fields["name"] = name
        line.note(remark)


def _name_and_remark(text: str) -> tuple[str, str]:
    """Return a name and the remark after it, which is "" if there is none.

    >>> _name_and_remark("Wolves (CR 1) - boss"), _name_and_remark("Ogre (primed)")
    (('Wolves', '(CR 1) - boss'), ('Ogre', 'primed'))
    """
    parts = _NAME_AND_REMARK.fullmatch(text)
    if not parts:
        return text, ""
    remark = parts["remark"].lstrip(" -–—,/")
    return parts["name"], remark[1:-1] if BRACKETS.fullmatch(remark) else remark
