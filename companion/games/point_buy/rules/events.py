"""What can happen in Point-Buy, and how each event reads."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from companion.defence.play import Ended, SwitchPutOff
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
from ..content.catalogue import SPAWN_RANGE, STATUSES, BroodKind, StatusId

Cause = Literal["hit", "explosion", "house"] | StatusId
StatusChange = Literal["landed", "immune", "cancelled", "ended"]


class TowerPlaced(Event):
    tower: Source

    def line(self) -> str:
        return f"{self.tower.name} was built"

    def explains(self) -> tuple[str, str]:
        return self.tower.tower or "", "Leave the creeps a way through"


class TowerUpgraded(Event):
    tower: Source
    was: str
    profile: str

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
        return f"{self.tower.name} was {'sold' if self.sold else 'removed'}"


class TowerStunned(Event):
    tower: Source
    by: str

    def line(self) -> str:
        return f"{self.by} stunned {self.tower.name}"

    def explains(self) -> tuple[str, str]:
        return self.tower.tower or "", "It cannot attack this turn"


class WaveDrawn(Event):
    wave: int
    power: int
    total: int
    creeps: tuple[str, ...]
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
    creep: Who
    parent: str | None = None
    brood: BroodKind | None = None
    random: bool = False
    heading: int | None = None
    inches: int | None = None
    side: str = ""  # whose lane, where each player has one
    path: str | None = None

    def line(self) -> str:
        return f"{self.creep} came from {self.parent}" if self.parent else f"{self.creep} entered"

    def explains(self) -> tuple[str, StoredText]:
        where: StoredText
        if not self.parent:
            where = f"At {self.side}'s spawn point" if self.side else "At the spawn point"
        elif self.heading and self.inches:
            values = self.inches, self.parent, str(self.heading)
            where = Measured("{} from {}, at {} o'clock", values)
        elif self.random:
            where = Measured(
                "Within {} of {}, in a random direction (d12)", (SPAWN_RANGE, self.parent)
            )
        else:
            where = Measured("Within {} of {}", (SPAWN_RANGE, self.parent))
        return self.creep.id, where


class Queued(Event):
    """A child that could not be placed yet."""

    name: str

    def line(self) -> str:
        return f"{self.name} waits at the front of the queue"

    def notice(self) -> Notice:
        return Notice("note", f"{self.name} joins the queue", "No miniature is free for it")


class LeftOut(Event):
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
        causes = {"explosion": "the explosion", "poisoned": "poison", "burning": "fire"}
        return f"{self.creep} lost {self.amount} to {self.status or causes[self.cause]}"

    def notice(self) -> Notice | None:
        if not self.health:
            return None
        if not self.amount:
            return Notice("note", f"{self.creep} is unhurt", "Its armour held")
        status = STATUSES[self.cause].name.lower() if self.cause in STATUSES else self.status
        cause = f" from {status}" * bool(status)
        return Notice(
            "note", f"{self.creep} takes {self.amount}{cause}", f"{self.health} health left"
        )


class StatusChanged(Event):
    creep: Who
    status: StatusId
    change: StatusChange

    def line(self) -> str:
        return {
            "landed": f"{self.creep} is {self.status}",
            "immune": f"{self.creep} cannot be {self.status.replace('burning', 'burnt')}",
            "cancelled": f"Burn and freeze cancel out on {self.creep}",
            "ended": f"{self.creep} is no longer {self.status}",
        }[self.change]

    def notice(self) -> Notice | None:
        return Notice("note", self.line()) if self.change in ("immune", "cancelled") else None


class Killed(JointEvent):
    creep: Who
    source: Source
    bounty: int
    leaves_mark: bool  # its explosion or children are measured from it

    def line(self) -> str:
        return f"{self.source.name} killed {self.creep}"

    def explains(self) -> tuple[str, str]:
        detail = f"Killed by {self.source.name}, +{count(self.bounty, 'point')}"
        return self.creep.id, detail + ". Measure from it first" * self.leaves_mark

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
    caught: int

    def line(self) -> str:
        return f"{self.creep} exploded, catching {count(self.caught, 'creep')}"


class Leaked(JointEvent):
    creep: Who
    lane: str
    lives: int
    flag: bool = False
    side: str = ""

    def line(self) -> str:
        return f"{self.creep} {'stole a flag' if self.flag else 'got through'}"

    def explains(self) -> tuple[str, str]:
        if self.flag:
            return self.creep.id, f"With its flag: {count(self.lives, 'flag')} left"
        left = f"{self.side} has " * bool(self.side) + count(self.lives, "life", "lives")
        return self.creep.id, f"It got through: {left} left"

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


class LeftEmptyHanded(Event):
    creep: Who

    def line(self) -> str:
        return f"{self.creep} left with no flag"

    def explains(self) -> tuple[str, str]:
        return self.creep.id, "It left with no flag"


class FlagTaken(Event):
    creep: Who
    dropped: bool
    escape: Literal["back", "route"]

    def line(self) -> str:
        return f"{self.creep} took {'a dropped flag' if self.dropped else 'a flag from home'}"

    def explains(self) -> tuple[str, str]:
        way = "back the way it came" if self.escape == "back" else "for the escape route"
        return self.creep.id, f"It heads {way}"


class FlagDropped(Event):
    creep: Who

    def line(self) -> str:
        return f"{self.creep} dropped its flag"

    def explains(self) -> tuple[str, str]:
        return "dropped", f"Where {self.creep} stood"


class FlagsReturned(Event):
    flags: int

    def line(self) -> str:
        return f"{count(self.flags, 'dropped flag')} went home"

    def explains(self) -> tuple[str, str]:
        return "dropped", "They go back home"


class PathTaken(Event):
    creep: Who
    path: str

    def line(self) -> str:
        return f"{self.creep} takes a path: {self.path}"


class Sent(Event):
    player: str
    sender: str
    lane: str
    rival: str
    name: str
    price: int

    def line(self) -> str:
        return f"{self.sender} sent {self.name} to {self.rival}"

    def notice(self) -> Notice:
        return Notice("note", self.line(), "It joins the end of their wave")


class KnockedOut(Event):
    player: str
    name: str

    def line(self) -> str:
        return f"{self.name} is out"

    def notice(self) -> Notice:
        return Notice("warn", self.line(), "No lives are left")


class Won(Ended):
    """The end of a game between people. `result` is still how the defence fared."""

    winners: tuple[str, ...]
    verdict: str

    def line(self) -> str:
        return self.verdict


EVENTS = (
    *(Rolled, Paid, Corrected, Noted, Ended, TowerPlaced, TowerUpgraded, TowerRemoved),
    *(TowerStunned, WaveDrawn, TurnBegan, WaveCleared, Entered, Queued, LeftOut, Damaged),
    *(StatusChanged, Killed, Exploded, Leaked, CreepRemoved, LeftEmptyHanded, FlagTaken),
    *(FlagDropped, FlagsReturned, PathTaken, Sent, KnockedOut, PaidTo, Won, SwitchPutOff),
)
