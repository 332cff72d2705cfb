"""The end of a game: how the defence fared, or who won."""

import flet as ft

from companion.defence.highlights import all_waves
from companion.defence.seat_holders import Earnings, earnings
from companion.engine.content.appearance import Appearance
from companion.engine.money import written
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.debrief import best_tower_sentence
from companion.ui.reactive.live import live
from companion.ui.table.heroes import hero_picker
from companion.ui.table.result import line_up, onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.widgets.labels import badge, note, text, titled
from companion.ui.widgets.layout import END, column, grow, panel, row
from ...rules import actions
from ...rules.state import COMMANDER, LANE, Game, Lane
from ...rules.variants import standings
from ..wording import colour_of


def _explanation(game: Game) -> str:
    """Return the sentence that says how the result came about."""
    variant = game.variant
    if variant.contest == "score":
        return "The most bounty wins, and lives break a tie."
    if variant.contest == "survival":
        return "Whoever lasts longest wins. Lives left, and then bounty, break a tie."
    defenders = "The defence" if variant.commander else "You"
    if game.result == "victory":
        lives_left = variant.counted(game.lanes[LANE].lives)
        return f"{defenders} held {all_waves(game.wave)}, with {lives_left} left."
    if game.phase == "over":
        return f"{defenders} played to the last wave with no {variant.goal} left."
    if variant.goal == "flags":
        return f"The last flag was stolen in wave {game.wave}, turn {game.turn}."
    return f"The last life fell in wave {game.wave}, turn {game.turn}."


def _fate(game: Game, lane: Lane) -> str:
    """Say when a lane fell, or what it has left."""
    if lane.fell and not lane.lives:
        return f"fell in wave {lane.fell[0]}, turn {lane.fell[1]}"
    return f"{game.variant.counted(lane.lives)} left"


def _player_panel(game: Game, player_id: str, place: int) -> ft.Control:
    """Return one player's result. Their place is shown only among rivals."""
    player = game.players[player_id]
    own, *predecessors = earnings(game, player_id, player)
    # A rival plays on with the seat's score, which decides their place.
    bounty = player.bounty if game.variant.rivals else own.bounty
    facts = [count(own.kills, "kill")]
    if len(game.lanes) > 1:
        facts.append(_fate(game, game.lanes[player.lane]))
    rank = None
    if game.variant.rivals:
        rank = text(str(place), size=22, colour=theme.GOLD if place == 1 else theme.DIM, bold=True)
    score = column(
        text(written(bounty), size=24, colour=theme.GOLD, bold=True),
        note("bounty", size=11),
        gap=0,
        horizontal_alignment=END,
    )
    content = row(
        rank,
        badge(Appearance("shield", colour_of(game, player_id)), size=32),
        grow(titled(player.name, " · ".join(facts), size=17)),
        score,
    )
    earlier = [note(_before_them(each)) for each in predecessors]
    return panel(column(content, *earlier, gap=4), theme.CARD, pad=10, width=440)


def _before_them(earned: Earnings) -> str:
    kills = count(earned.kills, "kill")
    return f"{earned.name} had this seat, for {kills} and {written(earned.bounty)} bounty."


def _celebrates(game: Game, seat_id: str | None) -> bool:
    """Return whether this seat's screen shows a win. A shared screen celebrates whoever won."""
    winners = standings.winners(game)
    if not winners:
        return game.result == "victory"
    if seat_id is None:
        return True
    if seat_id == COMMANDER:
        return game.variant.commander in winners
    return game.players[seat_id].name in winners


def _totals(game: Game) -> dict[str, object]:
    """Return the figures of the whole defence, by label. Rivals have none in common."""
    if game.variant.rivals:
        return {}
    players = game.players.values()
    leaks_label = "Flags stolen" if game.variant.goal == "flags" else "Got through"
    return {
        "Creeps killed": sum(player.kills for player in players),
        leaks_label: sum(lane.leaks for lane in game.lanes.values()),
        "Bounty earned": written(sum(player.bounty for player in players)),
        "Towers": len(game.towers),
    }


def _best_tower(seat: Seat[Game]) -> ft.Control | None:
    best = best_tower_sentence(seat.open_game)
    return note(best, size=15, centred=True) if best else None


def _result(seat: Seat[Game], game: Game) -> ft.Control:
    player_panels = []
    if len(game.players) > 1 or game.predecessors:
        places = standings.places(game)
        player_panels = [_player_panel(game, key, place) for key, place in places.items()]
    plain_title = "Victory" if game.result == "victory" else "Defeat"
    return result_panel(
        _celebrates(game, seat.player),
        standings.verdict(game) or plain_title,
        _explanation(game),
        _totals(game),
        live(lambda: seat.game.towers, lambda _: _best_tower(seat)),
        onward_buttons(seat, actions.PlayOn()),  # above all that grows with the players
        hero_picker(seat),
        *player_panels,
        line_up(seat),
        small=seat.device.is_small or game.evening is not None,  # which leaves room for heroes
    )


def result_view(seat: Seat[Game]) -> ft.Control:
    def outline() -> object:
        # Keeping or naming a hero must not build the result anew, or it would scroll to its top.
        return seat.game.replace(heroes=None, towers={}), len(seat.game.towers)

    return live(outline, lambda _: _result(seat, seat.game))
