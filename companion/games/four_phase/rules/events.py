"""What can happen in Four-Phase, and how each event reads.

`Event` describes the methods. `explains` returns a miniature's id, and the remark that goes with
the players' instruction about that miniature.
"""

from collections.abc import Sequence
from typing import Literal, Self

from companion.defence.campaign.hero_events import HERO_EVENTS
from companion.defence.play import Ended, SwitchPutOff
from companion.defence.player_changes import TookOver
from companion.defence.purses import Paid, PaidTo
from companion.defence.towers import Source
from companion.defence.waves import misses_its_power, shortfall
from companion.engine.distances import Measured, StoredText
from companion.engine.rules.events import Corrected, Event, Noted, Thrown
from companion.engine.rules.units import Who
from companion.engine.table.news import Notice, Sign
from companion.engine.table.signs import JointEvent
from companion.engine.words import count, tallied
from ..content.effects import STATUSES
from ..content.profiles import BuildingKind, EffectKind

Cause = Literal["hit", "splash", "poison", "trap"]
Removal = Literal["sold", "spent", "broken", "removed"]

_WHERE_TO_BUILD: dict[BuildingKind, str] = {
    "towers": "Beside the route",
    "traps": "On the route",
    "gates": "It may close the route",
}


class Built(Event):
    building: Source
    among: BuildingKind  # the kind of building

    def line(self) -> str:
        return f"{self.building.name} was built"

    def explains(self) -> tuple[str, str]:
        return self.building.tower or "", _WHERE_TO_BUILD[self.among]


class BuildingRemoved(Event):
    building: Source
    why: Removal

    def line(self) -> str:
        return f"{self.building.name} was {self.why}"

    def explains(self) -> tuple[str, str]:
        return self.building.tower or "", f"It was {self.why}"


class Levelled(Event):
    tower: Source
    level: int
    bought: bool
    gains: StoredText  # what the level adds, in words

    def line(self) -> str:
        if self.bought:
            return f"{self.tower.name} bought level {self.level}: {self.gains}"
        return f"{self.tower.name} earned level {self.level}: {self.gains}"

    def explains(self) -> tuple[str, StoredText]:
        gains = Measured(self.gains, ()) if isinstance(self.gains, str) else self.gains
        return self.tower.tower or "", gains._replace(template=gains.template.capitalize())

    def sign(self) -> Sign:
        return Sign("upgrade", f"{self.tower.name} is level {self.level}", "gold")


class GateWounded(Event):
    gate: Source
    monster: Who
    wounds: int  # that the gate has left

    def line(self) -> str:
        return f"{self.monster} wounded {self.gate.name}"

    def notice(self) -> Notice | None:
        if self.wounds == 0:
            return None
        return Notice("note", self.line(), f"{count(self.wounds, 'wound')} left")


class PhaseBegan(Event):
    turn: int
    wave: int
    phase: str

    def line(self) -> str:
        return f"Turn {self.turn}: {self.phase}"


class CounterMoved(Event):
    """The turn counter went up, or went back to 1 because a wave is due."""

    counter: int

    def line(self) -> str:
        return f"The turn counter is at {self.counter}"


class WaveDrawn(Event):
    """The next wave's monsters were chosen. They are not on the table yet."""

    wave: int
    power: int  # that it was meant to have
    total: int  # the power that it has
    monsters: tuple[str, ...]  # their names

    def line(self) -> str:
        return f"Wave {self.wave}, power {self.total} of {self.power}: {tallied(self.monsters)}"

    def notice(self) -> Notice | None:
        why = shortfall(self.power, self.total, "monster")
        return misses_its_power(self.wave, why)


class Entered(Event):
    monster: Who

    def line(self) -> str:
        return f"{self.monster} entered"

    def explains(self) -> tuple[str, str]:
        return self.monster.id, "At the start"


class Wounded(Event):
    monster: Who
    source: Source
    cause: Cause
    wounds: int  # that the monster has left

    def line(self) -> str:
        if self.cause == "splash":
            return f"{self.source.name}'s splash wounded {self.monster}"
        if self.cause == "poison":
            return f"{self.source.name}'s poison wounded {self.monster}"
        return f"{self.source.name} wounded {self.monster}"

    def shows_on_the_table(self) -> str:
        return self.monster.id

    def notice(self) -> Notice | None:
        if self.wounds == 0:
            return None
        wounds_left = f"{count(self.wounds, 'wound')} left"
        if self.cause == "poison":
            return Notice("note", f"{self.monster} is wounded by poison", wounds_left)
        return Notice("note", f"{self.monster} is wounded", wounds_left)


class MarkerChanged(Event):
    """An effect landed, ended, or was outdone by a marker that is at least as strong."""

    monster: Who
    effect: EffectKind
    amount: int
    change: Literal["landed", "outdone", "ended"]
    was: int = 0  # the amount of the weaker marker that it replaces, or 0 if there was none

    def line(self) -> str:
        adjective = STATUSES[self.effect].adjective
        if self.change == "landed":
            return f"{self.monster} is {adjective}"
        if self.change == "outdone":
            return f"{self.monster} is already {adjective}"
        return f"{self.monster} is no longer {adjective}"

    def shows_on_the_table(self) -> str:
        return self.monster.id

    def notice(self) -> Notice | None:
        if self.change != "outdone":
            return None
        return Notice("note", self.line(), "The stronger marker stays")

    def explains(self) -> tuple[str, str] | None:
        if self.effect == "knock-down" and self.change == "ended":
            return self.monster.id, "It does not move this turn"
        if self.change != "landed":
            return None
        if self.effect == "knock-down":
            return self.monster.id, "It loses its next move"
        return self.monster.id, "Until it is shaken off"


class Killed(JointEvent):
    monster: Who
    source: Source
    bounty: int
    xp: int

    def line(self) -> str:
        return f"{self.source.name} killed {self.monster}"

    def explains(self) -> tuple[str, str]:
        gains = f"+{self.bounty} gold"
        if self.xp:
            gains += f", +{self.xp} XP"
        return self.monster.id, f"Killed by {self.source.name}, {gains}"

    def recap(self) -> str:
        return f"{self.monster} is dead, +{self.bounty} gold"

    def sign(self) -> Sign:
        text = f"{self.monster}, +{self.bounty} gold"
        return Sign("death-skull", text, "good", self.monster.number)

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        return f"{len(events)} kills, +{sum(event.bounty for event in events)} gold"


class Leaked(JointEvent):
    """A monster reached the exit. `lives` is how many are left."""

    monster: Who
    lives: int

    def line(self) -> str:
        return f"{self.monster} reached the exit"

    def explains(self) -> tuple[str, str]:
        return self.monster.id, f"It got through: {count(self.lives, 'life', 'lives')} left"

    def sign(self) -> Sign:
        return Sign("broken-heart", self.line(), "bad", self.monster.number)

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        return f"{len(events)} monsters reached the exit"


class MonsterRemoved(Event):
    monster: Who

    def line(self) -> str:
        return f"{self.monster} was removed"


EVENTS = (
    Thrown,
    Paid,
    Corrected,
    Noted,
    Ended,
    Built,
    BuildingRemoved,
    Levelled,
    GateWounded,
    PhaseBegan,
    CounterMoved,
    WaveDrawn,
    Entered,
    Wounded,
    MarkerChanged,
    Killed,
    Leaked,
    MonsterRemoved,
    PaidTo,
    TookOver,
    SwitchPutOff,
    *HERO_EVENTS,
)
