"""From a pack to a roster's rows."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from companion.engine.numbering import free_id
from companion.engine.sheets.cells import is_blank, is_total
from companion.engine.sheets.one_line import read_line
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import SheetCell
from companion.engine.words import fold
from ..profiles import CreepProfile, TowerProfile
from ..roster import Roster
from .cells import SNIPER_RIFLE
from .columns import HEADINGS, LAYOUT
from .name_lists import count_in

_ALWAYS_WRITTEN = ("name", "kind", "options", "value", "models")
# A character at which a line might be divided into cells when it is read back.
_CELL_SEPARATOR = re.compile(r"[,;|]")
# A character that has a meaning of its own in a list of names.
_LIST_PUNCTUATION = re.compile(r"[;,=]")

_Cells = dict[str, SheetCell]  # one row, by field


def roster_rows(roster: Roster) -> list[list[SheetCell]]:
    """Return a header, then a row for each profile. An optional column is there only if used."""
    writer = _RowWriter(roster)
    rows = [writer.tower_row(key) for key in roster.towers]
    rows += [writer.creep_row(key) for key in roster.creeps]
    used = [
        field
        for field in HEADINGS
        if field in _ALWAYS_WRITTEN or any(row.get(field) for row in rows)
    ]
    header: list[SheetCell] = [HEADINGS[field][0] for field in used]
    body = [[row.get(field) for field in used] for row in rows]
    return [header, *body]


def roster_lines(roster: Roster) -> list[str] | None:
    """Return lines such as `Goblin : 1`, or None if they cannot say all that there is to say."""
    creeps = roster.creeps.values()
    if roster.towers or _needs_ids(roster):
        return None
    if not all(map(_fits_a_line, creeps)):
        return None
    return [f"{creep.name} : {creep.value}" for creep in creeps]


def _fits_a_line(creep: CreepProfile) -> bool:
    """Return whether a creep has only a name and a stated value, and would read back as such.

    A line cannot say that its value is computed, so it would come back as a stated one.
    """
    name = creep.name
    if not creep.stated_value or creep != CreepProfile(name=name, stated_value=creep.stated_value):
        return False
    if not name[0].isalnum() or is_total(name):
        return False
    if Reader(LAYOUT).header_score(_CELL_SEPARATOR.split(name)):
        return False
    return read_line([f"{name} : 1"], LAYOUT).fields == {"name": name, "value": "1"}


class _RowWriter:
    """Makes the row of each of a roster's profiles."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.profiles = _profiles_by_kind(roster)
        self.ids = _ids_to_write(roster) if _needs_ids(roster) else {}
        self.creep_names = {fold(creep.name) for creep in roster.creeps.values()}

    def tower_row(self, key: str) -> _Cells:
        tower = self.roster.towers[key]
        row = self._common_cells("tower", key, tower.weapons + tower.abilities, tower.stated_cost)
        row["upgrades"] = "; ".join(self._links("tower", tower.upgrades))
        if tower.same_miniature:
            row["same_miniature"] = "yes"
        return row

    def creep_row(self, key: str) -> _Cells:
        creep = self.roster.creeps[key]
        broods = [f"{kind}={len(brood.units)}" for kind, brood in creep.broods.items()]
        row = self._common_cells("creep", key, [*creep.traits, *broods], creep.stated_value)
        for kind, brood in creep.broods.items():
            entries = self._links("creep", brood.units)
            settings = brood.model_dump(exclude={"units"}, exclude_defaults=True)
            entries += [f"{setting}={value}" for setting, value in settings.items()]
            row[kind] = "; ".join(entries)
        return row

    def _common_cells(
        self, kind: str, key: str, options: Iterable[str], stated_price: int | None
    ) -> _Cells:
        """Return the cells that both kinds have.

        Value is empty unless the price is stated, so that it follows any edit to the options.
        """
        profile = self.profiles[kind][key]
        looks = {"icon", "colour", "scale", "note"}
        return {
            "name": profile.name,
            "kind": kind,
            # With no comma, a sniper and a rifle would be read back as one weapon.
            "options": SNIPER_RIFLE.sub(r"\1, \2", " ".join(options)),
            "value": stated_price,
            "models": profile.models,
            "id": self.ids.get((kind, key)),
            **profile.model_dump(include=looks, exclude_defaults=True),
        }

    def _links(self, kind: str, keys: Iterable[str]) -> list[str]:
        """Return the names or ids by which to list these profiles, with a run as "Imp x2"."""
        links = []
        for key, run in groupby(keys):
            name = self.ids.get((kind, key), self.profiles[kind][key].name)
            times = len(list(run))
            counted = f"{name} x{times}"
            # "Imp x2" would be read as a profile of that name, if there is one.
            if times == 1 or fold(counted) in self.creep_names:
                links += [name] * times
            else:
                links.append(counted)
        return links


def _profiles_by_kind(roster: Roster) -> dict[str, Mapping[str, TowerProfile | CreepProfile]]:
    return {"tower": roster.towers, "creep": roster.creeps}


def _needs_ids(roster: Roster) -> bool:
    """Return whether names alone would be unclear, as some are shared or cannot be listed."""
    names: list[str] = []
    for profiles in _profiles_by_kind(roster).values():
        of_this_kind = {fold(profile.name) for profile in profiles.values()}
        if len(of_this_kind) < len(profiles):
            return True
        names += of_this_kind
    has_upgrades = any(tower.upgrades for tower in roster.towers.values())
    has_children = any(creep.children for creep in roster.creeps.values())
    if not has_upgrades and not has_children:
        return False
    return any(map(_is_unclear_in_a_list, names))


def _is_unclear_in_a_list(name: str) -> bool:
    return bool(_LIST_PUNCTUATION.search(name) or count_in(name) or is_blank(name))


def _ids_to_write(roster: Roster) -> dict[tuple[str, str], str]:
    """Return what goes in each profile's Id column, by its kind and its key in the pack."""
    ids = {}
    taken = {"none"}  # it would be read as an empty cell
    for kind, profiles in _profiles_by_kind(roster).items():
        for key, profile in profiles.items():
            ids[kind, key] = free_id(profile.name, taken)
            taken.add(ids[kind, key])
    return ids
