"""A tower's shot, from the check that it may fire to the deaths that it causes."""

from typing import NamedTuple

from companion.engine.errors import Refused
from .. import calculations
from ..actions import Attack, ReportHit, RollAttack
from ..events import ShotLost
from ..play import Play
from ..state import Creep, DeclaredShot, Game, Tower
from . import damage


def why_not_fire(game: Game, tower: Tower) -> str:
    """Return why the tower has no shot at all, or "" if it has one."""
    if not game.profile_of(tower).carried:
        return f"{tower.name} has no weapon."
    if game.is_out(tower.owner):
        return f"{game.players[tower.owner].name} is out of the game."
    if tower.stunned:
        return f"{tower.name} is stunned and misses this turn."
    if not calculations.shots_left(game, tower):
        return f"{tower.name} has no shots left this turn."
    return ""


def report_hit(play: Play, action: ReportHit) -> str:
    tower, target, victims = _aim(play, action)
    _use_shot(play, tower, action.weapon)
    _land(play, tower, action, victims)
    return f"{tower.name} hit #{target.number}"


def roll_attack(play: Play, action: RollAttack) -> str:
    tower, target, victims = _aim(play, action)
    need = calculations.need(play.game, tower, action.weapon, target).value
    purpose = f"{tower.name} at {play.game.called(target)}" if play.logged else ""
    hit = play.roll_to_hit(purpose, need)
    _use_shot(play, tower, action.weapon)
    if not hit:
        return f"{tower.name} missed #{target.number}"
    _land(play, tower, action, victims)
    return f"{tower.name} hit #{target.number}"


def make_shot(play: Play, shot: DeclaredShot) -> str:
    """Roll a shot or report its hit, and return the label for undo."""
    choices = shot.model_dump(exclude={"roll"})
    if shot.roll:
        return roll_attack(play, RollAttack(**choices))
    return report_hit(play, ReportHit(**choices))


def make_declared_shot(play: Play, shot: DeclaredShot) -> str:
    """Make the shot that closed the enemy's half, unless that stunned its tower or ended play."""
    if play.game.result:
        return "End enemy turn"
    tower = play.game.tower(shot.tower)
    if tower.stunned:
        play.tell(ShotLost(tower=tower.source))
        return f"{tower.name} is stunned"
    return make_shot(play, shot)


def require_possible(game: Game, action: Attack) -> str:
    """Refuse a shot that cannot be made in this position, or else say who shoots at whom."""
    tower, target, _ = _aim(Play(game), action)
    return f"{tower.name} at #{target.number}"


class _Aimed(NamedTuple):
    tower: Tower
    target: Creep
    victims: list[Creep]  # the target, and those that a blast catches


def _aim(play: Play, action: Attack) -> _Aimed:
    """Return who fires at whom, or refuse a shot that cannot be made."""
    play.require("attack", "defender")
    game = play.game
    tower = game.tower(action.tower)
    target = game.unit(action.target)
    if action.weapon not in calculations.shots_left(game, tower):
        raise Refused(_why_not_with(game, tower, action.weapon))
    weapon = game.profile_of(tower).weapon(action.weapon)
    if action.caught and not weapon.blast:
        raise Refused(f"{weapon.name} has no blast, so it hits one creep only.")
    if action.close and not weapon.close:
        raise Refused(f"{weapon.name} does the same damage at any range.")
    lane = game.players[tower.owner].lane
    if not action.caught and target.lane == lane:  # the usual shot, with nothing more to check
        return _Aimed(tower, target, [target])
    victims = damage.on_map(game, lane, (action.target, *action.caught))
    return _Aimed(tower, target, victims)


def _use_shot(play: Play, tower: Tower, weapon: str) -> None:
    play.put_tower(tower.replace(fired=(*tower.fired, weapon)))


def _why_not_with(game: Game, tower: Tower, weapon: str) -> str:
    """Return why the tower cannot fire this weapon. The caller has found that it cannot."""
    if reason := why_not_fire(game, tower):
        return reason
    if weapon not in game.profile_of(tower).carried:
        return f"{tower.name} does not carry that weapon."
    if weapon in tower.fired:
        return f"{tower.name} has no shots left with that weapon."
    return f"{tower.name} can shoot or fight in melee in one turn, but not both."


def _land(play: Play, tower: Tower, action: Attack, victims: list[Creep]) -> None:
    """Do a hit's damage to each victim, and bring its statuses to those that survive."""
    game = play.game
    profile = game.profile_of(tower)
    source = tower.source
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
