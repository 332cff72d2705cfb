"""Named markers, on any unit or structure.

A named marker is whatever the players want to remember: a status with only a name and an optional
countdown, which no rule reads.
"""

from collections.abc import Collection
from typing import Any

from companion.defence.play import DefencePlay, DefenceState
from companion.engine import limits
from companion.engine.errors import Gone, OverLimit, Refused
from companion.engine.model import clean_name
from companion.engine.rules.actions import Action
from companion.engine.rules.events import Noted
from companion.engine.rules.play import require_within
from companion.engine.rules.statuses import Status
from companion.engine.table.standing import marked_with
from companion.engine.words import fold


class SetMarker(Action):
    """Put on a marker in place of any of the same name. The game master may, in any phase."""

    on: str  # the id of a unit or a structure
    name: str
    turns: int | None = 0  # this one included; 0 has no countdown, and None takes it off


def _name_of_bearer(game: DefenceState[Any], key: str) -> str:
    """Return the name of a unit or a structure, or "" if it has left the table."""
    if key in game.units:
        return game.called(game.units[key])
    if key in game.structures:
        return game.structures[key].name
    return ""


def _put_markers(play: DefencePlay[Any, Any], key: str, markers: Collection[Status]) -> None:
    """Make these all the markers on a unit or a structure."""
    by_bearer = dict(play.game.markers)
    if markers:
        by_bearer[key] = tuple(markers)
    else:
        by_bearer.pop(key, None)
    play.set(markers=by_bearer)


def set_marker(play: DefencePlay[Any, Any], action: SetMarker) -> str:
    """Put on, change or take off a named marker, and return the label for undo."""
    bearer = _name_of_bearer(play.game, action.on)
    if not bearer:
        raise Gone("That miniature is no longer on the table.")
    name = clean_name(action.name)
    by_name = {fold(marker.name): marker for marker in play.game.markers.get(action.on, ())}
    old = by_name.get(fold(name))
    if action.turns is None:
        if not old:
            raise Refused(f"{bearer} has no such marker.")
        del by_name[fold(name)]
        label = f"Take {old.name} off {bearer}"
    else:
        require_within("Turns", action.turns, 0, limits.MARKER_TURNS)
        new = Status(name=old.name if old else name, turns=action.turns)
        if new == old:
            raise Refused(f"{bearer} has that marker already.")
        by_name[fold(name)] = new
        if len(by_name) > limits.MARKERS:
            raise OverLimit(f"A miniature can have at most {limits.MARKERS} named markers.")
        label = f"Mark {bearer}: {new}"
    _put_markers(play, action.on, by_name.values())
    play.tell(Noted(text=label))
    return label


def count_down(play: DefencePlay[Any, Any]) -> None:
    """Take a turn off every countdown, at the end of a whole turn.

    The markers of whatever has left the table are forgotten.
    """
    for key, markers in sorted(play.game.markers.items()):
        bearer = _name_of_bearer(play.game, key)
        if not bearer:
            _put_markers(play, key, ())
            continue
        remaining = []
        for marker in markers:
            if marker.turns == 0:
                remaining.append(marker)
            elif marker.turns == 1:
                play.tell(Noted(text=f"{marker.name} on {bearer} has run out"))
            else:
                remaining.append(marker.replace(turns=marker.turns - 1))
        _put_markers(play, key, remaining)


def named_on(game: DefenceState[Any], key: str) -> list[str]:
    """Return the words for each named marker that a unit or a structure carries."""
    return [marked_with(marker.name) for marker in game.markers.get(key, ())]
