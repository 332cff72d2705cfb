"""What people type into one cell of a roster: options, and lists of profiles."""

import re
from collections.abc import Callable

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets.cells import is_blank
from companion.engine.words import fold
from .. import catalogue, options

TOWER_OPTIONS = {**options.WEAPON_LIMITS, **options.ABILITY_LIMITS}
CREEP_OPTIONS = {**options.TRAIT_LIMITS, **options.BROOD_LIMITS}

_LONGEST_LIST = 50_000
_MOST_WORDS = 4  # in the name of one option
_COUNTED = (
    re.compile(r"(?P<name>.+?) ?(?: x|[×*=]) ?(?P<times>[0-9]{1,9})", re.I),
    re.compile(r"(?P<times>[0-9]{1,9}) ?[x×*]? (?P<name>.+)", re.I),
)


def _letters(words: str) -> str:
    return re.sub(r"[\W_]", "", words.lower()).replace("armor", "armour")


_OTHER_NAMES = {
    "light-melee": ("Light melee weapon",),
    "heavy-melee": ("Heavy melee weapon",),
    "sniper": ("Heavy rifle", "Heavy rifle/Sniper", "Sniper/Heavy rifle"),
    "flamer": ("Sprayer", "Flamer/Sprayer", "Sprayer/Flamer", "Flamethrower"),
    "poison": ("Acid", "Poison/Acid", "Acid/Poison"),
    "armour": ("Armoured",),
    "stealthy": ("Stealth",),
    "stun-ranged": ("Stun/Freeze (Ranged)", "Freeze (Ranged)"),
    "stun-melee": ("Stun/Freeze (Melee)", "Freeze (Melee)"),
}
# The name on the screen, the id, and the names in the published tables.
NAMES = {
    key: tuple(
        spelling
        for name in (entry.name, key, *_OTHER_NAMES.get(key, ()))
        for spelling in (name, name.replace("rmour", "rmor"))
    )
    for key, entry in catalogue.ENTRIES.items()
}
# Side by side with no "/", two names are two options. `_as_published` joins those that have one.
_SPELLINGS = {
    _letters(name): key for key, names in NAMES.items() for name in names if "/" not in name
}
_TWO_NAMES = re.compile(
    "|".join(
        rf"(?<![\w-])(?:{one} ?[/(] ?{other}|{other} ?[/(] ?{one})s?\b\)?"
        for one, other in (("heavy[ -]rifle", "sniper"), ("flamer", "sprayer"), ("poison", "acid"))
    )
)
_STATUS = r"(?:stun|poison|burn|slow|freeze)\b(?![ (-]*(?:ranged|melee))"
_IMMUNE = re.compile(
    rf"immun(?:e|ity)(?P<to> to)? ?(?P<opens>[:(] ?)?(?P<list>{_STATUS}"
    rf"(?:(?: ?[,/&+] ?|,? and |,? or ){_STATUS})*)"
)
_PRICE = re.compile(r"(?<=[a-z)]):? ?\(?([+-]\d{1,9})\)?(?= ?(?:[,;+&/|]|and |$))")
SNIPER_RIFLE = re.compile(r"\b(sniper)\s+(rifles?)\b(?!=)", re.I)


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
        if not is_blank(line):
            for phrase in re.split(r"[,;+&/|]| and ", _as_published(line)):
                if not is_blank(phrase):
                    words += _phrase(phrase)
    return words


def _as_published(line: str) -> str:
    """
    >>> _as_published("immune: stun, burn, extra health +3, fast +1")
    'immune-stun, immune-burn, extra health=3, fast'
    """
    line = _TWO_NAMES.sub(lambda both: re.split("[/(]", both[0])[0], line.replace("−", "-"))
    line = re.sub(r"stun ?/ ?freeze(?= ?\(?(ranged|melee))", "stun", line)
    if (
        re.search(r"(?<!immune to )(?<!immune: )\bstun ?/ ?freeze *($|[,;])", line)
        and "immun" not in line
    ):
        raise BadInput("'Stun/Freeze' needs '(Ranged)' or '(Melee)' after it")
    line = _IMMUNE.sub(_immunities, line)
    line = re.sub(r"\+(\d+) (?:extra )?(?:health|hp)\b", r",extra health=\1", line)
    line = re.sub(r"(?:extra[ -])?\b(?:health|hp):? ?\(?\+(\d+)\)?", r"extra health=\1", line)
    return _PRICE.sub(_without_price, line)


def _immunities(found: re.Match[str]) -> str:
    words = [f"immune-{status}" for status in re.findall(_STATUS, found["list"])]
    return ", ".join([*words[:-1], "slow"] if _ends_with_the_trait(found) else words)


def _ends_with_the_trait(found: re.Match[str]) -> bool:
    """Slow is both a status and a trait."""
    before = "[,+]" if found["to"] else "(?:[,+/&]|and)"
    return not found["opens"] and bool(re.search(f"{before} ?slow$", found["list"]))


def doubts(cell: str) -> list[str]:
    """A sentence for each phrase that could have meant something else."""
    return [
        f"'slow' is taken as {'a trait' if _ends_with_the_trait(found) else 'an immunity'};"
        " write 'immune to slow' for the immunity, or put 'slow' first for the trait"
        for line in cell.splitlines()
        for found in _IMMUNE.finditer(fold(line))
        if "slow" in found["list"][1:] and "(" not in found[0]
    ]


def _without_price(found: re.Match[str]) -> str:
    """The tables print "Pistol: +5". What is priced by the unit can have a count there."""
    before = _phrase(re.split(r"[,;+&/|]| and ", found.string[: found.start()][-80:])[-1])
    key, _, taken = (before or [""])[-1].partition("=")
    number, entry = int(found[1]), catalogue.ENTRIES.get(key)
    if entry is None or number == entry.cost * (int(taken) if taken.isdecimal() else 1):
        return ""
    if key in catalogue.BROODS and not taken:
        return f"={number}"
    raise BadInput(
        f"{found[1]!r} after {key!r} is not its price, {entry.cost:+}; for a count, write an x"
    )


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
            if joined.isalpha() and (key := _SPELLINGS.get(letters := _letters(joined))):
                return key, end
            if (
                joined.isalpha()
                and _SPELLINGS.get(letters[:-1]) in catalogue.WEAPONS
                and letters[-1] == "s"
            ):
                return _SPELLINGS[letters[:-1]], end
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
