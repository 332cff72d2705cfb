"""A tower's shot, from the check that it may fire to the deaths that it causes."""

from companion.engine.errors import Refused, refuse
from .. import calculations
from ..actions import Attack, ReportHit, RollAttack
from ..play import Play
from ..state import Creep, Game, Tower
from . import damage


def why_not_fire(game: Game, tower: Tower) -> str:
    """Why the tower has no shot at all, or nothing if it has one."""
    if not game.profile_of(tower).carried:
        return f"{tower.name} has no weapon."
    if game.is_out(tower.owner):
        return f"{game.players[tower.owner].name} is out of the game."
    if tower.stunned:
        return f"{tower.name} is stunned and misses this turn."
    return (
        "" if calculations.shots_left(game, tower) else f"{tower.name} has no shots left this turn."
    )


def report_hit(play: Play, action: ReportHit) -> str:
    tower, target, victims = _fire(play, action)
    label = f"{tower.name} hit #{target.number}"
    _land(play, tower, action, victims)
    return label


def roll_attack(play: Play, action: RollAttack) -> str:
    tower, target, victims = _fire(play, action)
    need = calculations.need(play.game, tower, action.weapon, target).value
    purpose = f"{tower.name} at {play.game.called(target)}" if play.logged else ""
    if not play.roll_to_hit(purpose, need):
        return f"{tower.name} missed #{target.number}"
    _land(play, tower, action, victims)
    return f"{tower.name} hit #{target.number}"


def _fire(play: Play, action: Attack) -> tuple[Tower, Creep, list[Creep]]:
    play.require("attack", "defender")
    game = play.game
    tower, target = game.tower(action.tower), game.unit(action.target)
    profile = game.profile_of(tower)
    if action.weapon not in calculations.shots_left(game, tower):
        refuse(why_not_fire(game, tower))
        if action.weapon not in profile.carried:
            raise Refused(f"{tower.name} does not carry that weapon.")
        if action.weapon in tower.fired:
            raise Refused(f"{tower.name} has no shots left with that weapon.")
        raise Refused(f"{tower.name} can shoot or fight in melee in one turn, but not both.")
    weapon = profile.weapon(action.weapon)
    if action.caught and not weapon.blast:
        raise Refused(f"{weapon.name} has no blast, so it hits one creep only.")
    if action.close and not weapon.close:
        raise Refused(f"{weapon.name} does the same damage at any range.")
    victims = damage.on_map(game, game.players[tower.owner].lane, (action.target, *action.caught))
    play.put_tower(tower.replace(fired=(*tower.fired, action.weapon)))
    return tower, target, victims


def _land(play: Play, tower: Tower, action: Attack, victims: list[Creep]) -> None:
    game, profile, source = play.game, play.game.profile_of(tower), tower.source
    deaths = []
    for creep in victims:
        dealt = calculations.damage(
            profile, action.weapon, game.profile_of(creep), creep.auras, action.close
        ).value
        creep = damage.hurt(play, creep, dealt, source, "hit")
        if not creep.health:
            deaths.append((creep, source))
            continue
        for status in calculations.statuses_of_hit(profile, action.element, dealt, game.rules):
            creep = damage.inflict(play, creep, status, source)
    damage.resolve_deaths(play, deaths)
