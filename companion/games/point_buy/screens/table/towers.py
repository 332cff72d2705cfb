"""The list of towers."""

from functools import partial

from companion.engine.words import count
from companion.ui import theme
from companion.ui.table.tower_list import TowerFace, TowerKey, TowerList
from ...rules import calculations, towers
from ...rules.state import CreepStun, Tower
from ..wording import ability_names, colour_of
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
    elif game.phase == "defender" and game.profile_of(tower).weapons:
        if not (shots := calculations.shots_in_hand(game, tower)):
            return "Fired", theme.DIM, True
        return count(shots, "shot") + (" left" if tower.fired else ""), theme.GOLD, False
    return count(tower.kills, "kill"), theme.DIM, False


def face(selection: Selection, key: str) -> TowerFace:
    game = selection.game
    tower = game.towers[key]
    profile = game.profile_of(tower)
    # A no-break space keeps each weapon's figures together.
    arms = [
        f'{weapon.name} {weapon.range}"\u00a0{calculations.need(game, tower, held).value}+'
        for held in profile.carried
        for weapon in [profile.weapon(held)]
    ]
    extras = [
        name.lower() for name in ability_names(profile, ("melee-training", "ranged-training"))
    ]
    priority = [f"targets {tower.priority}"] * bool(tower.priority)
    state, colour, spent = _state(selection, tower)
    state += ", buffed" * tower.buffed
    if len(game.players) > 1:
        state = f"{game.players[tower.owner].name[:10]}: {state[0].lower()}{state[1:]}"
    if not (selection.owns(tower.id) or selection.may_be_stunned(tower)):
        colour, spent = theme.DIM, True
    chosen = key in (selection.tower_id, *selection.stunned)
    about = " · ".join((*arms, *priority, *extras))
    return TowerFace(tower.name, about, state, colour, spent, chosen)


def _keys(selection: Selection) -> list[TowerKey]:
    """A player's own come first, so that no other player's purchase moves them."""
    game, keys = selection.game, []
    for tower in sorted(game.towers_in_order(), key=lambda tower: not selection.owns(tower.id)):
        profile = game.profile_of(tower)
        colour = colour_of(game, tower.owner) if len(game.players) > 1 else profile.colour
        keys.append(TowerKey(tower.id, profile.appearance.coloured(colour)))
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
        lambda: seat.resting and isinstance(seat.game.question, CreepStun),
    )
