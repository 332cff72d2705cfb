"""Overruling the app: any value can be set directly, and the log says so."""

from collections.abc import Sequence

from companion.defence.towers import by_the_game_master
from companion.engine import limits
from companion.engine.errors import OverLimit, Refused
from companion.engine.rules.play import require_profile, require_within
from companion.engine.words import tallied
from ..content.effects import STATUSES
from ..content.profiles import EffectKind
from . import actions, buildings, calculations, damage, waves
from .events import MonsterRemoved
from .play import Play
from .state import Building, Game, Marker, Monster

MONSTER_RANGES = {"wounds": (1, limits.COUNTER), "number": (1, limits.CREEPS_ON_TABLE)}
# The most to which a correction can set each effect's amount.
STRONGEST_MARKER: dict[EffectKind, int] = {"poison": 99, "slow": 99, "knock-down": 1}
_STAT_NAMES: dict[actions.BuildingStat, str] = {"xp": "XP", "level": "level", "wounds": "wounds"}


def counter_range(game: Game, counter: str) -> tuple[int, int]:
    """Return the least and the most to which a counter of `CorrectCounter` can be set."""
    if counter in ("lives", "gold"):
        return 0, limits.COUNTER
    if counter == "wave" and game.plan.last_wave:
        return 1, game.plan.last_wave
    if counter == "counter":
        return 1, game.rules.interval
    return 1, limits.COUNTER


def building_ranges(game: Game, building: Building) -> dict[str, tuple[int, int]]:
    """Return the least and the most of each stat of this building that can be corrected."""
    if building.kind == "towers":
        top_level = game.roster.towers[building.profile].top_level
        return {"xp": (0, limits.COUNTER), "level": (1, top_level)}
    if building.kind == "gates":
        return {"wounds": (1, limits.COUNTER)}
    return {}


def correct_counter(play: Play, action: actions.CorrectCounter) -> str:
    game = play.game
    value = action.value
    game.player(action.player)  # refuses a player who is not in this game
    require_within(action.counter.capitalize(), value, *counter_range(game, action.counter))
    match action.counter:
        case "gold":
            label = _correct_gold(play, action.player, value)
        case "lives":
            label = play.corrected("lives", game.lives, value)
            play.set_lives(value)
            if value > 0 and game.result == "defeat":
                play.set(result=None)
        case "wave":
            label = play.corrected("wave", game.wave, value)
            play.set(wave=value)
            waves.draw_next(play)
        case "turn":
            label = play.corrected("turn", game.turn, value)
            play.set(turn=value)
        case "counter":
            label = play.corrected("counter", game.counter, value)
            play.set(counter=value)
    return label


def _correct_gold(play: Play, key: str, gold: int) -> str:
    player = play.game.player(key)
    what = f"gold of {player.name}" if len(play.game.players) > 1 else "gold"
    label = play.corrected(what, player.gold, gold)
    play.pay(key, gold - player.gold, "correction")
    return label


def correct_monster(play: Play, action: actions.CorrectMonster) -> str:
    monster = play.game.unit(action.monster)
    name = play.game.called(monster)
    if action.stat == "wounds":
        require_within("Wounds", action.value, *MONSTER_RANGES["wounds"])
        play.put_units(monster.replace(wounds=action.value))
        return play.corrected(f"wounds of {name}", monster.wounds, action.value)
    require_within("Number", action.value, *MONSTER_RANGES["number"])
    return play.correct_number(monster, action.value, name)


def correct_marker(play: Play, action: actions.CorrectMarker) -> str:
    """Set the strength of an effect. A marker that is already there keeps its source."""
    game = play.game
    monster = game.unit(action.monster)
    effect_name = STATUSES[action.effect].name
    require_within(effect_name, action.amount, 0, STRONGEST_MARKER[action.effect])
    old = monster.markers.get(action.effect)
    if action.amount == 0:
        new = None
    elif old:
        new = old.replace(amount=action.amount)
    else:
        first_player = min(game.players)
        new = Marker(source=by_the_game_master(first_player), amount=action.amount)
    monster = monster.with_status(action.effect, new)
    if _changes_this_move(game, action, monster):
        monster = monster.replace(pace=calculations.move_on_its_feet(game, monster))
    play.put_units(monster)
    what = f"{effect_name.lower()} on {game.called(monster)}"
    return play.corrected(what, old.amount if old else 0, action.amount)


def _changes_this_move(game: Game, action: actions.CorrectMarker, monster: Monster) -> bool:
    """Return whether a corrected marker changes a move that is already fixed.

    Moves are fixed only during movement. If the monster has lost its move, only a correction that
    takes knock-down off gives the move back. Otherwise only a change to its slowing counts now:
    a new knock-down costs it the next move, as a trap's would.
    """
    if game.step != "movement":
        return False
    if monster.pace == 0:
        return action.effect == "knock-down" and action.amount == 0
    return action.effect == "slow"


def correct_building(play: Play, action: actions.CorrectBuilding) -> str:
    building = play.game.building(action.building)
    stat_name = _STAT_NAMES[action.stat]
    ranges = building_ranges(play.game, building)
    if action.stat not in ranges:
        raise Refused(f"{building.name} has no {stat_name}.")
    least, most = ranges[action.stat]
    match action.stat:
        case "xp":
            require_within("XP", action.value, least, most)
            old = building.xp
            play.put_building(building.replace(xp=action.value))
        case "level":
            require_within("Level", action.value, least, most)
            old = building.level
            play.put_building(building.replace(level=action.value))
        case "wounds":
            require_within("Wounds", action.value, least, most)
            old = building.wounds
            play.put_building(building.replace(wounds=action.value))
    return play.corrected(f"{stat_name} of {building.name}", old, action.value)


def correct_owner(play: Play, action: actions.CorrectOwner) -> str:
    building = play.game.building(action.building)
    old_owner = play.game.player(building.owner)
    new_owner = play.game.player(action.player)
    play.put_building(building.replace(owner=action.player))
    return play.corrected(f"owner of {building.name}", old_owner.name, new_owner.name)


def reload(play: Play, action: actions.Reload) -> str:
    building = play.game.building(action.building)
    play.put_building(building.reloaded())
    old = "used" if building.has_fired else "ready"
    return play.corrected(f"attacks of {building.name}", old, "ready")


def edit_wave(play: Play, action: actions.EditWave) -> str:
    game = play.game
    if len(action.coming) > limits.WAVE_POWER:
        raise OverLimit(f"A wave can hold at most {limits.WAVE_POWER:,} monsters.")
    for profile in action.coming:
        require_profile(profile, game.roster.monsters)
    play.set(coming=action.coming, held_over=_still_held_over(game, action.coming))
    old = _wave_in_words(game, game.coming)
    new = _wave_in_words(game, action.coming)
    return play.corrected("the next wave", old, new)


def _still_held_over(game: Game, edited: Sequence[str]) -> int:
    """Return how many monsters at the front of an edited wave are left from earlier waves."""
    held_over = game.coming[: game.held_over]
    front = edited[: game.held_over]
    for place, key in enumerate(front):
        if key not in held_over:
            return place
    return len(front)


def _wave_in_words(game: Game, wave: Sequence[str]) -> str:
    if not wave:
        return "empty"
    return tallied(sorted(game.roster.monsters[key].name for key in wave))


def add_monster(play: Play, action: actions.AddMonster) -> str:
    require_profile(action.profile, play.game.roster.monsters)
    play.require_room()
    waves.place(play, [action.profile])
    return f"Add {play.game.roster.monsters[action.profile].name}"


def remove_monster(play: Play, action: actions.RemoveMonster) -> str:
    monster = play.game.unit(action.monster)
    if action.killed:
        damage.kill(play, monster, by_the_game_master(action.player))
        return f"Kill {play.game.called(monster)}"
    play.tell(MonsterRemoved(monster=play.game.who(monster)))
    play.take_off(monster)
    return f"Remove {play.game.called(monster)}"


def add_building(play: Play, action: actions.AddBuilding) -> str:
    require_profile(action.profile, play.game.roster.of(action.among))
    building = buildings.place(play, action.among, action.profile, action.player)
    return f"Add {building.name}"


def remove_building(play: Play, action: actions.RemoveBuilding) -> str:
    building = play.game.building(action.building)
    buildings.take_off(play, building, "removed")
    return f"Remove {building.name}"
