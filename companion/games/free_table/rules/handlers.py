"""Each action, played out. Nothing is refused but what cannot be counted."""

from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.errors import Gone, OverLimit, Refused, refuse
from companion.engine.model import checked
from companion.engine.rules.abacus import CATEGORIES, ROWS
from companion.engine.rules.events import Rolled
from companion.engine.rules.play import require_within
from companion.engine.rules.statuses import Status
from companion.engine.words import fold, signed, tallied
from . import actions as do
from . import events
from .play import Play
from .state import ENDINGS
from .table_changes import update_statuses

DICE, MOST_DICE = (4, 6, 8, 10, 12, 20), 100


def step_counter(play: Play, action: do.StepCounter) -> str:
    count = play.game.count(action.key)
    return play.put_count(count, play.game.value(count) + action.by)


def set_counter(play: Play, action: do.SetCounter) -> str:
    count = play.game.count(action.key)
    require_within(count.title, action.value, count.counter.least, count.counter.most)
    return play.put_count(count, action.value)


def slide(play: Play, action: do.Slide) -> str:
    game, player, row, category = play.game, action.player, action.row, action.category
    known = game.table.abacus and player in game.players and row in ROWS and category in CATEGORIES
    refuse("That is no part of an abacus at this table." * (not known))
    abacus = game.abacus(player)
    old = abacus.at(row, category)
    by = max(-old, abacus.fitting(row, action.by))
    refuse(f"Row {row} has no free bead." * (action.by > 0 and not by))
    play.set(abacuses={**game.abacuses, player: abacus.slid(row, category, by)})
    what = f"{game.players[player]}'s row {row}, L{category}"
    return play.stepped(f"{player}/{row}/{category}", what, old, old + by)


def add_units(play: Play, action: do.AddUnits) -> str:
    game = play.game
    units = action.units
    if not (game.table.units and units):
        raise Refused("This table has no units.")
    if len(game.units) + len(game.queue) + len(units) > limits.CREEPS_ON_TABLE:
        raise OverLimit(f"The table and its queue hold at most {limits.CREEPS_ON_TABLE:,} units.")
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
        label = play.place(units)
    return f"Wave {game.wave + 1}" if action.power else label


def _join_roster(play: Play, kind: PlainUnit) -> None:
    table = play.game.table
    others = []
    for old in table.roster:
        if fold(old.name) != fold(kind.name):
            others.append(old)
        elif old != kind:
            play.side_effect(f"It replaces the table's {old.name} for units that are added later")
    play.set(table=checked(table, roster=(*others, kind)))


def enter(play: Play, action: do.Enter) -> str:
    queue = play.game.queue
    refuse("The queue is empty." * (not queue or action.many < 1))
    play.set(queue=queue[action.many :])
    return play.place(queue[: action.many])


def clear_queue(play: Play, action: do.ClearQueue) -> str:
    refuse("The queue is empty." * (not play.game.queue))
    play.set(queue=())
    return play.note("Empty the queue")


def step_units(play: Play, action: do.StepUnits) -> str:
    (units, called), stat = play.marked(action.units), action.stat
    word = "XP" if stat == "xp" else stat
    for unit in (unit for unit in units if unit.kind.health or stat == "xp"):
        old, who = getattr(unit, stat), play.game.who(unit)
        if (new := max(0, min(limits.COUNTER, old + action.by))) != old:
            play.put_units(after := unit.replace(**{str(stat): new}))
            play.stepped(f"{unit.id}/{stat}", f"{who} {word}", old, new)
            if after.level > unit.level:
                play.tell(events.Levelled(who=who, level=after.level))
    refuse(f"The {word} of {called} stays as it is." * (not play.events))
    return f"Change the {word} of {called}"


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
        removed = events.Removed(who=play.game.who(unit), xp=unit.xp)
        if count:
            paid = min(unit.kind.bounty, play.game.room_in(count) - total)
            total += paid
            removed = removed.replace(
                bounty=paid, unpaid=unit.kind.bounty - paid, paid_to=count.name
            )
        play.tell(removed)
    play.take_off(*units)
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
    refuse("Nobody of that name plays." * (action.ending not in {*ENDINGS, *play.game.players}))
    play.set(ending=action.ending)
    play.note(play.game.verdict)
    return "End the game"


def play_on(play: Play, action: do.PlayOn) -> str:
    refuse("The game is still going." * (not play.game.ending))
    play.set(ending="")
    return play.note("Play on")
