"""How one profile names others, and what becomes of those ids when profiles move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Self

from companion.engine.model import Named, replaced

Ids = Mapping[str, str | None]  # the new id of each that has moved, or None where it has gone


def follow(keys: Iterable[str], ids: Ids) -> tuple[str, ...]:
    return tuple(new for key in keys if (new := ids.get(key, key)))


def circle(steps: Sequence[str]) -> str:
    """
    >>> circle("abcdefghia")
    'a > b > c > d > (5 more) > a'
    """
    if len(steps) > 7:
        steps = [*steps[:4], f"({len(steps) - 5:,} more)", steps[-1]]
    return " > ".join(steps)


class Linked(Named):
    """It may name others of its own kind. Most name none."""

    link_name: ClassVar[str] = "link"

    @property
    def links(self) -> Sequence[str]:
        return ()

    def relinked(self, ids: Ids) -> Self:
        return self

    def updated(self, by: Self, ids: Ids) -> Self:
        """With the fields that `by` states. A sheet's profile states only the sheet's columns."""
        moved = by.relinked(ids)
        return self.replace(**{field: new for field, new in moved if field in by.model_fields_set})

    def stating(self, fields: Iterable[str]) -> Self:
        """A name that is no field is for a kind's own `updated`."""
        return replaced(self, {}, set(fields))

    def without_repeats(self) -> Self:
        """For a kind in which naming another twice means nothing."""
        return self
