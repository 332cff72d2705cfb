"""Changes of players in either tower defence."""

from companion.engine.rules import player_changes

NAMES = ("Zoë <b>", "=Bo", "Cy", "Red", " ")


def change_of_players(chance, game):
    """Return a random change that is well formed, and more often than not allowed."""
    pick = chance.choice
    seats = [*sorted(game.players) * 5, "commander", "?"]
    player = pick(seats)
    return pick(
        [
            player_changes.JoinGame(name=pick(NAMES)),
            player_changes.SitOut(player=player),
            player_changes.ReturnToGame(player=pick([*game.sitting_out, player])),
            player_changes.HandOver(player=player, to=pick(seats), purse=chance.random() < 0.5),
            player_changes.TakeOver(player=player, name=pick(NAMES)),
            player_changes.RenamePlayer(player=player, name=pick(NAMES)),
        ]
    )


def due_in_hand_over(player, action, purses):
    """Return what an action moves into a player's purse. `purses` are by player, as before it."""
    if not (isinstance(action, player_changes.HandOver) and action.purse):
        return 0
    if player == action.player:
        return -purses[player]
    return purses[action.player] if player == action.to else 0
