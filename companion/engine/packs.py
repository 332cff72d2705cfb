"""What the packs of every game have in common."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator

from companion.defence.waves import Candidate
from companion.engine.errors import BadInput
from companion.engine.merging import Merger
from companion.engine.model import Named, Note
from companion.engine.words import count, listed, unknown

# Pale, for dark ink: the same on paper and in both themes.
FILLS = {
    "red": "#ff9d94",
    "orange": "#ffb578",
    "yellow": "#f3d96b",
    "green": "#9fdc8c",
    "teal": "#86dfd0",
    "blue": "#9cc6ff",
    "purple": "#cfb0ff",
    "pink": "#ffabd6",
    "brown": "#d4b08f",
    "grey": "#c5cbd6",
}
COLOURS = tuple(FILLS)
ICONS = (
    *("tower", "shield", "target", "sword", "flame", "snowflake", "bolt", "flask", "coins"),
    *("flag", "eye", "rocket", "robot", "walker", "runner", "beast", "bug", "ghost", "wings"),
    *("crown", "bomb", "wagon", "wand", "leaf", "drop", "crowd"),
)


def one_of(kind: str, choices: Sequence[str]) -> BeforeValidator:
    def check(word: object) -> str:
        chosen = str(word).strip().lower().replace("gray", "grey")
        if chosen not in choices:
            raise BadInput(unknown(kind, chosen, choices))
        return chosen

    return BeforeValidator(check)


def _check_id(word: str) -> str:
    if not word.strip() or len(word) > 80:
        raise BadInput("an id has from 1 to 80 characters")
    return word


Colour = Annotated[str, one_of("colour", COLOURS)]
Icon = Annotated[str, one_of("icon", ICONS)]
Id = Annotated[str, AfterValidator(_check_id)]


class Item(NamedTuple):
    """A profile, for a look at a pack before it is imported."""

    kind: str
    name: str
    icon: str
    colour: str
    price: str
    remarks: Sequence[str]
    facts: Mapping[str, object]  # for programs


class BaseScenario(Named):
    description: Note = ""
    difficulty: Literal["easy", "normal", "hard"] | None = None  # None is unrated


class BasePack(Named):
    """Profiles and scenarios for one game."""

    description: Note = ""

    def list_scenarios(self) -> Mapping[str, BaseScenario]:
        raise NotImplementedError

    def wave_candidates(self) -> Sequence[Candidate]:
        """What a wave may be rolled from; nothing, in a game without waves."""
        return ()

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def counts(self) -> Mapping[str, int]:
        """How many of each kind it holds, by the kind's name in the singular."""
        raise NotImplementedError

    def merged(self, theirs: Self, merger: Merger) -> Self:
        """With all that the other pack holds. It is validated."""
        raise NotImplementedError

    def pinned(self) -> Self:
        """With "all profiles" spelled out, so that its scenarios play the same in a larger pack."""
        return self

    @property
    def summary(self) -> str:
        return listed(count(n, kind) for kind, n in self.counts().items() if n) or "nothing"
