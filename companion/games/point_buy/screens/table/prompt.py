"""The banner above the creeps: what to tap next, and the choices that change a shot."""

from functools import partial
from typing import NamedTuple, cast

import flet as ft

from companion.engine.distances import distance
from companion.engine.table.news import Notice
from companion.engine.words import listed
from companion.ui.reactive.live import live, shared, when
from companion.ui.table.banner import Banner, banner, banner_chip, chip_widths
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.layout import row
from ...content.catalogue import AURA_RANGE, CREEP_STUN_NEED
from ...rules import actions, advice, calculations, turns
from ...rules.combat import auras
from ...rules.combat.attacks import why_not_fire
from ...rules.state import CreepStun, Explosion
from ...rules.variants import seats
from . import details
from .selection import Selection


class Choice(NamedTuple):
    kind: str
    value: str
    label: str
    tower: str


def _warnings(selection: Selection) -> list[Notice]:
    game = selection.game
    if selection.commanding:
        return []
    lanes = sorted(game.lanes) if selection.master and game.towers else [selection.player.lane]
    return [
        Notice("warn", f"{game.side(lane)}: {warning}" if len(lanes) > 1 else warning)
        for lane in lanes
        if not game.lanes[lane].out
        for warning in advice.warnings(game, lane)
    ]


def table_advice(selection: Selection) -> list[Notice]:
    game = selection.game
    match game.question:
        case Explosion(creep=creep, radius=radius):
            return [Notice("warn", f"{creep} explodes", f"Who is within {distance(radius)} of it?")]
        case CreepStun(creep=creep, range=inches, hit=hit):
            roll = "It hit" if hit else f"Roll a d6: it hits on {CREEP_STUN_NEED}+"
            return [
                Notice("warn", f"{creep} attacks the nearest tower within {distance(inches)}", roll)
            ]
    if game.phase in ("setup", "muster") and not game.question:
        bare = game.wave == 1 and game.phase == "setup" and not game.towers
        layout = [Notice("note", advice.layout(game))] if bare else []
        return [*layout, *_warnings(selection)]
    stuns = turns.stuns_to_report(game)
    return [
        Notice(
            "note",
            f"After moving, {listed(dict.fromkeys(s.creep for s in stuns if s.range == inches))}:",
            f"{CREEP_STUN_NEED}+ stuns the nearest tower within {distance(inches)}",
        )
        for inches in sorted({stun.range for stun in stuns})
    ]


def _prompt(selection: Selection) -> str:
    game, tower, weapon = selection.game, selection.tower, selection.weapon_stats
    if selection.waiting and (game.question or not tower):
        return f"Waiting for {seats.awaited(game)}."
    match game.question:
        case Explosion(radius=radius):
            return f"Explosion: tap each creep within {distance(radius)}, then the gold button."
        case CreepStun(range=inches, hit=True):
            return f"Tap the nearest tower, if one is within {distance(inches)}."
        case CreepStun():
            return f"On {CREEP_STUN_NEED}+, tap the tower that is stunned."
    if game.phase == "enemy":
        goal = "a flag or the exit" if game.variant.goal == "flags" else "the exit"
        stuns = ", and tap any tower stunned" * bool(turns.stuns_to_report(game))
        return f"Move every creep. Mark any that reach {goal}{stuns}."
    if not tower:
        how = "its target" if game.app_dice else "each creep it hits. Misses need no tap"
        return f"Tap a tower, then {how}."
    if not weapon:
        return f"{why_not_fire(game, tower)} Tap another tower."
    if selection.caught:
        return f"Tap others within {distance(weapon.blast)} of the target, then the gold button."
    how = "tap a target to roll" if game.app_dice else "roll, and tap the creep if it hits"
    return f"{weapon.name}: {how}." + f" It targets {tower.priority}." * bool(tower.priority)


def _banner(selection: Selection) -> Banner:
    game, tower, weapon = selection.game, selection.tower, selection.weapon
    enemy = game.phase == "enemy"
    plain = Banner(
        "Enemy turn" if enemy else "Defender turn",
        "enemy" if enemy else "defender",
        _prompt(selection),
    )
    if isinstance(game.question, Explosion):
        return plain._replace(who="Explosion", range=distance(game.question.radius))
    if not (tower and (aimed := selection.aimed)):
        return plain._replace(who=tower.name) if tower else plain
    shots = calculations.shots_left(game, tower)[weapon] if weapon else 0
    reach = game.profile_of(tower).weapon(aimed).range
    return plain._replace(who=tower.name, range=distance(reach), dice=str(shots))


def _choices(selection: Selection) -> list[Choice]:
    game, tower, weapon = selection.game, selection.tower, selection.weapon_stats
    if not (tower and weapon):
        return []
    profile, ready = game.profile_of(tower), calculations.shots_left(game, tower)
    found = [("weapon", key, profile.weapon(key).name) for key in ready] if len(ready) > 1 else []
    if weapon.close:
        found.append(("close", "", f"Within {distance(weapon.close)}"))
    if calculations.must_pick_element(profile):
        found += [("element", "burn", "Burn"), ("element", "freeze", "Freeze")]
    if auras.can_be_buffed(game, tower):
        found.append(("buffed", "", "Buffed"))
    return [Choice(*choice, tower.id) for choice in found]


def _chip(selection: Selection, choice: Choice, width: float | None) -> ft.Control:
    (kind, value, label, tower_id), seat = choice, selection.seat
    chip = partial(banner_chip, label, width=width)

    def buffed() -> bool:
        return seat.game.towers[tower_id].buffed

    if kind == "weapon":
        return chip(lambda: selection.weapon == value, partial(selection.choose_weapon, value))
    if kind == "close":
        return chip(lambda: selection.close, selection.flip_close)
    if kind == "element":
        choose = partial(selection.choose_element, cast(actions.Element, value))
        return chip(lambda: selection.element == value, choose)
    return chip(
        buffed,
        lambda: seat.play(actions.MarkBuffed(tower=tower_id, inside=not buffed())),
        name=f"Buffed: within {distance(AURA_RANGE)} of a tower with buffs",
    )


def fight_banner(selection: Selection, width: float) -> ft.Control:
    choices = shared(partial(_choices, selection))

    def more() -> ft.Control:
        return icon_button(
            ft.Icons.MORE_VERT,
            "Details of this tower",
            lambda: details.open_tower(selection.seat, selection.tower_id or ""),
            "plain",
        )

    def chip_row(shown: list[Choice]) -> ft.Control | None:
        widths = chip_widths(selection.device, [choice.label for choice in shown], width)
        made = [_chip(selection, *each) for each in zip(shown, widths, strict=True)]
        return row(*made, gap=4, scroll=ft.ScrollMode.AUTO) if made else None

    chips = live(choices, chip_row, expand=True)
    tool = when(lambda: selection.tower and not selection.game.question, more)
    return banner(selection.device, partial(_banner, selection), width, tool, chips)
