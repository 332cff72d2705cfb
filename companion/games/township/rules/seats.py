"""What a player's own device may do. The game master's may do anything that the rules allow."""

from companion.engine.actions import Action, SwitchDice
from . import actions
from .state import PLAYERS, Game


def players(game: Game) -> dict[str, str]:
    return {player: game.sides[player].name for player in PLAYERS}


def forbids(game: Game, action: Action, player: str) -> str:
    if isinstance(action, actions.Correction):
        return "Only the game master can correct the game."
    if isinstance(action, actions.RollOff | actions.ChooseFirst | SwitchDice):
        return ""
    if isinstance(action, actions.Release | actions.NotePosition | actions.BreakOff):
        return "" if action.player == player else "You can act only for your own faction."
    if game.waiting_for != player:
        return f"That is up to {game.sides[game.waiting_for].name}."
    return ""
