"""The bar above the creeps: what to tap next, and the choices that change a shot."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.orders import Instruction
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.reactive.live import bind, each, shared, when
from companion.ui.widgets.buttons import icon_button, toggle
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import flow, group, pad, row, scrolling
from ...content.catalogue import AURA_RANGE, CREEP_STUN_NEED
from ...rules import actions, advice, auras, calculations, seats, turns
from ...rules.attacks import why_not_fire
from ...rules.state import CreepStun, Explosion, Game, Tower
from . import details
from .selection import Selection

_ENDS = theme.TARGET
_SQUEEZE = 0.8  # chips shrink this far before they scroll, or on a phone take a second row


class Choice(NamedTuple):
    kind: str
    value: str
    label: str
    tower: str
    scale: float = 1

    @property
    def width(self) -> float:
        return (50 + 6.8 * len(self.label)) * self.scale - 4


def _warnings(selection: Selection) -> list[Instruction]:
    game = selection.game
    if selection.commanding:
        return []
    lanes = sorted(game.lanes) if selection.master and game.towers else [selection.player.lane]
    return [
        Instruction("warn", f"{game.side(lane)}: {warning}" if len(lanes) > 1 else warning)
        for lane in lanes
        if not game.lanes[lane].out
        for warning in advice.warnings(game, lane)
    ]


def table_advice(selection: Selection) -> list[Instruction]:
    game = selection.game
    match game.question:
        case Explosion(creep=creep, radius=radius):
            return [Instruction("warn", f"{creep} explodes", f'Who is within {radius}" of it?')]
        case CreepStun(creep=creep, range=inches, hit=hit):
            roll = "It hit" if hit else f"Roll a d6: it hits on {CREEP_STUN_NEED}+"
            return [
                Instruction("warn", f'{creep} attacks the nearest tower within {inches}"', roll)
            ]
    if game.phase in ("setup", "muster") and not game.question:
        bare = game.wave == 1 and game.phase == "setup" and not game.towers
        layout = [Instruction("mark", advice.layout(game))] if bare else []
        return [*layout, *_warnings(selection)]
    stuns = turns.stuns_to_report(game)
    return [
        Instruction(
            "mark",
            f"After moving, {listed(dict.fromkeys(s.creep for s in stuns if s.range == inches))}:",
            f'{CREEP_STUN_NEED}+ stuns the nearest tower within {inches}"',
        )
        for inches in sorted({stun.range for stun in stuns})
    ]


def _prompt(selection: Selection) -> str:
    game, tower, weapon = selection.game, selection.tower, selection.weapon
    if selection.waiting and (game.question or not tower):
        return f"Waiting for {seats.awaited(game)}."
    match game.question:
        case Explosion(radius=radius):
            return f'Explosion: tap each creep within {radius}", then the gold button.'
        case CreepStun(range=inches, hit=True):
            return f'Tap the nearest tower, if one is within {inches}".'
        case CreepStun():
            return f"On {CREEP_STUN_NEED}+, tap the tower that is stunned."
    if game.phase == "enemy":
        goal = "a flag or the exit" if game.variant.goal == "flags" else "the objective"
        stuns = ", and any tower stunned" * bool(turns.stuns_to_report(game))
        return f"Enemy turn: move every creep. Tap any that reach {goal}{stuns}."
    if not tower:
        how = "its target" if game.app_dice else "each creep it hits. Misses need no tap"
        return f"Defender turn: tap a tower, then {how}."
    if not weapon:
        return f"{why_not_fire(game, tower)} Tap another tower."
    if selection.marked:
        return f'Tap others within {game.profile_of(tower).weapon(weapon).blast}" of the target.'
    how = "tap a target to roll" if game.app_dice else "roll, and tap the creep if it hits"
    return f"{game.profile_of(tower).weapon(weapon).name}: {how}."


def _all_choices(game: Game, tower: Tower, weapon: str, ready: Sequence[str]) -> list[Choice]:
    profile = game.profile_of(tower)
    found = [("weapon", key, profile.weapon(key).name) for key in ready] if len(ready) > 1 else []
    if close := profile.weapon(weapon).close:
        found.append(("close", "", f'Within {close}"'))
    if calculations.must_pick_element(profile):
        found += [("element", "burn", "Burn"), ("element", "freeze", "Freeze")]
    if auras.can_be_buffed(game, tower):
        found.append(("buffed", "", "Buffed"))
    return [Choice(*choice, tower.id) for choice in found]


def _choices(selection: Selection, width: float) -> list[Choice]:
    game, tower, weapon = selection.game, selection.tower, selection.weapon
    if not (tower and weapon):
        return []
    found = _all_choices(game, tower, weapon, list(calculations.shots_left(game, tower)))
    scale = (width - _ENDS) / (_width(found) or 1)
    if scale >= 1 or (scale < _SQUEEZE and selection.device.layout == "phone"):
        return found
    return [choice._replace(scale=max(scale, _SQUEEZE)) for choice in found]


def _width(choices: Sequence[Choice]) -> float:
    return sum(choice.width + 4 for choice in choices)


def bar_height(game: Game, width: float, phone: bool) -> float:
    """Tall enough for the tower with the most choices, so that selecting moves no card."""
    widths = (
        _width(_all_choices(game, tower, weapon, list(carried)))
        for tower in game.towers.values()
        for carried in [game.profile_of(tower).carried]
        for weapon in carried
    )
    fits = max(widths, default=0) * _SQUEEZE <= width - _ENDS
    return theme.TARGET if fits or not phone else 2 * theme.TARGET + 4


def _chip(selection: Selection, choice: Choice) -> ft.Control:
    (kind, value, label, tower_id, scale), seat = choice, selection.seat
    chip = partial(toggle, label, size=13 * scale, width=choice.width)

    def buffed() -> bool:
        return seat.game.towers[tower_id].buffed

    if kind == "weapon":
        return chip(
            lambda: selection.weapon == value, partial(selection.pick, "wanted_weapon", value)
        )
    if kind == "close":
        return chip(lambda: selection.close, lambda: selection.pick("close", not selection.close))
    if kind == "element":
        return chip(lambda: selection.element == value, partial(selection.pick, "element", value))
    return chip(
        buffed,
        lambda: seat.play(actions.MarkBuffed(tower=tower_id, inside=not buffed())),
        name=f'Buffed: within {AURA_RANGE}" of a tower with buffs',
    )


def prompt_bar(selection: Selection, width: float, height: float) -> ft.Control:
    choices = shared(partial(_choices, selection, width))
    phone = selection.device.layout == "phone"

    def roomy() -> bool:
        return width - _ENDS - _width(choices()) > 130

    def more() -> None:
        details.open_tower(selection.seat, selection.tower_id or "")

    def end() -> ft.Control:
        if phone:
            return icon_button(ft.Icons.MORE_VERT, "Details of this tower", more)
        return icon_button(ft.Icons.CLOSE, "Deselect tower", partial(selection.select, None))

    words = text(
        partial(_prompt, selection), 13 if phone else 15, theme.GOLD, lines=3 if phone else 2
    )
    prompt = group(ft.Container(words, padding=pad(4)), identifier="prompt", expand=True)
    chips = partial(each, keys=choices, make=partial(_chip, selection))

    def crowded() -> ft.Control:
        if phone:
            return scrolling(chips(flow(gap=4)))
        return chips(row(gap=4, scroll=ft.ScrollMode.AUTO))

    return row(
        when(lambda: not roomy(), crowded, expand=True),
        bind(prompt, visible=roomy),
        when(lambda: roomy() and choices(), lambda: chips(row(gap=4))),
        when(lambda: selection.tower and not selection.game.question, end),
        gap=0,
        height=height,
    )
