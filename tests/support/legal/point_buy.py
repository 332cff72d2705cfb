"""What may be done now."""

from collections.abc import Iterator
from itertools import product

from companion.engine.rules.actions import Action, SwitchDice
from companion.games.point_buy.rules import actions, calculations, towers, turns
from companion.games.point_buy.rules.combat import auras
from companion.games.point_buy.rules.next_wave import next_wave
from companion.games.point_buy.rules.state import CreepStun, Explosion, Game, Question
from companion.games.point_buy.rules.turns import next_step
from companion.games.point_buy.rules.variants import command, paths
from companion.games.point_buy.rules.whole_turn import after_moving
from .next_wave import wave_changes


def legal_actions(game: Game) -> Iterator[Action]:
    """Yield the switch of dice, then an action that moves the game on, and then all the rest.

    Where an action takes a set of creeps, this gives none, each one alone, or all.
    """
    yield SwitchDice(app_dice=not game.app_dice)
    if game.question:
        yield from _answers(game, game.question)
        return
    yield next_step(game)
    if game.result:
        return
    yield from _marks(game)
    if game.picking:
        for key in command.on_offer(game):
            if not command.why_not_pick(game, (key,)):
                yield actions.PickWave(queue=(key,))
    elif game.phase in ("setup", "muster") and game.power is not None:
        yield actions.RollWaveAgain()
        if not game.variant.commander:
            yield from wave_changes(next_wave(game))
    if game.phase == "setup":
        yield from _building(game)
    elif game.phase == "enemy":
        yield from _enemy_turn(game)
        yield from whole_turn_actions(game)
    elif game.phase == "defender":
        yield from _attacks(game)


def whole_turn_actions(game: Game) -> Iterator[Action]:
    """Yield the end of the whole turn, and then every shot that may come first in it."""
    yield actions.FinishTurn()
    moved = after_moving(game).state
    for attack in _attacks(moved):
        yield actions.Shoot(roll=moved.app_dice, **attack.model_dump())


def _on_map(game: Game, lane: str) -> tuple[str, ...]:
    return tuple(creep.id for creep in game.creeps_near(lane))


def _answers(game: Game, question: Question) -> Iterator[Action]:
    if isinstance(question, Explosion):
        ids = _on_map(game, question.lane)
        for caught in dict.fromkeys([(), *((key,) for key in ids), ids]):
            yield actions.ReportExplosion(caught=caught)
    elif isinstance(question, CreepStun):
        for tower in (None, *(tower.id for tower in turns.in_reach(game, question))):
            yield actions.ReportCreepStun(tower=tower)
    else:
        for face in range(1, 7):
            yield actions.ReportStartingRoll(faces=(face,) * question.dice)


def _marks(game: Game) -> Iterator[Action]:
    givers = auras.bearers(game)
    for creep in game.units_in_order():
        for aura in auras.offered(creep, givers):
            yield actions.MarkAura(creep=creep.id, aura=aura, inside=aura not in creep.auras)
    for tower in game.towers_in_order():
        if auras.can_be_buffed(game, tower):
            yield actions.MarkBuffed(tower=tower.id, inside=not tower.buffed)


def _building(game: Game) -> Iterator[Action]:
    for player in sorted(game.players):
        for profile in game.plan.towers:
            if not towers.obstacle(game, player, profile, game.roster.towers[profile].cost):
                yield actions.BuyTower(profile=profile, player=player)
        for rival in command.targets(game, player):
            for profile in command.on_offer(game):
                if command.affords(game, player, profile):
                    yield actions.SendCreep(profile=profile, player=player, rival=rival)
    for tower in game.towers_in_order():
        yield actions.SellTower(tower=tower.id)
        for profile, price in towers.upgrades(game, tower).items():
            if not towers.obstacle(game, tower.owner, profile, price):
                yield actions.UpgradeTower(tower=tower.id, profile=profile)


def _enemy_turn(game: Game) -> Iterator[Action]:
    stuns = turns.stuns_to_report(game)
    for key in dict.fromkeys(t.id for attack in stuns for t in turns.in_reach(game, attack)):
        yield actions.EndEnemyTurn(stunned=(key,))
    for creep in game.units_in_order():
        if not creep.loses_turn:
            yield actions.ReportLeaks(creeps=(creep.id,))
        if paths.undecided(game, creep):
            for path in (None, *(path.name for path in game.variant.paths)):
                yield actions.TakePath(creep=creep.id, path=path)
        if calculations.due_units(game, creep):
            yield actions.HoldBack(creep=creep.id, hold=not creep.holding)


def _attacks(game: Game) -> Iterator[Action]:
    attack = actions.RollAttack if game.app_dice else actions.ReportHit
    targets = {lane: _on_map(game, lane) for lane in game.lanes}
    for tower in game.towers_in_order():
        ids = targets[game.players[tower.owner].lane]
        both = calculations.must_pick_element(game.profile_of(tower))
        elements: tuple[actions.Element, ...] = ("burn", "freeze") if both else ("burn",)
        for key in calculations.shots_left(game, tower):
            weapon = game.profile_of(tower).weapon(key)
            ranges = (False, True) if weapon.close else (False,)
            catches = ((), ids) if weapon.blast and len(ids) > 1 else ((),)
            for target, close, element, caught in product(ids, ranges, elements, catches):
                yield attack(
                    tower=tower.id,
                    weapon=key,
                    target=target,
                    close=close,
                    element=element,
                    caught=caught,
                )
