"""The packs that the workshop shows: the library's, and the presets."""

from functools import partial
from typing import TypeVar
from uuid import uuid4

import flet as ft

from companion.defence.definition import defences
from companion.defence.shoebox import Shoebox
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
from companion.ui.workshop.edits import carry_out, reach_of

PRESET = "preset-"
OWN = "own"  # in a route: the collection for profiles that are made outside any other

P = TypeVar("P", bound=BasePack)


def collections(device: Device) -> dict[str, BasePack]:
    """By key: the player's own by name, and then the presets."""
    own = sorted(device.data_folder.library.packs.items(), key=lambda item: item[1].name.casefold())
    return dict(own) | {PRESET + key: pack for key, pack in presets(device.games).items()}


def collection(device: Device, key: str) -> BasePack:
    packs = presets(device.games) if is_preset(key) else device.data_folder.library.packs
    if (pack := packs.get(key.removeprefix(PRESET))) is None:
        raise BadInput("That collection is not in the library.")
    return pack


def game_at(device: Device, key: str) -> str:
    """The game of the collection in a route. "own-" and a game's id may not exist yet."""
    if (
        game := device.games.first.id if key == OWN else key.removeprefix(f"{OWN}-")
    ) in device.games:
        return game
    return collection(device, key).game


def is_preset(key: str) -> bool:
    return key.startswith(PRESET)


def own_alias(device: Device, pack_type: type[BasePack]) -> str:
    """What stands for a game's own collection in a route, whether or not it exists yet."""
    return OWN if pack_type is device.games.first.pack_type else f"{OWN}-{pack_type.game}"


def own_key(device: Device, pack_type: type[BasePack], name: str = OWN_NAME) -> str:
    """Its key in the library; empty until it exists."""
    game = device.games[pack_type.game]
    return own_key_in(device.data_folder.library.packs, game.id, game.name, name)


def _for_game(device: Device, name: str, pack_type: type[BasePack]) -> str:
    return f"{name} ({device.games[pack_type.game].name})"


def own_title(device: Device, pack_type: type[BasePack], name: str = OWN_NAME) -> str:
    """For a collection that each game gets by itself. All but the first say whose they are."""
    return _for_game(device, name, pack_type) if fold(name) in _titles(device) else name


def library_key(device: Device, key: str, pack_type: type[BasePack]) -> str:
    return own_key(device, pack_type) if key == own_alias(device, pack_type) else key


def pack_at(device: Device, key: str, pack_type: type[P]) -> P:
    key = library_key(device, key, pack_type)
    pack = collection(device, key) if key else pack_type(name=own_title(device, pack_type))
    assert isinstance(pack, pack_type)
    return pack


def shoebox(device: Device) -> Shoebox:
    """Return My miniatures as it stands."""
    library = device.data_folder.library
    games = {game.id: game for game in defences(device.games)}
    return Shoebox(games, library.contents, library.unreadable)


def saving(device: Device, pack: BasePack, name: str, subject: Subject, overruled: bool) -> Edit:
    """Return the edit with which an editor saves the thing called `name` in its collection."""
    label = f"Saved {name}."
    if overruled:
        label = f"{name} was changed on another device too. Yours has overruled that."
    return device.data_folder.library.saving({subject.collection: pack}, label, subject, overruled)


async def save_or_copy(device: Device, key: str, pack: BasePack, overruled: bool) -> str:
    """Save a collection and return its key. A preset cannot change, so a copy is saved instead."""
    if is_preset(key):
        key, pack = "", pack.replace(name=unused_title(device, pack.name))
    key = key or uuid4().hex
    await carry_out(device, saving(device, pack, pack.name, Subject(key), overruled))
    return key


def _titles(device: Device, but: str = "") -> set[str]:
    return {fold(pack.name) for key, pack in device.data_folder.library.packs.items() if key != but}


def unused_title(device: Device, name: str) -> str:
    return name_apart(name, _titles(device))


def typed_title(device: Device, typed: str, key: str = "") -> str:
    """A name for a new collection, or for the one at `key`. It must be no other's."""
    if fold(name := clean_name(typed)) in _titles(device, key):
        raise BadInput(f"Another collection is called {name}.")
    return name


async def copy_collection(device: Device, pack: BasePack) -> None:
    key = await device.data_folder.library.save(pack.replace(name=unused_title(device, pack.name)))
    await device.go(f"/workshop/{key}")


def deletion(device: Device, key: str, kind: str, entry: str) -> Edit:
    """Return the edit that deletes one profile or scenario of the collection at `key`."""

    def change(contents: Contents) -> Contents:
        pack = contents.packs.get(key)
        if pack is None or entry not in pack.of(kind):
            return contents
        return contents.with_packs({key: editing.delete(pack, kind, entry)})

    held = collection(device, key).of(kind)
    if entry not in held:
        raise BadInput("That has been deleted already.")
    return Edit(f"Deleted {held[entry].name}.", change, Subject(key, (kind, entry)), undoable=True)


def delete_button(device: Device, key: str, kind: str, entry: str) -> ft.Control:
    """Return a menu's Delete, under all that it would reach. It closes that menu."""
    edit = partial(deletion, device, key, kind, entry)

    async def delete() -> None:
        await carry_out(device, edit(), "Undo delete")
        device.close()

    return column(reach_of(device, edit, "If you delete it:"), button("Delete", delete, "bad"))
