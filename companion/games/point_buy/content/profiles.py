"""Tower and creep profiles, and the roster that ties them together."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import cycle, islice
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from companion.defence.waves import Candidate, Need
from companion.engine import limits
from companion.engine.content.appearance import Colour, Icon
from companion.engine.content.links import Ids, circle, follow
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.content.packs import BaseRoster, Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import IF_ANY, Count, Frozen, Name, Note, Positive, derived
from companion.engine.rules.statuses import Status
from companion.engine.words import unknown
from . import catalogue, options
from .house import MOST_STATUSES, MOST_WEAPONS, Defined, HouseStatus, HouseWeapon, Inches
from .options import Counts, counted
from .statuses import BROUGHT_BY, STATUSES

Kind = Literal["towers", "creeps"]

# Among the fields that a sheet's profile states: its row gave a price, override or not.
PRICED = "priced"


def _written(kind: str, most: Counts) -> AfterValidator:
    return AfterValidator(
        lambda words: options.write_options(options.read_options(words, kind, most))
    )


class TowerProfile(MiniatureProfile):
    link_name = "upgrade"

    weapons: Annotated[tuple[str, ...], _written("weapon", options.WEAPON_LIMITS)] = ()
    abilities: Annotated[tuple[str, ...], _written("ability", options.ABILITY_LIMITS)] = ()
    weapon_names: Annotated[dict[str, Name], IF_ANY] = {}  # its own, for published weapons
    house_weapons: Annotated[tuple[HouseWeapon, ...], IF_ANY] = ()  # one for each that it carries
    statuses: Annotated[tuple[HouseStatus, ...], IF_ANY] = ()  # that its hits bring
    upgrades: tuple[str, ...] = ()
    models: Count | None = None
    stated_cost: Positive | None = None
    icon: Icon = "tower"
    colour: Colour = "blue"
    scale: Note = ""  # such as "28 mm"
    note: Note = ""

    def __hash__(self) -> int:  # a dict has none
        return hash((self.name, self.weapons, self.abilities))

    @model_validator(mode="after")
    def _house_rules_fit(self) -> Self:
        for key in self.weapon_names:
            if key not in catalogue.WEAPONS:
                raise BadInput(f"weapon_names: {unknown('weapon', key, catalogue.WEAPONS)}")
        if len(self.house_weapons) > MOST_WEAPONS or len(self.statuses) > MOST_STATUSES:
            most = f"{MOST_WEAPONS} house weapons and {MOST_STATUSES} house statuses"
            raise OverLimit(f"a tower can have at most {most}")
        for what, held in (("weapons", set(self.house_weapons)), ("statuses", self.statuses)):
            for name, many in Counter(one.name for one in held).items() if held else ():
                if many > 1:
                    raise BadInput(f"a tower cannot have two house {what} called {name}")
        return self

    @property
    def has_house_rules(self) -> bool:
        return bool(self.weapon_names or self.house_weapons or self.statuses)

    @property
    def definitions(self) -> tuple[Defined, ...]:
        """Its house weapons, each as often as it is carried, and its house statuses."""
        return (*self.house_weapons, *self.statuses)

    def has(self, ability: str) -> int:
        """Return how many times it has an ability. An id that is no ability's is a `KeyError`."""
        if ability not in catalogue.ABILITIES:
            raise KeyError(ability)
        return counted(self.abilities).get(ability, 0)

    @derived
    def cost(self) -> int:
        house = sum(one.cost for one in (*self.house_weapons, *self.statuses))
        return self.stated_cost or options.tower_cost(counted(self.weapons + self.abilities), house)

    @property
    def sale_price(self) -> int:
        return options.sale_price(self.cost)

    def upgrade_price(self, to: "TowerProfile") -> int:
        return max(0, to.cost - self.cost)

    @property
    def links(self) -> tuple[str, ...]:
        return self.upgrades

    def relinked(self, ids: Ids) -> Self:
        return self.replace(upgrades=follow(self.upgrades, ids))

    def updated(self, by: Self, ids: Ids) -> Self:
        tower = super().updated(by, ids)
        tower = tower.replace(
            weapons=options.reticked(tower.weapons, by.weapons, by.model_fields_set),
            abilities=options.reticked(tower.abilities, by.abilities, by.model_fields_set),
        )
        if PRICED in by.model_fields_set and by.cost == self.stated_cost:
            return tower.replace(stated_cost=self.stated_cost)
        # A sheet's price may include the house rules that it cannot name.
        if "house_weapons" not in by.model_fields_set and (self.house_weapons or self.statuses):
            computed = tower.replace(stated_cost=None)
            tower = computed if computed.cost == tower.cost else tower
        if by.model_fields_set & {"stated_cost", "weapons"} != {"stated_cost"}:
            return tower
        computed = tower.replace(stated_cost=None)  # a price came without the options behind it
        return computed if computed.cost == by.cost else tower.replace(stated_cost=by.cost)

    def with_stats_of(self, usual: Self) -> Self:
        return super().with_stats_of(usual).replace(upgrades=self.upgrades, scale=self.scale)

    def without_repeats(self) -> Self:
        return self.replace(upgrades=tuple(dict.fromkeys(self.upgrades)))

    @derived
    def inflicts(self) -> tuple[Status, ...]:
        """The statuses that its hits bring: those of its abilities, and then its house ones."""
        published = [STATUSES[key] for key, ability in BROUGHT_BY.items() if self.has(ability)]
        return (*published, *self.statuses)

    @derived
    def carried(self) -> Counts:
        """How many of each weapon, in the profile's order."""
        return {**counted(self.weapons), **Counter(one.key for one in self.house_weapons)}

    @derived
    def arms(self) -> Mapping[str, catalogue.Weapon]:
        """Those that it carries, in the same order."""
        return {key: self._work_out_weapon(key) for key in self.carried}

    @derived
    def shots(self) -> Counts:
        """In a turn, by weapon."""
        return {key: many * self.arms[key].shots for key, many in self.carried.items()}

    def weapon(self, key: str) -> catalogue.Weapon:
        """As this tower carries it. The rules and the screens look a weapon up nowhere else."""
        return self.arms.get(key) or self._work_out_weapon(key)

    def _work_out_weapon(self, key: str) -> catalogue.Weapon:
        weapon = catalogue.WEAPONS.get(key) or {w.key: w for w in self.house_weapons}[key].stats
        if key in self.weapon_names:
            weapon = weapon._replace(name=self.weapon_names[key], house="house name")
        return weapon.doubled() if "titan" in self.abilities else weapon


class Brood(Frozen):
    """The units that a creep brings, in the order in which they come."""

    units: Annotated[tuple[str, ...], Field(min_length=1)]
    rate: Positive = 1
    position: Literal["set", "random"] = "set"

    @model_validator(mode="after")
    def _rate_fits(self) -> Self:
        if self.rate > len(self.units):
            raise BadInput(f"the rate runs from 1 to the number of units, {len(self.units)}")
        return self


class CreepProfile(MiniatureProfile):
    link_name = "child"

    traits: Annotated[tuple[str, ...], _written("trait", options.TRAIT_LIMITS)] = ()
    summoning: Brood | None = None
    splitting: Brood | None = None
    transport: Brood | None = None
    models: Count | None = None
    stated_value: Positive | None = None
    stated_move: Annotated[Inches | None, IF_ANY] = None  # a house rule, which has no price
    icon: Icon = "walker"
    colour: Colour = "orange"
    scale: Note = ""  # such as "28 mm"
    note: Note = ""

    @property
    def has_house_rules(self) -> bool:
        return bool(self.stated_move)

    def has(self, trait: str) -> int:
        """Return how many times it has a trait. An id that is no trait's is a `KeyError`."""
        if trait not in catalogue.TRAITS:
            raise KeyError(trait)
        return counted(self.traits).get(trait, 0)

    def is_immune_to(self, status: Status) -> bool:
        return bool(status.immunity and self.has(status.immunity))

    @derived
    def broods(self) -> Mapping[catalogue.BroodKind, Brood]:
        return {kind: brood for kind in catalogue.BROODS if (brood := getattr(self, kind))}

    @property
    def children(self) -> list[str]:
        return [unit for brood in self.broods.values() for unit in brood.units]

    @property
    def links(self) -> list[str]:
        return self.children

    def relinked(self, ids: Ids) -> Self:
        creep = self
        for kind, brood in self.broods.items():
            creep = creep.with_units(kind, follow(brood.units, ids))
        return creep

    def updated(self, by: Self, ids: Ids) -> Self:
        creep = super().updated(by, ids)
        creep = creep.replace(traits=options.reticked(creep.traits, by.traits, by.model_fields_set))
        for kind, brood in by.broods.items():
            if "units" not in brood.model_fields_set and (mine := self.broods.get(kind)):
                # It says how many children there are, but not which.
                units = tuple(islice(cycle(mine.units), len(brood.units)))
                creep = creep.replace(**{str(kind): mine}).with_units(kind, units)
        if PRICED in by.model_fields_set and by.value == self.stated_value:
            return creep.replace(stated_value=self.stated_value)
        if by.model_fields_set & {"stated_value", "traits"} != {"stated_value"}:
            return creep
        computed = creep.replace(stated_value=None)  # a price came without the options behind it
        return computed if computed.value == by.value else creep.replace(stated_value=by.value)

    def with_stats_of(self, usual: Self) -> Self:
        creep = super().with_stats_of(usual)
        return creep.replace(
            summoning=self.summoning,
            splitting=self.splitting,
            transport=self.transport,
            scale=self.scale,
        )

    def with_units(self, kind: catalogue.BroodKind, units: tuple[str, ...]) -> Self:
        if not units:
            return self.replace(**{str(kind): None})
        brood = self.broods.get(kind) or Brood(units=units)
        rate = min(brood.rate, len(units))
        return self.replace(**{str(kind): brood.replace(units=units, rate=rate)})

    @derived
    def value(self) -> int:
        units: dict[str, int] = {kind: len(brood.units) for kind, brood in self.broods.items()}
        return self.stated_value or options.creep_value({**counted(self.traits), **units})

    @property
    def health(self) -> int:
        return catalogue.BASE_HEALTH + self.has("extra-health")

    @derived
    def move(self) -> int:
        if self.stated_move:
            return self.stated_move
        if self.has("fast"):
            return catalogue.FAST_MOVE
        return catalogue.SLOW_MOVE if self.has("slow") else catalogue.MOVE

    @derived
    def stun_ranges(self) -> tuple[int, ...]:
        """One for each attack that it makes on a tower."""
        return tuple(n for trait, n in catalogue.CREEP_STUN_RANGE.items() if self.has(trait))

    @derived
    def explosion(self) -> int:
        """The radius of its explosion, or 0."""
        return self.has("explode") * catalogue.EXPLOSION_RANGE


Profile = TowerProfile | CreepProfile


def price_of(profile: Profile) -> int:
    return profile.cost if isinstance(profile, TowerProfile) else profile.value


class Roster(BaseRoster):
    """Profiles by id. Every upgrade and child that one names is here too."""

    kinds = ("towers", "creeps")

    towers: dict[Id, TowerProfile] = {}
    creeps: dict[Id, CreepProfile] = {}

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        list(_leaves_first("tower", "upgrade", {k: t.upgrades for k, t in self.towers.items()}))
        children = {key: creep.children for key, creep in self.creeps.items()}
        descendants: dict[str, int] = {}
        for key in _leaves_first("creep", "child", children):
            descendants[key] = sum(1 + descendants[child] for child in children[key])
            if descendants[key] > limits.DESCENDANTS:
                raise OverLimit(
                    f"creep {key!r} brings {descendants[key]:,} others in all;"
                    f" the limit is {limits.DESCENDANTS}"
                )
        return self

    def house_statuses(self) -> list[HouseStatus]:
        """Those that its towers bring, one of each name."""
        held = {one.name: one for _, tower in sorted(self.towers.items()) for one in tower.statuses}
        return [held[name] for name in sorted(held)]

    def statuses_in_play(self) -> list[Status]:
        """Return every status that its creeps can be given: published ones, then house ones."""
        return [*STATUSES.values(), *self.house_statuses()]

    def candidates(self, among: Iterable[str]) -> list[Candidate]:
        every = self._candidates
        return [every[key] for key in among]

    @derived
    def _candidates(self) -> Mapping[str, Candidate]:
        creeps = self.creeps.items()
        return {k: Candidate(k, c.name, c.value, c.models, self._brings(k)) for k, c in creeps}

    def _brings(self, key: str) -> tuple[Need, ...]:
        brought = self.brought_by({key: 1}).items() if self.creeps[key].broods else ()
        return tuple(Need(k, n, owned) for k, n in brought if (owned := self.creeps[k].models))

    def brought_by(self, parents: Mapping[str, int]) -> Counter[str]:
        """Their children, and theirs. A creep with no miniature is left out, so it brings none."""
        brought: Counter[str] = Counter()
        while parents:
            children: Counter[str] = Counter()
            for key, many in parents.items():
                for child in self.creeps[key].children if self.creeps[key].models != 0 else ():
                    children[child] += many
            brought.update(children)
            parents = children
        return brought

    def with_descendants(self, creeps: Iterable[str]) -> list[str]:
        found = list(dict.fromkeys(creeps))
        seen = set(found)
        for key in found:
            fresh = [c for c in dict.fromkeys(self.creeps[key].children) if c not in seen]
            seen.update(fresh)
            found += fresh
        return found


def _leaves_first(kind: str, link: str, links: Mapping[str, Iterable[str]]) -> Iterator[str]:
    for key, targets in links.items():
        for target in targets:
            if target not in links:
                raise BadInput(f"{link} of {key!r}: {unknown(kind, target, links)}")
    try:
        yield from TopologicalSorter(links).static_order()
    except CycleError as error:
        steps = circle(error.args[1][::-1])
        raise BadInput(f"a {kind} cannot be its own {link}: {steps}") from None
