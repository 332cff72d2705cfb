"""What a composed game should be like, and how far some simulated games fall short of that.

The number of lives needs no search of its own. The automatic player takes no notice of its lives,
so a game that was played with lives to spare shows how it would have ended with any fewer.
"""

from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from companion.analysis.forecast import last_third
from companion.defence.forecasting import Trial

MOST_LIVES = 20
ENOUGH_LIVES = 3  # with fewer, one or two unlucky rolls can end a game
GOOD_LIVES = 5  # of two numbers of lives that do equally well, the nearer to this is taken

# The targets. "Late" is in the last third of the waves.
LATE_DEFEATS = 0.7  # the least share of the defeats
LATE_LIVES = 0.5  # the least share of the lives that are lost
LONE_TURNS = 0.25  # the greatest share of turns in which at most one creep moves
_TURNS_FOR_SIX_WAVES = 45
_TURNS_FOR_ANOTHER_WAVE = 6

# The search aims this far inside each target, since it sees only a sample.
_LATE_DEFEATS_MARGIN = 0.13
_LATE_LIVES_MARGIN = 0.1
_LONE_TURNS_MARGIN = 0.03
_TURNS_MARGIN = 0.05  # as a share of the most turns
_CENTRE = 0.22  # a win rate within this share of its band's width from the middle is as good as any
_LARGEST_STEP = 0.27  # in the win rate, for one life
_FEW_LIVES = {1: 0.15, 2: 0.05}  # the shortfall of a game with so many


def most_turns(waves: int) -> int:
    """Return the most turns that a paced game of this many waves should take."""
    return _TURNS_FOR_SIX_WAVES + _TURNS_FOR_ANOTHER_WAVE * (waves - 6)


class Figures(NamedTuple):
    """How a scenario plays with one number of lives."""

    lives: int
    win_rate: float
    late_defeats: float  # 1 if there is no defeat
    late_lives: float  # 1 if no life is lost
    lone_turns: float
    turns: float


def lives_lost(trial: Trial, by_wave: int | None = None) -> float:
    """Return the lives that a game had lost once this wave was over, or in the end."""
    lives = trial.lives if by_wave is None else trial.lives[: by_wave + 1]
    return lives[0] - lives[-1]


class Ending(NamedTuple):
    """How one game would have ended with some number of lives."""

    is_defeat: bool
    is_late_defeat: bool
    lost: float  # lives
    lost_early: float
    turns: int
    lone_turns: int


def ending_of(trial: Trial, waves: int, lives: int) -> Ending:
    """Return how a game would have ended with so many lives, which is at most what it had."""
    lost = min(lives, lives_lost(trial)) if trial.won else lives
    lost_early = min(lives, lives_lost(trial, last_third(waves).start - 1))
    turns, lone_turns = trial.turns, trial.lone_turns
    if len(trial.turns_at_leaks) >= lives:
        turns, lone_turns = trial.turns_at_leaks[lives - 1]
    is_defeat = lost == lives
    return Ending(is_defeat, is_defeat and lost_early < lives, lost, lost_early, turns, lone_turns)


def figures_of(trials: Sequence[Trial], waves: int, lives: int) -> Figures:
    """Return how these games would have gone with so many lives, which is at most what they had."""
    endings = [ending_of(trial, waves, lives) for trial in trials]
    defeats = sum(ending.is_defeat for ending in endings)
    lost = sum(ending.lost for ending in endings)
    turns = sum(ending.turns for ending in endings)
    return Figures(
        lives=lives,
        win_rate=1 - defeats / len(trials),
        late_defeats=sum(ending.is_late_defeat for ending in endings) / defeats if defeats else 1,
        late_lives=1 - sum(ending.lost_early for ending in endings) / lost if lost else 1,
        lone_turns=sum(ending.lone_turns for ending in endings) / max(1, turns),
        turns=turns / len(trials),
    )


def _penalty(miss: float, margin: float) -> float:
    """Return the penalty for missing a target by this much, which is negative if it is met.

    It begins within the margin, and rises more steeply past the target.
    """
    return max(0, miss + margin) + max(0, miss)


class Aims(NamedTuple):
    """The targets of one search. Each kind of shortfall is 0 if its aim is met."""

    band: tuple[float, float]  # the least and the most of its games that should be won
    waves: int
    paced: bool  # whether turns and lone turns count

    @property
    def win_rate(self) -> float:
        return mean(self.band)

    def is_in_band(self, win_rate: float) -> bool:
        least, most = self.band
        return least <= win_rate <= most

    def off_centre(self, win_rate: float) -> float:
        """Return how far a win rate is from the middle part of the band, in widths of the band."""
        least, most = self.band
        return max(0, abs(win_rate - self.win_rate) / (most - least) - _CENTRE)

    def anticlimax(self, figures: Figures) -> float:
        """Return how far the defeats and the lost lives are from coming late enough."""
        defeats = _penalty(LATE_DEFEATS - figures.late_defeats, _LATE_DEFEATS_MARGIN)
        lives = _penalty(LATE_LIVES - figures.late_lives, _LATE_LIVES_MARGIN)
        return defeats + 1.5 * lives

    def loneliness(self, figures: Figures) -> float:
        """Return how far there are too many turns with a lone creep."""
        if not self.paced:
            return 0
        return 4 * _penalty(figures.lone_turns - LONE_TURNS, _LONE_TURNS_MARGIN)

    def slowness(self, figures: Figures) -> float:
        """Return how far there are too many turns."""
        if not self.paced:
            return 0
        return 2 * _penalty(figures.turns / most_turns(self.waves) - 1, _TURNS_MARGIN)

    def dullness(self, figures: Figures) -> float:
        """Return the shortfall in everything but the win rate."""
        pace = self.loneliness(figures) + self.slowness(figures)
        return self.anticlimax(figures) + pace + _FEW_LIVES.get(figures.lives, 0)

    def shortfall(self, figures: Figures) -> float:
        """Return the whole shortfall. A win rate outside its band outweighs a dull game."""
        off_centre = self.off_centre(figures.win_rate)
        return off_centre + 4 * off_centre**2 + self.dullness(figures)

    def coarseness(self, trials: Sequence[Trial]) -> float:
        """Return how far one life moves the win rate too much, where it passes the aim."""
        rates = [figures_of(trials, self.waves, lives).win_rate for lives in range(1, MOST_LIVES)]
        below = max((rate for rate in rates if rate < self.win_rate), default=0)
        above = min((rate for rate in rates if rate >= self.win_rate), default=1)
        return max(0, above - below - _LARGEST_STEP)

    def best_figures(self, trials: Sequence[Trial]) -> Figures:
        """Return the figures of these games with the number of lives that suits them best."""

        def rank(figures: Figures) -> tuple[float, float, int]:
            distance = abs(figures.win_rate - self.win_rate)
            return self.shortfall(figures), distance, abs(figures.lives - GOOD_LIVES)

        choices = (figures_of(trials, self.waves, lives) for lives in range(1, MOST_LIVES + 1))
        return min(choices, key=rank)
