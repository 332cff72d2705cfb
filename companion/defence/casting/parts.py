"""A scenario's parts, the miniatures that can play them, and what each defence says of both."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.defence.box.shoebox import Shoebox
from companion.defence.ground.model import MOST_TOWERS
from companion.engine.content.miniatures import Miniature, MiniatureProfile
from companion.engine.content.roles import Side

# How many of a tower a player is taken to want. It only weighs one casting against another.
_USUAL_TOWERS = 2


class Conduct(NamedTuple):
    """What a profile does in play, in the terms that describe a miniature."""

    role: str | None  # None for a tower with no weapon
    gear: frozenset[str]
    # Words that tell it from other creeps, such as "fast", with the most telling first.
    labels: tuple[str, ...] = ()


class Part(NamedTuple):
    """A profile that a scenario can put on the table."""

    kind: str
    key: str
    profile: MiniatureProfile
    conduct: Conduct
    needed: int  # at once; for rolled waves and for towers, this is an estimate
    most: int | None  # that any game could use at once, or None if there is no telling
    original: str = ""  # for an upgrade that could keep a tower's miniature, that part's id

    @property
    def id(self) -> str:
        """What tells it from every other part. Drafts store it."""
        return part_id(self.kind, self.key)

    @property
    def side(self) -> Side:
        return "defender" if self.kind == "towers" else "monster"

    @property
    def limit(self) -> int | None:
        """The scenario's own count, if that holds play back, as with one boss in rolled waves."""
        written = self.profile.models
        if written is not None and (self.most is None or written < self.most):
            return written
        return None

    @property
    def wanted(self) -> int:
        """How many models it needs at once, within the scenario's own count."""
        return min(self.needed, self.limit or self.needed)

    @property
    def enough(self) -> int | None:
        """How many models leave the game just as it is written, or None if no number is sure to."""
        return self.limit or self.most


def part_id(kind: str, key: str) -> str:
    return f"{kind}/{key}"


def tower_part(
    key: str, profile: MiniatureProfile, conduct: Conduct, lanes: int, affordable: int | None = None
) -> Part:
    """Return a tower's part. `affordable` is how many all of a game's money would buy, if known."""
    most = MOST_TOWERS * lanes
    if affordable is not None:
        most = max(1, min(most, affordable))
    needed = _USUAL_TOWERS * lanes if conduct.role else 1
    return Part("towers", key, profile, conduct, min(most, needed), most)


def most_in_a_roll(power: int, value: int, family: Mapping[str, int]) -> Counter[str]:
    """Return what a rolled wave takes if it is all of one creep.

    That creep is worth `value`, and `family` counts it and all that it brings. A part of a creep
    is counted as well, so that no mixed wave can take more of any one profile than some such wave.

    >>> most_in_a_roll(10, 4, {"slime": 1, "slimeling": 2})
    Counter({'slimeling': 5, 'slime': 3})
    """
    power = max(power, value)  # a wave is never empty
    return Counter({key: -(-copies * power // value) for key, copies in family.items()})


class Boxed(NamedTuple):
    """A miniature in the box, with its own profile in the game that is being set up."""

    miniature: Miniature
    side: Side
    profile: MiniatureProfile | None = None  # the workshop may have deleted it


Box = Mapping[str, Boxed]  # by the miniature's id


def box_for(shoebox: Shoebox, game: str) -> dict[str, Boxed]:
    """Return the miniatures of which any model is owned, for casting one game's scenarios."""
    box = {}
    for key in (*shoebox.ids("defender"), *shoebox.ids("monster")):
        miniature = shoebox.miniature(key)
        if miniature.models == 0:
            continue
        reference = shoebox.references(key).get(game)
        box[key] = Boxed(miniature, shoebox.side(key), reference.profile if reference else None)
    return box


@dataclass(frozen=True, kw_only=True)
class CastingRules:
    """All that casting needs to know of one defence."""

    parts: Callable[[Any, Any], list[Part]]  # of a pack and a scenario
    conduct: Callable[[Any], Conduct]  # of a tower's or a creep's profile
    # Returns the sentence that says what happens in a scenario when a creep's models run out.
    when_short: Callable[[Any], str]
    # Returns a part's profile with any more that it takes from a miniature's own, if that has one.
    resembling: Callable[[Any, Any], Any] = lambda profile, _: profile
    # Returns the pack in which the upgrades with these ids keep their towers' miniatures.
    with_same_miniature: Callable[[Any, list[str]], Any] = lambda pack, _: pack
