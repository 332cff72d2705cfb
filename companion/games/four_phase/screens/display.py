"""Four-Phase on the shared display."""

from companion.defence.campaign.crowns import crowned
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
from ..rules.state import PHASES, Game, Monster
from .wording import held_back, monster_tags, next_wave, ready_names


def _unit(game: Game, monster: Monster) -> DisplayUnit:
    profile = game.profile_of(monster)
    return DisplayUnit(
        mark=str(monster.number),
        name=profile.name,
        appearance=profile.appearance,
        health=monster.wounds,
        most=profile.wounds,
        tags=monster_tags(game, monster),
    )


def _footnote(game: Game) -> str:
    """Say when the next wave comes, which monsters are ready, and which must wait."""
    if game.result:
        return ""
    footnote = next_wave(game)
    if entering := ready_names(game):
        footnote += f": {entering}"
    if waiting := held_back(game):
        footnote += f". {waiting}"
    return footnote


def _figures(game: Game) -> tuple[DisplayCounter, ...]:
    """Return the counters along the top. They include the gold if there is only one purse."""
    figures = [
        DisplayCounter("lives", "Lives", game.lives, out_of=game.starting_lives, colour=theme.BAD)
    ]
    if len(game.players) == 1:
        (player,) = game.players.values()
        figures.append(DisplayCounter("gold", "Gold", player.gold, colour=theme.GOLD))
    figures += [
        DisplayCounter("wave", "Wave", game.wave, out_of=game.plan.last_wave),
        DisplayCounter("turn", "Turn", game.turn),
        DisplayCounter("counter", "Counter", game.counter, out_of=game.rules.interval),
    ]
    return tuple(figures)


def _purses(game: Game) -> tuple[DisplayCounter, ...]:
    """Return each player's gold, or nothing if there is only one player."""
    if len(game.players) == 1:
        return ()
    players = [player for _, player in sorted(game.players.items())]
    return tuple(
        DisplayCounter(f"gold-{number}", player.name, player.gold, colour=theme.GOLD)
        for number, player in enumerate(players, start=1)
    )


def board(game: Game) -> Board:
    """Return all that the shared display shows of this game."""
    units = tuple(_unit(game, monster) for monster in game.units_in_order())
    if game.result and not units:
        units = lettered_units(on_the_table(game), crowned(HEROES, game))
    side = DisplaySide(
        title="", units=units, figures=_purses(game), empty="No monster is on the table."
    )
    headline = game.result or PHASES[game.step]
    wave_name = "" if game.result else game.plan.wave_name(game.wave)
    return Board(headline.capitalize(), _figures(game), (side,), _footnote(game), wave_name)
