"""Overruling the app: any value can be set directly, and the log says so."""

from itertools import takewhile

from companion.defence.towers import by_the_game_master
from companion.engine import limits
from companion.engine.errors import OverLimit, Refused
from companion.engine.model import clean_name
from companion.engine.rules.play import require_profile, require_within
from companion.engine.words import tallied
from ..content.effects import STATUSES
from ..content.profiles import EffectKind
from . import actions, buildings, calculations, damage, waves
from .events import MonsterRemoved
from .play import Play
from .state import Building, Game, Marker

MONSTER_RANGES = {"wounds": (1, limits.COUNTER), "number": (1, limits.CREEPS_ON_TABLE)}
STRONGEST_MARKER: dict[EffectKind, int] = {"poison": 99, "slow": 99, "knock-down": 1}


def counter_range(game: Game, counter: str) -> tuple[int, int]:
    most = {"wave": game.plan.last_wave, "counter": game.rules.interval}.get(counter)
    return int(counter not in ("lives", "gold")), most or limits.COUNTER


def building_ranges(game: Game, building: Building) -> dict[str, tuple[int, int]]:
    if building.kind == "towers":
        top = game.roster.towers[building.profile].top_level
        return {"xp": (0, limits.COUNTER), "level": (1, top)}
    return {"wounds": (1, limits.COUNTER)} if building.kind == "gates" else {}


def counter(play: Play, action: actions.CorrectCounter) -> str:
    game, player, value = play.game, play.game.player(action.player), action.value
    require_within(action.counter.capitalize(), value, *counter_range(game, action.counter))
    if action.counter == "gold":
        label = play.corrected(
            "gold" + f" of {player.name}" * (len(game.players) > 1), player.gold, value
        )
        play.pay(action.player, value - player.gold, "correction")
        return label
    label = play.corrected(action.counter, getattr(game, action.counter), value)
    if action.counter == "lives":
        play.set_lives(value)
        if value and game.result == "defeat":
            play.set(result=None)
    else:
        play.set(**{action.counter: value})
    if action.counter == "wave":
        waves.draw_next(play)
    return label


def monster(play: Play, action: actions.CorrectMonster) -> str:
    old = play.game.unit(action.monster)
    if action.stat == "wounds":
        require_within("Wounds", action.value, 1, limits.COUNTER)
        play.put_units(old.replace(wounds=action.value))
        return play.corrected(f"wounds of {play.game.called(old)}", old.wounds, action.value)
    require_within("Number", action.value, *MONSTER_RANGES["number"])
    return play.correct_number(old, action.value, play.game.called(old))


def marker(play: Play, action: actions.CorrectMarker) -> str:
    game, target = play.game, play.game.unit(action.monster)
    name = STATUSES[action.effect].name
    require_within(name, action.amount, 0, STRONGEST_MARKER[action.effect])
    old = target.markers.get(action.effect)
    new = (old or Marker(source=by_the_game_master(min(game.players)))).replace(
        amount=action.amount
    )
    target = target.with_status(action.effect, new if action.amount else None)
    # During movement, slowing changes this move unless it is lost, and standing up gives it back.
    # Knock-down costs the next one, as a trap's would.
    slowed = action.effect == "slow" and target.pace
    raised = action.effect == "knock-down" and not action.amount and target.pace == 0
    if slowed or raised:
        target = target.replace(pace=calculations.move_on_its_feet(game, target))
    play.put_units(target)
    what = f"{name.lower()} on {game.called(target)}"
    return play.corrected(what, old.amount if old else 0, action.amount)


def building(play: Play, action: actions.CorrectBuilding) -> str:
    old, stat = play.game.building(action.building), action.stat.replace("xp", "XP")
    ranges = building_ranges(play.game, old)
    if action.stat not in ranges:
        raise Refused(f"{old.name} has no {stat}.")
    require_within(stat[0].upper() + stat[1:], action.value, *ranges[action.stat])
    play.put_building(old.replace(**{action.stat: action.value}))
    return play.corrected(f"{stat} of {old.name}", getattr(old, action.stat), action.value)


def owner(play: Play, action: actions.CorrectOwner) -> str:
    game, old = play.game, play.game.building(action.building)
    was, now = game.player(old.owner).name, game.player(action.player).name
    play.put_building(old.replace(owner=action.player))
    return play.corrected(f"owner of {old.name}", was, now)


def reload(play: Play, action: actions.Reload) -> str:
    old = play.game.building(action.building)
    play.put_building(old.reloaded())
    return play.corrected(f"attacks of {old.name}", "used" if old.has_fired else "ready", "ready")


def rename_player(play: Play, action: actions.RenamePlayer) -> str:
    old, name = play.game.player(action.player), clean_name(action.name)
    if any(other.name == name for other in play.game.players.values() if other is not old):
        raise Refused(f"Another player is called {name}.")
    play.change_player(action.player, name=name)
    return play.corrected("a player's name", old.name, name)


def edit_wave(play: Play, action: actions.EditWave) -> str:
    game = play.game
    if len(action.coming) > limits.WAVE_POWER:
        raise OverLimit(f"A wave can hold at most {limits.WAVE_POWER:,} monsters.")
    for profile in action.coming:
        require_profile(profile, game.roster.monsters)
    held_over = game.coming[: game.held_over]
    still_held = takewhile(lambda key: key in held_over, action.coming[: game.held_over])
    play.set(coming=action.coming, held_over=len(list(still_held)))
    was, now = (
        tallied(sorted(game.roster.monsters[key].name for key in wave)) or "empty"
        for wave in (game.coming, action.coming)
    )
    return play.corrected("the next wave", was, now)


def add_monster(play: Play, action: actions.AddMonster) -> str:
    require_profile(action.profile, play.game.roster.monsters)
    play.require_room()
    waves.place(play, [action.profile])
    return f"Add {play.game.roster.monsters[action.profile].name}"


def remove_monster(play: Play, action: actions.RemoveMonster) -> str:
    gone = play.game.unit(action.monster)
    if action.killed:
        damage.kill(play, gone, by_the_game_master(action.player))
        return f"Kill {play.game.called(gone)}"
    play.tell(MonsterRemoved(monster=play.game.who(gone)))
    play.take_off(gone)
    return f"Remove {play.game.called(gone)}"


def add_building(play: Play, action: actions.AddBuilding) -> str:
    require_profile(action.profile, play.game.roster.of(action.among))
    return f"Add {buildings.place(play, action.among, action.profile, action.player).name}"


def remove_building(play: Play, action: actions.RemoveBuilding) -> str:
    gone = play.game.building(action.building)
    buildings.take_off(play, gone, "removed")
    return f"Remove {gone.name}"
