"""The best of a game, as plain data for the picture that its players post."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from companion.engine.content.appearance import Appearance

MOST_TOP_UNITS = 4  # in the gallery of a game that has no heroes


class Verdict(NamedTuple):
    """How a game ended, or how it stands if it has not."""

    title: str  # such as "Victory" or "Red wins"
    sentence: str
    lost: bool = False  # whether everybody lost
    names: Set[str] = frozenset()  # of the players whom its words name


class Portrait(NamedTuple):
    """A hero, a tower or a unit that is shown by its picture."""

    name: str
    appearance: Appearance
    owner: str  # the player's name, or "" where that would say nothing
    deed: str  # such as "12 kills"


class Gallery(NamedTuple):
    title: str
    portraits: Sequence[Portrait]


class Feat(NamedTuple):
    """Something that stood out, such as the best tower or the closest call."""

    title: str
    appearance: Appearance
    headline: str  # a few words
    detail: str  # a few more
    sentence: str  # says all of that, to be read without the picture


class Trend(NamedTuple):
    """One counter from the start of a game to its end."""

    title: str
    marks: Sequence[str]  # the label of each moment, such as "Start" or a wave's number
    lines: Mapping[str, Sequence[float]]  # a value for each mark, by the line's name
    at_stake: bool = False  # whether running out of it loses the game


class Highlights(NamedTuple):
    """All that a game says of itself in its picture. Any part but the first two may be empty."""

    verdict: Verdict
    players: Sequence[str]
    gallery: Gallery
    feats: Sequence[Feat]
    trend: Trend | None
    totals: Sequence[str]  # each such as "48 kills"


def still_in_play(progress: str, names: Set[str] = frozenset()) -> Verdict:
    """Return the verdict on a game that has not ended. `progress` says how far it has come."""
    return Verdict("Still in play", f"{progress}.", names=names)
