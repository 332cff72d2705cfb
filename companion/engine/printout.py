"""What a game gives to be printed: plain words, with no layout."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from companion.engine.content.appearance import Appearance
from companion.engine.errors import BadInput
from companion.engine.reference import Reference, Switch
from companion.engine.words import unknown

S = TypeVar("S")


class Line(NamedTuple):
    lead: str  # in bold
    text: str = ""


class Card(NamedTuple):
    kind: str
    name: str
    appearance: Appearance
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
    icon: str | None = None
    photo: str = ""


def portrait_tokens(appearances: Iterable[Appearance]) -> list[Token]:
    """One for each look, to stand in for a miniature or to mark its place."""
    return [Token("", colour, icon, photo) for icon, colour, photo in dict.fromkeys(appearances)]


class Topic(NamedTuple):
    title: str
    lines: Sequence[Line]


class QuickReference(NamedTuple):
    title: str
    credit: str
    topics: Sequence[Topic]


def quick_reference(
    reference: Reference, switches: Sequence[Switch], rules: object, *more: Topic
) -> QuickReference:
    """`rules` has a field for each switch."""
    chosen = [Line(s.question, f"{s.choices[getattr(rules, s.field)]}.") for s in switches]
    topics = [Topic("House rules at this table", chosen), *more]
    for chapter in reference.chapters:
        lines = [
            Line("", rule.text + "†" * (rule.origin == "ruling"))
            for rule in chapter.rules
            if rule.origin != "switch"
        ]
        prices = [Line(f"{price.name} {price.price}:", price.effect) for price in chapter.prices]
        topics.append(Topic(chapter.title, [*lines, *prices]))
    return QuickReference(reference.title, f"{reference.credit} † marks a ruling.", topics)


class Printout(NamedTuple):
    """After the title, each field is one kind of sheet. A game leaves empty those it lacks."""

    title: str
    cards: Sequence[Card] = ()
    trees: Mapping[str, TreeNode] = {}
    waves: Sequence[Listing] = ()
    tokens: Sequence[Token] = ()
    reference: QuickReference | None = None


class PrintOrder(NamedTuple):
    """What to print a pack for. Each part may be left empty."""

    scenario: str = ""  # its id
    rules: Any = None  # house rules, in place of the scenario's
    wave: tuple[str, ...] = ()  # the profiles of a rolled wave, in place of the set waves
    power: int = 0  # what that wave aimed for

    def scenarios_of(self, known: Mapping[str, S]) -> list[S]:
        """The one that is named, or else all."""
        if self.scenario and self.scenario not in known:
            raise BadInput(unknown("scenario", self.scenario, known))
        return [known[self.scenario]] if self.scenario else list(known.values())
