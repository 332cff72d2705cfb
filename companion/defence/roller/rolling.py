"""What a tower defence tells the wave roller."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from companion.defence.fetching import Fetch
from companion.engine.reference import Term
from companion.engine.rules.state import Outcome


class Figure(NamedTuple):
    """One number of a creep's, such as its health."""

    label: str
    value: str


class Trait(NamedTuple):
    """A creep's special ability."""

    name: str  # with this creep's own figures, such as "Fire +2"
    term: Term  # what it does in play


class CreepFacts(NamedTuple):
    """All that is needed to play a creep with no game open."""

    figures: Sequence[Figure]  # its health, move and bounty first
    traits: Sequence[Trait]
    terms: Sequence[Term]  # for every keyword in the figures and the traits

    @property
    def in_one_line(self) -> str:
        figures = [f"{label} {value}" for label, value in self.figures]
        trait_names = [trait.name for trait in self.traits]
        return " · ".join(figures + trait_names)


class Rolling(Protocol):
    """The parts of rolling that differ by game. Each pack and scenario is that game's own."""

    def facts(self, pack: Any, key: str) -> CreepFacts:
        """Return the facts of the creep with this id."""

    def to_fetch(self, pack: Any, wave: Sequence[str]) -> Sequence[Fetch]:
        """List the miniatures that a wave of these ids takes out of the box."""

    def scenario(self, name: str, creeps: tuple[str, ...], *, fit: bool) -> Any:
        """Return a scenario that rolls from these creeps, within what is owned if `fit`."""

    def new_game(self, pack: Any, scenario: Any, *, seed: int, app_dice: bool) -> Outcome[Any]:
        """Start a game whose first wave the players have already seen."""
