"""The end of a game: how the defence fared, or who won."""

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.money import written
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.debrief import best_line
from companion.ui.reactive.live import live
from companion.ui.table.result import all_waves, line_up, onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.widgets.labels import badge, note, text, titled
from companion.ui.widgets.layout import END, column, grow, panel, row
from ...rules import actions
from ...rules.state import COMMANDER, LANE, Game
from ...rules.variants import standings
from ..wording import colour_of


def _sentence(game: Game) -> str:
    if game.variant.contest == "score":
        return "The most bounty wins, and lives break a tie."
    if game.variant.contest == "survival":
        return "Whoever lasts longest wins. Lives left, and then bounty, break a tie."
    whose = "The defence" if game.variant.commander else "You"
    if game.result == "victory":
        left = game.variant.counted(game.lanes[LANE].lives)
        return f"{whose} held {all_waves(game.wave)}, with {left} left."
    if game.phase == "over":
        return f"{whose} played to the last wave with no {game.variant.goal} left."
    last = "flag was stolen" if game.variant.goal == "flags" else "life fell"
    return f"The last {last} in wave {game.wave}, turn {game.turn}."


def _player(game: Game, key: str, place: int | None) -> ft.Control:
    player = game.players[key]
    lane = game.lanes[player.lane]
    facts = [count(player.kills, "kill")]
    if len(game.lanes) > 1:
        fell = lane.fell and not lane.lives and f"fell in wave {lane.fell[0]}, turn {lane.fell[1]}"
        facts.append(fell or f"{game.variant.counted(lane.lives)} left")
    words = titled(player.name, " · ".join(facts), 17)
    score = column(
        text(written(player.bounty), 24, theme.GOLD, bold=True),
        note("bounty", 11),
        gap=0,
        horizontal_alignment=END,
    )
    rank = text(str(place), 22, theme.GOLD if place == 1 else theme.DIM, bold=True)
    content = row(
        rank if place else None,
        badge(Appearance("shield", colour_of(game, key)), 32),
        grow(words),
        score,
    )
    return panel(content, theme.CARD, 10, width=440)


def _won(game: Game, seat: str | None) -> bool:
    """A shared screen celebrates whoever won; a player's own says how they did."""
    names = standings.winners(game)
    if not names:
        return game.result == "victory"
    if seat is None:
        return True
    return (game.variant.commander if seat == COMMANDER else game.players[seat].name) in names


def result_view(seat: Seat[Game]) -> ft.Control:
    def make(game: Game) -> ft.Control:
        players, rivals = game.players.values(), game.variant.rivals
        best = best_line(seat.open_game)
        figures = {
            "Creeps killed": sum(player.kills for player in players),
            "Flags stolen" if game.variant.goal == "flags" else "Got through": sum(
                lane.leaks for lane in game.lanes.values()
            ),
            "Bounty earned": written(sum(player.bounty for player in players)),
            "Towers": len(game.towers),
        }
        places = standings.places(game).items() if len(players) > 1 else ()
        return result_panel(
            _won(game, seat.player),
            standings.verdict(game) or ("Victory" if game.result == "victory" else "Defeat"),
            _sentence(game),
            {} if rivals else figures,
            *(_player(game, key, place if rivals else None) for key, place in places),
            note(best, 15, centred=True) if best else None,
            onward_buttons(seat, actions.PlayOn()),
            line_up(seat),
            small=seat.device.is_small,
        )

    return live(lambda: seat.game, make)
