"""A profile that is being built, with its links to others and the game that it may join.

Nothing reaches the library until the profile is saved. So the draft has its own copy of the pack,
which gains the upgrades and children that are picked from other collections, and a list of changes
to house weapons and statuses (together, "definitions"). Meanwhile another device may change the
collection. Each definition is therefore remembered with its id there, its "origin", by which the
draft finds what has become of it.
"""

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
from companion.ui.workshop.entries import LibraryEntry
from companion.ui.workshop.profile_draft import BaseProfileDraft
from ...content import builder, house_changes
from ...content.house import Defined, HouseStatus, HouseWeapon
from ...content.house_changes import Change, Origins
from ...content.profiles import CreepProfile, Kind, Profile, TowerProfile
from ...content.roster import Roster
from ...content.scenario import Pack
from ...rules import actions

HouseDefinition = HouseWeapon | HouseStatus

_CHANGES = TypeAdapter(list[tuple[HouseDefinition | None, HouseDefinition | None]])
_ORIGINS = TypeAdapter(list[tuple[HouseDefinition, str]])
_MOST_NAMED = 8  # of the other towers that a change reaches


def blank(kind: str) -> Profile:
    """Return the profile with which a new tower or creep starts."""
    return TowerProfile(name="New tower") if kind == "towers" else CreepProfile(name="New creep")


class ProfileDraft(BaseProfileDraft[Pack, Profile]):
    """A tower or a creep in the builder."""

    pack_type = Pack

    def __init__(
        self, device: Device, pack_key: str, kind: str, profile: Profile, key: str = ""
    ) -> None:
        super().__init__(device, pack_key, kind, profile, key)
        self.key = key or uuid4().hex
        self.default_name = blank(kind).name
        self.parent = ""  # the id of the tower of which this is a new upgrade, if any
        self.game = ""  # the id of the game that it joins, if any
        self.definitions: list[Change] = []  # changes to house weapons and statuses
        # The collection that saving goes to, as it was when the draft last caught up.
        destination_key = own_alias(device, Pack) if is_preset(pack_key) else pack_key
        self._destination = pack_at(device, destination_key, Pack)
        self._definition_ids = self._destination.definition_ids()

    @property
    def tower(self) -> TowerProfile:
        assert isinstance(self.profile, TowerProfile)
        return self.profile

    @property
    def creep(self) -> CreepProfile:
        assert isinstance(self.profile, CreepProfile)
        return self.profile

    @property
    def keeps_a_miniature(self) -> bool:
        """Whether it is an upgrade that keeps the miniature of the tower that it is made from."""
        return isinstance(self.profile, TowerProfile) and self.profile.same_miniature

    @property
    def base(self) -> TowerProfile | None:
        """The tower whose miniature it keeps, or would keep if it were such an upgrade."""
        towers = self.pack.towers
        if self.kind != "towers":
            return None
        parents = [key for key, tower in towers.items() if self.key in tower.upgrades]
        if self.parent in towers:
            parents = [self.parent]
        return towers[self.pack.miniature_of(parents[0])] if parents else None

    def flip_same_miniature(self) -> None:
        """Make it keep its base's miniature, or else have miniatures of its own."""
        self.change(same_miniature=not self.keeps_a_miniature)
        base = self.base
        if base and self.keeps_a_miniature:
            self.change(icon=base.icon, colour=base.colour, photo=base.photo)

    def offered(self) -> list[Defined]:
        """Return the collection's house weapons and statuses, as saving would leave them."""
        pack = house_changes.applied(self.pack, self.definitions).defining(*self.tower.definitions)
        return sorted(pack.definition_ids(), key=lambda definition: definition.name.casefold())

    def define(self, old: Defined | None, new: Defined | None) -> None:
        """Add, change or delete a house weapon or status.

        `old` is None to add one, and `new` is None to delete one. This tower takes a new one.
        A change reaches the other towers when this one is saved.
        """
        if new:
            self._require_free_name(old, new)
        changes = house_changes.in_effect([*self.definitions, Change(old, new)])
        house_changes.applied(self.pack, changes)  # refused here, and not at saving
        if old:
            self.profile = builder.redefined(self.tower, {old: new})
        elif new:
            self.profile = builder.take_house(self.tower, new, 1)
        self.definitions = changes

    def _require_free_name(self, old: Defined | None, new: Defined) -> None:
        if old and fold(old.name) == fold(new.name):
            return
        for other in self.offered():
            if type(other) is type(new) and fold(other.name) == fold(new.name):
                raise BadInput(f"This collection has one called {new.name} already.")

    def others_with(self, definition: Defined) -> str:
        """Name the other towers that have this house weapon or status, or return ""."""
        as_saved = next((old for old, new in self.definitions if new == definition), definition)
        if as_saved is None:  # it was added in this draft
            return ""
        names = house_changes.towers_with(self._destination, as_saved, besides=self.existing)
        return some(names, _MOST_NAMED)

    def _carried(self) -> tuple[Defined, ...]:
        """Return the definitions that the drafted profile has. A creep has none."""
        return self.profile.definitions if isinstance(self.profile, TowerProfile) else ()

    def _origins(self, definitions: Iterable[Defined]) -> list[tuple[Defined, str]]:
        """Pair each definition with its id in the destination, or with "" if it is not there."""
        return [
            (definition, self._definition_ids.get(definition, "")) for definition in definitions
        ]

    def _changed_definitions(self) -> list[Defined]:
        """Return the definitions that the draft changes or deletes, as they were before."""
        return [old for old, _ in self.definitions if old]

    def catch_up(self, now: Pack) -> list[str]:
        known = [*self.pack.definition_ids(), *self._carried(), *self._changed_definitions()]
        return self._follow(now, dict(self._origins(known)))

    def _follow(self, destination: Pack, origins: Origins) -> list[str]:
        """Bring the house weapons and statuses up to date, and return what to tell the user."""
        in_use = [*self.pack.definition_ids(), *self._carried()]
        changes, replacements, notices = house_changes.caught_up(
            destination, self.definitions, in_use, origins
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
        """Return what to store: the profile and all that it names, which others may delete."""
        profiles = self.pack.of(self.kind)
        linked = {}
        for link in self.profile.links:
            for key in editing.family(self.pack, self.kind, link):
                linked[key] = profiles[key]
        in_use = [*self._carried(), *self._changed_definitions()]
        if self.kind == "towers":
            for tower in linked.values():
                in_use += tower.definitions
        return {
            **super().entered(),
            "linked": linked,
            "definitions": self.definitions,
            "origins": self._origins(in_use),
        }

    def enter(self, stored: Mapping[str, Any]) -> None:
        profiles = self.pack.of(self.kind)
        missing = {key: linked for key, linked in stored["linked"].items() if key not in profiles}
        if missing:
            self.pack = checked(self.pack, **{self.kind: {**profiles, **missing}})
        changes = _CHANGES.validate_python(stored["definitions"])
        self.definitions = house_changes.in_effect(Change(old, new) for old, new in changes)
        super().enter(stored)
        origins: Origins = dict(_ORIGINS.validate_python(stored["origins"]))
        if notices := self._follow(self._destination, origins):
            self.device.say(" ".join(notices))

    def link(self, entry: LibraryEntry[Profile], with_link: Callable[[str], Profile]) -> None:
        """Make a profile an upgrade or a child of this one, copying it in if it is from elsewhere.

        `with_link` is given its id in the draft's pack, and returns this profile linked to it.
        """
        pack = self.pack
        key = entry.key
        if entry.collection:
            source = pack_at(self.device, entry.collection, Pack)
            as_drafted = house_changes.applied(pack, self.definitions)
            host = as_drafted.defining(*self._changed_definitions())
            source = house_changes.named_apart(source, host)
            pack, key = editing.bring(pack, source, self.kind, key)
        self._take_links(pack, with_link(key))

    def relink(self, profile: Profile) -> None:
        """Take a version of the profile that links differently to those in the draft's pack."""
        self._take_links(self.pack, profile)

    def _take_links(self, pack: Pack, profile: Profile) -> None:
        # A circle, or too many descendants, is refused here and not at saving.
        editing.put(pack, self.kind, self.key, profile)
        self.pack = pack
        self.profile = profile

    def named(self) -> Profile:
        return self.profile.replace(name=clean_name(self.name or self.profile.name))

    def place(self, pack: Pack, profile: Profile) -> tuple[Pack, str]:
        """Put the profile, its links and its definitions in a pack. Return that, and its id."""
        pack, new_ids = self._bring_links(pack, profile)
        pack = house_changes.applied(pack, self.definitions)
        if isinstance(profile, TowerProfile):  # another device may have given it one of them
            profile = house_changes.applied_to_tower(profile, self.definitions)
        pack, key = super().place(pack, editing.relinked(profile, new_ids))
        if parent := pack.towers.get(self.parent):
            parent = parent.replace(upgrades=(*parent.upgrades, key))
            pack = editing.put(pack, self.kind, self.parent, parent)
        return pack, key

    def _bring_links(self, pack: Pack, profile: Profile) -> tuple[Pack, dict[str, str]]:
        """Copy into a pack the linked profiles that it lacks. Return it, and their new ids."""
        drafted = self.pack.of(self.kind)
        saved = pack.of(self.kind)
        new_ids = {}
        for link in dict.fromkeys(profile.links):
            if link not in drafted:
                continue
            is_there = link in saved and saved[link].name == drafted[link].name
            if is_preset(self.pack_key) or not is_there:
                pack, new_id = editing.bring(pack, self.pack, self.kind, link)
                new_ids[link] = new_id
        return pack, new_ids

    async def leave(self, saved: LibraryEntry[Profile]) -> None:
        if not self.game:
            is_in_a_tree = self.parent or self.keeps_a_miniature
            tab = "trees" if is_in_a_tree else self.kind
            await self.device.go(f"/workshop/{saved.collection}/{tab}")
            return
        try:
            await bring_into_game(self.device, self.game, saved)
        finally:
            await self.device.go(f"/game/{self.game}")


async def bring_into_game(device: Device, game_id: str, entry: LibraryEntry[Profile]) -> None:
    """Add a library profile, with its upgrades or children, to a game in progress."""
    source = pack_at(device, entry.collection, Pack)
    open_game = await device.data_folder.game(game_id)
    in_play = Pack(name="In play", towers=open_game.state.roster.towers)
    source = house_changes.named_apart(source, in_play)
    roster, key = editing.bring(Roster(), source, entry.kind, entry.key)
    action = actions.BringProfile(roster=roster, among=cast(Kind, entry.kind), profile=key)
    await open_game.play(action, actor=device.services.actor, action_id=uuid4().hex)
