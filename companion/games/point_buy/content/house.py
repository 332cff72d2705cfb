"""House weapons and statuses.

They are those that players make up. A tower holds a full copy of each of its own, so they go
wherever the tower is copied, and a game never looks one up.
"""

from collections.abc import Mapping
from math import log2
from typing import Annotated, Any

from pydantic import Field, model_validator

from companion.engine.content.appearance import Icon
from companion.engine.distances import distance
from companion.engine.model import Count, Named
from companion.engine.rules.statuses import Status, require_only
from companion.engine.words import count, listed
from . import catalogue

HOUSE_RULE_LABEL = "house rule"  # shown beside whatever departs from the published rules
KEY = "house:"  # before a name, so that its key in play is never a published id
MOST_INCHES = 240
MOST_DAMAGE = 99
MOST_SHOTS = 10
MOST_TURNS = 99
MOST_WEAPONS = 20  # on one tower
MOST_STATUSES = 5  # on one tower

Inches = Annotated[int, Field(ge=1, le=MOST_INCHES, strict=True)]
Switch = Annotated[bool, Field(strict=True)]


class Defined(Named):
    """A weapon or a status that the players have defined, with its price."""

    cost: Count

    @property
    def key(self) -> str:
        return KEY + self.name


Replacements = Mapping[Defined, Defined | None]  # what each becomes; None deletes it


class HouseWeapon(Defined):
    range: Inches
    damage: Annotated[int, Field(ge=1, le=MOST_DAMAGE, strict=True)]
    shots: Annotated[int, Field(ge=1, le=MOST_SHOTS, strict=True)] = 1
    blast: Annotated[int, Field(ge=0, le=MOST_INCHES, strict=True)] = 0
    melee: Switch = False

    @property
    def icon(self) -> str:
        return "broadsword" if self.melee else "pocket-bow"

    @property
    def stats(self) -> catalogue.Weapon:
        """The weapon in the form of a published one, which is how the rules use it."""
        return catalogue.Weapon(
            name=self.name,
            cost=self.cost,
            damage=self.damage,
            range=self.range,
            shots=self.shots,
            blast=self.blast,
            melee=self.melee,
            icon=self.icon,
            house=f"melee, {HOUSE_RULE_LABEL}" if self.melee else HOUSE_RULE_LABEL,
        )

    @property
    def effect(self) -> str:
        return self.stats.effect

    @property
    def suggested_cost(self) -> int:
        """A price from a formula that fits every published weapon but the shotgun."""
        # 5 points for each damage, extra shot, doubling of a 12" range, and 3" of blast.
        doublings_of_range = log2(max(1, self.range / 12))
        steps = self.damage + self.shots - 1 + doublings_of_range + self.blast / 3
        return round(5 * steps)


class HouseStatus(Status, Defined):
    """A status as a pack defines it: with a price, and within the limits of the pack format.

    It does its damage at the end of each defender turn, and counts down after each enemy one.
    No creep is immune to it.
    """

    icon: Icon = "hourglass"
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS, strict=True)] = 1
    damage: Annotated[int, Field(ge=0, le=MOST_DAMAGE, strict=True)] = 0
    move: Annotated[int, Field(ge=-MOST_INCHES, le=MOST_INCHES, strict=True)] = 0
    loses_turn: Switch = False

    @model_validator(mode="before")
    @classmethod
    def _sets_nothing_else(cls, stated: Any) -> Any:
        allowed = ("name", "cost", "icon", "turns", "damage", "move", "loses_turn")
        return require_only(allowed, stated)

    @property
    def key(self) -> str:
        return KEY + self.name

    @property
    def effect(self) -> str:
        """What it does, as a sentence."""
        effects = []
        if self.damage:
            effects.append(f"loses {self.damage} health a turn")
        if self.loses_turn:
            effects.append("loses its turn")
        elif self.move > 0:
            effects.append(f"moves {distance(self.move)} more")
        elif self.move < 0:
            effects.append(f"moves {distance(-self.move)} less")
        what = listed(effects) or "is marked"
        return f"A creep that is hit {what}, for {count(self.turns, 'turn')} ({HOUSE_RULE_LABEL})."

    @property
    def suggested_cost(self) -> int:
        """A price at the rates of the published stun (10), slow (5) and poison (10)."""
        if self.loses_turn:
            for_hindering = 10.0
        else:
            inches_lost = max(0, -self.move)
            for_hindering = min(10, inches_lost * 5 / catalogue.SLOWED_BY)
        for_damage = self.damage * 10 / catalogue.TICKS
        return round(self.turns * (for_hindering + for_damage))
