"""The cells of the sheet: the rolls that each column needs against each monster, and their sums.

`buildings.py` says which columns a step has.
"""

from companion.engine.distances import distance
from companion.engine.odds import percent
from companion.engine.words import at_most
from companion.ui.table.sheet.model import Cell, CellLook, Spot
from ...content.effects import STATUSES, effect_line
from ...content.profiles import Arms, EffectKind, TowerProfile
from ...foresight.odds import kill_odds
from ...rules import attacks, calculations, monsters
from ...rules.state import Building, Game, Monster
from .selection import EFFECT, POISON, RESISTANCE, SPLASH, Selection, resisted_effect

_LANDS: dict[EffectKind, tuple[str, ...]] = {
    "poison": ("poisons",),
    "slow": ("slows",),
    "knock-down": ("knocks down", "fells"),
}


def _needs(strike: calculations.Strike) -> str:
    """Return the roll to hit, if there is one, and then the roll to wound."""
    if strike.hit:
        return f"{strike.hit.need}+ {strike.wound.need}+"
    return f"{strike.wound.need}+"


def _outcome(monster: Monster) -> str:
    return "kills" if monster.wounds == 1 else "wounds"


def _look(monster: Monster, *, is_spent: bool) -> CellLook:
    if is_spent:
        return "spent"
    return "kills" if monster.wounds == 1 else "harms"


def _poison_cell(game: Game, monster: Monster) -> Cell | None:
    if "poison" not in monster.markers:
        return None
    caption = "done" if monster.acted else _outcome(monster)
    need = f"{calculations.poison(game, monster).need}+"
    takes_no_tap = monster.acted or game.app_dice  # the gold button rolls the app's dice
    return Cell(need, (caption,), _look(monster, is_spent=takes_no_tap), meaning=game.app_dice)


def _resistance_cell(game: Game, effect: EffectKind, monster: Monster) -> Cell | None:
    if effect not in calculations.to_shake_off(game, monster):
        return None
    name = STATUSES[effect].name.lower()
    need = at_most(game.profile_of(monster).resistance)
    look: CellLook = "spent" if game.app_dice else "affects"
    return Cell(need, (f"{name} ends", name), look, meaning=game.app_dice)


def _gate_cell(game: Game, gate: Building, monster: Monster) -> Cell:
    need = f"{calculations.against_gate(game, monster, gate).need}+"
    look: CellLook = "spent" if monsters.why_not_attack_gate(game, monster) else "harms"
    return Cell(need, ("wounds the gate", "at gate"), look, meaning=game.app_dice)


def _effect_cell(game: Game, building: Building, arms: Arms, monster: Monster) -> Cell | None:
    """Return the cell that reports, with real dice, that a building's effect landed."""
    if not arms.effect:
        return None
    need = at_most(arms.effect.difficulty)
    if calculations.outdone(monster, arms):
        already = f"already {STATUSES[arms.effect.kind].adjective}"
        return Cell(need, (already, "has it"), "spent")
    look: CellLook = "spent" if attacks.why_not_affect(game, building, monster) else "affects"
    captions = _LANDS[arms.effect.kind]
    if game.rules.effects == "wound":
        captions = (f"{captions[0]}, after a wound", *captions)
    return Cell(need, captions, look)


def _splash_cell(game: Game, tower: Building, arms: Arms, monster: Monster) -> Cell:
    """Return the cell that reports, with real dice, a wound by splash."""
    assert isinstance(arms, TowerProfile) and arms.splash
    strike = calculations.strike(game.rules, arms, game.profile_of(monster), splash=True)
    look = _look(monster, is_spent=bool(attacks.why_not_splash(game, tower, monster)))
    splash = f"splash {distance(arms.splash.range)}"
    captions = (f"{splash}, {_outcome(monster)}", splash, "splash")
    return Cell(_needs(strike), captions, look, repeats=True)


def _marking_cell(need: str, meaning: str, *, is_marked: bool) -> Cell:
    if is_marked:
        return Cell(need, ("in range", "in"), "marked", meaning)
    return Cell(need, ("tap if in range", "in range?", "in?"), "unmarked", meaning)


def _asked_cell(selection: Selection, arms: Arms, monster: Monster) -> Cell:
    """Return the cell that marks a monster for the splash that is being asked about."""
    game = selection.game
    assert game.question
    need = _needs(calculations.strike(game.rules, arms, game.profile_of(monster), splash=True))
    if monster.id == game.question.target.id:
        look: CellLook = "marked" if game.rules.splash == "all" else "spent"
        return Cell(need, ("target",), look, meaning="target")
    return _marking_cell(need, "splash", is_marked=monster.id in selection.targets)


def _only_its_wound_is_left(game: Game, building: Building, monster: Monster) -> bool:
    """Return whether a building's last attack has had its effect reported, but not its wound."""
    if game.app_dice or attacks.why_not_wound(game, building, monster):
        return False
    return bool(attacks.why_not_attack(game, building, monster))


def _attack_cell(selection: Selection, building: Building, arms: Arms, monster: Monster) -> Cell:
    """Return the cell of a building's own attack: it reports a wound, rolls, or marks a target."""
    game = selection.game
    need = _needs(calculations.strike(game.rules, arms, game.profile_of(monster)))
    has_one_target = attacks.has_one_target(arms)
    if game.app_dice:
        why_not = game.question or attacks.why_not_attack(game, building, monster)
    else:
        why_not = attacks.why_not_wound(game, building, monster)
    if game.app_dice and not has_one_target and not why_not:
        is_marked = selection.marking == building.id and monster.id in selection.targets
        return _marking_cell(need, "mark", is_marked=is_marked)

    captions: tuple[str, ...] = (_outcome(monster),)
    if selection.device.preferences.odds and not why_not:
        chance = percent(kill_odds(game, building, monster).kill)
        captions = (f"{chance} to kill", chance)
    if _only_its_wound_is_left(game, building, monster):
        captions = ("if it wounded too", "wound too?", "wound?")
    meaning = "roll" if game.app_dice else "report"
    look = _look(monster, is_spent=bool(why_not))
    return Cell(need, captions, look, meaning, repeats=has_one_target)


def cell(selection: Selection, spot: Spot) -> Cell | None:
    """Return what lies at this spot of the sheet, or None if there is nothing to roll."""
    game = selection.game
    monster = game.monsters[spot.creep]
    if spot.tower == POISON:
        return _poison_cell(game, monster)
    if spot.tower == RESISTANCE:
        return _resistance_cell(game, resisted_effect(spot), monster)
    building = game.buildings[spot.tower]
    if building.kind == "gates":
        return _gate_cell(game, building, monster)
    arms = game.arms(building)
    if spot.way == EFFECT:
        return _effect_cell(game, building, arms, monster)
    if spot.way == SPLASH:
        return _splash_cell(game, building, arms, monster)
    if game.question and game.question.tower == building.id:
        return _asked_cell(selection, arms, monster)
    return _attack_cell(selection, building, arms, monster)


def _strike_lines(strike: calculations.Strike) -> list[str]:
    hit = f"To hit {strike.hit.working}" if strike.hit else "It always hits"
    return [hit, f"To wound {strike.wound.working}"]


def _attack_lines(game: Game, building: Building, monster: Monster) -> list[str]:
    """Explain all of a building's rolls at a monster, and give the chance of killing it."""
    arms = game.arms(building)
    profile = game.profile_of(monster)
    lines = _strike_lines(calculations.strike(game.rules, arms, profile))
    if _only_its_wound_is_left(game, building, monster):
        lines.insert(0, "It has hit already. Tap this only if that hit wounded too")
    if arms.effect:
        after = "After a wound" if game.rules.effects == "wound" else "After a hit"
        lines.append(f"{after}: {effect_line(arms.effect)}")
    if isinstance(arms, TowerProfile) and arms.splash:
        whom = "every monster" if game.rules.splash == "all" else "every other monster"
        lines.append(f"A hit splashes {whom} within {distance(arms.splash.range)}:")
        lines += _strike_lines(calculations.strike(game.rules, arms, profile, splash=True))
    chance = percent(kill_odds(game, building, monster).kill)
    return [*lines, f"Chance to kill it with the attacks that are left: {chance}"]


def explain(selection: Selection, spot: Spot) -> list[str]:
    """Return the lines that show how the rolls at this spot were worked out."""
    game = selection.game
    monster = game.monsters[spot.creep]
    if spot.tower == POISON:
        if "poison" not in monster.markers:
            return ["It is not poisoned."]
        return ["Poison always hits", f"To wound {calculations.poison(game, monster).working}"]
    if spot.tower == RESISTANCE:
        resistance = game.profile_of(monster).resistance
        return [f"An effect ends on a d6 at or under its resistance of {resistance}"]
    building = game.buildings[spot.tower]
    if building.kind == "gates":
        working = calculations.against_gate(game, monster, building).working
        return ["A monster next to a gate always hits it", f"To wound {working}"]
    return _attack_lines(game, building, monster)
