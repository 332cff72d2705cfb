"""What people type into one cell of a roster: numbers, options and lists of profiles."""

import re
from collections.abc import Callable
from decimal import Decimal

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import fold
from .. import catalogue, options

TOWER_OPTIONS = {**options.WEAPON_LIMITS, **options.ABILITY_LIMITS}
CREEP_OPTIONS = {**options.TRAIT_LIMITS, **options.BROOD_LIMITS}

_NOTHING = {"", "-", "–", "—", "none", "n/a"}
_LONGEST_LIST = 50_000
_MOST_WORDS = 4  # in the name of one option
_COUNTED = (
    re.compile(r"(?P<name>.+?) ?(?: x|[×*=]) ?(?P<times>[0-9]{1,9})", re.I),
    re.compile(r"(?P<times>[0-9]{1,9}) ?[x×*]? (?P<name>.+)", re.I),
)


def is_blank(cell: str) -> bool:
    return fold(cell) in _NOTHING


def whole_number(cell: str, what: str, least: int) -> int:
    """
    >>> [whole_number(cell, "value", 1) for cell in ("4", "4.0", "4,0", "4 pts", "1 200")]
    [4, 4, 4, 4, 1200]
    """
    word = re.sub(r" ?(points?|pts?\.?)$", "", fold(cell[:80])).lstrip("'+")
    if re.fullmatch(r"\d([.,]\d+)?e\+?\d\d?", word):  # a cell in scientific format
        word = f"{Decimal(word.replace(',', '.')).normalize():f}"
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", word):
        whole = re.sub(r"[.,]", "", word)
        raise BadInput(f"the {what} {word!r} can be read two ways; write {whole} or {word[:-4]}")
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[ '\u2019]\d{3})+)(?:[.,]0*)?", word)
    number = int(re.sub(r"\D", "", match[1])) if match else -1
    if number < least:
        raise BadInput(f"the {what} {cell[:80]!r} must be a whole number, {least} or more")
    if number > limits.COUNTER:
        raise OverLimit(f"the {what} can be at most {limits.COUNTER:,}")
    return number


def _letters(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower()).replace("armor", "armour")


_ENTRIES: dict[str, catalogue.Weapon | catalogue.Option] = {
    **catalogue.WEAPONS,
    **catalogue.ABILITIES,
    **catalogue.TRAITS,
}
# By id, by the name on the screen, and by the rules' other names.
_SPELLINGS: dict[str, str] = {
    **{
        _letters(spelling): key for key, entry in _ENTRIES.items() for spelling in (key, entry.name)
    },
    **{kind: kind for kind in catalogue.BROODS},
    "heavyrifle": "sniper",
    "sprayer": "flamer",
    "acid": "poison",
    "armoured": "armour",
}


def option_words(cell: str) -> list[str]:
    """As `options.read_options` takes them. What is not an option is left for it to refuse.

    >>> option_words("Extra Health x3, Armor"), option_words("2x pistol heavy machine gun")
    (['extra-health=3', 'armour'], ['pistol=2', 'heavy-machine-gun'])
    """
    if len(cell) > limits.NOTE_LENGTH * 4:
        raise OverLimit(f"the options can have at most {limits.NOTE_LENGTH * 4:,} characters")
    words: list[str] = []
    for line in cell.splitlines():
        line = re.sub(r"(?<=\d)[.,]0+\b", "", fold(line))
        for phrase in re.split(r"[,;+&/|]| and ", line):
            if not is_blank(phrase):
                words += _phrase(phrase)
    return words


def _phrase(phrase: str) -> list[str]:
    phrase = re.sub(r"(?<=[^\W\d])[-_\u2010–—](?=[^\W\d])|[()\[\]]|\.\s*$", " ", phrase)
    phrase = re.sub(r"(?<![^\W\d])x(?![^\W\d])|x(?=\d)|[×*:]", "=", phrase)
    tokens = re.findall(r"=|[^\s=]+", phrase)
    # In "2 pistol 3 rifle" each number comes before its option; otherwise it comes after.
    leading = bool(tokens) and tokens[0].isdecimal()
    words: list[str] = []
    at = 0
    while at < len(tokens):
        times = ""
        if tokens[at].isdecimal() and at + 1 < len(tokens):
            times = f"={tokens[at]}"
            at += 2 if tokens[at + 1] == "=" and at + 2 < len(tokens) else 1
        key, at = _option_at(tokens, at)
        after = [*tokens[at : at + 3], "", "", ""]
        if not times and after[0] == "=":
            times, at = f"={after[1]}", at + 2
        elif not times and not leading and after[0].isdecimal():
            begins_the_next = after[1] == "=" and not after[2].isdecimal()
            if not begins_the_next:
                times, at = f"={after[0]}", at + 1
        words.append(key + times)
    return words


def _option_at(tokens: list[str], at: int) -> tuple[str, int]:
    """The longest option that begins here, or else the run of words that names none."""

    def known(start: int) -> tuple[str, int] | None:
        for end in range(min(len(tokens), start + _MOST_WORDS), start, -1):
            joined = "".join(tokens[start:end])
            if joined.isalpha() and (key := _SPELLINGS.get(_letters(joined))):
                return key, end
        return None

    if found := known(at):
        return found
    end = at + 1
    while end < len(tokens) and tokens[end].isalpha() and not known(end):
        end += 1
    return "-".join(tokens[at:end]), end


def listed_names(cell: str, is_name: Callable[[str], bool]) -> list[str]:
    """
    >>> listed_names("Goblin x2; Grim, the Red", lambda name: name == "Grim, the Red")
    ['Goblin', 'Goblin', 'Grim, the Red']
    """
    if len(cell) > _LONGEST_LIST:
        raise OverLimit(f"a list of names can have at most {_LONGEST_LIST:,} characters")

    def split(piece: str, separators: str) -> list[tuple[str, int]]:
        name, times = " ".join(piece.split()), 1
        if is_name(name):
            return [(name, 1)]
        if len(name) < limits.NOTE_LENGTH and (match := count_in(name)):
            name, times = match["name"], int(match["times"])
        if separators and not is_name(name):
            return [n for part in piece.split(separators[0]) for n in split(part, separators[1:])]
        return [] if is_blank(name) and not is_name(name) else [(name, times)]

    found = split(cell, "\n;,")
    if sum(times for _, times in found) > limits.PROFILES:
        raise OverLimit(f"a creep can bring at most {limits.DESCENDANTS} others")
    return [name for name, times in found for _ in range(times)]


def count_in(words: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(words) for pattern in _COUNTED)), None)
