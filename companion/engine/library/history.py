"""The library's recent edits, any of which can be undone in any order.

An edit is a function from one version of the library to the next. To undo one, the history goes
back to the version before it and makes every later edit again. So the library ends as it would
be had that edit never been made, and undoing them all gives the first version.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from companion.engine.errors import BadInput, Refused
from companion.engine.library.contents import Contents
from companion.engine.library.reach import Reached, Subject, reach
from companion.engine.library.returning import with_free_ids, with_free_names

MOST_UNDOABLE = 20

Change = Callable[[Contents], Contents]


@dataclass(frozen=True, eq=False)
class Edit:
    """One change to the library, which can be made again on another version of it."""

    label: str  # a sentence that says what was done
    change: Change  # raises `BadInput` if what it works on is not there
    subject: Subject = Subject()  # noqa: RUF009 (a tuple cannot be changed)
    undoable: bool = False  # whether the player is offered an Undo
    losses: Sequence[Reached] = ()  # what its own subject loses that the player may not expect

    def as_undoable(self) -> "Edit":
        return replace(self, undoable=True)

    def prepared_for(self, contents: Contents) -> "Edit":
        """Return this edit, with its outcome for one version of the library worked out already."""
        outcome = self.change(contents)

        def change(version: Contents) -> Contents:
            return outcome if version is contents else self.change(version)

        return replace(self, change=change)

    def reach(self, contents: Contents) -> list[Reached]:
        """List all that the player should hear of before this edit is made."""
        return [*self.losses, *reach(contents, self.change(contents), self.subject)]


class MadeEdit(NamedTuple):
    """An edit that was made, with the library before and after it."""

    edit: Edit
    before: Contents
    after: Contents


class Undoing(NamedTuple):
    """The outcome of an undo."""

    history: "History"
    contents: Contents
    dependent: list[Edit]  # later edits that cannot stand without it, and go too


class History(NamedTuple):
    """The edits that were made to the library, as far back as one can be undone."""

    steps: tuple[MadeEdit, ...] = ()  # every edit since the oldest that can be undone

    @property
    def undoable(self) -> list[Edit]:
        """The edits that can be undone, latest first."""
        return [step.edit for step in reversed(self.steps) if step.edit.undoable]

    def followed_by(self, step: MadeEdit) -> "History":
        return _trimmed([*self.steps, step])

    def without(self, edit: Edit) -> Undoing:
        """Work out the library as it would be had this edit never been made."""
        edits = [step.edit for step in self.steps]
        if edit not in edits:
            raise Refused("That change can no longer be undone.")
        position = edits.index(edit)
        undone, *later = self.steps[position:]
        steps = list(self.steps[:position])
        contents = undone.before
        dependent = []
        for later_edit in _edits_to_repeat(undone, later):
            try:
                after = later_edit.change(contents)
            except BadInput:
                dependent.append(later_edit)
            else:
                steps.append(MadeEdit(later_edit, contents, after))
                contents = after
        return Undoing(_trimmed(steps), contents, dependent)


def _edits_to_repeat(undone: MadeEdit, later: Sequence[MadeEdit]) -> list[Edit]:
    """List the edits to make again after an undo: the later ones, with one added at each end.

    The undo may bring back something whose id or name a later edit has used. The first added edit
    gives it another id, before the later edits need theirs. The last gives it another name; that
    comes last so that its own name comes back if the edit that took it is undone too.
    """
    if not later:
        return []
    free_ids = partial(with_free_ids, without=undone.after, later=[step.after for step in later])
    free_names = partial(with_free_names, restored=free_ids(undone.before), without=undone.after)
    return [
        Edit("Made room for what an undo brought back.", free_ids),
        *(step.edit for step in later),
        Edit("Renamed what an undo brought back.", free_names),
    ]


def _trimmed(steps: Sequence[MadeEdit]) -> History:
    """Drop the steps that no undo will need."""
    starts = [position for position, step in enumerate(steps) if step.edit.undoable]
    if not starts:
        return History()
    oldest_needed = min(starts[-MOST_UNDOABLE:])
    return History(tuple(steps[oldest_needed:]))
