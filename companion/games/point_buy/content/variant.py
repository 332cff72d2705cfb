"""The variants, as settings that each answer one question. The defaults are the solo game."""

from functools import cache
from itertools import product
from typing import Any, Literal, Self

from pydantic import model_validator

from companion.engine import limits
from companion.engine.content.links import Ids, follow
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Frozen, Name, Named, checked
from companion.engine.reference import Switch
from companion.engine.words import count, fold

MOST_PATHS = 6

# In the order in which set-up asks: a setting gives way to those before it.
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
    contest: Literal["none", "score", "survival"] = "none"
    lanes: Literal["shared", "twin", "ends"] = "shared"
    bounty: Literal["killer", "even", "double"] = "killer"
    sending: bool = False
    goal: Literal["lives", "flags"] = "lives"
    escape: Literal["back", "route"] = "back"
    paths: tuple[Path, ...] = ()

    @property
    def rivals(self) -> bool:
        return self.contest != "none"

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.players, self.commander) if self.commander else self.players

    def counted(self, lives: object) -> str:
        """That many of whatever the creeps are after."""
        return count(lives, "flag") if self.goal == "flags" else count(lives, "life", "lives")

    def fixed_path(self, profile: str) -> str | None:
        return next((path.name for path in self.paths if profile in path.creeps), None)

    def relinked(self, creeps: Ids) -> Self:
        return self.replace(
            paths=tuple(p.replace(creeps=follow(p.creeps, creeps)) for p in self.paths)
        )

    def choices(self, setting: str) -> tuple[object, ...]:
        """The values that can work with these players and with the settings before this one."""
        at = list(_SETTINGS).index(setting)
        before = tuple(getattr(self, field) for field in list(_SETTINGS)[:at])
        working = _working(len(self.players), bool(self.commander))
        return tuple(dict.fromkeys(form[at] for form in working if form[:at] == before))

    def changed(self, **changes: Any) -> Self:
        """Any setting that the change rules out falls back to its first choice."""
        variant = self.replace(**changes)
        for setting in _SETTINGS:
            if getattr(variant, setting) not in (choices := variant.choices(setting)):
                variant = variant.replace(**{setting: choices[0]})
        return checked(variant)

    def clash(self) -> str:
        """Why these settings do not work together, or nothing if they do."""
        own_lanes, several = self.lanes != "shared", len(self.players) > 1
        clashes = {
            "a contest needs at least two players": self.rivals and not several,
            "a commander plays against one side, so there can be no contest": (
                self.rivals and self.commander
            ),
            "only rivals have a lane each: choose a contest": own_lanes and not self.rivals,
            "survival needs a lane each: twin maps or opposite ends": (
                self.contest == "survival" and not own_lanes
            ),
            "opposite ends are for two players": self.lanes == "ends" and len(self.players) != 2,
            "only players who co-operate can share bounty": (
                self.bounty != "killer" and (self.rivals or not several)
            ),
            "sending creeps needs a lane each: twin maps or opposite ends": (
                self.sending and not own_lanes
            ),
            "flags cannot be combined with a contest": self.goal == "flags" and self.rivals,
            "an escape route needs flags": self.escape == "route" and self.goal != "flags",
        }
        return next((why for why, found in clashes.items() if found), "")

    @model_validator(mode="after")
    def _works(self) -> Self:
        if not self.players:
            raise BadInput("a game needs at least one player")
        if len(self.names) > limits.PLAYERS:
            raise OverLimit(f"there can be at most {limits.PLAYERS} players, a commander included")
        if len(self.paths) == 1 or len(self.paths) > MOST_PATHS:
            raise BadInput(f"a junction has from 2 to {MOST_PATHS} paths")
        for kind, names in (("players", self.names), ("paths", [p.name for p in self.paths])):
            if twice := _repeated([fold(name) for name in names]):
                raise BadInput(f"two {kind} are called {names[twice]!r}")
        fixed = [key for path in self.paths for key in dict.fromkeys(path.creeps)]
        if twice := _repeated(fixed):
            raise BadInput(f"creep {fixed[twice][:80]!r} is fixed to two paths")
        if why := self.clash():
            raise BadInput(why)
        return self


@cache
def _working(players: int, commander: bool) -> list[tuple[object, ...]]:
    people = Variant().replace(
        players=("",) * players, commander="Commander" if commander else None
    )
    forms = product(*_SETTINGS.values())
    return [f for f in forms if not people.replace(**dict(zip(_SETTINGS, f, strict=True))).clash()]


def _repeated(words: list[str]) -> int:
    """The place of the first repeat, or 0."""
    first: dict[str, int] = {}
    return next((at for at, word in enumerate(words) if first.setdefault(word, at) != at), 0)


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
