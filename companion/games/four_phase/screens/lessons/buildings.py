"""The cards for particular buildings: traps, gates, areas, splash and effects."""

from companion.defence import lessons as defence
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.table.diagram import Arrow, Diagram, Figure, Road, Symbol, Tile, Words
from companion.engine.table.lessons import Card
from companion.engine.words import at_most, count
from ...content import terms
from ...content.effects import STATUSES
from ...content.profiles import LONGEST_RUN, Effect, EffectKind, GateProfile, TrapProfile
from ...rules import calculations
from ...rules.state import Game
from .examples import a_monster, a_trap, all_arms, profile_ids, tower_with


def _on_the_road(monster: Appearance, building: Appearance) -> Diagram:
    return (
        Road([(0, 54), (200, 54)]),
        Figure(monster, (40, 54)),
        Arrow((64, 54), (108, 54), "red"),
        Figure(building, (138, 54), size=48),
    )


def _rolling_back(monster: Appearance, trap: Appearance) -> Diagram:
    """Return a one-use trap that sweeps its straight, and misses a monster round the bend."""
    return (
        Road([(22, 0), (22, 72), (200, 72)]),
        Figure(monster, (22, 22), size=28),
        Figure(monster, (72, 72), size=28),
        Figure(monster, (112, 72), size=28),
        Figure(trap, (162, 72), size=40),
        Arrow((162, 42), (48, 42), "orange"),
        Words("hits both", (110, 22), "orange"),
    )


def _how_traps_wound(game: Game) -> str:
    if game.app_dice:
        return "Tap its square for each, and then the gold button to roll."
    return "Roll one die for each. If you reach the number on its square, tap that."


def lasting_trap(game: Game) -> Card | None:
    trap = a_trap(game, once=False)
    if trap is None:
        return None
    text = (
        f"Lay {trap.name} on the route, ahead of the monsters. It stays there, and strikes every"
        f" monster that walks onto it or over it. {_how_traps_wound(game)}"
    )
    diagram = _on_the_road(a_monster(game).appearance, trap.appearance)
    return Card("A trap that stays", text, diagram, (terms.TRAP, terms.WOUNDS))


def placing_one_use_trap(game: Game) -> Card | None:
    trap = a_trap(game, once=True)
    if trap is None:
        return None
    text = (
        f"Lay {trap.name} on the route, at the far end of a long straight. When you fire it, it"
        f" hits every monster from there back to the last bend, up to {distance(LONGEST_RUN)} away."
        " A gate does not stop it. Walking over it does nothing."
    )
    diagram = _rolling_back(a_monster(game).appearance, trap.appearance)
    return Card("A one-use trap", text, diagram, (terms.TRAP,))


def firing_one_use_trap(game: Game) -> Card | None:
    trap = a_trap(game, once=True)
    if trap is None:
        return None
    text = (
        f"You may fire {trap.name} at any moment of the Monsters phase, even when only some have"
        " moved, or save it for another turn. It hits every monster on its straight, with no roll"
        " to hit."
    )
    diagram = _rolling_back(a_monster(game).appearance, trap.appearance)
    return Card("Firing the trap", text, diagram, (terms.TRAP,))


def one_use_trap_rolls(game: Game) -> Card | None:
    trap = a_trap(game, once=True)
    if trap is None:
        return None
    text = f"When you fire {trap.name}, see which monsters it wounds. {_how_traps_wound(game)}"
    if not game.app_dice:
        text += " If you had nothing to tap, tap “Use up” at the top."
    diagram = _rolling_back(a_monster(game).appearance, trap.appearance)
    return Card("The trap wounds", text, diagram, (terms.TRAP, terms.WOUNDS))


def _a_gate(game: Game) -> GateProfile | None:
    return next((game.roster.gates[key] for key in profile_ids(game, "gates")), None)


def placing_gate(game: Game) -> Card | None:
    gate = _a_gate(game)
    if gate is None:
        return None
    text = (
        f"Stand {gate.name} across the route, where your towers can reach. Every monster must stop"
        " at it, even one with wings. It does not block the view."
    )
    diagram = _on_the_road(a_monster(game).appearance, gate.appearance)
    return Card("A gate", text, diagram, (terms.GATE,))


def attacking_gate(game: Game) -> Card | None:
    gate = _a_gate(game)
    if gate is None:
        return None
    if game.app_dice:
        what_to_do = "Tap the gate's square for each, and the app rolls."
    else:
        what_to_do = "Roll one die for each. If you reach the number on its square, tap that."
    text = (
        "After the move and any traps, each monster that is held up at the gate attacks it, once"
        f" in every turn. {what_to_do} After {count(gate.wounds, 'wound')} the gate breaks."
        " They walk on next turn."
    )
    diagram = _on_the_road(a_monster(game).appearance, gate.appearance)
    return Card("At the gate", text, diagram, (terms.GATE, terms.STRENGTH, terms.TOUGHNESS))


def area(game: Game) -> Card | None:
    tower = tower_with(game, lambda tower: tower.area)
    if tower is None:
        return None
    text = (
        f"{tower.name} picks no target. It attacks every monster that it can see within"
        f" {distance(tower.range)}, with separate rolls for each. Stand it close to the route: the"
        " inside of a bend is best."
    )
    if game.app_dice:
        text += " To attack, tap each one's square, and then the gold button."
    diagram = defence.around_diagram(tower.appearance, a_monster(game).appearance, tower.range)
    return Card("An area", text, diagram, (terms.AREA,))


def splash(game: Game) -> Card | None:
    tower = tower_with(game, lambda tower: tower.splash)
    if tower is None or tower.splash is None:
        return None
    reach = distance(tower.splash.range)
    if game.rules.splash == "all":
        whom = f"every monster within {reach} of the target, and the target too if it lives"
    else:
        whom = f"every other monster within {reach} of the target"
    if game.app_dice:
        what_to_do = "The app asks who is that close, and rolls."
    else:
        what_to_do = "Roll to hit and wound each. If both succeed, tap its splash square."
    text = f"When {tower.name} hits, even with no wound, it also splashes {whom}. {what_to_do}"
    monster = a_monster(game).appearance
    diagram = defence.around_diagram(monster, monster, tower.splash.range)
    return Card("Splash", text, diagram, (terms.SPLASH,))


def _what_follows(landed: Effect) -> str:
    """Return the sentences that say how to show an effect on the table, and what it does."""
    if landed.kind == "knock-down":
        return "Lay it on its back, or give it a yellow marker. Its next move goes on standing up."
    if landed.kind == "poison":
        return "Put a green marker beside it. Poison may wound it each turn, until it recovers."
    slower = distance(landed.amount)
    return f"Put a blue marker beside it. It moves {slower} less until it recovers."


def effect(kind: EffectKind, game: Game) -> Card | None:
    """Return the card for one kind of effect, if any building has it."""
    arms = next((arms for arms in all_arms(game) if arms.effect and arms.effect.kind == kind), None)
    if arms is None or arms.effect is None:
        return None
    status = STATUSES[kind]
    if game.rules.effects == "wound":
        when = f"If {arms.name} wounds a monster and it lives,"
    elif isinstance(arms, TrapProfile):
        when = f"{arms.name} always hits. For each monster that lives, wounded or not,"
    else:
        when = f"If {arms.name} hits a monster and it lives, wounded or not,"
    lands = f"Low is good: on {at_most(arms.effect.difficulty)} it is {status.adjective}"
    if game.app_dice:
        what_to_do = f"the app rolls one more die. {lands}."
    else:
        what_to_do = f"roll one more die. {lands}, so tap that square."
    text = f"{when} {what_to_do} {_what_follows(arms.effect)}"
    monster = a_monster(game).appearance
    diagram = defence.status_diagram(arms.appearance, monster, status.icon, status.colour)
    return Card(status.name, text, diagram, (terms.EFFECT, terms.EFFECTS[kind]))


def poison_roll(game: Game) -> Card:
    if game.app_dice:
        what_to_do = "The gold button rolls for each poisoned monster."
    else:
        what_to_do = (
            "Roll one die for each poisoned monster. If you reach the number on its square, tap"
            " that. Then tap the gold button."
        )
    text = f"Before the monsters move, poison tries to wound. {what_to_do}"
    diagram: Diagram = (
        Symbol(STATUSES["poison"].icon, (44, 50), "green", 44),
        Arrow((76, 50), (116, 50), "green"),
        Figure(a_monster(game).appearance, (152, 50), size=48),
    )
    return Card("Poison bites", text, diagram, (terms.EFFECTS["poison"], terms.WOUNDS))


def shaking_off(game: Game) -> Card:
    rolling = (unit for unit in game.units_in_order() if calculations.to_shake_off(game, unit))
    monster = next(map(game.profile_of, rolling), a_monster(game))
    need = max(1, monster.resistance)
    if game.app_dice:
        what_to_do = f"The gold button rolls. {monster.name} needs {at_most(need)}."
    else:
        what_to_do = (
            f"Roll a die for each marker. {monster.name} needs {at_most(need)}: on that, tap its"
            " square and take the marker off."
        )
    text = (
        "A slowed or poisoned monster now tries to recover. This is its resistance roll, and it"
        f" wants a low number. {what_to_do} If it fails, it tries again next turn."
    )
    diagram: Diagram = (
        Figure(monster.appearance, (40, 50), size=48),
        Tile(at_most(need), (136, 36), (60, 32), "blue"),
        Words("recovers", (136, 70)),
    )
    return Card("Shaking it off", text, diagram, (terms.RESISTANCE, *terms.EFFECTS.values()))
