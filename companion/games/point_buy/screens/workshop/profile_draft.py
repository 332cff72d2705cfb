"""A profile that is being built, with its links to others and the game that it may join."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast
from uuid import uuid4

from pydantic import TypeAdapter

from companion.engine.content import editing
from companion.engine.errors import BadInput
from companion.engine.model import checked, clean_name
from companion.engine.words import fold, some
from companion.ui.device import Device
from companion.ui.workshop.collections import is_preset, own_alias, pack_at
from companion.ui.workshop.entries import Entry
from companion.ui.workshop.profile_draft import BaseProfileDraft
from ...content import builder, house_changes
from ...content.house import Defined, HouseStatus, HouseWeapon
from ...content.house_changes import Change, Origins
from ...content.profiles import CreepProfile, Kind, Profile, Roster, TowerProfile
from ...content.scenario import Pack
from ...rules import actions

_Either = HouseWeapon | HouseStatus
_CHANGES = TypeAdapter(list[tuple[_Either | None, _Either | None]])
_ORIGINS = TypeAdapter(list[tuple[_Either, str]])
_MOST_NAMED = 8


def blank(kind: str) -> Profile:
    return TowerProfile(name="New tower") if kind == "towers" else CreepProfile(name="New creep")


class ProfileDraft(BaseProfileDraft[Pack, Profile]):
    """Its `pack` also gains the upgrades and children that are picked from other collections."""

    pack_type = Pack

    def __init__(
        self, device: Device, pack_key: str, kind: str, profile: Profile, key: str = ""
    ) -> None:
        super().__init__(device, pack_key, kind, profile, key)
        self.key = key or uuid4().hex
        self.default_name = blank(kind).name
        self.parent = ""  # the tower of which this is a new upgrade
        self.game = ""  # the game that it joins
        self.definitions: list[Change] = []  # changes to house weapons and statuses
        # The collection that saving goes to, as it was when the draft last caught up.
        into = own_alias(device, Pack) if is_preset(pack_key) else pack_key
        self._destination = pack_at(device, into, Pack)
        self._definition_ids = self._destination.definition_ids()

    @property
    def tower(self) -> TowerProfile:
        assert isinstance(self.profile, TowerProfile)
        return self.profile

    @property
    def creep(self) -> CreepProfile:
        assert isinstance(self.profile, CreepProfile)
        return self.profile

    def offered(self) -> list[Defined]:
        """Return the collection's house weapons and statuses, as saving would leave them."""
        pack = house_changes.applied(self.pack, self.definitions).defining(*self.tower.definitions)
        return sorted(pack.definition_ids(), key=lambda one: one.name.casefold())

    def define(self, old: Defined | None, new: Defined | None) -> None:
        """Add, change or delete a house weapon or status.

        This tower takes a new one. A change reaches the other towers when this one is saved.
        """
        if new and (not old or fold(old.name) != fold(new.name)):
            taken = (fold(one.name) for one in self.offered() if type(one) is type(new))
            if fold(new.name) in taken:
                raise BadInput(f"This collection has one called {new.name} already.")
        changes = house_changes.in_effect([*self.definitions, Change(old, new)])
        house_changes.applied(self.pack, changes)  # refused here, and not at saving
        if old:
            self.profile = builder.redefined(self.tower, {old: new})
        elif new:
            self.profile = builder.take_house(self.tower, new, 1)
        self.definitions = changes

    def others_with(self, one: Defined) -> str:
        """Name the other towers that have this house weapon or status."""
        saved = next((old for old, new in self.definitions if new == one), one)
        if saved is None:
            return ""
        names = house_changes.towers_with(self._destination, saved, besides=self.existing)
        return some(names, _MOST_NAMED)

    def _carried(self) -> tuple[Defined, ...]:
        return self.profile.definitions if isinstance(self.profile, TowerProfile) else ()

    def _origins(self, held: Iterable[Defined]) -> list[tuple[Defined, str]]:
        return [(one, self._definition_ids.get(one, "")) for one in held]

    def _changed_definitions(self) -> list[Defined]:
        return [old for old, _ in self.definitions if old]

    def catch_up(self, now: Pack) -> list[str]:
        held = [*self.pack.definition_ids(), *self._carried(), *self._changed_definitions()]
        return self._follow(now, dict(self._origins(held)))

    def _follow(self, destination: Pack, origins: Origins) -> list[str]:
        """Bring the house weapons and statuses up to date, and return what to tell the user."""
        held = [*self.pack.definition_ids(), *self._carried()]
        changes, replacements, notices = house_changes.caught_up(
            destination, self.definitions, held, origins
        )
        pack = self.pack.redefined(replacements)
        if isinstance(self.profile, TowerProfile):
            tower = builder.redefined(self.profile, replacements)
            self.profile = house_changes.applied_to_tower(tower, changes)
        self.pack = pack
        self.definitions = changes
        self._destination = destination
        self._definition_ids = destination.definition_ids()
        return notices

    @property
    def save_label(self) -> str:
        return "Save and bring in" if self.game else super().save_label

    @property
    def way_back(self) -> str:
        return f"/game/{self.game}" if self.game else super().way_back

    def entered(self) -> Mapping[str, object]:
        """With all that it names, since any of those may be deleted meanwhile."""
        families = (editing.family(self.pack, self.kind, link) for link in self.profile.links)
        known = self.pack.of(self.kind)
        linked = {k: known[k] for keys in families for k in keys}
        held = [*self._carried(), *self._changed_definitions()]
        if self.kind == "towers":
            held += [one for tower in linked.values() for one in tower.definitions]
        return {
            **super().entered(),
            "linked": linked,
            "definitions": self.definitions,
            "origins": self._origins(held),
        }

    def enter(self, parts: Mapping[str, Any]) -> None:
        known = self.pack.of(self.kind)
        if missing := {key: held for key, held in parts["linked"].items() if key not in known}:
            self.pack = checked(self.pack, **{self.kind: {**known, **missing}})
        steps = _CHANGES.validate_python(parts["definitions"])
        self.definitions = house_changes.in_effect(Change(*step) for step in steps)
        super().enter(parts)
        origins: Origins = dict(_ORIGINS.validate_python(parts["origins"]))
        if notices := self._follow(self._destination, origins):
            self.device.say(" ".join(notices))

    def link(self, entry: Entry[Profile], add: Callable[[str], Profile]) -> None:
        """A circle, or too many descendants, is refused here and not at saving."""
        pack, key = self.pack, entry.key
        if entry.collection:
            source = pack_at(self.device, entry.collection, Pack)
            as_drafted = house_changes.applied(pack, self.definitions)
            host = as_drafted.defining(*self._changed_definitions())
            source = house_changes.named_apart(source, host)
            pack, key = editing.bring(pack, source, self.kind, key)
        profile = add(key)
        editing.put(pack, self.kind, self.key, profile)
        self.pack, self.profile = pack, profile

    def named(self) -> Profile:
        return self.profile.replace(name=clean_name(self.name or self.profile.name))

    def place(self, pack: Pack, profile: Profile) -> tuple[Pack, str]:
        kind, moved = self.kind, dict[str, str]()
        then, now = self.pack.of(kind), pack.of(kind)
        for link in dict.fromkeys(key for key in profile.links if key in then):
            if is_preset(self.pack_key) or link not in now or now[link].name != then[link].name:
                pack, moved[link] = editing.bring(pack, self.pack, kind, link)
        pack = house_changes.applied(pack, self.definitions)
        if isinstance(profile, TowerProfile):  # another device may have given it one of them
            profile = house_changes.applied_to_tower(profile, self.definitions)
        pack, key = super().place(pack, editing.relinked(profile, moved))
        if parent := pack.towers.get(self.parent):
            grown = parent.replace(upgrades=(*parent.upgrades, key))
            pack = editing.put(pack, kind, self.parent, grown)
        return pack, key

    async def leave(self, saved: Entry[Profile]) -> None:
        if not self.game:
            tab = "trees" if self.parent else self.kind
            await self.device.go(f"/workshop/{saved.collection}/{tab}")
            return
        try:
            await bring_into_game(self.device, self.game, saved)
        finally:
            await self.device.go(f"/game/{self.game}")


async def bring_into_game(device: Device, game_id: str, entry: Entry[Profile]) -> None:
    source = pack_at(device, entry.collection, Pack)
    open_game = await device.data_folder.game(game_id)
    in_play = Pack(name="In play", towers=open_game.state.roster.towers)
    source = house_changes.named_apart(source, in_play)
    roster, key = editing.bring(Roster(), source, entry.kind, entry.key)
    action = actions.BringProfile(roster=roster, among=cast(Kind, entry.kind), profile=key)
    await open_game.play(action, actor=device.services.actor, action_id=uuid4().hex)
