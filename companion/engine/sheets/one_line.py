"""Taking apart one line of a roster, such as `Goblin : 1`, `- 12x Goblin` or `Ogre (4 pts)`.

A list mark at the start is dropped. If a colon divides the line, what follows is its options, or
else its price and count. A count or a price that says what it is ("x12", "4 pts") is then cut out
of the name, and so are options in an *aside*, which is what follows a name in brackets or after a
dash or a comma. A number that is left over is *bare*: unless the line gives a count elsewhere, it
is for the user to say what that is. Whatever had to be assumed is given as the line's `doubt`.
"""

import re

from companion.engine.sheets.layout import Layout
from companion.engine.sheets.line_parts import (
    LONGEST,
    Line,
    counts_in,
    doubt_about_count,
    has_other_words,
    is_count_or_price,
    read_numbers,
    settle_bare_number,
    take_count,
    take_final_price,
    take_price,
    without,
)
from companion.engine.sheets.markdown import without_marks
from companion.engine.sheets.names import check_numbers_in_name
from companion.engine.sheets.results import BareNumbers
from companion.engine.words import BRACKETS

_MOST_CELLS = 40
_MOST_COUNTS_TRIED = 2  # as the miniatures' own, since each try reads all of the options

# Dashes, bullets, numbers ("1.") and check boxes ("[x]") that begin an item of a list. A dash or a
# star that touches the name counts too, unless a later star pairs with it.
_LIST_MARK = re.compile(
    r"(?:[-*+–—]\s+|[•◦▪‣·●☐☑☒✓✔✅⬜]\ufe0f?\s*|\d{1,3}[.)]\s+|\[[ xX]?\]\s*)+"
    r"|[-*](?=[^\W\d]+\b[^*]*$)"
)
_SPACES = re.compile(" {2,}")
# A number and nothing else.
_NUMBER = re.compile(r"\d{1,9}(?:[.,]0+)?")
# Two cells, of which the second is a number: "Goblin,1".
_NAME_AND_NUMBER_CELLS = re.compile(r"(?P<name>[^\t;,]+)[\t;,]\s*(?P<number>\d+(?:[.,]0+)?)")
# A name and then something set apart from it: "Ogre (armour)", "Ogre - armour", "Ogre, armour".
_NAME_AND_ASIDE = re.compile(
    r"(?P<name>.+?)(?P<opener>\s+[-–—]\s+|\s*[=(\[,;\t]\s*)(?P<aside>.+?)[)\]]?"
)
# A number at the start, after any punctuation or sign for "times".
_STARTS_WITH_NUMBER = re.compile(r"\W*x? ?\d")
# A count at the very end: "rifle x4".
_FINAL_COUNT = re.compile(r"(?: x|×) ?(?P<count>\d+)$")
# The word that a text starts with.
_FIRST_WORD = re.compile(r" ?[^\W\d]+")
# A number after a divider, and then words in brackets: "Orc - 8 (2 broken)".
_NUMBER_AND_REMARK = re.compile(r"(?P<numbered>.+(?: [-–—] |[:=] ?)\d+) ?\((?P<remark>[^()]+)\)")
# The date that begins an entry in a painting log, before its count: "2031-02-14: 3 Bats".
_LOG_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?::| [-–—])? (?=\d+ ?[x×]? [^\W\d])")
# Options and then a bare number: "Rifle (20)", "Rifle - 20", "Rifle: 20".
_OPTIONS_AND_NUMBER = re.compile(r"(?P<options>.+?)(?: [-–—] |[\s,:(\[]+)(?P<number>\d+)[)\]]?")
# A bare number before a name: "12 Goblin".
_NUMBER_AND_NAME = re.compile(r"(?P<number>\d+) +(?P<name>[^\W\d].*)")
# A bare number after a dash or an equals sign: "Ogre - 4", "Ogre = 4".
_NAME_DASH_NUMBER = re.compile(r"(?P<name>.+?)(?: [-–—] | ?= ?)(?P<number>\d+)")
# A bare number at the end: "Ogre 4", "Ogre (4)".
_TRAILING_NUMBER = re.compile(r"(?<=\S)(?: ?[(\[]| +)(?P<number>\d+)[)\]]?$")
# What is left of further cells: a separator before a digit, or any tab or bar.
_STRAY_CELL = re.compile(r"[,;\t|]\s*\d|[\t|]")


def read_line(
    cells: list[str], layout: Layout, numbers: BareNumbers = "", colon_is_a_price: bool = True
) -> Line:
    """Return what a row's filled cells say. `numbers` is what any bare number is known to be.

    Unless `colon_is_a_price`, the number in "Goblin : 1" is bare too.
    """
    line = Line()
    if len(cells) > 2 or (len(cells) == 2 and _NUMBER.fullmatch(cells[0])):
        line.fields["name"] = _take_cells(line, cells)
    else:
        line.fields["name"] = _take_parts(line, cells, layout, colon_is_a_price)
    if line.bare_number:
        settle_bare_number(line, numbers)
    if not line.doubt:
        line.doubt = doubt_about_count(line)
    return line


def _take_parts(line: Line, cells: list[str], layout: Layout, colon_is_a_price: bool) -> str:
    """Put into the line all that one or two cells say besides a name, and return the name."""
    text = _SPACES.sub(" ", without_marks(cells[0]))
    list_mark = _LIST_MARK.match(text[:LONGEST])
    if list_mark and list_mark.end() < len(text):
        line.is_marked = True
        text = text[list_mark.end() :]
    if date := _LOG_DATE.match(text):
        text = text[date.end() :]
    if ":" not in text or not colon_is_a_price:  # after a price, brackets may hold misspelt options
        text = _without_remark_on_number(line, text, layout)
    name, rest = (text, cells[1]) if len(cells) == 2 else _divide(text, layout)
    line.divided = bool(rest)
    line.has_cells = line.divided and (len(cells) == 2 or ":" not in text)

    if _NUMBER.fullmatch(rest) and (line.has_cells or not colon_is_a_price):
        line.bare_number = rest
    elif has_other_words(rest):
        _read_options(line, rest, layout)
    elif rest:
        read_numbers(line, rest)

    if len(name) > LONGEST:
        return name
    if line.divided:
        return _trimmed(take_count(line, take_price(line, name)), name)
    return _take_undivided_parts(line, name, layout)


def _without_remark_on_number(line: Line, text: str, layout: Layout) -> str:
    """Return a text such as "Orc - 8 (2 broken)" without its remark, which becomes its note."""
    parts = _NUMBER_AND_REMARK.fullmatch(text) if len(text) <= LONGEST else None
    if not parts or not has_other_words(parts["remark"]) or layout.fits("options", parts["remark"]):
        return text
    if counts_in(text):  # so the number is something else, such as part of a name
        return text
    line.note(parts["remark"])
    return parts["numbered"]


def _trimmed(left_over: str, whole: str) -> str:
    """Return what is left of a name, without the punctuation that stood beside what was cut out."""
    if left_over == whole:
        return whole.strip()
    return left_over.strip().strip(" ,;-–—") or whole


def _divide(text: str, layout: Layout) -> tuple[str, str]:
    """Return a name, and its number or its options; the latter is "" if nothing divides the text.

    Either part may hold a colon of its own.
    """
    if len(text) <= LONGEST and ":" not in BRACKETS.sub("", BRACKETS.sub("", text)):
        cells = _NAME_AND_NUMBER_CELLS.fullmatch(text)
        return (cells["name"], cells["number"]) if cells else (text, "")
    name, _, rest = text.partition(":")
    if ":" not in rest and _is_colon_in_an_option(name, rest, layout):
        return text, ""
    if ":" in rest and not layout.fits("options", rest) and not _options_and_number(rest, layout):
        name, _, rest = text.rpartition(":")
    if name.strip() and rest.strip():
        return name.strip(), rest.strip()
    return text, ""


def _is_colon_in_an_option(before: str, after: str, layout: Layout) -> bool:
    """Return whether a colon is an option's own, as in "Troll - Immune: burn"."""
    next_word = _FIRST_WORD.match(after)
    if not next_word or _options_aside(before, layout):
        return False
    return bool(_options_aside(f"{before}:{next_word[0]}", layout))


def _read_options(line: Line, text: str, layout: Layout) -> None:
    """Put into the line these options, and any price or bare number that ends them."""
    options = take_final_price(line, text)
    if not layout.fits("options", options) and (parts := _options_and_number(options, layout)):
        options = parts["options"]
        line.bare_number = parts["number"]
    line.fields["options"] = options


def _options_and_number(text: str, layout: Layout) -> re.Match[str] | None:
    parts = _OPTIONS_AND_NUMBER.fullmatch(text) if len(text) <= LONGEST else None
    return parts if parts and layout.fits("options", parts["options"]) else None


def _take_undivided_parts(line: Line, text: str, layout: Layout) -> str:
    """Put into the line all that a text with no divider says, and return its name."""
    text = _with_numbers_out_of_brackets(text, layout)
    name = _take_aside(line, take_price(line, text), layout)
    name = _trimmed(take_count(line, name), text)
    if "models" not in line.fields and (counted := _NUMBER_AND_NAME.fullmatch(name)):
        line.fields["models"] = counted["number"]
        name = counted["name"]

    if "options" not in line.fields:
        if cut := _brackets_cut_into(text, name):
            line.problem = f"has a number among other words in {cut!r}; move it out of the brackets"
            line.fields.clear()
            return BRACKETS.sub("", text).strip()
        if "value" not in line.fields:
            name = _take_trailing_number(line, name)

    if not line.fields and not line.bare_number:
        if _as_cells(BRACKETS.sub("", name)):
            return _take_cells(line, _as_cells(name))
        if _as_cells(name):
            line.problem = "has words in brackets that are not all options; correct or delete them"
        elif name.replace(".", "").isdecimal():
            line.problem = "has no name; write it as in '12x Goblin'"
    if line.fields and _STRAY_CELL.search(BRACKETS.sub("", name)):
        line.problem = (
            "has a part that is not clear; give each miniature a line, as in '12x Goblin : 1'"
        )
    check_numbers_in_name(line, name)
    return name


def _with_numbers_out_of_brackets(text: str, layout: Layout) -> str:
    """Move to the end any count or price that stands by itself among other words in brackets.

    So "Wolf (grey, x4)" becomes "Wolf (grey) x4". In "Wolf (claws x4)" the count is not by itself.
    """
    brackets = BRACKETS.search(text)
    if not brackets or _options_aside(text, layout):
        return text
    opener, closer = brackets[0][0], brackets[0][-1]
    phrases = [phrase.strip() for phrase in brackets[0][1:-1].split(",")]
    numbers = [phrase for phrase in phrases if is_count_or_price(phrase)]
    words = [phrase for phrase in phrases if phrase not in numbers]
    if not numbers or not words:
        return text
    without_numbers = text.replace(brackets[0], f"{opener}{', '.join(words)}{closer}", 1)
    return " ".join([without_numbers, *numbers])


def _options_aside(text: str, layout: Layout) -> re.Match[str] | None:
    """Return a text's name and aside, if the aside is nothing but options."""
    parts = _NAME_AND_ASIDE.fullmatch(text.strip(" ,;")) if len(text) <= LONGEST else None
    if not parts or (_is_in_brackets(parts) and _has_number_after_brackets(parts["aside"])):
        return None
    return parts if layout.fits("options", parts["aside"]) else None


def _is_in_brackets(name_and_aside: re.Match[str]) -> bool:
    return name_and_aside["opener"].strip() in ("(", "[")


def _has_number_after_brackets(aside: str) -> bool:
    """Return whether an aside runs past its brackets to a number, as in "Elf (rifle) x4"."""
    _, _, after = BRACKETS.sub("", aside).replace("]", ")").partition(")")
    return bool(_STARTS_WITH_NUMBER.match(after))


def _take_aside(line: Line, text: str, layout: Layout) -> str:
    """Move the options in an aside into the line, with any number after them; return the rest."""
    if parts := _options_aside(text, layout):
        line.fields["options"] = parts["aside"]
        is_counted = bool(counts_in(parts["name"]) or _NUMBER_AND_NAME.fullmatch(parts["name"]))
        if not is_counted:  # or else a count among the options is theirs
            _settle_final_count(line, parts, layout)
        return parts["name"]
    last_first = sorted(counts_in(text), key=re.Match.start, reverse=True)
    for count in last_first[:_MOST_COUNTS_TRIED]:
        if parts := _options_aside(without(count), layout):
            line.fields["models"] = count["count"]
            line.fields["options"] = parts["aside"]
            return parts["name"]
    numbered = _OPTIONS_AND_NUMBER.fullmatch(text)
    if numbered and (parts := _options_aside(numbered["options"], layout)):
        line.bare_number = numbered["number"]
        line.fields["options"] = parts["aside"]
        return parts["name"]
    return text


def _settle_final_count(line: Line, name_and_aside: re.Match[str], layout: Layout) -> None:
    """Decide whether a count that ends a line's options is of the last option or of miniatures."""
    options = name_and_aside["aside"]
    final_count = _FINAL_COUNT.search(options)
    if not final_count:
        return
    number = final_count["count"]
    are_many_weapons = layout.ends_in_many_weapons(options)
    if _is_in_brackets(name_and_aside):
        if are_many_weapons:
            line.doubt = (
                f"one miniature is taken to have {number} of that weapon;"
                f" for {number} miniatures, put 'x{number}' after the brackets"
            )
    elif are_many_weapons:
        line.fields["models"] = number
        line.fields["options"] = without(final_count)
        line.doubt = (
            f"{number} is taken as the number of miniatures;"
            " for so many weapons, put them in brackets"
        )
    else:
        line.problem = (
            f"does not say what there are {number} of; put '{number}x' first for"
            " miniatures, or the options in brackets"
        )


def _brackets_cut_into(text: str, name: str) -> str:
    """Return any words in brackets from among which a number was taken, or "" if none was."""
    for brackets in BRACKETS.findall(text):
        if brackets not in name and has_other_words(brackets):
            return str(brackets)
    return ""


def _take_trailing_number(line: Line, name: str) -> str:
    """Move a bare number from the end of a name into the line, and return the name."""
    if dashed := _NAME_DASH_NUMBER.fullmatch(name):
        line.bare_number = dashed["number"]
        line.number_follows_a_dash = True
        return dashed["name"]
    trailing = _TRAILING_NUMBER.search(name)
    if trailing and "models" not in line.fields and not _as_cells(name):
        line.bare_number = trailing["number"]
        return without(trailing)
    return name


def _as_cells(text: str) -> list[str]:
    """Return a text's cells, by the surest separator that it holds, or none if it holds none."""
    for separator in "\t|;,":
        if separator in text:
            uncommented, _, _ = text.partition(" # ")
            return [cell.strip() for cell in uncommented.split(separator) if cell.strip()]
    return []


def _take_cells(line: Line, cells: list[str]) -> str:
    """Return the first cell that is no number, as the name. If just one is a number, it is bare."""
    line.has_cells = True
    others = cells[:_MOST_CELLS]
    numbers = [cell for cell in others if _NUMBER.fullmatch(cell)]
    name = next((cell for cell in others if cell not in numbers), others[0])
    others.remove(name)
    if len(numbers) == 1 and others:
        line.bare_number = numbers[0]
        line.divided = True
        others.remove(numbers[0])
    line.other_cells = tuple(cell[:80] for cell in others)
    if others:
        line.doubt = f"{', '.join(others)[:80]!r} is not read, as no header says what it is"
    return name
