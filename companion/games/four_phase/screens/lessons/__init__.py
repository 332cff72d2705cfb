"""The lessons that teach Four-Phase during a first game, and when each is due.

Whatever bears on where a building should stand is taught as it is bought, before it is fixed there.
"""

from collections.abc import Callable
from functools import partial

from companion.defence.lessons import CROWD
from companion.engine.table.lessons import Lesson
from ...content.profiles import EFFECTS, Arms, EffectKind, TowerProfile
from ...rules import calculations
from ...rules.state import MONSTER_STEPS, Game, Step
from . import basics, buildings
from .examples import built, built_towers, built_traps

_IsDue = Callable[[Game], bool]


def has_room_for_lessons(game: Game) -> bool:
    return not game.result and (len(game.monsters) <= CROWD or _is_setting_up(game))


def _is_setting_up(game: Game) -> bool:
    first_step = "building" if game.rules.first_round == "build" else "movement"
    return game.turn == 1 and game.step == first_step


def _in_step(step: Step, condition: Callable[[Game], object] = lambda _: True) -> _IsDue:
    """Return the test for a lesson that is due in this step, if the condition holds too."""
    return lambda game: game.step == step and bool(condition(game))


def _has_tower_with(feature: Callable[[TowerProfile], object]) -> _IsDue:
    return lambda game: any(map(feature, built_towers(game)))


def _has_lasting_trap(game: Game) -> bool:
    return any(not trap.once for trap in built_traps(game))


def _has_one_use_trap(game: Game) -> bool:
    return any(trap.once for trap in built_traps(game))


def _may_fire_a_trap(game: Game) -> bool:
    return game.step in MONSTER_STEPS and _has_one_use_trap(game)


def _has_gate(game: Game) -> bool:
    return bool(built(game, "gates"))


def _effect_is_due(kind: EffectKind, game: Game) -> bool:
    """Say whether a building may land this effect, or the shop should show that one could slow."""
    if game.step == "building":
        return kind == "slow" and game.wave > 2
    attackers: list[Arms] = []
    if game.step == "movement":
        attackers += built_traps(game)
    elif game.step == "combat":
        attackers += built_towers(game)
    return any(arms.effect and arms.effect.kind == kind for arms in attackers)


def _has_killed(game: Game) -> bool:
    return any(player.kills for player in game.players.values())


def _turns_are_due(game: Game) -> bool:
    """Say whether play has begun: something is built, or the first turn is over."""
    return game.step in ("building", "end") and (game.turn > 1 or bool(game.buildings))


def _levels_are_due(game: Game) -> bool:
    """Say whether a level can be paid for, or else it is time to think of saving for one."""
    for building in game.buildings.values():
        price = calculations.level_price(game, building)
        if price is not None and (game.wave > 1 or price <= game.players[building.owner].gold):
            return True
    return False


LESSONS: tuple[Lesson[Game], ...] = (
    Lesson("idea", lambda game: _is_setting_up(game) and not game.buildings, basics.idea),
    Lesson("things", _is_setting_up, basics.things),
    Lesson("table", _is_setting_up, basics.table),
    Lesson("buying", _in_step("building", lambda game: game.wave == 1), basics.buying),
    Lesson("shop", _in_step("building", lambda game: game.wave == 1), basics.shop),
    Lesson("area", _in_step("building", _has_tower_with(lambda tower: tower.area)), buildings.area),
    Lesson("placing", _in_step("building", built_towers), basics.placing),
    Lesson("lasting-trap", _in_step("building", _has_lasting_trap), buildings.lasting_trap),
    Lesson("one-use-trap", _in_step("building", _has_one_use_trap), buildings.placing_one_use_trap),
    Lesson("placing-gate", _in_step("building", _has_gate), buildings.placing_gate),
    Lesson("poison-roll", _in_step("poison"), buildings.poison_roll),
    Lesson("shaking-off", _in_step("resistance"), buildings.shaking_off),
    Lesson("moving", _in_step("movement"), basics.moving),
    Lesson("row", _in_step("movement"), basics.row),
    Lesson("firing", _may_fire_a_trap, buildings.firing_one_use_trap),
    Lesson("trap-rolls", _may_fire_a_trap, buildings.one_use_trap_rolls),
    Lesson("gate", _in_step("movement", _has_gate), buildings.attacking_gate),
    Lesson("aiming", _in_step("combat"), basics.aiming),
    Lesson("roll", _in_step("combat"), basics.roll),
    *(
        Lesson(kind, partial(_effect_is_due, kind), partial(buildings.effect, kind))
        for kind in EFFECTS
    ),
    Lesson(
        "splash", _in_step("combat", _has_tower_with(lambda tower: tower.splash)), buildings.splash
    ),
    Lesson("bounty", _has_killed, basics.bounty),
    Lesson("turns", _turns_are_due, basics.turns),
    Lesson("list", lambda game: game.step in ("building", "end") and game.turn > 1, basics.orders),
    Lesson("lives", _in_step("movement", lambda game: game.turn > 1), basics.lives),
    Lesson("levels", _in_step("building", _levels_are_due), basics.levels),
)
