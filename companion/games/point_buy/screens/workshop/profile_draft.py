"""A profile that is being built, and where it goes when it is saved."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from companion.engine.model import checked, clean_name
from companion.games.point_buy.content import editing
from companion.games.point_buy.content.catalogue import BroodKind
from companion.games.point_buy.content.editing import Kind, Profile
from companion.games.point_buy.content.profiles import Brood, CreepProfile, Roster, TowerProfile
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions
from companion.games.point_buy.screens.profiles import Entry
from companion.ui.device import Device
from companion.ui.workshop.collections import OWN, OWN_NAME, collection, is_preset, own_key


def pack_at(device: Device, key: str) -> Pack:
    key = own_key(device, Pack) if key == OWN else key
    pack = collection(device, key) if key else Pack(name=OWN_NAME)
    assert isinstance(pack, Pack)
    return pack


def blank(kind: Kind) -> Profile:
    return TowerProfile(name="New tower") if kind == "towers" else CreepProfile(name="New creep")


class ProfileDraft:
    def __init__(
        self, device: Device, home: str, kind: Kind, profile: Profile, key: str = ""
    ) -> None:
        self.device, self.home, self.kind, self.profile = device, home, kind, profile
        self.existing = "" if is_preset(home) else key
        self.key = key or uuid4().hex
        # The collection as it was, with any children brought from others.
        self.pack = pack_at(device, home)
        self.name = profile.name
        self.parent = ""  # the tower of which this is a new upgrade
        self.game = ""  # the game that it joins
        self.saving = False

    def change(self, **fields: Any) -> None:
        self.profile = checked(self.profile, **fields)

    def rename(self, typed: str) -> None:
        self.name = typed
        self.change(name=typed if typed.strip() else blank(self.kind).name)

    def names(self) -> dict[str, str]:
        known = editing.profiles(self.pack, self.kind)
        return {key: known[key].name for key in editing.links(self.profile)}

    def link(self, entry: Entry, add: Callable[[str], Profile]) -> None:
        """A circle, or too many descendants, is refused here and not at saving."""
        pack, key = self.pack, entry.key
        if entry.collection:
            pack, key = editing.bring(pack, pack_at(self.device, entry.collection), self.kind, key)
        profile = add(key)
        editing.put(pack, self.kind, self.key, profile)
        self.pack, self.profile = pack, profile

    def with_units(self, kind: BroodKind, units: tuple[str, ...]) -> Profile:
        if not units:
            return self.profile.replace(**{kind: None})
        brood: Brood = getattr(self.profile, kind) or Brood(units=units)
        return self.profile.replace(
            **{kind: brood.replace(units=units, rate=min(brood.rate, len(units)))}
        )

    def _settled(self, pack: Pack) -> tuple[Pack, str]:
        """Into the collection as it is now, which another device may have changed."""
        kind, profile = (
            self.kind,
            self.profile.replace(name=clean_name(self.name or self.profile.name)),
        )
        mine, theirs = editing.profiles(self.pack, kind), editing.profiles(pack, kind)
        moved: dict[str, str | None] = {}
        for link in dict.fromkeys(editing.links(profile)):
            if is_preset(self.home) or link not in theirs or theirs[link].name != mine[link].name:
                pack, moved[link] = editing.bring(pack, self.pack, kind, link)
        profile = editing.relinked(profile, moved)
        if self.existing:
            return editing.put(pack, kind, self.existing, profile), self.existing
        pack, key = editing.copy(pack, kind, profile)
        if parent := pack.towers.get(self.parent):
            pack = editing.put(
                pack, kind, self.parent, parent.replace(upgrades=(*parent.upgrades, key))
            )
        return pack, key

    async def save(self) -> None:
        if self.saving:  # a double tap must not make two
            return
        device, self.saving = self.device, True
        try:
            home = own_key(device, Pack) if self.home == OWN or is_preset(self.home) else self.home
            pack, key = self._settled(pack_at(device, home or OWN))
            home = await device.data_folder.library.save(pack, home)
        except Exception:
            self.saving = False
            raise
        if not self.game:
            await device.go(f"/workshop/{home}/{'trees' if self.parent else self.kind}")
            return
        try:
            await bring_into_game(device, self.game, pack, self.kind, key)
        finally:
            await device.go(f"/game/{self.game}")


async def bring_into_game(
    device: Device, game_id: str, source: Roster, kind: Kind, key: str
) -> None:
    open_game = await device.data_folder.game(game_id)
    roster, key = editing.bring(Roster(), source, kind, key)
    action = actions.BringProfile(roster=roster, among=kind, profile=key)
    await open_game.play(
        action, actor=device.services.actor, action_id=uuid4().hex, seen=open_game.moment
    )
