"""What the packs of every game have in common."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from companion.core.errors import BadInput
from companion.core.model import Frozen, Name, Note
from companion.core.waves import Candidate
from companion.core.words import unknown

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "grey")
ICONS = (
    *("tower", "shield", "target", "sword", "flame", "snowflake", "bolt", "flask", "coins"),
    *("flag", "eye", "rocket", "robot", "walker", "runner", "beast", "bug", "ghost", "wings"),
    *("crown", "bomb", "wagon", "wand", "leaf", "drop", "crowd"),
)


def _one_of(kind: str, choices: Sequence[str]) -> BeforeValidator:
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


Colour = Annotated[str, _one_of("colour", COLOURS)]
Icon = Annotated[str, _one_of("icon", ICONS)]
Id = Annotated[str, AfterValidator(_check_id)]


class BaseScenario(Frozen):
    name: Name
    description: Note = ""
    difficulty: Literal["easy", "normal", "hard"] = "normal"


class BasePack(Frozen):
    """Profiles and scenarios for one game."""

    name: Name
    description: Note = ""

    def list_scenarios(self) -> Mapping[str, BaseScenario]:
        raise NotImplementedError

    def wave_candidates(self) -> Sequence[Candidate]:
        """What a wave may be rolled from; nothing, in a game without waves."""
        return ()
