"""What people are to do on the real table."""

from typing import Literal, NamedTuple

OrderKind = Literal["place", "remove", "mark", "note", "warn"]


class Instruction(NamedTuple):
    """Something for people to do, or to notice, on the real table."""

    tone: OrderKind
    text: str
    detail: str = ""
    reverse: str = ""  # what to do on the table if this is undone
    subject: str = ""  # what is placed or removed, for listing several in one line


def to_place(what: object, detail: str) -> Instruction:
    return Instruction("place", f"Place {what}", detail, f"Take {what} off again", str(what))


def to_remove(what: object, detail: str = "") -> Instruction:
    return Instruction("remove", f"Remove {what}", detail, f"Put {what} back", str(what))
