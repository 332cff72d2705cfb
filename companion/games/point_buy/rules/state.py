"""A game of Point-Buy at one moment. Entities are keyed by id, and ordered by their `number`."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, overload

from pydantic import Field

from companion.defence.play import DefenceState
from companion.defence.towers import Source, Structure
from companion.engine.errors import Gone
from companion.engine.model import IF_ANY, Frozen
from companion.engine.money import Money
from companion.engine.rules.units import BY_NUMBER, Unit
from ..content.catalogue import STATUSES, Aura, BroodKind, StatusId
from ..content.house import HouseStatus
from ..content.profiles import CreepProfile, Roster, TowerProfile
from ..content.scenario import HouseRules
from ..content.variant import Variant

PLAYER, LANE = "player-1", "lane-1"
COMMANDER = "commander"  # a seat with no purse, so not one of `Game.players`

# "muster" shows a first wave that was rolled after building; "over" follows the last wave.
Phase = Literal["setup", "muster", "enemy", "defender", "over"]


class Player(Frozen):
    name: str
    purse: str
    lane: str
    kills: int = 0
    bounty: Money = 0


class Lane(Frozen):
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
        return self.queue + self.sent


class Status(Frozen):
    source: Source
    ticks: int = 0  # 0 for a status that ends with the next enemy turn


class HeldStatus(Frozen):
    """A house status on a creep."""

    kind: HouseStatus
    source: Source
    turns: int  # enemy turns that have yet to end


class Tower(Structure):
    renamed: bool = False
    priority: str = ""
    buffed: bool = False
    stunned: bool = False
    fired: tuple[str, ...] = ()  # a weapon id for each shot made this turn


class Creep(Unit):
    health_field = "health"
    statuses_field = "statuses"

    lane: str
    health: int
    statuses: dict[StatusId, Status] = Field(default_factory=dict)
    house_statuses: Annotated[tuple[HeldStatus, ...], IF_ANY] = ()  # by name
    auras: tuple[Aura, ...] = ()  # those that the players say it stands in
    stock: dict[BroodKind, int] = {}  # units still to be summoned or unloaded
    holding: bool = False  # skips this turn's summoning and unloading
    heading: int | None = None  # o'clock
    flag: bool = False
    path: str | None = None

    @property
    def loses_turn(self) -> bool:
        if self.house_statuses and any(held.kind.loses_turn for held in self.house_statuses):
            return True
        return bool(self.statuses) and any(STATUSES[key].loses_turn for key in self.statuses)

    def holds(self, key: str) -> HeldStatus | None:
        return next((held for held in self.house_statuses if held.kind.key == key), None)

    def with_house_status(self, kind: HouseStatus, source: Source, turns: int) -> Self:
        """In place of any of the same name. With no turns, it comes off."""
        held = [other for other in self.house_statuses if other.kind.key != kind.key]
        held += [HeldStatus(kind=kind, source=source, turns=turns)] * bool(turns)
        return self.replace(house_statuses=tuple(sorted(held, key=lambda one: one.kind.name)))


class StartingRoll(Frozen):
    kind: Literal["starting-roll"] = "starting-roll"
    dice: int
    bonus: int


class Explosion(Frozen):
    kind: Literal["explosion"] = "explosion"
    creep: str  # its name and number; it has left the table
    radius: int
    source: Source
    lane: str = LANE


class CreepStun(Frozen):
    kind: Literal["creep-stun"] = "creep-stun"
    creep: str
    range: int
    hit: bool = False  # the app has rolled, and it hit
    lane: str = LANE


class Children(Frozen):
    kind: Literal["children"] = "children"
    parent: str
    lane: str
    brood: BroodKind
    units: tuple[str, ...]
    random: bool
    path: str | None = None


class EnemyTurnEnds(Frozen):
    kind: Literal["enemy-turn-ends"] = "enemy-turn-ends"


class RoundEnds(Frozen):
    kind: Literal["round-ends"] = "round-ends"
    release: tuple[int, ...]  # numbers freed before the ticks


Question = StartingRoll | Explosion | CreepStun
Step = Annotated[Question | Children | EnemyTurnEnds | RoundEnds, Field(discriminator="kind")]


class Plan(Frozen):
    """What is on sale, where waves come from, and when they stop."""

    towers: tuple[str, ...]
    creeps: tuple[str, ...]
    scale: int
    waves: tuple[tuple[str, ...], ...]
    last_wave: int | None


class Game(DefenceState[Creep]):
    unit_word = "creep"

    roster: Roster
    plan: Plan
    rules: HouseRules
    players: dict[str, Player]
    purses: dict[str, Money]
    lanes: dict[str, Lane]
    variant: Variant = Variant()
    phase: Phase = "setup"
    wave: int = 1
    turn: int = 0  # within the wave
    power: int | None = None  # what the wave aimed for; None until it is known
    picking: bool = False  # the commander has yet to pick this wave
    switching: bool = False  # to app dice, once this enemy turn ends
    towers: dict[str, Tower] = {}
    creeps: dict[str, Creep] = {}
    # Consequences still to be worked out. Between actions, the first is always a question.
    agenda: tuple[Step, ...] = ()

    @property
    def question(self) -> Question | None:
        return first if self.agenda and isinstance(first := self.agenda[0], Question) else None

    @property
    def overrun(self) -> int:
        return sum(lane.overrun for lane in self.lanes.values())

    def tower(self, key: str) -> Tower:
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
        return (self.roster.creeps if type(unit) is Creep else self.roster.towers)[unit.profile]

    @property
    def units(self) -> Mapping[str, Creep]:
        return self.creeps

    @property
    def structures(self) -> Mapping[str, Tower]:
        return self.towers

    def name_of(self, unit: Creep) -> str:
        return self.roster.creeps[unit.profile].name

    def keeper(self, lane: str) -> str:
        """The first player who defends the lane."""
        return min(key for key, player in self.players.items() if player.lane == lane)

    def side(self, lane: str) -> str:
        """The name of the lane's player; nothing where all share one lane."""
        return self.players[self.keeper(lane)].name if len(self.lanes) > 1 else ""

    def one_map(self, lane: str, other: str) -> bool:
        """Nothing reaches from one twin map to another."""
        return lane == other or self.variant.lanes != "twin"

    def creeps_near(self, lane: str) -> list[Creep]:
        """Those on the same map as the lane, in order."""
        return [creep for creep in self.units_in_order() if self.one_map(lane, creep.lane)]

    def reaches(self, tower: Tower, lane: str) -> bool:
        return self.one_map(self.players[tower.owner].lane, lane)

    def is_out(self, player: str) -> bool:
        return self.lanes[self.players[player].lane].out
