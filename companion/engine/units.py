"""How both tower defences name what is on the table, in events and in instructions."""

from companion.engine.events import Instruction
from companion.engine.model import Frozen


class Who(Frozen):
    """A creep or a monster, as it was known at the time."""

    id: str
    profile: str
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name} #{self.number}"


class Source(Frozen):
    """Who gets the credit. It outlives a tower that is sold."""

    name: str
    owner: str
    tower: str | None = None


def to_place(what: object, detail: str) -> Instruction:
    return Instruction("place", f"Place {what}", detail, f"Take {what} off again")


def to_remove(what: object, detail: str = "") -> Instruction:
    return Instruction("remove", f"Remove {what}", detail, f"Put {what} back")
