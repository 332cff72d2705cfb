"""A scenario's length. The figures are those of simulated games of random legal play."""

from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from ..content.scenario import Pack, Scenario
from ..rules import events
from ..rules.state import PLAYERS

_TURNS_TO_FIRST_BATTLE = 12  # from empty abacuses
_TURNS_PER_KILL = 11  # for each kill that the winner makes


def _length(_: Pack, scenario: Scenario) -> Length:
    """Return the expected number of turns. Each roll of starting income saves one turn."""
    gathering_turns = max(0, _TURNS_TO_FIRST_BATTLE - len(PLAYERS) * scenario.rules.starting_rolls)
    return Length(gathering_turns + _TURNS_PER_KILL * scenario.kills)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.TurnBegan)


TIMING = Timing(_length, Pace(seconds=60), _begins_turn)
