"""The enemy turn and the defender turn."""

from companion.defence import markers
from companion.defence.play import SwitchPutOff
from companion.engine.errors import Refused, refuse
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.events import Noted
from companion.engine.rules.play import switch_dice
from companion.engine.words import count
from . import actions, calculations, waves
from .combat import arrivals, damage, lives
from .events import Leaked, LeftEmptyHanded, TowerStunned, TurnBegan
from .play import Play
from .state import Creep, CreepStun, EnemyTurnEnds, Game, RoundEnds, Tower
from .variants import flags


def start_wave(play: Play, _: actions.StartWave) -> str:
    waves.require_known(play, "start a wave")
    if play.game.picking:
        raise Refused(f"{play.game.variant.commander} has yet to pick this wave.")
    for key, lane in play.game.lanes.items():
        if lane.sent:
            play.change_lane(key, queue=lane.coming, sent=())
    play.set(turn=0, freed=())
    _begin_enemy_turn(play)
    return f"Start wave {play.game.wave}"


def _begin_enemy_turn(play: Play) -> None:
    play.set(phase="enemy", turn=play.game.turn + 1)
    if play.logged:
        play.tell(TurnBegan(wave=play.game.wave, turn=play.game.turn, side="enemy"))
    for lane in sorted(play.game.lanes):
        arrivals.place_next(play, lane)


def roll_headings(play: Play) -> None:
    """Give a direction to each creep that moves at random this turn and has none yet."""
    game = play.game
    random = game.rules.heading == "random" and game.app_dice
    if random and game.phase == "enemy" and not game.agenda:
        for creep in game.units_in_order():
            if creep.heading is None and not (creep.loses_turn or creep.flag):
                play.put_units(creep.replace(heading=play.throw("movement", 12)[0]))


def why_not_leak(game: Game, creep: Creep) -> str:
    return f"{game.called(creep)} has lost this turn, so it stays put." if creep.loses_turn else ""


def report_leaks(play: Play, action: actions.ReportLeaks) -> str:
    play.require("report a creep getting through", "enemy")
    leaked = play.game.chosen(action.creeps)
    if not leaked:
        raise Refused("Mark the creeps that reached the objective first.")
    for creep in leaked:
        refuse(why_not_leak(play.game, creep))
    # Errands are settled first: a creep that is beaten to the last flag has not reached the exit.
    errands = [(creep, flags.errand(play.game, creep)) for creep in leaked]
    flags.take(play, [creep for creep, errand in errands if errand == "take"], action.dropped)
    for creep, errand in errands:
        if errand == "leave":
            play.tell(LeftEmptyHanded(creep=play.game.who(creep)))
        elif errand != "take":
            _cost_a_life(play, creep)
    damage.take_off(
        play, [creep.replace(flag=False) for creep, errand in errands if errand != "take"]
    )
    who = f"#{leaked[0].number}" if len(leaked) == 1 else count(len(leaked), "creep")
    done = {_DONE[errand] for _, errand in errands}
    return f"{who} {done.pop() if len(done) == 1 else 'arrived'}"


_DONE = {"leak": "got through", "take": "took a flag", "steal": "stole a flag", "leave": "left"}


def _cost_a_life(play: Play, creep: Creep) -> None:
    lane, side = play.lane(creep.lane), play.game.side(creep.lane)
    left = max(0, lane.lives - 1)
    play.tell(
        Leaked(creep=play.game.who(creep), lane=creep.lane, lives=left, flag=creep.flag, side=side)
    )
    owed = bool(play.game.first_ending) and not lane.lives
    play.change_lane(creep.lane, leaks=lane.leaks + 1, overrun=lane.overrun + owed)
    lives.set_lives(play, creep.lane, left)


def hold_back(play: Play, action: actions.HoldBack) -> str:
    play.require("skip summoning or unloading", "enemy")
    creep = play.game.unit(action.creep)
    name = play.game.called(creep)
    if not calculations.due_units(play.game, creep):
        raise Refused(f"{name} has nothing to summon or unload this turn.")
    play.put_units(creep.replace(holding=action.hold))
    label = f"{name} {'keeps' if action.hold else 'places'} its units this turn"
    play.tell(Noted(text=label))
    return label


def stuns_due(game: Game) -> list[CreepStun]:
    return [
        CreepStun(creep=game.called(creep), range=inches, lane=creep.lane)
        for creep in game.units_in_order()
        for inches in game.profile_of(creep).stun_ranges
        if not creep.loses_turn
    ]


def stuns_to_report(game: Game) -> list[CreepStun]:
    """Those that the players roll for. They name only the towers hit, so a miss costs no tap."""
    rolling = game.phase == "enemy" and not (game.app_dice or game.agenda)
    return [attack for attack in stuns_due(game) if in_reach(game, attack)] if rolling else []


def switch(play: Play, action: SwitchDice) -> str:
    """The app must not roll a stun that really missed. A second switch says none was rolled."""
    if action.app_dice and stuns_to_report(play.game) and not play.game.switching:
        play.set(switching=True)
        play.tell(SwitchPutOff(reported=False))
        return "Switch to app dice after this turn"
    play.set(switching=False)
    return switch_dice(play, action)


def in_reach(game: Game, attack: CreepStun) -> list[Tower]:
    return [tower for tower in game.towers_in_order() if game.reaches(tower, attack.lane)]


def stun(play: Play, tower: Tower, by: str) -> None:
    play.put_tower(tower.replace(stunned=True))
    play.tell(TowerStunned(tower=tower.source, by=by))


def _stun_reported(play: Play, action: actions.EndEnemyTurn) -> None:
    game, reported = play.game, stuns_to_report(play.game)
    if len(set(action.stunned)) > len(reported):
        raise Refused(f"The creeps can stun at most {count(len(reported), 'tower')} this turn.")
    hit = [game.tower(key) for key in dict.fromkeys(action.stunned)]
    for tower in hit:
        attacks = [attack for attack in reported if game.reaches(tower, attack.lane)]
        lane = game.players[tower.owner].lane
        if sum(game.reaches(other, lane) for other in hit) > len(attacks):
            most = count(len(attacks), "tower")
            raise Refused(f"The creeps on {game.side(lane)}'s map can stun at most {most}.")
        stunners = {attack.creep for attack in attacks}
        stun(play, tower, min(stunners) if len(stunners) == 1 else "A creep")


def end_enemy_turn(play: Play, action: actions.EndEnemyTurn) -> str:
    play.require("end the enemy turn", "enemy")
    game = play.game
    if action.stunned:
        _stun_reported(play, action)
    children = []
    for creep in game.units_in_order():
        if creep.stock and not creep.holding and (due := calculations.due_units(game, creep)):
            children += [damage.children_of(game, creep, *brood) for brood in due.items()]
            stock = {kind: left - len(due.get(kind, ())) for kind, left in creep.stock.items()}
            play.put_units(creep.replace(stock=stock))
    if first := (*children, *(stuns_due(game) if game.app_dice else ())):
        play.set(agenda=(*first, EnemyTurnEnds()))
    else:
        begin_defender_turn(play)
    return "End enemy turn"


def begin_defender_turn(play: Play) -> None:
    for creep in play.game.units_in_order():
        if creep.holding or creep.heading:
            creep = creep.replace(holding=False, heading=None)
            play.put_units(creep)
        if creep.statuses:
            for held in creep.statuses_in_order():
                if not held.kind.counts_ticks:
                    creep = damage.count_down(play, creep, held)
    play.set(phase="defender")
    if play.game.switching:
        switch(play, SwitchDice(app_dice=True))
    lives.settle(play)  # a contest may have been waiting for the enemy turn to end
    if not (play.game.creeps or play.game.result):  # with nothing to shoot at, it is passed over
        play.set(agenda=(RoundEnds(release=play.game.freed),))
    elif play.logged:
        play.tell(TurnBegan(wave=play.game.wave, turn=play.game.turn, side="defender"))


def end_turn(play: Play, _: actions.EndTurn) -> str:
    play.require("end the defender turn", "defender")
    ending = RoundEnds(release=play.game.freed)
    damage.tick(play)
    if play.game.agenda:  # the ticks' explosions and children come first
        play.set(agenda=(*play.game.agenda, ending))
    else:
        end_round(play, ending)
    return "End defender turn"


def end_round(play: Play, step: RoundEnds) -> None:
    game = play.game
    cleared = not game.creeps and not any(lane.queue for lane in game.lanes.values())
    if cleared or game.rules.income == "round":
        incomes: dict[str, int] = {}
        for tower in game.towers.values():
            if (income := game.profile_of(tower).has("income")) and not game.is_out(tower.owner):
                incomes[tower.owner] = incomes.get(tower.owner, 0) + income
        for player in sorted(incomes):
            play.pay(player, incomes[player], "income")
    spent = (tower for tower in game.towers.values() if tower.fired or tower.stunned)
    if ready := {tower.id: tower.replace(fired=(), stunned=False) for tower in spent}:
        play.set(towers=game.towers | ready)
    markers.count_down(play)
    if cleared:
        waves.finish(play)
    else:
        # A number freed by a tick rests too, or one tap would say "remove #1" and "place #1".
        if step.release:
            play.set(freed=tuple(number for number in game.freed if number not in step.release))
        _begin_enemy_turn(play)


def next_step(game: Game) -> Action:
    """The action that moves the game on, when no question is open."""
    if game.result:
        return actions.PlayOn()
    if game.phase == "enemy":
        return actions.EndEnemyTurn()
    if game.phase == "defender":
        return actions.EndTurn()
    if game.picking:
        return actions.RollWaveAgain()
    return actions.RevealWave() if game.power is None else actions.StartWave()
