"""The list of towers, traps and gates, with the purses above it."""

from functools import partial

import flet as ft

from companion.defence.towers import letters
from companion.engine.distances import distance
from companion.engine.words import count
from companion.ui import theme
from companion.ui.table.markers import marker_words
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, group, pad, row
from ...content.profiles import TowerProfile, TrapProfile
from ...rules import attacks, calculations
from ...rules.state import Building, Game
from . import details
from .selection import Selection


def _state(game: Game, building: Building) -> tuple[str, str, bool]:
    active = not attacks.why_not_now(game, building)
    if building.kind == "gates":
        return f"{count(building.wounds, 'wound')} left", theme.GOLD if active else theme.DIM, False
    arms = game.arms(building)
    if active and isinstance(arms, TrapProfile):
        return "Tap to use" if arms.once else "Tap if crossed", theme.GOLD, False
    if active and attacks.has_one_target(arms):
        if left := calculations.attacks_left(game, building):
            return count(left, "attack") + " left" * building.has_fired, theme.GOLD, False
        return "Fired", theme.DIM, True
    if active:
        return ("Fired", theme.DIM, True) if building.has_fired else ("Ready", theme.GOLD, False)
    price = calculations.level_price(game, building)
    if game.step == "building" and price is not None:
        affordable = price <= game.players[building.owner].gold
        return f"Level up: {price}", theme.GOOD if affordable else theme.DIM, False
    return count(building.kills, "kill"), theme.DIM, False


def _face(selection: Selection, key: str) -> TowerFace:
    game = selection.game
    building = game.buildings[key]
    state, colour, spent = _state(game, building)
    level = calculations.next_level(game, building)
    xp = f"{building.xp}/{level.xp} XP" if level else "the top"
    arms = game.arms(building) if building.kind == "towers" else None
    return TowerFace(
        building.name,
        distance(arms.range) if isinstance(arms, TowerProfile) else "",
        state + marker_words(game, key),
        colour,
        spent,
        key == selection.building_id,
        None,
        game.players[building.owner].name * (len(game.players) > 1),
        building.xp / level.xp if level else 1,
        f"Level {building.level}, {xp}",
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """By owner, with this device's own first."""
    game, mine = selection.game, selection.seat.player
    letter = letters(game.buildings)
    ordered = sorted(game.buildings.values(), key=lambda b: (b.owner != mine, b.owner, b.number))
    return [
        TowerKey(building.id, letter[building.id], profile.appearance, building.kind == "towers")
        for building in ordered
        for profile in [game.profile_of(building)]
    ]


def _purses(selection: Selection) -> ft.Control | None:
    def purse(key: str) -> ft.Control:
        return row(
            text(lambda: selection.game.players[key].name, 14, lines=1, expand=True),
            text(lambda: f"{selection.game.players[key].gold} gold", 14, theme.GOLD, bold=True),
        )

    players = sorted(selection.game.players)
    purses = ft.Container(column(*map(purse, players), gap=2), padding=pad(4, 4))
    return group(purses, identifier="purses") if len(players) > 1 else None


def building_list(selection: Selection) -> TowerList:
    return TowerList(
        "Buildings",
        "None yet. Buy in the Building phase.",
        partial(_keys, selection),
        partial(_face, selection),
        selection.tap_building,
        partial(details.open_building, selection.seat),
        above=partial(_purses, selection),
    )
