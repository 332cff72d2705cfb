"""House rules, scenarios and packs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from companion.defence.scenario import DefencePack, WaveScenario
from companion.defence.waves import Candidate
from companion.engine.content.lending import PlainUnit
from companion.engine.content.links import Ids
from companion.engine.content.merging import Merger
from companion.engine.content.packs import BaseRoster, Id, Item
from companion.engine.distances import distance
from companion.engine.model import Count, Frozen, Positive, checked
from companion.engine.reference import Switch
from companion.engine.rules.statuses import Status
from companion.engine.words import count, some, tallied, times
from . import builder, house_tables
from .house import Defined, HouseStatus, HouseWeapon, Replacements
from .options import names_of
from .profiles import Profile, Roster, TowerProfile, price_of
from .statuses import STATUSES
from .variant import Variant

MOST_STARTING_DICE = 20


class HouseRules(Frozen):
    income: Literal["round", "wave"] = "round"
    first_wave: Literal["after-building", "before-building"] = "after-building"
    statuses: Literal["any-hit", "damage"] = "any-hit"
    miniatures: Literal["wait", "fit"] = "wait"
    heading: Literal["marker", "random"] = "marker"


SWITCHES = (
    Switch(
        "income",
        "When do towers with income pay?",
        {"round": "After every defender turn", "wave": "Once, after each wave"},
    ),
    Switch(
        "first_wave",
        "When do you learn the first wave?",
        {"after-building": "After building", "before-building": "Before building, like the rest"},
    ),
    Switch(
        "statuses",
        "When do poison, stun and the like take hold?",
        {"any-hit": "On any hit", "damage": "Only when the hit does damage"},
    ),
    Switch(
        "miniatures",
        "What if a wave needs more miniatures than you own?",
        {"wait": "Creeps wait until one is free", "fit": "Roll waves to fit what you own"},
    ),
    Switch(
        "heading",
        "Which way do creeps move?",
        {"marker": "Towards the objective", "random": "In a random direction (d12 clock face)"},
    ),
)


class Scenario(WaveScenario):
    wave_kind = "creeps"

    lives: Positive = 10  # or flags
    points: Count = 60
    # Above 0, the starting points are this many d6 plus the cheapest tower.
    points_dice: Annotated[int, Field(ge=0, le=MOST_STARTING_DICE, strict=True)] = 0
    # The profiles on sale and in rolled waves. None is all that the pack has.
    towers: tuple[str, ...] | None = None
    creeps: tuple[str, ...] | None = None
    rules: HouseRules = HouseRules()
    variant: Variant = Variant()

    def named(self, kind: str) -> list[str]:
        paths = self.variant.paths if kind == "creeps" else ()
        return [*super().named(kind), *(key for path in paths for key in path.creeps)]

    def relinked(self, kind: str, ids: Ids) -> Self:
        variant = self.variant.relinked(ids) if kind == "creeps" else self.variant
        return super().relinked(kind, ids).replace(variant=variant)

    def check(self, roster: BaseRoster) -> None:
        super().check(roster)
        self.check_power(lambda key: roster.of("creeps")[key].value)


class Pack(DefencePack, Roster):
    game = "point-buy"

    # What the builder offers. A tower holds a copy of each that it has.
    weapons: house_tables.Weapons = {}
    statuses: house_tables.Statuses = {}
    scenarios: dict[Id, Scenario] = {}

    @classmethod
    def from_written(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return house_tables.with_definitions(fields)

    def written(self) -> dict[str, Any]:
        whole = self.defining()
        fields = super(Pack, whole).written()
        return house_tables.with_ids(fields, whole.towers, whole.weapons, whole.statuses)

    def defining(self, *more: Defined) -> Self:
        """With these in its tables, and all that its towers have brought from elsewhere."""
        held = [
            *(one for t in self.towers.values() for one in t.definitions),
            *more,
        ]
        weapons = (one for one in held if isinstance(one, HouseWeapon))
        statuses = (one for one in held if isinstance(one, HouseStatus))
        return self.replace(
            weapons=house_tables.including(self.weapons, weapons),
            statuses=house_tables.including(self.statuses, statuses),
        )

    def definition_ids(self) -> dict[Defined, str]:
        """Return every house weapon and status that it holds, with its id."""
        return {one: key for table in self._house_tables() for key, one in table.items()}

    def _house_tables(self) -> list[Mapping[str, Defined]]:
        whole = self.defining()
        return [whole.weapons, whole.statuses]

    def redefined(self, replacements: Replacements) -> Self:
        """Return it with house weapons and statuses replaced, in its tables and on every tower."""
        if all(old == new for old, new in replacements.items()):
            return self

        def table(held: Mapping[str, Defined]) -> dict[str, Defined]:
            return {key: now for key, one in held.items() if (now := replacements.get(one, one))}

        towers = {key: builder.redefined(tower, replacements) for key, tower in self.towers.items()}
        return checked(
            self, towers=towers, weapons=table(self.weapons), statuses=table(self.statuses)
        )

    def agreed_with(self, theirs: Self, merger: Merger) -> tuple[Self, Self]:
        """Return this pack and theirs, once namesakes among their definitions are settled.

        The merger's rule decides, as for profiles: theirs is numbered, or one replaces the other.
        """
        for_ours: dict[Defined, Defined] = {}
        for_theirs: dict[Defined, Defined] = {}
        for held, coming in zip(self._house_tables(), theirs._house_tables(), strict=True):
            settled, ids = merger.add(held, coming)
            for_ours |= {one: settled[key] for key, one in held.items()}
            for_theirs |= {coming[key]: settled[new] for key, new in ids.items() if new}
        return self.redefined(for_ours), theirs.redefined(for_theirs)

    def merged(self, theirs: Self, merger: Merger) -> Self:
        ours, theirs = self.agreed_with(theirs, merger)
        whole = super(Pack, ours).merged(theirs, merger)
        return whole.replace(
            weapons=house_tables.joined(ours.weapons, theirs.weapons),
            statuses=house_tables.joined(ours.statuses, theirs.statuses),
        )

    def beyond_a_roster(self) -> list[str]:
        profiles: list[Profile] = [*self.towers.values(), *self.creeps.values()]
        house = self.weapons or self.statuses or any(p.has_house_rules for p in profiles)
        what = "house rules (weapons, their names, statuses and moves)"
        return [*super().beyond_a_roster(), *[what] * bool(house)]

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.creeps)

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        for key, c in self.creeps.items():
            yield key, PlainUnit.looking(c.appearance, c.name, health=c.health, bounty=c.value)
        for key, tower in self.towers.items():
            yield key, PlainUnit.looking(tower.appearance, tower.name)

    @classmethod
    def plain_statuses(cls) -> Iterable[Status]:
        return (status.plain() for status in STATUSES.values())

    def item(self, kind: str, profile: Profile) -> Item:
        if isinstance(profile, TowerProfile):
            fact, computed = "cost", profile.replace(stated_cost=None).cost
        else:
            fact, computed = "value", profile.replace(stated_value=None).value
        price, models = price_of(profile), profile.models
        stated = price != computed
        remarks = [f"stated; its options come to {computed}"] * stated
        remarks += [] if models is None else [count(models, "model")]
        remarks += ["house rules"] * profile.has_house_rules
        facts = {fact: price, "models": models, "stated": stated}
        points, details = count(price, "point"), self._details(profile)
        return Item(kind, profile.name, profile.appearance, points, remarks, facts, details)

    def _details(self, profile: Profile) -> list[str]:
        if isinstance(profile, TowerProfile):
            upgrades = some([self.towers[key].name for key in profile.upgrades], 5)
            names = [times(profile.weapon(key).name, n) for key, n in profile.carried.items()]
            names += [names_of(profile.abilities), *(one.name for one in profile.statuses)]
            taken = ", ".join(filter(None, names)) or "No weapons"
            return [taken, *[f"Upgrades to {upgrades}"] * bool(upgrades)]
        stats = f"Health {profile.health}, move {distance(profile.move)}"
        broods = [
            f"{kind.capitalize()}: {tallied(self.creeps[key].name for key in brood.units)}"
            for kind, brood in profile.broods.items()
        ]
        return [", ".join(filter(None, [stats, names_of(profile.traits)])), *broods]
