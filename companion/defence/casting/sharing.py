"""Dividing one miniature's models between the parts that it plays.

Each part gets models that are its alone, for the whole game. The rules already keep every profile
within its count, so no wave, however it is rolled or changed, can call for more than are owned.
"""

from collections.abc import Sequence

from companion.defence.casting.parts import Part


def shares(models: int, parts: Sequence[Part]) -> list[int]:
    """Return how many models each part gets. There must be at least one for each.

    Every part is brought up to what it needs, and then to what would leave the game as it is
    written. Whatever is left goes to the first part that the scenario does not limit.
    """
    needed = [part.wanted for part in parts]
    enough = [part.enough or models for part in parts]
    given = _topped_up([1] * len(parts), needed, models)
    given = _topped_up(given, enough, models)
    for index, part in enumerate(parts):
        if part.limit is None:
            given[index] += models - sum(given)
            break
    return given


def _topped_up(given: Sequence[int], targets: Sequence[int], models: int) -> list[int]:
    """Raise each share to its target, or with too few models, by the same fraction of the way.

    >>> _topped_up([1, 1], [9, 3], 20), _topped_up([1, 1], [9, 3], 7)
    ([9, 3], [5, 2])
    """
    gaps = [max(0, target - share) for share, target in zip(given, targets, strict=True)]
    lacking = sum(gaps)
    spare = min(models - sum(given), lacking)
    if not spare:
        return list(given)
    rises = [gap * spare // lacking for gap in gaps]
    most_rounded_off = sorted(range(len(gaps)), key=lambda index: -(gaps[index] * spare % lacking))
    for index in most_rounded_off[: spare - sum(rises)]:
        rises[index] += 1
    return [share + rise for share, rise in zip(given, rises, strict=True)]
