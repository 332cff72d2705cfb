"""Numbered units, such as creeps and monsters: their statuses, and placing and correcting them."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, filterfalse
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar

from companion.engine import limits
from companion.engine.errors import Gone, OverLimit
from companion.engine.model import Frozen, replaced
from companion.engine.rules.play import BasePlay
from companion.engine.rules.state import GameState
from companion.engine.rules.statuses import Status


class Who(Frozen):
    """A unit, as it was known at the time."""

    id: str
    profile: str
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name} #{self.number}"


class Unit(Frozen):
    """A miniature on the table that is known by its number."""

    id: str
    number: int  # on its miniature's base
    profile: str


BY_NUMBER = attrgetter("number")
U = TypeVar("U", bound=Unit)


class UnitsState(GameState, Generic[U]):
    unit_word: ClassVar[str]  # such as "creep"; its plural names the field that holds them by id

    freed: tuple[int, ...] = ()  # numbers that rest until the next turn
    made: int = 0  # entities so far, for ids

    @property
    def units(self) -> Mapping[str, U]:
        raise NotImplementedError

    def name_of(self, unit: U) -> str:
        raise NotImplementedError

    def unit(self, key: str) -> U:
        if (unit := self.units.get(key)) is None:
            raise Gone(f"That {self.unit_word} is no longer on the table.")
        return unit

    def units_in_order(self) -> list[U]:
        return sorted(self.units.values(), key=BY_NUMBER)

    def chosen(self, keys: Iterable[str]) -> list[U]:
        """Each once, in the order of their numbers."""
        units = [self.unit(key) for key in set(keys)]
        return units if len(units) == 1 else sorted(units, key=BY_NUMBER)

    def who(self, unit: U) -> Who:
        return Who(id=unit.id, profile=unit.profile, name=self.name_of(unit), number=unit.number)

    def called(self, unit: U) -> str:
        return f"{self.name_of(unit)} #{unit.number}"

    def free_numbers(self) -> Iterator[int]:
        taken = {*self.freed, *map(BY_NUMBER, self.units.values())}
        return filterfalse(taken.__contains__, count(1))


S = TypeVar("S", bound=UnitsState[Any])


class UnitsPlay(BasePlay[S], Generic[S, U]):
    def next_serial(self) -> int:
        self.set(made=self.game.made + 1)
        return self.game.made

    def put_units(self, *units: U) -> None:
        held = {**self.game.units}
        for unit in units:
            held[unit.id] = unit
        self.game = replaced(self.game, {f"{self.game.unit_word}s": held})

    def take_off(self, *gone: U) -> None:
        game, left = self.game, {**self.game.units}
        for unit in gone:
            left.pop(unit.id, None)
        freed = (*game.freed, *map(BY_NUMBER, gone))
        self.game = replaced(game, {"freed": freed, f"{game.unit_word}s": left})

    def require_room(self) -> None:
        if len(self.game.units) >= (most := limits.CREEPS_ON_TABLE):
            raise OverLimit(f"The table holds at most {most:,} {self.game.unit_word}s.")

    def correct_number(self, unit: U, number: int, called: str) -> str:
        """Taking another unit's number swaps the two."""
        others = (other for other in self.game.units.values() if other.number == number)
        self.put_units(
            *(o.replace(number=unit.number) for o in others), unit.replace(number=number)
        )
        self.set(freed=tuple(free for free in self.game.freed if free != number))
        return self.corrected(f"number of {called}", unit.number, number)


NamedMarker = Status
