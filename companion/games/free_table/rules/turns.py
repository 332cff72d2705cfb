"""Phases and turns, and what the end of a turn does to the units and the counts."""

from companion.engine import limits
from companion.engine.rules.play import require_within
from . import actions as do
from . import events
from .play import Play
from .state import FreeUnit


def next_phase(play: Play, action: do.NextPhase) -> str:
    game = play.game
    if game.phase + 1 < len(game.table.phases):
        play.set(phase=game.phase + 1)
        return play.note(play.game.when)
    _end_turns(play, 1)
    return f"End turn {game.turn}"


def set_turn(play: Play, action: do.SetTurn) -> str:
    """End every turn that is passed for the first time. Going back changes only the number."""
    require_within("The turn", action.value, 1, limits.COUNTER)
    label = play.stepped("turn", "Turn", play.game.turn, action.value)
    furthest = max(play.game.turn, play.game.turned_back_from)
    if action.value > furthest:
        play.set(turn=furthest)
        _end_turns(play, action.value - furthest)
    else:
        play.set(turn=action.value, turned_back_from=furthest)
    return label


def _end_turns(play: Play, turn_count: int) -> None:
    """End `turn_count` turns, starting with this one, and begin the next."""
    first_turn = play.game.turn
    last_turn = first_turn + turn_count - 1
    play.note(
        f"Turn {first_turn} ends" if turn_count == 1 else f"Turns {first_turn} to {last_turn} end"
    )
    for unit in play.game.units_in_order():
        _tick_statuses(play, unit.replace(activated=False), turn_count)
    play.set(turn=last_turn + 1, turned_back_from=0, phase=0, freed=())
    play.tell(events.TurnBegan(turn=last_turn + 1))
    _refill_counts(play)


def _refill_counts(play: Play) -> None:
    for count in play.game.all_counts:
        old = play.game.value(count)
        start = count.counter.start
        if count.counter.refills and old != start:
            play.set(values={**play.game.values, count.key: start})
            play.tell(events.Refilled(key=count.key, what=count.title, old=old, new=start))


def _tick_statuses(play: Play, unit: FreeUnit, turns_ended: int) -> None:
    """Let a unit's statuses do their damage and count down, for this many ended turns."""
    who = play.game.who(unit)
    health = unit.health
    remaining = []
    for status in unit.statuses:
        ticks = turns_ended - 1 if unit.waits_a_turn(status) else turns_ended
        if status.turns:
            ticks = min(ticks, status.turns)
        if damage := min(health, ticks * status.damage):
            health -= damage
            play.tell(events.Hurt(who=who, status=status.name, damage=damage, left=health))
        if not status.turns:
            remaining.append(status)
        elif ticks < status.turns:
            remaining.append(status.replace(turns=status.turns - ticks))
        else:
            play.tell(events.RanOut(who=who, status=status.name))
    play.put_units(unit.replace(health=health, statuses=tuple(remaining), given_mid_turn=()))
