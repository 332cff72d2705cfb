"""What a game gives to be printed: plain words, with no layout."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Line(NamedTuple):
    lead: str  # in bold
    text: str = ""


class Card(NamedTuple):
    kind: str
    name: str
    colour: str
    figures: Sequence[tuple[str, str]]  # label, number
    lines: Sequence[Line]
    brief: Sequence[Line]  # the same facts with no explanations, for a crowded card


class Branch(NamedTuple):
    to: str
    price: str


class TreeNode(NamedTuple):
    name: str
    detail: str
    colour: str
    branches: Sequence[Branch]


class Listing(NamedTuple):
    title: str
    intro: str
    columns: Mapping[str, int]  # heading: its share of the width
    rows: Sequence[Sequence[str]]


class Token(NamedTuple):
    label: str
    colour: str | None = None


class Topic(NamedTuple):
    title: str
    lines: Sequence[Line]


class QuickReference(NamedTuple):
    title: str
    credit: str
    topics: Sequence[Topic]


class Printout(NamedTuple):
    """After the title, each field is one kind of sheet. A game leaves empty those it lacks."""

    title: str
    cards: Sequence[Card] = ()
    trees: Mapping[str, TreeNode] = {}
    waves: Sequence[Listing] = ()
    tokens: Sequence[Token] = ()
    reference: QuickReference | None = None
