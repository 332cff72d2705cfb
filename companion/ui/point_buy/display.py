"""Point-Buy on the shared display."""

from companion.games.point_buy.state import LANE, PURSE, Creep, Game
from companion.ui import theme
from companion.ui.joining.board import Board, Figure, Piece, Side
from companion.ui.point_buy.wording import creep_tags

_PHASES = {"enemy": "Enemy turn", "defender": "Defender turn"}


def _piece(game: Game, creep: Creep) -> Piece:
    breed, tags = game.breed(creep), creep_tags(game, creep)
    return Piece(
        str(creep.number), breed.name, breed.icon, breed.colour, creep.health, breed.health, tags
    )


def board(game: Game) -> Board:
    lane = game.lanes[LANE]
    figures = (
        Figure("lives", "Lives", lane.lives, lane.starting_lives, theme.BAD),
        Figure("gold", "Points", game.purses[PURSE], colour=theme.GOLD),
        Figure("wave", "Wave", game.wave, game.plan.last_wave),
        Figure("turn", "Turn", game.turn),
    )
    pieces = tuple(_piece(game, creep) for creep in game.creeps_in_order())
    headline = (game.result or _PHASES.get(game.phase, "Set-up")).capitalize()
    return Board(headline, figures, (Side("", pieces, empty="No creep is on the table."),))
