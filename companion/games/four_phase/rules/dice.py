"""Switching between real dice and the app's.

Players report only their successes, so a real miss leaves no trace. If the app took over a step in
which real dice had been rolled, it would roll those misses again. So a switch to app dice then
waits for the end of the step.
"""

from companion.defence.play import SwitchPutOff
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.play import switch_dice
from . import attacks
from .play import Play
from .state import Game


def _may_have_rolled_real_dice(game: Game) -> bool:
    """Return whether the players may have rolled real dice in this step."""
    if game.app_dice:
        return False
    if game.reported:
        return True
    # In these two steps the app rolls for every monster at once, so the players could not leave out
    # those that they have rolled for. Asking to switch a second time says that they rolled none.
    return game.step in ("poison", "resistance") and not game.switching


def switch(play: Play, action: SwitchDice) -> str:
    """Switch the dice now, or after this step if the app might roll a real miss again."""
    if action.app_dice and _may_have_rolled_real_dice(play.game):
        play.set(switching=True)
        play.tell(SwitchPutOff(reported=play.game.reported))
        return "Switch to app dice after this step"
    if not action.app_dice:
        attacks.hand_over_splashes(play)
    play.set(switching=False)
    return switch_dice(play, action)


def end_step(play: Play) -> None:
    """Make any switch that was put off, and forget that real rolls were reported."""
    if play.game.switching:
        switch_dice(play, SwitchDice(app_dice=True))
    if play.game.switching or play.game.reported:
        play.set(switching=False, reported=False)
