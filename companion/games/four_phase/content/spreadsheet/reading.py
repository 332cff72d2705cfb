"""From a roster's records to a pack."""

from collections.abc import Sequence
from typing import Any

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

_TYPES = {singular(kind): model for kind, model in PROFILE_TYPES.items()}
_STATS = [
    f for f in HEADINGS if f not in ("name", "kind", "models", "icon", "colour", "note", "id")
]


def read_roster(records: Sequence[Record], reader: Reader, name: str) -> Pack:
    held: dict[str, dict[str, Profile]] = {kind: {} for kind in _TYPES}
    places: dict[tuple[str, str], str] = {}
    assumed: dict[str, list[str]] = {}
    for record in records:
        with reader.at(record.place):
            kind, profile, usual = _profile(record, reader)
            earlier = places.setdefault((kind, fold(profile.name)), record.place)
            if earlier != record.place and not record.text("id"):
                raise BadInput(f"{profile.name!r} is also in {earlier}; rename one")
            key = free_id(record.text("id") or profile.name, held[kind])
            held[kind][key], reader.places[kind, key] = profile, record.place
            assumed.setdefault(usual, []).append(profile.name)
    reader.stop_if_wrong()
    reader.warnings += [
        f"{some(names, 3)}: some stats are missing, so a new one gets {usual}"
        for usual, names in assumed.items()
        if usual
    ]
    return Pack.model_validate({"name": name, **{f"{kind}s": held[kind] for kind in held}})


def _profile(record: Record, reader: Reader) -> tuple[str, Profile, str]:
    """Its kind, itself, and the numbers that it was not given."""
    name = name_in(record)
    if options := record.text("options"):
        raise BadInput(f"{options[:80]!r} is not a number; give stats in columns, under a header")
    given = {f: filled for f in _STATS if (filled := _filled(record, f))}
    kind = reader.stated_kind(record) or reader.likely_kind(record) or _implied(given)
    model, columns = _TYPES[kind], set(record.columns)
    price = "power" if kind == "monster" else "price"
    if value := record.text("value"):  # from a plain line
        given[price] = [value]
        reader.warn(record.place, f"{value[:80]} is taken as its {price}")
    if kind != "monster" and "gold" in given and "price" not in given:
        given["price"] = given.pop("gold")
    fields: dict[str, Any] = {"name": name, **reader.looks(record)}
    if (owned := models_owned(record.cells.get("models", ()))) is not None:
        fields["models"] = owned
    for field, written in given.items():
        if field in model.model_fields:
            fields[field], *others = (cells.read(field, cell) for cell in written)
            if any(other != fields[field] for other in others):
                raise BadInput(f"two columns give its {field}, and they differ; keep one")
        elif tick(written[0]) is not False:
            reader.warn(
                record.place, f"a {kind} has no {field}, so {written[0][:80]!r} is left out"
            )
    profile = model.model_validate(fields)
    usual = [f"{f} {n}" for f, n in profile if f in RANGES and f not in fields and f != "attacks"]
    # "Replace mine" may change only what the sheet has columns for.
    stated = columns - {"icon", "colour"} | fields.keys() - {"note"}
    return kind, profile.stating(stated & model.model_fields.keys()), listed(usual)


def _filled(record: Record, field: str) -> list[str]:
    return [cell for cell in record.cells.get(field, ()) if not is_blank(cell)]


def _implied(given: dict[str, list[str]]) -> str:
    stats = {field for field, written in given.items() if tick(written[0]) is not False}
    able = [kind for kind, model in _TYPES.items() if stats <= model.model_fields.keys()]
    if len(able) == 1 or "monster" in able:
        return able[0]
    if not able and "move" in stats and "price" not in stats:
        return "monster"
    choices = listed([f"a {kind}" for kind in able or _TYPES], "or")
    raise BadInput(f"its stats do not show whether it is {choices}; say which in a Kind column")
