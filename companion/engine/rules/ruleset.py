"""A game's rules as one object, and the one way in which an action reaches its handler."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.events import Event
from companion.engine.rules.play import BasePlay
from companion.engine.rules.state import Moment, Outcome, State, Summary
from companion.engine.table.standing import Standing

Play = TypeVar("Play", bound=BasePlay[Any])


class Guard(NamedTuple, Generic[State]):
    """While `holds` is true of the state, only some actions are accepted."""

    holds: Callable[[State], object]
    allows: tuple[type[Action], ...]
    refusal: str


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[State, Play]):
    name: str
    state_type: type[State]
    play_type: type[Play]
    # Each plays out the action that its second parameter names, and returns the label for undo.
    handlers: Sequence[Callable[[Play, Any], str]]
    events: Sequence[type[Event]]
    # The answer to an open question is undone with the action that raised it.
    question: Guard[State] | None = None
    end: Guard[State] | None = None
    settle: Callable[[Play], None] = lambda _: None  # what follows every action
    moment: Callable[[State], Moment]
    on_the_table: Callable[[State], Standing]
    phase: Callable[[State], Hashable]  # an order is in sight until it has changed twice
    summary: Callable[[State], Summary]
    # Those whose seat a device can take, in order: id and name.
    players: Callable[[State], Mapping[str, str]]
    # Why this player's own device may not do this, or nothing if it may.
    forbids: Callable[[State, Action, str], str]

    @cached_property
    def action_types(self) -> Mapping[type[Action], Callable[[Play, Any], str]]:
        found: dict[type[Action], Callable[[Play, Any], str]] = {}
        for handler in self.handlers:
            kind = list(signature(handler).parameters.values())[1].annotation
            if not (isinstance(kind, type) and issubclass(kind, Action)) or kind in found:
                raise TypeError(f"{handler} must name an action that has no other handler")
            found[kind] = handler
        return found

    @cached_property
    def event_types(self) -> Mapping[str, type[Event]]:
        return {kind.__name__: kind for kind in self.events}

    def apply(self, state: State, action: Action, logged: bool = True) -> Outcome[State]:
        """The next state, or `Refused`. The given state is never changed."""
        if not (handler := self.action_types.get(type(action))):
            raise Refused(f"That is not an action of {self.name}.")
        for guard in (self.question, self.end):
            if guard and guard.holds(state) and not isinstance(action, (SwitchDice, *guard.allows)):
                raise WrongPhase(guard.refusal)
        play = self.play_type(state, action)
        play.logged = logged
        label = handler(play, action)
        self.settle(play)
        return play.outcome(label)

    def is_asking(self, state: State) -> bool:
        return bool(self.question and self.question.holds(state))
