"""What can happen in Point-Buy, and how each event reads.

An event's `line` goes in the log. `explains` gives the id of a thing on the table, and a remark
for the instruction about it. `engine/rules/events.py` has the other hooks.
"""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from companion.defence.campaign.hero_events import HERO_EVENTS
from companion.defence.play import Ended, SwitchPutOff
from companion.defence.player_changes import TookOver
from companion.defence.purses import Paid, PaidTo
from companion.defence.towers import Source
from companion.defence.waves import misses_its_power, shortfall
from companion.engine.distances import Measured, StoredText
from companion.engine.model import IF_ANY
from companion.engine.rules.events import Corrected, Event, Noted, Rolled
from companion.engine.rules.units import Who
from companion.engine.table.news import Notice, Sign
from companion.engine.table.signs import JointEvent
from companion.engine.words import count, tallied
from ..content.catalogue import SPAWN_RANGE, BroodKind, StatusId
from ..content.statuses import STATUSES
from .variants.flag_events import FLAG_EVENTS

Cause = Literal["hit", "explosion", "house"] | StatusId
StatusChange = Literal["landed", "immune", "cancelled", "ended"]

_LOST_TO: dict[Cause, str] = {"explosion": "the explosion", "poisoned": "poison", "burning": "fire"}


class TowerPlaced(Event):
    tower: Source

    def line(self) -> str:
        return f"{self.tower.name} was built"

    def explains(self) -> tuple[str, str]:
        return self.tower.tower or "", "Beside the route"


class TowerUpgraded(Event):
    tower: Source
    was: str  # the tower's name before
    profile: str  # the name of its new profile

    def line(self) -> str:
        return f"{self.was} became {self.profile}"

    def explains(self) -> tuple[str, str]:
        return self.tower.tower or "", "It stays where it is"

    def sign(self) -> Sign:
        return Sign("upgrade", self.line(), "gold")


class TowerRemoved(Event):
    tower: Source
    sold: bool

    def line(self) -> str:
        if self.sold:
            return f"{self.tower.name} was sold"
        return f"{self.tower.name} was removed"


class TowerStunned(Event):
    tower: Source
    by: str  # the creep's name and number, or "A creep" if it could be any of several

    def line(self) -> str:
        return f"{self.by} stunned {self.tower.name}"

    def explains(self) -> tuple[str, str]:
        return self.tower.tower or "", "It cannot attack this turn"


class WaveDrawn(Event):
    wave: int
    power: int  # what it aimed for
    total: int  # what its creeps are worth
    creeps: tuple[str, ...]  # their names
    picked: bool = False  # by a commander, who may leave power unspent

    def line(self) -> str:
        return f"Wave {self.wave}, power {self.total} of {self.power}: {tallied(self.creeps)}"

    def notice(self) -> Notice | None:
        why = "" if self.picked else shortfall(self.power, self.total)
        return misses_its_power(self.wave, why)


class TurnBegan(Event):
    wave: int
    turn: int
    side: Literal["enemy", "defender"]

    def line(self) -> str:
        return f"Wave {self.wave}, {self.side} turn {self.turn}"


class WaveCleared(Event):
    wave: int

    def line(self) -> str:
        return f"Wave {self.wave} is over"

    def sign(self) -> Sign:
        return Sign("checked-shield", self.line(), "gold")


class Entered(Event):
    """A creep has come onto the table: from the queue, or as the child of a `parent`."""

    creep: Who
    parent: str | None = None  # its name and number
    brood: BroodKind | None = None  # how the parent brought it
    random: bool = False  # it goes to a random position around the parent
    heading: int | None = None  # o'clock from its parent, if the app rolled its position
    inches: int | None = None
    side: str = ""  # whose lane, where each player has one
    path: str | None = None

    def line(self) -> str:
        return f"{self.creep} came from {self.parent}" if self.parent else f"{self.creep} entered"

    def explains(self) -> tuple[str, StoredText]:
        where: StoredText
        if not self.parent:
            whose = f"{self.side}'s" if self.side else "the"
            where = f"Starts at {whose} spawn point"
        elif self.heading and self.inches:
            values = self.inches, self.parent, str(self.heading)
            where = Measured("{} from {}, at {} o'clock", values)
        elif self.random:
            where = Measured(
                "Within {} of {}, in a random direction (d12)", (SPAWN_RANGE, self.parent)
            )
        else:
            where = Measured("Within {} of {}, as close as possible", (SPAWN_RANGE, self.parent))
        return self.creep.id, where

    def gives_spot_of(self) -> str | None:
        return self.creep.id if self.parent else None


class Queued(Event):
    """A child could not be placed yet, and waits in the queue."""

    name: str

    def line(self) -> str:
        return f"{self.name} waits at the front of the queue"

    def notice(self) -> Notice:
        return Notice("note", f"{self.name} joins the queue", "No miniature is free for it")


class LeftOut(Event):
    """A creep was left out of a wave or a brood, because no miniature of it is owned."""

    name: str

    def line(self) -> str:
        return f"{self.name} was left out: no miniature of it is owned"

    def notice(self) -> Notice:
        return Notice("warn", f"{self.name} is left out", "You own no miniature of it")


class Damaged(Event):
    creep: Who
    source: Source
    cause: Cause
    amount: int  # health really lost
    health: int
    status: Annotated[str, IF_ANY] = ""  # the name of the house status that did it

    def line(self) -> str:
        if self.cause == "hit":
            return f"{self.source.name} hit {self.creep} for {self.amount}"
        if self.cause == "house":
            return f"{self.creep} lost {self.amount} to {self.status}"
        return f"{self.creep} lost {self.amount} to {_LOST_TO[self.cause]}"

    def shows_on_the_table(self) -> str:
        return self.creep.id

    def recap(self) -> str | None:
        return f"{self.creep} has {self.health} health left" if self.health else None

    def notice(self) -> Notice | None:
        if not self.health:
            return None
        if not self.amount:
            return Notice("note", f"{self.creep} is unhurt", "Its armour held")
        status = STATUSES[self.cause].noun if self.cause in STATUSES else self.status
        if status:
            text = f"{self.creep} takes {self.amount} from {status}"
        else:
            text = f"{self.creep} takes {self.amount}"
        return Notice("note", text, f"{self.health} health left")


class StatusChanged(Event):
    """A published status has landed, failed to, or ended."""

    creep: Who
    status: StatusId
    change: StatusChange

    def line(self) -> str:
        match self.change:
            case "landed":
                return f"{self.creep} is {self.status}"
            case "immune" if self.status == "burning":
                return f"{self.creep} cannot be burnt"
            case "immune":
                return f"{self.creep} cannot be {self.status}"
            case "cancelled":
                return f"Burn and freeze cancel out on {self.creep}"
            case "ended":
                return f"{self.creep} is no longer {self.status}"

    def notice(self) -> Notice | None:
        if self.change in ("immune", "cancelled"):
            return Notice("note", self.line())
        return None


class Killed(JointEvent):
    creep: Who
    source: Source
    bounty: int
    leaves_mark: bool  # its spot matters: for its explosion, its children or a dropped flag

    def line(self) -> str:
        return f"{self.source.name} killed {self.creep}"

    def explains(self) -> tuple[str, str]:
        return self.creep.id, f"Killed by {self.source.name}, +{count(self.bounty, 'point')}"

    def needs_spot_of(self) -> str | None:
        return self.creep.id if self.leaves_mark else None

    def recap(self) -> str:
        return f"{self.creep} is dead, +{count(self.bounty, 'point')}"

    def sign(self) -> Sign:
        return Sign(
            "death-skull",
            f"{self.creep}, +{count(self.bounty, 'point')}",
            "good",
            self.creep.number,
        )

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        bounty = sum(event.bounty for event in events)
        return f"{len(events)} kills, +{count(bounty, 'point')}"


class Exploded(Event):
    creep: str
    radius: int
    caught: int  # how many creeps

    def line(self) -> str:
        return f"{self.creep} exploded, catching {count(self.caught, 'creep')}"


class Leaked(JointEvent):
    creep: Who
    lane: str
    lives: int  # that are left
    flag: bool = False  # it stole one
    side: str = ""  # whose lane, where each player has one

    def line(self) -> str:
        return f"{self.creep} stole a flag" if self.flag else f"{self.creep} got through"

    def explains(self) -> tuple[str, str]:
        if self.flag:
            return self.creep.id, f"With its flag: {count(self.lives, 'flag')} left"
        lives = count(self.lives, "life", "lives")
        if self.side:
            return self.creep.id, f"It got through: {self.side} has {lives} left"
        return self.creep.id, f"It got through: {lives} left"

    def recap(self) -> str:
        return f"{self.creep} cost a flag" if self.flag else f"{self.creep} cost a life"

    def sign(self) -> Sign:
        return Sign("broken-heart", self.line(), "bad", self.creep.number)

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        if all(event.flag for event in events):
            return f"{len(events)} flags were stolen"
        return f"{len(events)} creeps got through"


class CreepRemoved(Event):
    creep: Who

    def line(self) -> str:
        return f"{self.creep} was removed"


class PathTaken(Event):
    creep: Who
    path: str

    def line(self) -> str:
        return f"{self.creep} takes a path: {self.path}"

    def shows_on_the_table(self) -> str:
        return self.creep.id


class Sent(Event):
    """A player has bought a creep into a rival's next wave."""

    player: str  # the sender's id
    sender: str  # and name
    lane: str  # the id of the rival's lane
    rival: str  # the rival's name
    name: str  # the creep's
    price: int

    def line(self) -> str:
        return f"{self.sender} sent {self.name} to {self.rival}"

    def notice(self) -> Notice:
        return Notice("note", self.line(), "It joins the end of their wave")


class ShotLost(Event):
    """A tower was stunned between the tap for its shot and the shot itself."""

    tower: Source

    def line(self) -> str:
        return f"{self.tower.name} was stunned before it could shoot"

    def notice(self) -> Notice:
        return Notice("warn", self.line())


class PutRight(Event):
    """Something was remembered late, and the game stands as if it had been reported in time."""

    what: str  # the report's label
    turn: int
    left_out: tuple[str, ...]  # the labels of the later actions that it made impossible

    def line(self) -> str:
        told = f"Put right for turn {self.turn}: {self.what}"
        return f"{told}. Taken back: {', '.join(self.left_out)}" if self.left_out else told

    def notice(self) -> Notice:
        return Notice("warn" if self.left_out else "note", self.line())


class KnockedOut(Event):
    player: str
    name: str

    def line(self) -> str:
        return f"{self.name} is out"

    def notice(self) -> Notice:
        return Notice("warn", self.line(), "No lives are left")


class Won(Ended):
    """A game between people has ended. `result` is still how the defence fared."""

    winners: tuple[str, ...]
    verdict: str

    def line(self) -> str:
        return self.verdict


EVENTS = (
    Rolled,
    Paid,
    Corrected,
    Noted,
    Ended,
    TowerPlaced,
    TowerUpgraded,
    TowerRemoved,
    TowerStunned,
    WaveDrawn,
    TurnBegan,
    WaveCleared,
    Entered,
    Queued,
    LeftOut,
    Damaged,
    StatusChanged,
    Killed,
    Exploded,
    Leaked,
    CreepRemoved,
    *FLAG_EVENTS,
    PathTaken,
    Sent,
    ShotLost,
    PutRight,
    KnockedOut,
    PaidTo,
    TookOver,
    Won,
    SwitchPutOff,
    *HERO_EVENTS,
)
