"""What a game gives to be printed: plain words, with no layout."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from companion.engine.content.appearance import Appearance
from companion.engine.errors import BadInput
from companion.engine.reference import Chapter, Reference, Switch
from companion.engine.words import unknown

S = TypeVar("S")


class PrintedLine(NamedTuple):
    """A printed line of text, which may open with a few words in bold."""

    lead: str  # in bold
    text: str = ""


class Card(NamedTuple):
    """A profile's printed card."""

    kind: str
    name: str
    appearance: Appearance
    figures: Sequence[tuple[str, str]]  # label, number
    lines: Sequence[PrintedLine]
    brief: Sequence[PrintedLine]  # the same facts with no explanations, for a crowded card


class Branch(NamedTuple):
    """An upgrade in a tree: the id of the tower that it leads to, and its price in words."""

    to: str
    price: str


class TreeNode(NamedTuple):
    """A tower in a printed upgrade tree."""

    name: str
    detail: str
    colour: str
    branches: Sequence[Branch]


class PrintedTable(NamedTuple):
    """A printed table."""

    title: str
    intro: str
    columns: Mapping[str, int]  # heading: its share of the width
    rows: Sequence[Sequence[str]]


class Token(NamedTuple):
    """A round marker to cut out."""

    label: str
    colour: str | None = None
    icon: str | None = None
    photo: str = ""


def portrait_tokens(appearances: Iterable[Appearance]) -> list[Token]:
    """Return a token for each portrait, to stand in for a miniature or to mark its place."""
    return [Token("", colour, icon, photo) for icon, colour, photo in dict.fromkeys(appearances)]


class Topic(NamedTuple):
    """A titled section of the quick reference."""

    title: str
    lines: Sequence[PrintedLine]


class QuickReference(NamedTuple):
    """A game's rules on one printed page."""

    title: str
    credit: str
    topics: Sequence[Topic]


def quick_reference(
    reference: Reference, switches: Sequence[Switch], rules: object, *more: Topic
) -> QuickReference:
    """Return the one-page reference. `rules` are the house rules, with a field for each switch."""
    house_rules = []
    for switch in switches:
        choice = switch.choices[getattr(rules, switch.field)]
        house_rules.append(PrintedLine(switch.question, f"{choice}."))
    topics = [Topic("House rules at this table", house_rules), *more]
    topics += [_chapter_topic(chapter) for chapter in reference.chapters if chapter.rules]
    return QuickReference(reference.title, f"{reference.credit} † marks a ruling.", topics)


def _chapter_topic(chapter: Chapter) -> Topic:
    """Return a chapter's rules and prices.

    Its switches are left out, since the house rules have answered them. One page has no room for
    the terms that have no price.
    """
    lines = []
    for rule in chapter.rules:
        if rule.origin == "text":
            lines.append(PrintedLine("", rule.text))
        elif rule.origin == "ruling":
            lines.append(PrintedLine("", f"{rule.text}†"))
    for term in chapter.terms:
        if term.price:
            lines.append(PrintedLine(f"{term.name} {term.price}:", term.text))
    return Topic(chapter.title, lines)


class Printout(NamedTuple):
    """All that can be printed of a pack. A game leaves empty each kind of sheet that it lacks."""

    title: str
    cards: Sequence[Card] = ()
    trees: Mapping[str, TreeNode] = {}  # the towers of the upgrade trees, by id
    waves: Sequence[PrintedTable] = ()
    tokens: Sequence[Token] = ()
    reference: QuickReference | None = None
    maps: Sequence[Any] = ()  # a defence's, which `exchange.printing` adds as `MapOrder`s


class PrintOrder(NamedTuple):
    """What to print a pack for. Each part may be left empty."""

    scenario: str = ""  # its id
    rules: Any = None  # house rules, in place of the scenario's
    wave: tuple[str, ...] = ()  # the profiles of a rolled wave, in place of the set waves
    power: int = 0  # what that wave aimed for

    def scenarios_of(self, known: Mapping[str, S]) -> list[S]:
        """Return the scenario that is asked for, or else all of them."""
        if self.scenario and self.scenario not in known:
            raise BadInput(unknown("scenario", self.scenario, known))
        return [known[self.scenario]] if self.scenario else list(known.values())
