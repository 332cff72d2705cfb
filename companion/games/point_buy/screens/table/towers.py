"""The list of towers."""

from functools import partial
from typing import NamedTuple

from companion.defence.towers import letters
from companion.engine.distances import distance
from companion.engine.words import count
from companion.ui import theme
from companion.ui.table.markers import marker_words
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from ...rules import calculations, towers
from ...rules.state import Game, Tower
from ..wording import colour_of
from . import details
from .selection import Selection


class _Readiness(NamedTuple):
    """What a tower's row says that it can do now."""

    label: str
    colour: str
    spent: bool = False  # it can do nothing now, so its row is dimmed


def _can_upgrade(game: Game, tower: Tower) -> bool:
    return any(
        not towers.obstacle(game, tower.owner, profile_id, price)
        for profile_id, price in towers.upgrades(game, tower).items()
    )


def _readiness(selection: Selection, tower: Tower) -> _Readiness:
    game = selection.game
    if tower.id in selection.stunned:
        return _Readiness("Will be stunned", theme.INFO)
    if selection.may_be_stunned(tower):
        return _Readiness("Already stunned" if tower.stunned else "Tap if stunned", theme.GOLD)
    if tower.stunned:
        return _Readiness("Stunned this turn", theme.INFO, spent=True)
    is_shopping = game.phase == "setup" and selection.owns(tower.id)
    if is_shopping and _can_upgrade(game, tower):
        return _Readiness("Can upgrade", theme.GOOD)
    if game.phase == "defender" and game.profile_of(tower).carried:
        shots = calculations.shots_in_hand(game, tower)
        if not shots:
            return _Readiness("Fired", theme.DIM, spent=True)
        if tower.fired:
            return _Readiness(f"{count(shots, 'shot')} left", theme.GOLD)
        return _Readiness(count(shots, "shot"), theme.GOLD)
    return _Readiness(count(tower.kills, "kill"), theme.DIM)


def face(selection: Selection, tower_id: str) -> TowerFace:
    """Return all that a tower's row shows. It is dimmed if this device can do nothing with it."""
    game = selection.game
    tower = game.towers[tower_id]
    profile = game.profile_of(tower)
    reach = max((profile.weapon(key).range for key in profile.carried), default=0)
    may_be_stunned = selection.may_be_stunned(tower)
    marked_stunned = tower_id in selection.stunned

    readiness = _readiness(selection, tower)
    if not selection.owns(tower_id) and not may_be_stunned:
        readiness = readiness._replace(colour=theme.DIM, spent=True)
    state = f"{readiness.label}, buffed" if tower.buffed else readiness.label
    return TowerFace(
        name=tower.name,
        reach=distance(reach) if reach else "",
        state=state + marker_words(game, tower_id),
        colour=readiness.colour,
        spent=readiness.spent,
        chosen=tower_id == selection.tower_id or marked_stunned,
        meaning=(may_be_stunned, marked_stunned),
        owner=game.players[tower.owner].name if len(game.players) > 1 else "",
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """List the towers, the player's own first, so that no other player's purchase moves them."""
    game = selection.game
    letter_of = letters(game.towers)
    keys = []
    for tower in sorted(game.towers_in_order(), key=lambda tower: not selection.owns(tower.id)):
        profile = game.profile_of(tower)
        colour = colour_of(game, tower.owner) if len(game.players) > 1 else profile.colour
        keys.append(TowerKey(tower.id, letter_of[tower.id], profile.appearance.coloured(colour)))
    return keys


def tower_list(selection: Selection) -> TowerList:
    return TowerList(
        "Towers",
        "No towers yet. Buy them between waves.",
        partial(_keys, selection),
        partial(face, selection),
        selection.tap_tower,
        partial(details.open_tower, selection.seat),
    )
