"""What a game must supply. The open game, storage and commands know games only through this."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from companion.defence.waves import Wave
from companion.engine.events import Event
from companion.engine.model import Frozen
from companion.engine.packs import BasePack
from companion.engine.printout import Printout

State = TypeVar("State", bound=Frozen)


class Action(Frozen):
    """Something a player does, named by a verb. A journal stores it under its class name."""

    # Done while a question is open, it is still no part of it, and has an undo of its own.
    aside: ClassVar[bool] = False


class Outcome(NamedTuple, Generic[State]):
    state: State
    events: tuple[Event, ...]
    label: str  # follows "Undo: "


class Summary(NamedTuple):
    """A game's line in the list of games."""

    progress: str
    result: Literal["victory", "defeat"] | None


class Ruleset(Protocol[State]):
    id: str
    title: str
    state_type: type[State]
    pack_type: type[BasePack]
    event_types: Mapping[str, type[Event]]

    def apply(self, state: State, action: Action) -> Outcome[State]:
        """The next state, or `Refused`. The given state is never changed."""

    def legal_actions(self, state: State) -> Sequence[Action]:
        """Actions that `apply` accepts now, leaving out corrections."""

    def moment(self, state: State) -> str:
        """Changes when the phase or the open question does, so that a late tap can be told."""

    def is_asking(self, state: State) -> bool:
        """Whether a question is open. Its answer is undone with the action that raised it."""

    def summary(self, state: State) -> Summary: ...

    def players(self, state: State) -> Mapping[str, str]:
        """Those whose seat a device can take, in order: id and name."""

    def forbids(self, state: State, action: Action, player: str) -> str:
        """Why this player's own device may not do this, or nothing if it may."""

    def printout(
        self, pack: BasePack, rules: Frozen | None, wave: Wave | None, scenario: str
    ) -> Printout:
        """A pack's sheets. The house rules, a rolled wave and a scenario's id may be left empty."""


def by_name(*event_types: type[Event]) -> dict[str, type[Event]]:
    return {kind.__name__: kind for kind in event_types}
