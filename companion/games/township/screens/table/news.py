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

_MOST_STEPS_BACK = 40  # how far to look past notes and corrections for a step of play
# The events whose notice is simply their line in the log.
_TOLD_AS_LOGGED = (events.Manoeuvred, events.Positioned, events.Boosted)


class Latest(NamedTuple):
    """What the latest step did."""

    news: tuple[Notice | MixedDice, ...]
    changes: dict[tuple[str, Cell], int]  # beads added to each player's cells, or taken if negative


def _changes(happened: Sequence[Event]) -> dict[tuple[str, Cell], int]:
    changes: Counter[tuple[str, Cell]] = Counter()
    for event in happened:
        if isinstance(event, events.Slid):
            changes[event.player, Cell(event.row, event.category)] += event.change
    return dict(changes)


def _notice(event: Event) -> Notice | None:
    """Return the notice for an event, or None if it is no news."""
    match event:
        case events.Fought(defence=defence):
            rolled_an_empty_cell = defence.row is not None and defence.beads == 0
            detail = f"No L2 in row {defence.row}" if rolled_an_empty_cell else ""
            return Notice("note", event.line(), detail)
        case events.Dealt():
            return Notice("note", f"{event.working}. {event.side} may take beads.")
        case events.SpellRolled(found=False):
            return Notice("note", event.line())
        case events.Took(beads=0) | events.BattleEnded(why="agreed" | "quiet"):
            return Notice("note", event.line())
    # Not isinstance: a BoostEnded is a Boosted too.
    if type(event) in _TOLD_AS_LOGGED:
        return Notice("note", event.line())
    return None


def _news(happened: Sequence[Event]) -> tuple[Notice | MixedDice, ...]:
    """Return one step's notices and dice. They are brief, as they share a box with the orders."""
    if not happened:  # only the start of the game has no events
        return (Notice("note", "Set out the board, with the units beside it."),)
    if any(isinstance(event, events.Took) and event.beads for event in happened):
        return ()  # the trade's dice and working were shown already, while beads were picked
    news: list[Notice | MixedDice] = []
    for event in happened:
        if notice := _notice(event):
            news.append(notice)
    kinds = {type(event) for event in happened}
    cast_a_spell = events.Boosted in kinds or events.Revived in kinds
    throws = [event for event in happened if isinstance(event, events.Thrown)]
    if len(throws) == 2 and events.Fought in kinds:
        attack, defence = throws
        news.append(MixedDice("Attack, defence", attack.dice + defence.dice))
    elif len(throws) == 1 and not cast_a_spell:
        news.append(MixedDice(throws[0].purpose, throws[0].dice))
    return tuple(news)


def latest(open_game: OpenGame[Game]) -> Latest:
    """Return the news of the latest step of play, and the cells changed by it or since.

    Notes and corrections are looked past, so that they do not wipe the roll before them.
    """
    if undone := open_game.just_undone:
        taken_back = {cell: -change for cell, change in _changes(undone.events).items()}
        return Latest(news=(), changes=taken_back)
    events_since: list[Event] = []
    for step in islice(open_game.history(), _MOST_STEPS_BACK):
        happened = step.events
        events_since += happened
        is_note_or_correction = bool(happened) and isinstance(happened[0], Noted | Corrected)
        if not is_note_or_correction:
            return Latest(_news(happened), _changes(events_since))
    return Latest(news=(), changes=_changes(events_since))
