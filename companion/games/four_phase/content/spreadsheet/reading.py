"""From a roster's records to a pack.

A record is one profile's cells, by field. It comes either from a row under a header, or from a
plain line such as "Goblin : 1". Only a plain line has the fields "value" (its number) and "options"
(any other text after the name), and a plain line has no stats. `columns.HEADINGS` lists neither
field, so a column headed Value is reported as unused and never competes with Price or Power.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.engine.content.packs import singular
from companion.engine.errors import BadInput
from companion.engine.numbering import free_id
from companion.engine.sheets.cells import is_blank, models_owned, tick
from companion.engine.sheets.reader import Reader, name_in
from companion.engine.sheets.rows import Record
from companion.engine.words import fold, listed, some
from ..profiles import PROFILE_TYPES, RANGES, Profile
from ..scenario import Pack
from . import cells
from .columns import HEADINGS

_TYPES = {singular(kind): profile_type for kind, profile_type in PROFILE_TYPES.items()}
_NOT_STATS = ("name", "kind", "models", "icon", "colour", "note", "id")
_STATS = [field for field in HEADINGS if field not in _NOT_STATS]

_StatCells = dict[str, list[str]]  # the cells that are not blank, by stat


class _ProfileRead(NamedTuple):
    kind: str
    profile: Profile
    defaults: str  # the numbers that it was not given, such as "move 6 and wounds 1", or ""


def read_roster(records: Sequence[Record], reader: Reader, name: str) -> Pack:
    """Return a pack of this name, with a profile for each record."""
    profiles: dict[str, dict[str, Profile]] = {kind: {} for kind in _TYPES}
    firsts: dict[tuple[str, str], tuple[Record, str]] = {}  # with its id, by kind and folded name
    names_by_defaults: dict[str, list[str]] = {}
    for record in records:
        with reader.noting_problems(record.place):
            kind, profile, defaults = _read_profile(record, reader)
            namesake = firsts.get((kind, fold(profile.name)))
            if namesake and not record.text("id"):
                first, key = namesake
                earlier = profiles[kind][key]
                is_alike = _stats_of(earlier) == _stats_of(profile)
                models = reader.added_up(first, earlier.models, record, is_alike)
                profiles[kind][key] = earlier.replace(models=models)
                reader.profiles[record.place] = (kind, key)
                continue
            key = free_id(record.text("id") or profile.name, profiles[kind])
            firsts.setdefault((kind, fold(profile.name)), (record, key))
            profiles[kind][key] = profile
            reader.profiles[record.place] = (kind, key)
            is_given_a_role = reader.is_inventory and not record.has_stats
            if defaults and not is_given_a_role:
                names_by_defaults.setdefault(defaults, []).append(profile.name)
    reader.stop_if_wrong()
    for defaults, names in names_by_defaults.items():
        reader.warnings.append(
            f"{some(names, 3)}: some stats are missing, so a new one gets {defaults}"
        )
    tables = {table: profiles[singular(table)] for table in PROFILE_TYPES}
    return Pack.model_validate({"name": name, **tables})


def _stats_of(profile: Profile) -> dict[str, object]:
    return {field: value for field, value in profile if field in _STATS}


def _read_profile(record: Record, reader: Reader) -> _ProfileRead:
    """Return the profile that a record describes, or raise `BadInput` if it is not valid."""
    name = name_in(record)
    if options := record.text("options"):  # as in "Goblin : fast", where only a number can stand
        raise BadInput(f"{options[:80]!r} is not a number; give stats in columns, under a header")
    stats = _stat_cells(record)
    kind = reader.stated_kind(record) or reader.likely_kind(record) or _implied_kind(stats)
    if value := record.text("value"):  # from a plain line, such as "Goblin : 1"
        stat = "power" if kind == "monster" else "price"
        stats[stat] = [value]
        reader.warn(record.place, f"{value[:80]} is taken as its {stat}")
    gold_is_the_price = kind != "monster" and "gold" in stats and "price" not in stats
    if gold_is_the_price:
        stats["price"] = stats.pop("gold")

    profile_type = _TYPES[kind]
    fields: dict[str, Any] = {"name": name, **reader.looks(record)}
    owned = models_owned(record.cells.get("models", ()))
    if owned is not None:
        fields["models"] = owned
    for stat, stat_cells in stats.items():
        if stat in profile_type.model_fields:
            fields[stat] = _agreed_value(stat, stat_cells)
        elif not _says_no(stat_cells[0]):
            reader.warn(
                record.place, f"a {kind} has no {stat}, so {stat_cells[0][:80]!r} is left out"
            )
    profile = profile_type.model_validate(fields)

    # One attack is the rule, so a missing number of attacks is not worth a warning.
    missing = RANGES.keys() - fields.keys() - {"attacks"}
    defaults = [f"{stat} {number}" for stat, number in profile if stat in missing]
    # An import with "Replace mine" updates the user's profile of the same name. It copies only
    # the fields that `stating` lists, so that stats which the sheet does not have are kept.
    stated = (record.columns - {"icon", "colour"}) | (fields.keys() - {"note"})
    profile = profile.stating(stated.intersection(profile_type.model_fields))
    return _ProfileRead(kind, profile, listed(defaults))


def _stat_cells(record: Record) -> _StatCells:
    """Return a record's filled cells, by stat. Several columns may give the same stat."""
    stats = {}
    for stat in _STATS:
        filled = [cell for cell in record.cells.get(stat, ()) if not is_blank(cell)]
        if filled:
            stats[stat] = filled
    return stats


def _agreed_value(stat: str, stat_cells: list[str]) -> object:
    """Return the value that all of a stat's cells give."""
    first, *others = [cells.read(stat, cell) for cell in stat_cells]
    if any(other != first for other in others):
        raise BadInput(f"two columns give its {stat}, and they differ; keep one")
    return first


def _says_no(cell: str) -> bool:
    return tick(cell) is False


def _implied_kind(stats: _StatCells) -> str:
    """Return the kind that has all of these stats. If several have, a monster is preferred."""
    given = {stat for stat, stat_cells in stats.items() if not _says_no(stat_cells[0])}
    possible = [kind for kind in _TYPES if given <= _TYPES[kind].model_fields.keys()]
    if "monster" in possible:
        return "monster"
    if len(possible) == 1:
        return possible[0]
    moves_and_is_not_sold = "move" in given and "price" not in given
    if not possible and moves_and_is_not_sold:
        return "monster"
    choices = listed([f"a {kind}" for kind in possible or _TYPES], "or")
    raise BadInput(f"its stats do not show whether it is {choices}; say which in a Kind column")
