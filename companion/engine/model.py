"""The frozen base of every state, action and event, and the field types that they share."""

import operator
import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import unknown

_put = object.__setattr__


Of_co = TypeVar("Of_co", covariant=True)


class Changes(Protocol[Of_co]):
    """Marks `**changes` as fields of a model. tools/mypy_plugin.py checks their names and types."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: Changes[Self]) -> Self:
        """A copy with some fields changed. It shares the rest, and checks only their names."""
        fields = {**self.__dict__, **changes}
        if len(fields) != len(self.__dict__):
            unknown = min(changes.keys() - self.__dict__.keys())
            raise TypeError(f"{type(self).__name__} has no field {unknown!r}")
        # What `model_copy` does for a model with no extra or private fields, in half the time.
        copy = object.__new__(type(self))
        _put(copy, "__dict__", fields)
        _put(copy, "__pydantic_fields_set__", {*self.__pydantic_fields_set__, *changes})
        _put(copy, "__pydantic_extra__", None)
        _put(copy, "__pydantic_private__", None)
        return copy


M = TypeVar("M", bound=Frozen)


def checked(model: M, **changes: Any) -> M:
    """Like `replace`, except that the result is validated."""
    try:
        return type(model).model_validate({**dict(model), **changes})
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
        raise BadInput(f"{cause[:1].upper()}{cause[1:]}.") from None


def tidy(text: str, most: int, what: str) -> str:
    """One line of text with no stray spaces or control characters."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    line = " ".join(printable.split())
    if len(line) > most:
        raise OverLimit(f"A {what} can have at most {most} characters; this has {len(line)}.")
    return line


def clean_name(text: str) -> str:
    name = tidy(text, limits.NAME_LENGTH, "name")
    if not name:
        raise BadInput("A name cannot be empty.")
    return name


def clean_note(text: str) -> str:
    return tidy(text, limits.NOTE_LENGTH, "note")


Name = Annotated[str, AfterValidator(clean_name)]
Note = Annotated[str, AfterValidator(clean_note)]
Count = Annotated[int, Field(ge=0, le=limits.COUNTER, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.COUNTER, strict=True)]


# For a field that few have: while it is empty, it is not stored.
IF_ANY = Field(exclude_if=operator.not_)


class Named(Frozen):
    name: Name


def one_of(kind: str, choices: Sequence[str]) -> BeforeValidator:
    def check(word: object) -> str:
        chosen = str(word).strip().lower().replace("gray", "grey")
        if chosen not in choices:
            raise BadInput(unknown(kind, chosen, choices))
        return chosen

    return BeforeValidator(check)
