"""Profiles, markers and waves as the screens show them."""

import re
from collections.abc import Iterable

from companion.engine.appearance import Appearance
from companion.engine.words import count, tallied
from companion.ui.table.markers import marker_tags
from companion.ui.table.unit_card import Tag, status_tag
from companion.ui.widgets.profiles import Listed
from ..content.effects import STATUSES, effect_figure
from ..content.profiles import EFFECTS, Kind, MonsterProfile, Profile, Roster
from ..content.wording import modifiers, stat_lines
from ..rules.state import Game, Monster


def monster_tags(game: Game, monster: Monster) -> tuple[Tag, ...]:
    markers = (
        status_tag(
            STATUSES[kind],
            effect_figure(kind, marker.amount),
            "Down" if kind == "knock-down" else str(marker.amount),
        )
        for kind in EFFECTS
        if (marker := monster.markers.get(kind))
    )
    return (
        *markers,
        *marker_tags(game, monster.id),
        *(Tag(words, "") for words in modifiers(game.profile_of(monster))),
    )


def unbroken(line: str) -> str:
    """A no-break space keeps each figure with its name."""
    return re.sub(r"(?<=[a-z]) (?=\d)", "\u00a0", line)


def worth(profile: Profile) -> int:
    return profile.power if isinstance(profile, MonsterProfile) else profile.price


def listed(key: str, profile: Profile) -> Listed:
    price = (
        f"Power {worth(profile)}"
        if isinstance(profile, MonsterProfile)
        else f"{profile.price} gold"
    )
    about = " · ".join((price, *stat_lines(profile)))
    return Listed(key, profile.name, unbroken(about), profile.appearance)


def listing(roster: Roster, kind: Kind) -> list[Listed]:
    return [listed(key, profile) for key, profile in roster.of(kind).items()]


def names(roster: Roster, wave: Iterable[str]) -> str:
    return tallied(roster.monsters[key].name for key in wave)


def next_wave(game: Game) -> str:
    turns = game.next_wave_in
    if turns is None:
        return "No more waves"
    return f"Next wave in {count(turns, 'turn')}"


def portraits(game: Game) -> list[Appearance]:
    return [game.roster.monsters[key].appearance for key in game.coming]
