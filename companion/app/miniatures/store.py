"""The edits that My miniatures makes to the library. Each is saved as it is made.

A "box" is a `Shoebox`: the library seen as a list of miniatures (see defence/shoebox.py).
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.defence.shoebox import Shoebox
from companion.engine.content.gear import in_another_role
from companion.engine.content.miniatures import Miniature
from companion.engine.library.contents import Contents
from companion.engine.library.history import Edit
from companion.engine.library.reach import Reached, Subject
from companion.ui.device import Device
from companion.ui.workshop.collections import shoebox
from companion.ui.workshop.edits import apply_edit, name_reach_first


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
        self.box.require_free_name(key, miniature.name)
        label = f"Added {miniature.name}."
        await self._save(self._edit(key, label, lambda box: box.with_added({key: miniature})))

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
        miniature = self.box.miniature(key)
        await self._outfit(key, label, role, in_another_role(miniature.role, miniature.gear, role))

    async def _outfit(self, key: str, label: str, role: str, gear: tuple[str, ...]) -> None:
        losses = self.box.lost_to(key, gear)
        edit = self._edit(key, label, lambda box: box.outfitted(key, role, gear), losses)
        edit = edit.as_undoable()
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
