"""The packs that the workshop shows: the library's, and the presets.

A route names a collection by a key of one of three kinds: its key in the library; "preset-" and a
preset's id; or the alias of a game's own collection, "own" or "own-" and the game's id. That last
collection holds the profiles made outside any other, and exists only once one has been saved.

A "pack" is a collection's contents. A preset is a collection that comes with the app, and cannot
be changed.
"""

from dataclasses import replace
from functools import partial
from typing import TypeVar
from uuid import uuid4

import flet as ft

from companion.defence.box.shoebox import Shoebox
from companion.defence.definition import defences
from companion.engine.content import editing
from companion.engine.content.miniatures import OWN_NAME, own_key_in
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.contents import Contents
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.model import clean_name
from companion.engine.numbering import name_apart
from companion.engine.words import fold
from companion.exchange.presets import presets
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import column
from companion.ui.workshop.edits import apply_edit, reach_of

PRESET = "preset-"
OWN = "own"  # in a route: the collection for profiles that are made outside any other

P = TypeVar("P", bound=BasePack)


def collections(device: Device) -> dict[str, BasePack]:
    """Return every collection by its key: the player's in order of name, and then the presets."""
    packs = device.data_folder.library.packs
    by_key = {key: packs[key] for key in sorted(packs, key=lambda key: packs[key].name.casefold())}
    for preset_id, pack in presets(device.games).items():
        by_key[PRESET + preset_id] = pack
    return by_key


def collection(device: Device, key: str) -> BasePack:
    """Return a preset or a collection in the library. Raise `BadInput` if there is none."""
    packs = presets(device.games) if is_preset(key) else device.data_folder.library.packs
    pack = packs.get(key.removeprefix(PRESET))
    if pack is None:
        raise BadInput("That collection is not in the library.")
    return pack


def game_at(device: Device, key: str) -> str:
    """Return the game of the collection in a route, even an own collection that is not made yet."""
    if key == OWN:
        return device.games.first.id
    aliased_game = key.removeprefix(f"{OWN}-")
    if aliased_game in device.games:
        return aliased_game
    return collection(device, key).game


def is_preset(key: str) -> bool:
    return key.startswith(PRESET)


def own_alias(device: Device, pack_type: type[BasePack]) -> str:
    """Return what stands for a game's own collection in a route, whether or not it exists yet."""
    return OWN if pack_type is device.games.first.pack_type else f"{OWN}-{pack_type.game}"


def own_key(device: Device, pack_type: type[BasePack], name: str = OWN_NAME) -> str:
    """Return the key in the library of a game's own collection, or "" until it exists."""
    game = device.games[pack_type.game]
    return own_key_in(device.data_folder.library.packs, game.id, game.name, name)


def own_title(device: Device, pack_type: type[BasePack], name: str = OWN_NAME) -> str:
    """Return the name for a game's own collection. If another has it, the game's name is added."""
    if fold(name) in _titles_in_use(device):
        return f"{name} ({device.games[pack_type.game].name})"
    return name


def library_key(device: Device, key: str, pack_type: type[BasePack]) -> str:
    """Return a route's key with an alias resolved. It is "" for an own collection not yet made."""
    return own_key(device, pack_type) if key == own_alias(device, pack_type) else key


def pack_at(device: Device, key: str, pack_type: type[P]) -> P:
    """Return the collection in a route. An own collection that is not made yet comes empty."""
    key = library_key(device, key, pack_type)
    pack = collection(device, key) if key else pack_type(name=own_title(device, pack_type))
    assert isinstance(pack, pack_type)
    return pack


def shoebox(device: Device) -> Shoebox:
    """Return the library's miniatures, as the screen "My miniatures" lists them."""
    library = device.data_folder.library
    games = {game.id: game for game in defences(device.games)}
    return Shoebox(games, library.contents, library.unreadable)


def in_step_with_box(device: Device, edit: Edit) -> Edit:
    """Return the edit, followed by what it means for My miniatures, such as who summons whom."""
    games = shoebox(device).games

    def change(contents: Contents) -> Contents:
        return Shoebox(games, contents).settled(edit.change(contents))

    return replace(edit, change=change)


def saving(device: Device, pack: BasePack, name: str, subject: Subject, overruled: bool) -> Edit:
    """Return the edit with which an editor saves the thing called `name` in its collection.

    `overruled` means that it overwrites a change from another device. The edit's label then says
    so, and it can be undone.
    """
    label = f"Saved {name}."
    if overruled:
        label = f"{name} was changed on another device too. Yours has overruled that."
    library = device.data_folder.library
    edit = library.saving({subject.collection: pack}, label, subject, undoable=overruled)
    return in_step_with_box(device, edit)


async def save_or_copy(device: Device, key: str, pack: BasePack, overruled: bool) -> str:
    """Save a collection and return its key. A preset cannot change, so a copy is saved instead."""
    if is_preset(key):
        pack = pack.replace(name=unused_title(device, pack.name))
    if is_preset(key) or not key:
        key = uuid4().hex
    await apply_edit(device, saving(device, pack, pack.name, Subject(key), overruled))
    return key


def _titles_in_use(device: Device, except_key: str = "") -> set[str]:
    """Return the names of the library's collections, folded for comparing."""
    packs = device.data_folder.library.packs
    return {fold(pack.name) for key, pack in packs.items() if key != except_key}


def unused_title(device: Device, name: str) -> str:
    """Return this name, altered if need be so that no collection has it."""
    return name_apart(name, _titles_in_use(device))


def typed_title(device: Device, typed: str, key: str = "") -> str:
    """Return a typed name for a new collection, or the one at `key`. Refuse one that is taken."""
    name = clean_name(typed)
    if fold(name) in _titles_in_use(device, except_key=key):
        raise BadInput(f"Another collection is called {name}.")
    return name


async def copy_collection(device: Device, pack: BasePack) -> None:
    """Save a copy of a collection under a name of its own, and open it."""
    key = await device.data_folder.library.save(pack.replace(name=unused_title(device, pack.name)))
    await device.go(f"/workshop/{key}")


def deletion(device: Device, key: str, kind: str, entry: str) -> Edit:
    """Return the edit that deletes one profile or scenario of the collection at `key`."""

    def change(contents: Contents) -> Contents:
        pack = contents.packs.get(key)
        if pack is None or entry not in pack.of(kind):
            return contents
        return contents.with_packs({key: editing.delete(pack, kind, entry)})

    entries = collection(device, key).of(kind)
    if entry not in entries:
        raise BadInput("That has been deleted already.")
    label = f"Deleted {entries[entry].name}."
    return in_step_with_box(device, Edit(label, change, Subject(key, (kind, entry)), undoable=True))


def delete_button(device: Device, key: str, kind: str, entry: str) -> ft.Control:
    """Return a menu's Delete button, under a list of what else deleting would change.

    `key` is the collection's, and `entry` is the id of a profile or a scenario in it.
    """
    edit = partial(deletion, device, key, kind, entry)

    async def delete() -> None:
        await apply_edit(device, edit(), "Undo delete")
        device.close()

    return column(reach_of(device, edit, "If you delete it:"), button("Delete", delete, "bad"))
