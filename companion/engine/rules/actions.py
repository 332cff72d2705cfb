"""What players do."""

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
        """The name of the run of taps that this belongs to, or "" if it stands alone.

        Actions of one run that follow in quick succession are one step, in the log and for undo.
        """
        return ""


class SwitchDice(Action):
    """Change between real dice and the app's. Every game accepts it at any moment."""

    app_dice: bool
