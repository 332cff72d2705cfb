"""The list of towers."""

from functools import partial

from companion.defence.towers import letters
from companion.engine.distances import distance
from companion.engine.words import count
from companion.ui import theme
from companion.ui.table.markers import marker_words
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from ...rules import calculations, towers
from ...rules.state import Tower
from ..wording import colour_of
from . import details
from .selection import Selection


def _state(selection: Selection, tower: Tower) -> tuple[str, str, bool]:
    game = selection.game
    if tower.id in selection.stunned:
        return "Will be stunned", theme.INFO, False
    if selection.may_be_stunned(tower):
        return "Already stunned" if tower.stunned else "Tap if stunned", theme.GOLD, False
    if tower.stunned:
        return "Stunned this turn", theme.INFO, True
    if game.phase == "setup" and selection.owns(tower.id):
        offers = towers.upgrades(game, tower).items()
        if any(not towers.obstacle(game, tower.owner, *offer) for offer in offers):
            return "Can upgrade", theme.GOOD, False
    elif game.phase == "defender" and game.profile_of(tower).carried:
        if not (shots := calculations.shots_in_hand(game, tower)):
            return "Fired", theme.DIM, True
        return count(shots, "shot") + (" left" if tower.fired else ""), theme.GOLD, False
    return count(tower.kills, "kill"), theme.DIM, False


def face(selection: Selection, key: str) -> TowerFace:
    game = selection.game
    tower = game.towers[key]
    profile = game.profile_of(tower)
    reach = max((profile.weapon(held).range for held in profile.carried), default=0)
    state, colour, spent = _state(selection, tower)
    state += ", buffed" * tower.buffed + marker_words(game, key)
    if not (selection.owns(tower.id) or selection.may_be_stunned(tower)):
        colour, spent = theme.DIM, True
    chosen = key in (selection.tower_id, *selection.stunned)
    owner = game.players[tower.owner].name * (len(game.players) > 1)
    meaning = selection.may_be_stunned(tower), key in selection.stunned
    return TowerFace(
        tower.name, distance(reach) * bool(reach), state, colour, spent, chosen, meaning, owner
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """A player's own come first, so that no other player's purchase moves them."""
    game, keys, letter = selection.game, [], letters(selection.game.towers)
    for tower in sorted(game.towers_in_order(), key=lambda tower: not selection.owns(tower.id)):
        profile = game.profile_of(tower)
        colour = colour_of(game, tower.owner) if len(game.players) > 1 else profile.colour
        keys.append(TowerKey(tower.id, letter[tower.id], profile.appearance.coloured(colour)))
    return keys


def tower_list(selection: Selection) -> TowerList:
    seat = selection.seat
    return TowerList(
        "Towers",
        "No towers yet. Buy them between waves.",
        partial(_keys, selection),
        partial(face, selection),
        selection.tap_tower,
        partial(details.open_tower, seat),
    )
