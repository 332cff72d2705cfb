"""A Free table at one moment.

A counter is something that the table counts, such as score. A count is one number on the table: a
counter has one count, or one for each player. A player who sits out keeps their counts, their
abacus and their units, but their counts and abacus are out of sight until they return.
"""

from collections.abc import Container, Mapping
from itertools import accumulate
from typing import Annotated, NamedTuple, Self

from companion.engine.content.lending import PlainUnit
from companion.engine.errors import Gone
from companion.engine.model import IF_ANY, Frozen
from companion.engine.numbering import free_id, name_apart
from companion.engine.rules.abacus import Abacus
from companion.engine.rules.statuses import Status
from companion.engine.rules.units import Unit, UnitsState
from companion.engine.words import fold
from ..content.table import Counter, Table

ENDINGS = {"won": "Everyone won", "lost": "Everyone lost", "draw": "A draw"}


class FreeUnit(Unit):
    """A unit on the table. Its `kind` is its own copy of the profile that it was placed from."""

    kind: PlainUnit
    health: int
    xp: int = 0
    statuses: tuple[Status, ...] = ()  # each with the turns that it has left
    given_mid_turn: tuple[str, ...] = ()  # the names of statuses that missed the start of this turn
    owner: Annotated[str, IF_ANY] = ""  # a player's id, or "" if it has none
    activated: Annotated[bool, IF_ANY] = False  # it has had its go in this turn

    @property
    def level(self) -> int:
        """The level that its XP has reached, counting from 1."""
        reached = [needed for needed in accumulate(self.kind.levels) if self.xp >= needed]
        return 1 + len(reached)

    @property
    def is_down(self) -> bool:
        """Whether its health is counted, and has run out."""
        return bool(self.kind.health) and not self.health

    def status(self, name: str) -> Status | None:
        """Return the unit's status of that name, if it has one."""
        return next((own for own in self.statuses if fold(own.name) == fold(name)), None)

    def waits_a_turn(self, status: Status) -> bool:
        """Say whether the status's countdown starts only with the next turn.

        A status that does damage counts down whenever a turn ends. Any other counts only whole
        turns, so it waits if it was given in the middle of this one.
        """
        return status.name in self.given_mid_turn and not status.damage

    def without(self, name: str) -> Self:
        """Return the unit with the status of that name taken off."""
        return self.replace(
            statuses=tuple(own for own in self.statuses if fold(own.name) != fold(name)),
            given_mid_turn=tuple(late for late in self.given_mid_turn if fold(late) != fold(name)),
        )

    def given(self, status: Status, mid_turn: bool) -> Self:
        """Return the unit with this status, in place of any of the same name."""
        unit = self.without(status.name)
        statuses = sorted((*unit.statuses, status), key=lambda own: own.name)
        late = sorted((*unit.given_mid_turn, status.name)) if mid_turn else unit.given_mid_turn
        return unit.replace(statuses=tuple(statuses), given_mid_turn=tuple(late))


class Casualty(Frozen):
    """A player's unit that has been removed. It is still part of their warband in the next game."""

    kind: PlainUnit
    owner: str
    number: int


def count_key(counter: Counter, player: str) -> str:
    """Return the key of a player's count, or with no player, of the table's."""
    return f"{counter.id}.{player}" if player else counter.id


def split_count_key(key: str) -> tuple[str, str]:
    """Return the counter's id and the player's, which is empty for a count of the table's."""
    counter, _, player = key.partition(".")
    return counter, player


class Count(NamedTuple):
    """One number on the table: a counter, or one player's share of it."""

    counter: Counter
    player: str  # empty for a count of the table's
    name: str  # as within a sentence, such as "lives" or "Red's score"

    @property
    def key(self) -> str:
        return count_key(self.counter, self.player)

    @property
    def title(self) -> str:
        """Its name as a heading, such as "Lives" or "Red's score"."""
        return self.name if self.player else self.counter.name


class Game(UnitsState[FreeUnit]):
    unit_word = "miniature"

    table: Table
    # The names of players who sit out and are not among the table's, as in some saved games.
    # Their seats follow the table's, and any change of players moves them there.
    away: tuple[str, ...] = ()
    newcomers: tuple[str, ...] = ()  # the ids of those who joined, in order
    sat_out: tuple[str, ...] = ()  # the ids of the table's players who sit out
    turn: int = 1
    turned_back_from: int = 0  # the furthest turn reached, if the turn was lowered; otherwise 0
    phase: int = 0  # an index into `table.phases`
    # Each count's value, by its key. A count that is not here is at its counter's start. Counts
    # that are not shown now, such as those of a player who sits out, stay here too.
    values: dict[str, int] = {}
    abacuses: dict[str, Abacus] = {}  # by player, once a bead has been slid
    miniatures: dict[str, FreeUnit] = {}
    casualties: tuple[Casualty, ...] = ()
    queue: tuple[PlainUnit, ...] = ()  # the units that are waiting to be placed
    wave: int = 0  # how many waves have been rolled and sent in
    power: int = 0  # of the last wave
    ending: str = ""  # the winner's id, one of `ENDINGS`, or "" while the game goes on

    @property
    def units(self) -> Mapping[str, FreeUnit]:
        return self.miniatures

    def with_units(self, units: dict[str, FreeUnit], freed: tuple[int, ...]) -> Self:
        """Return the game with these units. `freed` are numbers not to reuse until next turn."""
        return self.replace(miniatures=units, freed=freed)

    def name_of(self, unit: FreeUnit) -> str:
        return unit.kind.name

    @property
    def players(self) -> dict[str, str]:
        """Every player's name by id, in the order of their seats, even if they sit out."""
        names = list(self.table.players)
        for name in self.away:
            names.append(name_apart(name, {fold(other) for other in names}))
        first_seats = len(names) - len(self.newcomers)
        ids = [f"p{number}" for number in range(1, first_seats + 1)]
        return dict(zip((*ids, *self.newcomers), names, strict=True))

    @property
    def sitting_out(self) -> tuple[str, ...]:
        """The ids of the players who sit out."""
        beyond_the_table = list(self.players)[len(self.table.players) :]
        return (*self.sat_out, *beyond_the_table)

    @property
    def present(self) -> dict[str, str]:
        """The names of the players who are not sitting out, by id."""
        sitting_out = self.sitting_out
        return {key: name for key, name in self.players.items() if key not in sitting_out}

    def name_of_player(self, player: str) -> str:
        """Return a player's name, or raise Gone."""
        if player not in self.players:
            raise Gone("That player is not in this game.")
        return self.players[player]

    def units_of(self, owner: str) -> list[FreeUnit]:
        """Return a player's units in order, or with "", those that have no owner."""
        return [unit for unit in self.units_in_order() if unit.owner == owner]

    def yet_to_activate(self, owner: str) -> int:
        """Return how many of an owner's units still have health, and are not activated."""
        return len([unit for unit in self.units_of(owner) if not (unit.activated or unit.is_down)])

    @property
    def counts(self) -> list[Count]:
        """The numbers that are in sight: the table's own, and then each present player's."""
        return self._counts_with(self.present)

    @property
    def all_counts(self) -> list[Count]:
        """Every number, including those of the players who sit out."""
        return self._counts_with(self.players)

    def _counts_with(self, players: Mapping[str, str]) -> list[Count]:
        counters = self.table.counters
        counts = [
            Count(counter, "", counter.name.lower()) for counter in counters if not counter.each
        ]
        for player, name in players.items():
            for counter in counters:
                if counter.each:
                    counts.append(Count(counter, player, f"{name}'s {counter.name.lower()}"))
        return counts

    def count(self, key: str) -> Count:
        """Return the count with this key, or raise Gone."""
        for count in self.counts:
            if count.key == key:
                return count
        raise Gone("That counter is no longer on the table.")

    def value(self, count: Count) -> int:
        return self.values.get(count.key, count.counter.start)

    def room_in(self, count: Count) -> int:
        """Return how much can be added to a count before it reaches its limit."""
        return count.counter.most - self.value(count)

    @property
    def turn_is_opening(self) -> bool:
        """Say whether this is the first of several phases, so that the whole turn lies ahead."""
        return self.phase == 0 and len(self.table.phases) > 1

    @property
    def has_status_to_tick(self) -> bool:
        """Say whether ending the turn would do damage or move a countdown."""
        return any(
            (status.turns or status.damage) and not unit.waits_a_turn(status)
            for unit in self.units.values()
            for status in unit.statuses
        )

    def abacus(self, player: str) -> Abacus:
        return self.abacuses.get(player) or Abacus()

    @property
    def when(self) -> str:
        """The turn, and the phase if the table has any."""
        if self.table.phases:
            return f"Turn {self.turn}, {self.table.phases[self.phase]}"
        return f"Turn {self.turn}"

    @property
    def verdict(self) -> str:
        """How the game ended, in words, or nothing while it goes on."""
        winner = self.players.get(self.ending)
        return f"{winner} won" if winner else ENDINGS.get(self.ending, "")


def with_ids(table: Table, in_use: Container[str] = ()) -> Table:
    """Return the table with a unique id for each counter.

    The ids `in_use` already have counts stored under them, so a counter that has one keeps it.
    """
    counters: dict[str, Counter] = {}
    existing_ids = {counter.id for counter in table.counters}
    for counter in table.counters:
        key = counter.id
        if key not in in_use or key in counters:
            taken = {"turn", *counters, *(existing_ids - {key})}  # the turn's tile has that id
            key = free_id(key or counter.name, taken)
        counters[key] = counter.replace(id=key)
    return table.replace(counters=tuple(counters.values()))
