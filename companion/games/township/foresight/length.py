"""A scenario's length. The figures are those of simulated games of random legal play."""

from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from ..content.scenario import Pack, Scenario
from ..rules import events

_TO_THE_FIRST_BATTLE = 12  # turns of income, from empty abacuses
_FOR_A_KILL = 11  # of the winner's


def _length(_: Pack, scenario: Scenario) -> Length:
    gathering = max(0, _TO_THE_FIRST_BATTLE - 2 * scenario.rules.starting_rolls)
    return Length(gathering + _FOR_A_KILL * scenario.kills)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.TurnBegan)


TIMING = Timing(_length, Pace(60), _begins_turn)
