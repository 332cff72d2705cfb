"""Attacks by towers and traps: rolled by the app, or reported by the players."""

from collections import Counter

from companion.engine.errors import Refused, WrongPhase, refuse
from companion.engine.words import count
from ..content.effects import STATUSES
from ..content.profiles import Arms, TowerProfile, TrapProfile
from . import actions, buildings, calculations, damage
from .calculations import Strike
from .events import Cause
from .play import Play, out_of_turn
from .state import MONSTER_STEPS, Building, Game, Monster, Splashing


def why_not_now(game: Game, building: Building) -> str:
    """Why this building takes no part in the present step."""
    if building.kind == "towers":
        return out_of_turn(game, "Towers attack", "combat")
    if building.kind == "gates":
        return out_of_turn(game, "Gates are attacked", "movement")
    if game.roster.traps[building.profile].once:
        return out_of_turn(game, f"{building.name} can be used", *MONSTER_STEPS)
    return out_of_turn(game, f"{building.name} fires", "movement")


def has_one_target(arms: Arms) -> bool:
    return isinstance(arms, TowerProfile) and not arms.area


def why_not_attack(game: Game, building: Building, monster: Monster) -> str:
    """Why it cannot make another attack on this monster."""
    arms = game.arms(building)
    if isinstance(arms, TrapProfile) and not arms.once:
        moves = calculations.move(game, monster)
        return "" if moves else f"{game.called(monster)} does not move, so it crosses no trap."
    if has_one_target(arms):
        if calculations.attacks_left(game, building):
            return ""
        return f"{building.name} has made all its attacks."
    done = monster.id in (*building.rolled, *building.wounded, *building.affected)
    return f"{building.name} has already attacked {game.called(monster)}." if done else ""


def why_not_wound(game: Game, building: Building, monster: Monster) -> str:
    # The effect of the same attack may have been reported first.
    same = building.wounded.count(monster.id) < building.affected.count(monster.id)
    return "" if same else why_not_attack(game, building, monster)


def why_not_affect(game: Game, building: Building, monster: Monster) -> str:
    if not game.arms(building).effect:
        return f"{building.name} has no effect."
    if building.affected.count(monster.id) < building.wounded.count(monster.id):
        return ""
    if game.rules.effects == "wound":
        return "At this table an effect needs a wound first."
    return why_not_attack(game, building, monster)


def why_not_splash(game: Game, tower: Building, monster: Monster) -> str:
    arms = game.arms(tower)
    if not (isinstance(arms, TowerProfile) and arms.splash):
        return f"{tower.name} has no splash."
    made = calculations.attacks_made(tower)
    hits = len({*game.monsters, *made, *tower.splashed}) if arms.area else arms.attacks
    finished = Counter(tower.rolled) - Counter(tower.handed)  # by the app, splash and all
    hits -= finished.total()
    if game.rules.splash == "others":
        hits -= (made - finished)[monster.id]
    if tower.splashed.count(monster.id) >= hits:
        return f"{tower.name} has no splash left that could reach {game.called(monster)}."
    return ""


def _ready(play: Play, key: str) -> tuple[Building, Arms]:
    building = play.game.building(key)
    arms = play.game.arms(building)
    if reason := why_not_now(play.game, building):
        raise WrongPhase(reason)
    return building, arms


def _cause(building: Building, splash: bool) -> Cause:
    return "splash" if splash else "trap" if building.kind == "traps" else "hit"


def _roll(
    play: Play, by: Building, arms: Arms, monster: Monster, rolls: Strike, splash: bool = False
) -> bool:
    """Roll one whole attack, and return whether it hit."""
    hit = not rolls.hit or play.throw("to hit", rolls.hit.need)
    wounds = hit and play.throw("to wound", rolls.wound.need)
    survives = monster.wounds > 1 or not wounds
    effect = None if splash else arms.effect
    lands = False
    if effect and hit and survives and (wounds or play.game.rules.effects == "any-hit"):
        lands = play.throw(f"for {effect.kind}", effect.difficulty, low=True)
    if play.logged:
        verdict = _verdict(hit=hit, wounds=wounds, survives=survives)
        if effect and lands:
            verdict += f", {STATUSES[effect.kind].adjective}"
        name = play.game.called(monster)
        play.tell_throws(f"Splash on {name}" if splash else name, verdict)
    if wounds:
        damage.wound(play, monster, by.source, _cause(by, splash))
    if lands:
        damage.inflict(play, play.game.unit(monster.id), arms, by.source)
    return hit


def _verdict(*, hit: bool, wounds: bool, survives: bool) -> str:
    if not hit:
        return "miss"
    if not survives:
        return "kill"
    return "wound" if wounds else "no wound"


def _roll_volley(play: Play, building: Building, arms: Arms, target: Monster, attacks: int) -> int:
    """Attack one monster until it dies or a hit splashes, and return how many attacks were made."""
    splashes = isinstance(arms, TowerProfile) and arms.splash
    rolls = calculations.strike(play.game.rules, arms, play.game.profile_of(target))
    for made in range(1, attacks + 1):
        monster = play.game.monsters[target.id]
        if _roll(play, building, arms, monster, rolls) and splashes:
            question = Splashing(tower=building.id, target=play.game.who(target))
            play.set(splashes=(*play.game.splashes, question))
            return made
        if target.id not in play.game.monsters:
            return made
    return attacks


def roll_attack(play: Play, action: actions.RollAttack) -> str:
    building, arms = _ready(play, action.building)
    targets = play.game.chosen(action.targets)
    single = has_one_target(arms)
    if not targets:
        raise Refused("Choose a monster first.")
    if single and len(targets) > 1:
        raise Refused(f"{building.name} attacks one monster at a time.")
    for monster in targets:
        refuse(why_not_attack(play.game, building, monster))
    attacks = 1
    if single and not action.one_attack:
        attacks = calculations.attacks_left(play.game, building)
    rolled = list(building.rolled)
    for target in targets:
        made = _roll_volley(play, building, arms, target, attacks)
        rolled += [target.id] * made
    building = play.game.building(building.id)  # with the kills that it has just made
    play.put_building(building.replace(rolled=tuple(rolled)))
    if isinstance(arms, TrapProfile) and arms.once:
        buildings.take_off(play, building, "spent")
    at = f"#{targets[0].number}" if len(targets) == 1 else count(len(targets), "monster")
    return f"{building.name} attacks {at}"


def _splash(play: Play, caught: tuple[str, ...]) -> None:
    asked, *later = play.game.splashes
    play.set(splashes=tuple(later))
    tower = play.game.building(asked.tower)
    arms = play.game.arms(tower)
    victims = [key for key in caught if key != asked.target.id]
    if play.game.rules.splash == "all" and asked.target.id in play.game.monsters:
        victims.append(asked.target.id)
    for monster in play.game.chosen(victims):
        profile = play.game.profile_of(monster)
        rolls = calculations.strike(play.game.rules, arms, profile, splash=True)
        _roll(play, tower, arms, monster, rolls, splash=True)


def report_splash(play: Play, action: actions.ReportSplash) -> str:
    if not play.game.question:
        raise WrongPhase("No splash is waiting.")
    _splash(play, action.caught)
    return "Splash"


def settle_splashes(play: Play) -> None:
    """With no other monster on the table, there is nothing to ask."""
    while (asked := play.game.question) and play.game.monsters.keys() <= {asked.target.id}:
        _splash(play, ())


def hand_over_splashes(play: Play) -> None:
    """The players roll the open ones themselves, and report their wounds."""
    for asked in play.game.splashes:
        tower = play.game.building(asked.tower)
        play.put_building(tower.replace(handed=(*tower.handed, asked.target.id)))
    play.set(splashes=())


def report_wound(play: Play, action: actions.ReportWound) -> str:
    building, _ = _ready(play, action.building)
    monster = play.game.unit(action.monster)
    why_not = why_not_splash if action.splash else why_not_wound
    refuse(why_not(play.game, building, monster))
    play.set(reported=True)
    field = "splashed" if action.splash else "wounded"
    play.put_building(building.replace(**{field: (*getattr(building, field), monster.id)}))
    damage.wound(play, monster, building.source, _cause(building, action.splash))
    return f"{building.name} {'splashed' if action.splash else 'wounded'} #{monster.number}"


def report_effect(play: Play, action: actions.ReportEffect) -> str:
    building, arms = _ready(play, action.building)
    monster = play.game.unit(action.monster)
    refuse(why_not_affect(play.game, building, monster))
    assert arms.effect
    play.set(reported=True)
    play.put_building(building.replace(affected=(*building.affected, monster.id)))
    damage.inflict(play, monster, arms, building.source)
    return f"#{monster.number} is {STATUSES[arms.effect.kind].adjective}"


def spend_trap(play: Play, action: actions.SpendTrap) -> str:
    trap, arms = _ready(play, action.building)
    if not (isinstance(arms, TrapProfile) and arms.once):
        raise Refused(f"{trap.name} is never used up.")
    buildings.take_off(play, trap, "spent")
    return f"Use up {trap.name}"
