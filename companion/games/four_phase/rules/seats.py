"""What a player's own device may do. The game master's may do anything that the rules allow."""

from companion.engine.actions import Action, SwitchDice
from . import actions
from .state import Game


def players(game: Game) -> dict[str, str]:
    return {key: game.players[key].name for key in sorted(game.players)}


def forbids(game: Game, action: Action, player: str) -> str:
    """The monsters are nobody's, so any player may move them and end a step."""
    if isinstance(action, actions.Refereeing | SwitchDice):
        return "Only the game master can do that."
    if isinstance(action, actions.Buy) and action.player != player:
        return "You can spend only your own gold."
    key = action.building if isinstance(action, actions.Order) else None
    if isinstance(action, actions.ReportSplash) and game.question:
        key = game.question.tower
    building = game.buildings.get(key or "")
    if building and building.owner != player:
        return f"{building.name} belongs to {game.players[building.owner].name}."
    return ""
