"""Changing a roster or a pack. Each function gives a new one that still hangs together."""

from typing import Any, Literal, TypeVar

from companion.defence.scenario import without
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.numbering import free_id, unused_name
from companion.games.point_buy.content.profiles import CreepProfile, Roster, TowerProfile
from companion.games.point_buy.content.scenario import Pack, Scenario

Kind = Literal["towers", "creeps"]
Profile = TowerProfile | CreepProfile
R = TypeVar("R", bound=Roster)


def profiles(roster: Roster, kind: Kind) -> dict[str, Any]:
    return roster.towers if kind == "towers" else roster.creeps


def price(profile: Profile) -> int:
    return profile.cost if isinstance(profile, TowerProfile) else profile.value


def links(profile: Profile) -> list[str]:
    """The upgrades or children that it names."""
    return list(profile.upgrades) if isinstance(profile, TowerProfile) else profile.children


def put(roster: R, kind: Kind, key: str, profile: Profile) -> R:
    known = {**profiles(roster, kind), key: profile}
    if circle := _way_back(known, key):
        role = "upgrade" if kind == "towers" else "child"
        names = " > ".join(known[step].name for step in circle)
        raise BadInput(f"{profile.name} cannot be its own {role}: {names}.")
    return checked(roster, **{kind: known})


def _way_back(known: dict[str, Profile], start: str) -> list[str]:
    ways, seen = [[start]], set()
    for way in ways:
        for step in links(known[way[-1]]):
            if step == start:
                return [*way, step]
            if step in known and step not in seen:
                seen.add(step)
                ways.append([*way, step])
    return []


def relinked(profile: Profile, to: dict[str, str | None]) -> Profile:
    """With each link renamed as in `to`, or dropped where that gives None."""

    def mapped(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new for key in keys if (new := to.get(key, key)))

    if isinstance(profile, TowerProfile):
        return profile.replace(upgrades=tuple(dict.fromkeys(mapped(profile.upgrades))))
    broods: dict[str, Any] = {
        kind: brood.replace(units=units, rate=min(brood.rate, len(units))) if units else None
        for kind, brood in profile.broods.items()
        for units in [mapped(brood.units)]
    }
    return profile.replace(**broods)


def family(roster: Roster, kind: Kind, key: str) -> list[str]:
    """The profile and all that it leads to, each after those that it names."""
    known, done, waiting = profiles(roster, kind), dict[str, None](), [key]
    while waiting:
        if missing := [link for link in links(known[waiting[-1]]) if link not in done]:
            waiting.append(missing[0])
        else:
            done[waiting.pop()] = None
    return list(done)


def bring(into: R, source: Roster, kind: Kind, key: str) -> tuple[R, str]:
    """Copy a profile with its upgrades or children. Any that are there already are reused."""
    known, moved = dict(profiles(into, kind)), dict[str, str | None]()
    present = {profile: its_key for its_key, profile in known.items()}
    for member in family(source, kind, key):
        profile = relinked(profiles(source, kind)[member], moved)
        if profile not in present:
            present[profile] = free_id(profile.name, known)
            known[present[profile]] = profile
        moved[member] = present[profile]
    return checked(into, **{kind: known}), present[profile]


def copy(roster: R, kind: Kind, profile: Profile) -> tuple[R, str]:
    """Add a profile under a name and an id that nothing else has."""
    known = profiles(roster, kind)
    name = unused_name(profile.name, {other.name for other in known.values()})
    key = free_id(name, known)
    return put(roster, kind, key, profile.replace(name=name)), key


def _named_by(scenario: Scenario, kind: Kind) -> list[str]:
    lists = (*scenario.waves, *(path.creeps for path in scenario.variant.paths))
    in_waves = [key for keys in lists for key in keys] if kind == "creeps" else []
    return [*(getattr(scenario, kind) or ()), *in_waves]


def users(pack: Pack, kind: Kind, key: str) -> list[str]:
    """The names of the profiles and scenarios that would lose this one."""
    return [
        *(other.name for other in profiles(pack, kind).values() if key in links(other)),
        *(
            scenario.name
            for scenario in pack.scenarios.values()
            if key in _named_by(scenario, kind)
        ),
    ]


def delete(pack: Pack, kind: Kind, key: str) -> Pack:
    def pruned(scenario: Scenario) -> Scenario:
        scenario = scenario.dropping(kind, key, kind == "creeps")
        if kind == "creeps":
            paths = tuple(p.replace(creeps=without(p.creeps, key)) for p in scenario.variant.paths)
            scenario = scenario.replace(variant=scenario.variant.replace(paths=paths))
        return scenario

    left = {k: relinked(p, {key: None}) for k, p in profiles(pack, kind).items() if k != key}
    scenarios = {name: pruned(scenario) for name, scenario in pack.scenarios.items()}
    return checked(pack, **{kind: left}, scenarios=scenarios)
