"""What players do."""

from typing import ClassVar

from companion.engine.model import Frozen


class Action(Frozen):
    """Something a player does, named by a verb. A journal stores it under its class name."""

    # An action that is played while the game is asking a question is normally undone together with
    # that question. An *aside* is not: it has nothing to do with it, and has an undo of its own.
    aside: ClassVar[bool] = False
    # A *correction* overrules the app, perhaps to match what the table shows already.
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
