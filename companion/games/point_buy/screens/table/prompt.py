"""The banner above the creeps: what to tap next, and the choices that change a shot."""

from functools import partial
from typing import Literal, NamedTuple, cast

import flet as ft

from companion.engine.distances import distance
from companion.ui.reactive.live import live, shared, when
from companion.ui.table.banner import Banner, banner, banner_chip, chip_widths
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.layout import row
from ...content.catalogue import AURA_RANGE, CREEP_STUN_NEED
from ...rules import actions, calculations, turns
from ...rules.combat import auras
from ...rules.combat.attacks import why_not_fire
from ...rules.state import CreepStun, Explosion, Game
from ...rules.variants import seats
from . import details
from .selection import Selection


class _Choice(NamedTuple):
    """Something about the next shot that a chip on the banner changes."""

    kind: Literal["weapon", "close", "element", "buffed"]
    label: str
    tower_id: str
    value: str = ""  # which weapon or element


def _prompt(selection: Selection) -> str:
    game = selection.game
    is_aiming = selection.tower and not game.question
    if selection.waiting and not is_aiming:
        return f"Waiting for {seats.awaited(game)}."
    match game.question:
        case Explosion(radius=radius):
            return f"Explosion: tap each creep within {distance(radius)}, then the gold button."
        case CreepStun(range=inches, hit=True):
            return f"Tap the nearest tower, if one is within {distance(inches)}."
        case CreepStun():
            return f"On {CREEP_STUN_NEED}+, tap the tower that is stunned."
    if game.phase == "enemy":
        return _enemy_prompt(game)
    return _defender_prompt(selection)


def _enemy_prompt(game: Game) -> str:
    goal = "a flag or the exit" if game.variant.goal == "flags" else "the exit"
    if turns.stuns_to_report(game):
        return f"Move every creep. Mark any that reach {goal}, and tap any tower stunned."
    return f"Move every creep. Mark any that reach {goal}."


def _defender_prompt(selection: Selection) -> str:
    game = selection.game
    tower = selection.tower
    if not tower:
        if game.app_dice:
            return "Tap a tower, then its target."
        return "Tap a tower, then each creep it hits. Misses need no tap."
    weapon = selection.weapon_stats
    if not weapon:
        return f"{why_not_fire(game, tower)} Tap another tower."
    if selection.caught:
        return f"Tap others within {distance(weapon.blast)} of the target, then the gold button."
    if game.app_dice:
        prompt = f"{weapon.name}: tap a target to roll."
    else:
        prompt = f"{weapon.name}: roll, and tap the creep if it hits."
    if tower.priority:
        prompt += f" It targets {tower.priority}."
    return prompt


def _banner(selection: Selection) -> Banner:
    game = selection.game
    if game.phase == "enemy":
        heading = Banner("Enemy turn", "enemy", _prompt(selection))
    else:
        heading = Banner("Defender turn", "defender", _prompt(selection))
    if isinstance(game.question, Explosion):
        return heading._replace(who="Explosion", range=distance(game.question.radius))
    tower = selection.tower
    if not tower:
        return heading
    aimed = selection.aimed
    if not aimed:
        return heading._replace(who=tower.name)
    weapon = selection.weapon
    shots = calculations.shots_left(game, tower)[weapon] if weapon else 0
    reach = game.profile_of(tower).weapon(aimed).range
    return heading._replace(who=tower.name, range=distance(reach), dice=str(shots))


def _choices(selection: Selection) -> list[_Choice]:
    game = selection.game
    tower = selection.tower
    weapon = selection.weapon_stats
    if not tower or not weapon:
        return []
    profile = game.profile_of(tower)
    choices = []
    ready_weapons = calculations.shots_left(game, tower)
    if len(ready_weapons) > 1:
        for key in ready_weapons:
            choices.append(_Choice("weapon", profile.weapon(key).name, tower.id, value=key))
    if weapon.close:
        choices.append(_Choice("close", f"Within {distance(weapon.close)}", tower.id))
    if calculations.must_pick_element(profile):
        choices.append(_Choice("element", "Burn", tower.id, value="burn"))
        choices.append(_Choice("element", "Freeze", tower.id, value="freeze"))
    if auras.can_be_buffed(game, tower):
        choices.append(_Choice("buffed", "Buffed", tower.id))
    return choices


def _chip(selection: Selection, choice: _Choice, width: float | None) -> ft.Control:
    chip = partial(banner_chip, choice.label, width=width)
    if choice.kind == "weapon":
        weapon = choice.value
        return chip(lambda: selection.weapon == weapon, partial(selection.choose_weapon, weapon))
    if choice.kind == "close":
        return chip(lambda: selection.close, selection.flip_close)
    if choice.kind == "element":
        element = cast(actions.Element, choice.value)
        return chip(
            lambda: selection.element == element, partial(selection.choose_element, element)
        )

    def is_buffed() -> bool:
        return selection.game.towers[choice.tower_id].buffed

    def flip_buffed() -> object:
        action = actions.MarkBuffed(tower=choice.tower_id, inside=not is_buffed())
        return selection.seat.play(action)

    name = f"Buffed: within {distance(AURA_RANGE)} of a tower with buffs"
    return chip(is_buffed, flip_buffed, name=name)


def fight_banner(selection: Selection, width: float) -> ft.Control:
    """Return the banner for the enemy's and the defender's turns."""

    def details_button() -> ft.Control:
        return icon_button(
            ft.Icons.MORE_VERT,
            "Details of this tower",
            lambda: details.open_tower(selection.seat, selection.tower_id or ""),
            "plain",
        )

    def chip_row(choices: list[_Choice]) -> ft.Control | None:
        if not choices:
            return None
        widths = chip_widths(selection.device, [choice.label for choice in choices], width)
        chips = [
            _chip(selection, choice, chip_width)
            for choice, chip_width in zip(choices, widths, strict=True)
        ]
        return row(*chips, gap=4, scroll=ft.ScrollMode.AUTO)

    chips = live(shared(partial(_choices, selection)), chip_row, expand=True)
    tool = when(lambda: selection.tower and not selection.game.question, details_button)
    return banner(selection.device, partial(_banner, selection), width, tool, chips)
