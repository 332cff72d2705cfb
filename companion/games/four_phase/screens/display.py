"""Four-Phase on the shared display."""

from companion.ui import theme
from companion.ui.display_board import Board, DisplayUnit, Figure, Side, lettered_units
from ..rules.on_the_table import on_the_table
from ..rules.state import PHASES, Game, Monster
from .wording import held_back, monster_tags, next_wave, ready


def _unit(game: Game, monster: Monster) -> DisplayUnit:
    profile, tags = game.profile_of(monster), monster_tags(game, monster)
    number = str(monster.number)
    return DisplayUnit(
        number, profile.name, profile.appearance, monster.wounds, profile.wounds, tags
    )


def _footnote(game: Game) -> str:
    """Say what is coming, and apart from that what waits."""
    if game.result:
        return ""
    coming = ": ".join(filter(None, (next_wave(game), ready(game))))
    return ". ".join(filter(None, (coming, held_back(game))))


def board(game: Game) -> Board:
    players = [player for _, player in sorted(game.players.items())]
    purses = tuple(
        Figure(f"gold-{number}", player.name, player.gold, colour=theme.GOLD)
        for number, player in enumerate(players, 1)
    )
    alone = (Figure("gold", "Gold", players[0].gold, colour=theme.GOLD),) * (len(players) == 1)
    figures = (
        Figure("lives", "Lives", game.lives, game.starting_lives, theme.BAD),
        *alone,
        Figure("wave", "Wave", game.wave, game.plan.last_wave),
        Figure("turn", "Turn", game.turn),
        Figure("counter", "Counter", game.counter, game.rules.interval),
    )
    units = tuple(_unit(game, monster) for monster in game.units_in_order())
    if game.result:
        units = units or lettered_units(on_the_table(game))
    side = Side("", units, () if alone else purses, "No monster is on the table.")
    headline = (game.result or PHASES[game.step]).capitalize()
    return Board(headline, figures, (side,), _footnote(game))
