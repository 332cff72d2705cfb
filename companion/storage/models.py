"""States, actions and events as a journal holds them."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action
from companion.engine.rules.events import Event, Noted
from companion.engine.rules.ruleset import Ruleset
from companion.engine.rules.state import State
from companion.storage import patches
from companion.storage.errors import Unreadable
from companion.storage.lines import Entry


def stored(model: Frozen) -> Entry:
    """Return an action or an event as JSON, with its class's name as its `kind`."""
    return {"kind": type(model).__name__, **model.model_dump(mode="json")}


def read_state(ruleset: Ruleset[State, Any], document: patches.Document) -> State:
    try:
        return ruleset.state_type.model_validate(document)
    except ValidationError as error:
        raise Unreadable("This game holds something that this version cannot read.") from error


def read_action(ruleset: Ruleset[Any, Any], entry: Entry) -> Action:
    """Return the action that an entry played, or raise `Unreadable`."""
    fields = dict(entry["action"])
    try:
        return ruleset.action_types_by_name[fields.pop("kind")].model_validate(fields)
    except (KeyError, ValidationError) as error:
        raise Unreadable("This game holds an action that this version cannot read.") from error


def read_events(ruleset: Ruleset[Any, Any], entry: Entry) -> Iterator[Event]:
    """Yield an entry's events.

    Events only feed the log, so one that cannot be read must not stop the game: a note stands in
    for it.
    """
    for stored_event in entry.get("events", ()):
        fields = dict(stored_event)
        try:
            event_type = ruleset.event_types[fields.pop("kind")]
            yield event_type.model_validate(fields)
        except (KeyError, TypeError, ValidationError):
            yield Noted(text="Something that this version cannot show")
