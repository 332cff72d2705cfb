"""What a tower defence supplies so that a scenario can be made for any collection."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from companion.defence.scenario import WaveScenario
from companion.engine.definition import Pack

Scenario = TypeVar("Scenario", bound=WaveScenario)


class OnSale(NamedTuple):
    """A tower's price, and how many miniatures of it are owned. None is no limit."""

    price: int
    models: int | None


@dataclass(frozen=True, kw_only=True)
class Tuning(Generic[Pack, Scenario]):
    """The functions through which Make me a game reads and changes one defence's scenarios."""

    on_sale: Callable[[Pack], Sequence[OnSale]]  # the towers that have a weapon and a miniature
    # Given a sum of money and the players' names, returns the scenario in which they start with
    # about that much between them.
    funded: Callable[[Pack, Scenario, int, Sequence[str]], Scenario]
    stakes: Callable[[Scenario], str]  # returns a scenario's starting money, in words
    # Finds the creeps that no tower can hurt, and those that bring such a creep as a child. It maps
    # the id of each to the name of the creep that cannot be hurt.
    unhurt: Callable[[Pack, Scenario], Mapping[str, str]] = lambda _pack, _scenario: {}
