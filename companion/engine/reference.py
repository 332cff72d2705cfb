"""The shape of a game's rules reference."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from companion.engine.distances import Wording, worded


class Rule(NamedTuple):
    """One line of the reference, and where it comes from."""

    wording: Wording
    # A ruling is ours, where the published text is silent; a switch is chosen at set-up.
    origin: Literal["text", "ruling", "switch"] = "text"

    @property
    def text(self) -> str:
        return worded(self.wording)


class Priced(NamedTuple):
    """An option in a price list."""

    name: str
    price: str
    wording: Wording

    @property
    def effect(self) -> str:
        return worded(self.wording)


class Chapter(NamedTuple):
    """A titled group of rules, with its price list if it has one."""

    title: str
    rules: tuple[Rule, ...]
    prices: tuple[Priced, ...] = ()


class Reference(NamedTuple):
    """A game's whole rules reference. `credit` says whose the published rules are."""

    title: str
    credit: str
    chapters: tuple[Chapter, ...]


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


def ours(wording: Wording) -> Rule:
    """Return a ruling of our own, for where the published text is silent."""
    return Rule(wording, "ruling")


def switch_rules(switches: Iterable[Switch]) -> dict[str, Rule]:
    """Return each switch's line of the reference, by its field."""
    return {switch.field: switch.rule for switch in switches}
