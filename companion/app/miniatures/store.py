"""The edits that My miniatures makes to the library. Each is saved as it is made.

A "box" is a `Shoebox`: the library seen as a list of miniatures (see defence/box/shoebox.py).
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.defence.box.shoebox import Shoebox
from companion.engine.content.gear import GEAR, fitted, in_another_role, toggled
from companion.engine.content.miniatures import Miniature
from companion.engine.errors import BadInput
from companion.engine.library.contents import Contents
from companion.engine.library.history import Edit
from companion.engine.library.reach import Reached, Subject
from companion.engine.words import some
from companion.ui.device import Device
from companion.ui.workshop.collections import shoebox
from companion.ui.workshop.edits import apply_edit, name_reach_first


def _with_piece(miniature: Miniature, piece: str, has_it: bool) -> Miniature:
    """Return a miniature that has a piece of gear, or that lacks it."""
    role = miniature.role
    if role is None or (piece in fitted(role, miniature.gear)) == has_it:
        return miniature
    return miniature.outfitted(role, toggled(role, miniature.gear, piece))


class Store:
    """Reads and changes the user's miniatures. A `key` is a miniature's id."""

    def __init__(self, device: Device) -> None:
        self.device = device
        self._library = device.data_folder.library
        self._box = shoebox(device)
        self.games = self._box.games
        self._changing = asyncio.Lock()  # so that a quick tap waits for the last one's write

    @property
    def box(self) -> Shoebox:
        """The miniatures, as the library holds them now."""
        if self._box.contents is not self._library.contents:
            self._box = shoebox(self.device)
        return self._box

    async def add(self, key: str, miniature: Miniature) -> None:
        """Add a miniature. If another then summons it or the like, say so and offer an undo."""

        def with_it(box: Shoebox) -> Contents:
            return box.with_added({key: miniature})

        self.box.require_free_name(key, miniature.name)
        edit = self._edit(key, f"Added {miniature.name}.", with_it)
        if parents := Shoebox(self.games, with_it(self.box)).parents(key):
            label = f"Added {miniature.name}, for {some(parents, 4)} to bring into play."
            edit = self._edit(key, label, with_it).as_undoable()
        await self._save(edit)

    async def change(self, key: str, **fields: Any) -> None:
        """Change a miniature's name, count or portrait."""
        if "name" in fields:
            self.box.require_free_name(key, fields["name"])
        label = f"Changed {self.box.miniature(key).name}."
        await self._save(self._edit(key, label, lambda box: box.changed(key, **fields)))

    async def put_back(self, key: str) -> None:
        """Return a miniature to any defence from which it is missing."""
        label = f"Put {self.box.miniature(key).name} back."
        await self._save(self._edit(key, label, lambda box: box.put_back(key)))

    async def give_role(self, key: str, role: str) -> None:
        """Give a miniature a role's usual stats, after a warning of anything that this affects."""
        label = f"{self.box.miniature(key).name} has the {role}'s profile in both defences."

        def in_role(miniature: Miniature) -> Miniature:
            return miniature.outfitted(role, in_another_role(miniature.role, miniature.gear, role))

        await self._outfit(key, label, in_role)

    async def toggle_gear(self, key: str, piece: str) -> None:
        """Give a miniature a piece of gear or take it away, after a warning of what is affected."""
        miniature = self.box.miniature(key)
        assert miniature.role
        gains = piece not in fitted(miniature.role, miniature.gear)
        if not gains and GEAR[piece].slot == "weapon":
            raise BadInput(f"{miniature.name} needs a weapon. Tap another to swap it.")
        if gains:
            label = f"Gave {GEAR[piece].name} to {miniature.name}."
        else:
            label = f"Took {GEAR[piece].name} from {miniature.name}."
        await self._outfit(key, label, partial(_with_piece, piece=piece, has_it=gains))

    async def _outfit(self, key: str, label: str, change: Callable[[Miniature], Miniature]) -> None:
        """Change a miniature's role or gear.

        `change` is made afresh each time that the edit is, so that undoing an earlier tap does not
        undo this one, nor this one bring that back.
        """

        def outfitted(box: Shoebox) -> Contents:
            miniature = change(box.miniature(key))
            if miniature.role is None:
                raise BadInput(f"Pick a role for {miniature.name} first.")
            return box.outfitted(key, miniature.role, miniature.gear)

        losses = self.box.lost_to(key, change(self.box.miniature(key)).gear)
        edit = self._edit(key, label, outfitted, losses).as_undoable()
        await name_reach_first(self.device, edit, "Change anyway", partial(self._save, edit))

    async def delete(self, key: str) -> None:
        """Delete a miniature, after a warning of anything that this affects."""
        label = f"Deleted {self.box.miniature(key).name}."
        edit = self._edit(key, label, lambda box: box.without(key)).as_undoable()
        await name_reach_first(self.device, edit, "Delete anyway", partial(self._save, edit))

    def _edit(
        self,
        key: str,
        label: str,
        change: Callable[[Shoebox], Contents],
        losses: Sequence[Reached] = (),
    ) -> Edit:
        """Return the edit of the library that makes this change to a miniature."""
        # The edit outlives this screen, so it holds neither the store nor its device.
        box_in = partial(Shoebox, self.games, unreadable=self._library.unreadable)
        subject = Subject(miniature=key)
        return Edit(label, lambda contents: change(box_in(contents)), subject, losses=losses)

    async def _save(self, edit: Edit) -> None:
        async with self._changing:
            await apply_edit(self.device, edit)
