"""The actions that a game of Four-Phase accepts now, leaving out corrections."""

from collections.abc import Iterator

from companion.engine.rules.actions import Action, SwitchDice
from companion.games.four_phase.content.profiles import BUILDINGS, TrapProfile
from companion.games.four_phase.rules import actions, attacks, calculations, monsters
from companion.games.four_phase.rules.next_wave import next_wave
from companion.games.four_phase.rules.state import Building, Game
from .next_wave import wave_changes


def legal_actions(game: Game) -> Iterator[Action]:
    """Yield the actions. For one that takes a set of monsters, only a few sets are given."""
    yield SwitchDice(app_dice=not game.app_dice)
    present = game.units_in_order()
    if game.question:
        ids = tuple(monster.id for monster in present)
        each_alone = [(key,) for key in ids]
        for caught in dict.fromkeys([(), *each_alone, ids]):
            yield actions.ReportSplash(caught=caught)
        return
    if game.result:
        yield actions.PlayOn()
        return
    yield actions.MoveOn()
    if game.more_waves:
        yield actions.RollWaveAgain()
        yield from wave_changes(next_wave(game))
    if game.step == "building":
        yield from _building(game)
    elif game.step == "poison" and not game.app_dice:
        yield from (actions.ReportPoison(monster=m.id) for m in monsters.poison_due(game))
    elif game.step == "resistance" and not game.app_dice:
        for monster in present:
            for kind in calculations.to_shake_off(game, monster):
                yield actions.ShakeOff(monster=monster.id, effect=kind)
    elif game.step == "movement":
        for monster in present:
            if calculations.move(game, monster):
                yield actions.ReportLeaks(monsters=(monster.id,))
    for building in game.buildings_in_order():
        if attacks.why_not_now(game, building):
            continue
        if building.kind == "gates":
            for monster in present:
                if not monsters.why_not_attack_gate(game, monster):
                    yield actions.AttackGate(gate=building.id, monster=monster.id)
        elif game.app_dice:
            yield from _rolls(game, building)
        else:
            yield from _reports(game, building)


def _building(game: Game) -> Iterator[Action]:
    """Yield what can be bought and sold in the Building phase."""
    for key, player in sorted(game.players.items()):
        for kind in BUILDINGS:
            for profile in game.plan.profiles[kind]:
                if game.roster.of(kind)[profile].price <= player.gold:
                    yield actions.Buy(among=kind, profile=profile, player=key)
    for building in game.buildings_in_order():
        price = calculations.level_price(game, building)
        if price is not None and price <= game.players[building.owner].gold:
            yield actions.BuyLevel(building=building.id)
        if game.rules.selling == "half":
            yield actions.Sell(building=building.id)


def _rolls(game: Game, building: Building) -> Iterator[Action]:
    present = game.units_in_order()
    ids = tuple(m.id for m in present if not attacks.why_not_attack(game, building, m))
    single = attacks.has_one_target(game.arms(building))
    for key in ids:
        yield actions.RollAttack(building=building.id, targets=(key,))
        if single and calculations.attacks_left(game, building) > 1:
            yield actions.RollAttack(building=building.id, targets=(key,), one_attack=True)
    if not single and len(ids) > 1:
        yield actions.RollAttack(building=building.id, targets=ids)


def _reports(game: Game, building: Building) -> Iterator[Action]:
    arms = game.arms(building)
    if isinstance(arms, TrapProfile) and arms.once:
        yield actions.SpendTrap(building=building.id)
    for monster in game.units_in_order():
        if not attacks.why_not_wound(game, building, monster):
            yield actions.ReportWound(building=building.id, monster=monster.id)
        if not attacks.why_not_splash(game, building, monster):
            yield actions.ReportWound(building=building.id, monster=monster.id, splash=True)
        if not attacks.why_not_affect(game, building, monster):
            yield actions.ReportEffect(building=building.id, monster=monster.id)
