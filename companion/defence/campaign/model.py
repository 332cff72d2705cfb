"""What is stored of a campaign. How it stands is not: that is worked out from its games."""

from typing import Annotated

from pydantic import Field, SerializeAsAny

from companion.engine.content.packs import BasePack
from companion.engine.model import Frozen, Name, Note
from .evening import Difficulty

EVENINGS = (3, 6)  # the fewest and the most


class Chapter(Frozen):
    """One evening of a campaign's story, as it was laid out at the start."""

    title: Name
    story: Note  # a line to read aloud
    # The ids of the creeps that may come from this evening on. Only the star is sure to.
    foes: tuple[str, ...] = ()
    star: str = ""  # the id of the creep that its story names, and that leads its last wave


class Campaign(Frozen):
    """A story of several evenings. Each of its games names it, in its `Evening`."""

    id: str
    name: Name
    collection: str  # the key of the collection that it draws on
    pack: SerializeAsAny[BasePack]  # its own copy of that, for when the collection has gone
    chapters: Annotated[tuple[Chapter, ...], Field(min_length=EVENINGS[0], max_length=EVENINGS[1])]
    difficulty: Difficulty = "normal"
    seed: int

    @property
    def game(self) -> str:
        """The id of the defence that it is played in."""
        return self.pack.game
