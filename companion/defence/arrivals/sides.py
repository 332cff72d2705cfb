"""Dividing one army between the two sides, so that it makes a game by itself.

Whole units change sides first. If that leaves too few defenders, the largest unit of monsters posts
*sentries*: some of its models become a defender of their own, such as "Rope Guard Sentry".
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.defence.arrivals.suggesting import Arrival, ids_by_name, role_for_count, weapons_on
from companion.defence.box.shoebox import Shoebox
from companion.engine import limits
from companion.engine.content.likeness import gear_for, likeness, role_for
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import SIDES, Side
from companion.engine.words import fold

_MOST_DEFENDERS = 8  # models; a game seldom has more towers
_ENOUGH_DEFENDERS = 5  # models; with fewer, there is little to choose in a game
_MONSTERS_FOR_A_DEFENDER = 2  # at the least
_USUAL_UNIT = 5  # models, for a miniature with no count
_SENTRY = " Sentry"


class Split(NamedTuple):
    """A way to divide an army. Both fields are by the place of a line."""

    sides: dict[str, Side]
    sentries: dict[str, int]  # how many of a unit defend, under its first line


def _models(miniature: Miniature) -> int:
    return _USUAL_UNIT if miniature.models is None else miniature.models


def makes_a_game(box: Shoebox, arriving: Sequence[Arrival]) -> bool:
    """Say whether the box, with these added, has defenders and at least as many monsters."""
    if all(box.ids(side) for side in SIDES):
        return True
    models: Counter[Side] = Counter()
    for side in SIDES:
        models[side] = sum(_models(box.miniature(key)) for key in box.ids(side))
    for arrival in arriving:
        if not arrival.owned:
            models[arrival.side] += _models(arrival.miniature)
    return 0 < models["defender"] <= models["monster"]


def split(arriving: Sequence[Arrival]) -> Split | None:
    """Return a way to divide these between the sides, or None if it would change nothing.

    The leaders and the smallest units defend, and the rank and file attack. One that is in the box
    already or has its own stats stays where it is.
    """
    free = [arrival for arrival in arriving if not (arrival.owned or arrival.keeps_stats)]
    if len(free) < len(SIDES):
        return None
    total = sum(_models(arrival.miniature) for arrival in free)
    room = max(1, min(_MOST_DEFENDERS, total // (1 + _MONSTERS_FOR_A_DEFENDER)))

    def unfitness_to_defend(arrival: Arrival) -> tuple[bool, bool, int]:
        models = _models(arrival.miniature)
        is_a_creature = likeness(arrival.miniature.name).side == "monster"
        return not 0 < models <= room, is_a_creature, models

    first, *others, last = sorted(free, key=unfitness_to_defend)
    defending = _models(first.miniature)
    settled: list[tuple[Arrival, Side]] = [(first, "defender"), (last, "monster")]
    for arrival in others:
        if defending + _models(arrival.miniature) <= room:
            defending += _models(arrival.miniature)
            settled.append((arrival, "defender"))
        else:
            settled.append((arrival, "monster"))
    monsters = [arrival for arrival, side in settled if side == "monster"]
    sentries = _sentries(monsters, wanted=min(room, _ENOUGH_DEFENDERS) - defending)
    if not sentries and all(arrival.side == side for arrival, side in settled):
        return None
    # Every line is given its side, since one that is unstated would follow the others.
    sides = {line.place: side for arrival, side in settled for line in arrival.lines}
    return Split(sides, sentries)


def _sentries(monsters: Sequence[Arrival], wanted: int) -> dict[str, int]:
    """Return the sentries that the largest unit posts. At least half of it still attacks."""
    largest = max(monsters, key=lambda arrival: arrival.miniature.models or 0)
    posted = min(wanted, (largest.miniature.models or 0) // 2)
    return {largest.lines[0].place: posted} if posted > 0 else {}


def with_sentries(
    box: Shoebox, arriving: Sequence[Arrival], sentries: Mapping[str, int]
) -> list[Arrival]:
    """Return these arrivals, each followed by any sentries that are taken out of its count.

    Sentries that are in the box already stay posted, so that no model is counted twice.
    """
    in_box = ids_by_name(box)
    listed = {fold(arrival.miniature.name) for arrival in arriving}
    divided = []
    for arrival in arriving:
        name = arrival.miniature.name[: limits.NAME_LENGTH - len(_SENTRY)].rstrip() + _SENTRY
        key = in_box.get(fold(name))
        owned = box.miniature(key) if key else None
        posted = sentries.get(arrival.lines[0].place, 0)
        if owned and arrival.owned:
            posted = owned.models or 0
        models = arrival.miniature.models or 0
        if arrival.side == "monster" and 0 < posted < models and fold(name) not in listed:
            attackers = arrival.miniature.replace(models=models - posted)
            divided.append(arrival._replace(miniature=attackers))
            divided.append(_as_sentries(arrival, name, posted)._replace(owned=owned))
        else:
            divided.append(arrival)
    return divided


def _as_sentries(unit: Arrival, name: str, models: int) -> Arrival:
    """Return some of a unit's models as defenders, which look the same and use its weapons."""
    weapons = weapons_on(unit.lines)
    role = role_for(unit.miniature.name, "defender", weapons) or role_for_count(models, "defender")
    miniature = unit.miniature.replace(name=name, models=models)
    miniature = miniature.outfitted(role, gear_for(unit.miniature.name, role, weapons))
    return unit._replace(miniature=miniature, side="defender", keeps_stats=False, are_sentries=True)
