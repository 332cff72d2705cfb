"""The list of games. Each is one folder, whose `__init__.py` declares it."""

from companion.engine.definition import Games
from companion.games import four_phase, point_buy, township

GAMES = Games(point_buy.GAME, four_phase.GAME, township.GAME)
