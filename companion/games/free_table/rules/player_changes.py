"""People come and go: the Free table's handlers of `engine/rules/player_changes.py`."""

from companion.engine.errors import Refused
from companion.engine.model import checked
from companion.engine.rules import player_changes
from companion.engine.words import count
from .play import Play
from .state import Game


def _seat_everyone(play: Play) -> Game:
    """List every player among the table's, so that a handler need change only that list."""
    game = play.game
    table = game.table.replace(players=tuple(game.players.values()))
    play.set(table=table, away=(), sat_out=game.sitting_out)
    return play.game


def join_game(play: Play, action: player_changes.JoinGame) -> str:
    """Seat a newcomer. Their counts are at each counter's start."""
    game = _seat_everyone(play)
    player_changes.require_a_free_seat(game.players)
    name = player_changes.free_name(action.name, game.table.players)
    player = player_changes.newcomer_id(len(game.players) + 1, name)
    table = checked(game.table, players=(*game.table.players, name))
    play.set(table=table, newcomers=(*game.newcomers, player))
    return play.note(player_changes.joins(name))


def sit_out(play: Play, action: player_changes.SitOut) -> str:
    game = _seat_everyone(play)
    name = game.name_of_player(action.player)
    player_changes.require_may_sit_out(game.players, game.sitting_out, action.player)
    play.set(sat_out=(*game.sat_out, action.player))
    return play.note(player_changes.sits_out(name))


def return_to_game(play: Play, action: player_changes.ReturnToGame) -> str:
    game = _seat_everyone(play)
    name = game.name_of_player(action.player)
    player_changes.require_may_return(game.players, game.sitting_out, action.player)
    _make_present(play, action.player)
    return play.note(player_changes.returns(name))


def _make_present(play: Play, player: str) -> None:
    play.set(sat_out=tuple(other for other in play.game.sat_out if other != player))


def hand_over(play: Play, action: player_changes.HandOver) -> str:
    """Give another player a whole warband, with its casualties. The counts stay where they are."""
    game = play.game
    name = game.name_of_player(action.player)
    receiver = game.name_of_player(action.to)
    player_changes.require_may_receive(game.players, game.sitting_out, action)
    units = game.units_of(action.player)
    if not units:
        raise Refused(f"{name} has no units to hand over.")
    play.put_units(*(unit.replace(owner=action.to) for unit in units))
    casualties = tuple(
        casualty.replace(owner=action.to) if casualty.owner == action.player else casualty
        for casualty in game.casualties
    )
    play.set(casualties=casualties)
    return play.note(player_changes.hands_over(name, count(len(units), "unit"), receiver))


def take_over(play: Play, action: player_changes.TakeOver) -> str:
    old_name = play.game.name_of_player(action.player)
    name = player_changes.free_name(action.name, play.game.players.values())
    _set_name(play, action.player, name)
    _make_present(play, action.player)
    return play.note(player_changes.takes_over(name, old_name))


def rename_player(play: Play, action: player_changes.RenamePlayer) -> str:
    old_name = play.game.name_of_player(action.player)
    others = [name for key, name in play.game.players.items() if key != action.player]
    name = player_changes.free_name(action.name, others)
    if name == old_name:
        raise Refused("That changes nothing.")
    _set_name(play, action.player, name)
    return play.note(f"Rename {old_name} to {name}")


def _set_name(play: Play, player: str, name: str) -> None:
    game = _seat_everyone(play)
    names = game.players | {player: name}
    play.set(table=checked(game.table, players=tuple(names.values())))
