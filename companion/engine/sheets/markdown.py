"""The tables in a Markdown text, and the prose around them."""

import re
from collections.abc import Iterator

from companion.engine.sheets.rows import Row

_LONGEST = 2_000  # beyond this a text is not searched for marks
# The line under a table's header: "|---|:-:|", "--- | ---".
_RULE = re.compile(r"^(?=[^\n|]*+\|)(?=[^\n-]*+-)[-|: \t]++$", re.MULTILINE)
# A bar that divides two cells, and so has no backslash before it.
_BAR = re.compile(r"(?<!\\)\|")
# "[Ogre](ogre.html)", or a picture.
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()\s]*[./#][^()\s]*\)")
# "**Ogre**", "__Ogre__", "`Ogre`", or a whole text in italics.
_EMPHASIS = re.compile(r"(\*\*\*?|__|`)(?P<words>\S.*?)\1|^([*_])(?P<whole>[^*_\s][^*_]*)\3$")


def has_table(source: str) -> bool:
    return bool(_RULE.search(source))


def without_marks(text: str) -> str:
    """Return a text as Markdown shows it, with no emphasis or links.

    >>> without_marks("**[Ogre](ogre.html)** x2")
    'Ogre x2'
    """
    if len(text) > _LONGEST:
        return text
    return _EMPHASIS.sub(r"\g<words>\g<whole>", _LINK.sub(r"\1", text))


def rows(source: str) -> Iterator[Row]:
    """Yield a row for each line. One that is in no table is prose, and has a single cell."""
    lines = [line.strip() for line in source.split("\n")]
    is_in_table = False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        is_header = not is_in_table and "|" in line and has_table(following)
        continues_table = is_in_table and ("|" in line or line.startswith("+-"))
        is_in_table = is_header or continues_table or line.startswith("|")
        if is_in_table:
            yield Row(f"row {number}", _cells(line), begins_table=is_header)
        elif line:
            yield Row(f"row {number}", [line], is_prose=True)


def _cells(line: str) -> list[str]:
    cells = _BAR.split(line.removeprefix("|"))
    return [without_marks(cell.strip()).replace("\\|", "|") for cell in cells]
