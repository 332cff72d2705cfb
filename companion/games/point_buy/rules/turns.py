"""The enemy turn and the defender turn.

A round is an enemy turn and then a defender turn. The end of either may have consequences, such as
children, stuns and explosions, about which people must be asked. Those go on the agenda, followed
by the step that begins the next turn. With none, the next turn begins at once.
"""

from collections.abc import Iterable

from companion.defence import markers
from companion.defence.play import SwitchPutOff
from companion.engine.errors import Refused, refuse
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.events import Noted
from companion.engine.rules.play import switch_dice
from companion.engine.words import count
from . import actions, calculations, waves
from .combat import arrivals, damage, lives
from .events import Leaked, TowerStunned, TurnBegan
from .play import Play
from .state import Children, Creep, CreepStun, EnemyTurnEnds, Game, RoundEnds, Step, Tower
from .variants import flags
from .variants.flag_events import LeftEmptyHanded


def start_wave(play: Play, _: actions.StartWave) -> str:
    waves.require_known(play, "start a wave")
    if play.game.picking:
        raise Refused(f"{play.game.variant.commander} has yet to pick this wave.")
    for key, lane in play.game.lanes.items():
        if lane.sent:
            play.change_lane(key, queue=lane.coming, sent=())
    _begin_enemy_turn(play, turn=1, resting=())
    return f"Start wave {play.game.wave}"


def _begin_enemy_turn(play: Play, turn: int, resting: tuple[int, ...]) -> None:
    """Begin this turn of the wave.

    `resting` are the numbers of creeps that have only just left, which no new creep may take yet.
    """
    play.set(phase="enemy", turn=turn, freed=resting)
    if play.logged:
        play.tell(TurnBegan(wave=play.game.wave, turn=play.game.turn, side="enemy"))
    for lane in sorted(play.game.lanes):
        arrivals.place_group(play, lane)


def roll_headings(play: Play) -> None:
    """Give a direction to each creep that moves at random this turn and has none yet."""
    game = play.game
    app_rolls_them = game.rules.heading == "random" and game.app_dice
    if not app_rolls_them:
        return
    if game.phase != "enemy" or game.agenda:
        return
    for creep in game.units_in_order():
        wanders = not (creep.loses_turn or creep.flag)
        if wanders and creep.heading is None:
            play.put_units(creep.replace(heading=play.face("movement", 12)))


def why_not_leak(game: Game, creep: Creep) -> str:
    """Return why a creep cannot get anywhere this turn, or "" if it can."""
    if creep.loses_turn:
        return f"{game.called(creep)} has lost this turn, so it stays put."
    return ""


def report_leaks(play: Play, action: actions.ReportLeaks) -> str:
    play.require("report a creep getting through", "enemy")
    arrived = play.game.chosen(action.creeps)
    if not arrived:
        raise Refused("Mark the creeps that reached the exit first.")
    for creep in arrived:
        refuse(why_not_leak(play.game, creep))
    # Errands are settled first: a creep that is beaten to the last flag has not reached the exit.
    errands = {creep.id: flags.errand(play.game, creep) for creep in arrived}
    takers = [creep for creep in arrived if errands[creep.id] == "take"]
    leavers = [creep for creep in arrived if errands[creep.id] != "take"]
    flags.take(play, takers, action.dropped)
    for creep in leavers:
        if errands[creep.id] == "leave":
            play.tell(LeftEmptyHanded(creep=play.game.who(creep)))
        else:
            _cost_a_life(play, creep)
    # A stolen flag leaves with its thief, and is not dropped.
    damage.take_off(play, [creep.replace(flag=False) for creep in leavers])
    return arrival_label(arrived, set(errands.values()))


_ERRAND_DONE: dict[flags.Errand, str] = {
    "leak": "got through",
    "take": "took a flag",
    "steal": "stole a flag",
    "leave": "left",
}


def arrival_label(arrived: list[Creep], errands: set[flags.Errand]) -> str:
    """Return the label of a report that these creeps arrived, such as "#2 took a flag"."""
    who = f"#{arrived[0].number}" if len(arrived) == 1 else count(len(arrived), "creep")
    if len(errands) > 1:
        return f"{who} arrived"
    (errand,) = errands
    return f"{who} {_ERRAND_DONE[errand]}"


def _cost_a_life(play: Play, creep: Creep) -> None:
    game = play.game
    lane = play.lane(creep.lane)
    left = max(0, lane.lives - 1)
    side = game.side(creep.lane)
    play.tell(
        Leaked(creep=game.who(creep), lane=creep.lane, lives=left, flag=creep.flag, side=side)
    )
    overrun = lane.overrun
    if game.first_ending and not lane.lives:
        overrun += 1
    play.change_lane(creep.lane, leaks=lane.leaks + 1, overrun=overrun)
    lives.set_lives(play, creep.lane, left)


def hold_back(play: Play, action: actions.HoldBack) -> str:
    play.require("skip summoning or unloading", "enemy")
    creep = play.game.unit(action.creep)
    name = play.game.called(creep)
    if not calculations.due_units(play.game, creep):
        raise Refused(f"{name} has nothing to summon or unload this turn.")
    play.put_units(creep.replace(holding=action.hold))
    if action.hold:
        label = f"{name} keeps its units this turn"
    else:
        label = f"{name} places its units this turn"
    play.tell(Noted(text=label))
    return label


def stuns_due(game: Game) -> list[CreepStun]:
    """Return each attack that the creeps make on towers after this turn's move."""
    profiles = game.roster.creeps
    return [
        CreepStun(creep=game.called(creep), range=inches, lane=creep.lane)
        for creep in game.units_in_order()
        for inches in profiles[creep.profile].stun_ranges
        if not creep.loses_turn
    ]


def stuns_to_report(game: Game) -> list[CreepStun]:
    """Return the stuns that the players are to roll for now, with real dice.

    The players report only the towers that were hit, so a miss costs no tap.
    """
    players_roll = game.phase == "enemy" and not game.app_dice
    if not players_roll or game.agenda:
        return []
    return [attack for attack in stuns_due(game) if in_reach(game, attack)]


def switch(play: Play, action: SwitchDice) -> str:
    """Switch the dice. A switch to app dice waits while the players have stuns to report.

    Otherwise the app would roll again a stun that had missed with real dice. Asking a second time
    means that no stun was rolled, and switches at once.
    """
    may_have_rolled = bool(stuns_to_report(play.game)) and not play.game.switching
    if action.app_dice and may_have_rolled:
        play.set(switching=True)
        play.tell(SwitchPutOff(reported=False))
        return "Switch to app dice after this turn"
    play.set(switching=False)
    return switch_dice(play, action)


def in_reach(game: Game, attack: CreepStun) -> list[Tower]:
    """Return the towers on the same map as a stun. Only the players can measure its range."""
    return [tower for tower in game.towers_in_order() if game.reaches(tower, attack.lane)]


def stun(play: Play, tower: Tower, by: str) -> None:
    play.put_tower(tower.replace(stunned=True))
    play.tell(TowerStunned(tower=tower.source, by=by))


def possible_stuns(game: Game, tower_ids: Iterable[str]) -> tuple[str, ...]:
    """Return as many of these towers, from the first, as the players' rolls could have stunned."""
    unused = stuns_to_report(game)
    stunned = []
    for key in dict.fromkeys(tower_ids):
        tower = game.towers.get(key)
        reaching = [attack for attack in unused if tower and game.reaches(tower, attack.lane)]
        if reaching:
            unused.remove(reaching[0])
            stunned.append(key)
    return tuple(stunned)


def _stun_reported(play: Play, tower_ids: tuple[str, ...]) -> None:
    """Stun the towers that the players say were hit, unless the creeps have too few attacks."""
    game = play.game
    attacks = stuns_to_report(game)
    if len(set(tower_ids)) > len(attacks):
        raise Refused(f"The creeps can stun at most {count(len(attacks), 'tower')} this turn.")
    hit = [game.tower(key) for key in dict.fromkeys(tower_ids)]
    for tower in hit:
        lane = game.players[tower.owner].lane
        attacks_on_map = [attack for attack in attacks if game.reaches(tower, attack.lane)]
        hit_on_map = [other for other in hit if game.reaches(other, lane)]
        if len(hit_on_map) > len(attacks_on_map):
            most = count(len(attacks_on_map), "tower")
            raise Refused(f"The creeps on {game.side(lane)}'s map can stun at most {most}.")
        stunners = {attack.creep for attack in attacks_on_map}
        stun(play, tower, by=stunners.pop() if len(stunners) == 1 else "A creep")


def end_enemy_turn(play: Play, action: actions.EndEnemyTurn) -> str:
    play.require("end the enemy turn", "enemy")
    if action.stunned:
        _stun_reported(play, action.stunned)
    consequences: list[Step] = [*release_all_units(play)]
    if play.game.app_dice:
        consequences += stuns_due(play.game)
    if consequences:
        play.set(agenda=(*consequences, EnemyTurnEnds()))
    else:
        begin_defender_turn(play)
    return "End enemy turn"


def release_all_units(play: Play) -> list[Children]:
    """Take this turn's units from every creep's stock, and return the steps that place them."""
    steps = []
    for creep in play.game.units_in_order():
        if creep.stock and not creep.holding:
            steps += _release_units(play, creep)
    return steps


def _release_units(play: Play, creep: Creep) -> list[Children]:
    """Take this turn's units from a creep's stock, and return the steps that will place them."""
    steps = []
    stock = dict(creep.stock)
    for kind, units in calculations.due_units(play.game, creep).items():
        steps.append(damage.children_of(play.game, creep, kind, units))
        stock[kind] -= len(units)
    if steps:
        play.put_units(creep.replace(stock=stock))
    return steps


def finish_moving(play: Play) -> None:
    """End all that lasts only while the creeps move, and hand the turn to the defenders."""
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


def begin_defender_turn(play: Play) -> None:
    finish_moving(play)
    lives.settle(play)  # a contest may have been waiting for the enemy turn to end
    if not (play.game.creeps or play.game.result):  # with nothing to shoot at, it is passed over
        play.set(agenda=(RoundEnds(release=play.game.freed),))
    elif play.logged:
        play.tell(TurnBegan(wave=play.game.wave, turn=play.game.turn, side="defender"))


def end_turn(play: Play, _: actions.EndTurn) -> str:
    play.require("end the defender turn", "defender")
    release = play.game.freed
    damage.tick(play)
    if play.game.agenda:  # the ticks' explosions and children come first
        play.set(agenda=(*play.game.agenda, RoundEnds(release=release)))
    else:
        end_round(play, release)
    return "End defender turn"


def end_round(play: Play, release: tuple[int, ...]) -> None:
    """Pay income and ready the towers, and then begin the next round or finish the wave.

    `release` are the resting numbers that new creeps may take again.
    """
    game = play.game
    cleared = not game.creeps and not any(lane.queue for lane in game.lanes.values())
    if cleared or game.rules.income == "round":
        _pay_income(play)
    _ready_towers(play)
    markers.count_down(play)
    if cleared:
        waves.finish(play)
        return
    # The number of a creep that a tick killed stays unused for one more turn. Otherwise one tap
    # would tell the players both "remove #1" and "place #1".
    resting = tuple(number for number in game.freed if number not in release)
    _begin_enemy_turn(play, turn=game.turn + 1, resting=resting)


def _pay_income(play: Play) -> None:
    game = play.game
    incomes: dict[str, int] = {}
    profiles = game.roster.towers
    for tower in game.towers.values():
        income = profiles[tower.profile].has("income")
        if income and not game.is_out(tower.owner):
            incomes[tower.owner] = incomes.get(tower.owner, 0) + income
    for player in sorted(incomes):
        play.pay(player, incomes[player], "income")


def _ready_towers(play: Play) -> None:
    """Give every tower its shots back, and end any stun."""
    readied = {
        tower.id: tower.replace(fired=(), stunned=False)
        for tower in play.game.towers.values()
        if tower.fired or tower.stunned
    }
    if readied:
        play.set(towers=play.game.towers | readied)


def next_step(game: Game) -> Action:
    """Return the action that moves the game on, when no question is open."""
    if game.result:
        return actions.PlayOn()
    if game.phase == "enemy":
        return actions.EndEnemyTurn()
    if game.phase == "defender":
        return actions.EndTurn()
    if game.picking:
        return actions.RollWaveAgain()
    if game.power is None:
        return actions.RevealWave()
    return actions.StartWave()
