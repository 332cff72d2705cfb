"""A pack's tables of house weapons and statuses. In a file, towers name their entries by id."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator

from companion.engine.content.packs import Id
from companion.engine.errors import BadInput
from companion.engine.model import IF_ANY, Frozen
from companion.engine.numbering import free_id
from companion.engine.words import unknown
from . import catalogue, options
from .house import Defined, HouseStatus, HouseWeapon
from .profiles import TowerProfile

D = TypeVar("D", bound=Defined)

_PUBLISHED = {*catalogue.WEAPONS, "heavy-rifle", "sprayer"}


def _own_id(key: str) -> str:
    if options.spelt(key) in _PUBLISHED:
        raise BadInput(f"{key!r} is a published weapon, which never changes; pick another id")
    if "=" in key or key != key.strip():
        raise BadInput("a weapon's id cannot hold '=', or begin or end with a space")
    return key


Weapons = Annotated[dict[Annotated[Id, AfterValidator(_own_id)], HouseWeapon], IF_ANY]
Statuses = Annotated[dict[Id, HouseStatus], IF_ANY]


class _Tables(Frozen):
    weapons: Weapons = {}
    statuses: Statuses = {}


def including(table: Mapping[str, D], more: Iterable[D]) -> dict[str, D]:
    """Each that it lacks gets an id of its own."""
    whole, held = dict(table), set(table.values())
    for one in dict.fromkeys(more):
        if one not in held:
            whole[free_id(one.name, {*whole, *_PUBLISHED})] = one
    return whole


def joined(mine: Mapping[str, D], theirs: Mapping[str, D]) -> dict[str, D]:
    """Theirs keep their ids where they can."""
    held = set(mine.values())
    fresh = {key: one for key, one in theirs.items() if key not in mine and one not in held}
    return including({**mine, **fresh}, theirs.values())


def with_definitions(fields: dict[str, Any]) -> dict[str, Any]:
    """Anything of the wrong shape is left for the pack's validation to name."""
    tables = _Tables.model_validate({k: fields[k] for k in _Tables.model_fields if k in fields})
    if not isinstance(towers := fields.get("towers"), dict):
        return fields
    defined = {}
    for key, tower in towers.items():
        try:
            defined[key] = _defined(tower, tables) if isinstance(tower, dict) else tower
        except BadInput as error:
            raise BadInput(f"towers.{key[:80]}: {error}") from None
    return {**fields, "towers": defined}


def _words(value: object) -> list[str]:
    fits = isinstance(value, list) and all(isinstance(word, str) for word in value)
    return value if isinstance(value, list) and fits else []


def _defined(tower: dict[str, Any], tables: _Tables) -> dict[str, Any]:
    tower = dict(tower)
    if "house_weapons" in tower:
        raise BadInput("define a house weapon under [weapons], and list its id in 'weapons'")
    if tables.weapons and (words := _words(tower.get("weapons"))):
        most = dict.fromkeys((*catalogue.WEAPONS, *tables.weapons), catalogue.MOST_OF_A_WEAPON)
        taken = options.read_options(words, "weapon", most)
        tower["weapons"] = [f"{k}={n}" for k, n in taken.items() if k not in tables.weapons]
        own = (key for key in Counter(taken).elements() if key in tables.weapons)
        tower["house_weapons"] = [tables.weapons[key] for key in own]
    if words := _words(tower.get("statuses")):
        for word in words:
            if word not in tables.statuses:
                raise BadInput(unknown("house status", word, tables.statuses))
        tower["statuses"] = [tables.statuses[word] for word in words]
    return tower


def with_ids(
    fields: dict[str, Any], towers: Mapping[str, TowerProfile], weapons: Weapons, statuses: Statuses
) -> dict[str, Any]:
    """The tables must hold all that the towers do."""
    ids: dict[Defined, str] = {one: key for t in (weapons, statuses) for key, one in t.items()}
    for key, tower in towers.items():
        written = fields["towers"][key]
        if written.pop("house_weapons", None):
            own = options.write_options(Counter(ids[one] for one in tower.house_weapons))
            written["weapons"] = [*tower.weapons, *own]
        if tower.statuses:
            written["statuses"] = [ids[one] for one in tower.statuses]
    return fields
