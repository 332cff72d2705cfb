"""The list of towers, traps and gates, with the purses above it."""

from functools import partial
from typing import NamedTuple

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
from ...rules.state import Building, Game, Player
from . import details
from .selection import Selection


class _State(NamedTuple):
    """The line on a building's card that says what it can do now."""

    label: str
    colour: str
    spent: bool = False  # it has no attack left in this step


_FIRED = _State("Fired", theme.DIM, spent=True)


def _state(game: Game, building: Building) -> _State:
    may_act = not attacks.why_not_now(game, building)
    if building.kind == "gates":
        colour = theme.GOLD if may_act else theme.DIM
        return _State(f"{count(building.wounds, 'wound')} left", colour)
    if may_act:
        return _attacking_state(game, building)
    price = calculations.level_price(game, building)
    if game.step == "building" and price is not None:
        affordable = price <= game.players[building.owner].gold
        return _State(f"Level up: {price}", theme.GOOD if affordable else theme.DIM)
    return _State(count(building.kills, "kill"), theme.DIM)


def _attacking_state(game: Game, building: Building) -> _State:
    """Return the state of a tower or trap during the phase in which it attacks."""
    arms = game.arms(building)
    if isinstance(arms, TrapProfile):
        return _State("Tap to use" if arms.once else "Tap if crossed", theme.GOLD)
    if not attacks.has_one_target(arms):
        return _FIRED if building.has_fired else _State("Ready", theme.GOLD)
    attacks_left = calculations.attacks_left(game, building)
    if not attacks_left:
        return _FIRED
    if building.has_fired:
        return _State(f"{count(attacks_left, 'attack')} left", theme.GOLD)
    return _State(count(attacks_left, "attack"), theme.GOLD)


def _face(selection: Selection, building_id: str) -> TowerFace:
    game = selection.game
    building = game.buildings[building_id]
    state = _state(game, building)
    arms = game.arms(building) if building.kind == "towers" else None
    if next_level := calculations.next_level(game, building):
        progress = building.xp / next_level.xp
        progress_words = f"Level {building.level}, {building.xp}/{next_level.xp} XP"
    else:
        progress = 1
        progress_words = f"Level {building.level}, the top"
    return TowerFace(
        name=building.name,
        reach=distance(arms.range) if isinstance(arms, TowerProfile) else "",
        state=state.label + marker_words(game, building_id),
        colour=state.colour,
        spent=state.spent,
        chosen=building_id == selection.building_id,
        owner=game.players[building.owner].name if len(game.players) > 1 else "",
        progress=progress,
        progress_words=progress_words,
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """Return a key for each building, in order of owner, with this device's own first."""
    game = selection.game
    letter_of = letters(game.buildings)

    def order(building: Building) -> tuple[bool, str, int]:
        is_anothers = building.owner != selection.seat.player
        return is_anothers, building.owner, building.number

    return [
        TowerKey(
            building.id,
            letter_of[building.id],
            game.profile_of(building).appearance,
            has_meter=building.kind == "towers",
        )
        for building in sorted(game.buildings.values(), key=order)
    ]


def _purses(selection: Selection) -> ft.Control | None:
    """Return each player's gold, or None if there is only one player."""

    def purse(player_id: str) -> ft.Control:
        def player() -> Player:
            return selection.game.players[player_id]

        return row(
            text(lambda: player().name, 14, lines=1, expand=True),
            text(lambda: f"{player().gold} gold", 14, theme.GOLD, bold=True),
        )

    player_ids = sorted(selection.game.players)
    if len(player_ids) == 1:
        return None
    purses = column(*map(purse, player_ids), gap=2)
    return group(ft.Container(purses, padding=pad(4, 4)), identifier="purses")


def building_list(selection: Selection) -> TowerList:
    return TowerList(
        title="Buildings",
        empty="None yet. Buy in the Building phase.",
        keys=partial(_keys, selection),
        face=partial(_face, selection),
        tap=selection.tap_building,
        details=partial(details.open_building, selection.seat),
        above=partial(_purses, selection),
    )
