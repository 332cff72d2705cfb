"""What one line of a roster says, and the taking of counts and prices out of its text."""

import re
from dataclasses import dataclass, field

from companion.engine.sheets.results import BareNumbers
from companion.engine.words import fold

LONGEST = 200  # beyond this a line is a name and its options, and is not searched for more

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
# The start of a name that could be taken for a count: "7 Samurai".
_LEADING_NUMBER = re.compile(r"\d+ [^\W\d]")


@dataclass
class Line:
    """What one line says."""

    # Its "name", and any of "value", "models", "options" and "note".
    fields: dict[str, str] = field(default_factory=dict)
    divided: bool = False  # by a colon, or into cells of which one is a number or options
    is_marked: bool = False  # by a list mark
    has_cells: bool = False  # and no header to say what they hold
    other_cells: tuple[str, ...] = ()  # those that are neither its name nor its one number
    bare_number: str = ""  # a number that could be a count or a price, whichever it is taken for
    number_follows_a_dash: bool = False  # as in "Ogre - 4", which is a price unless the user says
    price_is_each: bool = False  # whether it says that its price is for one miniature
    doubt: str = ""  # what was assumed, if anything
    problem: str = ""  # why it is unclear, unless it turns out to be a title

    @property
    def name(self) -> str:
        return self.fields["name"]

    @property
    def is_only_a_name(self) -> bool:
        return self.fields.keys() <= {"name", "note"}

    @property
    def cells(self) -> dict[str, list[str]]:
        """Its fields, as a `Record` holds them."""
        return {name: [cell] for name, cell in self.fields.items()}

    def note(self, remark: str) -> None:
        """Keep a remark as the profile's note, and say so."""
        self.fields["note"] = remark
        self.doubt = f"{remark!r} is kept as its note"


def has_other_words(text: str) -> bool:
    """Return whether a text has any words besides those that go with a price or a count."""
    return bool(_LETTER.search(_NUMBER_WORD.sub("", fold(text))))


def is_count_or_price(phrase: str) -> bool:
    """Return whether a phrase is nothing but a number that says what it is, such as "4 pts"."""
    return any(pattern.fullmatch(f" {phrase}") for pattern in (*_COUNTS, _PRICE))


def take_final_price(line: Line, options: str) -> str:
    """Move a price at the very end of the options into the line, and return what is left."""
    ending = f" {options[-LONGEST:]}"
    price = _PRICE.search(ending)
    if not price or price.end() < len(ending):
        return options
    line.fields["value"] = price["price"]
    return options[: -len(price[0])]


def read_numbers(line: Line, rest: str) -> None:
    """Put into the line the price and the count that follow its divider."""
    left_over = take_count(line, take_price(line, f" {rest}")).strip(" ,;")
    if not left_over:
        return
    if "value" in line.fields:
        line.fields["value"] = rest  # two prices, so the game is given both to refuse
    else:
        line.fields["value"] = left_over


def take_price(line: Line, text: str) -> str:
    """Move a labelled price into the line, if it lacks one, and return what is left."""
    price = _PRICE.search(text) if len(text) <= LONGEST else None
    if not price or "value" in line.fields:
        return text
    line.fields["value"] = price["price"]
    line.price_is_each = bool(price["each"])
    return without(price)


def take_count(line: Line, text: str) -> str:
    """Move a labelled count into the line, if it lacks one, and return what is left."""
    counts = counts_in(text)
    if not counts or "models" in line.fields:
        return text
    line.fields["models"] = counts[0]["count"]
    return without(counts[0])


def counts_in(text: str) -> list[re.Match[str]]:
    if len(text) > LONGEST:
        return []
    return [count for pattern in _COUNTS for count in pattern.finditer(text)]


def without(match: re.Match[str]) -> str:
    """Return the text that was searched, with the match cut out."""
    return match.string[: match.start()] + match.string[match.end() :]


def settle_bare_number(line: Line, numbers: BareNumbers) -> None:
    """Take a line's bare number for its count or its price, or else note that it is unclear."""
    number = line.bare_number
    if "models" in line.fields and "value" in line.fields:
        line.problem = f"has a count and a price, and does not say what {number} is; take it out"
        line.bare_number = ""
    elif "models" in line.fields:
        line.fields["value"] = number
        line.doubt = f"{number} is taken as a price"
        line.bare_number = ""
    elif numbers == "counts":
        line.fields["models"] = number
    elif numbers == "prices":
        line.fields.setdefault("value", number)
    elif line.number_follows_a_dash:
        line.fields["value"] = number
        line.doubt = f"{number} is taken as a price; for a count, write x{number}"
    elif line.has_cells:
        line.problem = (
            f"does not say whether {number} is a count or a price; put 'Name,Qty' above it for"
            " counts, or 'Name,Value' for prices, with the separator that the rows have"
        )
    elif "options" in line.fields:
        line.problem = (
            f"does not say what {number} is; end with '{number} pts' for a price,"
            f" or begin with '{number}x' for a count"
        )
    else:
        line.problem = (
            f"does not say what {number} is;"
            f" write 'x{number}' for a count, or ': {number}' for a price"
        )


def doubt_about_count(line: Line) -> str:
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
