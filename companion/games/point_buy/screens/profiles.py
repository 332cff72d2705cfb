"""Profiles as rows and stat cards, and picking one."""

from collections.abc import Callable

import flet as ft

from companion.engine.words import count, tallied
from companion.ui.device import Device
from companion.ui.widgets.labels import note, tag, text
from companion.ui.widgets.layout import flow
from companion.ui.widgets.profiles import Listed, framed_card, listed_row, pick_one
from companion.ui.workshop.entries import Entry
from ..content.catalogue import BROODS
from ..content.profiles import CreepProfile, Kind, Profile, Roster, TowerProfile, price_of
from .wording import ability_names, creep_line, move_words, trait_names, weapon_lines


def search_words(entry: Entry[Profile]) -> str:
    profile = entry.profile
    options = (
        profile.traits if isinstance(profile, CreepProfile) else profile.weapons + profile.abilities
    )
    if isinstance(profile, TowerProfile):
        house = (one.name for one in (*profile.house_weapons, *profile.statuses))
        options = (*options, *profile.weapon_names.values(), *house)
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
    return [_listed(key, profile) for key, profile in roster.of(kind).items()]


def profile_row(profile: Profile, where: str = "") -> ft.Control:
    return listed_row(_listed("", profile, where))


def pick_profile(
    device: Device,
    title: str,
    offered: list[Entry[Profile]],
    pick: Callable[[Entry[Profile]], object],
) -> None:
    """Each collection's profiles stay together."""
    place = {entry.collection: index for index, entry in reversed(list(enumerate(offered)))}

    def show(entry: Entry[Profile]) -> ft.Control:
        return profile_row(entry.profile, entry.title)

    def order(entry: Entry[Profile]) -> tuple[int, str]:
        return place[entry.collection], entry.profile.name.casefold()

    pick_one(device, title, offered, search_words, show, pick, order)


def stat_card(profile: Profile, roster: Roster) -> ft.Control:
    """`roster` holds its children."""
    if isinstance(profile, TowerProfile):
        lines, tags = weapon_lines(profile) or ["No weapon"], ability_names(profile)
    else:
        lines = [f"{profile.health} health, {move_words(profile)}"]
        for kind, brood in profile.broods.items():
            rate = "" if kind == "splitting" else f", {brood.rate} a turn"
            units = tallied(roster.creeps[key].name for key in brood.units)
            lines.append(f"{BROODS[kind].name}: {units}{rate}")
        tags = list(trait_names(profile))
    owned = "" if profile.models is None else count(profile.models, "miniature")
    small = " · ".join(filter(None, (profile.scale, owned, profile.note)))
    return framed_card(
        profile.name,
        profile.appearance,
        price_of(profile),
        text("\n".join(lines)),
        flow(*(tag(name, size=13) for name in tags), gap=4) if tags else None,
        note(small, 13) if small else None,
    )
