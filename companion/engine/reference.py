"""The shape of a game's rules reference."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.engine.distances import Wording, worded

# A ruling is ours, where the published text is silent; a switch is chosen at set-up.
Origin = Literal["text", "ruling", "switch"]


class Rule(NamedTuple):
    """One line of the reference, and where it comes from."""

    wording: Wording
    origin: Origin = "text"
    also_called: str = ""  # as for a `Term`

    @property
    def text(self) -> str:
        return worded(self.wording)


class Term(NamedTuple):
    """A keyword, with the one text that explains it wherever it is shown."""

    id: str
    name: str
    meaning: Wording
    also_called: str = ""  # what a beginner might search for instead, with commas between
    origin: Origin = "text"
    price: str = ""  # if it is an option in a price list

    @property
    def text(self) -> str:
        return worded(self.meaning)


class Chapter(NamedTuple):
    """A titled group of rules, with the terms that belong to its subject."""

    title: str
    rules: tuple[Rule, ...] = ()
    terms: tuple[Term, ...] = ()

    @property
    def entries(self) -> tuple[Rule | Term, ...]:
        return self.rules + self.terms


START_HERE = "Start here"  # the title of each game's first chapter, which has its basic terms


class Reference(NamedTuple):
    """A game's whole rules reference."""

    title: str
    credit: str  # whose the published rules are
    about: str  # the idea of the game, in three sentences for someone who has played nothing
    needs: str  # what to have at hand
    chapters: tuple[Chapter, ...]

    @property
    def terms(self) -> dict[str, Term]:
        """Every term, by its id."""
        return {term.id: term for chapter in self.chapters for term in chapter.terms}


class Switch(NamedTuple):
    """A house rule in plain words. The first choice is the default."""

    field: str  # the field of the game's house rules that it sets
    question: str
    choices: dict[str, str]  # the words for each value of that field

    @property
    def rule(self) -> Rule:
        """The switch as a line of the reference, with all its choices."""
        default, *others = self.choices.values()
        alternatives = "; ".join(other[0].lower() + other[1:] for other in others)
        return Rule(f"{self.question} {default} (the default), or: {alternatives}.", "switch")


def ours(wording: Wording, also_called: str = "") -> Rule:
    """Return a ruling of our own, for where the published text is silent."""
    return Rule(wording, "ruling", also_called)


def switch_rules(switches: Iterable[Switch]) -> dict[str, Rule]:
    """Return each switch's line of the reference, by its field."""
    return {switch.field: switch.rule for switch in switches}
