"""Rewriting the orders after an action, an undo or a redo.

The app cannot see whether an order was carried out, unless it is ticked. So each thing's record
gathers every way in which the real thing may still stand, and its order covers them all.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.engine.distances import StoredText
from companion.engine.rules.events import Event
from companion.engine.table.orders import OrderRecord, Stance, stance_of
from companion.engine.table.standing import (
    Deed,
    Pile,
    PlacedMiniature,
    Standing,
    Thing,
    miniatures_in,
)


@dataclass(frozen=True)
class TableChange:
    """The table before and after one action, undo or redo."""

    before: Standing
    after: Standing
    events: Iterable[Event] = ()
    undo: bool = False
    correction: bool = False
    player: str = ""  # the id of the player whose own device caused it, or ""
    phase: int = 0  # the phase in which its orders are given, counted from the game's start

    def revised(
        self, in_sight: Mapping[str, OrderRecord], ticked: Container[str] = ()
    ) -> dict[str, OrderRecord]:
        """Return a new record for each thing that changed, by the thing's key.

        `in_sight` are the records of the orders that are on screen, and `ticked` the keys of those
        that are ticked. What leaves the table comes first, since that frees miniatures.
        """
        gone = [key for key in self.before if key not in self.after]
        return {
            key: self._record(key, in_sight.get(key, OrderRecord()), key in ticked)
            for key in (*gone, *self.after)
            if self._needs_an_order(self.before.get(key), self.after.get(key))
        }

    def _needs_an_order(self, old: Thing | None, new: Thing | None) -> bool:
        """Return whether somebody must do something, if a thing was `old` and is to be `new`."""
        if old == new:
            return False
        if isinstance(old or new, Deed):
            # A deed is forgotten when its turn ends, and remembered when that is undone.
            turn_has_changed = old is None if self.undo else new is None
            return not turn_has_changed and not self.correction
        if old is None and isinstance(new, PlacedMiniature):
            return not new.always_there
        if old is None and isinstance(new, Pile):
            return new.many > 0
        return not stance_of(old).looks_like(stance_of(new))

    def _record(self, key: str, previous: OrderRecord, was_ticked: bool) -> OrderRecord:
        """Return a changed thing's new record.

        If its `previous` order was not ticked, the real thing may still stand in any of the ways
        which that order lists, so the new record keeps them.
        """
        old = self.before.get(key)
        new = self.after.get(key)
        when_ticked = stance_of(old) if was_ticked else previous.when_ticked
        was_as_ticked = was_ticked or previous.restored
        tick_undone = self.undo if was_as_ticked else previous.tick_undone
        if was_ticked:
            previous = OrderRecord()
        if isinstance(old, PlacedMiniature) and old.id in self._surely_on_the_table:
            previous = _once_placed(previous, old)
        left_behind = Stance() if self._renumbered(old, new) else stance_of(old)
        earlier = [stance for stance in previous.earlier if not stance.looks_like(left_behind)]
        thing = new or old
        assert thing
        is_as_ticked = when_ticked is not None and when_ticked.looks_like(stance_of(new))
        # A tick outlasts an undo. But whatever comes and goes in play is a new job each time.
        restored = is_as_ticked and (self.undo or tick_undone)
        record = OrderRecord(
            earlier=(*earlier, left_behind.replace(until=self.phase)),
            when_ticked=when_ticked,
            tick_undone=tick_undone,
            restored=restored,
            owner=thing.owner or self.player,
        )
        if isinstance(thing, Deed):
            text = thing.text if new else thing.undone
            return record.replace(text=text, appearance=thing.appearance, passing=True)
        if isinstance(thing, Pile):
            return self._for_a_pile(record, key, thing, previous)
        if new is None:
            return self._for_an_empty_base(record, thing)
        return self._for_a_miniature(record, thing, old, previous)

    def _for_a_pile(
        self, record: OrderRecord, key: str, pile: Pile, previous: OrderRecord
    ) -> OrderRecord:
        """Complete a pile's record. While it grows, it keeps the places of what was added."""
        latest_stance = record.earlier[-1]
        reasons = self._reasons.get(key, ())
        record = record.replace(earlier=(latest_stance,))
        if pile.many > (latest_stance.many or 0):
            return record.replace(where=(*previous.where, *reasons))
        return record.replace(why=reasons)

    def _for_an_empty_base(self, record: OrderRecord, old: PlacedMiniature) -> OrderRecord:
        """Complete the record of a number or a letter that no miniature has any more."""
        record = record.replace(appearance=old.appearance, mark=old.mark)
        if renumbered := self._standing_after.get(old.id):
            why = f"It has become {renumbered.full_name}"
            return record.replace(text=f"No miniature is {old.full_name}", why=(why,))
        return record.replace(
            text=f"Remove {old.full_name}",
            tone="remove",
            subject=old.full_name,
            why=self._reasons.get(old.id, ())[-1:],
            measured_from=old.id in self._measured_from,
        )

    def _for_a_miniature(
        self, record: OrderRecord, new: PlacedMiniature, old: Thing | None, previous: OrderRecord
    ) -> OrderRecord:
        """Complete a miniature's record with where it is put and why it changed."""
        reasons = self._reasons.get(new.id, ())
        if _is_same_miniature(old, new):
            return record.replace(where=previous.where, why=reasons, own_spot=previous.own_spot)
        if renumbered := self._standing_before.get(new.id):
            return record.replace(where=(f"It was {renumbered.full_name}",))
        if self.undo:
            return record.replace(where=("Where it stood",), own_spot=True)
        own_spot = any(event.gives_spot_of() == new.id for event in self.events)
        return record.replace(where=reasons[:1], why=reasons[1:], own_spot=own_spot)

    def _renumbered(self, old: Thing | None, new: Thing | None) -> bool:
        """Return whether the miniature that had this number stays on the table, with another."""
        if not isinstance(old, PlacedMiniature) or old.id not in self._standing_after:
            return False
        return self._standing_after[old.id] is not new

    @cached_property
    def _standing_before(self) -> dict[str, PlacedMiniature]:
        return {miniature.id: miniature for miniature in miniatures_in(self.before)}

    @cached_property
    def _standing_after(self) -> dict[str, PlacedMiniature]:
        return {miniature.id: miniature for miniature in miniatures_in(self.after)}

    @cached_property
    def _reasons(self) -> dict[str, tuple[StoredText, ...]]:
        """Where or why each thing changed, by a miniature's id or a pile's key."""
        reasons: dict[str, tuple[StoredText, ...]] = {}
        if self.undo:
            return reasons
        for event in self.events:
            if explanation := event.explains():
                key, reason = explanation
                reasons[key] = (*reasons.get(key, ()), reason)
        return reasons

    @cached_property
    def _measured_from(self) -> set[str | None]:
        """The ids of the miniatures whose spots are needed before they are taken off."""
        if self.undo:
            return set()
        return {event.needs_spot_of() for event in self.events}

    @cached_property
    def _surely_on_the_table(self) -> set[str | None]:
        """The ids of the miniatures that must have been placed, whether or not that was ticked."""
        if self.undo:
            return set()
        return {event.shows_on_the_table() for event in self.events}


def _is_same_miniature(old: Thing | None, new: Thing | None) -> bool:
    if not isinstance(old, PlacedMiniature) or not isinstance(new, PlacedMiniature):
        return False
    return old.id == new.id


def _once_placed(record: OrderRecord, miniature: PlacedMiniature) -> OrderRecord:
    """Return a record without its order to place the miniature. Its markers are still in doubt."""
    own_stances = tuple(stance for stance in record.earlier if stance.id == miniature.id)
    return record.replace(earlier=own_stances, where=(), own_spot=False)
