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

# The switch at the end of the banner: mark all targets, roll attacks singly, or report splash.
_Chip = Literal["all", "one by one", "splash"]


def _splash_range(game: Game) -> int:
    """Return the range, in inches, of the splash that is being asked about."""
    arms = game.arms(game.building(game.splashes[0].tower))
    assert isinstance(arms, TowerProfile) and arms.splash
    return arms.splash.range


def table_advice(seat: Seat[Game]) -> list[Notice]:
    """Return what to do at the table that no event has announced."""
    game = seat.game
    if question := game.question:
        within = f"Who else is within {distance(_splash_range(game))} of it?"
        return [Notice("warn", f"The hit on {question.target} splashes", within)]
    first_step = "building" if game.rules.first_round == "build" else "movement"
    has_just_begun = game.turn == 1 and game.step == first_step
    if has_just_begun and not game.buildings:
        how = "The Map tab shows it" if game.terrain else "Mark a start and an exit"
        return [Notice("note", "Lay out the terrain", how)]
    return []


def _app_dice_attack_prompt(selection: Selection, building: Building, arms: Arms) -> str:
    if isinstance(arms, TrapProfile):
        if arms.once:
            return "Tap each monster on its path, then the gold button."
        return "Tap each monster that crosses it, then the gold button."
    if arms.area:
        if building.has_fired and not selection.targets:
            return "It has fired. Tap another tower, or a monster that was left out."
        return f"Tap each monster within {distance(arms.range)}, then the gold button."
    if not calculations.attacks_left(selection.game, building):
        return "It has made all its attacks. Tap another tower."
    return f"Tap a target within {distance(arms.range)} to roll."


def _real_dice_attack_prompt(selection: Selection, building: Building, arms: Arms) -> str:
    game = selection.game
    splash = arms.splash if isinstance(arms, TowerProfile) else None
    if splash and selection.splashing:
        reach = distance(splash.range)
        if game.rules.splash == "all":
            return f"Splash: roll for all within {reach} of a hit; tap any wounded."
        return f"Splash: roll for the others within {reach} of a hit; tap any wounded."
    wounding = _wounding_prompt(game, building, arms)
    if not arms.effect:
        return wounding
    name = STATUSES[arms.effect.kind].name
    need = at_most(arms.effect.difficulty)
    if game.rules.effects == "wound":
        return f"{wounding} After a wound, {name.lower()} lands on {need}: tap its picture."
    return f"{wounding} {name} lands on {need}: tap its picture."


def _wounding_prompt(game: Game, building: Building, arms: Arms) -> str:
    """Say how to report the wounds that a building makes with real dice."""
    if isinstance(arms, TrapProfile):
        if arms.once:
            return "Roll for each on its path; tap any wounded."
        return "Roll for each crossing; tap any wounded."
    if arms.area:
        return f"Roll for each within {distance(arms.range)}; tap any wounded."
    if calculations.attacks_left(game, building):
        return "Tap a monster for each wound."
    return "No attacks left."


def _step_prompt(game: Game) -> str:
    """Say what to do in this step, while no building is in use."""
    match game.step:
        case "poison" if game.app_dice:
            return "Poison: one tap rolls it all."
        case "poison":
            return "Poison: roll to wound; tap any wounded."
        case "resistance" if game.app_dice:
            return "Resistance: one tap rolls it all."
        case "resistance":
            return "Resistance: roll a d6 for each effect; tap any that ends."
        case "movement":
            prompt = "Move every monster. Mark any that reach the exit."
            if any(not attacks.why_not_now(game, building) for building in game.buildings.values()):
                prompt += " For a trap or gate, tap it first."
            return prompt
        case "combat" if game.app_dice:
            return "Tap a tower, then its target."
        case "combat":
            return "Tap a tower, then each monster it wounds. Misses need no tap."
    return "Carry out the orders for the table, then start the next."


def _prompt(selection: Selection) -> str:
    game = selection.game
    if game.question:
        reach = distance(_splash_range(game))
        return f"Splash: tap the others within {reach}, then the gold button."
    building = selection.building
    arms = selection.arms
    if building and arms:
        if game.app_dice:
            return _app_dice_attack_prompt(selection, building, arms)
        return _real_dice_attack_prompt(selection, building, arms)
    if selection.broken_gate:
        return f"{selection.broken_gate} is gone. Move the rest, and mark any that reach the exit."
    if selection.mode == "gate":
        if game.app_dice:
            return "Tap each monster that attacks the gate."
        return "Tap each monster that wounds the gate."
    return _step_prompt(game)


def _chip_needed(selection: Selection) -> _Chip | None:
    """Return the one chip that the present attack needs, if any."""
    mode = selection.mode
    if mode in ("mark", "splash"):
        return "all"
    arms = selection.arms
    if not isinstance(arms, TowerProfile):
        return None
    if mode == "roll":
        return "one by one" if arms.attacks > 1 else None
    return "splash" if arms.splash else None


def _tool(selection: Selection, chip: _Chip | None) -> ft.Control:
    """Return the control at the banner's end: the chip, or else the attack chart's button."""
    if chip == "all":
        return banner_chip("All", lambda: selection.all_are_marked, selection.mark_all)
    if chip == "splash":
        return banner_chip("Splash", lambda: selection.splashing, selection.flip_splash)
    if chip == "one by one":
        return banner_chip("One by one", lambda: selection.one_attack, selection.flip_one_attack)
    show_chart = partial(open_chart, selection.device)
    return icon_button(ft.Icons.GRID_ON, "Attack chart", show_chart, "plain")


def _side(game: Game) -> Side:
    if game.step == "combat":
        return "defender"
    if game.step == "end":
        return "between"
    return "enemy"


def _banner(selection: Selection) -> Banner:
    game = selection.game
    heading = Banner(PHASES[game.step], _side(game), _prompt(selection))
    if game.question:
        return heading._replace(who="Splash", range=distance(_splash_range(game)))
    building = selection.building
    if not building:
        return heading
    arms = selection.arms
    if not isinstance(arms, TowerProfile):
        return heading._replace(who=building.name)
    reach = arms.splash.range if selection.splashing and arms.splash else arms.range
    dice = "" if arms.area else str(calculations.attacks_left(game, building))
    return heading._replace(who=building.name, range=distance(reach), dice=dice)


def fight_banner(selection: Selection, width: float) -> ft.Control:
    """Return the banner for every phase but Building."""
    tool = live(partial(_chip_needed, selection), partial(_tool, selection))
    return banner(selection.device, partial(_banner, selection), width, tool)
