"""Profiles, markers and waves as the screens show them."""

import re
from collections.abc import Iterable

from companion.defence.waiting import waiting_line
from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.words import count, tallied
from companion.ui.table.markers import marker_tags
from companion.ui.table.tags import Tag, status_tag
from companion.ui.widgets.fitting import figures_with_their_names
from companion.ui.widgets.profiles import ListedProfile
from ..content.effects import STATUSES, effect_figure
from ..content.keywords import terms_of
from ..content.profiles import EFFECTS, Kind, MonsterProfile, Profile, Roster
from ..content.wording import modifiers, stat_lines
from ..rules.state import Game, Monster
from ..rules.waves import arrivals


def monster_tags(game: Game, monster: Monster) -> tuple[Tag, ...]:
    """Return a monster's tags: its effects, the players' named markers, then element modifiers."""
    tags = []
    for kind in EFFECTS:
        if marker := monster.markers.get(kind):
            short = "Down" if kind == "knock-down" else str(marker.amount)
            tags.append(status_tag(STATUSES[kind], effect_figure(kind, marker.amount), short))
    tags += marker_tags(game, monster.id)
    tags += [Tag(modifier, short="") for modifier in modifiers(game.profile_of(monster))]
    return tuple(tags)


def unbroken(line: str) -> str:
    """Return stats that wrap neither before a figure nor within a range of rolls.

    A line may always break at a dash, so "1–4" is written as "1 to 4".
    """
    return figures_with_their_names(re.sub(r"(?<=\d)–(?=\d)", "\u00a0to ", line))


def worth(profile: Profile) -> int:
    """Return a monster's power, or a building's price."""
    return profile.power if isinstance(profile, MonsterProfile) else profile.price


def listed(key: str, profile: Profile) -> ListedProfile:
    """Return a profile as a list shows it: its worth, and then its stats."""
    if isinstance(profile, MonsterProfile):
        price = f"Power {profile.power}"
    else:
        price = f"{profile.price} gold"
    about = " · ".join((price, *stat_lines(profile)))
    return ListedProfile(key, profile.name, unbroken(about), profile.appearance, terms_of(profile))


def listing(roster: Roster, kind: Kind) -> list[ListedProfile]:
    """Return every profile of one kind, as a list shows them."""
    return [listed(key, profile) for key, profile in roster.of(kind).items()]


def monster_names(roster: Roster, wave: Iterable[str]) -> str:
    """Name the monsters with these profile ids, with a count for any that repeat."""
    return tallied(roster.monsters[key].name for key in wave)


def next_wave(game: Game) -> str:
    """Say when the next monsters come."""
    turns = game.next_wave_in
    if turns is None:
        return "No more waves"
    if not game.more_waves:
        return f"Latecomers in {count(turns, 'turn')}"
    return f"Next wave in {count(turns, 'turn')}"


def ready_names(game: Game) -> str:
    """Name the coming monsters that have a free miniature."""
    return monster_names(game.roster, arrivals(game).entering)


def held_back(game: Game) -> str:
    """Name the coming monsters that have no free miniature, and say what becomes of them.

    Return "" if there are none.
    """
    entering, waiting, left_out = arrivals(game)
    lines = []
    if waiting:
        is_full = len(game.monsters) + len(entering) >= limits.CREEPS_ON_TABLE
        waiting_names = [game.roster.monsters[key].name for key in waiting]
        lines.append(waiting_line(waiting_names, table_is_full=is_full))
    if left_out:
        lines.append(f"Left out, with no miniature: {monster_names(game.roster, left_out)}")
    return ". ".join(lines)


def portraits(game: Game) -> list[Appearance]:
    """Return the portraits of the coming monsters that have a free miniature."""
    return [game.roster.monsters[key].appearance for key in arrivals(game).entering]
