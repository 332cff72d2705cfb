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
from .state import Game
from .variants import flags, paths


def counter_range(game: Game, counter: str) -> tuple[int, int]:
    if counter == "wave":
        return 1, game.plan.last_wave or limits.COUNTER
    return 0, limits.COUNTER


def counter(play: Play, action: actions.CorrectCounter) -> str:
    game, player, value = play.game, play.player(action.player), action.value
    require_within(action.counter.capitalize(), value, *counter_range(game, action.counter))
    whose = f" of {player.name}" * (len(game.players) > 1)
    if action.counter == "points":
        held = game.purses[player.purse]
        points = value if action.whole else value + held % 1
        label = play.corrected(f"points{whose}", written(held), written(points))
        play.pay(action.player, points - held, "correction")
    elif action.counter == "score":
        label = play.corrected(f"score{whose}", written(player.bounty), str(value))
        play.set(players={**game.players, action.player: player.replace(bounty=value)})
    elif action.counter == "lives":
        label = _lives(play, player.lane, value)
    elif action.counter == "dropped":
        lane = _flags(game, player.lane)
        require_within("Dropped flags", value, 0, lane.loose)
        label = play.corrected("dropped flags", lane.dropped, value)
        play.change_lane(player.lane, dropped=value)
    else:
        label = play.corrected(action.counter, getattr(game, action.counter), value)
        play.set(**{action.counter: value})
        if action.counter == "wave" and game.phase in ("setup", "muster") and game.power:
            waves.draw(play)
    return label


def _lives(play: Play, key: str, value: int) -> str:
    game, lane = play.game, play.lane(key)
    carried = flags.whereabouts(game, key).carried
    require_within("With flags being carried, the number", value, carried, limits.COUNTER)
    what = game.variant.goal + f" of {game.side(key)}" * (len(game.lanes) > 1)
    label = play.corrected(what, lane.lives, value)
    play.change_lane(key, dropped=min(lane.dropped, value - carried))
    lives.set_lives(play, key, value)
    if value and not lane.lives and game.result:
        play.set(result="victory" if game.phase == "over" else None)
    return label


def _flags(game: Game, lane: str) -> flags.Flags:
    if game.variant.goal != "flags":
        raise Refused("This game has no flags.")
    return flags.whereabouts(game, lane)


def flag(play: Play, action: actions.CorrectFlag) -> str:
    creep = play.game.unit(action.creep)
    held = _flags(play.game, creep.lane)
    what = f"flags carried by {play.game.called(creep)}"
    label = play.corrected(what, int(creep.flag), int(action.carrying))
    if action.carrying and not held.loose:
        raise Refused("No flag is loose.")
    if action.carrying and not held.home:
        play.change_lane(creep.lane, dropped=held.dropped - 1)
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
    require_within(
        "Units", action.units, 0, len(play.game.profile_of(creep).broods[action.brood].units)
    )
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
    was, now = (
        f"{'stunned' if t.stunned else 'not stunned'}, {len(t.fired)} fired" for t in (old, new)
    )
    return play.corrected(old.name, was, now)


def queue(play: Play, action: actions.EditQueue) -> str:
    game, old = play.game, play.lane(action.lane).queue
    lives.require_in(play, action.lane)
    if game.power is None:
        raise Refused("Finish building first: the first wave is rolled after that.")
    if len(action.queue) > limits.WAVE_POWER:
        raise OverLimit(f"A queue can hold at most {limits.WAVE_POWER:,} creeps.")
    for profile in action.queue:
        require_profile(profile, game.roster.creeps)
        if game.roster.creeps[profile].models == 0:
            raise Refused(f"You own no miniature of {game.roster.creeps[profile].name}.")
    if action.queue == old:
        raise Refused("No change: the queue stays as it is.")
    play.change_lane(action.lane, queue=action.queue)
    play.set(picking=False)
    was, now = (
        tallied(game.roster.creeps[k].name for k in q) or "empty" for q in (old, action.queue)
    )
    whose = f" of {game.side(action.lane)}" * (len(game.lanes) > 1)
    if sorted(old) == sorted(action.queue):
        play.tell(Noted(text="Reordered the queue"))
    else:
        play.tell(Corrected(what=f"the queue{whose}", old=was, new=now))
    return "Edit the queue"


def add_creep(play: Play, action: actions.AddCreep) -> str:
    require_profile(action.profile, play.game.roster.creeps)
    lives.require_in(play, action.lane)
    play.require_room()
    creep = arrivals.place(play, action.profile, action.lane)
    return f"Add {play.game.called(creep)}"


def remove_creep(play: Play, action: actions.RemoveCreep) -> str:
    creep = play.game.unit(action.creep)
    if action.killed:
        play.player(action.player)
        damage.resolve_deaths(play, [(creep, by_the_game_master(action.player))])
    else:
        play.tell(CreepRemoved(creep=play.game.who(creep)))
        damage.take_off(play, [creep])
    return f"{'Kill' if action.killed else 'Remove'} {play.game.called(creep)}"


def bring_profile(play: Play, action: actions.BringProfile) -> str:
    game, kind = play.game, action.among
    require_profile(action.profile, action.roster.of(kind))
    roster, key = editing.bring(game.roster, action.roster, kind, action.profile)
    name, offered = roster.of(kind)[key].name, getattr(game.plan, kind)
    if key in offered:
        raise Refused(f"{name} is in this game already.")
    play.set(roster=roster, plan=game.plan.replace(**{kind: (*offered, key)}))
    play.tell(
        Noted(text=f"{name} {'is on sale' if kind == 'towers' else 'joins the rolled waves'}")
    )
    return f"Bring in {name}"


def add_tower(play: Play, action: actions.AddTower) -> str:
    require_profile(action.profile, play.game.roster.towers)
    play.player(action.player)
    return f"Add {towers.place(play, action.profile, action.player).name}"


def remove_tower(play: Play, action: actions.RemoveTower) -> str:
    gone = play.game.tower(action.tower)
    towers.take_off(play, gone, sold=False)
    return f"Remove {gone.name}"
