"""The banner above the monsters: what to tap next, and the choices that change an attack."""

from functools import partial
from typing import Literal

import flet as ft

from companion.engine.distances import distance
from companion.engine.table.news import Notice
from companion.engine.words import at_most
from companion.ui.reactive.live import live
from companion.ui.table.banner import Banner, Side, banner, banner_chip
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import icon_button
from ...content.effects import STATUSES
from ...content.profiles import Arms, TowerProfile, TrapProfile
from ...rules import attacks, calculations
from ...rules.state import PHASES, Building, Game
from .chart import open_chart
from .selection import Selection

Chip = Literal["all", "one by one", "splash"]


def _splash_range(game: Game) -> int:
    arms = game.arms(game.building(game.splashes[0].tower))
    assert isinstance(arms, TowerProfile) and arms.splash
    return arms.splash.range


def table_advice(seat: Seat[Game]) -> list[Notice]:
    game = seat.game
    if asked := game.question:
        within = f"Who else is within {distance(_splash_range(game))} of it?"
        return [Notice("warn", f"The hit on {asked.target} splashes", within)]
    first = "building" if game.rules.first_round == "build" else "movement"
    if game.step == first and game.turn == 1 and not game.buildings:
        plan = "The Map tab shows it" if game.terrain else "Mark a start and an exit"
        return [Notice("note", "Lay out the terrain", plan)]
    return []


def _rolling(selection: Selection, by: Building, arms: Arms) -> str:
    if isinstance(arms, TrapProfile):
        where = "on its path" if arms.once else "that crosses it"
        return f"Tap each monster {where}, then the gold button."
    if arms.area and by.has_fired and not selection.targets:
        return "It has fired. Tap another tower, or a monster that was left out."
    if arms.area:
        return f"Tap each monster within {distance(arms.range)}, then the gold button."
    if not calculations.attacks_left(selection.game, by):
        return "It has made all its attacks. Tap another tower."
    return f"Tap a target within {distance(arms.range)} to roll."


def _reporting(selection: Selection, by: Building, arms: Arms) -> str:
    rules = selection.game.rules
    if isinstance(arms, TrapProfile):
        words = f"Roll for each {'on its path' if arms.once else 'crossing'}; tap any wounded."
    elif selection.splashing and arms.splash:
        whom = "all" if rules.splash == "all" else "the others"
        return (
            f"Splash: roll for {whom} within"
            f" {distance(arms.splash.range)} of a hit; tap any wounded."
        )
    elif arms.area:
        words = f"Roll for each within {distance(arms.range)}; tap any wounded."
    elif calculations.attacks_left(selection.game, by):
        words = "Tap a monster for each wound."
    else:
        words = "No attacks left."
    if effect := arms.effect:
        name = STATUSES[effect.kind].name
        if rules.effects == "wound":
            name = f"After a wound, {name.lower()}"
        return f"{words} {name} lands on {at_most(effect.difficulty)}: tap its picture."
    return words


def _prompt(selection: Selection) -> str:
    game, by, arms = selection.game, selection.building, selection.arms
    real = not game.app_dice
    if game.question:
        return (
            f"Splash: tap the others within {distance(_splash_range(game))}, then the gold button."
        )
    if by and arms:
        return (_reporting if real else _rolling)(selection, by, arms)
    if selection.broken:
        return f"{selection.broken} is gone. Move the rest, and mark any that reach the exit."
    if selection.mode == "gate":
        return "Tap each monster that " + ("wounds the gate." if real else "attacks the gate.")
    if game.step == "poison":
        return "Poison: " + ("roll to wound; tap any wounded." if real else "one tap rolls it all.")
    if game.step == "resistance":
        how = "roll a d6 for each effect; tap any that ends" if real else "one tap rolls it all"
        return f"Resistance: {how}."
    if game.step == "movement":
        more = any(not attacks.why_not_now(game, other) for other in game.buildings.values())
        return (
            "Move every monster. Mark any that reach the exit."
            + " For a trap or gate, tap it first." * more
        )
    if game.step == "combat":
        how = "each monster it wounds. Misses need no tap" if real else "its target"
        return f"Tap a tower, then {how}."
    return "Carry out the orders for the table, then start the next."


def _choice(selection: Selection) -> Chip | None:
    """The one chip that the present attack needs, if any."""
    arms, mode = selection.arms, selection.mode
    if mode in ("mark", "splash"):
        return "all"
    if not isinstance(arms, TowerProfile):
        return None
    if mode == "roll":
        return "one by one" if arms.attacks > 1 else None
    return "splash" if arms.splash else None


def _chip(selection: Selection, choice: Chip | None) -> ft.Control | None:
    if not choice:
        return None
    chip = partial(banner_chip, choice.capitalize())
    if choice == "all":
        return chip(
            lambda: 0 < len(selection.targets) == len(selection.markable()), selection.mark_all
        )
    if choice == "splash":
        return chip(
            lambda: selection.splashing,
            lambda: selection.pick("wants_splash", not selection.wants_splash),
        )
    return chip(
        lambda: selection.one_attack, lambda: selection.pick("one_attack", not selection.one_attack)
    )


def _banner(selection: Selection) -> Banner:
    game, by, arms = selection.game, selection.building, selection.arms
    side: Side = (
        "defender" if game.step == "combat" else "between" if game.step == "end" else "enemy"
    )
    plain = Banner(PHASES[game.step], side, _prompt(selection), by.name if by else "")
    if game.question:
        return plain._replace(who="Splash", range=distance(_splash_range(game)))
    if not (by and isinstance(arms, TowerProfile)):
        return plain
    reach = arms.splash.range if selection.splashing and arms.splash else arms.range
    return plain._replace(
        range=distance(reach), dice="" if arms.area else str(calculations.attacks_left(game, by))
    )


def fight_banner(selection: Selection, width: float) -> ft.Control:
    def tool(choice: Chip | None) -> ft.Control:
        chart = partial(open_chart, selection.device)
        return _chip(selection, choice) or icon_button(
            ft.Icons.GRID_ON, "Attack chart", chart, "plain"
        )

    return banner(
        selection.device,
        partial(_banner, selection),
        width,
        live(partial(_choice, selection), tool),
    )
