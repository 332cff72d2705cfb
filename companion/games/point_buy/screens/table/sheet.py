"""Point-Buy's turn, as the shared sheet takes it.

A row's key is its creep's id and profile. Until a summoned creep is placed its id may pass to
another, and that one must then have a row of its own.
"""

from functools import partial

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.errors import Refused
from companion.ui import theme
from companion.ui.reactive.live import shared, when
from companion.ui.table.sheet.model import Cell, Sheet, Spot
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from companion.ui.widgets.labels import text
from ...content.catalogue import ICONS
from ...rules.state import CreepStun, Explosion
from . import cells, creeps, details, row_buttons, shots
from .selection import Selection

_EXPLOSION = TowerKey("explosion", "", Appearance(ICONS["explode"], "orange"))


def _creep_id(row_key: str) -> str:
    return row_key.partition(" ")[0]


def _is_exploding(selection: Selection) -> bool:
    return isinstance(selection.game.question, Explosion)


def _columns(selection: Selection, towers: TowerList) -> TowerList:
    """Return the towers, or an explosion in place of them all while one is asked about."""

    def keys() -> list[TowerKey]:
        return [_EXPLOSION] if _is_exploding(selection) else list(towers.keys())

    def face(key: str) -> TowerFace:
        question = selection.game.question
        if key != _EXPLOSION.id or not isinstance(question, Explosion):
            return towers.face(key)
        reach = distance(question.radius)
        return TowerFace("Explosion", reach, "", theme.GOLD, spent=False, chosen=False)

    def open_details(key: str) -> object:
        return None if key == _EXPLOSION.id else towers.details(key)

    def stun_hint() -> ft.Control:
        hint = "If a creep stuns a tower, tap that tower."
        return when(
            lambda: selection.has_stuns_to_report, lambda: text(hint, 16, theme.GOLD), padding=8
        )

    return towers._replace(keys=keys, face=face, details=open_details, above=stun_hint)


def _open_creep(selection: Selection, row_key: str) -> None:
    creep = selection.creep(_creep_id(row_key))
    if creep.id not in selection.game.creeps:
        name = selection.game.called(creep)
        raise Refused(f"{name} is new. It has details once the shooting has begun.")
    details.open_creep(selection.seat, creep.id)


def turn_sheet(selection: Selection, towers: TowerList) -> Sheet:
    columns = shared(
        lambda: {key: cells.tower_column(selection, key) for key in selection.game.towers}
    )

    def rows() -> dict[int, str]:
        return {creep.number: f"{creep.id} {creep.profile}" for creep in selection.creeps.values()}

    def cell(spot: Spot) -> Cell | None:
        if spot.tower == _EXPLOSION.id:
            return cells.explosion_cell(selection, _creep_id(spot.creep))
        with_odds = selection.device.preferences.odds
        return cells.shot_cell(columns()[spot.tower], _creep_id(spot.creep), with_odds)

    def hit(spot: Spot) -> object:
        if spot.tower == _EXPLOSION.id:
            return shots.flip_caught(selection, _creep_id(spot.creep))
        return shots.tap_cell(selection, spot.tower, _creep_id(spot.creep))

    def explain(spot: Spot) -> list[str]:
        if spot.tower == _EXPLOSION.id:
            return cells.explain_explosion(selection.game, _creep_id(spot.creep))
        return cells.explain_shot(columns()[spot.tower], _creep_id(spot.creep))

    def step() -> object:
        game = selection.game
        return game.wave, game.turn, _is_exploding(selection), selection.has_looked_away

    return Sheet(
        towers=_columns(selection, towers),
        creeps=rows,
        face=lambda row_key: creeps.face(selection, selection.creep(_creep_id(row_key))),
        cell=cell,
        hit=hit,
        explain=explain,
        toggle=lambda row_key, key: row_buttons.tap(selection, _creep_id(row_key), key),
        details=partial(_open_creep, selection),
        step=step,
        in_view=selection.in_view,
        empty="No creep is on the table.",
        asks_for_towers=lambda: isinstance(selection.game.question, CreepStun),
        marks_towers=lambda: selection.has_stuns_to_report,
    )
