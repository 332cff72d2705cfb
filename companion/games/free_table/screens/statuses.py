"""The statuses that a Free table offers, and how each is told from the others at a glance."""

import textwrap

from companion.engine.content.lending import Lender
from companion.engine.rules.statuses import Status
from companion.engine.words import count, fold, shortened
from companion.ui import theme
from companion.ui.table.tags import Tag
from ..rules.state import Game
from .selection import Selection

_LETTERS_ON_A_CHIP = 5


def on_offer(selection: Selection) -> list[Status]:
    """Return the table's own statuses, and then the other games' published ones.

    One from another game is left out if its name or its icon is in the list already.
    """
    statuses = list(selection.game.table.statuses)
    for game in selection.device.games:
        if not issubclass(game.pack_type, Lender):
            continue
        for borrowed in game.pack_type.plain_statuses():
            names = {fold(status.name) for status in statuses}
            icons = {status.icon for status in statuses}
            if fold(borrowed.name) not in names and borrowed.icon not in icons:
                statuses.append(borrowed)
    return statuses


def _in_play(game: Game) -> list[Status]:
    carried = [status for unit in game.units_in_order() for status in unit.statuses]
    return [*game.table.statuses, *carried]


def shares_its_icon(game: Game, status: Status) -> bool:
    """Say whether another status has the same picture, so that only letters tell them apart."""
    return any(other.icon == status.icon and other.name != status.name for other in _in_play(game))


def short_name(game: Game, status: Status, letters: int) -> str:
    """Return a status's name in this many letters, which no other's is like."""
    names = [other.name for other in (*_in_play(game), status)]
    return shortened(names, letters)[status.name]


def name_on_a_key(game: Game, status: Status, letters_a_line: int) -> str:
    """Return a status's name for a key of two lines, shortened if a word would have to break."""
    lines = textwrap.wrap(status.name, letters_a_line, break_long_words=False)
    if len(lines) <= 2 and all(len(line) <= letters_a_line for line in lines):
        return status.name
    return short_name(game, status, letters_a_line)


def status_tag(game: Game, status: Status) -> Tag:
    """Return a status's chip. One that shares its picture has none, so that its letters stay."""
    tone: theme.Tone = "bad" if status.damage else "info"
    picture = None if shares_its_icon(game, status) else status.icon
    letters = short_name(game, status, _LETTERS_ON_A_CHIP)
    if not status.turns:
        return Tag(status.name, short=letters, tone=tone, picture=picture)
    short = str(status.turns) if picture else f"{letters}, {status.turns}"
    label = f"{status.name}, {count(status.turns, 'turn')}"
    return Tag(label, short=short, tone=tone, picture=picture)
