"""The banner: what to tap next, and the one button that helps with it."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.defence.towers import letters
from companion.engine.distances import distance
from companion.engine.table.news import Notice
from companion.ui.reactive.live import Tap, live
from companion.ui.table.banner import Banner, Side
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import row
from ...content.profiles import TowerProfile
from ...rules import actions, attacks, monsters, turns
from ...rules.events import PhaseBegan
from ...rules.state import PHASES, Building, Game
from ..wording import next_wave
from .selection import Selection

_TOOL_WIDTH = 60
# The switch at the end of the banner: it marks all the targets, or has attacks rolled singly.
_Chip = Literal["all", "one by one"]


def _splash_range(game: Game) -> int:
    """Return the range, in inches, of the splash that is being asked about."""
    arms = game.arms(game.building(game.splashes[0].tower))
    assert isinstance(arms, TowerProfile) and arms.splash
    return arms.splash.range


def _building_was_passed_over(selection: Selection) -> bool:
    """Return whether the last action began a Building phase, and went straight on past it."""
    if selection.game.step == "building":
        return False
    events = next(selection.seat.open_game.history()).events
    phases = [event.phase for event in events if isinstance(event, PhaseBegan)]
    return PHASES["building"] in phases


def table_advice(selection: Selection) -> list[Notice]:
    """Return what to do at the table that no event has announced."""
    game = selection.game
    if question := game.question:
        within = f"Who else is within {distance(_splash_range(game))} of it?"
        return [Notice("warn", f"The hit on {question.target} splashes", within)]
    first_step = "building" if game.rules.first_round == "build" else "movement"
    has_just_begun = game.turn == 1 and game.step == first_step
    if has_just_begun and not game.buildings:
        how = "Map, in the menu, shows it" if game.map else "Mark a start and an exit"
        return [Notice("note", "Lay out the terrain", how)]
    advice = []
    if _building_was_passed_over(selection):
        advice.append(Notice("warn", "No building this turn", "There is nothing you can afford"))
    traps = [game.buildings[trap_id] for trap_id in _traps_to_use_up(selection)]
    if unfired := [trap for trap in traps if not trap.has_fired]:
        letter = letters(game.buildings)[unfired[0].id]
        when = f"If {unfired[0].name} fires and every roll fails"
        advice.append(Notice("note", when, f"Tap “Use up {letter}” at the top"))
    return advice


def _in_use(selection: Selection) -> list[Building]:
    """Return the buildings that this seat may use in this step."""
    game = selection.game
    return [
        building
        for building in game.buildings_in_order()
        if selection.may_use(building) and not attacks.why_not_now(game, building)
    ]


def _movement_prompt(selection: Selection) -> str:
    if monsters.have_moved(selection.game):
        return "Moving is over. Even if a gate breaks, the monsters wait there until next turn."
    if not _in_use(selection):
        return "Move every monster. Tap Got through for any at the exit."
    if selection.game.app_dice:
        return "Move every monster. Tap its roll at a trap or a gate, and Got through at the exit."
    return "Move every monster. Tap each success at a trap or a gate, and Got through at the exit."


def _when_monsters_come(game: Game) -> str:
    if game.next_wave_in is None:
        return next_wave(game)
    return f"{next_wave(game)}, when Counter passes {game.rules.interval}"


def _prompt(selection: Selection) -> str:
    """Say what to do in this step."""
    game = selection.game
    if game.question:
        reach = distance(_splash_range(game))
        return f"Splash: tap the others within {reach}, then the gold button."
    if selection.marking:
        return "Tap each monster that it reaches, then the gold button."
    match game.step:
        case "building" if turns.building_is_idle(game):
            return "There is nothing you can afford. Tap the gold button to go on."
        case "building":
            return f"Tap to buy. Tap your tower to level it up. {_when_monsters_come(game)}."
        case "poison" if game.app_dice:
            return "Poison: one tap rolls it all."
        case "poison":
            return "Poison: roll to wound, and tap each success."
        case "resistance" if game.app_dice:
            return "Resistance: one tap rolls it all."
        case "resistance":
            return "Resistance: roll for each effect, and tap any that ends."
        case "movement":
            return _movement_prompt(selection)
        case "combat" if game.app_dice:
            return "Tap a square, and the app rolls that attack."
        case "combat":
            return "In range? Roll to hit, then to wound. Tap each wound. Count misses yourself."
    return "Do what the list says. No monster moves yet."


def _side(game: Game) -> Side:
    if game.step == "building":
        return "building"
    if game.step == "combat":
        return "defender"
    if game.step == "end":
        return "between"
    return "enemy"


def banner(selection: Selection) -> Banner:
    game = selection.game
    if game.result:
        return Banner("", "between", "The game is over.")
    return Banner(PHASES[game.step], _side(game), _prompt(selection))


def _chip_needed(selection: Selection) -> _Chip | None:
    """Return the chip that the app's dice need at present, if any."""
    game = selection.game
    if selection.marking:
        return "all"
    if not game.app_dice or game.step != "combat":
        return None
    for tower in _in_use(selection):
        arms = game.arms(tower)
        if isinstance(arms, TowerProfile) and not arms.area and arms.attacks > 1:
            return "one by one"
    return None


def _traps_to_use_up(selection: Selection) -> tuple[str, ...]:
    """Return the ids of the one-use traps that the banner offers to take off.

    One that has wounded goes by itself when the step ends, but the app cannot see a real miss.
    """
    game = selection.game
    if game.app_dice:
        return ()
    traps = [building.id for building in _in_use(selection) if attacks.fires_once(game, building)]
    if selection.device.is_small:  # only the first is wholly in sight
        traps.sort(key=lambda trap_id: trap_id != selection.in_view())
    return tuple(traps)


def _use_up_buttons(selection: Selection, trap_ids: tuple[str, ...]) -> ft.Control:
    """Return a button for each trap. If they are many, part of one shows that they scroll."""
    in_sight = min(len(trap_ids), 1.4 if selection.device.is_small else 2.4)
    buttons = [_use_up_button(selection, trap_id) for trap_id in trap_ids]
    width = in_sight * (_TOOL_WIDTH + 4) - 4
    return row(*buttons, gap=4, width=width, scroll=ft.ScrollMode.HIDDEN)


def _use_up_button(selection: Selection, trap_id: str) -> ft.Control:
    letter = letters(selection.game.buildings)[trap_id]
    use_up = partial(selection.send, actions.SpendTrap(building=trap_id))
    return button(f"Use up {letter}", use_up, "gold", size=14, width=_TOOL_WIDTH, inset=6)


def _chip(label: str, is_on: Callable[[], bool], tap: Tap) -> ft.Control:
    """Return a switch that has its own fill, so that it shows on a banner of any colour."""
    return button(
        label,
        tap,
        lambda: "solid" if is_on() else "plain",
        selected=is_on,
        size=14,
        width=_TOOL_WIDTH,
        inset=2,
    )


def tool(selection: Selection) -> ft.Control:
    """Return the button at the banner's end, which is there only while it has a use."""

    def needed() -> tuple[_Chip | None, tuple[str, ...]]:
        if selection.game.result:
            return None, ()
        return _chip_needed(selection), _traps_to_use_up(selection)

    def draw(chip_and_traps: tuple[_Chip | None, tuple[str, ...]]) -> ft.Control | None:
        chip, trap_ids = chip_and_traps
        if chip == "all":
            return _chip("All", lambda: selection.all_are_marked, selection.mark_all)
        if chip == "one by one":
            return _chip("One by one", lambda: selection.one_attack, selection.flip_one_attack)
        return _use_up_buttons(selection, trap_ids) if trap_ids else None

    return live(needed, draw)
