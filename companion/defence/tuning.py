"""What a tower defence supplies so that its waves can be composed, fitted and changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from companion.defence.box.threats import Unanswered
from companion.defence.forecasting import Course, Simulation
from companion.defence.next_wave import NextWave
from companion.defence.scenario import WaveScenario
from companion.defence.waves import Candidate
from companion.engine.definition import Pack

Scenario = TypeVar("Scenario", bound=WaveScenario)

LIVES_TO_SPARE = 10_000  # so many that a simulated game plays every wave to its end
_SPEED_EXPONENT = 0.7  # below 1, since a wave's creeps share the fire however fast they are

# What a creep asks of a defence, beyond more of the same fire. A "leader" helps the creeps around
# it, and a "warded" one shrugs off statuses or elements.
Threat = Literal["brood", "armoured", "hidden", "fast", "leader", "stunning", "tough", "warded"]


class OnSale(NamedTuple):
    """A tower's price, and how many miniatures of it are owned. None is no limit."""

    price: int
    models: int | None


class Foe(NamedTuple):
    """A creep or monster, as far as composing a wave needs to know it."""

    creep: Candidate
    strength: float  # a rough guess at the fire that stops it and its children; a plain creep is 1
    move: int  # in inches
    threats: frozenset[Threat] = frozenset()  # its children's too
    descendants: frozenset[str] = frozenset()  # their profiles' ids

    @property
    def id(self) -> str:
        return self.creep.id


def weight_of_speed(move: int, usual_move: int) -> float:
    """Return the factor by which a creep's move raises or lowers its strength as a `Foe`."""
    return float((move / usual_move) ** _SPEED_EXPONENT)


class ComingWave(NamedTuple):
    """The next wave of a real game, and what is needed to try another in its place."""

    wave: NextWave
    pack: Any  # the game's profiles
    scenario: (
        WaveScenario  # the game's map, house rules and what is on sale; it ends with this wave
    )
    simulation: Callable[[Course], Simulation]  # of that scenario, with nothing more bought
    # Returns the game with these creeps as the wave, and with so many lives that none runs out.
    replaced_by: Callable[[tuple[str, ...]], Any]


@dataclass(frozen=True, kw_only=True)
class Tuning(Generic[Pack, Scenario]):
    """The functions through which one defence's scenarios and waves are read and changed."""

    # Returns a scenario's towers that have a weapon and a miniature.
    on_sale: Callable[[Pack, Scenario], Sequence[OnSale]]
    foes: Callable[[Pack], Sequence[Foe]]  # every creep that has a miniature
    # Returns a scenario as one for these players, with any house rule that composed waves need.
    prepared: Callable[[Scenario, Sequence[str]], Scenario]
    # Returns the scenario in which the players start with about this much money between them. If
    # the game has an income, it is this share of what usually goes with that money.
    funded: Callable[[Pack, Scenario, int, float], Scenario]
    # Returns the scenario with all its money multiplied by a factor.
    richer: Callable[[Scenario, float], Scenario]
    # Returns a copy of the pack in which every creep has this many times its health, and pays the
    # same bounty.
    hardened: Callable[[Pack, int], Pack]
    hardening_in_words: Callable[[int], str]  # says that in a sentence
    money_in_words: Callable[[Scenario], str]  # such as "60 points"
    lives: Callable[[Scenario], int]
    lives_in_words: Callable[[Scenario], str]  # such as "3 lives" or "3 flags"
    # Returns a real game's next wave, or raises `Refused` if it has none that can be changed.
    coming_wave: Callable[[Any], ComingWave]
    # Returns for how many waves, its own included, a creep with this move may hold on to its
    # miniature, if it has these inches to walk.
    waves_on_table: Callable[[Scenario, int, float], int] = lambda _scenario, _move, _inches: 1
    # Where a creep may do so for more than one: returns the scenario with its waves further apart
    # if they can be, and says how far apart a scenario's are, as in "waves 3 turns apart".
    spaced_out: Callable[[Scenario], Scenario] = lambda scenario: scenario
    spacing_in_words: Callable[[Scenario], str] = lambda _scenario: ""
    # Finds the creeps that no tower can hurt, and those that bring such a creep as a child. It maps
    # the id of each to the name of the creep that cannot be hurt.
    unhurt: Callable[[Pack, Scenario], Mapping[str, str]] = lambda _pack, _scenario: {}
    # Puts those creeps into words for a whole collection, with the offer of an answer.
    unanswered: Callable[[Pack], Unanswered | None] = lambda _pack: None
    # Whether a game is held to few turns, and to few of them with a lone creep. Where waves come by
    # the clock, there is no choosing that.
    paced: bool = False
