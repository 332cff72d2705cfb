"""What people type into a cell of options.

Each line of the cell is first rewritten, so that the wording of the published tables ("Immune:
stun, burn", "Pistol: +5") becomes plain phrases. The line is then split at its separators. A phrase
may still hold several options with only spaces between them, so it is read word by word, taking the
longest name that fits each time.
"""

import re

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets.cells import is_blank
from companion.engine.words import fold
from .. import catalogue, options

# How often each option can be taken, by id.
TOWER_OPTIONS = {**options.WEAPON_LIMITS, **options.ABILITY_LIMITS}
CREEP_OPTIONS = {**options.TRAIT_LIMITS, **options.BROOD_LIMITS}

_LONGEST_CELL = limits.NOTE_LENGTH * 4
_MOST_WORDS = 4  # in the name of one option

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
_PUBLISHED_PAIRS = (("heavy[ -]rifle", "sniper"), ("flamer", "sprayer"), ("poison", "acid"))

# "Sniper rifle", which may mean one weapon or two.
SNIPER_RIFLE = re.compile(r"\b(sniper)\s+(rifles?)\b(?!=)", re.IGNORECASE)
# Any character but a letter or a digit.
_PUNCTUATION = re.compile(r"[\W_]")
# The ".0" that a spreadsheet program adds to a whole number.
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+\b")
# What divides a line into phrases.
_SEPARATOR = re.compile(r"[,;+&/|]| and ")
# Both names of one option, in either order: "poison/acid", "sniper (heavy rifle)".
_BOTH_NAMES = re.compile(
    "|".join(
        rf"(?<![\w-])(?:{one} ?[/(] ?{other}|{other} ?[/(] ?{one})s?\b\)?"
        for one, other in _PUBLISHED_PAIRS
    )
)
# "stun/freeze" where "ranged" or "melee" follows.
_STUN_WITH_RANGE = re.compile(r"stun ?/ ?freeze(?= ?\(?(ranged|melee))")
# "stun/freeze" at the end of a phrase, with neither word after it.
_STUN_WITHOUT_RANGE = re.compile(r"\bstun ?/ ?freeze *($|[,;])")
# A status to which a creep can be immune. "Stun (Ranged)" is an ability, and so is not one.
_STATUS = re.compile(r"(?:stun|poison|burn|slow|freeze)\b(?![ (-]*(?:ranged|melee))")
# A list of immunities: "immune to stun and burn", "immunity: stun, burn", "immune (stun/burn".
_IMMUNITIES = re.compile(
    rf"immun(?:e|ity)(?P<to> to)? ?(?P<opener>[:(] ?)?(?P<statuses>{_STATUS.pattern}"
    rf"(?:(?: ?[,/&+] ?|,? and |,? or ){_STATUS.pattern})*)"
)
# "slow" at the end of a list, after a comma or a plus.
_SLOW_AFTER_A_COMMA = re.compile(r"[,+] ?slow$")
# "slow" at the end of a list, after any separator but "or".
_SLOW_AFTER_A_SEPARATOR = re.compile(r"(?:[,+/&]|and) ?slow$")
# "+3 health", "+3 extra hp".
_NUMBER_THEN_HEALTH = re.compile(r"\+(\d+) (?:extra )?(?:health|hp)\b")
# "extra health +3", "hp: (+3)".
_HEALTH_THEN_NUMBER = re.compile(r"(?:extra[ -])?\b(?:health|hp):? ?\(?\+(\d+)\)?")
# A signed number that ends a phrase: the ": +5" of "pistol: +5", or the " (-1)" of "slow (-1)".
_PRICE = re.compile(r"(?<=[a-z)]):? ?\(?(?P<price>[+-]\d{1,9})\)?(?= ?(?:[,;+&/|]|and |$))")
# What is as good as a space: a dash or an underscore between letters, a bracket, a final full stop.
_LIKE_A_SPACE = re.compile(r"(?<=[^\W\d])[-_\u2010–—](?=[^\W\d])|[()\[\]]|\.\s*$")
# A number that ends a phrase with no sign for "times" before it: "rifle (20)", "rifle: 20".
_FINAL_BARE_NUMBER = re.compile(r"[^\W\d](?<!\bx)[ :(\[]+(?P<number>\d{1,9})[)\]]?$")
# A sign for "times": an x that is not part of a word, "×", "*" or ":".
_TIMES_SIGN = re.compile(r"(?<![^\W\d])x(?![^\W\d])|x(?=\d)|[×*:]")


def _names_of(key: str) -> tuple[str, ...]:
    """Return an option's name on the screen, its id and its published names, spelt both ways."""
    names = []
    for name in (catalogue.ENTRIES[key].name, key, *_OTHER_NAMES.get(key, ())):
        names += [name, name.replace("rmour", "rmor")]
    return tuple(names)


def _letters(name: str) -> str:
    """Return the form in which the names of options are compared."""
    return _PUNCTUATION.sub("", name.lower()).replace("armor", "armour")


NAMES = {key: _names_of(key) for key in catalogue.ENTRIES}
# Side by side with no "/", two names are two options. `_as_phrases` joins those that have one.
_IDS_BY_LETTERS = {
    _letters(name): key for key, names in NAMES.items() for name in names if "/" not in name
}


def option_words(cell: str) -> list[str]:
    """Return a cell's options as `options.read_options` takes them.

    What is not an option is passed on, for that to refuse.

    >>> option_words("Extra Health x3, Armor"), option_words("2x pistol heavy machine gun")
    (['extra-health=3', 'armour'], ['pistol=2', 'heavy-machine-gun'])
    """
    if len(cell) > _LONGEST_CELL:
        raise OverLimit(f"the options can have at most {_LONGEST_CELL:,} characters")
    words: list[str] = []
    for typed in cell.splitlines():
        line = _ZERO_DECIMALS.sub("", fold(typed))
        if is_blank(line):
            continue
        for phrase in _SEPARATOR.split(_as_phrases(line)):
            if not is_blank(phrase):
                in_phrase = _words_in_phrase(phrase)
                _refuse_count_like_a_price(phrase.strip(), in_phrase)
                words += in_phrase
    return words


def _refuse_count_like_a_price(phrase: str, words: list[str]) -> None:
    """Refuse a phrase such as "Rifle (20)", whose number could be a weapon's or a tower's price."""
    number = _FINAL_BARE_NUMBER.search(phrase)
    key = option_id(words[-1]) if words else ""
    if not number or key not in TOWER_OPTIONS:
        return
    times = int(number["number"])
    if times == catalogue.ENTRIES[key].cost or times >= options.tower_cost({}):
        raise BadInput(
            f"the {times} in {phrase[:80]!r} could be a count or a price;"
            f" write 'x{times}' for a count, or give the price as its value"
        )


def option_id(word: str) -> str:
    """Return the id in a word such as "pistol=2"."""
    return word.partition("=")[0]


def is_option(word: str) -> bool:
    """Return whether a word is an option, with no count unless it can be taken several times."""
    key, _, count = word.partition("=")
    if key not in NAMES:
        return False
    return count in ("", "1") or TOWER_OPTIONS.get(key, CREEP_OPTIONS.get(key)) != 1


def doubts(cell: str) -> list[str]:
    """Return a sentence for each phrase that could have meant something else."""
    sentences = []
    for line in cell.splitlines():
        for immunities in _IMMUNITIES.finditer(fold(line)):
            slow_comes_later = "slow" in immunities["statuses"].removeprefix("slow")
            is_in_brackets = "(" in immunities[0]
            if slow_comes_later and not is_in_brackets:
                meaning = "a trait" if _ends_with_the_trait(immunities) else "an immunity"
                sentences.append(
                    f"'slow' is taken as {meaning};"
                    " write 'immune to slow' for the immunity, or put 'slow' first for the trait"
                )
    return sentences


def _as_phrases(line: str) -> str:
    """Rewrite the wording of the published tables as plain phrases.

    >>> _as_phrases("immune: stun, burn, extra health +3, fast +1")
    'immune-stun, immune-burn, extra health=3, fast'
    """
    line = line.replace("−", "-")
    line = _BOTH_NAMES.sub(_first_of_both_names, line)
    line = _STUN_WITH_RANGE.sub("stun", line)
    if _STUN_WITHOUT_RANGE.search(line) and "immun" not in line:
        raise BadInput("'Stun/Freeze' needs '(Ranged)' or '(Melee)' after it")
    line = _IMMUNITIES.sub(_one_phrase_for_each_immunity, line)
    line = _NUMBER_THEN_HEALTH.sub(r",extra health=\1", line)
    line = _HEALTH_THEN_NUMBER.sub(r"extra health=\1", line)
    return _PRICE.sub(_in_place_of_price, line)


def _first_of_both_names(both: re.Match[str]) -> str:
    return both[0].replace("(", "/").partition("/")[0]


def _one_phrase_for_each_immunity(immunities: re.Match[str]) -> str:
    phrases = [f"immune-{status}" for status in _STATUS.findall(immunities["statuses"])]
    if _ends_with_the_trait(immunities):
        phrases[-1] = "slow"
    return ", ".join(phrases)


def _ends_with_the_trait(immunities: re.Match[str]) -> bool:
    """Return whether a list of immunities ends in a "slow" that means the trait, not the status."""
    if immunities["opener"]:
        return False
    ending = _SLOW_AFTER_A_COMMA if immunities["to"] else _SLOW_AFTER_A_SEPARATOR
    return bool(ending.search(immunities["statuses"]))


def _in_place_of_price(price: re.Match[str]) -> str:
    """Return what is to replace the "+5" of "Pistol: +5", which is how the tables print a price.

    That is nothing, if the price is right. An option that is priced by the unit may have its count
    there instead. Any other number is refused.
    """
    text_before = price.string[: price.start()][-80:]  # ample for an option's name
    words_before = _words_in_phrase(_SEPARATOR.split(text_before)[-1])
    if not words_before:
        return ""
    key, _, count = words_before[-1].partition("=")
    entry = catalogue.ENTRIES.get(key)
    if entry is None:
        return ""
    number = int(price["price"])
    times = int(count) if count.isdecimal() else 1
    if number == entry.cost * times:
        return ""
    if key in catalogue.BROODS and not count:
        return f"={number}"
    raise BadInput(
        f"{price['price']!r} after {key!r} is not its price, {entry.cost:+};"
        " for a count, write an x"
    )


def _words_in_phrase(phrase: str) -> list[str]:
    """Return the options in a phrase, each as an id with perhaps "=" and a count."""
    phrase = _LIKE_A_SPACE.sub(" ", phrase)
    phrase = _TIMES_SIGN.sub("=", phrase)
    tokens = phrase.replace("=", " = ").split()
    # In "2 pistol 3 rifle" each number comes before its option; otherwise it comes after.
    numbers_lead = bool(tokens) and tokens[0].isdecimal()
    words = []
    position = 0
    while position < len(tokens):
        count, position = _count_before_option(tokens, position)
        key, position = _option_at(tokens, position)
        if count is None:
            count, position = _count_after_option(tokens, position, numbers_lead)
        words.append(key if count is None else f"{key}={count}")
    return words


def _count_before_option(tokens: list[str], start: int) -> tuple[str | None, int]:
    """Return the count of "2 pistol" or "2 = pistol", or None, and where the option begins."""
    tokens_left = len(tokens) - start
    if tokens_left < 2 or not tokens[start].isdecimal():
        return None, start
    if tokens_left > 2 and tokens[start + 1] == "=":
        return tokens[start], start + 2
    return tokens[start], start + 1


def _count_after_option(
    tokens: list[str], start: int, numbers_lead: bool
) -> tuple[str | None, int]:
    """Return the count of "pistol = 2" or "pistol 2", or None, and where the next option begins."""
    first, second, third = (_token_at(tokens, start + ahead) for ahead in range(3))
    if first == "=":
        return second, start + 2
    belongs_to_the_next = numbers_lead or (second == "=" and not third.isdecimal())
    if first.isdecimal() and not belongs_to_the_next:
        return first, start + 1
    return None, start


def _token_at(tokens: list[str], position: int) -> str:
    return tokens[position] if position < len(tokens) else ""


def _option_at(tokens: list[str], start: int) -> tuple[str, int]:
    """Return the option that begins here, or else the run of words that names none; and its end."""
    if known := _known_option_at(tokens, start):
        return known
    end = start + 1
    while _token_at(tokens, end).isalpha() and not _known_option_at(tokens, end):
        end += 1
    return "-".join(tokens[start:end]), end


def _known_option_at(tokens: list[str], start: int) -> tuple[str, int] | None:
    """Return the id and the end of the option whose name begins here, or None if none does.

    That is the longest name, unless it takes the first word of the next: "freeze ranged training"
    is two abilities, though "freeze ranged" is also a name.
    """
    names = _names_at(tokens, start)
    for key, end in names:
        leaves_a_stray_word = _token_at(tokens, end).isalpha() and not _names_at(tokens, end)
        if not leaves_a_stray_word:
            return key, end
    return names[0] if names else None


def _names_at(tokens: list[str], start: int) -> list[tuple[str, int]]:
    """Return the id and the end of each name that begins here, longest first.

    A weapon's name may be plural.
    """
    names = []
    for end in range(min(len(tokens), start + _MOST_WORDS), start, -1):
        name = "".join(tokens[start:end])
        if not name.isalpha():
            continue
        letters = _letters(name)
        singular = _IDS_BY_LETTERS.get(letters.removesuffix("s"), "")
        if letters in _IDS_BY_LETTERS:
            names.append((_IDS_BY_LETTERS[letters], end))
        elif singular in catalogue.WEAPONS:
            names.append((singular, end))
    return names
