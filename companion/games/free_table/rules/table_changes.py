"""Changing a table in mid-game.

A change leaves every count, the phase and the units as they were, wherever it can. What it takes
out of sight stays in the state, for when it is changed back: the abacuses, and the counts of
a counter that goes to or from one for each player. Who plays is changed in `players.py`. Whatever
else it has to alter is told as a `SideEffect`, which the screens show before the change is made.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.errors import Refused
from companion.engine.model import Named
from companion.engine.rules.statuses import Status
from companion.engine.words import count as counted
from companion.engine.words import fold, some
from ..content.table import Counter, Table
from . import actions as do
from .play import Play
from .state import FreeUnit, Game, count_key, split_count_key, with_ids

Part = TypeVar("Part", bound=Named)

_MOST_NAMED = 4  # units in one sentence


def change_table(play: Play, action: do.ChangeTable) -> str:
    before = play.game
    table = with_ids(action.table, in_use={counter.id for counter in before.table.counters})
    if table == before.table:
        raise Refused("That changes nothing.")
    if table.players != before.table.players:
        raise Refused("Change who plays under Players, in the menu.")
    if not table.units and (before.units or before.queue):
        raise Refused("Remove the units first, and empty the queue.")
    old_fields = dict(before.table)
    changed = [field for field, value in table if value != old_fields[field]]
    label = play.note(f"Change the table's {', '.join(changed)}")
    play.set(table=table)
    _keep_counts(play, before)
    _keep_phase(play, before)
    update_statuses(play, before.table)
    _update_typed_units(play, before.table)
    return label


def change_unit(play: Play, action: do.ChangeUnit) -> str:
    unit = play.game.unit(action.unit)
    if action.to == unit.kind:
        raise Refused("That changes nothing.")
    label = play.note(f"Change {play.game.called(unit.replace(kind=action.to))}")
    _change_kind(play, unit, action.to)
    return label


def _keep_counts(play: Play, before: Game) -> None:
    """Carry every count over to the changed counters, within their new limits."""
    # A count that is still at its start is written down too, since the start may have changed.
    values = before.values | {count.key: before.value(count) for count in before.all_counts}
    old_counters = {counter.id: counter for counter in before.table.counters}
    for counter in play.game.table.counters:
        old = old_counters.get(counter.id, counter)
        if counter.each and not old.each:
            _give_to_each_player(play, old, values)
        elif old.each and not counter.each:
            _pool_players_counts(play, before, old, values)

    for count in play.game.all_counts:
        value = values.pop(count.key, count.counter.start)
        limited = count.counter.within_limits(value)
        if limited != value:
            play.side_effect(f"{count.title} goes from {value} to {limited}, which is its limit")
        if limited != count.counter.start:
            values[count.key] = limited

    remaining_ids = {counter.id for counter in play.game.table.counters}
    for count in before.all_counts:
        if count.counter.id not in remaining_ids:
            play.note(f"{count.title} is deleted, at {before.value(count)}")
    for key in list(values):
        counter_id, _ = split_count_key(key)
        if counter_id not in remaining_ids:
            del values[key]
    play.set(values=values)


def _keys_of_players(game: Game, counter: Counter) -> list[str]:
    """Return the keys of the counts that the table's players have. Those `away` are left alone."""
    players = list(game.players)[: len(game.table.players)]
    return [count_key(counter, player) for player in players]


def _give_to_each_player(play: Play, counter: Counter, values: dict[str, int]) -> None:
    """Turn the table's count into one for each player, by changing `values`.

    If the table's count is still the sum of the players' earlier counts, they get those back.
    Otherwise each gets a copy of the table's.
    """
    keys = _keys_of_players(play.game, counter)
    player_values = [values[key] for key in keys if key in values]
    table_value = values[counter.id]
    if len(player_values) == len(keys) and counter.within_limits(sum(player_values)) == table_value:
        del values[counter.id]
        play.side_effect("Each player has their own count back")
    else:
        values.update(dict.fromkeys(keys, table_value))
        play.side_effect(f"Each player has {table_value}, as the table had")


def _pool_players_counts(
    play: Play, before: Game, counter: Counter, values: dict[str, int]
) -> None:
    """Turn the players' counts into one for the table, by changing `values`.

    If every player still has the table's earlier count, the table gets that back. Otherwise it gets
    their sum.
    """
    keys = _keys_of_players(before, counter)
    player_values = [values[key] for key in keys]
    if set(player_values) == {values.get(counter.id)}:
        for key in keys:
            del values[key]
        play.side_effect(f"The table has its {values[counter.id]} back")
    else:
        values[counter.id] = sum(player_values)
        play.side_effect(
            f"The table has {sum(player_values)}, which is the players' counts together"
        )


def _keep_phase(play: Play, before: Game) -> None:
    """Stay in the same phase, wherever it has moved to in the list."""
    old = before.table.phases
    new = play.game.table.phases
    play.set(phase=_place_among(new, old, before.phase))
    if old and play.game.when != before.when:
        play.side_effect(f"The game stands at {play.game.when}")


def _place_among(new: Sequence[str], old: Sequence[str], at: int) -> int:
    """Find where the phase at `old[at]` is in `new`. If it is gone, the next takes its place.

    Two phases may share a name, so the phases around it are looked at first.

    >>> _place_among(["Shoot", "Move"], ["Move", "Shoot", "Move"], 2)
    1
    >>> _place_among(["Shoot", "Move"], ["Move", "Shoot", "Move"], 0)
    0
    """
    if not old or not new:
        return 0
    if new[: at + 1] == old[: at + 1]:
        return at
    to_come = len(old) - at
    if new[-to_come:] == old[at:]:
        return len(new) - to_come
    namesakes = [place for place, name in enumerate(new) if name == old[at]]
    if len(namesakes) >= old.count(old[at]):
        return namesakes[old[:at].count(old[at])]
    return min(at, len(new) - 1)


def _edits(old: Sequence[Part], new: Sequence[Part]) -> Iterator[tuple[Part | None, Part | None]]:
    """Yield each part that differs, as it was and as it is. None stands for one that is not there.

    Parts are matched by name. A part whose name has changed is matched by its place in the list.
    """
    old_names = {fold(part.name) for part in old}
    unmatched = {fold(part.name): part for part in new}
    for place, part in enumerate(old):
        edited = unmatched.pop(fold(part.name), None)
        renamed = len(old) == len(new) and fold(new[place].name) not in old_names
        if edited is None and renamed:
            edited = unmatched.pop(fold(new[place].name))
        if edited != part:
            yield part, edited
    for part in unmatched.values():
        yield None, part


def update_statuses(play: Play, before: Table) -> None:
    """Make the units' statuses agree with the table's own, which have changed since `before`."""
    for old, new in _edits(before.statuses, play.game.table.statuses):
        if old and not new:
            _take_off_everywhere(play, old)
        elif new:
            _update_status(play, old, new)


def _bearers(game: Game, name: str) -> list[FreeUnit]:
    """Return the units that have the status of this name."""
    return [unit for unit in game.units_in_order() if unit.status(name)]


def _called(game: Game, units: Sequence[FreeUnit]) -> str:
    return some([game.called(unit) for unit in units], _MOST_NAMED)


def _take_off_everywhere(play: Play, status: Status) -> None:
    units = _bearers(play.game, status.name)
    if units:
        play.put_units(*(unit.without(status.name) for unit in units))
        play.side_effect(f"{status.name} comes off {_called(play.game, units)}")


def _update_status(play: Play, old: Status | None, new: Status) -> None:
    """Put the `new` status on each unit that has `old`, or any status with the new one's name.

    `old` is None if the status was just added to the table. A unit may have one of that name even
    so, borrowed from another game.
    """
    game = play.game
    changed = []
    by_new_countdown: dict[int, list[FreeUnit]] = {}
    for unit in game.units_in_order():
        own = unit.status(old.name) if old else None
        namesake = unit.status(new.name)
        if own and namesake and own != namesake:
            raise Refused(
                f"{game.called(unit)} has both {own.name} and {namesake.name}. Take one off first."
            )
        on_unit = own or namesake
        if not on_unit:
            continue
        turns = _turns_left(on_unit, old if own else None, new)
        updated = new.replace(turns=turns)
        if updated == on_unit:
            continue
        mid_turn = on_unit.name in unit.given_mid_turn
        play.put_units(unit.without(on_unit.name).given(updated, mid_turn))
        changed.append(unit)
        if turns != on_unit.turns:
            by_new_countdown.setdefault(turns, []).append(unit)
    if changed:
        play.side_effect(f"The status changes on {_called(game, changed)} too")
    for turns, units in by_new_countdown.items():
        left = f"{counted(turns, 'turn')} left" if turns else "no end"
        play.side_effect(f"It has {left} on {_called(game, units)}")


def _turns_left(on_unit: Status, old: Status | None, new: Status) -> int:
    """Return a unit's countdown once its status is edited, or 0 if it never ends.

    The turns that have passed stay spent, but at least one is left.
    """
    if old is None or old.turns == new.turns:
        return on_unit.turns
    if not (on_unit.turns and old.turns and new.turns):
        return new.turns
    return max(1, min(limits.MARKER_TURNS, on_unit.turns + new.turns - old.turns))


def _update_typed_units(play: Play, before: Table) -> None:
    """Change the units that were placed or queued from an edited entry of the roster."""
    for old, new in _edits(before.roster, play.game.table.roster):
        if not (old and new):
            continue
        units = [unit for unit in play.game.units_in_order() if unit.kind == old]
        if units:
            play.side_effect(f"It changes {_called(play.game, units)} too")
        for unit in units:
            _change_kind(play, unit, new)
        casualties = tuple(
            casualty.replace(kind=new) if casualty.kind == old else casualty
            for casualty in play.game.casualties
        )
        play.set(casualties=casualties)
        queue = play.game.queue
        if old in queue:
            play.side_effect(f"It changes {queue.count(old)} in the queue too")
            play.set(queue=tuple(new if kind == old else kind for kind in queue))


def _change_kind(play: Play, unit: FreeUnit, kind: PlainUnit) -> None:
    """Give a unit another name, health, bounty or levels. The health it has lost stays lost."""
    lost = unit.kind.health - unit.health
    health = max(0, min(limits.COUNTER, kind.health - lost)) if kind.health else 0
    changed = unit.replace(kind=kind, health=health)
    play.put_units(changed)
    called = play.game.called(unit)
    if unit.kind.health and not kind.health:
        play.side_effect(f"The health of {called}, at {unit.health}, is not counted any more")
    elif health != unit.health:
        play.side_effect(f"{called} goes from {unit.health} to {health} health")
    if changed.level != unit.level:
        play.side_effect(f"{called} goes from level {unit.level} to {changed.level}")
