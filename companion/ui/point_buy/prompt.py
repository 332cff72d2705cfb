"""The bar above the creeps: what to tap next, and the choices that change a shot."""

from functools import partial

import flet as ft

from companion.core.events import Instruction
from companion.games.point_buy import actions, advice, auras, sums
from companion.games.point_buy.attacks import why_not_fire
from companion.games.point_buy.catalogue import AURA_RANGE, CREEP_STUN_NEED
from companion.games.point_buy.state import LANE, CreepStun, Explosion, Game
from companion.ui import theme
from companion.ui.live import bind, each, shared, when
from companion.ui.point_buy import details
from companion.ui.point_buy.picks import Picks
from companion.ui.widgets.basics import pad, row, text
from companion.ui.widgets.buttons import icon_button, toggle


def table_advice(game: Game) -> list[Instruction]:
    match game.question:
        case Explosion(creep=creep, radius=radius):
            return [Instruction("warn", f"{creep} explodes", f'Who is within {radius}" of it?')]
        case CreepStun(creep=creep, range=inches, hit=hit):
            roll = "It hit" if hit else f"Roll a d6: it hits on {CREEP_STUN_NEED}+"
            return [
                Instruction("warn", f'{creep} attacks the nearest tower within {inches}"', roll)
            ]
    if game.phase in ("setup", "muster"):
        return [Instruction("warn", warning) for warning in advice.warnings(game, LANE)]
    return []


def _prompt(picks: Picks) -> str:
    game, tower, weapon = picks.seat.game, picks.tower, picks.weapon
    match game.question:
        case Explosion(radius=radius):
            return f'Explosion: tap each creep within {radius}", then the gold button.'
        case CreepStun(range=inches, hit=True):
            return f'Tap the nearest tower, if one is within {inches}".'
        case CreepStun():
            return f"On {CREEP_STUN_NEED}+, tap the tower that is stunned."
    if game.phase == "enemy":
        return "Enemy turn: move every creep. Tap any that reach the objective."
    if not tower:
        how = "its target" if game.app_dice else "each creep it hits. Misses need no tap"
        return f"Defender turn: tap a tower, then {how}."
    if not weapon:
        return why_not_fire(game, tower)
    if picks.marked:
        return f'Tap others within {game.build(tower).weapon(weapon).blast}" of the target.'
    return "Tap a target to roll." if game.app_dice else "Roll, and tap the creep if it hits."


def _choices(picks: Picks) -> list[tuple[str, str, str]]:
    """(the kind of choice, its value, the tower's id)"""
    game, tower, weapon = picks.seat.game, picks.tower, picks.weapon
    if not tower or not weapon:
        return []
    build, ready = game.build(tower), sums.shots_left(game, tower)
    found = [("weapon", key) for key in ready] if len(ready) > 1 else []
    if close := build.weapon(weapon).close:
        found.append(("close", f'Within {close}"'))
    if sums.must_pick_element(build):
        found += [("element", "burn"), ("element", "freeze")]
    if auras.can_be_buffed(game, tower):
        found.append(("buffed", ""))
    return [(*choice, tower.id) for choice in found]


def _chip(picks: Picks, choice: tuple[str, str, str]) -> ft.Control:
    (kind, value, tower_id), seat = choice, picks.seat
    chip = partial(toggle, size=13)

    def buffed() -> bool:
        return seat.game.towers[tower_id].buffed

    if kind == "weapon":
        name = seat.game.build(seat.game.towers[tower_id]).weapon(value).name
        return chip(
            name, lambda: picks.weapon == value, partial(picks.pick, "wanted_weapon", value)
        )
    if kind == "close":
        return chip(value, lambda: picks.close, lambda: picks.pick("close", not picks.close))
    if kind == "element":
        pick = partial(picks.pick, "element", value)
        return chip(value.capitalize(), lambda: picks.element == value, pick)
    return chip(
        "Buffed",
        buffed,
        lambda: seat.play(actions.MarkBuffed(tower=tower_id, inside=not buffed())),
        name=f'Buffed: within {AURA_RANGE}" of a tower with buffs',
    )


def prompt_bar(picks: Picks, width: float) -> ft.Control:
    choices = shared(partial(_choices, picks))
    phone = picks.seat.device.layout == "phone"

    def crowded() -> bool:
        return width - 125 * len(choices()) - 96 < 110

    words = text(partial(_prompt, picks), 13 if phone else 15, theme.GOLD, lines=3 if phone else 2)
    holder = ft.Container(words, padding=pad(4), expand=True)
    chips = partial(each, keys=choices, make=partial(_chip, picks))

    def more() -> None:
        details.open_tower(picks.seat, picks.tower_id or "")

    def ends() -> ft.Control:
        return row(
            icon_button(ft.Icons.MORE_VERT, "Details of this tower", more) if phone else None,
            icon_button(ft.Icons.CLOSE, "Deselect tower", partial(picks.select, None)),
            gap=0,
        )

    return row(
        when(crowded, lambda: chips(row(gap=4, scroll=ft.ScrollMode.AUTO)), expand=True),
        bind(holder, visible=lambda: not crowded()),
        when(lambda: not crowded(), lambda: chips(row(gap=4))),
        when(lambda: picks.tower and not picks.seat.game.question, ends),
        gap=0,
        height=theme.TARGET,
    )
