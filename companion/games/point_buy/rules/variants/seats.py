"""What a player's own device may do. The game master's may do anything that the rules allow.

A "seat" is a place that a device can take: that of a defender, or of the enemy commander.
"""

from collections.abc import Iterable

from companion.defence.campaign.claims import forbids_keeping
from companion.defence.campaign.hero_events import KeepHero
from companion.defence.markers import SetMarker
from companion.engine.rules.actions import Action, SwitchDice
from .. import actions as do
from ..state import COMMANDER, CreepStun, Explosion, Game, StartingRoll, Tower

_ENEMY_MOVES = (do.ReportLeaks, do.HoldBack, do.TakePath, do.EndEnemyTurn, do.ReportCreepStun)
_FOR_THE_COMMANDER = (*_ENEMY_MOVES, do.PickWave, do.RollWaveAgain, do.MarkAura, do.ReportExplosion)
_WORKING_A_TOWER = (do.Attack, do.MarkBuffed, do.NotePriority)
_WITH_A_TOWER = (*_WORKING_A_TOWER, do.UpgradeTower, do.SellTower, do.RenameTower)
_MOVING_ON = (
    do.RevealWave,
    do.StartWave,
    do.EndTurn,
    do.EndEnemyTurn,
    do.FinishTurn,
    do.ReportStartingRoll,
)


def players(game: Game) -> dict[str, str]:
    """Return the name of each seat that a device can take, by id, with any commander last."""
    seats = {key: game.players[key].name for key in sorted(game.players)}
    if game.variant.commander:
        seats[COMMANDER] = game.variant.commander
    return seats


def is_left_to_allies(game: Game, tower: Tower) -> bool:
    """Return whether any defender may work a tower, since its owner sits out and is no rival."""
    return tower.owner in game.sitting_out and not game.variant.rivals


def awaited(game: Game) -> str:
    """Return who is to move the game on, in words for a device that may not."""
    if isinstance(game.question, StartingRoll):
        return "the starting roll"
    commander = game.variant.commander
    enemy_to_act = game.picking or game.phase == "enemy"
    if commander and enemy_to_act:
        return commander
    if asked := _asked(game):
        return game.players[asked].name
    return "the defence" if commander else "the others"


def _asked(game: Game) -> str | None:
    """Return the one player whom the open question concerns, or None if it is for everyone."""
    question = game.question
    if isinstance(question, Explosion) and game.variant.rivals:
        return question.source.owner
    if isinstance(question, CreepStun) and game.variant.lanes == "twin":
        return game.keeper(question.lane)
    return None


def forbids(game: Game, action: Action, player: str) -> str:
    """Return why this player's own device may not send an action, or "" if it may."""
    if player not in players(game):
        return "You have no seat in this game."
    if isinstance(action, do.RememberLate):
        return forbids(game, action.report, player)
    if isinstance(action, do.Correction):
        return "Only the game master can correct the game."
    if isinstance(action, SwitchDice):
        return "Only the game master can switch the dice."
    if isinstance(action, SetMarker):
        return "Only the game master can change markers."
    if isinstance(action, do.PlayOn):
        return "Only the game master can decide to play on."
    if isinstance(action, do.RollWaveAgain) and not game.picking:
        return "Only the game master can roll a wave again."
    if player == COMMANDER:
        return "" if isinstance(action, _FOR_THE_COMMANDER) else "That is for the defenders to do."
    if isinstance(action, do.PickWave | do.RollWaveAgain):
        return "Only the enemy commander picks the wave."
    closes_enemy_half = game.phase == "enemy" and isinstance(action, do.CLOSING)
    if game.variant.commander and (closes_enemy_half or isinstance(action, _ENEMY_MOVES)):
        return f"{game.variant.commander} commands the enemy."
    return _forbids_defender(game, action, player)


def _forbids_defender(game: Game, action: Action, player: str) -> str:
    """Return why a defender may not send an action, or "" if they may.

    An action that names a tower or creep which has gone is let through, for its handler to refuse.
    """
    lane = game.players[player].lane
    if isinstance(action, do.BuyTower | do.SendCreep):
        return "" if action.player == player else "You can spend only your own points."
    if isinstance(action, KeepHero):
        return forbids_keeping(action, player)
    if isinstance(action, _WITH_A_TOWER):
        tower = game.towers.get(action.tower)
        if not tower or tower.owner == player:
            return ""
        if isinstance(action, _WORKING_A_TOWER) and is_left_to_allies(game, tower):
            return ""
        return f"{tower.name} belongs to {game.players[tower.owner].name}."
    if isinstance(action, do.ReportLeaks):
        return _others_creep(game, action.creeps, lane)
    if isinstance(action, do.HoldBack | do.TakePath):
        return _others_creep(game, [action.creep], lane)
    if isinstance(action, do.MarkAura):
        return _others_creep(game, [action.creep], lane) if game.variant.lanes == "twin" else ""
    if isinstance(action, do.ReportExplosion | do.ReportCreepStun):
        asked = _asked(game)
        if asked and asked != player:
            return f"That question is for {game.players[asked].name}."
        return ""
    if isinstance(action, _MOVING_ON):
        return "You are out of the game." if game.lanes[lane].out else ""
    return "Only the game master can do that."


def _others_creep(game: Game, keys: Iterable[str], lane: str) -> str:
    """Return a refusal if one of these creeps is not in this lane, or else ""."""
    for key in keys:
        creep = game.creeps.get(key)
        if creep and creep.lane != lane:
            return f"{game.called(creep)} is for {game.side(creep.lane)} to deal with."
    return ""
