"""Profiles as rows and stat cards, and picking one."""

from collections.abc import Callable

import flet as ft

from companion.engine.reference import Term
from companion.engine.words import count
from companion.ui.device import Device
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import note, tag, text
from companion.ui.widgets.layout import flow
from companion.ui.widgets.profiles import ListedProfile, framed_card, listed_row, pick_one
from companion.ui.workshop.entries import LibraryEntry
from ..content.keywords import terms_of
from ..content.profiles import CreepProfile, Kind, Profile, TowerProfile, price_of
from ..content.roster import Roster
from .wording import ability_names, brood_lines, creep_line, move_words, trait_names, weapon_lines


def search_words(entry: LibraryEntry[Profile]) -> str:
    """Return the text by which a search finds a profile."""
    profile = entry.profile
    terms = [profile.name]
    if isinstance(profile, CreepProfile):
        terms += profile.traits
    else:
        terms += profile.weapons
        terms += profile.abilities
        terms += profile.weapon_names.values()
        terms += [weapon.name for weapon in profile.house_weapons]
        terms += [status.name for status in profile.statuses]
    terms += [profile.scale, profile.note]
    return " ".join(terms)


def entry_terms(entry: LibraryEntry[Profile]) -> tuple[Term, ...]:
    return terms_of(entry.profile)


def _listed(profile_id: str, profile: Profile, collection_title: str = "") -> ListedProfile:
    if isinstance(profile, CreepProfile):
        facts = [f"Worth {profile.value}", creep_line(profile)]
    else:
        options = "; ".join([*weapon_lines(profile), *ability_names(profile)])
        facts = [f"Costs {profile.cost}", options or "no weapon"]
    if profile.scale:
        facts.append(profile.scale)
    if collection_title:
        facts.append(collection_title)
    about = " · ".join(facts)
    return ListedProfile(profile_id, profile.name, about, profile.appearance, terms_of(profile))


def listing(roster: Roster, kind: Kind) -> list[ListedProfile]:
    """Return the roster's towers or creeps, in the form that lists and pickers show."""
    return [_listed(profile_id, profile) for profile_id, profile in roster.of(kind).items()]


def profile_row(profile: Profile, collection_title: str = "") -> ft.Control:
    return listed_row(_listed("", profile, collection_title))


def pick_profile(
    device: Device,
    title: str,
    offered: list[LibraryEntry[Profile]],
    pick: Callable[[LibraryEntry[Profile]], object],
) -> None:
    """Ask for one of these profiles. They are listed by collection, as offered, and by name."""
    place_of_collection: dict[str, int] = {}
    for entry in offered:
        place_of_collection.setdefault(entry.collection, len(place_of_collection))

    def entry_row(entry: LibraryEntry[Profile]) -> ft.Control:
        return profile_row(entry.profile, entry.title)

    def order(entry: LibraryEntry[Profile]) -> tuple[int, str]:
        return place_of_collection[entry.collection], entry.profile.name.casefold()

    pick_one(device, title, offered, search_words, entry_row, pick, order, entry_terms)


def _small_print(profile: Profile) -> str:
    facts = []
    if profile.scale:
        facts.append(profile.scale)
    if profile.models is not None:
        facts.append(count(profile.models, "miniature"))
    if isinstance(profile, TowerProfile) and profile.same_miniature:
        facts.append("An upgrade on the same miniature")
    if profile.note:
        facts.append(profile.note)
    return " · ".join(facts)


def stat_card(profile: Profile, roster: Roster) -> ft.Control:
    """Return a profile's card. A creep's children are looked up in `roster`."""
    if isinstance(profile, TowerProfile):
        lines = weapon_lines(profile) or ["No weapon"]
        tags = ability_names(profile)
    else:
        lines = [f"{profile.health} health, {move_words(profile)}", *brood_lines(profile, roster)]
        tags = list(trait_names(profile))
    small_print = _small_print(profile)
    return framed_card(
        profile.name,
        profile.appearance,
        price_of(profile),
        text("\n".join(lines)),
        flow(*(tag(name, size=13) for name in tags), gap=4) if tags else None,
        note(small_print, size=13) if small_print else None,
        words_button(lambda: terms_of(profile)),
    )
