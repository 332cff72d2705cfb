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

# The ids of the published weapons, and the other names that two of them go by.
_PUBLISHED = {*catalogue.WEAPONS, "heavy-rifle", "sprayer"}


def _own_id(key: str) -> str:
    """Refuse an id that a house weapon cannot have."""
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
    """Return the table with these definitions too. Each that it lacked gets an id of its own."""
    whole = dict(table)
    present = set(table.values())
    for definition in dict.fromkeys(more):
        if definition not in present:
            whole[free_id(definition.name, {*whole, *_PUBLISHED})] = definition
    return whole


def joined(mine: Mapping[str, D], theirs: Mapping[str, D]) -> dict[str, D]:
    """Return both tables as one. Their definitions keep their ids where those are free."""
    present = set(mine.values())
    whole = dict(mine)
    for key, definition in theirs.items():
        if key not in mine and definition not in present:
            whole[key] = definition
    return including(whole, theirs.values())


def with_definitions(fields: dict[str, Any]) -> dict[str, Any]:
    """Return a file's fields with each tower holding its house definitions, and not their ids.

    Anything of the wrong shape is left for the pack's validation to name.
    """
    tables = _Tables.model_validate(
        {table: fields[table] for table in _Tables.model_fields if table in fields}
    )
    towers = fields.get("towers")
    if not isinstance(towers, dict):
        return fields
    defined = {}
    for key, tower in towers.items():
        try:
            defined[key] = _defined(tower, tables) if isinstance(tower, dict) else tower
        except BadInput as error:
            raise BadInput(f"towers.{key[:80]}: {error}") from None
    return {**fields, "towers": defined}


def _texts(value: object) -> list[str]:
    """Return the value if it is a list of texts, and otherwise an empty list."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    return []


def _defined(tower: dict[str, Any], tables: _Tables) -> dict[str, Any]:
    """Return one tower's fields with the definitions that its ids name."""
    tower = dict(tower)
    if "house_weapons" in tower:
        raise BadInput("define a house weapon under [weapons], and list its id in 'weapons'")
    weapons = _texts(tower.get("weapons"))
    if tables.weapons and weapons:
        most = dict.fromkeys((*catalogue.WEAPONS, *tables.weapons), catalogue.MOST_OF_A_WEAPON)
        published = []
        house = []
        for key, copies in options.read_options(weapons, "weapon", most).items():
            if key in tables.weapons:
                house += [tables.weapons[key]] * copies
            else:
                published.append(f"{key}={copies}")
        tower["weapons"] = published
        tower["house_weapons"] = house
    if statuses := _texts(tower.get("statuses")):
        for key in statuses:
            if key not in tables.statuses:
                raise BadInput(unknown("house status", key, tables.statuses))
        tower["statuses"] = [tables.statuses[key] for key in statuses]
    return tower


def with_ids(
    fields: dict[str, Any], towers: Mapping[str, TowerProfile], weapons: Weapons, statuses: Statuses
) -> dict[str, Any]:
    """Put ids in place of the towers' definitions, in a pack's dumped fields, and return those.

    It is the inverse of `with_definitions`. The two tables must hold all that the towers do.
    """
    weapon_ids = {weapon: key for key, weapon in weapons.items()}
    status_ids = {status: key for key, status in statuses.items()}
    for key, tower in towers.items():
        written = fields["towers"][key]
        if written.pop("house_weapons", None):
            counts = Counter(weapon_ids[weapon] for weapon in tower.house_weapons)
            written["weapons"] = [*tower.weapons, *options.write_options(counts)]
        if tower.statuses:
            written["statuses"] = [status_ids[status] for status in tower.statuses]
    return fields
