"""How one profile names others, and what becomes of those ids when profiles move."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Self, cast

from companion.engine.model import Named

# Maps the old id of each profile that has moved to its new id, or to None if it was deleted.
Ids = Mapping[str, str | None]


def follow(keys: Iterable[str], ids: Ids) -> tuple[str, ...]:
    """Return these ids as they are after a move, without those whose profiles have gone.

    >>> follow(["orc", "imp", "rat"], {"orc": "orc-2", "imp": None})
    ('orc-2', 'rat')
    """
    moved = (ids.get(key, key) for key in keys)
    return tuple(key for key in moved if key)


def circle(steps: Sequence[str]) -> str:
    """Write out a circle of links for a message. A long one loses its middle.

    >>> circle("abcdefghia")
    'a > b > c > d > (5 more) > a'
    """
    if len(steps) > 7:
        steps = [*steps[:4], f"({len(steps) - 5:,} more)", steps[-1]]
    return " > ".join(steps)


class Linked(Named):
    """A profile that may name others of its own kind, as a tower names its upgrades.

    Most kinds name none. One that does overrides `links` and `relinked`.
    """

    link_name: ClassVar[str] = "link"  # what a message calls one of its links

    @property
    def links(self) -> Sequence[str]:
        """The ids of the profiles that it names."""
        return ()

    def relinked(self, ids: Ids) -> Self:
        """Return a copy whose links follow the profiles that have moved."""
        return self

    def updated(self, by: Self, ids: Ids) -> Self:
        """Return a copy that takes over the fields which `by` states, and keeps the rest.

        A profile from a spreadsheet states only the sheet's columns.
        """
        incoming = by.relinked(ids)
        stated = {field: value for field, value in incoming if field in by.model_fields_set}
        return self.replace(**stated)

    def stating(self, stated_fields: Iterable[str]) -> Self:
        """Return a copy that counts just these fields as stated, so `updated` takes only those.

        A field is *stated* if the file gave it, rather than leaving it at its default. The names
        may include some that are not fields, which a kind's own `updated` looks for.
        """
        return cast(Self, type(self).model_construct(set(stated_fields), **dict(self)))

    def without_repeats(self) -> Self:
        """Return a copy that names each profile once, if naming one twice means nothing."""
        return self
