"""Point-Buy on the shared display."""

from companion.engine.words import tallied
from companion.ui import theme
from companion.ui.display_board import Board, DisplayUnit, Figure, Side, lettered_units
from ..rules.on_the_table import on_the_table
from ..rules.state import LANE, Creep, Game
from ..rules.variants import standings
from .waiting import held_back, ready
from .wording import creep_appearance, creep_tags, figure, flags_line

_PHASES = {"enemy": "Enemy turn", "defender": "Defender turn"}
_EMPTY = "No creep is on the table."


def _unit(game: Game, creep: Creep) -> DisplayUnit:
    profile, look, tags = (
        game.profile_of(creep),
        creep_appearance(game, creep),
        creep_tags(game, creep),
    )
    return DisplayUnit(str(creep.number), profile.name, look, creep.health, profile.health, tags)


def _units(game: Game, lane: str) -> tuple[DisplayUnit, ...]:
    return tuple(_unit(game, creep) for creep in game.units_in_order() if creep.lane == lane)


def _lives(game: Game, key: str, identifier: str) -> Figure:
    lane, label = game.lanes[key], game.variant.goal.capitalize()
    return Figure(identifier, label, lane.lives, lane.starting_lives, theme.BAD)


def _side(game: Game, key: str) -> Side:
    player = game.players[key]
    figures = (
        _lives(game, player.lane, f"lives-{key}"),
        Figure(f"gold-{key}", "Points", figure(game.purses[player.purse]), colour=theme.GOLD),
        Figure(f"score-{key}", "Score", figure(player.bounty)),
    )
    empty = "Out of the game." if game.is_out(key) else _EMPTY
    return Side(player.name, _units(game, player.lane), figures, empty)


def _purses(game: Game) -> list[Figure]:
    if len(game.players) == 1:
        return [Figure("gold", "Points", figure(*game.purses.values()), colour=theme.GOLD)]
    figures = []
    for key, player in sorted(game.players.items()):
        points, name = figure(game.purses[player.purse]), player.name
        figures.append(Figure(f"gold-{key}", f"{name}'s points", points, colour=theme.GOLD))
        if game.variant.rivals:
            figures.append(Figure(f"score-{key}", f"{name}'s score", figure(player.bounty)))
    return figures


def _footnote(game: Game) -> str:
    if game.variant.goal == "flags":
        return f"Flags: {flags_line(game)}"
    if game.result:
        return ""
    if game.picking:
        return f"{game.variant.commander} is picking the wave"
    if len(game.lanes) > 1:
        return ""
    lane = game.lanes[LANE]
    coming = tallied(game.roster.creeps[key].name for key in ready(game, lane))
    to_come = f"To come: {coming}" if coming else ""
    return ". ".join(filter(None, (to_come, held_back(game, lane))))


def board(game: Game) -> Board:
    clock = (
        Figure("wave", "Wave", game.wave, game.plan.last_wave),
        Figure("turn", "Turn", game.turn),
    )
    phase = (game.result or _PHASES.get(game.phase, "Build")).capitalize()
    headline = standings.verdict(game) or phase
    if len(game.lanes) > 1:
        return Board(headline, clock, tuple(_side(game, key) for key in sorted(game.players)))
    figures = (_lives(game, LANE, "lives"), *_purses(game), *clock)
    units = _units(game, LANE)
    if game.result or game.phase not in _PHASES:
        units = units or lettered_units(on_the_table(game))
    return Board(headline, figures, (Side("", units, empty=_EMPTY),), _footnote(game))
