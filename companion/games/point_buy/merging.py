"""Adding one pack to another, so that every upgrade, child and wave still points where it did."""

from collections.abc import Callable, Iterable, Mapping
from graphlib import TopologicalSorter
from typing import Literal, NamedTuple, TypeVar

from companion.games.point_buy.naming import free_id, numbered
from companion.games.point_buy.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.scenario import Pack, Scenario
from companion.games.point_buy.sheet_cells import fold

OnClash = Literal["keep-both", "skip", "replace"]
Entry = TypeVar("Entry", TowerProfile, CreepProfile, Scenario)
Ids = Mapping[str, str]


class Merged(NamedTuple):
    pack: Pack
    clashes: list[str]  # names that both packs use, for different things


def merge(ours: Pack, theirs: Pack, on_clash: OnClash | None) -> Merged:
    """What is already there is not added again. With None, namesakes both keep their name."""
    clashes: list[str] = []

    def add(
        held: Mapping[str, Entry],
        coming: Mapping[str, Entry],
        links: Callable[[Entry], Iterable[str]],
        relink: Callable[[Entry, Ids], list[Entry]],
    ) -> tuple[dict[str, Entry], Ids]:
        entries = dict(held)
        ids: dict[str, str] = {}
        unclaimed: dict[str, list[str]] = {}
        for key, entry in held.items():
            unclaimed.setdefault(fold(entry.name), []).append(key)
        names = {*unclaimed, *(fold(entry.name) for entry in coming.values())}

        def claim(forms: list[Entry]) -> str | None:
            keys = unclaimed.get(fold(forms[0].name), [])
            if (same := next((key for key in keys if held[key] in forms), None)) is not None:
                keys.remove(same)
            return same

        def place(key: str, forms: list[Entry]) -> str:
            entry = forms[0]
            if (same := claim(forms)) is not None:
                return same
            if on_clash and (namesakes := unclaimed.get(fold(entry.name))):
                clashes.append(entry.name)
                if on_clash != "keep-both":
                    if on_clash == "replace":
                        entries[namesakes[0]] = entry
                    return namesakes.pop(0)
                for name in numbered(entry.name):
                    if (same := claim([form.but(name=name) for form in forms])) is not None:
                        return same
                    if fold(name) not in names:
                        names.add(fold(name))
                        entry = entry.but(name=name)
                        break
            key = free_id(key, entries) if key in entries else key
            entries[key] = entry
            return key

        for key in TopologicalSorter({k: links(e) for k, e in coming.items()}).static_order():
            ids[key] = place(key, relink(coming[key], ids))
        return {key: entries[key] for key in (*held, *(ids[k] for k in coming))}, ids

    towers, tower_ids = add(ours.towers, theirs.towers, lambda t: t.upgrades, _relink_tower)
    creeps, creep_ids = add(ours.creeps, theirs.creeps, lambda c: c.children, _relink_creep)

    def relink_scenario(scenario: Scenario, _: Ids) -> list[Scenario]:
        def moved(s: Scenario) -> Scenario:
            return s.but(
                towers=s.towers and _follow(s.towers, tower_ids),
                creeps=s.creeps and _follow(s.creeps, creep_ids),
                waves=tuple(_follow(wave, creep_ids) for wave in s.waves),
            )

        forms = [moved(pinned(scenario, theirs)), moved(scenario)]
        alone = (len(towers), len(creeps)) == (len(theirs.towers), len(theirs.creeps))
        return forms[::-1] if alone else forms

    scenarios, _ = add(ours.scenarios, theirs.scenarios, lambda _: (), relink_scenario)
    fields = {"towers": towers, "creeps": creeps, "scenarios": scenarios}
    return Merged(Pack.model_validate({**dict(ours), **fields}), clashes)


def pinned(scenario: Scenario, pack: Pack) -> Scenario:
    """With "all profiles" spelled out, so that it plays the same in a larger pack."""
    return scenario.but(
        towers=tuple(pack.towers) if scenario.towers is None else scenario.towers,
        creeps=tuple(pack.creeps) if scenario.creeps is None else scenario.creeps,
    )


def _follow(keys: Iterable[str], ids: Ids) -> tuple[str, ...]:
    return tuple(ids[key] for key in keys)


def _relink_tower(tower: TowerProfile, ids: Ids) -> list[TowerProfile]:
    return [tower.but(upgrades=_follow(tower.upgrades, ids))]


def _relink_creep(creep: CreepProfile, ids: Ids) -> list[CreepProfile]:
    broods = {str(k): b.but(units=_follow(b.units, ids)) for k, b in creep.broods.items()}
    return [creep.but(**broods)]
