"""What the players must be told of a cast game before they begin."""

from collections import defaultdict
from typing import NamedTuple

from companion.defence.casting.cast import Cast, Played
from companion.defence.casting.parts import CastingRules
from companion.engine.words import listed, some

_MOST_NAMED = 6


class Remark(NamedTuple):
    words: str
    is_shortfall: bool = False


def remarks(rules: CastingRules, cast: Cast) -> list[Remark]:
    """Say where the box falls short and what then happens, and how it doubles up."""
    return [
        *_unplayed(cast),
        *_short_of_creeps(rules, cast),
        *_short_of_towers(cast),
        *_doubling_up(cast),
        *_upgrades(cast),
    ]


def _unplayed(cast: Cast) -> list[Remark]:
    names = [one.profile.name for one in cast.played if not one.miniature]
    if not names:
        return []
    words = (
        f"No miniature of yours plays {some(names, _MOST_NAMED)}."
        " The game still calls for what is written, so have a stand-in ready."
    )
    return [Remark(words, is_shortfall=True)]


def _short_of_creeps(rules: CastingRules, cast: Cast) -> list[Remark]:
    counts = [
        f"{one.models} of {one.part.wanted} for {one.profile.name}"
        for one in cast.played
        if one.part.side == "monster" and one.is_short
    ]
    if not counts:
        return []
    words = f"You have too few models for some waves: {some(counts, _MOST_NAMED)}."
    return [Remark(f"{words} {rules.when_short(cast.scenario)}", is_shortfall=True)]


def _short_of_towers(cast: Cast) -> list[Remark]:
    towers = [one for one in cast.played if one.part.side == "defender" and one.miniature]
    if not any(one.is_held_back for one in towers):
        return []
    return [Remark("A tower cannot be bought while all its models are on the table.")]


def _doubling_up(cast: Cast) -> list[Remark]:
    by_miniature: dict[str, list[Played]] = defaultdict(list)
    for one in cast.played:
        if one.miniature and not one.keeps_miniature:
            by_miniature[one.miniature.name].append(one)
    shared = [name for name, played in by_miniature.items() if len(played) > 1]
    if not shared:
        return []
    words = (
        f"More than one part is played by {listed(shared)}."
        " Each part has models of its own, and their numbers and letters tell them apart."
    )
    return [Remark(words)]


def _upgrades(cast: Cast) -> list[Remark]:
    names = [one.profile.name for one in cast.played if one.keeps_miniature]
    if not names:
        return []
    words = (
        f"No second model is needed for {some(names, 3)}."
        " Buy the tower first, and then upgrade it, for the same price in all."
    )
    return [Remark(words)]
