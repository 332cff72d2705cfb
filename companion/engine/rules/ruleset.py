"""A game's rules as one object, and the one way in which an action reaches its handler."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any, Generic, NamedTuple, TypeVar

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.amending import Amend
from companion.engine.rules.events import Event
from companion.engine.rules.play import BasePlay
from companion.engine.rules.player_changes import ChangeOfPlayers
from companion.engine.rules.state import Moment, Outcome, State, Summary
from companion.engine.table.standing import Standing

Play = TypeVar("Play", bound=BasePlay[Any])


class Guard(NamedTuple, Generic[State]):
    """While `holds` is true of the state, only some actions are accepted."""

    holds: Callable[[State], object]
    allows: tuple[type[Action], ...]
    refusal: str  # the message for any other action

    def require_allowed(self, action: Action) -> None:
        """Refuse an action that it does not allow. The dice and the players can always change."""
        if not isinstance(action, (SwitchDice, ChangeOfPlayers, *self.allows)):
            raise WrongPhase(self.refusal)


@dataclass(frozen=True, kw_only=True)
class Ruleset(Generic[State, Play]):
    """All that the rest of the app needs to play a game and to say where it stands."""

    name: str
    state_type: type[State]
    play_type: type[Play]
    # Each plays out the action that its second parameter names, and returns the label for undo.
    handlers: Sequence[Callable[[Play, Any], str]]
    events: Sequence[type[Event]]
    # Holds while the game waits for the answer to a question. The answer is undone together with
    # the action that raised it.
    question: Guard[State] | None = None
    end: Guard[State] | None = None  # holds once the game is over
    settle: Callable[[Play], None] = lambda _: None  # runs after the handler of every action
    moment: Callable[[State], Moment]  # by which a tap on an outdated screen is recognised
    on_the_table: Callable[[State], Standing]  # what should stand on the real table
    # A value that changes with each phase. An order (`table/orders.py`) stays on screen until this
    # has changed twice.
    phase: Callable[[State], Hashable]
    # Whether an action that ends a phase shows that the orders with which it began are done.
    settles_orders: Callable[[State, Action], bool] = lambda _state, _action: False
    summary: Callable[[State], Summary]
    # The names of the players whose seats a device can take, by id, in order.
    players: Callable[[State], Mapping[str, str]]
    # The ids of those among them who are sitting out (see `player_changes.py`).
    sitting_out: Callable[[State], Collection[str]] = lambda _: ()
    # Given a player's id, returns why their own device may not play the action, or "" if it may.
    forbids: Callable[[State, Action, str], str]
    amend: Amend[State] | None = None  # works out an `Amendment`, in a game that has any

    @cached_property
    def action_types(self) -> Mapping[type[Action], Callable[[Play, Any], str]]:
        """The handler of each type of action."""
        handlers: dict[type[Action], Callable[[Play, Any], str]] = {}
        for handler in self.handlers:
            parameters = list(signature(handler).parameters.values())
            action_type = parameters[1].annotation
            is_action = isinstance(action_type, type) and issubclass(action_type, Action)
            if not is_action or action_type in handlers:
                raise TypeError(f"{handler} must name an action that has no other handler")
            handlers[action_type] = handler
        return handlers

    @cached_property
    def action_types_by_name(self) -> Mapping[str, type[Action]]:
        """Each type of action, by the name under which a journal stores it."""
        return {action_type.__name__: action_type for action_type in self.action_types}

    @cached_property
    def event_types(self) -> Mapping[str, type[Event]]:
        """Each type of event, by the name under which a journal stores it."""
        return {event_type.__name__: event_type for event_type in self.events}

    def apply(self, state: State, action: Action, logged: bool = True) -> Outcome[State]:
        """Play an action and return its outcome, or raise `Refused`.

        The given state is never changed. For `logged`, see `BasePlay`.
        """
        handler = self.action_types.get(type(action))
        if handler is None:
            raise Refused(f"That is not an action of {self.name}.")
        for guard in (self.question, self.end):
            if guard and guard.holds(state):
                guard.require_allowed(action)
        play = self.play_type(state, action)
        play.logged = logged
        label = handler(play, action)
        self.settle(play)
        return play.outcome(label)

    def is_asking(self, state: State) -> bool:
        """Return whether the game is waiting for the answer to a question."""
        return bool(self.question and self.question.holds(state))
