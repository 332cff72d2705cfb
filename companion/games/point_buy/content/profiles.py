"""Tower and creep profiles.

A profile is a kind of tower or creep. Its "options" are its weapons, abilities or traits, and its
"links" are the profiles that it names: upgrades or children. A field is "stated" if a file or a
spreadsheet gave it, and a stated price overrides the sum of the options.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle, islice
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from companion.engine.content.appearance import Colour, Icon
from companion.engine.content.links import Ids, follow
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.content.packs import Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import IF_ANY, Count, Frozen, Name, Note, Positive, derived
from companion.engine.rules.statuses import Status
from companion.engine.words import unknown
from . import catalogue, options
from .house import MOST_STATUSES, MOST_WEAPONS, Defined, HouseStatus, HouseWeapon, Inches
from .options import Counts, counted
from .statuses import BROUGHT_BY, STATUSES

Kind = Literal["towers", "creeps"]

# A profile from a spreadsheet has this among its stated fields if its row gave a price, whether
# or not that differs from the price of its options.
PRICED = "priced"


def _valid_options(kind: str, most: Counts) -> AfterValidator:
    """Return a validator that checks a list of options, and puts it in its standard form."""

    def standardise(written: tuple[str, ...]) -> tuple[str, ...]:
        return options.write_options(options.read_options(written, kind, most))

    return AfterValidator(standardise)


def _refuse_namesakes(plural: str, definitions: Iterable[Defined]) -> None:
    names = [definition.name for definition in definitions]
    for name in names:
        if names.count(name) > 1:
            raise BadInput(f"a tower cannot have two house {plural} called {name}")


class TowerProfile(MiniatureProfile):
    link_name = "upgrade"

    weapons: Annotated[tuple[str, ...], _valid_options("weapon", options.WEAPON_LIMITS)] = ()
    abilities: Annotated[tuple[str, ...], _valid_options("ability", options.ABILITY_LIMITS)] = ()
    weapon_names: Annotated[dict[str, Name], IF_ANY] = {}  # its names for published weapons, by id
    house_weapons: Annotated[tuple[HouseWeapon, ...], IF_ANY] = ()  # one for each that it carries
    statuses: Annotated[tuple[HouseStatus, ...], IF_ANY] = ()  # that its hits bring
    upgrades: tuple[str, ...] = ()
    # Whether it is an upgrade that keeps the miniature of the tower that it is made from.
    same_miniature: Annotated[StrictBool, IF_ANY] = False
    # The id of the miniature that plays it in a cast game. Others may have models of that too.
    played_by: Annotated[Id | None, IF_ANY] = None
    models: Count | None = None  # miniatures owned; None if they are not counted
    stated_cost: Positive | None = None  # overrides the cost of its options
    icon: Icon = "tower"
    colour: Colour = "blue"
    scale: Note = ""  # such as "28 mm"
    note: Note = ""

    def __hash__(self) -> int:
        # Not of every field, since `weapon_names` is a dict and cannot be hashed.
        return hash((self.name, self.weapons, self.abilities))

    @model_validator(mode="after")
    def _house_rules_fit(self) -> Self:
        for key in self.weapon_names:
            if key not in catalogue.WEAPONS:
                raise BadInput(f"weapon_names: {unknown('weapon', key, catalogue.WEAPONS)}")
        if len(self.house_weapons) > MOST_WEAPONS or len(self.statuses) > MOST_STATUSES:
            raise OverLimit(
                f"a tower can have at most {MOST_WEAPONS} house weapons"
                f" and {MOST_STATUSES} house statuses"
            )
        _refuse_namesakes("weapons", set(self.house_weapons))  # it may carry one several times
        _refuse_namesakes("statuses", self.statuses)
        return self

    @property
    def has_house_rules(self) -> bool:
        """Whether it plays otherwise than as published. A weapon's name makes no difference."""
        return bool(self.definitions)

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
        if self.stated_cost:
            return self.stated_cost
        house_cost = sum(definition.cost for definition in self.definitions)
        return options.tower_cost(counted(self.weapons + self.abilities), house_cost)

    @property
    def sale_price(self) -> int:
        return options.sale_price(self.cost)

    def upgrade_price(self, to: "TowerProfile") -> int:
        return max(0, to.cost - self.cost)

    def for_another_miniature(self) -> Self:
        return super().for_another_miniature().replace(played_by=None)

    @property
    def links(self) -> tuple[str, ...]:
        return self.upgrades

    def relinked(self, ids: Ids) -> Self:
        return self.replace(upgrades=follow(self.upgrades, ids))

    def updated(self, by: Self, ids: Ids) -> Self:
        """Return this tower with the fields that the imported tower `by` states.

        The price of `by` becomes a stated cost only if the options do not add up to it.
        """
        stated = by.model_fields_set
        tower = super().updated(by, ids)
        tower = tower.replace(
            weapons=options.reticked(tower.weapons, by.weapons, stated),
            abilities=options.reticked(tower.abilities, by.abilities, stated),
        )
        if PRICED in stated and by.cost == self.stated_cost:
            return tower.replace(stated_cost=self.stated_cost)

        without_override = tower.replace(stated_cost=None)
        # A sheet's price may include the house rules that it cannot name.
        keeps_house_rules = self.definitions and "house_weapons" not in stated
        if keeps_house_rules and without_override.cost == tower.cost:
            tower = without_override

        price_came_without_options = "stated_cost" in stated and "weapons" not in stated
        if not price_came_without_options:
            return tower
        if without_override.cost == by.cost:
            return without_override
        return tower.replace(stated_cost=by.cost)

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
        """How many it carries of each weapon, by id, in the profile's order."""
        house_counts = Counter(weapon.key for weapon in self.house_weapons)
        return {**counted(self.weapons), **house_counts}

    @derived
    def arms(self) -> Mapping[str, catalogue.Weapon]:
        """The weapons that it carries, by id, in the profile's order."""
        return {key: self._work_out_weapon(key) for key in self.carried}

    @derived
    def shots(self) -> Counts:
        """The number of shots that it has in a turn, by weapon id."""
        return {key: copies * self.arms[key].shots for key, copies in self.carried.items()}

    def weapon(self, key: str) -> catalogue.Weapon:
        """Return a weapon as this tower carries it, renamed or doubled.

        The rules and the screens look a weapon up nowhere else.
        """
        return self.arms.get(key) or self._work_out_weapon(key)

    def _work_out_weapon(self, key: str) -> catalogue.Weapon:
        if key in catalogue.WEAPONS:
            weapon = catalogue.WEAPONS[key]
        else:
            house_weapons = {house.key: house for house in self.house_weapons}
            weapon = house_weapons[key].stats
        if key in self.weapon_names:
            weapon = weapon._replace(name=self.weapon_names[key])
        return weapon.doubled() if "titan" in self.abilities else weapon


class Brood(Frozen):
    """The units that a creep brings, in the order in which they come."""

    units: Annotated[tuple[str, ...], Field(min_length=1)]
    rate: Positive = 1  # how many come in a turn
    position: Literal["set", "random"] = "set"

    @model_validator(mode="after")
    def _rate_fits(self) -> Self:
        if self.rate > len(self.units):
            raise BadInput(f"the rate runs from 1 to the number of units, {len(self.units)}")
        return self


class CreepProfile(MiniatureProfile):
    link_name = "child"

    traits: Annotated[tuple[str, ...], _valid_options("trait", options.TRAIT_LIMITS)] = ()
    summoning: Brood | None = None
    splitting: Brood | None = None
    transport: Brood | None = None
    models: Count | None = None  # miniatures owned; None if they are not counted
    stated_value: Positive | None = None  # overrides the value of its traits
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
        """The broods that it has, by kind."""
        broods: dict[catalogue.BroodKind, Brood] = {}
        if self.summoning:
            broods["summoning"] = self.summoning
        if self.splitting:
            broods["splitting"] = self.splitting
        if self.transport:
            broods["transport"] = self.transport
        return broods

    @property
    def children(self) -> list[str]:
        """The ids of the units in all its broods, each as often as it comes."""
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
        """Return this creep with the fields that the imported creep `by` states.

        The price of `by` becomes a stated value only if the traits do not add up to it.
        """
        stated = by.model_fields_set
        creep = super().updated(by, ids)
        creep = creep.replace(traits=options.reticked(creep.traits, by.traits, stated))
        for kind, their_brood in by.broods.items():
            own_brood = self.broods.get(kind)
            if own_brood and "units" not in their_brood.model_fields_set:
                # It says how many children there are, but not which.
                units = tuple(islice(cycle(own_brood.units), len(their_brood.units)))
                creep = creep._with_brood(kind, own_brood).with_units(kind, units)
        if PRICED in stated and by.value == self.stated_value:
            return creep.replace(stated_value=self.stated_value)

        price_came_without_options = "stated_value" in stated and "traits" not in stated
        if not price_came_without_options:
            return creep
        without_override = creep.replace(stated_value=None)
        if without_override.value == by.value:
            return without_override
        return creep.replace(stated_value=by.value)

    def with_stats_of(self, usual: Self) -> Self:
        creep = super().with_stats_of(usual)
        return creep.replace(
            summoning=self.summoning,
            splitting=self.splitting,
            transport=self.transport,
            scale=self.scale,
        )

    def with_units(self, kind: catalogue.BroodKind, units: tuple[str, ...]) -> Self:
        """Return a copy whose brood of this kind has these units. With none, the brood goes."""
        if not units:
            return self._with_brood(kind, None)
        brood = self.broods.get(kind) or Brood(units=units)
        rate = min(brood.rate, len(units))
        return self._with_brood(kind, brood.replace(units=units, rate=rate))

    def _with_brood(self, kind: catalogue.BroodKind, brood: Brood | None) -> Self:
        match kind:
            case "summoning":
                return self.replace(summoning=brood)
            case "splitting":
                return self.replace(splitting=brood)
            case "transport":
                return self.replace(transport=brood)

    @derived
    def value(self) -> int:
        if self.stated_value:
            return self.stated_value
        units: dict[str, int] = {kind: len(brood.units) for kind, brood in self.broods.items()}
        return options.creep_value({**counted(self.traits), **units})

    @derived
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
        """The range of each attack that it makes on a tower."""
        ranges = catalogue.CREEP_STUN_RANGE
        return tuple(inches for trait, inches in ranges.items() if self.has(trait))

    @derived
    def explosion(self) -> int:
        """The radius of its explosion, or 0."""
        return self.has("explode") * catalogue.EXPLOSION_RANGE


Profile = TowerProfile | CreepProfile


def price_of(profile: Profile) -> int:
    """Return a tower's cost, or a creep's value."""
    return profile.cost if isinstance(profile, TowerProfile) else profile.value
