"""Editing a faction, and where it goes when it is saved."""

from functools import partial

from companion.engine.content import editing
from companion.engine.numbering import free_id
from companion.ui.device import Device, Make
from companion.ui.drafts import Kept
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
    """It starts with the published factions, so that a new one has an opponent."""
    if key := own_key(device, Pack, _OWN_NAME):
        return key, pack_at(device, key, Pack)
    return "", Pack(name=_OWN_NAME, factions=pack_at(device, f"{PRESET}township", Pack).factions)


def faction_screen(device: Device, pack_key: str, key: str, start: Faction) -> Make:
    typing, own = FactionForm(start), pack_key == own_alias(device, Pack)
    kept = Kept(device, typing)
    kept.restore()

    @once
    async def save() -> None:
        faction = typing.faction()
        into, pack = _own_collection(device) if own else (pack_key, pack_at(device, pack_key, Pack))
        faction, overruled = editing.with_both_changes(
            start if key else None, faction, pack.factions.get(key)
        )
        pack = editing.put(pack, "factions", key or free_id(faction.name, pack.factions), faction)
        into = await save_or_copy(device, into, pack, overruled)
        kept.finish()
        await device.go(f"/workshop/{into}")

    label = "Save in a copy of this preset" if is_preset(pack_key) else "Save faction"
    return lambda: page(
        device,
        "Edit a faction" if key else "New faction",
        panel(typing.make(device), pad=16),
        footer=row(primary(label, save, expand=True)),
        back=partial(device.go, "/workshop" if own else f"/workshop/{pack_key}"),
        kept=kept,
    )
