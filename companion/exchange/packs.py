"""Packs: profiles and scenarios as TOML that a person can edit."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import count, unknown
from companion.exchange.sizes import check_entries, check_pack
from companion.storage.formats.library_migration import identified

FORMAT = 1

_PROBLEMS_SHOWN = 5
_PROBLEMS_SOUGHT = 100  # validation stops once it has found more than this
# A list of strings as tomli_w writes it, with one on each line.
_LIST_OF_STRINGS = re.compile(r'\[\n(?P<lines>(?: +"[^\n]*",\n)+) *\]')
# A pair of numbers, and a list of such pairs once each is on one line: a map's points and sizes.
_PAIR = re.compile(r"\[\n +(\d+),\n +(\d+),\n *\]")
_LIST_OF_PAIRS = re.compile(r"\[\n(?P<lines>(?: +\[\d+, \d+\],\n)+) *\]")
# What to say in place of pydantic's message, by the type of its error.
_CAUSES = {
    "missing": "this is needed",
    "tuple_type": "this must be a list, in square brackets",
    "int_type": "this must be a whole number",
    "string_type": "this must be text, in quotes",
    "model_type": "this must be a table of fields",
    "dict_type": "this must be a table with an entry for each id",
    "too_short": "this list cannot be empty",
}


def parse_pack(games: Games, source: str, default_name: str) -> BasePack:
    """Return the pack that some TOML describes, or raise `BadInput` with what is wrong."""
    check_pack(source)
    try:
        fields = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not valid TOML: {_shortened(str(error))}") from None
    if not fields:
        raise BadInput("the file is empty")
    _check_format(fields.pop("format", 1))
    game = str(fields.pop("game", games.first.id)).strip().lower()
    if game not in games:
        raise BadInput(unknown("game", game, games.ids))
    pack_type: type[BasePack] = games[game].pack_type
    _check_counts(fields, pack_type)
    check_entries(fields)
    try:
        pack = _validated(fields, pack_type, default_name)
    except ValidationError as error:
        raise BadInput(explain(error, pack_type)) from None
    return identified(games, _with_every_field_stated(pack))


def _check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BadInput(f"format must be a whole number, such as {FORMAT}")
    if version > FORMAT:
        raise BadInput("this pack was written by a newer Companion; update the app to read it")


def _check_counts(fields: dict[str, Any], pack_type: type[BasePack]) -> None:
    if _size_of_table(fields.get("scenarios")) > limits.PROFILES:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} scenarios")
    if sum(_size_of_table(fields.get(kind)) for kind in pack_type.kinds) > limits.PROFILES:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")


def _size_of_table(value: object) -> int:
    return len(value) if isinstance(value, dict) else 0


def _validated(written: dict[str, Any], pack_type: type[BasePack], default_name: str) -> BasePack:
    fields = pack_type.from_written(written)
    for table in (*pack_type.kinds, "scenarios"):
        if isinstance(fields.get(table), dict):
            entry_type = next(_models_in(pack_type.model_fields[table].annotation))
            fields[table] = _cut_short_if_very_wrong(fields[table], entry_type)
    return pack_type.model_validate({"name": default_name[:80], **fields})


def _cut_short_if_very_wrong(table: dict[str, Any], entry_type: type[BaseModel]) -> dict[str, Any]:
    """Return a table's entries, cut off once more than `_PROBLEMS_SOUGHT` problems are found.

    Correct entries come back validated. Wrong ones come back as they were, for the pack to refuse.
    Suggesting a correction for each of thousands of mistakes would be slow.
    """
    entries = {}
    problems = 0
    for key, entry in table.items():
        try:
            entries[key] = entry_type.model_validate(entry)
        except ValidationError as error:
            entries[key] = entry
            problems += error.error_count()
            if problems > _PROBLEMS_SOUGHT:
                break
    return entries


def _with_every_field_stated(pack: BasePack) -> BasePack:
    """Return a pack whose profiles state every field, so that "Replace mine" replaces them all.

    Unlike a sheet, a pack that leaves a field out means its default.
    """
    tables = {}
    for kind in pack.kinds:
        profiles = pack.of(kind).items()
        tables[kind] = {key: profile.replace(**dict(profile)) for key, profile in profiles}
    return pack.replace(**tables)


def write_pack(pack: BasePack) -> str:
    """Return a pack as a person would write it, with only what differs from the defaults."""
    import tomli_w

    source = tomli_w.dumps({"format": FORMAT, "game": pack.game, **pack.written()})
    source = _PAIR.sub(r"[\1, \2]", source)
    source = _LIST_OF_PAIRS.sub(_on_one_line_if_short, source)
    return _LIST_OF_STRINGS.sub(_on_one_line_if_short, source)


def _on_one_line_if_short(strings: re.Match[str]) -> str:
    lines = strings["lines"].strip().split("\n")
    joined = ", ".join(line.strip().removesuffix(",") for line in lines)
    return f"[{joined}]" if len(joined) <= 80 else strings[0]


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """Return the first few problems, one on a line, each with its place and its cause."""
    problems = [problem for problem in error.errors() if not _is_emptied_list(problem)]
    lines = [_shortened(_sentence(problem, model)) for problem in problems[:_PROBLEMS_SHOWN]]
    if len(problems) > _PROBLEMS_SOUGHT:
        lines.append("and many more")
    elif len(problems) > _PROBLEMS_SHOWN:
        lines.append(f"and {len(problems) - _PROBLEMS_SHOWN} more")
    return "\n".join(lines)


def _is_emptied_list(problem: Mapping[str, Any]) -> bool:
    """Return whether a list is called too short only because its wrong items were not counted."""
    if problem["type"] != "too_short":
        return False
    fewest: int = problem["ctx"]["min_length"]
    return len(problem["input"]) >= fewest


def _shortened(line: str) -> str:
    """Return a message with its middle left out, if it is too long to read."""
    return line if len(line) <= 500 else f"{line[:400]} … {line[-80:]}"


def _sentence(problem: Mapping[str, Any], model: type[BaseModel]) -> str:
    """Return one of pydantic's problems in words for whoever wrote the file."""
    path = [str(part)[:80] for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        field = path.pop()
        cause = unknown("field", field, _fields_at(model, path))
    elif problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    elif problem["type"] == "too_long":
        cause = f"this list can have at most {count(problem['ctx']['max_length'], 'item')}"
    elif problem["type"] in _CAUSES:
        cause = _CAUSES[problem["type"]]
    else:
        cause = problem["msg"].replace("Input should", "this must")
    return f"{'.'.join(path)}: {cause}" if path else cause


def _fields_at(model: type[BaseModel], path: list[str]) -> list[str]:
    """Return the fields of the model that a path leads to, passing over its ids and indexes."""
    for part in path:
        if field := model.model_fields.get(part):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """Yield the models that a type mentions, as `dict[str, Tower]` mentions `Tower`."""
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
