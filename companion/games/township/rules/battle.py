"""The battle mission. A turn is moves, then a spell, then an attack."""

from typing import Any, Literal

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.abacus import DEFENCE, OFFENCE, SPELL
from companion.engine.rules.events import Noted
from ..content.factions import Role
from . import actions, calculations, events
from .play import Play
from .state import PLAYERS, QUIET_TURNS, Battle, Boost, Defence, Spell, Stat, Strength, opponent
from .turns import end_boost, pass_turn


def _battle(play: Play, doing: str) -> Battle:
    play.require(doing, "battle")
    assert play.game.battle
    return play.game.battle


def _change(play: Play, **changes: Any) -> None:
    assert play.game.battle
    play.set(battle=play.game.battle.replace(**changes))


def _living(play: Play, player: str, unit: Role) -> str:
    """Its name, or a refusal."""
    side = play.side(player)
    name = side.faction.unit(unit).name
    if unit in side.dead:
        raise Refused(f"{name} is dead.")
    return name


def start(play: Play, _: actions.StartBattle) -> str:
    play.require("start a battle", "mission")
    play.set(phase="battle", battle=Battle())
    play.tell_of(play.game.active, events.Launched, mission="battle")
    return "Start a battle"


def _moving(play: Play) -> Battle:
    battle = _battle(play, "pay for a move")
    if battle.spell_rolled:
        raise WrongPhase("Moves come before the spell.")
    return battle


def move(play: Play, action: actions.MoveUnit) -> str:
    battle, name = _moving(play), _living(play, play.game.active, action.unit)
    if action.unit in battle.moved:
        raise Refused(f"{name} has already moved in this turn.")
    play.tell_of(play.game.active, events.Moved, unit=action.unit, name=name)
    play.pay_to_move(action.row)
    _change(play, moved=(*battle.moved, action.unit))
    return f"Move {name}"


def use_controller(play: Play, action: actions.UseController) -> str:
    battle = _moving(play)
    play.tell_of(play.game.active, events.Moved, unit=None, name="")
    play.pay_to_move(action.row)
    _change(play, controller=battle.controller + 1)
    return "Use the controller"


def roll_spell(play: Play, _: actions.RollSpell) -> str:
    battle, player = _battle(play, "roll for a spell"), play.game.active
    name = _living(play, player, "spellcaster")
    if battle.spell_rolled:
        raise Refused(f"{name} has already rolled in this turn.")
    with play.throw(f"Spell of {name}"):
        row = play.roll("spells", 10, "the spell's row")
    found = play.held(player, row, SPELL) > 0
    _change(play, spell_rolled=True)
    play.tell_of(player, events.SpellRolled, name=name, row=row, found=found)
    if found:
        play.set(question=Spell(player=player, row=row))
    return f"Spell of {name}"


def cast(play: Play, action: actions.CastSpell) -> str:
    question = play.answer(Spell)
    player, unit = question.player, action.unit
    if not play.held(player, question.row, SPELL):
        raise Refused(f"Row {play.game.row_name(question.row)} no longer holds an L3 bead.")
    if unit == "spellcaster":
        raise Refused("A spell works only on an attacker or a defender.")
    if action.spell == "revive":
        _revive(play, player, unit)
    else:
        name = _living(play, player, unit)
        turn = play.game.turn + (2 if action.spell == "attack" else 1)
        assert play.game.battle
        boost = Boost(player=player, unit=unit, stat=action.spell, turn=turn)
        _change(play, boosts=(*play.game.battle.boosts, boost))
        play.tell_of(player, events.Boosted, unit=unit, name=name, stat=action.spell, turn=turn)
    play.slide(player, question.row, SPELL, -1, "spell")
    return "Cast a spell"


def _revive(play: Play, player: str, unit: Role) -> None:
    side, killer = play.side(player), opponent(player)
    name = side.faction.unit(unit).name
    if unit not in side.dead:
        raise Refused(f"{name} is alive.")
    play.change_side(player, dead=tuple(role for role in side.dead if role != unit))
    taken_back = play.game.rules.revival == "kill-taken-back"
    if taken_back:
        play.change_side(killer, kills=max(0, play.side(killer).kills - 1))
    play.tell_of(player, events.Revived, unit=unit, name=name, kill_taken_back=taken_back)


def forgo(play: Play, _: actions.ForgoSpell) -> str:
    play.tell(Noted(text=f"{play.side(play.answer(Spell).player).name} cast no spell"))
    return "Cast no spell"


def _unrolled(play: Play, player: str, unit: Role, stat: Stat) -> Strength:
    return Strength(
        player=player,
        unit=unit,
        name=_living(play, player, unit),
        multiplier=calculations.multiplier(play.game, player, unit, stat),
        boosted=calculations.is_boosted(play.game, player, unit, stat),
    )


def _rolled(play: Play, player: str, unit: Role, stat: Stat) -> Strength:
    """The lesser of a d6 and the cell is spent. For an empty cell the d6 is not asked for."""
    strength = _unrolled(play, player, unit, stat)
    category = OFFENCE if stat == "attack" else DEFENCE
    with play.throw(f"{stat.capitalize()} of {strength.name}"):
        row = play.roll("combat", 10, f"the {stat} row")
        held = play.held(player, row, category)
        beads = held and min(held, play.roll("combat", 6, f"the {stat} beads"))
    play.slide(player, row, category, -beads, stat)
    return strength.replace(row=row, beads=beads)


def attack(play: Play, action: actions.Attack) -> str:
    _battle(play, "attack")
    player, enemy = play.game.active, opponent(play.game.active)
    if action.unit == "spellcaster":
        raise Refused("A spellcaster cannot attack.")
    target = _unrolled(play, enemy, action.target, "defence")
    blow = _rolled(play, player, action.unit, "attack")
    if not blow.beads or action.target == "spellcaster":
        _settle(play, blow, target)
    else:
        play.set(question=Defence(player=enemy, unit=action.target, attack=blow))
        if action.faces is None:
            defend(play, actions.Defend())
    return f"Attack on {target.name}"


def defend(play: Play, _: actions.Defend) -> str:
    question = play.answer(Defence)
    _settle(play, question.attack, _rolled(play, question.player, question.unit, "defence"))
    return "Defend"


def _settle(play: Play, blow: Strength, guard: Strength) -> None:
    combat = play.game.rules.combat
    killed = calculations.kills(blow, guard, combat)
    play.tell_of(
        blow.player, events.Fought, attack=blow, defence=guard, combat=combat, killed=killed
    )
    if killed:
        play.change_side(guard.player, dead=(*play.side(guard.player).dead, guard.unit))
        play.change_side(blow.player, kills=play.side(blow.player).kills + 1)
        play.tell_of(guard.player, events.Died, unit=guard.unit, name=guard.name)
        _end(play, "kill")
    if play.side(blow.player).kills < play.game.kills_to_win:
        pass_turn(play, attacked=True)
    else:
        # Should a correction take the win back, play goes on with the other player's income.
        play.set(phase="income", active=guard.player)
        name_winner(play)


def name_winner(play: Play) -> None:
    game = play.game
    ahead = [player for player in PLAYERS if game.sides[player].kills >= game.kills_to_win]
    if game.winner not in ahead:
        play.set(winner=ahead[0] if ahead else None)
        if ahead:
            play.tell_of(ahead[0], events.Won, kills=game.sides[ahead[0]].kills)


def _end(play: Play, why: Literal["kill", "agreed", "quiet"]) -> None:
    assert play.game.battle
    play.tell(events.BattleEnded(why=why))
    for boost in play.game.battle.boosts:
        end_boost(play, boost)
    play.set(battle=None)


def end_turn(play: Play, _: actions.EndTurn) -> str:
    _battle(play, "end a turn with no attack")
    pass_turn(play)
    return "End turn"


def break_off(play: Play, action: actions.BreakOff) -> str:
    if not (battle := play.game.battle):
        raise WrongPhase("No battle is running.")
    name = "" if action.player is None else play.side(action.player).name
    agreed = action.player is None or battle.truce == opponent(action.player)
    if not agreed and battle.quiet < QUIET_TURNS:
        if battle.truce:
            raise Refused("The offer stands until this turn ends.")
        _change(play, truce=action.player)
        play.tell(Noted(text=f"{name} offered to break off the battle"))
        return "Offer to break off"
    _end(play, "agreed" if agreed else "quiet")
    if battle.turn_begun:
        pass_turn(play)
    elif play.game.phase == "battle":
        play.set(phase="mission")
    return "Break off the battle"
