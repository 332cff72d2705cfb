"""What a game knows of the campaign to which it belongs."""

from typing import Annotated, Literal

from companion.engine.model import IF_ANY, Frozen, Name, Note, Positive
from companion.engine.rules.state import Result

Difficulty = Literal["easy", "normal", "hard"]


class Evening(Frozen):
    """A game's place in a campaign. It is set when the game begins, and never changes."""

    campaign: str  # the campaign's id
    number: Positive  # from 1
    out_of: Positive
    title: Name
    story: Note  # a line to read aloud
    # The result of the evening before, as it stood when this one began. None for the first.
    after: Annotated[Result | None, IF_ANY] = None
    difficulty: Difficulty = "normal"  # the campaign's; after a defeat, this evening is easier
    # Says how the enemy has hardened for this game, if it has. The game's own profiles show it.
    house_rule: Annotated[Note, IF_ANY] = ""

    @property
    def description(self) -> str:
        """Its story, followed by its house rule if it has one."""
        if not self.house_rule:
            return self.story
        return f"{self.story} House rule: {self.house_rule}"
