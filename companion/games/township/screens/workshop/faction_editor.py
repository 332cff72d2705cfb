"""Editing a faction, and where it goes when it is saved."""

from functools import partial

from companion.engine.content import editing
from companion.engine.numbering import free_id
from companion.ui.device import Build, Device
from companion.ui.drafts import DraftKeeper
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import primary
from companion.ui.widgets.layout import panel, row
from companion.ui.widgets.pages import page
from companion.ui.workshop.collections import (
    PRESET,
    is_preset,
    own_alias,
    own_key,
    pack_at,
    save_or_copy,
)
from ...content.factions import Faction
from ...content.scenario import Pack
from ..factions import FactionForm

_OWN_NAME = "My factions"


def _own_collection(device: Device) -> tuple[str, Pack]:
    """Return the key and the pack of the user's own factions. The key is "" if it is new.

    A new one starts with the published factions, so that the user's first one has an opponent.
    """
    if key := own_key(device, Pack, _OWN_NAME):
        return key, pack_at(device, key, Pack)
    published = pack_at(device, f"{PRESET}township", Pack)
    return "", Pack(name=_OWN_NAME, factions=published.factions)


def faction_screen(device: Device, pack_key: str, key: str, start: Faction) -> Build:
    """Return the editor of a faction, filled in from `start`. With `key` "" it saves a new one."""
    form = FactionForm(start)
    is_own_collection = pack_key == own_alias(device, Pack)
    draft = DraftKeeper(device, form)
    draft.restore()

    @once
    async def save() -> None:
        faction = form.faction()
        if is_own_collection:
            destination, pack = _own_collection(device)
        else:
            destination = pack_key
            pack = pack_at(device, pack_key, Pack)
        original = start if key else None
        faction, overruled = editing.with_both_changes(original, faction, pack.factions.get(key))
        faction_key = key or free_id(faction.name, pack.factions)
        pack = editing.put(pack, "factions", faction_key, faction)
        saved_in = await save_or_copy(device, destination, pack, overruled)
        draft.finish()
        await device.go(f"/workshop/{saved_in}")

    label = "Save in a copy of this preset" if is_preset(pack_key) else "Save faction"
    back_route = "/workshop" if is_own_collection else f"/workshop/{pack_key}"
    return lambda: page(
        device,
        "Edit a faction" if key else "New faction",
        panel(form.fields(device), pad=16),
        footer=row(primary(label, save, expand=True)),
        back=partial(device.go, back_route),
        draft_keeper=draft,
    )
