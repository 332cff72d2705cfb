"""Where a journal's entries have led: the state, and what can be undone and redone.

session/checklist.py explains orders and their ticks, and session/marks.py explains marks.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.storage import patches
from companion.storage.lines import Entry
from companion.storage.patches import Document

Lookup = Callable[[int], Entry]  # returns the entry that has a sequence number

# The types of line that change the game. Undo does not take back the others.
PLAYED = ("header", "do", "undo", "redo")


@dataclass
class Timeline:
    """All that the lines so far add up to. A snapshot stores its fields by their names."""

    state: Document
    name: str
    time: float  # of the latest action, undo or redo
    # Undo groups, oldest first: the sequence numbers of an action and of its answers.
    done: list[list[int]] = field(default_factory=list)
    undone: list[list[int]] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)  # of every action played, so that none is repeated
    # The seat that undid each group, by the number of the group's first line.
    undone_by: dict[str, str] = field(default_factory=dict)
    note: str = ""
    phases_ended: int = 0
    # By thing, oldest first: its latest order's "record", with the "line" and "phase" that gave it.
    orders: dict[str, Document] = field(default_factory=dict)
    ticks: dict[str, int] = field(default_factory=dict)  # the line that ticked each; 0 if unticked
    marks: dict[str, Document] = field(default_factory=dict)  # by seat

    @property
    def in_reach(self) -> list[int]:
        """The line of every action that is in effect, or that Redo would bring back."""
        return [seq for group in (*self.done, *self.undone) for seq in group]

    def state_after(self, entry: Entry, lookup: Lookup) -> Document:
        """Return the state that an entry leads to, and change nothing."""
        state = self.state
        if entry["type"] == "do":
            state = patches.forward(state, entry["patch"])
        elif entry["type"] == "undo":
            for seq in reversed(self.done[-1]):
                state = patches.backward(state, lookup(seq)["patch"])
        elif entry["type"] == "redo":
            for seq in self.undone[-1]:
                state = patches.forward(state, lookup(seq)["patch"])
        return state

    def advance(self, entry: Entry, lookup: Lookup) -> None:
        """Take in the journal's next line."""
        match entry["type"]:
            case "name":
                self.name = entry["name"]
            case "note":
                self.note = entry["note"]
            case "marks":
                self.marks[entry["actor"]] = entry["marks"]
            case "ticks":
                self.ticks |= dict.fromkeys(entry.get("ticked", ()), entry["seq"])
                self.ticks |= dict.fromkeys(entry.get("unticked", ()), 0)
            case _:
                self._play(entry, lookup)

    def _play(self, entry: Entry, lookup: Lookup) -> None:
        """Take in a do, an undo or a redo."""
        self.state = self.state_after(entry, lookup)
        self._count_phases(entry, lookup)
        self._take_orders(entry)
        if entry["type"] == "undo":
            group = self.done.pop()
            self.undone.append(group)
            self.undone_by[str(group[0])] = entry.get("actor", "")
        elif entry["type"] == "redo":
            self.done.append(self.undone.pop())
        else:
            starts_a_group = entry["group"] == entry["seq"]
            if starts_a_group:
                self.done.append([])
            self.done[-1].append(entry["seq"])
            self.undone.clear()
            self.undone_by.clear()
        self.marks |= entry.get("marks_after", {})
        self.ids.add(entry["id"])
        self.time = entry["time"]

    def _count_phases(self, entry: Entry, lookup: Lookup) -> None:
        if entry["type"] == "undo":
            self.phases_ended -= _phases_ended_by(self.done[-1], lookup)
        elif entry["type"] == "redo":
            self.phases_ended += _phases_ended_by(self.undone[-1], lookup)
        elif "ends_phase" in entry:
            self.phases_ended += 1

    def _take_orders(self, entry: Entry) -> None:
        """Replace each order that an entry rewrites, and drop its tick. None withdraws it.

        An order that the entry has `aged` is treated as given one phase earlier.
        """
        for key in entry.get("aged", ()):
            self.orders[key] = {**self.orders[key], "phase": self.orders[key]["phase"] - 1}
        for key, record in entry.get("orders", {}).items():
            self.orders.pop(key, None)
            self.ticks.pop(key, None)
            if record is not None:
                given = {"record": record, "line": entry["seq"], "phase": self.phases_ended}
                self.orders[key] = given


def _phases_ended_by(group: list[int], lookup: Lookup) -> int:
    return sum(1 for seq in group if "ends_phase" in lookup(seq))


def beginning(header: Entry) -> Timeline:
    """Return the timeline of a game in which nothing has been played."""
    return Timeline(header["state"], header["name"], header["time"])
