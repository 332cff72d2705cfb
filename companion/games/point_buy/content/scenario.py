"""House rules, scenarios and packs.

A "pack" is a collection of profiles and scenarios. A "definition" is a house weapon or status.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from companion.defence.maps.shape import Shape
from companion.defence.maps.words import MapWords
from companion.defence.scenario import DefencePack, WaveScenario
from companion.defence.waves import Candidate
from companion.engine.content.lending import PlainUnit
from companion.engine.content.links import Ids
from companion.engine.content.merging import Merger
from companion.engine.content.packs import BaseRoster, Id, Item
from companion.engine.distances import distance
from companion.engine.model import IF_ANY, Count, Frozen, Positive, checked
from companion.engine.reference import Switch
from companion.engine.rules.statuses import Status
from companion.engine.words import count, some, tallied, times
from . import builder, house_tables, same_miniature, upgrading
from .house import Defined, HouseStatus, HouseWeapon, Replacements
from .options import names_of
from .profiles import CreepProfile, Profile, TowerProfile, price_of
from .roster import Roster
from .statuses import STATUSES
from .variant import Variant

MOST_STARTING_DICE = 20


class HouseRules(Frozen):
    """The players' answers where the rules leave a choice. `SWITCHES` words the questions."""

    income: Literal["round", "wave"] = "round"
    first_wave: Literal["after-building", "before-building"] = "after-building"
    statuses: Literal["any-hit", "damage"] = "any-hit"
    miniatures: Literal["wait", "fit"] = "wait"
    heading: Literal["marker", "random"] = "marker"
    entry: Literal["single", "groups"] = "single"


SWITCHES = (
    Switch(
        "entry",
        "How do creeps enter?",
        {"single": "One each turn", "groups": "In groups, so that a wave is in within three turns"},
    ),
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
        {"marker": "Towards the exit", "random": "In a random direction (d12 clock face)"},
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
    # Whether a tower that is not in `towers` is off sale even as the upgrade of one that is.
    listed_upgrades_only: Annotated[bool, IF_ANY] = False
    rules: HouseRules = HouseRules()
    variant: Variant = Variant()

    def for_sale(self, roster: Roster) -> list[str]:
        """Return the ids of the towers that can be bought, rather than only upgraded to."""
        chosen = dict.fromkeys(self.chosen(roster, "towers"))
        return [key for key in chosen if not roster.towers[key].same_miniature]

    def roster_in_play(self, roster: Roster) -> Roster:
        """Return the profiles as a game has them: each tower with the upgrades that are on sale."""
        towers = roster.towers
        if self.listed_upgrades_only:
            on_sale = self.chosen(roster, "towers")
            off_sale = {key: None for key in towers if key not in on_sale}
            towers = {key: tower.relinked(off_sale) for key, tower in towers.items()}
        return Roster(towers=towers, creeps=roster.creeps)

    @property
    def defenders(self) -> Sequence[str]:
        return self.variant.players

    @property
    def map_shape(self) -> Shape:
        return self.variant.map_shape

    @property
    def map_words(self) -> MapWords:
        return self.variant.map_words

    def ids_listed(self, kind: str) -> list[str]:
        keys = super().ids_listed(kind)
        if kind == "creeps":
            for path in self.variant.paths:
                keys += path.creeps
        return keys

    def relinked(self, kind: str, ids: Ids) -> Self:
        variant = self.variant.relinked(ids) if kind == "creeps" else self.variant
        return super().relinked(kind, ids).replace(variant=variant)

    def check(self, roster: BaseRoster) -> None:
        super().check(roster)
        self.check_power(lambda key: roster.of("creeps")[key].value)


def _redefined_table(
    table: Mapping[str, Defined], replacements: Replacements
) -> dict[str, Defined]:
    """Return a table of definitions after the replacements. One replaced by None is dropped."""
    redefined = {}
    for key, definition in table.items():
        if replacement := replacements.get(definition, definition):
            redefined[key] = replacement
    return redefined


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
        """Return the pack with these definitions in its tables, and all that its towers have."""
        definitions: list[Defined] = []
        for tower in self.towers.values():
            definitions += tower.definitions
        definitions += more
        weapons = [weapon for weapon in definitions if isinstance(weapon, HouseWeapon)]
        statuses = [status for status in definitions if isinstance(status, HouseStatus)]
        return self.replace(
            weapons=house_tables.including(self.weapons, weapons),
            statuses=house_tables.including(self.statuses, statuses),
        )

    def definition_ids(self) -> dict[Defined, str]:
        """Return every house weapon and status that it holds, with its id."""
        return {
            definition: key for table in self._house_tables() for key, definition in table.items()
        }

    def _house_tables(self) -> list[Mapping[str, Defined]]:
        """Return the table of house weapons and that of house statuses, both complete."""
        whole = self.defining()
        return [whole.weapons, whole.statuses]

    def redefined(self, replacements: Replacements) -> Self:
        """Return it with house weapons and statuses replaced, in its tables and on every tower."""
        if all(old == new for old, new in replacements.items()):
            return self
        towers = {key: builder.redefined(tower, replacements) for key, tower in self.towers.items()}
        return checked(
            self,
            towers=towers,
            weapons=_redefined_table(self.weapons, replacements),
            statuses=_redefined_table(self.statuses, replacements),
        )

    def agreed_with(self, theirs: Self, merger: Merger) -> tuple[Self, Self]:
        """Return this pack and `theirs`, changed so that no two different definitions share a name.

        The merger decides, as for profiles: theirs gets a number, or one replaces the other.
        """
        for_ours: dict[Defined, Defined] = {}
        for_theirs: dict[Defined, Defined] = {}
        tables = zip(self._house_tables(), theirs._house_tables(), strict=True)
        for our_table, their_table in tables:
            settled, new_ids = merger.add(our_table, their_table)
            for key, definition in our_table.items():
                for_ours[definition] = settled[key]
            for key, new_id in new_ids.items():
                if new_id:
                    for_theirs[their_table[key]] = settled[new_id]
        return self.redefined(for_ours), theirs.redefined(for_theirs)

    def merged(self, theirs: Self, merger: Merger) -> Self:
        ours, theirs = self.agreed_with(theirs, merger)
        whole = super(Pack, ours).merged(theirs, merger)
        towers = upgrading.following(ours.towers, whole.towers)
        merged = whole.replace(
            towers=towers,
            weapons=house_tables.joined(ours.weapons, theirs.weapons),
            statuses=house_tables.joined(ours.statuses, theirs.statuses),
        )
        # An upgrade is of no use if its base was passed over for one of the same name.
        arrived = [merger.ids["towers"][key] for key in theirs.bases("towers")]
        attached = merged.bases("towers")
        for key in arrived:
            if key and key not in ours.towers and key not in attached:
                merged = merged.without_profile("towers", key)
        return merged

    def with_upgrades(self, towers: Iterable[str]) -> Self:
        return checked(self, towers=upgrading.with_upgrades(self.towers, towers))

    def is_ready_made(self, kind: str, key: str) -> bool:
        base = self.bases(kind).get(key)
        return base is not None and key in upgrading.ready_made(self.towers, base)

    def with_profiles(self, kind: str, profiles: Mapping[str, Any]) -> Self:
        """Add or replace profiles. The upgrades that keep a tower's miniature follow that tower."""
        pack = super().with_profiles(kind, profiles)
        if kind != "towers":
            return pack
        return pack.replace(towers=upgrading.following(self.towers, pack.towers))

    def without_profile(self, kind: str, key: str) -> Self:
        """Delete a profile. A tower takes with it the upgrades that it came with."""
        going = [key]
        if kind == "towers" and key in self.towers:
            came_with = upgrading.came_with(self.towers, self.miniature_of(key))
            going += came_with.intersection(same_miniature.followers(self.towers, key))
        pack = self
        for each in going:
            pack = super(Pack, pack).without_profile(kind, each)
        return pack

    def beyond_a_roster(self) -> list[str]:
        profiles: list[Profile] = [*self.towers.values(), *self.creeps.values()]
        has_definitions = self.weapons or self.statuses
        extras = list(super().beyond_a_roster())
        if has_definitions or any(profile.has_house_rules for profile in profiles):
            extras.append("house rules (weapons, their names, statuses and moves)")
        elif any(tower.weapon_names for tower in self.towers.values()):
            extras.append("the names of weapons")
        return extras

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.creeps)

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        for key, creep in self.creeps.items():
            unit = PlainUnit.looking(
                creep.appearance,
                creep.name,
                health=creep.health,
                bounty=creep.value,
                note=creep.note,
            )
            yield key, unit
        for key, tower in self.towers.items():
            if not tower.same_miniature:
                yield key, PlainUnit.looking(tower.appearance, tower.name, note=tower.note)

    @classmethod
    def plain_statuses(cls) -> Iterable[Status]:
        return (status.plain() for status in STATUSES.values())

    def item(self, kind: str, profile: Profile) -> Item:
        if isinstance(profile, TowerProfile):
            price_name = "cost"
            price_of_options = profile.replace(stated_cost=None).cost
            details = self._tower_details(profile)
        else:
            price_name = "value"
            price_of_options = profile.replace(stated_value=None).value
            details = self._creep_details(profile)
        price = price_of(profile)
        is_stated = price != price_of_options

        remarks = []
        if is_stated:
            remarks.append(f"stated; its options come to {price_of_options}")
        if profile.models is not None:
            remarks.append(count(profile.models, "model"))
        if isinstance(profile, TowerProfile) and profile.same_miniature:
            remarks.append("an upgrade on the same miniature")
        if profile.has_house_rules:
            remarks.append("house rules")
        facts = {price_name: price, "models": profile.models, "stated": is_stated}
        points = count(price, "point")
        return Item(kind, profile.name, profile.appearance, points, remarks, facts, details)

    def _tower_details(self, tower: TowerProfile) -> list[str]:
        """Return a line that names its options, and one for its upgrades if it has any."""
        names = [times(tower.weapon(key).name, copies) for key, copies in tower.carried.items()]
        if tower.abilities:
            names.append(names_of(tower.abilities))
        names += [status.name for status in tower.statuses]
        lines = [", ".join(names) or "No weapons"]
        if tower.upgrades:
            upgrades = [self.towers[key].name for key in tower.upgrades]
            lines.append(f"Upgrades to {some(upgrades, most=5)}")
        return lines

    def _creep_details(self, creep: CreepProfile) -> list[str]:
        """Return a line with its stats and traits, and one for each brood."""
        stats = f"Health {creep.health}, move {distance(creep.move)}"
        if creep.traits:
            stats += f", {names_of(creep.traits)}"
        lines = [stats]
        for kind, brood in creep.broods.items():
            units = tallied(self.creeps[key].name for key in brood.units)
            lines.append(f"{kind.capitalize()}: {units}")
        return lines
