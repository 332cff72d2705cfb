"""An open game's orders: one for each thing that has changed on the table, with its tick.

An order tells the players what to change on the real table, such as to place or remove a miniature.
They tick it once they have done so.

The journal keeps each thing's latest `OrderRecord`, and a later change replaces it. An order is in
sight for the rest of the phase in which it was given and for the whole of the next, so there is
always a step in which to do it. After that it is presumed done. It is still not dropped: until it
is ticked it stays among the earlier orders, for whoever has fallen behind.

One tap may end two phases. The orders with which the first of them began have then had their time.
Any that came later stay for the next phase, since there may have been no pause in which to do them.
The same goes for a tap that shows a phase's orders to be done, as a shot at the creeps does.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from pydantic import ValidationError

from companion.engine.distances import Distances, current_unit
from companion.engine.table.orders import (
    Order,
    OrderRecord,
    as_one_line,
    go_together,
    in_words,
    stance_of,
)
from companion.engine.table.revising import TableChange
from companion.engine.table.standing import Standing, Thing
from companion.storage.journal import Journal
from companion.storage.patches import Document

PHASES_IN_SIGHT = 2


class ChecklistItem(NamedTuple):
    """One thing's order, in words, with its tick."""

    key: str  # of the thing on the table that it concerns
    record: OrderRecord
    order: Order
    line: int  # the journal's line that last rewrote it
    tick_line: int | None  # the line that ticked it; 0 if unticked since; None if never ticked
    phase: int  # how many phases had ended when it was given

    @property
    def is_ticked(self) -> bool:
        return bool(self.tick_line)

    @property
    def is_restored(self) -> bool:
        """Whether another order changed the thing, and it is now to stand as it did when ticked.

        It keeps its tick. But it is still shown, as that other order may have been carried out.
        """
        return self.record.restored and self.tick_line is None

    @property
    def is_done(self) -> bool:
        return self.is_ticked or self.is_restored


class ShortLine(NamedTuple):
    """One or more orders, for where there is little room."""

    order: Order
    is_new: bool
    is_restored: bool
    line: int  # the journal's line that gave the last of them
    parts: tuple[Order, ...]  # the orders that share it


class _GivenOrder(NamedTuple):
    """An order as the journal holds it, with when it was given."""

    record: OrderRecord
    line: int
    phase: int  # how many phases had ended by then


class _Wording(NamedTuple):
    """All that decides how an order reads."""

    given: _GivenOrder
    tick_line: int | None
    thing: Thing | None
    phases_ended: int
    unit: Distances


class Checklist:
    """The orders of one open game. They are read again whenever the journal has grown."""

    def __init__(
        self,
        journal: Journal,
        standing: Callable[[], Standing],
        opening: Callable[[], TableChange],
    ) -> None:
        """`standing` returns what is on the table now, and `opening` what the game began with."""
        self._journal = journal
        self._standing = standing
        self._opening = opening
        self._given: dict[str, _GivenOrder] = {}
        self._in_sight: list[ChecklistItem] = []
        self._earlier: list[str] = []  # the keys of the orders that went out of sight unticked
        self._worded_for: tuple[int, Distances] | None = None  # the journal's length, and the unit
        self._worded: dict[str, tuple[_Wording, ChecklistItem]] = {}  # the latest, by its key

    @property
    def orders(self) -> list[ChecklistItem]:
        """The orders in sight, ticked or not, oldest first."""
        self._catch_up()
        return self._in_sight

    @property
    def to_do(self) -> list[ChecklistItem]:
        return [item for item in self.orders if not item.is_done]

    @property
    def earlier(self) -> list[ChecklistItem]:
        """The orders that have gone out of sight with no tick, oldest first."""
        self._catch_up()
        return [self._item(key) for key in self._earlier]

    @property
    def earlier_count(self) -> int:
        self._catch_up()
        return len(self._earlier)

    def get(self, key: str) -> ChecklistItem | None:
        """Return a thing's order, whether or not it is in sight."""
        self._catch_up()
        return self._item(key) if key in self._given else None

    def is_new(self, item: ChecklistItem) -> bool:
        """Return whether an order is still to do, and came with the latest that were given."""
        if item.is_done or not self.orders:
            return False
        return item.line == self.orders[-1].line

    @property
    def short_lines(self) -> tuple[ShortLine, ...]:
        """The orders in sight that are not ticked. Miniatures that go the same way share a line."""
        groups: list[list[ChecklistItem]] = []
        for item in self.orders:
            if item.is_ticked:
                continue
            if groups and self._share_a_line(groups[-1][-1], item):
                groups[-1].append(item)
            else:
                groups.append([item])
        return tuple(self._short_line(group) for group in groups)

    def revised(self, change: TableChange) -> dict[str, Document]:
        """Return the records that a change rewrites, as the journal is to store them."""
        in_sight = {item.key: item.record for item in self.orders}
        ticked = {item.key for item in self.orders if item.is_ticked}
        return {
            key: record.model_dump(mode="json", exclude_defaults=True)
            for key, record in change.revised(in_sight, ticked).items()
        }

    def given_as_the_phase_began(self) -> list[str]:
        """Return the keys of the orders that have been in sight for the whole of this phase."""
        timeline = self._journal.timeline
        return [
            key
            for key, stored in timeline.orders.items()
            if stored["phase"] == timeline.phases_ended and self._ended_a_phase(stored["line"])
        ]

    def _ended_a_phase(self, line: int) -> bool:
        entry = self._journal.entry(line)
        if entry["type"] == "redo":
            entry = self._journal.entry(entry["group"])
        return "ends_phase" in entry

    def unchanged(self, orders: Iterable[ChecklistItem]) -> bool:
        """Return whether none of these orders has been rewritten since it was read."""
        self._catch_up()
        lines = {key: given.line for key, given in self._given.items()}
        return all(lines.get(item.key) == item.line for item in orders)

    def _share_a_line(self, first: ChecklistItem, second: ChecklistItem) -> bool:
        alike = go_together(first.order, second.order)
        return alike and self.is_new(first) == self.is_new(second)

    def _short_line(self, group: list[ChecklistItem]) -> ShortLine:
        parts = tuple(item.order for item in group)
        order = as_one_line(parts)
        is_new = self.is_new(group[0])
        if not is_new and order.tone != "place":
            order = order.without_detail()
        return ShortLine(order, is_new, group[0].is_restored, group[-1].line, parts)

    def _item(self, key: str) -> ChecklistItem:
        """Return a thing's order as it reads now. Most actions leave most orders as they were."""
        timeline = self._journal.timeline
        wording = _Wording(
            self._given[key],
            timeline.ticks.get(key),
            self._standing().get(key),
            timeline.phases_ended,
            current_unit(),
        )
        if key not in self._worded or self._worded[key][0] != wording:
            self._worded[key] = wording, self._put_in_words(key, wording)
        return self._worded[key][1]

    def _put_in_words(self, key: str, wording: _Wording) -> ChecklistItem:
        """Word an order, without the parts that have gone out of date."""
        record, line, phase = wording.given
        if wording.tick_line == 0:
            record = record.replace(when_ticked=None)
        if self._is_recent(phase):
            # Each earlier stance goes out of date by itself. Otherwise a thing that changed in
            # every phase would be ordered to be placed for ever.
            recent = [stance for stance in record.earlier[:-1] if self._is_recent(stance.until)]
            record = record.replace(earlier=(*recent, *record.earlier[-1:]))
        else:
            record = record.replace(where=(), why=())  # by now it has left the spawn point
        order = in_words(record, wording.thing)
        return ChecklistItem(key, record, order, line, wording.tick_line, phase)

    def _is_recent(self, phase: int) -> bool:
        """Return whether an order given after this many phases had ended is still in sight."""
        return self._journal.timeline.phases_ended - phase < PHASES_IN_SIGHT

    def _catch_up(self) -> None:
        """Sort the orders again if the journal has grown, or the unit of distance has changed."""
        length_and_unit = self._journal.next_seq, current_unit()
        if self._worded_for == length_and_unit:
            return
        self._worded_for = length_and_unit
        timeline = self._journal.timeline
        self._given = dict([*self._opening_orders(), *self._stored_orders()])
        self._in_sight = []
        self._earlier = []
        for key, given in self._given.items():
            if self._is_recent(given.phase):
                self._in_sight.append(self._item(key))
            elif not given.record.passing and not timeline.ticks.get(key):
                self._earlier.append(key)

    def _stored_orders(self) -> Iterator[tuple[str, _GivenOrder]]:
        """Yield the journal's records. One that cannot be read must not stop the game."""
        for key, stored in self._journal.timeline.orders.items():
            given = self._given.get(key)
            if not given or (given.line, given.phase) != (stored["line"], stored["phase"]):
                try:
                    record = OrderRecord.model_validate(stored["record"])
                except ValidationError:
                    continue
                given = _GivenOrder(record, stored["line"], stored["phase"])
            if given.record.text or key in self._standing():
                yield key, given

    def _opening_orders(self) -> Iterator[tuple[str, _GivenOrder]]:
        """Yield the orders for the things that still stand as the game began."""
        opening, records = self._opening_table
        standing = self._standing()
        for key, record in records.items():
            if key in self._journal.timeline.orders:
                continue
            at_first = opening[key]
            now = standing.get(key)
            if at_first == now or stance_of(at_first).looks_like(stance_of(now)):
                yield key, _GivenOrder(record, line=0, phase=0)

    @cached_property
    def _opening_table(self) -> tuple[Standing, dict[str, OrderRecord]]:
        """What stood on the table when the game began, and the orders that put it there."""
        opening = self._opening()
        return opening.after, opening.revised({})
