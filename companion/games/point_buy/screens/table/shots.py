"""What a tap on a cell of the sheet does: a shot, a question about the weapon, or a mark."""

from functools import partial

import flet as ft

from companion.engine.distances import distance
from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.marks import with_mark
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import column, row
from ...rules import actions, calculations
from ...rules.combat import ways
from ...rules.combat.attacks import why_not_fire
from ...rules.combat.damage import on_map
from ...rules.combat.ways import Way
from ...rules.marks import Caught, Marks, Shot
from ...rules.state import Creep, Explosion, Game, Tower
from ..wording import effect_words
from .selection import Selection


def why_not_shoot(selection: Selection, tower_id: str) -> str:
    """Return why this device cannot make a new shot with a tower now, or "" if it can."""
    if selection.game.question:
        return "Answer the open question first."
    any_shot = actions.Shoot(tower=tower_id, weapon="", target="", roll=False)
    if reason := selection.seat.forbids(any_shot):
        return reason
    game = selection.preview.after_blast
    if game is None:
        return "Finish the blast first, with the gold button."
    if game.result:
        return "That leak ends the game. Confirm it with the gold button."
    return why_not_fire(game, game.tower(tower_id))


async def tap_cell(selection: Selection, tower_id: str, creep_id: str) -> None:
    """Shoot at a creep, unless this tower's blast is being marked. Then mark or unmark it."""
    blast = selection.marks.blast
    if blast and blast.tower == tower_id and not selection.game.question:
        await _flip_under_blast(selection, blast, creep_id)
        return
    refuse(why_not_shoot(selection, tower_id))
    choices = _choices(selection, tower_id, creep_id)
    if not choices:
        raise WrongPhase(MOVED_ON)
    if len(choices) == 1:
        await _shoot(selection, tower_id, choices[0], creep_id)
    else:
        _ask_which_way(selection, tower_id, creep_id, choices)


def _choices(selection: Selection, tower_id: str, creep_id: str) -> list[Way]:
    """Return the ways that differ for this shot. There are none if it cannot be made."""
    game = selection.preview.after_blast
    if game is None or tower_id not in game.towers or creep_id not in game.creeps:
        return []
    tower = game.towers[tower_id]
    return ways.ways_that_differ(game, tower, game.creeps[creep_id], ways.all_ways(game, tower))


async def _shoot(selection: Selection, tower_id: str, way: Way, creep_id: str) -> None:
    """Make a shot, or mark its target if it is a blast that may catch others."""
    if selection.marks.blast:
        await selection.send_blast()
    game = selection.preview.game
    tower = game.tower(tower_id)
    selection.turned_to = tower.owner  # so that the purse on show is the one that is paid
    shot = Shot.of(game, tower, way.weapon, way.close, way.element)
    shot = shot.catching(selection.preview.unplaced(), creep_id, wanted=True)
    if not ways.catches_others(game, tower, way):
        await selection.send(shot.attack(game))
        return
    await selection.send_arrivals()

    def change(marks: Marks) -> Marks:
        if marks.blast:
            raise WrongPhase(MOVED_ON)
        return marks.replace(blast=shot)

    await selection.mark(change)


def way_name(game: Game, tower: Tower, way: Way, among: list[Way]) -> str:
    """Name a way of shooting, by whatever tells it from the others."""
    weapon = game.profile_of(tower).weapon(way.weapon)
    words = [weapon.name]
    if any(other.weapon == way.weapon and other.close != way.close for other in among):
        side = "within" if way.close else "beyond"
        words.append(f"{side} {distance(weapon.close)}")
    if any(other.element != way.element for other in among):
        words.append(f"with {way.element}")
    return " ".join(words)


def _way_label(game: Game, tower: Tower, creep: Creep, way: Way, among: list[Way]) -> str:
    need = calculations.need(game, tower, way.weapon, creep).value
    effect = effect_words(ways.effect_of(game, tower, way, creep))[0]
    return f"{way_name(game, tower, way, among)}: {need}+, {effect}"


def _ask_which_way(selection: Selection, tower_id: str, creep_id: str, choices: list[Way]) -> None:
    """Ask which way a shot is made. The question goes if any of its answers would change."""
    moment = selection.seat.open_game.moment

    def labels() -> dict[Way, str]:
        game = selection.preview.after_blast
        if game is None or selection.seat.open_game.moment != moment:
            return {}
        return {
            way: _way_label(game, game.tower(tower_id), game.unit(creep_id), way, choices)
            for way in _choices(selection, tower_id, creep_id)
        }

    offered = labels()

    async def choose(way: Way) -> None:
        selection.device.close()
        await _shoot(selection, tower_id, way, creep_id)

    def content() -> ft.Control:
        buttons = [
            button(label, partial(choose, way), "plain", size=17, height=60, expand=True)
            for way, label in offered.items()
        ]
        return column(*(row(each) for each in buttons))

    game = selection.preview.game
    title = f"{game.tower(tower_id).name} at {game.called(game.unit(creep_id))}"
    selection.ask(title, content, while_=lambda: labels() == offered)


async def _flip_under_blast(selection: Selection, shown: Shot, creep_id: str) -> None:
    if creep_id == shown.creeps[0]:
        await _unmark_target(selection, creep_id)
        return
    to_be_marked = creep_id not in shown.creeps
    unplaced = selection.preview.unplaced()

    def change(marks: Marks) -> Marks:
        blast = marks.blast
        if not blast or (blast.tower, blast.creeps[0]) != (shown.tower, shown.creeps[0]):
            raise WrongPhase(MOVED_ON)
        return marks.replace(blast=blast.catching(unplaced, creep_id, to_be_marked))

    await selection.mark(change)


async def _unmark_target(selection: Selection, creep_id: str) -> None:
    """Take back a blast's target, unless other marks were measured from it."""
    game = selection.preview.game
    name = game.called(game.unit(creep_id))

    def change(marks: Marks) -> Marks:
        if marks.blast and len(marks.blast.creeps) > 1:
            raise Refused(f"{name} is the target. To change it, unmark the others first.")
        return marks.replace(blast=None)

    await selection.mark(change)
    selection.device.say(f"{name} is unmarked, so the blast has no target yet.")


async def flip_caught(selection: Selection, creep_id: str) -> None:
    """Mark a creep as caught by the explosion that is being asked about, or unmark it."""
    explosion = selection.game.question
    if not isinstance(explosion, Explosion):
        raise WrongPhase(MOVED_ON)
    selection.seat.require(actions.ReportExplosion(caught=(creep_id,)))
    on_map(selection.game, explosion.lane, [creep_id])  # refuses a creep on another map
    caught = Caught(creep=creep_id, by=explosion)
    to_be_marked = creep_id not in selection.caught
    await selection.mark(
        lambda marks: marks.replace(caught=with_mark(marks.caught, caught, to_be_marked))
    )
