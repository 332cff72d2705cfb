"""The notices beside the table: the open question, warnings, units to place and stuns to roll."""

from companion.engine.distances import distance
from companion.engine.table.news import Notice
from companion.engine.words import listed
from ...content.catalogue import CREEP_STUN_NEED
from ...rules import advice, turns
from ...rules.state import CreepStun, Explosion, Game
from .selection import Selection


def table_advice(view: Selection) -> list[Notice]:
    game = view.game
    match game.question:
        case Explosion(creep=creep, radius=radius):
            return [Notice("warn", f"{creep} explodes", f"Who is within {distance(radius)} of it?")]
        case CreepStun(creep=creep, range=inches, hit=hit):
            attack = f"{creep} attacks the nearest tower within {distance(inches)}"
            roll = "It hit" if hit else f"Roll a d6: it hits on {CREEP_STUN_NEED}+"
            return [Notice("warn", attack, roll)]
    if game.phase in ("setup", "muster") and not game.question:
        return _layout_advice(game) + _warnings(view)
    return _units_to_place(view) + _stun_reminders(game)


def _units_to_place(view: Selection) -> list[Notice]:
    """Return a notice for each creep that is summoned or unloaded once the others have moved."""
    return [
        Notice("warn", f"After moving, place {entered.creep}. {entered.explains()[1]}")
        for entered in view.preview.entering.values()
    ]


def _layout_advice(game: Game) -> list[Notice]:
    table_is_bare = game.wave == 1 and game.phase == "setup" and not game.towers
    return [Notice("note", advice.layout(game))] if table_is_bare else []


def _warnings(view: Selection) -> list[Notice]:
    """Return the warnings for the lane on show, or for every lane if the game master looks."""
    game = view.game
    if view.commanding:
        return []
    lanes = sorted(game.lanes) if view.master and game.towers else [view.player.lane]
    notices = []
    for lane in lanes:
        if game.lanes[lane].out:
            continue
        for warning in advice.warnings(game, lane):
            line = f"{game.side(lane)}: {warning}" if len(lanes) > 1 else warning
            notices.append(Notice("warn", line))
    return notices


def _stun_reminders(game: Game) -> list[Notice]:
    """Return a notice for each range at which creeps may stun a tower this turn."""
    stuns = turns.stuns_to_report(game)
    notices = []
    for inches in sorted({stun.range for stun in stuns}):
        creeps = dict.fromkeys(stun.creep for stun in stuns if stun.range == inches)
        roll = f"{CREEP_STUN_NEED}+ stuns the nearest tower within {distance(inches)}"
        notices.append(Notice("note", f"After moving, {listed(creeps)}:", roll))
    return notices
