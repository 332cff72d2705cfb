"""Attacks by towers and traps: rolled by the app, or reported by the players.

A building remembers this step's attacks, and the `why_not_` functions judge from that what it may
still do. The app records every attack that it rolls. Players report only successes, so a report is
refused only if no run of real dice could have produced it.

A building's "arms" are the stats that it attacks with: a trap's profile, or a tower's at its level.

The app cannot see the table, so when it rolls a hit that splashes, it asks who else is in range.
The question waits in `Game.splashes` until `report_splash` answers it.
"""

from collections import Counter

from companion.engine.errors import Refused, WrongPhase, refuse
from companion.engine.words import count
from ..content.effects import STATUSES
from ..content.profiles import Arms, TowerProfile, TrapProfile
from . import actions, buildings, calculations, damage
from .calculations import Strike
from .events import Cause
from .monsters import GATES_ONLY_IN_MOVEMENT
from .play import Play
from .state import MONSTER_STEPS, Building, Game, Monster, Splashing


def why_not_now(game: Game, building: Building) -> str:
    """Return why this building takes no part in the present step, or "" if it does."""
    if building.kind == "towers":
        if game.step != "combat":
            return "Towers attack only in the Combat phase."
    elif building.kind == "gates":
        if game.step != "movement":
            return GATES_ONLY_IN_MOVEMENT
    elif game.roster.traps[building.profile].once:
        if game.step not in MONSTER_STEPS:
            return f"{building.name} can be used only in the Monsters phase."
    elif game.step != "movement":
        return f"{building.name} fires only while the monsters move."
    return ""


def has_one_target(arms: Arms) -> bool:
    """Return whether this is a single-target tower, rather than an area tower or a trap."""
    return isinstance(arms, TowerProfile) and not arms.area


def fires_once(game: Game, building: Building) -> bool:
    """Return whether this is a one-use trap."""
    return building.kind == "traps" and game.roster.traps[building.profile].once


def _has_splash(arms: Arms) -> bool:
    return isinstance(arms, TowerProfile) and arms.splash is not None


def why_not_attack(game: Game, building: Building, monster: Monster) -> str:
    """Return why a building cannot make another attack on this monster, or "" if it can."""
    arms = game.arms(building)
    if isinstance(arms, TrapProfile) and not arms.once:
        if calculations.move(game, monster) == 0:
            return f"{game.called(monster)} does not move, so it crosses no trap."
    elif has_one_target(arms):
        if calculations.attacks_left(game, building) == 0:
            return f"{building.name} has made all its attacks."
    elif monster.id in building.rolled + building.wounded + building.affected:
        return f"{building.name} has already attacked {game.called(monster)}."
    return ""


def why_not_wound(game: Game, building: Building, monster: Monster) -> str:
    """Return why the players cannot report this wound, or "" if they can."""
    if building.wounded.count(monster.id) < building.affected.count(monster.id):
        return ""  # it belongs to an attack whose effect was reported first
    return why_not_attack(game, building, monster)


def why_not_affect(game: Game, building: Building, monster: Monster) -> str:
    """Return why the players cannot report that the effect landed, or "" if they can."""
    if not game.arms(building).effect:
        return f"{building.name} has no effect."
    if building.affected.count(monster.id) < building.wounded.count(monster.id):
        return ""  # it belongs to an attack whose wound was reported first
    if game.rules.effects == "wound":
        return "At this table an effect needs a wound first."
    return why_not_attack(game, building, monster)


def why_not_splash(game: Game, tower: Building, monster: Monster) -> str:
    """Return why the players cannot report a splash wound on this monster, or "" if they can."""
    arms = game.arms(tower)
    if not (isinstance(arms, TowerProfile) and arms.splash):
        return f"{tower.name} has no splash."
    if tower.splashed.count(monster.id) >= _most_real_splashes(game, tower, arms, monster):
        return f"{tower.name} has no splash left that could reach {game.called(monster)}."
    return ""


def _most_real_splashes(game: Game, tower: Building, arms: TowerProfile, monster: Monster) -> int:
    """Return how many of a tower's hits in this step could splash a monster with real dice."""
    attacks_made = calculations.attacks_made(tower)
    # An area tower attacks each monster once, those that it has since killed included.
    hits = len({*game.monsters, *attacks_made, *tower.splashed}) if arms.area else arms.attacks
    finished_by_app = Counter(tower.rolled) - Counter(tower.handed)  # their splashes are rolled
    hits -= finished_by_app.total()
    if game.rules.splash == "others":
        # A hit on this monster does not splash it.
        left_to_players = attacks_made - finished_by_app
        hits -= left_to_players[monster.id]
    return hits


def _attacker(play: Play, key: str) -> tuple[Building, Arms]:
    """Return the building with this id and its arms, or refuse if it cannot attack in this step."""
    building = play.game.building(key)
    arms = play.game.arms(building)
    if reason := why_not_now(play.game, building):
        raise WrongPhase(reason)
    return building, arms


def _cause(building: Building, *, splash: bool) -> Cause:
    if splash:
        return "splash"
    return "trap" if building.kind == "traps" else "hit"


def _roll(
    play: Play,
    building: Building,
    arms: Arms,
    monster: Monster,
    rolls: Strike,
    *,
    splash: bool = False,
) -> bool:
    """Roll one whole attack, and return whether it hit."""
    hit = rolls.hit is None or play.throw("to hit", rolls.hit.need)
    wounds = hit and play.throw("to wound", rolls.wound.need)
    survives = monster.wounds > 1 or not wounds
    effect = None if splash else arms.effect
    lands = False
    if effect and survives:
        may_land = hit if play.game.rules.effects == "any-hit" else wounds
        if may_land:
            lands = play.throw(f"for {effect.kind}", effect.difficulty, low=True)
    if play.logged:
        verdict = _verdict(hit=hit, wounds=wounds, survives=survives)
        if effect and lands:
            verdict += f", {STATUSES[effect.kind].adjective}"
        name = play.game.called(monster)
        play.tell_throws(f"Splash on {name}" if splash else name, verdict)
    if wounds:
        damage.wound(play, monster, building.source, _cause(building, splash=splash))
    if lands:
        damage.inflict(play, play.game.unit(monster.id), arms, building.source)
    return hit


def _verdict(*, hit: bool, wounds: bool, survives: bool) -> str:
    if not hit:
        return "miss"
    if not survives:
        return "kill"
    return "wound" if wounds else "no wound"


def _roll_volley(play: Play, building: Building, arms: Arms, target: Monster, attacks: int) -> int:
    """Attack one monster until it dies or a hit splashes, and return how many attacks were made."""
    splashes = _has_splash(arms)
    rolls = calculations.strike(play.game.rules, arms, play.game.profile_of(target))
    for attacks_made in range(1, attacks + 1):
        monster = play.game.monsters[target.id]
        hit = _roll(play, building, arms, monster, rolls)
        if hit and splashes:
            question = Splashing(tower=building.id, target=play.game.who(target))
            play.set(splashes=(*play.game.splashes, question))
            return attacks_made
        if target.id not in play.game.monsters:
            return attacks_made
    return attacks


def roll_attack(play: Play, action: actions.RollAttack) -> str:
    building, arms = _attacker(play, action.building)
    targets = play.game.chosen(action.targets)
    is_single_target = has_one_target(arms)
    if not targets:
        raise Refused("Choose a monster first.")
    if is_single_target and len(targets) > 1:
        raise Refused(f"{building.name} attacks one monster at a time.")
    for monster in targets:
        refuse(why_not_attack(play.game, building, monster))
    attacks = 1
    if is_single_target and not action.one_attack:
        attacks = calculations.attacks_left(play.game, building)
    rolled = list(building.rolled)
    for target in targets:
        attacks_made = _roll_volley(play, building, arms, target, attacks)
        rolled += [target.id] * attacks_made
    building = play.game.building(building.id)  # with the kills that it has just made
    play.put_building(building.replace(rolled=tuple(rolled)))
    if fires_once(play.game, building):
        buildings.take_off(play, building, "spent")
    if len(targets) == 1:
        return f"{building.name} attacks #{targets[0].number}"
    return f"{building.name} attacks {count(len(targets), 'monster')}"


def _roll_splash(play: Play, caught: tuple[str, ...]) -> None:
    """Roll the first waiting splash, against the monsters with these ids.

    The house rules, not `caught`, decide whether it also attacks the monster that was hit.
    """
    question, *later = play.game.splashes
    play.set(splashes=tuple(later))
    tower = play.game.building(question.tower)
    arms = play.game.arms(tower)
    target = question.target.id
    victims = [key for key in caught if key != target]
    if play.game.rules.splash == "all" and target in play.game.monsters:
        victims.append(target)
    for monster in play.game.chosen(victims):
        profile = play.game.profile_of(monster)
        rolls = calculations.strike(play.game.rules, arms, profile, splash=True)
        _roll(play, tower, arms, monster, rolls, splash=True)


def report_splash(play: Play, action: actions.ReportSplash) -> str:
    if not play.game.question:
        raise WrongPhase("No splash is waiting.")
    _roll_splash(play, action.caught)
    return "Splash"


def settle_splashes(play: Play) -> None:
    """Roll the waiting splashes that need no answer, since no other monster is on the table."""
    while question := play.game.question:
        if any(key != question.target.id for key in play.game.monsters):
            return
        _roll_splash(play, caught=())


def hand_over_splashes(play: Play) -> None:
    """Leave the waiting splashes to the players, who roll them and report their wounds."""
    for question in play.game.splashes:
        tower = play.game.building(question.tower)
        play.put_building(tower.replace(handed=(*tower.handed, question.target.id)))
    play.set(splashes=())


def report_wound(play: Play, action: actions.ReportWound) -> str:
    building, _ = _attacker(play, action.building)
    monster = play.game.unit(action.monster)
    if action.splash:
        refuse(why_not_splash(play.game, building, monster))
        building = building.replace(splashed=(*building.splashed, monster.id))
        label = f"{building.name} splashed #{monster.number}"
    else:
        refuse(why_not_wound(play.game, building, monster))
        building = building.replace(wounded=(*building.wounded, monster.id))
        label = f"{building.name} wounded #{monster.number}"
    play.set(reported=True)
    play.put_building(building)
    damage.wound(play, monster, building.source, _cause(building, splash=action.splash))
    return label


def report_effect(play: Play, action: actions.ReportEffect) -> str:
    building, arms = _attacker(play, action.building)
    monster = play.game.unit(action.monster)
    refuse(why_not_affect(play.game, building, monster))
    assert arms.effect
    play.set(reported=True)
    play.put_building(building.replace(affected=(*building.affected, monster.id)))
    damage.inflict(play, monster, arms, building.source)
    return f"#{monster.number} is {STATUSES[arms.effect.kind].adjective}"


def spend_trap(play: Play, action: actions.SpendTrap) -> str:
    trap, _ = _attacker(play, action.building)
    if not fires_once(play.game, trap):
        raise Refused(f"{trap.name} is never used up.")
    buildings.take_off(play, trap, "spent")
    return f"Use up {trap.name}"
