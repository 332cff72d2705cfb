"""The orders of the present phase, read from the journal's lines, with their ticks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from companion.engine.appearance import Appearance
from companion.engine.orders import Instruction
from companion.storage.journal import Journal
from companion.storage.lines import Entry
from companion.storage.timeline import PLAYED


class Order(NamedTuple):
    key: str  # the same on every device, and after a restart
    instruction: Instruction
    step: int  # undoing or redoing that step withdraws it
    line: int  # of the journal


def to_stored(orders: Iterable[Instruction]) -> list[dict[str, Any]]:
    return [_to_stored(order) for order in orders]


def _to_stored(order: Instruction) -> dict[str, Any]:
    fields = {k: v for k, v in order._asdict().items() if v and k != "reverse"}
    if (look := order.appearance) and not look.photo:
        fields["appearance"] = look[:2]
    return fields


def _from_stored(fields: Mapping[str, Any]) -> Instruction:
    look = fields.get("appearance")
    return Instruction(**{**fields, "appearance": look and Appearance(*look)})


class Checklist:
    def __init__(self, journal: Journal, opening: Callable[[], list[Instruction]]) -> None:
        """`opening` gives the orders with which the game began."""
        self._journal, self._opening = journal, opening
        self._orders: list[Order] = []
        self._ticked: dict[str, int] = {}  # the line that ticked each
        self._read: int | None = None

    @property
    def orders(self) -> Sequence[Order]:
        """Oldest first."""
        self._catch_up()
        return self._orders

    @property
    def to_do(self) -> list[Order]:
        return [order for order in self.orders if not self._ticked.get(order.key)]

    @property
    def merged(self) -> tuple[tuple[Instruction, bool], ...]:
        """Those to do, and whether each is new. Miniatures that go the same way share a line."""
        lines: list[tuple[Instruction, bool]] = []
        for order in self.to_do:
            said, new = order.instruction, self.is_new(order)
            last, was_new = lines[-1] if lines else (None, False)
            alike = last and last.subject and said.subject and last.tone == said.tone
            placing = said.tone == "place"
            if (
                last
                and alike
                and was_new == new
                and (said.tone == "remove" or last.detail == said.detail)
            ):
                text = f"{last.text}, {said.subject}"
                lines[-1] = last._replace(text=text, detail=said.detail * placing), new
            else:
                lines.append((said if new or placing else said._replace(detail=""), new))
        return tuple(lines)

    def is_new(self, order: Order) -> bool:
        return order.line == self.orders[-1].line

    def ticked_at(self, order: Order) -> int:
        """The journal's line, or 0 if it is still to do."""
        self._catch_up()
        return self._ticked.get(order.key, 0)

    def _first_line(self) -> int:
        for seq in range(self._journal.next_seq - 1, 0, -1):
            entry = self._journal.entry(seq)
            if "since" in entry:
                return int(entry["since"])
            if entry["type"] in PLAYED and "orders" not in entry:  # the first release kept none
                return seq + 1
        return 0

    def _catch_up(self) -> None:
        if self._read is None:
            self._read = self._first_line()
        for seq in range(self._read, self._journal.next_seq):
            self._read = seq + 1
            self._take(seq, self._journal.entry(seq))

    def _take(self, seq: int, entry: Entry) -> None:
        self._ticked |= dict.fromkeys(entry.get("ticked", ()), seq)
        self._ticked |= dict.fromkeys(entry.get("unticked", ()), 0)
        if entry["type"] not in PLAYED:
            return
        step, since = entry.get("group", 0), entry.get("since", 0)
        withdrawn = step if entry["type"] in ("undo", "redo") else None
        kept = [order for order in self._orders if order.line >= since and order.step != withdrawn]
        given = map(_from_stored, entry.get("orders", ())) if seq else self._opening()
        self._orders = kept + [Order(f"{seq}.{at}", new, step, seq) for at, new in enumerate(given)]
