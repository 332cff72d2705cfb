"""The towers, traps and gates: as a list beside the shop, and as the heads of the sheet."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.defence.campaign.claims import is_hero
from companion.defence.towers import alphabetical, letters
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.words import count
from companion.ui import theme
from companion.ui.table.markers import marker_words
from companion.ui.table.players import SITTING_OUT
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, group, pad, row
from ...content.effects import STATUSES
from ...content.profiles import TowerProfile, TrapProfile
from ...rules import attacks, calculations
from ...rules.state import Building, Game, Player
from . import details
from .selection import EFFECT, POISON, RESISTANCE, SPLASH, Selection


class _State(NamedTuple):
    """The line on a building's card that says what it can do now."""

    label: str
    colour: str
    spent: bool = False  # it has no attack left in this step
    shots: int = 0  # the attacks that it has left


_FIRED = _State("Fired", theme.DIM, spent=True)
_OWN_ROLLS = {
    POISON: TowerKey(POISON, "", Appearance(STATUSES["poison"].icon, "green")),
    RESISTANCE: TowerKey(RESISTANCE, "", Appearance("shield", "blue"), ways=("poison", "slow")),
}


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
        return _State("One use" if arms.once else "If crossed", theme.GOLD)
    if not attacks.has_one_target(arms):
        return _FIRED if building.rolled else _State("area", theme.GOLD)
    attacks_left = calculations.attacks_unrolled(game, building)
    if not attacks_left:
        return _FIRED
    if building.has_fired:
        return _State(f"{count(attacks_left, 'attack')} left", theme.GOLD, shots=attacks_left)
    return _State(count(attacks_left, "attack"), theme.GOLD, shots=attacks_left)


def _face(selection: Selection, building_id: str) -> TowerFace:
    game = selection.game
    if building_id in _OWN_ROLLS:
        return TowerFace(
            building_id.capitalize(), "", "one d6", theme.GOLD, spent=False, chosen=False
        )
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
        chosen=building_id in (selection.building_id, selection.marking),
        owner=game.players[building.owner].name if len(game.players) > 1 else "",
        progress=progress,
        progress_words=progress_words,
        shots=state.shots,
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """Return a key for each building, in order of owner, with this device's own first."""
    game = selection.game
    letter_of = letters(game.buildings)

    def order(building: Building) -> tuple[bool, str, tuple[int, str]]:
        is_anothers = building.owner != selection.seat.player
        return is_anothers, building.owner, alphabetical(letter_of[building.id])

    return [
        TowerKey(
            building.id,
            letter_of[building.id],
            game.profile_of(building).appearance,
            has_meter=building.kind == "towers",
            is_hero=is_hero(game, building.id),
        )
        for building in sorted(game.buildings.values(), key=order)
    ]


def _ways(game: Game, building: Building) -> tuple[str, ...]:
    """Return a building's columns. The app rolls effects and splash itself, so they need none."""
    ways = [""]
    if building.kind != "gates" and not game.app_dice:
        arms = game.arms(building)
        if arms.effect:
            ways.append(EFFECT)
        if isinstance(arms, TowerProfile) and arms.splash:
            ways.append(SPLASH)
    return tuple(ways)


def _column_keys(selection: Selection) -> list[TowerKey]:
    """Return whatever rolls in this step, leaving out the buildings of other seats."""
    game = selection.game
    keys = [_OWN_ROLLS[game.step]] if game.step in _OWN_ROLLS else []
    for key in _keys(selection):
        building = game.buildings[key.id]
        if selection.may_use(building) and not attacks.why_not_now(game, building):
            keys.append(key._replace(ways=_ways(game, building)))
    return keys


def _open_column(selection: Selection, column_id: str) -> None:
    if column_id in _OWN_ROLLS:
        selection.device.say("Hold a roll to see how it is worked out.")
    else:
        details.open_building(selection.seat, column_id)


def _purses(selection: Selection) -> ft.Control | None:
    """Return each player's gold, or None if there is only one player."""

    def purse(player_id: str) -> ft.Control:
        def player() -> Player:
            return selection.game.players[player_id]

        return row(
            text(lambda: player().name, 14, lines=1, expand=True),
            note(SITTING_OUT, 12, visible=lambda: player_id in selection.game.sitting_out),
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
        empty="No buildings yet.",
        keys=partial(_keys, selection),
        face=partial(_face, selection),
        tap=selection.tap_building,
        details=partial(details.open_building, selection.seat),
        above=partial(_purses, selection),
    )


def columns(selection: Selection) -> TowerList:
    """Return the heads of the sheet."""
    return building_list(selection)._replace(
        keys=partial(_column_keys, selection), details=partial(_open_column, selection)
    )
