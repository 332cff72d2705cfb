"""A draft of a game, and all that it is composed from."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from companion.analysis.running import Slicer
from companion.defence.forecasting import Simulation, Trial
from companion.defence.scenario import WaveScenario
from companion.defence.tuning import Foe
from .aims import Aims
from .cast import Cast
from .ladder import HANDY_OF_A_KIND, HANDY_SIZE, Rung, marching_order
from .supply import Supply

MOST_OF_A_KIND = 10  # in an evening's wave, where miniatures are not counted

_CROWDING = 0.15  # the shortfall of a last wave that is twice too large to be handy
_MISSING_TOWER = 0.08  # of each tower too few
_POVERTY = 0.45  # and of having no money to start with
_EFFORT_BESIDES = 4  # the effort of one wave of one game is this, and one for each creep


class Growth(NamedTuple):
    """How fast a defence may grow, through the bounty of the waves before the last, and income."""

    first_size: int  # the most creeps in the first wave
    later_size: int  # and in the last but one
    lead_share: float  # a new creep's part of its wave, where each known creep has about 1
    is_mixed: bool  # whether known creeps fill the waves, or only the first and cheapest
    toughens: bool  # whether a wave of the most creeps may exchange them for stronger ones
    income: float  # as a share of the usual


GROWTHS = (
    Growth(first_size=5, later_size=10, lead_share=2, is_mixed=True, toughens=True, income=1),
    Growth(first_size=4, later_size=6, lead_share=1, is_mixed=True, toughens=False, income=0.5),
    Growth(first_size=2, later_size=4, lead_share=0.1, is_mixed=False, toughens=False, income=0.25),
)

# How many times the usual lives the waves before the last may cost. Fuller waves have fewer turns
# with a lone creep, and more lives make up for them.
DARINGS = (1, 3, 7)


class Stage(NamedTuple):
    """All that stays the same while one game is composed."""

    simulate: Callable[[WaveScenario], Simulation]
    scenario: WaveScenario  # with its map and money, and lives to spare
    cast: Cast
    shares: Mapping[Foe, float]  # each one's part of a wave's strength; about 1, by the seed
    growth: Growth
    daring: int  # an index into `DARINGS`; above 0, the late waves are all large too
    aims: Aims
    supply: Supply
    can_space_out: bool  # whether the waves could come further apart
    poverty: float  # the share of the usual starting money that the players lack
    hardening: int  # how many times their health the creeps have
    towers_wanted: int  # how many should stand in the end
    seeds: Sequence[int]
    slicer: Slicer
    report: Callable[[int], None]  # is told the effort of each wave that a game has played


class Draft(NamedTuple):
    """A composed game, and its sample of games, which had lives to spare."""

    scenario: WaveScenario  # without its waves
    supply: Supply
    earlier_waves: tuple[Rung, ...]
    last_waves: Sequence[Rung]  # the ladder of the last wave
    rung: int  # which of them it has
    trials: Sequence[Trial]
    poverty: float  # as its `Stage` has
    hardening: int  # as its `Stage` has
    missing_towers: float  # by how many its defence falls short of `Stage.towers_wanted`
    is_overrun: bool  # an early wave leaked too much, however weak it was made
    is_outgrown: bool  # the last wave leaked too little, however strong it was made

    @property
    def waves(self) -> tuple[Rung, ...]:
        return (*self.earlier_waves, self.last_waves[self.rung])

    @property
    def size(self) -> int:
        """How many creeps all its waves have."""
        return sum(map(len, self.waves))

    @property
    def effort(self) -> float:
        """A measure of the time that it takes to play it once. Hardened creeps last longer."""
        return sum(map(effort_of, self.waves)) * sqrt(self.hardening)

    @property
    def crowding(self) -> float:
        """How far its last wave has too many creeps, on the scale of a shortfall."""
        wave = self.last_waves[self.rung]
        in_all = len(wave) / HANDY_SIZE
        of_a_kind = _most_of_a_kind(wave) / HANDY_OF_A_KIND
        return _CROWDING * (max(1, in_all, of_a_kind) - 1)

    @property
    def suits_an_evening(self) -> bool:
        """Whether no wave has more creeps than a campaign's evening may, in all or of a kind."""
        return all(
            len(wave) <= HANDY_SIZE and _most_of_a_kind(wave) <= MOST_OF_A_KIND
            for wave in self.waves
        )

    @property
    def sparseness(self) -> float:
        """Its shortfall in money and towers, which counts only if its creeps could test more."""
        if self.is_outgrown:
            return 0
        return _POVERTY * self.poverty + _MISSING_TOWER * self.missing_towers

    @property
    def awkwardness(self) -> float:
        """Its shortfall in what no forecast shows."""
        return self.crowding + self.sparseness

    @property
    def playable(self) -> WaveScenario:
        """The scenario with its waves."""
        return self.scenario.replace(waves=tuple(map(marching_order, self.waves)))


def _most_of_a_kind(wave: Rung) -> int:
    """Return how many a wave has of its commonest creep whose miniatures are not counted."""
    uncounted = Counter(foe for foe in wave if foe.creep.models is None)
    return max(uncounted.values(), default=0)


def effort_of(wave: Rung) -> int:
    """Return a measure of the time that it takes to play this wave once."""
    return _EFFORT_BESIDES + len(wave)
