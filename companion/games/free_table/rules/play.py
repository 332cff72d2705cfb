"""The working copy of a free table, and the steps that several actions share."""

from collections.abc import Iterable, Sequence

from companion.engine.content.lending import PlainUnit
from companion.engine.errors import Refused
from companion.engine.numbering import free_id
from companion.engine.rules.events import Noted, Stepped
from companion.engine.rules.units import UnitsPlay
from companion.engine.words import tallied
from . import events
from .state import Count, FreeUnit, Game


class Play(UnitsPlay[Game, FreeUnit]):
    def note(self, text: str) -> str:
        """Log a sentence, and return it to serve as the label for undo."""
        self.tell(Noted(text=text))
        return text

    def side_effect(self, text: str) -> None:
        """Log something that an edit alters besides what was edited."""
        self.tell(events.SideEffect(text=text))

    def stepped(self, key: str, what: str, old: int, new: int) -> str:
        """Log that a number has moved, and return the label for undo. Refuse if it has not.

        `key` tells the screens which number it is, and `what` is its name in the log.
        """
        if old == new:
            raise Refused(f"{what} stays at {old}.")
        event = Stepped(key=key, what=what, old=old, new=new)
        self.tell(event)
        return event.label

    def put_count(self, count: Count, value: int) -> str:
        """Set a count as near to `value` as its limits allow, and return the label for undo."""
        old = self.game.value(count)
        new = count.counter.within_limits(value)
        self.set(values={**self.game.values, count.key: new})
        return self.stepped(count.key, count.title, old, new)

    def marked(self, keys: Iterable[str]) -> tuple[list[FreeUnit], str]:
        """Return the units with these ids, and what to call them."""
        units = self.game.chosen(keys)
        if not units:
            raise Refused("Mark a unit first.")
        called = self.game.called(units[0]) if len(units) == 1 else f"{len(units)} units"
        return units, called

    def place(self, kinds: Sequence[PlainUnit], owner: str = "") -> str:
        """Put a unit of each kind on the table, and return the label for undo."""
        for kind, number in zip(kinds, self.game.free_numbers(), strict=False):
            self.require_room()
            unit = FreeUnit(
                id=f"u{self.next_serial()}",
                number=number,
                profile=free_id(kind.name, ()),
                kind=kind,
                health=kind.health,
                owner=owner,
            )
            self.put_units(unit)
            self.tell(events.Placed(who=self.game.who(unit)))
        return f"Place {tallied(kind.name for kind in kinds)}"
