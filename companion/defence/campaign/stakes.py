"""How long and how hard an evening is, and what a victory or a defeat changes in the next.

A result changes what the next evening is composed as. A gift of money would change nothing, since
the composer would answer it with stronger waves.
"""

from typing import NamedTuple

from .evening import Difficulty, Evening

_FIRST_WAVES = 4  # in a campaign's first evening
_LAST_WAVES = 6  # and in its last, before any result has changed that
_EASIER: dict[Difficulty, Difficulty] = {"hard": "normal", "normal": "easy"}


class Challenge(NamedTuple):
    """What an evening is composed as."""

    difficulty: Difficulty
    waves: int


def challenge_of(evening: Evening) -> Challenge:
    """Return an evening's difficulty and waves. Only the result just before it counts."""
    progress = (evening.number - 1) / (evening.out_of - 1)
    waves = _FIRST_WAVES + round((_LAST_WAVES - _FIRST_WAVES) * progress)
    if evening.after == "victory":
        return Challenge(evening.difficulty, waves + 1)
    if evening.after == "defeat" and evening.difficulty in _EASIER:
        return Challenge(_EASIER[evening.difficulty], waves)
    if evening.after == "defeat":
        return Challenge(evening.difficulty, waves - 1)
    return Challenge(evening.difficulty, waves)


def what_changed(evening: Evening) -> str:
    """Say what the result before an evening has changed in it, or return "" for the first."""
    if evening.after is None:
        return ""
    usual = challenge_of(evening.replace(after=None))
    changed = challenge_of(evening)
    if evening.after == "victory":
        return (
            f"After your victory you push on: evening {evening.number} has"
            f" {changed.waves} waves instead of {usual.waves}."
        )
    if changed.difficulty == usual.difficulty:
        return (
            f"After your defeat you fall back and dig in: evening {evening.number} has"
            f" {changed.waves} waves instead of {usual.waves}."
        )
    return (
        f"After your defeat you fall back and dig in: evening {evening.number} is"
        f" {changed.difficulty.capitalize()} instead of {usual.difficulty.capitalize()}."
    )


def at_stake(evening: Evening) -> str:
    """Say what winning an evening would change, and what losing it would."""
    if evening.number == evening.out_of:
        return "This is the last evening. Win it, and the campaign is won."
    victory = "Win, and you push on: the next evening has an extra wave."
    if easier := _EASIER.get(evening.difficulty):
        return (
            f"{victory} Lose, and you fall back and dig in: the next evening is"
            f" {easier.capitalize()} instead of {evening.difficulty.capitalize()}."
        )
    return f"{victory} Lose, and you fall back and dig in: the next evening is a wave shorter."
