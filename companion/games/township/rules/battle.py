"""The battle mission. A turn is moves, then a spell, then an attack."""

from typing import Any, Literal

from companion.engine.errors import Refused, WrongPhase
from companion.engine.rules.abacus import DEFENCE, OFFENCE, SPELL
from companion.engine.rules.events import Noted
from ..content.factions import Role, Stat
from . import actions, calculations, events
from .play import Play
from .state import PLAYERS, QUIET_TURNS, Battle, Boost, Defence, Spell, Strength, opponent
from .turns import end_boost, pass_turn


def _require_battle(play: Play, doing: str) -> Battle:
    """Return the running battle, or refuse if this is not the time for `doing`."""
    play.require(doing, "battle")
    assert play.game.battle
    return play.game.battle


def _change_battle(play: Play, **changes: Any) -> None:
    assert play.game.battle
    play.set(battle=play.game.battle.replace(**changes))


def _name_if_alive(play: Play, player: str, unit: Role) -> str:
    """Return the unit's name, or refuse if it is dead."""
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


def _require_time_to_move(play: Play) -> Battle:
    """Return the running battle, or refuse if it is too late in the turn to move."""
    battle = _require_battle(play, "pay for a move")
    if battle.spell_rolled:
        raise WrongPhase("Moves come before the spell.")
    return battle


def move(play: Play, action: actions.MoveUnit) -> str:
    battle = _require_time_to_move(play)
    name = _name_if_alive(play, play.game.active, action.unit)
    if action.unit in battle.moved:
        raise Refused(f"{name} has already moved in this turn.")
    play.tell_of(play.game.active, events.Moved, unit=action.unit, name=name)
    play.pay_to_move(action.row)
    _change_battle(play, moved=(*battle.moved, action.unit))
    return f"Move {name}"


def use_controller(play: Play, action: actions.UseController) -> str:
    battle = _require_time_to_move(play)
    play.tell_of(play.game.active, events.Moved, unit=None, name="")
    play.pay_to_move(action.row)
    _change_battle(play, controller=battle.controller + 1)
    return "Use the controller"


def roll_spell(play: Play, _: actions.RollSpell) -> str:
    """Roll for a row. If it holds an L3 bead, ask which spell the bead pays for."""
    battle = _require_battle(play, "roll for a spell")
    player = play.game.active
    name = _name_if_alive(play, player, "spellcaster")
    if battle.spell_rolled:
        raise Refused(f"{name} has already rolled in this turn.")
    with play.throw(f"Spell of {name}"):
        row = play.roll("spells", 10, "the spell's row")
    has_bead = play.beads_in(player, row, SPELL) > 0
    _change_battle(play, spell_rolled=True)
    play.tell_of(player, events.SpellRolled, name=name, row=row, found=has_bead)
    if has_bead:
        play.set(question=Spell(player=player, row=row))
    return f"Spell of {name}"


def cast(play: Play, action: actions.CastSpell) -> str:
    question = play.answer(Spell)
    player = question.player
    unit = action.unit
    if not play.beads_in(player, question.row, SPELL):
        raise Refused(f"Row {play.game.row_name(question.row)} no longer holds an L3 bead.")
    if unit == "spellcaster":
        raise Refused("A spell works only on an attacker or a defender.")
    if action.spell == "revive":
        _revive(play, player, unit)
    else:
        _boost(play, player, unit, action.spell)
    play.slide(player, question.row, SPELL, -1, "spell")
    return "Cast a spell"


def _boost(play: Play, player: str, unit: Role, stat: Stat) -> None:
    """Boost a unit's attack for its player's next turn, or its defence for the opponent's."""
    name = _name_if_alive(play, player, unit)
    turns_ahead = 2 if stat == "attack" else 1
    turn = play.game.turn + turns_ahead
    assert play.game.battle
    boost = Boost(player=player, unit=unit, stat=stat, turn=turn)
    _change_battle(play, boosts=(*play.game.battle.boosts, boost))
    play.tell_of(player, events.Boosted, unit=unit, name=name, stat=stat, turn=turn)


def _revive(play: Play, player: str, unit: Role) -> None:
    side = play.side(player)
    killer = opponent(player)
    name = side.faction.unit(unit).name
    if unit not in side.dead:
        raise Refused(f"{name} is alive.")
    play.change_side(player, dead=tuple(role for role in side.dead if role != unit))
    taken_back = play.game.rules.revival == "kill-taken-back"
    if taken_back:
        play.change_side(killer, kills=max(0, play.side(killer).kills - 1))
    play.tell_of(player, events.Revived, unit=unit, name=name, kill_taken_back=taken_back)


def forgo(play: Play, _: actions.ForgoSpell) -> str:
    question = play.answer(Spell)
    play.tell(Noted(text=f"{play.side(question.player).name} cast no spell"))
    return "Cast no spell"


def _strength_without_beads(play: Play, player: str, unit: Role, stat: Stat) -> Strength:
    return Strength(
        player=player,
        unit=unit,
        name=_name_if_alive(play, player, unit),
        multiplier=calculations.multiplier(play.game, player, unit, stat),
        boosted=calculations.is_boosted(play.game, player, unit, stat),
    )


def _roll_strength(play: Play, player: str, unit: Role, stat: Stat) -> Strength:
    """Roll a d10 for a row and a d6 for beads, spend them, and return the unit's strength.

    No more beads are spent than the row's cell holds. An empty cell needs no d6.
    """
    strength = _strength_without_beads(play, player, unit, stat)
    category = OFFENCE if stat == "attack" else DEFENCE
    with play.throw(f"{stat.capitalize()} of {strength.name}"):
        row = play.roll("combat", 10, f"the {stat} row")
        beads = play.beads_in(player, row, category)
        if beads > 0:
            beads = min(beads, play.roll("combat", 6, f"the {stat} beads"))
    play.slide(player, row, category, -beads, stat)
    return strength.replace(row=row, beads=beads)


def attack(play: Play, action: actions.Attack) -> str:
    """Roll an attack, and settle it unless the defender has real dice to roll first."""
    _require_battle(play, "attack")
    player = play.game.active
    enemy = opponent(player)
    if action.unit == "spellcaster":
        raise Refused("A spellcaster cannot attack.")
    target = _strength_without_beads(play, enemy, action.target, "defence")
    attack_strength = _roll_strength(play, player, action.unit, "attack")
    if not attack_strength.beads or action.target == "spellcaster":
        _settle_fight(play, attack_strength, target)
    else:
        play.set(question=Defence(player=enemy, unit=action.target, attack=attack_strength))
        if action.faces is None:
            defend(play, actions.Defend())
    return f"Attack on {target.name}"


def defend(play: Play, _: actions.Defend) -> str:
    question = play.answer(Defence)
    defence_strength = _roll_strength(play, question.player, question.unit, "defence")
    _settle_fight(play, question.attack, defence_strength)
    return "Defend"


def _settle_fight(play: Play, attacker: Strength, defender: Strength) -> None:
    """Compare the strengths and count any kill. Then pass the turn, unless the game is won."""
    combat = play.game.rules.combat
    killed = calculations.kills(attacker, defender, combat)
    play.tell_of(
        attacker.player,
        events.Fought,
        attack=attacker,
        defence=defender,
        combat=combat,
        killed=killed,
    )
    if killed:
        play.change_side(defender.player, dead=(*play.side(defender.player).dead, defender.unit))
        play.change_side(attacker.player, kills=play.side(attacker.player).kills + 1)
        play.tell_of(defender.player, events.Died, unit=defender.unit, name=defender.name)
        _end_battle(play, "kill")
    if play.side(attacker.player).kills < play.game.kills_to_win:
        pass_turn(play, attacked=True)
    else:
        # Should a correction take the win back, play goes on with the other player's income.
        play.set(phase="income", active=defender.player)
        name_winner(play)


def name_winner(play: Play) -> None:
    """Set the winner from the kill counts, or clear it if nobody has enough kills any more."""
    game = play.game
    with_enough_kills = [
        player for player in PLAYERS if game.sides[player].kills >= game.kills_to_win
    ]
    if not with_enough_kills:
        play.set(winner=None)
    elif game.winner not in with_enough_kills:
        winner = with_enough_kills[0]
        play.set(winner=winner)
        play.tell_of(winner, events.Won, kills=game.sides[winner].kills)


def _end_battle(play: Play, why: Literal["kill", "agreed", "quiet"]) -> None:
    assert play.game.battle
    play.tell(events.BattleEnded(why=why))
    for boost in play.game.battle.boosts:
        end_boost(play, boost)
    play.set(battle=None)


def end_turn(play: Play, _: actions.EndTurn) -> str:
    _require_battle(play, "end a turn with no attack")
    pass_turn(play)
    return "End turn"


def break_off(play: Play, action: actions.BreakOff) -> str:
    """End the battle if both agree or it has gone quiet, and otherwise note the offer."""
    battle = play.game.battle
    if not battle:
        raise WrongPhase("No battle is running.")
    name = "" if action.player is None else play.side(action.player).name
    agreed = action.player is None or battle.truce == opponent(action.player)
    if not agreed and battle.quiet < QUIET_TURNS:
        if battle.truce:
            raise Refused("The offer stands until this turn ends.")
        _change_battle(play, truce=action.player)
        play.tell(Noted(text=f"{name} offered to break off the battle"))
        return "Offer to break off"
    _end_battle(play, "agreed" if agreed else "quiet")
    if battle.turn_begun:
        pass_turn(play)
    elif play.game.phase == "battle":
        play.set(phase="mission")
    return "Break off the battle"
