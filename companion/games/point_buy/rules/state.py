"""A game of Point-Buy at one moment. Entities are keyed by id, and ordered by their `number`.

A "profile" is a kind of tower or creep, and a field of that name holds its id in the roster. A
"brood" is the units that a creep summons, carries or splits into. The "agenda" is the list of
consequences still to be worked out (see `agenda.py`).
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, overload

from pydantic import Field, field_serializer, field_validator

from companion.defence.maps.model import Map
from companion.defence.play import DefenceState, WavePlan
from companion.defence.towers import Source, Structure
from companion.engine.errors import Gone
from companion.engine.model import IF_ANY, Frozen
from companion.engine.money import Money
from companion.engine.rules.statuses import Status
from companion.engine.rules.units import BY_NUMBER, Unit
from ..content.catalogue import Aura, BroodKind
from ..content.house import HouseStatus
from ..content.profiles import CreepProfile, TowerProfile
from ..content.roster import Roster
from ..content.scenario import HouseRules
from ..content.statuses import STATUSES, status_order
from ..content.variant import Variant

PLAYER = "player-1"  # the first, who is in every game
LANE = "lane-1"  # likewise
COMMANDER = "commander"  # a seat with no purse, so not one of `Game.players`

# "muster" shows a first wave that was rolled after building; "over" follows the last wave.
Phase = Literal["setup", "muster", "enemy", "defender", "over"]


class Player(Frozen):
    """A defender, with the ids of their purse and their lane."""

    name: str
    purse: str
    lane: str
    kills: int = 0
    bounty: Money = 0  # all that they have earned, which is their score


class Lane(Frozen):
    """A route for creeps, with the lives at its end. Players share one, or have one each."""

    lives: int
    starting_lives: int
    queue: tuple[str, ...] = ()  # profile ids, next first
    leaks: int = 0
    overrun: int = 0  # leaks while playing on with no life left
    dropped: int = 0  # flags on the ground
    sent: tuple[str, ...] = ()  # bought by rivals; they join the queue when the wave starts
    out: bool = False  # no more creeps come
    fell: tuple[int, int] | None = None  # the wave and turn of its last life, in a contest

    @property
    def coming(self) -> tuple[str, ...]:
        """The profiles of all that have yet to enter, next first."""
        return self.queue + self.sent


class HeldStatus(Frozen):
    """A status on a creep.

    A published one is stored as its key. A house one is stored whole, so that a game never has
    to look one up.
    """

    kind: Status
    source: Source  # who gets the kill, if its damage takes the last health
    turns: int  # ticks still to come if it counts those, or else enemy turns that have yet to end

    @field_validator("kind", mode="before")
    @classmethod
    def _read_kind(cls, stored: Any) -> Any:
        if isinstance(stored, dict):
            return HouseStatus.model_validate(stored)
        if isinstance(stored, str) and stored in STATUSES:
            return STATUSES[stored]
        return stored

    @field_serializer("kind")
    def _write_kind(self, kind: Status) -> str | dict[str, Any]:
        return kind.key if kind.is_published else kind.model_dump(mode="json")


class Tower(Structure):
    """A tower on the table."""

    renamed: bool = False  # by a player, so an upgrade keeps its name
    priority: str = ""  # a note of what it aims at; empty for the nearest to the exit
    buffed: bool = False  # the players say that it stands near a tower with buffs
    stunned: bool = False
    fired: tuple[str, ...] = ()  # a weapon id for each shot made this turn


class Creep(Unit):
    """A creep on the table."""

    lane: str
    health: int
    statuses: dict[str, HeldStatus] = Field(default_factory=dict)  # by key, in no order
    auras: tuple[Aura, ...] = ()  # those that the players say it stands in
    stock: dict[BroodKind, int] = {}  # units still to be summoned or unloaded
    holding: bool = False  # skips this turn's summoning and unloading
    heading: int | None = None  # o'clock, if the app has rolled one for this turn
    flag: bool = False  # it carries one
    path: str | None = None  # None until it takes one at the junction

    @property
    def loses_turn(self) -> bool:
        if not self.statuses:
            return False
        return any(held.kind.loses_turn for held in self.statuses.values())

    def statuses_in_order(self) -> list[HeldStatus]:
        """Return its statuses in the order in which they tick, end and are shown."""
        statuses = list(self.statuses.values())
        if len(statuses) > 1:
            statuses.sort(key=lambda held: status_order(held.kind))
        return statuses

    def turns_of(self, key: str) -> int:
        """Return the turns that a status has left on it, or 0 if it does not have that one."""
        held = self.statuses.get(key)
        return held.turns if held else 0

    def with_status(self, kind: Status, source: Source, turns: int) -> Self:
        """Return the creep with this status, replacing any of its kind. 0 turns removes it."""
        if not turns:
            return self.without_status(kind.key)
        held = HeldStatus(kind=kind, source=source, turns=turns)
        return self.replace(statuses={**self.statuses, kind.key: held})

    def without_status(self, key: str) -> Self:
        statuses = dict(self.statuses)
        statuses.pop(key, None)
        return self.replace(statuses=statuses)


class StartingRoll(Frozen):
    """The question of what the dice for the starting points show."""

    kind: Literal["starting-roll"] = "starting-roll"
    dice: int
    bonus: int  # added to each player's share of the roll: the cheapest tower's cost


class StartingPoints(Frozen):
    """What the players were given at the start, so that Play again can divide it among more."""

    total: int
    bonus: int = 0  # added to each player's share
    least: int = 0  # that any player gets


class Explosion(Frozen):
    """The question of which creeps an explosion catches."""

    kind: Literal["explosion"] = "explosion"
    creep: str  # its name and number; it has left the table
    radius: int  # in inches
    source: Source  # who killed it, and so gets any kills that the explosion makes
    lane: str = LANE


class CreepStun(Frozen):
    """The question of which tower a creep stuns, if any."""

    kind: Literal["creep-stun"] = "creep-stun"
    creep: str  # its name and number
    range: int
    hit: bool = False  # the app has rolled, and it hit
    lane: str = LANE


class Children(Frozen):
    """The step that places units which a creep summons, unloads or splits into."""

    kind: Literal["children"] = "children"
    parent: str  # its name and number
    lane: str
    brood: BroodKind
    units: tuple[str, ...]  # profile ids
    random: bool  # they go to random positions around the parent
    path: str | None = None  # the parent's, or None if it has not taken one


class DeclaredShot(Frozen):
    """A shot that has been asked for. Its fields are those of the action `Shoot`."""

    tower: str
    weapon: str
    target: str
    close: bool
    element: Literal["burn", "freeze"]
    caught: tuple[str, ...]
    roll: bool


class EnemyTurnEnds(Frozen):
    """The step that begins the defender turn."""

    kind: Literal["enemy-turn-ends"] = "enemy-turn-ends"
    shot: Annotated[DeclaredShot | None, IF_ANY] = None  # the turn's first, which waits for stuns


class RoundEnds(Frozen):
    """The step that begins the next enemy turn, or finishes the wave."""

    kind: Literal["round-ends"] = "round-ends"
    # The numbers of creeps that left before the ticks. New creeps may take them from next turn.
    release: tuple[int, ...]


Question = StartingRoll | Explosion | CreepStun
Step = Annotated[Question | Children | EnemyTurnEnds | RoundEnds, Field(discriminator="kind")]


class Plan(WavePlan):
    """What is on sale, where waves come from, and when they stop."""

    towers: tuple[str, ...]  # the ids of the profiles on sale
    creeps: tuple[str, ...]  # the ids of the profiles from which waves are rolled or picked


class Game(DefenceState[Creep]):
    unit_word = "creep"

    roster: Roster
    plan: Plan
    rules: HouseRules
    players: dict[str, Player]
    purses: dict[str, Money]
    lanes: dict[str, Lane]
    variant: Variant = Variant()
    map: Annotated[Map | None, IF_ANY] = None  # None if the players laid out their own table
    starting_points: Annotated[StartingPoints | None, IF_ANY] = None  # once they have been paid
    phase: Phase = "setup"
    wave: int = 1
    turn: int = 0  # within the wave
    power: int | None = None  # what the wave aimed for; None until it is known
    picking: bool = False  # the commander has yet to pick this wave
    switching: bool = False  # the dice switch to the app's once this enemy turn ends
    towers: dict[str, Tower] = {}
    creeps: dict[str, Creep] = {}
    # Consequences still to be worked out. Between actions, the first is always a question.
    agenda: tuple[Step, ...] = ()

    @property
    def question(self) -> Question | None:
        """The first step of the agenda, if that is a question."""
        if not self.agenda:
            return None
        first = self.agenda[0]
        return first if isinstance(first, Question) else None

    @property
    def overrun(self) -> int:
        """The leaks in all lanes while playing on with no life left."""
        return sum(lane.overrun for lane in self.lanes.values())

    def tower(self, key: str) -> Tower:
        """Return the tower with this id, or raise `Gone`."""
        if key not in self.towers:
            raise Gone("That tower is no longer on the table.")
        return self.towers[key]

    def towers_in_order(self) -> list[Tower]:
        return sorted(self.towers.values(), key=BY_NUMBER)

    @overload
    def profile_of(self, unit: Tower) -> TowerProfile: ...
    @overload
    def profile_of(self, unit: Creep) -> CreepProfile: ...
    def profile_of(self, unit: Tower | Creep) -> TowerProfile | CreepProfile:
        if type(unit) is Creep:  # `isinstance` is slow on a model, and forecasts ask this often
            return self.roster.creeps[unit.profile]
        return self.roster.towers[unit.profile]

    @property
    def units(self) -> Mapping[str, Creep]:
        return self.creeps

    def with_units(self, units: dict[str, Creep], freed: tuple[int, ...]) -> Self:
        return self.replace(creeps=units, freed=freed)

    @property
    def structures(self) -> Mapping[str, Tower]:
        return self.towers

    def name_of(self, unit: Creep) -> str:
        return self.roster.creeps[unit.profile].name

    def keeper(self, lane: str) -> str:
        """Return the id of the first player who defends a lane."""
        return min(key for key, player in self.players.items() if player.lane == lane)

    def side(self, lane: str) -> str:
        """Return the name of a lane's player, or "" where all share one lane."""
        return self.players[self.keeper(lane)].name if len(self.lanes) > 1 else ""

    def one_map(self, lane: str, other: str) -> bool:
        """Return whether two lanes are on one map. Nothing reaches from a twin map to another."""
        return lane == other or self.variant.lanes != "twin"

    def creeps_near(self, lane: str) -> list[Creep]:
        """Return the creeps on the same map as a lane, in order."""
        return [creep for creep in self.units_in_order() if self.one_map(lane, creep.lane)]

    def reaches(self, tower: Tower, lane: str) -> bool:
        """Return whether a tower is on the same map as a lane."""
        return self.one_map(self.players[tower.owner].lane, lane)

    def is_out(self, player: str) -> bool:
        return self.lanes[self.players[player].lane].out
