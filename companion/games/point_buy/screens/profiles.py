"""Profiles as rows and stat cards, and picking one."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import flet as ft

from companion.engine.words import count, tallied
from companion.games.point_buy.content import editing
from companion.games.point_buy.content.catalogue import BROODS
from companion.games.point_buy.content.editing import Kind, Profile
from companion.games.point_buy.content.profiles import CreepProfile, Roster, TowerProfile
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.screens.wording import (
    ability_names,
    creep_line,
    trait_names,
    weapon_lines,
)
from companion.ui.device import Device
from companion.ui.widgets.basics import flow, note, tag, text
from companion.ui.widgets.profiles import Listed, framed_card, listed_row, pick_one
from companion.ui.workshop.collections import collections

KINDS: tuple[Kind, ...] = ("towers", "creeps")


class Entry(NamedTuple):
    """A profile, with where it is kept."""

    collection: str
    title: str
    kind: Kind
    key: str
    profile: Profile


def entries(
    roster: Roster, kinds: Iterable[Kind], collection: str = "", title: str = ""
) -> list[Entry]:
    return [
        Entry(collection, title, kind, key, profile)
        for kind in kinds
        for key, profile in editing.profiles(roster, kind).items()
    ]


def library_entries(device: Device, kinds: Iterable[Kind]) -> list[Entry]:
    packs = ((key, pack) for key, pack in collections(device).items() if isinstance(pack, Pack))
    return [entry for key, pack in packs for entry in entries(pack, kinds, key, pack.name)]


def search_words(entry: Entry) -> str:
    profile = entry.profile
    options = (
        profile.traits if isinstance(profile, CreepProfile) else profile.weapons + profile.abilities
    )
    return " ".join((profile.name, *options, profile.scale, profile.note))


def _listed(key: str, profile: Profile, where: str = "") -> Listed:
    if isinstance(profile, CreepProfile):
        about = f"Worth {profile.value} · {creep_line(profile)}"
    else:
        about = f"Costs {profile.cost} · " + (
            "; ".join((*weapon_lines(profile), *ability_names(profile))) or "no weapon"
        )
    about += "".join(f" · {more}" for more in (profile.scale, where) if more)
    return Listed(key, profile.name, about, profile.appearance)


def listing(roster: Roster, kind: Kind) -> list[Listed]:
    return [_listed(key, profile) for key, profile in editing.profiles(roster, kind).items()]


def profile_row(profile: Profile, where: str = "") -> ft.Control:
    return listed_row(_listed("", profile, where))


def pick_profile(
    device: Device, title: str, offered: list[Entry], pick: Callable[[Entry], object]
) -> None:
    """Each collection's profiles stay together."""
    place = {entry.collection: index for index, entry in reversed(list(enumerate(offered)))}

    def show(entry: Entry) -> ft.Control:
        return profile_row(entry.profile, entry.title)

    def order(entry: Entry) -> tuple[int, str]:
        return place[entry.collection], entry.profile.name.casefold()

    pick_one(device, title, offered, search_words, show, pick, order)


def stat_card(profile: Profile, names: Mapping[str, str]) -> ft.Control:
    """`names` has those of its children, by id."""
    if isinstance(profile, TowerProfile):
        lines, tags = weapon_lines(profile) or ["No weapon"], ability_names(profile)
    else:
        lines = [f'{profile.health} health, moves {profile.move}"']
        for kind, brood in profile.broods.items():
            rate = "" if kind == "splitting" else f", {brood.rate} a turn"
            lines.append(f"{BROODS[kind].name}: {tallied(names[key] for key in brood.units)}{rate}")
        tags = list(trait_names(profile))
    owned = "" if profile.models is None else count(profile.models, "miniature")
    small = " · ".join(filter(None, (profile.scale, owned, profile.note)))
    return framed_card(
        profile.name,
        profile.appearance,
        editing.price(profile),
        text("\n".join(lines)),
        flow(*(tag(name, size=13) for name in tags), gap=4) if tags else None,
        note(small, 13) if small else None,
    )
