"""The cells of the sheet: the roll that a tower needs against a creep, and what a hit would do.

Each is worked out in the position in which its hit would land (see `rules/preview.py`).
"""

from typing import NamedTuple

from companion.engine.odds import percent
from companion.ui.table.sheet.model import Cell, CellLook
from ...foresight.odds import kill_odds
from ...rules import calculations
from ...rules.combat import ways
from ...rules.combat.ways import Effect, Way
from ...rules.marks import Shot
from ...rules.state import Creep, Explosion, Game, Tower
from ..wording import effect_words
from .selection import Selection
from .shots import way_name, why_not_shoot


class Column(NamedTuple):
    """What all of one tower's cells have in common."""

    game: Game  # the position in which its next shot lands
    tower: Tower
    ways: list[Way]  # those that it has left, or else the one that its cells go on showing
    can_shoot: bool
    blast: Shot | None  # its blast, while that is being marked


def tower_column(selection: Selection, tower_id: str) -> Column:
    preview = selection.preview
    blast = selection.marks.blast
    if blast and blast.tower == tower_id and not selection.game.question:
        way = Way(blast.weapon, blast.close, blast.element)
        return Column(preview.game, preview.game.towers[tower_id], [way], True, blast)
    game = preview.after_blast or preview.game
    tower = game.towers[tower_id]
    weapons_in_sight = tower.fired[-1:] or tuple(game.profile_of(tower).carried)[:1]
    ready = ways.all_ways(game, tower) or [Way(weapon) for weapon in weapons_in_sight]
    return Column(game, tower, ready, not why_not_shoot(selection, tower_id), blast=None)


def _target(column: Column, creep_id: str) -> Creep | None:
    """Return the creep, unless the tower has no weapon, or cannot reach it, or it will be gone."""
    creep = column.game.creeps.get(creep_id)
    if creep is None or not column.ways or not column.game.reaches(column.tower, creep.lane):
        return None
    return creep


def _look(effects: list[Effect]) -> CellLook:
    if all(effect.kills for effect in effects):
        return "kills"
    if any(effect.damage for effect in effects):
        return "harms"
    if any(effect.landed or effect.cancelled for effect in effects):
        return "affects"
    return "harmless"


def _captions(effects: list[Effect]) -> tuple[str, ...]:
    """Say what a hit would do, longest first. It depends on the way, if the effects differ."""
    wordings = list(dict.fromkeys(effect_words(effect) for effect in effects))
    if len(wordings) == 1:
        return wordings[0]
    in_full = " or ".join(wording[0] for wording in wordings)
    in_short = " or ".join(dict.fromkeys(wording[-1] for wording in wordings))
    damage = effects[0].damage
    differ_in_status_alone = all(
        effect.damage == damage and effect.landed and not effect.kills for effect in effects
    )
    if damage and differ_in_status_alone:
        statuses = (effect_words(effect._replace(damage=0))[-1] for effect in effects)
        either = " or ".join(dict.fromkeys(statuses))
        return in_full, f"{damage} dmg, {either}", f"{damage}, {either}", in_short, "choose"
    return in_full, in_short, "choose"


def _with_odds(column: Column, creep: Creep, captions: tuple[str, ...]) -> tuple[str, ...]:
    """Add the tower's best chance to kill the creep in this turn."""
    profile = column.game.profile_of(column.tower)
    plans = {(profile.weapon(way.weapon).melee, way.close, way.element) for way in column.ways}
    chance = percent(max(kill_odds(column.game, column.tower, creep, *plan).kill for plan in plans))
    return f"{captions[0]}, {chance} to kill", f"{captions[-1]} {chance}", chance


def shot_cell(column: Column, creep_id: str, with_odds: bool) -> Cell | None:
    game, tower, _, can_shoot, blast = column
    creep = _target(column, creep_id)
    if creep is None:
        return None
    choices = ways.ways_that_differ(game, tower, creep, column.ways)
    effects = [ways.effect_of(game, tower, way, creep) for way in choices]
    captions = _captions(effects)
    if blast:
        return _blast_cell(column, blast, creep, captions)
    needs = (calculations.need(game, tower, way.weapon, creep).value for way in column.ways)
    need = "/".join(f"{roll}+" for roll in dict.fromkeys(needs))
    if not can_shoot:
        return Cell(need, captions, "spent", meaning="spent")
    if with_odds:
        captions = _with_odds(column, creep, captions)
    if len(choices) > 1:
        return Cell(need, captions, _look(effects), meaning="asks")
    if ways.catches_others(game, tower, choices[0]):
        return Cell(need, captions, _look(effects), meaning=("aims", game.app_dice))
    damage = game.profile_of(tower).weapon(choices[0].weapon).damage
    meaning = "shoots", game.app_dice, damage
    return Cell(need, captions, _look(effects), meaning, repeats=True)


def _blast_cell(column: Column, blast: Shot, creep: Creep, captions: tuple[str, ...]) -> Cell:
    if creep.id != blast.creeps[0]:
        return _caught_cell(captions, caught=creep.id in blast.creeps, by=blast.creeps[0])
    need = calculations.need(column.game, column.tower, blast.weapon, creep).value
    return Cell(f"{need}+", (f"target: {captions[0]}", "target"), "marked", meaning="target")


def _caught_cell(captions: tuple[str, ...], caught: bool, by: object) -> Cell:
    if caught:
        return Cell("Hit", captions, "marked", meaning=("caught", by))
    return Cell("Safe", ("tap if caught", "tap if hit", "if hit"), "unmarked", meaning=("safe", by))


def explosion_cell(selection: Selection, creep_id: str) -> Cell | None:
    """Return the cell that marks a creep as caught by the explosion that is being asked about."""
    game = selection.game
    explosion = game.question
    creep = game.creeps.get(creep_id)
    if not isinstance(explosion, Explosion) or creep is None:
        return None
    if not game.one_map(explosion.lane, creep.lane):
        return None
    damage = calculations.through_armour(1, game.profile_of(creep), creep.auras).value
    captions = effect_words(Effect(damage, kills=damage >= creep.health))
    return _caught_cell(captions, caught=creep_id in selection.caught, by=explosion)


def explain_explosion(game: Game, creep_id: str) -> list[str]:
    creep = game.unit(creep_id)
    damage = calculations.through_armour(1, game.profile_of(creep), creep.auras)
    return [f"If it is caught, it takes {damage.value} damage{damage.working}."]


def explain_shot(column: Column, creep_id: str) -> list[str]:
    """Return the working of a cell: a line for each way in which the tower can shoot."""
    game, tower, *_ = column
    creep = _target(column, creep_id)
    if creep is None:
        return ["It cannot shoot at this creep."]
    profile = game.profile_of(tower)
    lines = []
    for way in column.ways:
        need = calculations.need(game, tower, way.weapon, creep)
        damage = calculations.damage(
            profile, way.weapon, game.profile_of(creep), creep.auras, way.close
        )
        effect = effect_words(ways.effect_of(game, tower, way, creep))[0]
        lines.append(
            f"{way_name(game, tower, way, column.ways)} hits on {need.value}+{need.working},"
            f" for {damage.value} damage{damage.working}: {effect}."
        )
    if tower.priority:
        lines.append(f"It targets {tower.priority}.")
    return lines
