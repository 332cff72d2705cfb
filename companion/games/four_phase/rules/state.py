"""A game of Four-Phase at one moment. Entities are keyed by id, and ordered by their `number`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, cast, overload

from pydantic import Field, model_validator

from companion.defence.maps.model import Map
from companion.defence.play import DefenceState, WavePlan
from companion.defence.towers import Source, Structure
from companion.engine.errors import Gone, Refused
from companion.engine.model import IF_ANY, Frozen
from companion.engine.rules.units import BY_NUMBER, Unit, Who
from ..content.profiles import (
    Arms,
    BuildingKind,
    BuildingProfile,
    EffectKind,
    Kind,
    MonsterProfile,
    Roster,
)
from ..content.scenario import HouseRules

# The Monsters phase has three steps.
Step = Literal["building", "poison", "resistance", "movement", "combat", "end"]

PLAYER = "player-1"  # the first player, who acts where an action names none
MONSTER_STEPS: tuple[Step, ...] = ("poison", "resistance", "movement")
PHASES: dict[Step, str] = {
    "building": "Building",
    "poison": "Monsters",
    "resistance": "Monsters",
    "movement": "Monsters",
    "combat": "Combat",
    "end": "End of turn",
}


class Player(Frozen):
    name: str
    gold: int = 0
    kills: int = 0
    bounty: int = 0  # all the gold that their kills have paid


class Marker(Frozen):
    """One monster's dose of a status: how strong it is, and who inflicted it.

    It does not say which status. `Monster.markers` keeps it under an `EffectKind`, and
    `content.effects.STATUSES` has the `Status` for that key. The players' own named markers are
    not these: they are plain `Status`es, which `defence/markers.py` keeps.
    """

    source: Source  # who is credited if its poison kills
    amount: int = 1  # poison's strength, or inches of slowing; 1 for knock-down
    element: str | None = None  # of the attack that inflicted it, which modifies poison's roll


class Monster(Unit):
    wounds: int  # that it has left
    markers: dict[EffectKind, Marker] = Field(default_factory=dict)
    # This turn's move in inches. It is fixed as movement begins, so that a trap's slowing or
    # knock-down changes only the next move. It is None outside movement, and for a monster that
    # began the step with no marker, and so makes its full move.
    pace: int | None = None
    acted: bool = False  # its poison, or its attack on a gate, is settled for this step

    def with_status(self, kind: EffectKind, marker: Marker | None) -> Self:
        """Return it with this marker for an effect. None takes the effect off."""
        markers = dict(self.markers)
        if marker is None:
            markers.pop(kind, None)
        else:
            markers[kind] = marker
        return self.replace(markers=markers)


class Building(Structure):
    """A tower, a trap or a gate on the table."""

    kind: BuildingKind
    level: int = 1
    xp: int = 0
    wounds: int = 0  # that a gate has left
    # This step's attacks. Each field holds the id of the monster attacked, once for each time.
    rolled: tuple[str, ...] = ()  # attacks that the app rolled, hit or miss
    # Successes that the players reported. One real attack may be in both of the first two.
    wounded: tuple[str, ...] = ()  # the monster was wounded by the attack itself
    affected: tuple[str, ...] = ()  # the effect landed on it
    splashed: tuple[str, ...] = ()  # it was wounded by splash
    # Hits among `rolled` whose splash was handed over to the players, because they switched to
    # real dice before the app had rolled it.
    handed: tuple[str, ...] = ()

    @property
    def has_fired(self) -> bool:
        """Whether it has attacked in this step."""
        return bool(self.rolled or self.wounded or self.affected or self.splashed)

    def reloaded(self) -> Self:
        """Return it with this step's attacks forgotten."""
        return self.replace(rolled=(), wounded=(), affected=(), splashed=(), handed=())


class Splashing(Frozen):
    """The question that a splash tower's hit raises: who else is in range?"""

    tower: str  # its id
    target: Who  # the monster that was hit, which may have died of it


class Plan(WavePlan):
    """What is on sale, where waves come from, and when they stop."""

    profiles: dict[Kind, tuple[str, ...]]  # ids of buildings on sale and of monsters to roll from
    income: int  # gold for each player, in every turn after the first


class Game(DefenceState[Monster]):
    """The whole state of a game of Four-Phase."""

    unit_word = "monster"

    roster: Roster
    plan: Plan
    rules: HouseRules
    map: Annotated[Map | None, IF_ANY] = None  # None if the players laid out their own table
    players: dict[str, Player]
    lives: int
    starting_lives: int
    step: Step = "building"
    turn: int = 1
    counter: int = 1  # the turn counter on the table, which a wave sets back to 1
    wave: int = 0  # the last one placed
    coming: tuple[str, ...] = ()  # the next wave's profile ids
    held_over: int = 0  # how many of those, at the front, are left from earlier waves
    buildings: dict[str, Building] = {}
    monsters: dict[str, Monster] = {}
    leaks: int = 0  # how many monsters have reached the exit
    overrun: int = 0  # leaks while playing on with no life left
    reported: bool = False  # the players have reported a real roll in this step
    switching: bool = False  # a switch to app dice is waiting for this step to end
    splashes: tuple[Splashing, ...] = ()  # still to be asked about, in order

    @model_validator(mode="before")
    @classmethod
    def _read_terrain(cls, fields: Any) -> Any:
        """Read a stored `terrain` as the map. A journal that is played on from one holds both."""
        if not isinstance(fields, dict) or "terrain" not in fields:
            return fields
        others = {key: value for key, value in fields.items() if key != "terrain"}
        return {"map": fields["terrain"], **others}

    @property
    def question(self) -> Splashing | None:
        """The splash that the players must answer for now, if there is one."""
        return self.splashes[0] if self.splashes else None

    @property
    def more_waves(self) -> bool:
        """Whether the last wave is still to be placed."""
        return self.plan.last_wave is None or self.wave < self.plan.last_wave

    @property
    def next_wave_in(self) -> int | None:
        """How many more ends of turn until a wave is placed, or None if none is to come."""
        if not (self.more_waves or self.coming):
            return None
        return self.rules.interval + 1 - self.counter

    def player(self, key: str) -> Player:
        """Return the player with this id, or refuse the action."""
        if key not in self.players:
            raise Refused("This game has no such player.")
        return self.players[key]

    def building(self, key: str) -> Building:
        """Return the building with this id, or refuse the action."""
        if key not in self.buildings:
            raise Gone("That building is no longer on the table.")
        return self.buildings[key]

    def buildings_in_order(self) -> list[Building]:
        return sorted(self.buildings.values(), key=BY_NUMBER)

    @overload
    def profile_of(self, unit: Building) -> BuildingProfile: ...
    @overload
    def profile_of(self, unit: Monster) -> MonsterProfile: ...
    def profile_of(self, unit: Building | Monster) -> BuildingProfile | MonsterProfile:
        if isinstance(unit, Monster):
            return self.roster.monsters[unit.profile]
        return cast(BuildingProfile, self.roster.of(unit.kind)[unit.profile])

    def arms(self, building: Building) -> Arms:
        """Return the profile that a trap, or a tower at its level, attacks with."""
        if building.kind == "gates":
            raise Refused("A gate makes no attack.")
        if building.kind == "traps":
            return self.roster.traps[building.profile]
        return self.roster.towers[building.profile].at(building.level)

    @property
    def units(self) -> Mapping[str, Monster]:
        return self.monsters

    def with_units(self, units: dict[str, Monster], freed: tuple[int, ...]) -> Self:
        return self.replace(monsters=units, freed=freed)

    @property
    def structures(self) -> Mapping[str, Building]:
        return self.buildings

    def name_of(self, unit: Monster) -> str:
        return self.roster.monsters[unit.profile].name
