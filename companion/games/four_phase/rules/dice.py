"""Switching between real dice and the app's."""

from companion.defence.play import SwitchPutOff
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.play import switch_dice
from . import attacks
from .play import Play


def switch(play: Play, action: SwitchDice) -> str:
    """A real miss costs no tap, so the app must not take over a step that may have had some."""
    game = play.game
    # In these two steps one tap rolls for every monster, so none could be left out.
    # A second switch says that no real die was rolled.
    unsure = game.reported or (game.step in ("poison", "resistance") and not game.switching)
    if not action.app_dice:
        attacks.hand_over_splashes(play)
    elif unsure and not game.app_dice:
        play.set(switching=True)
        play.tell(SwitchPutOff(reported=game.reported))
        return "Switch to app dice after this step"
    play.set(switching=False)
    return switch_dice(play, action)


def end_step(play: Play) -> None:
    if play.game.switching:
        switch_dice(play, SwitchDice(app_dice=True))
    if play.game.switching or play.game.reported:
        play.set(switching=False, reported=False)
