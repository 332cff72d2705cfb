"""Putting right something that the players remember too late to report it in the usual way.

An *amendment* is not played on the present state. A game's rules are given the latest steps, and
play them again with the forgotten report in its proper place. The journal only ever grows, so the
result is one more line, which one undo takes back.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from companion.engine.rules.actions import Action
from companion.engine.rules.state import Outcome, State


class Amendment(Action):
    """Report something that happened earlier, so that the game stands as it then would."""


class Played(NamedTuple, Generic[State]):
    """An action that was played: by which seat, on which state, and with what outcome."""

    actor: str
    before: State
    action: Action
    outcome: Outcome[State]


# An action, and then the answers to its questions: what one undo takes back.
PlayedStep: TypeAlias = Sequence[Played[State]]


class Amended(NamedTuple, Generic[State]):
    """What an amendment comes to."""

    outcome: Outcome[State]  # its events only tell the players what was put right
    replaces: int  # how many of the latest steps no longer stand as they were played
    steps: Sequence[PlayedStep[State]]  # those that take their place, oldest first


# Is given the present state, its steps newest first, an amendment and the seat that makes it.
Amend: TypeAlias = Callable[[State, Iterator[PlayedStep[State]], Any, str], Amended[State]]
