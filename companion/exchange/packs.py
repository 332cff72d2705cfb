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
from companion.engine.words import unknown
from companion.exchange.sizes import check_entries, check_pack
from companion.storage.library_migration import identified

FORMAT = 1
_MOST_PROBLEMS, _PROBLEMS_SOUGHT = 5, 100
_FLAT_LIST = re.compile(r'\[\n((?: +"[^\n]*",\n)+) *\]')


def parse_pack(games: Games, source: str, default_name: str) -> BasePack:
    check_pack(source)
    try:
        fields = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not valid TOML: {_short(str(error))}") from None
    if not fields:
        raise BadInput("the file is empty")
    version, game = fields.pop("format", 1), str(fields.pop("game", games.first.id)).strip().lower()
    if type(version) is not int or version < 1:
        raise BadInput(f"format must be a whole number, such as {FORMAT}")
    if version > FORMAT:
        raise BadInput("this pack was written by a newer Companion; update the app to read it")
    if game not in games:
        raise BadInput(unknown("game", game, games.ids))
    model: type[BasePack] = games[game].pack_type
    tables = (fields.get(kind) for kind in (*model.kinds, "scenarios"))
    *profiles, scenarios = (len(table) if isinstance(table, dict) else 0 for table in tables)
    if max(sum(profiles), scenarios) > limits.PROFILES:
        what = "scenarios" if scenarios > limits.PROFILES else "profiles"
        raise OverLimit(f"there can be at most {limits.PROFILES:,} {what}")
    check_entries(fields)
    try:
        fields = model.from_written(fields)
    except ValidationError as error:
        raise BadInput(explain(error, model)) from None
    for kind in (*model.kinds, "scenarios"):
        if isinstance(fields.get(kind), dict):
            fields[kind] = _up_to_many_problems(fields[kind], model.model_fields[kind].annotation)
    try:
        pack = model.model_validate({"name": default_name[:80], **fields})
    except ValidationError as error:
        raise BadInput(explain(error, model)) from None
    # Unlike a sheet, a pack that leaves a field out means its default.
    whole = {
        kind: {key: profile.replace(**dict(profile)) for key, profile in pack.of(kind).items()}
        for kind in pack.kinds
    }
    return identified(games, pack.replace(**whole))


def _up_to_many_problems(table: dict[str, Any], annotation: Any) -> dict[str, Any]:
    """Its sound entries validated. Finding what each of thousands of slips meant would be slow."""
    entry_type, entries, problems = next(_models_in(annotation)), {}, 0
    for key, entry in table.items():
        try:
            entries[key] = entry_type.model_validate(entry)
        except ValidationError as error:
            entries[key] = entry
            if (problems := problems + error.error_count()) > _PROBLEMS_SOUGHT:
                break
    return entries


def write_pack(pack: BasePack) -> str:
    """Only what differs from the defaults, as a person would write it."""
    import tomli_w

    source = tomli_w.dumps({"format": FORMAT, "game": pack.game, **pack.written()})
    return _FLAT_LIST.sub(_on_one_line, source)


def _on_one_line(flat: re.Match[str]) -> str:
    line = ", ".join(item.strip().removesuffix(",") for item in flat[1].strip().split("\n"))
    return f"[{line}]" if len(line) <= 80 else flat[0]


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """The first few problems, each with its place and cause."""
    problems = error.errors()
    lines = [_short(_sentence(problem, model)) for problem in problems[:_MOST_PROBLEMS]]
    if len(problems) > _MOST_PROBLEMS:
        more = "many" if len(problems) > _PROBLEMS_SOUGHT else len(problems) - _MOST_PROBLEMS
        lines.append(f"and {more} more")
    return "\n".join(lines)


def _short(line: str) -> str:
    return line if len(line) <= 500 else f"{line[:400]} … {line[-80:]}"


def _sentence(problem: Mapping[str, Any], model: type[BaseModel]) -> str:
    place = [str(part)[:80] for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        key = place.pop()
        cause = unknown("field", key, _fields_at(model, place))
    elif problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    else:
        cause = {
            "missing": "this is needed",
            "tuple_type": 'this must be a list, such as ["a", "b"]',
            "int_type": "this must be a whole number",
            "string_type": "this must be text, in quotes",
            "model_type": "this must be a table of fields",
            "dict_type": "this must be a table with an entry for each id",
            "too_short": "this list cannot be empty",
        }.get(problem["type"], problem["msg"].replace("Input should", "this must"))
    return f"{'.'.join(place)}: {cause}" if place else cause


def _fields_at(model: type[BaseModel], place: list[str]) -> list[str]:
    for part in place:
        if field := model.model_fields.get(part):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
