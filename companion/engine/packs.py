"""What the packs of every game have in common."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator

from companion.engine.appearance import Appearance
from companion.engine.errors import BadInput
from companion.engine.merging import Merger
from companion.engine.model import Named, Note
from companion.engine.words import count, listed


def _check_id(word: str) -> str:
    if not word.strip() or len(word) > 80:
        raise BadInput("an id has from 1 to 80 characters")
    return word


Id = Annotated[str, AfterValidator(_check_id)]


class Item(NamedTuple):
    """A profile, for a look at a pack before it is imported."""

    kind: str
    name: str
    appearance: Appearance
    price: str
    remarks: Sequence[str]
    facts: Mapping[str, object]  # for programs


class BaseScenario(Named):
    description: Note = ""
    difficulty: Literal["easy", "normal", "hard"] | None = None  # None is unrated


class BasePack(Named):
    """Profiles and scenarios for one game."""

    game: ClassVar[str]  # the game's id

    description: Note = ""

    def list_scenarios(self) -> Mapping[str, BaseScenario]:
        raise NotImplementedError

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
