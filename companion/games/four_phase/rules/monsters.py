"""The Monsters phase: poison, resistance, and movement with its gates and exits.

A monster "leaks" when it reaches the exit, which costs the players a life.
"""

from companion.engine.errors import Refused, refuse
from companion.engine.rules.units import BY_NUMBER
from companion.engine.words import count
from ..content.effects import STATUSES
from . import actions, buildings, calculations, damage
from .events import GateWounded, Leaked
from .play import Play
from .state import Game, Monster

GATES_ONLY_IN_MOVEMENT = "Gates are attacked only while the monsters move."


def poison_due(game: Game) -> list[Monster]:
    """Return the monsters whose poison is still to be rolled in this step, in order."""
    due = [
        monster
        for monster in game.monsters.values()
        if "poison" in monster.markers and not monster.acted
    ]
    return sorted(due, key=BY_NUMBER)


def resistance_due(game: Game) -> list[Monster]:
    """Return the monsters that have an effect which they may shake off, in order."""
    due = [
        monster
        for monster in game.monsters.values()
        if monster.markers and calculations.to_shake_off(game, monster)
    ]
    return sorted(due, key=BY_NUMBER)


def _poison_verdict(monster: Monster, *, wounds: bool) -> str:
    if not wounds:
        return "no wound"
    return "wound" if monster.wounds > 1 else "kill"


def roll_poison(play: Play) -> None:
    """Roll the app's dice for all the poison that is due."""
    for monster in poison_due(play.game):
        wounds = play.throw("to wound", calculations.poison(play.game, monster).need)
        verdict = _poison_verdict(monster, wounds=wounds)
        play.tell_throws(f"Poison on {play.game.called(monster)}", verdict)
        if wounds:
            damage.wound(play, monster, monster.markers["poison"].source, "poison")


def report_poison(play: Play, action: actions.ReportPoison) -> str:
    play.require_step(
        "poison", "Poison wounds only while poison is rolled, as the Monsters phase begins."
    )
    monster = play.game.unit(action.monster)
    if "poison" not in monster.markers:
        raise Refused(f"{play.game.called(monster)} is not poisoned.")
    if monster.acted:
        raise Refused(f"Poison has already wounded {play.game.called(monster)} this turn.")
    play.set(reported=True)
    damage.wound(play, monster.replace(acted=True), monster.markers["poison"].source, "poison")
    return f"Poison wounded #{monster.number}"


def roll_resistance(play: Play) -> None:
    """Roll the app's dice for every effect that a monster may shake off."""
    for monster in resistance_due(play.game):
        resistance = play.game.profile_of(monster).resistance
        for kind in calculations.to_shake_off(play.game, monster):
            shaken_off = play.throw("to resist", resistance, low=True)
            subject = f"{STATUSES[kind].name} on {play.game.called(monster)}"
            play.tell_throws(subject, "shaken off" if shaken_off else "stays")
            if shaken_off:
                monster = damage.end_effect(play, monster, kind)


def shake_off(play: Play, action: actions.ShakeOff) -> str:
    play.require_step(
        "resistance",
        "Effects are shaken off only while resistance is rolled, in the Monsters phase.",
    )
    monster = play.game.unit(action.monster)
    effect_name = STATUSES[action.effect].name.lower()
    if action.effect not in calculations.to_shake_off(play.game, monster):
        raise Refused(f"{play.game.called(monster)} has no {effect_name} that it can shake off.")
    play.set(reported=True)
    damage.end_effect(play, monster, action.effect)
    return f"#{monster.number} shook off {effect_name}"


def begin_movement(play: Play) -> None:
    """Fix this turn's move for each monster with a marker, and stand up the knocked down."""
    game = play.game
    paced = {
        key: monster.replace(pace=calculations.next_move(game, monster))
        for key, monster in game.monsters.items()
        if monster.markers
    }
    if paced:
        play.set(monsters=game.monsters | paced)
    fallen = [monster for monster in paced.values() if "knock-down" in monster.markers]
    for monster in sorted(fallen, key=BY_NUMBER):
        damage.end_effect(play, monster, "knock-down")


def have_moved(game: Game) -> bool:
    """Return whether this step's moves are over, as an attack on a gate shows them to be."""
    return game.step == "movement" and any(monster.acted for monster in game.monsters.values())


def why_not_attack_gate(game: Game, monster: Monster) -> str:
    """Return why this monster cannot attack a gate, or "" if it can."""
    if "knock-down" in monster.markers:
        return f"{game.called(monster)} is knocked down, so it cannot attack."
    if monster.acted:
        return f"{game.called(monster)} has already attacked a gate this turn."
    return ""


def attack_gate(play: Play, action: actions.AttackGate) -> str:
    """Roll a monster's attack on a gate, or with real dice take it that the attack wounded."""
    play.require_step("movement", GATES_ONLY_IN_MOVEMENT)
    game = play.game
    gate = game.building(action.gate)
    monster = game.unit(action.monster)
    if gate.kind != "gates":
        raise Refused("Monsters attack only gates.")
    refuse(why_not_attack_gate(game, monster))
    if game.app_dice:
        wounds = play.throw("to wound", calculations.against_gate(game, monster, gate).need)
        if play.logged:
            verdict = "wound" if wounds else "holds"
            play.tell_throws(f"{game.called(monster)} at {gate.name}", verdict)
    else:
        wounds = True
        play.set(reported=True)
    monsters = {**game.monsters, monster.id: monster.replace(acted=True)}
    if wounds:
        gate = gate.replace(wounds=gate.wounds - 1)
        play.set(monsters=monsters, buildings={**game.buildings, gate.id: gate})
        if play.logged:
            play.tell(GateWounded(gate=gate.source, monster=game.who(monster), wounds=gate.wounds))
        if gate.wounds == 0:
            buildings.take_off(play, gate, "broken")
    else:
        play.set(monsters=monsters)
    return f"#{monster.number} attacks {gate.name}"


def why_not_leak(game: Game, monster: Monster) -> str:
    """Return why this monster cannot reach the exit this turn, or "" if it can."""
    if calculations.move(game, monster) == 0:
        return f"{game.called(monster)} does not move this turn."
    return ""


def _leak(play: Play, monster: Monster) -> None:
    """Take off a monster that has reached the exit, and take a life for it."""
    game = play.game
    lives = max(0, game.lives - 1)
    overrun = game.overrun
    if game.first_ending and game.lives == 0:
        overrun += 1  # the players are playing on, and have no life left to lose
    play.tell(Leaked(monster=game.who(monster), lives=lives))
    play.take_off(monster)
    play.set(leaks=game.leaks + 1, overrun=overrun)
    play.set_lives(lives)


def report_leaks(play: Play, action: actions.ReportLeaks) -> str:
    play.require_step("movement", "Monsters reach the exit only while the monsters move.")
    leaked = play.game.chosen(action.monsters)
    if not leaked:
        raise Refused("Mark the monsters that reached the exit first.")
    for monster in leaked:
        refuse(why_not_leak(play.game, monster))
        _leak(play, monster)
    if len(leaked) == 1:
        return f"#{leaked[0].number} got through"
    return f"{count(len(leaked), 'monster')} got through"
