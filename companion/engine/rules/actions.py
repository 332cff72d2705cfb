"""What players do, and what comes of it."""

from typing import ClassVar

from companion.engine.model import Frozen


class Action(Frozen):
    """Something a player does, named by a verb. A journal stores it under its class name."""

    # Done while a question is open, it is still no part of it, and has an undo of its own.
    aside: ClassVar[bool] = False
    # It overrules the app, perhaps to match what the table shows already.
    correction: ClassVar[bool] = False

    @property
    def run(self) -> str:
        """Actions that give the same word in quick succession are one step, in the log too."""
        return ""


class SwitchDice(Action):
    """Every game accepts it at any moment."""

    app_dice: bool
