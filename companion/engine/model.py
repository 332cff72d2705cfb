"""The frozen base of every state, action and event, and the field types that they share."""

import operator
import unicodedata
import weakref
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Protocol, Self, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import unknown

_UNPRINTABLE = ("Cc", "Cs")  # Unicode's categories of control characters and surrogates

Of_co = TypeVar("Of_co", covariant=True)


class Changes(Protocol[Of_co]):
    """Marks `**changes` as fields of a model. tools/mypy_plugin.py checks their names and types."""


class Frozen(BaseModel):
    """A model that never changes once it is made, and that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def replace(self, **changes: Changes[Self]) -> Self:
        """Return a copy with some fields changed, which shares the rest.

        Only the names of the fields are checked. Use `checked` for values that a user gave.
        """
        return replaced(self, changes)


M = TypeVar("M", bound=Frozen)


@cache
def _field_names(model_type: type[Frozen]) -> frozenset[str]:
    return frozenset(model_type.model_fields)


def replaced(model: M, changes: dict[str, Any]) -> M:
    """Return `model.replace(**changes)`, for a caller that has the changes in a dict."""
    fields = _field_names(type(model))
    if not fields.issuperset(changes):
        raise TypeError(f"{type(model).__name__} has no field {min(changes.keys() - fields)!r}")
    return model.model_copy(update=changes)


def _derived(work_out: Callable[[Any], Any]) -> property:
    """Return a property of a `Frozen` that is worked out once for each instance.

    A `cached_property` would not do: it keeps its value among the fields, so a changed copy would
    inherit a stale one. These values are kept apart, for as long as their model lives. A value
    must not refer back to its model, or neither would ever be freed.
    """
    values: dict[int, Any] = {}  # by the model's identity

    def get(model: Frozen) -> Any:
        try:
            return values[id(model)]
        except KeyError:
            pass
        value = work_out(model)
        values[id(model)] = value
        weakref.finalize(model, values.pop, id(model), None)
        return value

    return property(get, doc=work_out.__doc__)


if TYPE_CHECKING:
    derived = property
else:
    derived = _derived


def checked(model: M, **changes: Any) -> M:
    """Return a copy with some fields changed, or raise `BadInput` if it would not be valid."""
    try:
        return type(model).model_validate({**dict(model), **changes})
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ").rstrip(".")
        raise BadInput(f"{cause[:1].upper()}{cause[1:]}.") from None


def tidy(text: str, most: int, what: str) -> str:
    """Return the text as one line, with no stray spaces or control characters.

    Raises `OverLimit` if that is longer than `most`. `what` names the text in the message.
    """
    printable = "".join(
        " " if unicodedata.category(char) in _UNPRINTABLE else char for char in text
    )
    line = " ".join(printable.split())
    if len(line) > most:
        raise OverLimit(f"A {what} can have at most {most} characters; this has {len(line)}.")
    return line


def clean_name(text: str) -> str:
    """Return the text as a tidy name, or refuse one that is empty or too long."""
    name = tidy(text, limits.NAME_LENGTH, "name")
    if not name:
        raise BadInput("A name cannot be empty.")
    return name


def clean_note(text: str) -> str:
    """Return the text as a tidy note, which may be empty, or refuse one that is too long."""
    return tidy(text, limits.NOTE_LENGTH, "note")


Name = Annotated[str, AfterValidator(clean_name)]
Note = Annotated[str, AfterValidator(clean_note)]
Count = Annotated[int, Field(ge=0, le=limits.COUNTER, strict=True)]
Positive = Annotated[int, Field(ge=1, le=limits.COUNTER, strict=True)]


# Annotates a field that is stored only "if any": while it is empty, 0, False or None, it is left
# out of files and journals.
IF_ANY = Field(exclude_if=operator.not_)


class Named(Frozen):
    """A model with a name, which is tidied and may not be empty."""

    name: Name


def one_of(kind: str, choices: Sequence[str]) -> BeforeValidator:
    """Return a validator that accepts one of these words, in any case and with "gray" for "grey".

    `kind` says what the words are, such as "colour", in the message for any other word.
    """

    def check(word: object) -> str:
        chosen = str(word).strip().lower().replace("gray", "grey")
        if chosen not in choices:
            raise BadInput(unknown(kind, chosen, choices))
        return chosen

    return BeforeValidator(check)
