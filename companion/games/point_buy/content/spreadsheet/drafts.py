"""What one row of a roster says by itself: its kind, its name, its options and its price."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import agreed_number, is_blank, models_owned
from companion.engine.sheets.reader import Reader, name_in
from companion.engine.sheets.rows import Record
from companion.engine.words import fold, listed
from .. import catalogue, options
from . import cells, stats
from .cells import CREEP_OPTIONS, TOWER_OPTIONS

_OPTIONS_BY_KIND = {"tower": TOWER_OPTIONS, "creep": CREEP_OPTIONS}
_WORD_FOR_AN_OPTION = {"tower": "weapon or ability", "creep": "trait"}


@dataclass
class UnlinkedProfile:
    """A profile whose upgrades or children have yet to be looked up."""

    record: Record
    kind: str  # "tower" or "creep"
    name: str
    taken: dict[str, int]  # how often it takes each option
    stated_price: int | None = None  # None if the price follows from the options
    models: int | None = None  # on all of its rows together
    key: str = ""  # its id in the pack, once it has one
    is_bare: bool = False  # nothing says what it can do, or what it is worth

    @property
    def is_childless(self) -> bool:
        """Whether it neither names any children nor has an option that brings them."""
        if any(brood in self.taken for brood in catalogue.BROODS):
            return False
        return all(is_blank(self.record.text(field)) for field in (*catalogue.BROODS, "children"))

    def plays_like(self, other: "UnlinkedProfile") -> bool:
        """Return whether the two have the same options, price, upgrades and children."""
        for field in ("upgrades", "children", *catalogue.BROODS):
            if fold(self.record.text(field)) != fold(other.record.text(field)):
                return False
        return self.taken == other.taken and self.stated_price == other.stated_price


def read_draft(record: Record, reader: Reader) -> UnlinkedProfile:
    """Return what a record says. Its options may be listed in a cell, or have columns each."""
    name = name_in(record)
    stated_price = agreed_number(record.cells.get("value", ()), "value", least=1)
    words = _option_words(record, stated_price, reader)
    in_columns = stats.options_in_columns(record, record.cells.keys() - stats.STATS.keys())
    mentioned = [cells.option_id(word) for word in words]
    mentioned += [key for key, times in in_columns.items() if times]
    kind = _kind(record, mentioned, reader)
    if kind == "creep":
        in_columns = stats.combined(in_columns, stats.options_in_columns(record, stats.STATS))
    elif unused := [stat for stat in stats.STATS if not is_blank(record.text(stat))]:
        reader.warn(record.place, f"a tower has no {listed(unused, 'or')}, so that is left out")

    counts = stats.combined(_read_options(words, kind), in_columns)
    in_order = {
        key: counts[key] for key in (*mentioned, *_OPTIONS_BY_KIND[kind]) if counts.get(key)
    }
    # Read once more, so that the counts from the columns are held to the limits too.
    taken = _read_options(options.write_options(in_order), kind)

    has_kind_or_children = any(field in record.cells for field in ("kind", *catalogue.BROODS))
    is_bare = not (taken or in_columns or stated_price or has_kind_or_children)
    if is_bare and "value" in record.columns:
        raise BadInput(f"{name!r} needs options or a value; a plain creep's value is 1")
    models = models_owned(record.cells.get("models", ()))
    return UnlinkedProfile(record, kind, name, taken, stated_price, models, is_bare=is_bare)


def _read_options(words: Sequence[str], kind: str) -> dict[str, int]:
    return options.read_options(words, _WORD_FOR_AN_OPTION[kind], _OPTIONS_BY_KIND[kind])


def _option_words(record: Record, stated_price: int | None, reader: Reader) -> list[str]:
    """Return the options that a record lists, and warn of any that could mean something else."""
    cell = "\n".join(record.cells.get("options", ()))
    words = cells.option_words(cell)
    if words and not any(map(_is_like_an_option, words)):
        raise BadInput(
            f"{cell[:80]!r} names no weapon, ability or trait of this game; take it out, or put"
            " it in a column headed Notes"
        )
    for doubt in cells.doubts(cell):
        reader.warn(record.place, doubt)
    sniper_rifle = cells.SNIPER_RIFLE.search(cell)
    if not sniper_rifle:
        return words

    # It is one weapon as people say it, or two as ids, which older exports wrote with no comma.
    as_two_weapons = words
    as_one_weapon = cells.option_words(cells.SNIPER_RIFLE.sub(r"\1", cell))
    cost_as_one = options.tower_cost(_read_options(as_one_weapon, "tower"))
    cost_as_two = options.tower_cost(_read_options(as_two_weapons, "tower"))
    if stated_price == cost_as_two:
        return as_two_weapons
    looks_exported = sniper_rifle[0] == "sniper rifle" and "kind" in record.cells
    is_two = looks_exported and stated_price not in (None, cost_as_one)
    meaning = "two weapons" if is_two else "one weapon"
    reader.warn(
        record.place,
        f"{sniper_rifle[0]!r} is taken as {meaning};"
        " write 'sniper' for one, or 'sniper, rifle' for two",
    )
    return as_two_weapons if is_two else as_one_weapon


def _is_like_an_option(word: str) -> bool:
    """Return whether a word is an option, or could be one that is misspelt."""
    key = cells.option_id(word)[:80]
    return key in cells.NAMES or bool(get_close_matches(key, cells.NAMES, n=1, cutoff=0.7))


def _kind(record: Record, mentioned: Sequence[str], reader: Reader) -> str:
    """Return whether a record is a "tower" or a "creep", and refuse the other kind's options."""
    kind = reader.stated_kind(record) or _inferred_kind(record, mentioned, reader)
    for key in mentioned:
        for owner, its_options in _OPTIONS_BY_KIND.items():
            if key in its_options and owner != kind:
                raise BadInput(f"{key!r} is for a {owner}, but this is a {kind}; take it out")
    return kind


def _inferred_kind(record: Record, mentioned: Sequence[str], reader: Reader) -> str:
    """Return the kind shown by a record's options, else by its links, else by where it stands."""
    for key in mentioned:
        for kind, its_options in _OPTIONS_BY_KIND.items():
            if key not in its_options:
                continue
            if record.listed_as and record.listed_as != kind:
                warning = f"it is listed as a {record.listed_as}, but {key!r} makes it a {kind}"
                reader.warn(record.place, warning)
            return kind
    if mentioned:
        return _kind_of_misspelt_option(mentioned[0])
    if not is_blank(record.text("upgrades")):
        return "tower"
    if any(not is_blank(record.text(brood)) for brood in catalogue.BROODS):
        return "creep"
    return reader.likely_kind(record) or "creep"


def _kind_of_misspelt_option(word: str) -> str:
    """Return the kind that a word was meant for, so that its refusal can suggest the right one."""
    word = word[:80]
    close = get_close_matches(word, [*TOWER_OPTIONS, *CREEP_OPTIONS], n=1)
    meant = close[0] if close else word.strip("?")
    return "tower" if meant in TOWER_OPTIONS else "creep"
