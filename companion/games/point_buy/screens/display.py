"""Point-Buy on the shared display."""

from companion.defence.campaign.crowns import crowned
from companion.engine.words import tallied
from companion.ui import theme
from companion.ui.display_board import (
    Board,
    DisplayCounter,
    DisplaySide,
    DisplayUnit,
    lettered_units,
)
from ..rules.heroes import HEROES
from ..rules.on_the_table import on_the_table
from ..rules.state import LANE, PLAYER, Creep, Game, Player
from ..rules.variants import standings
from .waiting import held_back, ready
from .wording import creep_appearance, creep_tags, figure, flags_line

_FIGHTING_PHASES = {"enemy": "Enemy turn", "defender": "Defender turn"}
_NO_CREEPS = "No creep is on the table."


def _unit(game: Game, creep: Creep) -> DisplayUnit:
    profile = game.profile_of(creep)
    return DisplayUnit(
        mark=str(creep.number),
        name=profile.name,
        appearance=creep_appearance(game, creep),
        health=creep.health,
        most=profile.health,
        tags=creep_tags(game, creep),
    )


def _units(game: Game, lane_id: str) -> tuple[DisplayUnit, ...]:
    return tuple(_unit(game, creep) for creep in game.units_in_order() if creep.lane == lane_id)


def _lives(game: Game, lane_id: str, identifier: str) -> DisplayCounter:
    lane = game.lanes[lane_id]
    label = game.variant.goal.capitalize()
    return DisplayCounter(
        identifier, label, lane.lives, out_of=lane.starting_lives, colour=theme.BAD
    )


def _points(game: Game, player: Player, identifier: str, label: str) -> DisplayCounter:
    return DisplayCounter(identifier, label, figure(game.purses[player.purse]), colour=theme.GOLD)


def _side(game: Game, player_id: str) -> DisplaySide:
    """Return the part of the board for a player who has a lane to themselves."""
    player = game.players[player_id]
    figures = (
        _lives(game, player.lane, f"lives-{player_id}"),
        _points(game, player, f"gold-{player_id}", "Points"),
        DisplayCounter(f"score-{player_id}", "Score", figure(player.bounty)),
    )
    empty = "Out of the game." if game.is_out(player_id) else _NO_CREEPS
    return DisplaySide(player.name, _units(game, player.lane), figures, empty)


def _points_and_scores(game: Game) -> list[DisplayCounter]:
    """Return the figures of the players who share one lane."""
    if len(game.players) == 1:
        return [_points(game, game.players[PLAYER], "gold", "Points")]
    figures = []
    for player_id, player in sorted(game.players.items()):
        figures.append(_points(game, player, f"gold-{player_id}", f"{player.name}'s points"))
        if game.variant.rivals:
            score = figure(player.bounty)
            figures.append(DisplayCounter(f"score-{player_id}", f"{player.name}'s score", score))
    return figures


def _footnote(game: Game) -> str:
    """Say where the flags are or what is still to come, in a game with one lane."""
    if game.variant.goal == "flags":
        return f"Flags: {flags_line(game)}"
    if game.result:
        return ""
    if game.picking:
        return f"{game.variant.commander} is picking the wave"
    lane = game.lanes[LANE]
    sentences = []
    if coming := tallied(game.roster.creeps[key].name for key in ready(game, lane)):
        sentences.append(f"To come: {coming}")
    if waiting := held_back(game, lane):
        sentences.append(waiting)
    return ". ".join(sentences)


def _headline(game: Game) -> str:
    if verdict := standings.verdict(game):
        return verdict
    if game.result:
        return game.result.capitalize()
    return _FIGHTING_PHASES.get(game.phase, "Build")


def board(game: Game) -> Board:
    """Return what the display shows. Outside a fight, the towers stand in for absent creeps."""
    clock = (
        DisplayCounter("wave", "Wave", game.wave, out_of=game.plan.last_wave),
        DisplayCounter("turn", "Turn", game.turn),
    )
    wave_name = "" if game.result else game.plan.wave_name(game.wave)
    if len(game.lanes) > 1:
        sides = tuple(_side(game, player_id) for player_id in sorted(game.players))
        return Board(_headline(game), clock, sides, wave_name=wave_name)
    figures = (_lives(game, LANE, "lives"), *_points_and_scores(game), *clock)
    units = _units(game, LANE)
    is_fighting = game.phase in _FIGHTING_PHASES and not game.result
    if not units and not is_fighting:
        units = lettered_units(on_the_table(game), crowned(HEROES, game))
    return Board(
        _headline(game),
        figures,
        (DisplaySide("", units, empty=_NO_CREEPS),),
        _footnote(game),
        wave_name,
    )
