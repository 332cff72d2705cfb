"""The rosters that BattleScribe and New Recruit save: XML as `.ros`, and zipped as `.rosz`.

A roster holds forces, and a force a tree of *selections*, each of the type unit, model or upgrade.
A selection's number is its total in the whole unit. Those who write a game's data do not always
use the types as they were meant, so a selection with a model's stats also counts as a model.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath
from xml.etree.ElementTree import Element, ParseError

from companion.engine import limits
from companion.engine.armies.battlescribe import models_in, size_from_names
from companion.engine.armies.model import Army, ArmyLine, Item
from companion.engine.errors import BadInput, OverLimit
from companion.exchange import archives, text

EXTENSIONS = ("ros", "rosz")

_START_OF_A_ROSTER = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<roster[\s>]")
_STATS_OF_A_MODEL = ("Unit", "Model")  # the types of profile that only a model has
_DAMAGED = "this roster is damaged; save it again from BattleScribe or New Recruit"


def read_army_file(name: str, data: bytes | str) -> Army | None:
    """Return the army in a roster, or None if neither its name nor its contents show it to be one.

    `data` is text if it was pasted, or has been decoded.
    """
    is_named_as_a_roster = PurePath(name).suffix.lower().removeprefix(".") in EXTENSIONS
    if isinstance(data, str):
        is_a_roster = is_named_as_a_roster or _START_OF_A_ROSTER.match(data)
        return _army(data) if is_a_roster else None
    if not is_named_as_a_roster:
        return None
    source, _ = text.decode(_unzipped(data) if archives.is_zip(data) else data)
    return _army(source)


def _unzipped(data: bytes) -> bytes:
    with archives.unpacking(data, limits.FILE_BYTES, limits.ARMY_MEMBERS, _DAMAGED) as archive:
        paths = [path for path in archive.namelist() if not path.startswith("__MACOSX/")]
        rosters = [path for path in paths if path.lower().endswith(".ros")]
        if len(rosters) != 1:
            raise BadInput(f"a .rosz holds one .ros file, and this has {len(rosters)}")
        return archive.read(rosters[0])


def _parsed(source: str) -> Element:
    from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
    from defusedxml.ElementTree import fromstring  # type: ignore[import-untyped]

    # Every tag has a "<", and every attribute an "=".
    if source.count("<") + source.count("=") > limits.ARMY_MARKUP:
        raise OverLimit(f"a roster can have at most {limits.ARMY_MARKUP:,} tags and attributes")
    try:
        root: Element = fromstring(source.strip(), forbid_dtd=True)
    except DefusedXmlException:
        raise BadInput("a roster cannot have a DOCTYPE; save it again from its program") from None
    except ParseError as error:
        line, _ = error.position
        raise BadInput(f"line {line}: {_DAMAGED}") from None
    if root.tag.rpartition("}")[2] != "roster":
        raise BadInput("this is not a roster from BattleScribe or New Recruit")
    return root


def _army(source: str) -> Army:
    roster = _parsed(source)
    lines = []
    for force in _forces(roster):
        lines.append(ArmyLine("", _name(force), "section"))
        for selection in _children(force):
            lines += _lines(selection)
    numbered = (line._replace(place=f"entry {number}") for number, line in enumerate(lines, 1))
    return Army("BattleScribe or New Recruit", _name(roster), tuple(numbered))


def _forces(roster: Element) -> Iterator[Element]:
    """Yield a roster's forces, each followed by those within it."""
    waiting = [roster]
    while waiting:
        holder = waiting.pop()
        if holder is not roster:
            yield holder
        waiting += reversed(holder.findall("{*}forces/{*}force"))


def _lines(selection: Element) -> list[ArmyLine]:
    """Return the line for one of a force's selections, or one for each model if it is a warband."""
    name = _name(selection)
    kind = selection.get("type")
    models = list(_models_beneath(selection, by_stats=kind != "model"))
    has_a_leader = any(_name(model) == name and _number(model) == 1 for model in models)
    if kind == "upgrade" and has_a_leader:
        return [_unit(model, _number(model)) for model in models]
    if models:
        return [_unit(selection, sum(models_in(_item(model)) for model in models))]
    parts = [_item(child) for child in _children(selection)]
    if kind == "unit" or _has_stats(selection):
        return [_unit(selection, size_from_names(name, parts) or _number(selection))]
    if kind == "model":
        return [_unit(selection, _number(selection))]
    return [ArmyLine("", name, "remark")]


def _unit(selection: Element, models: int) -> ArmyLine:
    name = _name(selection)
    parts = selection.iterfind(".//{*}selection[@type='upgrade']")
    weapons = tuple(dict.fromkeys(map(_name, parts)))
    return ArmyLine("", name, "unit", name, models, weapons)


def _models_beneath(selection: Element, by_stats: bool, depth: int = 1) -> Iterator[Element]:
    """Yield the models beneath a selection. With `by_stats`, whatever their type says."""
    if depth > limits.ARMY_NESTING:
        raise OverLimit(f"a roster's selections can be nested at most {limits.ARMY_NESTING} deep")
    for child in _children(selection):
        if child.get("type") == "model":
            yield child
        elif further_in := list(_models_beneath(child, by_stats, depth + 1)):
            yield from further_in
        elif by_stats and _has_stats(child):
            yield child


def _children(element: Element) -> list[Element]:
    return element.findall("{*}selections/{*}selection")


def _has_stats(selection: Element) -> bool:
    profiles = selection.iterfind("{*}profiles/{*}profile")
    return any(profile.get("typeName") in _STATS_OF_A_MODEL for profile in profiles)


def _item(selection: Element) -> Item:
    return Item(_name(selection), _number(selection))


def _name(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _number(selection: Element) -> int:
    number = selection.get("number", "1")
    if not re.fullmatch(r"[0-9]{1,6}", number):
        raise BadInput(f"{_name(selection)[:80]}: its number, {number[:20]!r}, is not a count")
    return int(number)
