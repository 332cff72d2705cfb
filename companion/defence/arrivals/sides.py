"""Dividing one army between the two sides, so that it makes a game by itself."""

from collections import Counter
from collections.abc import Sequence

from companion.defence.arrivals.suggesting import SIDES, Arrival
from companion.defence.shoebox import Shoebox
from companion.engine.content.likeness import likeness
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import Side

_MOST_DEFENDERS = 8  # models; a game seldom has more towers
_MONSTERS_FOR_A_DEFENDER = 2  # at the least
_USUAL_UNIT = 5  # models, for a miniature with no count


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


def split(arriving: Sequence[Arrival]) -> dict[str, Side]:
    """Return a side for each line, by place, or nothing if that would change none.

    The leaders and the smallest units defend, and the rank and file attack. A unit stays whole,
    and one that is in the box already or has its own stats stays where it is.
    """
    free = [arrival for arrival in arriving if not (arrival.owned or arrival.keeps_stats)]
    if len(free) < len(SIDES):
        return {}
    total = sum(_models(arrival.miniature) for arrival in free)
    room = max(1, min(_MOST_DEFENDERS, total // (1 + _MONSTERS_FOR_A_DEFENDER)))

    def unfitness_to_defend(arrival: Arrival) -> tuple[bool, bool, int]:
        models = _models(arrival.miniature)
        is_a_creature = likeness(arrival.miniature.name).side == "monster"
        return not 0 < models <= room, is_a_creature, models

    first, *others, last = sorted(free, key=unfitness_to_defend)
    room -= _models(first.miniature)
    settled: list[tuple[Arrival, Side]] = [(first, "defender"), (last, "monster")]
    for arrival in others:
        if _models(arrival.miniature) <= room:
            room -= _models(arrival.miniature)
            settled.append((arrival, "defender"))
        else:
            settled.append((arrival, "monster"))
    if all(arrival.side == side for arrival, side in settled):
        return {}
    # Every line is given its side, since one that is unstated would follow the others.
    return {line.place: side for arrival, side in settled for line in arrival.lines}
