"""Taking apart one line of a roster, such as `Goblin : 1`, `- 12x Goblin` or `Ogre (4 pts)`.

A list mark at the start is dropped. If a colon or a second cell divides the line, what follows is
its options, or else its price and count. A count or a price that says what it is ("x12", "4 pts")
is then cut out of the name. Last, in a line with no divider, a bare number or an aside is made out
from where it stands; an *aside* is what follows a name in brackets or after a dash or a comma.
Whatever had to be assumed is given as the line's `doubt`.
"""

import re
from dataclasses import dataclass, field

from companion.engine.sheets.layout import Layout
from companion.engine.words import fold

_LONGEST = 200  # beyond this a line is a name and its options, and is not searched for more

# Dashes, bullets, numbers ("1.") and check boxes ("[x]") that begin an item of a list. A dash or a
# star that touches the name counts too, unless a later star pairs with it.
_LIST_MARK = re.compile(
    r"(?:[-*+–—]\s+|[•◦▪‣·●☐☑]\s*|\d{1,3}[.)]\s+|\[[ xX]?\]\s*)+|[-*](?=[^\W\d]+\b[^*]*$)"
)
# A number of miniatures that says what it is.
_COUNTS = (
    # "12x Goblin"
    re.compile(r"^(?P<count>\d+) ?(?:x\s|[×*])\s*", re.IGNORECASE),
    # "x12 Goblin"
    re.compile(r"^[x×](?P<count>\d+)\s+"),
    # "Goblin x12"
    re.compile(r"(?:[\s,;(\[]+x|[\s,;(\[]*×) ?(?P<count>\d+)[)\]]?(?=$|[\s,;])"),
    # "Goblin 12x" or "Goblin (12 models)"
    re.compile(
        r"[\s,;(\[]+(?P<count>\d+) ?(?:x|×|models?|minis?|miniatures?|owned)[)\]]?$", re.IGNORECASE
    ),
)
# A price with its unit, and the punctuation around it: " (4 pts)", " @ 4 gold each".
_PRICE = re.compile(
    r"[\s,;(\[@=]+(?:[-–—]\s+)?(?P<price>-?\d(?:[\d.,]*\d)?) ?(?:points?|pts?\.?|gold|gp)"
    r"(?P<each> each)?[)\]]?(?=$|[\s,;])",
    re.IGNORECASE,
)
# The words that go with a price or a count.
_NUMBER_WORD = re.compile(r"points?|pts?|gold|gp|each|models?|minis?\b|miniatures?|owned|x")
# A letter of any alphabet.
_LETTER = re.compile(r"[^\W\d]")
# Two cells, of which the second is a number: "Goblin,1".
_NAME_AND_NUMBER_CELLS = re.compile(r"(?P<name>[^\t;,]+)[\t;,]\s*(?P<number>\d+(?:[.,]0+)?)")
# A name and then something set apart from it: "Ogre (armour)", "Ogre - armour", "Ogre, armour".
_NAME_AND_ASIDE = re.compile(r"(?P<name>.+?)(?:\s+[-–—]\s+|\s*[=(,;\t]\s*)(?P<aside>.+?)\)?")
# A bare number before a name: "12 Goblin".
_NUMBER_AND_NAME = re.compile(r"(?P<number>\d+) +(?P<name>[^\W\d].*)")
# The start of a name that could be taken for a count: "7 Samurai".
_LEADING_NUMBER = re.compile(r"\d+ [^\W\d]")
# A bare number after a dash or an equals sign: "Ogre - 4", "Ogre = 4".
_NAME_DASH_NUMBER = re.compile(r"(?P<name>.+?)(?: [-–—] | ?= ?)(?P<number>\d+)")
# A bare number at the end: "Ogre 4", "Ogre (4)".
_TRAILING_NUMBER = re.compile(r"[ (\[](?P<number>\d+)[)\]]?$")
# What is left of further cells: a separator before a digit, or any tab or bar.
_STRAY_CELL = re.compile(r"[,;\t|]\s*\d|[\t|]")


@dataclass
class Line:
    """What one line says."""

    # Its "name", and any of "value", "models" and "options".
    fields: dict[str, str] = field(default_factory=dict)
    divided: bool = False  # by a colon, or into cells
    itemised: bool = False  # by a list mark, or by a count that says what it is
    price_is_each: bool = False  # whether it says that its price is for one miniature
    doubt: str = ""  # what was assumed, if anything
    problem: str = ""  # why it must be refused, unless it turns out to be a title

    @property
    def name(self) -> str:
        return self.fields["name"]


def has_separator(text: str) -> bool:
    """Return whether a text holds any of the characters that may divide a row into cells."""
    return any(separator in text for separator in ",;\t|")


def read_line(cells: list[str], layout: Layout) -> Line:
    """Return what a row's filled cells say. The name is "" if they are too many to be a line."""
    if len(cells) > 2:
        return Line({"name": ""})
    list_mark = _LIST_MARK.match(cells[0][:_LONGEST])
    name = cells[0]
    if list_mark and list_mark.end() < len(name):
        name = name[list_mark.end() :]
    if len(cells) == 2:
        rest = cells[1]
    else:
        name, rest = _divide(name, layout)

    line = Line()
    if _has_other_words(rest):
        rest = _take_final_price(line, rest)
        line.fields["options"] = rest
    elif rest:
        _read_numbers(line, rest)

    fields_before = len(line.fields)
    name = _take_price_and_count(line, name).strip()
    if len(line.fields) > fields_before:
        name = name.strip(" ,;-–—") or cells[0]
    line.divided = bool(rest)
    line.itemised = bool(list_mark) or "models" in line.fields
    if not line.divided and len(name) <= _LONGEST:
        name = _take_unlabelled_parts(line, name, layout)
    line.fields["name"] = name
    if not line.doubt:
        line.doubt = _doubt_about_count(line)
    return line


def _divide(text: str, layout: Layout) -> tuple[str, str]:
    """Return a name, and its price or its options; the latter is "" if nothing divides the text.

    Either part may hold a colon of its own.
    """
    if ":" not in text:
        cells = _NAME_AND_NUMBER_CELLS.fullmatch(text[:_LONGEST])
        return (cells["name"], cells["number"]) if cells else (text, "")
    name, _, rest = text.partition(":")
    if ":" in rest and not layout.fits("options", rest):
        name, _, rest = text.rpartition(":")
    if name.strip() and rest.strip():
        return name.strip(), rest.strip()
    return text, ""


def _has_other_words(text: str) -> bool:
    """Return whether a text has any words besides those that go with a price or a count."""
    return bool(_LETTER.search(_NUMBER_WORD.sub("", fold(text))))


def _take_final_price(line: Line, options: str) -> str:
    """Move a price at the very end of the options into the line, and return what is left."""
    ending = f" {options[-_LONGEST:]}"
    price = _PRICE.search(ending)
    if not price or price.end() < len(ending):
        return options
    line.fields["value"] = price["price"]
    return options[: -len(price[0])]


def _read_numbers(line: Line, rest: str) -> None:
    """Put into the line the price and the count that follow its divider."""
    left_over = _take_price_and_count(line, f" {rest}").strip(" ,;")
    if not left_over:
        return
    if "value" in line.fields:
        line.fields["value"] = rest  # two prices, so the game is given both to refuse
    else:
        line.fields["value"] = left_over


def _take_price_and_count(line: Line, text: str) -> str:
    """Move a labelled price and count into the line, if it lacks them, and return what is left."""
    if len(text) > _LONGEST:
        return text
    if "value" not in line.fields and (price := _PRICE.search(text)):
        line.fields["value"] = price["price"]
        line.price_is_each = bool(price["each"])
        text = _without(price)
    if "models" not in line.fields:
        for pattern in _COUNTS:
            if count := pattern.search(text):
                line.fields["models"] = count["count"]
                return _without(count)
    return text


def _without(match: re.Match[str]) -> str:
    """Return the text that was searched, with the match cut out."""
    return match.string[: match.start()] + match.string[match.end() :]


def _take_unlabelled_parts(line: Line, name: str, layout: Layout) -> str:
    """Move bare numbers and options from an undivided name into the line, and return the name."""
    if "models" not in line.fields and (counted := _NUMBER_AND_NAME.fullmatch(name)):
        line.fields["models"] = counted["number"]
        name = counted["name"]
    with_aside = _NAME_AND_ASIDE.fullmatch(name)
    if with_aside and layout.fits("options", with_aside["aside"]):
        line.fields["options"] = with_aside["aside"]
        name = with_aside["name"]
    elif "value" not in line.fields:
        name = _take_trailing_number(line, name)
    if line.fields and _STRAY_CELL.search(name):
        line.problem = "has a part that is not clear; write '12x Goblin : 1'"
    return name


def _take_trailing_number(line: Line, name: str) -> str:
    """Decide what a bare number at the end of a name is, and return the name."""
    if priced := _NAME_DASH_NUMBER.fullmatch(name):
        number = priced["number"]
        line.fields["value"] = number
        line.doubt = f"{number} is taken as a price; for a count, write x{number}"
        return priced["name"]
    if trailing := _TRAILING_NUMBER.search(name):
        number = trailing["number"]
        if "models" in line.fields:
            line.doubt = f"{number} is taken as part of the name {name!r}"
        elif not has_separator(name):
            line.problem = (
                f"does not say what {number} is;"
                f" write 'x{number}' for a count, or ': {number}' for a price"
            )
    return name


def _doubt_about_count(line: Line) -> str:
    """Return what was assumed about a count, or about the price beside one; "" if nothing was."""
    has_count = "models" in line.fields
    if line.divided:
        if not has_count and _LEADING_NUMBER.match(line.name):
            return f"{line.name!r} is taken as a name; for a count, write an x after it"
        return ""
    price_could_be_a_total = has_count and "value" in line.fields and not line.price_is_each
    if price_could_be_a_total:
        return f"{line.fields['value']} is taken as the price of one, not of all"
    return ""
