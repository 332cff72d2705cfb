"""The list of towers."""

from functools import partial
from typing import NamedTuple

from companion.defence.campaign.claims import is_hero
from companion.defence.towers import alphabetical, letters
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
    """What a tower says that it can do now."""

    label: str
    colour: str
    spent: bool = False  # it can do nothing now, so it is dimmed
    shots: int = 0


def _can_upgrade(game: Game, tower: Tower) -> bool:
    return any(
        not towers.obstacle(game, tower.owner, profile_id, price)
        for profile_id, price in towers.upgrades(game, tower).items()
    )


def _readiness(selection: Selection, tower: Tower) -> _Readiness:
    game = selection.game
    if selection.may_be_stunned(tower):
        return _Readiness("Already stunned" if tower.stunned else "Tap if stunned", theme.GOLD)
    if tower.stunned:
        return _Readiness("Stunned", theme.INFO, spent=True)
    is_shopping = game.phase == "setup" and selection.owns(tower.id)
    if is_shopping and _can_upgrade(game, tower):
        return _Readiness("Can upgrade", theme.GOOD)
    if selection.is_fighting and game.profile_of(tower).carried:
        shots = calculations.shots_in_hand(game, tower)
        if not shots:
            return _Readiness("Fired", theme.DIM, spent=True)
        label = f"{count(shots, 'shot')} left" if tower.fired else count(shots, "shot")
        return _Readiness(label, theme.GOLD, shots=shots)
    return _Readiness(count(tower.kills, "kill"), theme.DIM)


def _reach(game: Game, tower: Tower) -> str:
    """Return the ranges of a tower's weapons, the longest first, such as `12" or 1"`."""
    profile = game.profile_of(tower)
    ranges = sorted({profile.weapon(key).range for key in profile.carried}, reverse=True)
    return " or ".join(distance(inches) for inches in ranges)


def face(selection: Selection, tower_id: str) -> TowerFace:
    """Return all that a tower's row shows. It is dimmed if this device can do nothing with it."""
    game = selection.game
    tower = selection.preview.game.towers[tower_id]  # with any stun that has been marked
    may_be_stunned = selection.may_be_stunned(tower)
    blast = selection.marks.blast

    readiness = _readiness(selection, tower)
    if not selection.may_fire(tower_id) and not may_be_stunned:
        readiness = readiness._replace(colour=theme.DIM, spent=True)
    state = f"{readiness.label}, buffed" if tower.buffed else readiness.label
    if tower.priority and readiness.shots:
        state += f", targets {tower.priority}"
    return TowerFace(
        name=tower.name,
        reach=_reach(game, tower),
        state=state + marker_words(game, tower_id),
        colour=readiness.colour,
        spent=readiness.spent,
        chosen=tower_id == (blast.tower if blast else selection.tower_id),
        meaning=(may_be_stunned, tower_id in selection.stunned),
        shots=readiness.shots,
        owner=game.players[tower.owner].name if len(game.players) > 1 else "",
    )


def _keys(selection: Selection) -> list[TowerKey]:
    """List the towers, the player's own first, so that no other player's purchase moves them."""
    game = selection.game
    letter_of = letters(game.towers)

    def order(tower: Tower) -> tuple[bool, tuple[int, str]]:
        return not selection.owns(tower.id), alphabetical(letter_of[tower.id])

    keys = []
    for tower in sorted(game.towers.values(), key=order):
        profile = game.profile_of(tower)
        colour = colour_of(game, tower.owner) if len(game.players) > 1 else profile.colour
        key = TowerKey(
            tower.id,
            letter_of[tower.id],
            profile.appearance.coloured(colour),
            is_hero=is_hero(game, tower.id),
        )
        keys.append(key)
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
