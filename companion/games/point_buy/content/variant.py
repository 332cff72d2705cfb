"""The variants, as settings that each answer one question. The defaults are the solo game."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import Any, Literal, Self

from pydantic import model_validator

from companion.defence.maps.shape import Shape
from companion.defence.maps.words import MapWords
from companion.engine import limits
from companion.engine.content.links import Ids, follow
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Frozen, Name, Named, checked
from companion.engine.reference import Switch
from companion.engine.words import count, fold

MOST_PATHS = limits.PATHS

# Each setting's values, in the order in which set-up asks. If two clash, the later one changes.
_SETTINGS: dict[str, tuple[object, ...]] = {
    "contest": ("none", "score", "survival"),
    "lanes": ("shared", "twin", "ends"),
    "bounty": ("killer", "even", "double"),
    "sending": (False, True),
    "goal": ("lives", "flags"),
    "escape": ("back", "route"),
}


class Path(Named):
    creeps: tuple[str, ...] = ()  # the profiles that always take it


class Variant(Frozen):
    players: tuple[Name, ...] = ("Defender",)  # those with towers
    commander: Name | None = None  # picks the waves, and moves the creeps
    contest: Literal["none", "score", "survival"] = "none"  # what the players compete for
    lanes: Literal["shared", "twin", "ends"] = "shared"  # one map, a map each, or an end each
    bounty: Literal["killer", "even", "double"] = "killer"  # or shared: evenly, or killer double
    sending: bool = False  # rivals may buy creeps into one another's waves
    goal: Literal["lives", "flags"] = "lives"
    escape: Literal["back", "route"] = "back"  # which way a creep leaves with a flag
    paths: tuple[Path, ...] = ()  # from the junction; empty if there is only one way

    @property
    def rivals(self) -> bool:
        """Whether the players compete with one another."""
        return self.contest != "none"

    @property
    def names(self) -> tuple[str, ...]:
        """Everybody who plays, the commander included."""
        return (*self.players, self.commander) if self.commander else self.players

    @property
    def map_shape(self) -> Shape:
        """The routes that a map must have for this variant."""
        return Shape(
            lanes=1 if self.lanes == "shared" else len(self.players),
            twins=self.lanes == "twin",
            paths=len(self.paths) or 1,
            escape=self.escape == "route",
        )

    @property
    def map_words(self) -> MapWords:
        """What the things on its map are called."""
        return MapWords(
            start="Spawn point",
            end="Flags" if self.goal == "flags" else "Exit",
            flags=self.goal == "flags",
            players=() if self.lanes == "shared" else self.players,
            paths=[path.name for path in self.paths],
        )

    def counted(self, lives: object) -> str:
        """Return that many of whatever the creeps are after, such as "3 lives" or "3 flags"."""
        return count(lives, "flag") if self.goal == "flags" else count(lives, "life", "lives")

    def fixed_path(self, profile: str) -> str | None:
        """Return the name of the path that this profile always takes, if there is one."""
        return next((path.name for path in self.paths if profile in path.creeps), None)

    def relinked(self, creeps: Ids) -> Self:
        """Return the variant with its paths following the creeps that have moved or gone."""
        paths = tuple(path.replace(creeps=follow(path.creeps, creeps)) for path in self.paths)
        return self.replace(paths=paths)

    def choices(self, setting: str) -> tuple[object, ...]:
        """Return a setting's values that can work with these players and the settings before it."""
        position = list(_SETTINGS).index(setting)
        own = dict(self)
        earlier = tuple(own[field] for field in list(_SETTINGS)[:position])
        combinations = _working_combinations(len(self.players), has_commander=bool(self.commander))
        values = (
            combination[position]
            for combination in combinations
            if combination[:position] == earlier
        )
        return tuple(dict.fromkeys(values))

    def changed(self, **changes: Any) -> Self:
        """Return the changed variant. A setting that this rules out takes its first choice."""
        variant = self.replace(**changes)
        for setting in _SETTINGS:
            choices = variant.choices(setting)
            if dict(variant)[setting] not in choices:
                variant = variant.replace(**{setting: choices[0]})
        return checked(variant)

    def clash(self) -> str:
        """Return why these settings do not work together, or "" if they do."""
        own_lanes = self.lanes != "shared"
        several = len(self.players) > 1
        co_operating = several and not self.rivals
        if self.rivals and not several:
            return "a contest needs at least two players"
        if self.rivals and self.commander:
            return "a commander plays against one side, so there can be no contest"
        if own_lanes and not self.rivals:
            return "only rivals have a lane each: choose a contest"
        if self.contest == "survival" and not own_lanes:
            return "survival needs a lane each: twin maps or opposite ends"
        if self.lanes == "ends" and len(self.players) != 2:
            return "opposite ends are for two players"
        if self.bounty != "killer" and not co_operating:
            return "only players who co-operate can share bounty"
        if self.sending and not own_lanes:
            return "sending creeps needs a lane each: twin maps or opposite ends"
        if self.goal == "flags" and self.rivals:
            return "flags cannot be combined with a contest"
        if self.escape == "route" and self.goal != "flags":
            return "an escape route needs flags"
        return ""

    @model_validator(mode="after")
    def _works(self) -> Self:
        if not self.players:
            raise BadInput("a game needs at least one player")
        if len(self.names) > limits.PLAYERS:
            raise OverLimit(f"there can be at most {limits.PLAYERS} players, a commander included")
        if len(self.paths) == 1 or len(self.paths) > MOST_PATHS:
            raise BadInput(f"a junction has from 2 to {MOST_PATHS} paths")
        if name := _first_repeat(self.names, fold):
            raise BadInput(f"two players are called {name!r}")
        if name := _first_repeat([path.name for path in self.paths], fold):
            raise BadInput(f"two paths are called {name!r}")
        fixed = [key for path in self.paths for key in dict.fromkeys(path.creeps)]
        if (creep := _first_repeat(fixed, str)) is not None:
            raise BadInput(f"creep {creep[:80]!r} is fixed to two paths")
        if why := self.clash():
            raise BadInput(why)
        return self


@cache
def _working_combinations(players: int, *, has_commander: bool) -> list[tuple[object, ...]]:
    """Return each combination of the settings' values, in their order, that has no clash."""
    people = Variant().replace(
        players=("",) * players, commander="Commander" if has_commander else None
    )
    working = []
    for values in product(*_SETTINGS.values()):
        settings: dict[str, Any] = dict(zip(_SETTINGS, values, strict=True))
        if not people.replace(**settings).clash():
            working.append(values)
    return working


def _first_repeat(texts: Iterable[str], compared_as: Callable[[str], str]) -> str | None:
    """Return the first text that equals an earlier one, if there is any."""
    seen = set()
    for text in texts:
        if compared_as(text) in seen:
            return text
        seen.add(compared_as(text))
    return None


CONTEST = Switch(
    "contest",
    "Do you play together?",
    {"none": "Co-operate", "score": "Compete for score", "survival": "Compete to survive"},
)
LANES = Switch(
    "lanes",
    "Where does each of you defend?",
    {"shared": "One map", "twin": "Twin maps", "ends": "Opposite ends of one map"},
)
BOUNTY = Switch(
    "bounty",
    "Who gets a bounty?",
    {"killer": "The killer", "even": "Everyone, evenly", "double": "Everyone, the killer double"},
)
GOAL = Switch("goal", "What do the creeps want?", {"lives": "Your lives", "flags": "Your flags"})
ESCAPE = Switch(
    "escape",
    "Which way does a carrier leave?",
    {"back": "Back the way it came", "route": "By an escape route"},
)
