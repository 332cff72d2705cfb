"""The action that keeps a hero, and the events of a hero's arrival."""

from companion.defence.towers import Source
from companion.engine.money import in_units
from companion.engine.rules.actions import Action
from companion.engine.rules.events import Event
from companion.engine.table.news import Notice
from companion.engine.words import count, listed


class KeepHero(Action):
    """Choose the hero that a player keeps after a campaign's game, and perhaps name it."""

    player: str
    tower: str | None  # None is a hero of theirs that has not stood in this game
    name: str | None = None  # None leaves its name as it is


class HeroArrived(Event):
    """A hero has been put on the table, free of charge."""

    tower: Source
    player: str  # its player's name
    miniature: str  # the name of the profile whose miniature it takes
    # How many of those are owned, if none is left for it. Otherwise None.
    too_few: int | None = None

    def line(self) -> str:
        return f"{self.tower.name} came with {self.player}"

    def explains(self) -> tuple[str, str]:
        words = f"{self.player}'s hero, beside the route"
        if self.too_few == 0:
            words += f". Use a stand-in: you own no model of {self.miniature}"
        elif self.too_few:
            models = count(self.too_few, "model")
            words += f". Use a stand-in: you own only {models} of {self.miniature}"
        return self.tower.tower or "", words

    def gives_spot_of(self) -> str | None:
        # This keeps the words above in even the shortest form of its order.
        return None if self.too_few is None else self.tower.tower


class PutOnEqualTerms(Event):
    """Players have been paid what their heroes are worth less than the best one."""

    best_worth: int
    payments: tuple[tuple[str, int], ...]  # each player's name, and the amount
    unit: str  # of money: "point" or "gold"

    def line(self) -> str:
        paid = listed(f"{name} gets {in_units(due, self.unit)}" for name, due in self.payments)
        return f"Equal terms: {paid}"

    def notice(self) -> Notice:
        worth = in_units(self.best_worth, self.unit)
        return Notice("note", self.line(), f"That makes up for the best hero, worth {worth}")


HERO_EVENTS = (HeroArrived, PutOnEqualTerms)
