"""How the game ended."""

import flet as ft

from companion.defence.highlights import all_waves
from companion.defence.seat_holders import earnings
from companion.engine.words import count
from companion.ui.foresight.debrief import best_tower_sentence
from companion.ui.reactive.live import live
from companion.ui.table.heroes import hero_picker
from companion.ui.table.result import line_up, onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.widgets.labels import note
from ...rules import actions
from ...rules.state import Game


def _credits(seat: Seat[Game], game: Game) -> ft.Control | None:
    """Say what each of several players killed, and which building did best."""
    lines = []
    if len(game.players) > 1 or game.predecessors:
        for key, player in sorted(game.players.items()):
            for name, kills, bounty in earnings(game, key, player):
                lines.append(f"{name}: {count(kills, 'kill')}, {bounty} gold.")
    if best := best_tower_sentence(seat.open_game, "building"):
        lines.append(best)
    if not lines:
        return None
    return note("\n".join(lines), 15, centred=True)


def _panel(seat: Seat[Game], game: Game) -> ft.Control:
    won = game.result == "victory"
    if won:
        title = "Victory"
        lives = count(game.lives, "life", "lives")
        sentence = f"You held {all_waves(game.wave)}, with {lives} left."
    else:
        title = "Defeat"
        sentence = f"No lives are left, in wave {game.wave}, turn {game.turn}."
    players = game.players.values()
    figures = {
        "Monsters killed": sum(player.kills for player in players),
        "Got through": game.leaks,
        "Gold from kills": sum(player.bounty for player in players),
        "Turns": game.turn,
    }
    return result_panel(
        won,
        title,
        sentence,
        figures,
        onward_buttons(seat, actions.PlayOn()),  # above all that grows with the players
        hero_picker(seat),
        live(lambda: seat.game, lambda latest: _credits(seat, latest)),
        line_up(seat),
        small=seat.device.is_small or game.evening is not None,  # which leaves room for heroes
    )


def result_view(seat: Seat[Game]) -> ft.Control:
    def outline() -> Game:
        # Keeping or naming a hero must not build the result anew, or it would scroll to its top.
        return seat.game.replace(heroes=None, buildings={})

    return live(outline, lambda _: _panel(seat, seat.game))
