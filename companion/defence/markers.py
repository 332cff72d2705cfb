"""Named markers, on any unit or structure, with an optional countdown."""

from collections.abc import Iterable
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
    """In place of any of the same name. It is the game master's, in any phase."""

    on: str
    name: str
    turns: int | None = 0  # this one included; 0 has no countdown, and None takes it off


def _bearer(game: DefenceState[Any], key: str) -> str:
    """Its name, or nothing if it has left the table."""
    if unit := game.units.get(key):
        return game.called(unit)
    return game.structures[key].name if key in game.structures else ""


def _put(play: DefencePlay[Any, Any], key: str, markers: Iterable[Status]) -> None:
    every = {**play.game.markers, key: tuple(markers)}
    play.set(markers={on: held for on, held in every.items() if held})


def set_marker(play: DefencePlay[Any, Any], action: SetMarker) -> str:
    if not (bearer := _bearer(play.game, action.on)):
        raise Gone("That miniature is no longer on the table.")
    name = clean_name(action.name)
    held = {fold(marker.name): marker for marker in play.game.markers.get(action.on, ())}
    old = held.get(fold(name))
    if action.turns is None:
        if not old:
            raise Refused(f"{bearer} has no such marker.")
        del held[fold(name)]
        label = f"Take {old.name} off {bearer}"
    else:
        require_within("Turns", action.turns, 0, limits.MARKER_TURNS)
        new = held[fold(name)] = Status(name=old.name if old else name, turns=action.turns)
        if new == old:
            raise Refused(f"{bearer} has that marker already.")
        if len(held) > limits.MARKERS:
            raise OverLimit(f"A miniature can have at most {limits.MARKERS} named markers.")
        label = f"Mark {bearer}: {new}"
    _put(play, action.on, held.values())
    play.tell(Noted(text=label))
    return label


def count_down(play: DefencePlay[Any, Any]) -> None:
    """At the end of a whole turn."""
    for key, held in sorted(play.game.markers.items()):
        if not (bearer := _bearer(play.game, key)):
            _put(play, key, ())
            continue
        _put(play, key, (m.replace(turns=max(0, m.turns - 1)) for m in held if m.turns != 1))
        for marker in held:
            if marker.turns == 1:
                play.tell(Noted(text=f"{marker.name} on {bearer} has run out"))


def named_on(game: DefenceState[Any], key: str) -> list[str]:
    """Return the words for each named marker that a unit or a structure carries."""
    return [marked_with(marker.name) for marker in game.markers.get(key, ())]
