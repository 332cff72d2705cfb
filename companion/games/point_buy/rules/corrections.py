"""Overruling the app: any value can be set directly, and the log says so."""

from companion.defence.towers import by_the_game_master
from companion.engine import limits
from companion.engine.content import editing
from companion.engine.errors import OverLimit, Refused
from companion.engine.money import written
from companion.engine.rules.events import Corrected, Noted
from companion.engine.rules.play import require_profile, require_within
from companion.engine.rules.statuses import Status
from companion.engine.words import tallied
from ..content.house import MOST_TURNS
from . import actions, towers, waves
from .combat import arrivals, damage, lives
from .events import CreepRemoved
from .play import Play
from .state import Game, Player, Tower
from .variants import flags, paths


def counter_range(game: Game, counter: str) -> tuple[int, int]:
    """Return the least and the most to which a counter can be corrected."""
    if counter == "wave":
        return 1, game.plan.last_wave or limits.COUNTER
    return 0, limits.COUNTER


def counter(play: Play, action: actions.CorrectCounter) -> str:
    player = play.player(action.player)
    least, most = counter_range(play.game, action.counter)
    require_within(action.counter.capitalize(), action.value, least, most)
    match action.counter:
        case "points":
            return _points(play, action)
        case "score":
            return _score(play, action.player, action.value)
        case "lives":
            return _lives(play, player.lane, action.value)
        case "dropped":
            return _dropped_flags(play, player.lane, action.value)
        case "wave":
            return _wave(play, action.value)
        case "turn":
            return _turn(play, action.value)


def _of_player(game: Game, what: str, player: Player) -> str:
    """Return the name of a counter, with whose it is if there are several players."""
    return f"{what} of {player.name}" if len(game.players) > 1 else what


def _of_lane(game: Game, what: str, lane: str) -> str:
    """Return the name of a counter, with whose it is if there are several lanes."""
    return f"{what} of {game.side(lane)}" if len(game.lanes) > 1 else what


def _points(play: Play, action: actions.CorrectCounter) -> str:
    player = play.player(action.player)
    old = play.game.purses[player.purse]
    new = action.value if action.whole else action.value + old % 1
    label = play.corrected(_of_player(play.game, "points", player), written(old), written(new))
    play.pay(action.player, new - old, "correction")
    return label


def _score(play: Play, key: str, value: int) -> str:
    player = play.player(key)
    what = _of_player(play.game, "score", player)
    label = play.corrected(what, written(player.bounty), str(value))
    play.set(players={**play.game.players, key: player.replace(bounty=value)})
    return label


def _lives(play: Play, key: str, value: int) -> str:
    game = play.game
    lane = play.lane(key)
    carried = flags.whereabouts(game, key).carried
    require_within("With flags being carried, the number", value, carried, limits.COUNTER)
    label = play.corrected(_of_lane(game, game.variant.goal, key), lane.lives, value)
    play.change_lane(key, dropped=min(lane.dropped, value - carried))
    lives.set_lives(play, key, value)
    revived = value > 0 and lane.lives == 0
    if revived and game.result:
        play.set(result="victory" if game.phase == "over" else None)
    return label


def _dropped_flags(play: Play, lane: str, value: int) -> str:
    whereabouts = _require_flags(play.game, lane)
    require_within("Dropped flags", value, 0, whereabouts.loose)
    label = play.corrected("dropped flags", whereabouts.dropped, value)
    play.change_lane(lane, dropped=value)
    return label


def _wave(play: Play, value: int) -> str:
    """Set the wave's number. One that is known but has not started is drawn afresh."""
    game = play.game
    label = play.corrected("wave", game.wave, value)
    play.set(wave=value)
    if game.phase in ("setup", "muster") and game.power:
        waves.draw(play)
    return label


def _turn(play: Play, value: int) -> str:
    label = play.corrected("turn", play.game.turn, value)
    play.set(turn=value)
    return label


def _require_flags(game: Game, lane: str) -> flags.Flags:
    """Return where a lane's flags are, or refuse if the game has none."""
    if game.variant.goal != "flags":
        raise Refused("This game has no flags.")
    return flags.whereabouts(game, lane)


def flag(play: Play, action: actions.CorrectFlag) -> str:
    creep = play.game.unit(action.creep)
    whereabouts = _require_flags(play.game, creep.lane)
    what = f"flags carried by {play.game.called(creep)}"
    label = play.corrected(what, 1 if creep.flag else 0, 1 if action.carrying else 0)
    if action.carrying:
        if not whereabouts.loose:
            raise Refused("No flag is loose.")
        if not whereabouts.home:
            play.change_lane(creep.lane, dropped=whereabouts.dropped - 1)
    play.put_units(creep.replace(flag=action.carrying))
    return label


def path(play: Play, action: actions.CorrectPath) -> str:
    creep = play.game.unit(action.creep)
    paths.require_known(play.game, action.path)
    play.put_units(creep.replace(path=action.path))
    what = f"path of {play.game.called(creep)}"
    return play.corrected(what, creep.path or "undecided", action.path or "undecided")


def health(play: Play, action: actions.CorrectHealth) -> str:
    creep = play.game.unit(action.creep)
    require_within("Health", action.health, 1, limits.COUNTER)
    play.put_units(creep.replace(health=action.health))
    return play.corrected(f"health of {play.game.called(creep)}", creep.health, action.health)


def status(play: Play, action: actions.CorrectStatus) -> str:
    game = play.game
    creep = game.unit(action.creep)
    held = creep.statuses.get(action.status)
    if held:
        kind = held.kind
        source = held.source
    else:
        kind = _status_of_game(game, action.status)
        source = by_the_game_master(game.keeper(creep.lane))
    require_within("Turns", action.turns, 0, most_turns(kind))
    play.put_units(creep.with_status(kind, source, action.turns))
    if kind.is_published:
        what = f"turns {kind.adjective} for {game.called(creep)}"
    else:
        what = f"turns of {kind.name} for {game.called(creep)}"
    return play.corrected(what, creep.turns_of(kind.key), action.turns)


def _status_of_game(game: Game, key: str) -> Status:
    for kind in game.roster.statuses_in_play():
        if kind.key == key:
            return kind
    raise Refused("This game has no such status.")


def most_turns(kind: Status) -> int:
    """Return the most turns to which a status can be corrected."""
    return kind.turns if kind.is_published else MOST_TURNS


def stock(play: Play, action: actions.CorrectStock) -> str:
    creep = play.game.unit(action.creep)
    name = play.game.called(creep)
    if action.brood not in creep.stock:
        raise Refused(f"{name} has no such units to count.")
    brood = play.game.profile_of(creep).broods[action.brood]
    require_within("Units", action.units, 0, len(brood.units))
    play.put_units(creep.replace(stock={**creep.stock, action.brood: action.units}))
    return play.corrected(f"units left in {name}", creep.stock[action.brood], action.units)


def number(play: Play, action: actions.CorrectNumber) -> str:
    creep = play.game.unit(action.creep)
    require_within("A number", action.number, 1, limits.CREEPS_ON_TABLE)
    return play.correct_number(creep, action.number, play.game.name_of(creep))


def tower(play: Play, action: actions.CorrectTower) -> str:
    old = play.game.tower(action.tower)
    new = old.replace(stunned=action.stunned, fired=() if action.reload else old.fired)
    play.put_tower(new)
    return play.corrected(old.name, _readiness(old), _readiness(new))


def _readiness(tower: Tower) -> str:
    if tower.stunned:
        return f"stunned, {len(tower.fired)} fired"
    return f"not stunned, {len(tower.fired)} fired"


def queue(play: Play, action: actions.EditQueue) -> str:
    game = play.game
    old = play.lane(action.lane).queue
    lives.require_in(play, action.lane)
    _require_possible_queue(game, action.queue)
    if action.queue == old:
        raise Refused("No change: the queue stays as it is.")
    play.change_lane(action.lane, queue=action.queue)
    play.set(picking=False)
    if sorted(old) == sorted(action.queue):
        play.tell(Noted(text="Reordered the queue"))
    else:
        what = _of_lane(game, "the queue", action.lane)
        play.tell(Corrected(what=what, old=_in_words(game, old), new=_in_words(game, action.queue)))
    return "Edit the queue"


def _require_possible_queue(game: Game, profiles: tuple[str, ...]) -> None:
    if game.power is None:
        raise Refused("Finish building first: the first wave is rolled after that.")
    if len(profiles) > limits.WAVE_POWER:
        raise OverLimit(f"A queue can hold at most {limits.WAVE_POWER:,} creeps.")
    for profile in profiles:
        require_profile(profile, game.roster.creeps)
        if game.roster.creeps[profile].models == 0:
            raise Refused(f"You own no miniature of {game.roster.creeps[profile].name}.")


def _in_words(game: Game, profiles: tuple[str, ...]) -> str:
    return tallied(game.roster.creeps[key].name for key in profiles) or "empty"


def add_creep(play: Play, action: actions.AddCreep) -> str:
    require_profile(action.profile, play.game.roster.creeps)
    lives.require_in(play, action.lane)
    play.require_room()
    creep = arrivals.place(play, action.profile, action.lane)
    return f"Add {play.game.called(creep)}"


def remove_creep(play: Play, action: actions.RemoveCreep) -> str:
    creep = play.game.unit(action.creep)
    if action.killed:
        play.player(action.player)  # refuses an unknown one
        damage.resolve_deaths(play, [(creep, by_the_game_master(action.player))])
        return f"Kill {play.game.called(creep)}"
    play.tell(CreepRemoved(creep=play.game.who(creep)))
    damage.take_off(play, [creep])
    return f"Remove {play.game.called(creep)}"


def bring_profile(play: Play, action: actions.BringProfile) -> str:
    plan = play.game.plan
    require_profile(action.profile, action.roster.of(action.among))
    roster, key = editing.bring(play.game.roster, action.roster, action.among, action.profile)
    name = roster.of(action.among)[key].name
    offered = plan.towers if action.among == "towers" else plan.creeps
    if key in offered:
        raise Refused(f"{name} is in this game already.")
    if action.among == "towers":
        if roster.towers[key].same_miniature:
            raise Refused(f"{name} is an upgrade. Bring in the tower whose miniature it keeps.")
        play.set(roster=roster, plan=plan.replace(towers=(*offered, key)))
        play.tell(Noted(text=f"{name} is on sale"))
    else:
        play.set(roster=roster, plan=plan.replace(creeps=(*offered, key)))
        play.tell(Noted(text=f"{name} joins the rolled waves"))
    return f"Bring in {name}"


def add_tower(play: Play, action: actions.AddTower) -> str:
    require_profile(action.profile, play.game.roster.towers)
    play.player(action.player)  # refuses an unknown one
    added = towers.place(play, action.profile, action.player)
    return f"Add {added.name}"


def remove_tower(play: Play, action: actions.RemoveTower) -> str:
    gone = play.game.tower(action.tower)
    towers.take_off(play, gone, sold=False)
    return f"Remove {gone.name}"
