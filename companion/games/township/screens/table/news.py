"""What has just happened: the dice, the working, and the cells that changed."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from companion.engine.rules.abacus import Cell
from companion.engine.rules.events import Corrected, Event, Noted
from companion.engine.table.news import Notice
from companion.session.open_game import OpenGame
from companion.ui.widgets.dice import MixedDice
from ...rules import events
from ...rules.state import Game

_LOOK_BACK = 40
_TOLD = (events.Manoeuvred, events.Positioned, events.Boosted)


class Latest(NamedTuple):
    news: tuple[Notice | MixedDice, ...]
    changes: dict[tuple[str, Cell], int]


def _changes(happened: Sequence[Event], sign: int = 1) -> dict[tuple[str, Cell], int]:
    changes: Counter[tuple[str, Cell]] = Counter()
    for event in happened:
        if isinstance(event, events.Slid):
            changes[event.player, Cell(event.row, event.category)] += sign * event.change
    return dict(changes)


def _told(event: Event) -> Notice | None:
    match event:
        case events.Fought(attack=attack, defence=defence):
            empty = attack.beads and defence.row and not defence.beads
            return Notice("note", event.line(), f"No L2 in row {defence.row}" if empty else "")
        case events.Dealt():
            return Notice("note", event.working, f"So {event.side} takes")
        case events.SpellRolled(found=False):
            return Notice("note", event.line())
        case events.Took(beads=0) | events.BattleEnded(why="agreed" | "quiet"):
            return Notice("note", event.line())
    return Notice("note", event.line()) if type(event) in _TOLD else None


def _news(happened: Sequence[Event]) -> tuple[Notice | MixedDice, ...]:
    """Brief, since it shares its box with the slides."""
    if not happened:
        return (Notice("note", "Set out the board and five units each."),)
    told = tuple(filter(None, map(_told, happened)))
    kinds = {type(event) for event in happened}
    if any(isinstance(event, events.Took) and event.beads for event in happened):
        return ()  # the sum was read before the beads were picked
    throws = [event for event in happened if isinstance(event, events.Thrown)]
    if len(throws) == 2 and events.Fought in kinds:
        return (*told, MixedDice("Attack, defence", throws[0].dice + throws[1].dice))
    if len(throws) == 1 and not kinds & {events.Boosted, events.Revived}:
        return (*told, MixedDice(throws[0].purpose, throws[0].dice))
    return told


def latest(open_game: OpenGame[Game]) -> Latest:
    if undone := open_game.just_undone:
        return Latest((), _changes(undone.events, -1))
    # A note or a correction must not wipe the roll before it.
    since: list[Event] = []
    for step in islice(open_game.history(), _LOOK_BACK):
        since += (happened := step.events)
        if not happened or not isinstance(happened[0], Noted | Corrected):
            return Latest(_news(happened), _changes(since))
    return Latest((), _changes(since))
