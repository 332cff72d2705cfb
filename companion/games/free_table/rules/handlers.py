"""The handlers of the actions. Each returns its label for undo.

The table enforces no rule, so nothing is refused but what cannot be counted.
"""

from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.errors import Gone, OverLimit, Refused
from companion.engine.model import checked
from companion.engine.rules.abacus import CATEGORIES, ROWS
from companion.engine.rules.events import Rolled
from companion.engine.rules.play import require_within
from companion.engine.rules.statuses import Status
from companion.engine.words import fold, signed, tallied
from . import actions as do
from . import events
from .play import Play
from .state import ENDINGS, Casualty, FreeUnit
from .table_changes import update_statuses

DICE = (4, 6, 8, 10, 12, 20)
MOST_DICE = 100


def step_counter(play: Play, action: do.StepCounter) -> str:
    count = play.game.count(action.key)
    return play.put_count(count, play.game.value(count) + action.by)


def set_counter(play: Play, action: do.SetCounter) -> str:
    count = play.game.count(action.key)
    require_within(count.title, action.value, count.counter.least, count.counter.most)
    return play.put_count(count, action.value)


def slide(play: Play, action: do.Slide) -> str:
    """Slide beads into or out of a cell, but no more than are free or than the cell holds."""
    game = play.game
    has_abacus = game.table.abacus and action.player in game.present
    is_cell = action.row in ROWS and action.category in CATEGORIES
    if not has_abacus or not is_cell:
        raise Refused("That is no part of an abacus at this table.")
    abacus = game.abacus(action.player)
    old = abacus.at(action.row, action.category)
    change = max(-old, abacus.fitting(action.row, action.by))
    if action.by > 0 and change == 0:
        raise Refused(f"Row {action.row} has no free bead.")
    abacus = abacus.slid(action.row, action.category, change)
    play.set(abacuses={**game.abacuses, action.player: abacus})
    key = f"{action.player}/{action.row}/{action.category}"
    cell = f"{game.players[action.player]}'s row {action.row}, L{action.category}"
    return play.stepped(key, cell, old, old + change)


def add_units(play: Play, action: do.AddUnits) -> str:
    game = play.game
    units = action.units
    if not (game.table.units and units):
        raise Refused("This table has no units.")
    if len(game.units) + len(game.queue) + len(units) > limits.CREEPS_ON_TABLE:
        raise OverLimit(f"The table and its queue hold at most {limits.CREEPS_ON_TABLE:,} units.")
    if action.owner:
        owner_name = game.name_of_player(action.owner)
        if action.queue:
            raise Refused(f"{owner_name}'s units cannot wait in the queue.")
    if action.typed:
        for kind in dict.fromkeys(units):
            _join_roster(play, kind)
    if action.power:
        play.set(wave=game.wave + 1, power=action.power)
        play.note(f"Wave {game.wave + 1} has power {action.power}")
    if action.queue:
        play.set(queue=(*game.queue, *units))
        label = play.note(f"Queue {tallied(unit.name for unit in units)}")
    else:
        label = play.place(units, action.owner)
    return f"Wave {game.wave + 1}" if action.power else label


def _join_roster(play: Play, kind: PlainUnit) -> None:
    """Add a typed unit to the table's roster, in place of any of the same name."""
    table = play.game.table
    others = []
    for old in table.roster:
        if fold(old.name) != fold(kind.name):
            others.append(old)
        elif old != kind:
            play.side_effect(f"It replaces the table's {old.name} for units that are added later")
    play.set(table=checked(table, roster=(*others, kind)))


def enter(play: Play, action: do.Enter) -> str:
    """Place units from the head of the queue on the table."""
    queue = play.game.queue
    if not queue or action.many < 1:
        raise Refused("The queue is empty.")
    play.set(queue=queue[action.many :])
    return play.place(queue[: action.many])


def clear_queue(play: Play, action: do.ClearQueue) -> str:
    if not play.game.queue:
        raise Refused("The queue is empty.")
    play.set(queue=())
    return play.note("Empty the queue")


def step_units(play: Play, action: do.StepUnits) -> str:
    units, called = play.marked(action.units)
    for unit in units:
        if action.stat == "xp":
            _step_xp(play, unit, action.by)
        else:
            _step_health(play, unit, action.by)
    stat_name = "XP" if action.stat == "xp" else "health"
    if not play.events:
        raise Refused(f"The {stat_name} of {called} stays as it is.")
    return f"Change the {stat_name} of {called}"


def _step_health(play: Play, unit: FreeUnit, by: int) -> None:
    """Change a unit's health, unless that is not counted or is at its limit."""
    health = max(0, min(limits.COUNTER, unit.health + by))
    if unit.kind.health and health != unit.health:
        play.put_units(unit.replace(health=health))
        play.stepped(f"{unit.id}/health", f"{play.game.who(unit)} health", unit.health, health)


def _step_xp(play: Play, unit: FreeUnit, by: int) -> None:
    """Change a unit's XP, unless that is at its limit, and announce a new level."""
    changed = unit.replace(xp=max(0, min(limits.COUNTER, unit.xp + by)))
    if changed.xp == unit.xp:
        return
    who = play.game.who(unit)
    play.put_units(changed)
    play.stepped(f"{unit.id}/xp", f"{who} XP", unit.xp, changed.xp)
    if changed.level > unit.level:
        play.tell(events.Levelled(who=who, level=changed.level))


def activate(play: Play, action: do.Activate) -> str:
    if not play.game.table.activations:
        raise Refused("This table does not mark activations.")
    units, _ = play.marked(action.units)
    changing = [unit.id for unit in units if unit.activated != action.on]
    if not changing:
        raise Refused("That changes nothing.")

    def label(whom: str) -> str:
        return f"Activate {whom}" if action.on else f"Take back the activation of {whom}"

    units, called = play.marked(changing)
    for unit in units:
        play.put_units(unit.replace(activated=action.on))
        play.note(label(play.game.called(unit)))
    return label(called)


def set_owner(play: Play, action: do.SetOwner) -> str:
    owner_name = play.game.name_of_player(action.owner) if action.owner else "nobody"
    units, _ = play.marked(action.units)
    changing = [unit.id for unit in units if unit.owner != action.owner]
    if not changing:
        raise Refused("That changes nothing.")
    units, called = play.marked(changing)
    for unit in units:
        play.put_units(unit.replace(owner=action.owner))
        play.note(f"Give {play.game.called(unit)} to {owner_name}")
    return f"Give {called} to {owner_name}"


def set_status(play: Play, action: do.SetStatus) -> str:
    before = play.game
    status = action.status
    if action.typed:
        _join_own_statuses(play, status)
    units, called = play.marked(action.units)
    for unit in units:
        if action.on:
            changed = unit.given(status, mid_turn=not before.turn_is_opening)
        else:
            changed = unit.without(status.name)
        if len(changed.statuses) > limits.MARKERS:
            raise OverLimit(f"A unit can have at most {limits.MARKERS} statuses.")
        play.put_units(changed)
    if play.game == before:
        raise Refused("That changes nothing.")

    def label(whom: str) -> str:
        return f"Mark {whom}: {status.name}" if action.on else f"Take {status.name} off {whom}"

    for unit in units:
        play.note(label(before.called(unit)))
    return label(called)


def _join_own_statuses(play: Play, status: Status) -> None:
    """Add a typed status to the table's own. Refuse a second of one name."""
    table = play.game.table
    if status in table.statuses:
        return
    if any(fold(own.name) == fold(status.name) for own in table.statuses):
        raise Refused(f"This table has a status called {status.name} already.")
    play.set(table=checked(table, statuses=(*table.statuses, status)))
    update_statuses(play, table)


def set_countdown(play: Play, action: do.SetCountdown) -> str:
    require_within("Turns", action.turns, 0, limits.MARKER_TURNS)
    unit = play.game.unit(action.unit)
    called = play.game.called(unit)
    status = unit.status(action.status)
    if status is None:
        raise Gone(f"{called} no longer has {action.status}.")
    mid_turn = status.name in unit.given_mid_turn
    play.put_units(unit.given(status.replace(turns=action.turns), mid_turn))
    key = f"{unit.id}/turns:{status.name}"
    return play.stepped(key, f"Turns of {status.name} on {called}", status.turns, action.turns)


def remove(play: Play, action: do.Remove) -> str:
    """Take units off. Their bounties are paid in the order of their numbers, while they fit."""
    units, called = play.marked(action.units)
    count = play.game.count(action.paid_to) if action.paid_to else None
    total = 0
    for unit in units:
        removed = events.Removed(who=play.game.who(unit), xp=unit.xp, owner=unit.owner)
        if count:
            paid = min(unit.kind.bounty, play.game.room_in(count) - total)
            total += paid
            removed = removed.replace(
                bounty=paid, unpaid=unit.kind.bounty - paid, paid_to=count.name
            )
        play.tell(removed)
    play.take_off(*units)
    casualties = [
        Casualty(kind=unit.kind, owner=unit.owner, number=unit.number)
        for unit in units
        if unit.owner
    ]
    play.set(casualties=(*play.game.casualties, *casualties))
    if count and total:
        play.put_count(count, play.game.value(count) + total)
        return f"Remove {called}, {signed(total)} {count.name}"
    return f"Remove {called}"


def roll(play: Play, action: do.Roll) -> str:
    require_within("The number of dice", action.many, 1, MOST_DICE)
    require_within("A die's sides", action.sides, DICE[0], DICE[-1])
    faces = tuple(play.face("dice", action.sides) for _ in range(action.many))
    play.tell(Rolled(purpose=f"{action.many}d{action.sides}", faces=faces, sides=action.sides))
    return f"Roll {action.many}d{action.sides}: {sum(faces)}"


def end_game(play: Play, action: do.EndGame) -> str:
    if action.ending not in ENDINGS and action.ending not in play.game.players:
        raise Refused("Nobody of that name plays.")
    play.set(ending=action.ending)
    play.note(play.game.verdict)
    return "End the game"


def play_on(play: Play, action: do.PlayOn) -> str:
    if not play.game.ending:
        raise Refused("The game is still going.")
    play.set(ending="")
    return play.note("Play on")
