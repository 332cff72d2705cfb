"""From a pack to a roster's rows."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from companion.engine.numbering import free_id
from companion.engine.sheets.cells import is_blank, is_total
from companion.engine.sheets.lines import read_line
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import SheetCell
from companion.engine.words import fold
from ..profiles import CreepProfile, Roster, TowerProfile
from .cells import SNIPER_RIFLE, count_in
from .columns import HEADINGS, LAYOUT

_ALWAYS = ("name", "kind", "options", "value", "models")


def roster_rows(roster: Roster) -> list[list[SheetCell]]:
    """A header, then a row a profile. An optional column is there only if it is used."""
    ids = _ids(roster)
    taken = {fold(profile.name) for profile in roster.creeps.values()}

    def names(kind: str, keys: Iterable[str]) -> list[str]:
        profiles = roster.towers if kind == "tower" else roster.creeps
        runs = [(ids.get((kind, k), profiles[k].name), len(list(run))) for k, run in groupby(keys)]
        # "Imp x2" would be read as a profile of that name, if there is one.
        return [
            "; ".join([name] * times)
            if times == 1 or fold(f"{name} x{times}") in taken
            else f"{name} x{times}"
            for name, times in runs
        ]

    rows = []
    for key, tower in roster.towers.items():
        row = _shared("tower", tower, tower.weapons + tower.abilities, tower.stated_cost)
        row["upgrades"] = "; ".join(names("tower", tower.upgrades))
        rows.append(row | {"id": ids.get(("tower", key))})
    for key, creep in roster.creeps.items():
        broods = [f"{kind}={len(brood.units)}" for kind, brood in creep.broods.items()]
        row = _shared("creep", creep, (*creep.traits, *broods), creep.stated_value)
        for kind, brood in creep.broods.items():
            settings = brood.model_dump(exclude={"units"}, exclude_defaults=True)
            row[kind] = "; ".join(
                names("creep", brood.units) + [f"{k}={v}" for k, v in settings.items()]
            )
        rows.append(row | {"id": ids.get(("creep", key))})
    used = [f for f in HEADINGS if f in _ALWAYS or any(row.get(f) for row in rows)]
    return [[HEADINGS[f][0] for f in used], *([row.get(f) for f in used] for row in rows)]


def roster_lines(roster: Roster) -> list[str] | None:
    """`Goblin : 1` lines, if they can say all that there is to say."""
    creeps = roster.creeps.values()
    plain = all(
        creep == CreepProfile(name=creep.name, stated_value=creep.stated_value)
        and creep.name[0].isalnum()
        and not Reader(LAYOUT).header_score(re.split(r"[,;|]", creep.name))
        and not is_total(creep.name)
        and read_line([f"{creep.name} : 1"], LAYOUT).fields == {"name": creep.name, "value": "1"}
        for creep in creeps
    )
    if roster.towers or not plain or _ids(roster):
        return None
    return [f"{creep.name} : {creep.value}" for creep in creeps]


def _shared(
    kind: str, profile: TowerProfile | CreepProfile, taken: Iterable[str], stated: int | None
) -> dict[str, SheetCell]:
    """Return the cells that both kinds have.

    Value is empty unless the price is stated, so that it follows the options if they are edited.
    """
    looks = profile.model_dump(include={"icon", "colour", "scale", "note"}, exclude_defaults=True)
    words = SNIPER_RIFLE.sub(r"\1, \2", " ".join(taken))
    row: dict[str, SheetCell] = {"name": profile.name, "kind": kind, "options": words}
    return {**row, "value": stated, "models": profile.models, **looks}


def _ids(roster: Roster) -> dict[tuple[str, str], str]:
    """An id for every profile, but only if names alone would be unclear."""
    kinds: dict[str, Mapping[str, TowerProfile | CreepProfile]]
    kinds = {"tower": roster.towers, "creep": roster.creeps}
    linked = any(tower.upgrades for tower in roster.towers.values())
    linked = linked or any(creep.children for creep in roster.creeps.values())
    names = [(kind, fold(p.name)) for kind, profiles in kinds.items() for p in profiles.values()]
    unclear = linked and any(
        re.search(r"[;,=]", name) or count_in(name) or is_blank(name) for _, name in names
    )
    if not unclear and len(set(names)) == len(names):
        return {}
    ids: dict[tuple[str, str], str] = {}
    taken = {"none"}  # it would be read as an empty cell
    for kind, profiles in kinds.items():
        for key, profile in profiles.items():
            ids[kind, key] = free_id(profile.name, taken)
            taken.add(ids[kind, key])
    return ids
