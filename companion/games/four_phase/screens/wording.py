"""Profiles, markers and waves as the screens show them."""

import re
from collections.abc import Iterable

from companion.defence.waiting import waiting_line
from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.words import count, tallied
from companion.ui.table.markers import marker_tags
from companion.ui.table.unit_card import Tag, status_tag
from companion.ui.widgets.profiles import Listed
from ..content.effects import STATUSES, effect_figure
from ..content.profiles import EFFECTS, Kind, MonsterProfile, Profile, Roster
from ..content.wording import modifiers, stat_lines
from ..rules.state import Game, Monster
from ..rules.waves import arrivals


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
    if not game.more_waves:
        return f"Latecomers in {count(turns, 'turn')}"
    return f"Next wave in {count(turns, 'turn')}"


def ready(game: Game) -> str:
    """Name the coming monsters that have a free miniature."""
    return names(game.roster, arrivals(game).entering)


def held_back(game: Game) -> str:
    """Name the coming monsters that have no free miniature, and say what becomes of them."""
    entering, waiting, left_out = arrivals(game)
    lines = []
    if waiting:
        is_full = len(game.monsters) + len(entering) >= limits.CREEPS_ON_TABLE
        waiting_names = [game.roster.monsters[key].name for key in waiting]
        lines.append(waiting_line(waiting_names, table_is_full=is_full))
    if left_out:
        lines.append(f"Left out, with no miniature: {names(game.roster, left_out)}")
    return ". ".join(lines)


def portraits(game: Game) -> list[Appearance]:
    """Return the portraits of the coming monsters that have a free miniature."""
    return [game.roster.monsters[key].appearance for key in arrivals(game).entering]
