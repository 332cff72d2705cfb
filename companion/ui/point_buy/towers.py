"""The list of towers."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.core.words import count
from companion.games.point_buy import sums, towers
from companion.games.point_buy.state import CreepStun, Game, Tower
from companion.ui import theme
from companion.ui.live import bind, each, shared, when
from companion.ui.point_buy import details
from companion.ui.point_buy.picks import Picks
from companion.ui.point_buy.wording import ability_names, colour_of
from companion.ui.widgets.basics import (
    MIDDLE,
    badge,
    caps,
    column,
    flow,
    grow,
    note,
    pad,
    panel,
    row,
    scrolling,
    text,
)
from companion.ui.widgets.buttons import card_button, icon_button

_CHIP_HEIGHT, _CHIPS_ACROSS = 52, 3


class TowerFace(NamedTuple):
    name: str
    arms: str
    state: str
    colour: str
    spent: bool


def _state(picks: Picks, tower: Tower) -> tuple[str, str, bool]:
    game = picks.seat.game
    if tower.id in picks.stunned:
        return "Will be stunned", theme.INFO, False
    if picks.may_be_stunned(tower):
        return "Already stunned" if tower.stunned else "Tap if stunned", theme.GOLD, False
    if tower.stunned:
        return "Stunned this turn", theme.INFO, True
    if game.phase == "setup" and picks.owns(tower.id):
        offers = towers.upgrades(game, tower).items()
        if any(not towers.obstacle(game, tower.owner, *offer) for offer in offers):
            return "Can upgrade", theme.GOOD, False
    elif game.phase == "defender" and game.build(tower).weapons:
        if not (shots := sums.shots_in_hand(game, tower)):
            return "Fired", theme.DIM, True
        return count(shots, "shot") + (" left" if tower.fired else ""), theme.GOLD, False
    return count(tower.kills, "kill"), theme.DIM, False


def _face(picks: Picks, tower: Tower) -> TowerFace:
    game = picks.seat.game
    build = game.build(tower)
    # A no-break space keeps each weapon's figures together.
    arms = [
        f'{weapon.name} {weapon.range}"\u00a0{sums.need(game, tower, key).value}+'
        for key in build.carried
        for weapon in [build.weapon(key)]
    ]
    extras = [name.lower() for name in ability_names(build) if "training" not in name]
    priority = [f"targets {tower.priority}"] * bool(tower.priority)
    state, colour, spent = _state(picks, tower)
    state += ", buffed" * tower.buffed
    if len(game.players) > 1:
        state = f"{game.players[tower.owner].name[:10]}: {state[0].lower()}{state[1:]}"
    if not (picks.owns(tower.id) or picks.may_be_stunned(tower)):
        colour, spent = theme.DIM, True
    return TowerFace(tower.name, " · ".join((*arms, *priority, *extras)), state, colour, spent)


def _card(picks: Picks, chip_width: float | None, key: tuple[str, str]) -> ft.Control:
    seat, (tower_id, profile) = picks.seat, key
    face = shared(lambda: _face(picks, seat.game.towers[tower_id]))
    build = seat.game.roster.towers[profile]
    more = partial(details.open_tower, seat, tower_id)
    name = text(
        lambda: face().name,
        13 if chip_width else 15,
        lambda: theme.DIM if face().spent else theme.INK,
        bold=True,
        lines=1 if chip_width else 2,
        expand=True,
    )
    state = text(lambda: face().state, 12 if chip_width else 13, lambda: face().colour, lines=1)
    owner, several = seat.game.towers[tower_id].owner, len(seat.game.players) > 1
    colour = colour_of(seat.game, owner) if several else build.colour
    title = row(badge(build.icon, colour, 16 if chip_width else 24), name, gap=5)
    if chip_width:
        content: ft.Control = column(title, state, gap=2, alignment=MIDDLE)
    else:
        words = column(title, note(lambda: face().arms, 12, lines=2), state, gap=2)
        dots = icon_button(ft.Icons.MORE_VERT, lambda: f"Details of {face().name}", more)
        content = row(grow(words), dots, gap=0)
    card = card_button(
        content,
        partial(picks.tap_tower, tower_id),
        lambda: tower_id in (picks.tower_id, *picks.stunned),
        hold=more,
        identifier=tower_id,
        padding=pad(5) if chip_width else ft.Padding(8, 6, 0, 6),
        width=chip_width,
        height=_CHIP_HEIGHT if chip_width else None,
    )
    return bind(card, disabled=lambda: seat.resting and isinstance(seat.game.question, CreepStun))


def _keys(picks: Picks) -> list[tuple[str, str]]:
    """A player's own come first, so that no other player's purchase moves them."""
    built = sorted(picks.seat.game.towers_in_order(), key=lambda tower: not picks.owns(tower.id))
    return [(tower.id, tower.profile) for tower in built]


def tower_column(picks: Picks, width: float) -> ft.Control:
    cards = each(column(gap=6), partial(_keys, picks), partial(_card, picks, None))
    none = when(
        lambda: not picks.seat.game.towers, lambda: note("None yet. Buy one between waves.")
    )
    title = ft.Container(caps("Towers"), padding=pad(4, 4))
    return panel(column(title, scrolling(cards, none), gap=4, expand=True), pad=8, width=width)


def strip_height(game: Game) -> float:
    """One row in set-up, so that buying moves nothing. Past two rows, part of a third shows."""
    rows = 1 if game.phase == "setup" else -(-len(game.towers) // _CHIPS_ACROSS)
    return (_CHIP_HEIGHT + 4) * min(max(rows, 1), 2.4) - 4


def tower_strip(picks: Picks, width: float, height: float, one_row: bool) -> ft.Control:
    chip = (width - 4 * (_CHIPS_ACROSS - 1)) / (_CHIPS_ACROSS + 0.3 * one_row) - 0.1
    holder = row(gap=4, scroll=ft.ScrollMode.AUTO) if one_row else flow(gap=4)
    chips = each(holder, partial(_keys, picks), partial(_card, picks, chip))
    none = when(lambda: not picks.seat.game.towers, lambda: note("No towers yet."), padding=16)
    return ft.Container(scrolling(none, chips, gap=0), height=height)
