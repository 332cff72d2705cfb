"""The Monsters phase: poison, resistance, and movement with its gates and exits."""

from companion.engine.errors import Refused, refuse
from companion.engine.rules.units import BY_NUMBER
from companion.engine.words import count
from ..content.effects import STATUSES
from . import actions, buildings, calculations, damage
from .events import GateWounded, Leaked
from .play import Play
from .state import Game, Monster


def poison_due(game: Game) -> list[Monster]:
    """Return the monsters whose poison is still to be rolled in this step, in order."""
    due = [m for m in game.monsters.values() if "poison" in m.markers and not m.acted]
    return sorted(due, key=BY_NUMBER)


def resistance_due(game: Game) -> list[Monster]:
    """Return the monsters that have an effect which they may shake off, in order."""
    due = [m for m in game.monsters.values() if m.markers and calculations.to_shake_off(game, m)]
    return sorted(due, key=BY_NUMBER)


def roll_poison(play: Play) -> None:
    for monster in poison_due(play.game):
        wounds = play.throw("to wound", calculations.poison(play.game, monster).need)
        verdict = "no wound" if not wounds else "wound" if monster.wounds > 1 else "kill"
        play.tell_throws(f"Poison on {play.game.called(monster)}", verdict)
        if wounds:
            damage.wound(play, monster, monster.markers["poison"].source, "poison")


def report_poison(play: Play, action: actions.ReportPoison) -> str:
    play.require("Poison wounds", "poison")
    monster = play.game.unit(action.monster)
    if "poison" not in monster.markers:
        raise Refused(f"{play.game.called(monster)} is not poisoned.")
    if monster.acted:
        raise Refused(f"Poison has already wounded {play.game.called(monster)} this turn.")
    play.set(reported=True)
    damage.wound(play, monster.replace(acted=True), monster.markers["poison"].source, "poison")
    return f"Poison wounded #{monster.number}"


def roll_resistance(play: Play) -> None:
    for monster in resistance_due(play.game):
        for kind in calculations.to_shake_off(play.game, monster):
            shaken = play.throw("to resist", play.game.profile_of(monster).resistance, low=True)
            subject = f"{STATUSES[kind].name} on {play.game.called(monster)}"
            play.tell_throws(subject, "shaken off" if shaken else "stays")
            if shaken:
                monster = damage.lift(play, monster, kind)


def shake_off(play: Play, action: actions.ShakeOff) -> str:
    play.require("Effects are shaken off", "resistance")
    monster, name = play.game.unit(action.monster), STATUSES[action.effect].name.lower()
    if action.effect not in calculations.to_shake_off(play.game, monster):
        raise Refused(f"{play.game.called(monster)} has no {name} that it can shake off.")
    play.set(reported=True)
    damage.lift(play, monster, action.effect)
    return f"#{monster.number} shook off {name}"


def begin_movement(play: Play) -> None:
    """Fix each monster's move for this turn, and stand up those that were knocked down."""
    game = play.game
    paced = {
        key: monster.replace(pace=calculations.next_move(game, monster))
        for key, monster in game.monsters.items()
    }
    play.set(monsters=paced)
    fallen = [monster for monster in paced.values() if "knock-down" in monster.markers]
    for monster in sorted(fallen, key=BY_NUMBER):
        damage.lift(play, monster, "knock-down")


def why_not_attack_gate(game: Game, monster: Monster) -> str:
    if "knock-down" in monster.markers:
        return f"{game.called(monster)} is knocked down, so it cannot attack."
    if monster.acted:
        return f"{game.called(monster)} has already attacked a gate this turn."
    return ""


def attack_gate(play: Play, action: actions.AttackGate) -> str:
    play.require("Gates are attacked", "movement")
    game = play.game
    gate, monster = game.building(action.gate), game.unit(action.monster)
    if gate.kind != "gates":
        raise Refused("Monsters attack only gates.")
    refuse(why_not_attack_gate(game, monster))
    wounds = True
    if game.app_dice:
        wounds = play.throw("to wound", calculations.against_gate(game, monster, gate).need)
        if play.logged:
            verdict = "wound" if wounds else "holds"
            play.tell_throws(f"{game.called(monster)} at {gate.name}", verdict)
    else:
        play.set(reported=True)
    monsters = {**game.monsters, monster.id: monster.replace(acted=True)}
    if wounds:
        gate = gate.replace(wounds=gate.wounds - 1)
        play.set(monsters=monsters, buildings={**game.buildings, gate.id: gate})
        if play.logged:
            play.tell(GateWounded(gate=gate.source, monster=game.who(monster), wounds=gate.wounds))
        if not gate.wounds:
            buildings.take_off(play, gate, "broken")
    else:
        play.set(monsters=monsters)
    return f"#{monster.number} attacks {gate.name}"


def why_not_leak(game: Game, monster: Monster) -> str:
    return (
        ""
        if calculations.move(game, monster)
        else f"{game.called(monster)} does not move this turn."
    )


def report_leaks(play: Play, action: actions.ReportLeaks) -> str:
    play.require("Monsters reach the exit", "movement")
    leaked = play.game.chosen(action.monsters)
    if not leaked:
        raise Refused("Mark the monsters that reached the exit first.")
    for monster in leaked:
        refuse(why_not_leak(play.game, monster))
        lives = max(0, play.game.lives - 1)
        play.tell(Leaked(monster=play.game.who(monster), lives=lives))
        play.take_off(monster)
        owed = bool(play.game.first_ending) and not play.game.lives
        play.set(leaks=play.game.leaks + 1, overrun=play.game.overrun + owed)
        play.set_lives(lives)
    who = f"#{leaked[0].number}" if len(leaked) == 1 else count(len(leaked), "monster")
    return f"{who} got out"
