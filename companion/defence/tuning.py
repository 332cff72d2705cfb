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

    on_sale: Callable[[Pack], Sequence[OnSale]]  # all that shoots and has a miniature
    # The scenario for these players, who have about this much money between them.
    funded: Callable[[Pack, Scenario, int, Sequence[str]], Scenario]
    stakes: Callable[[Scenario], str]  # its money, in words
    # By id, the creeps that are or bring one that nothing can hurt, with that one's name.
    unhurt: Callable[[Pack, Scenario], Mapping[str, str]] = lambda _pack, _scenario: {}
