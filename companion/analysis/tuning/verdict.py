"""How sure it is that a draft meets its targets, and with how many lives.

A sample can meet a target by luck. So each target has a *doubt*: the chance that a forecast on
other seeds would find it missed. That is small only if the sample meets it with room to spare.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple

from companion.defence.forecasting import Trial
from .aims import (
    GOOD_LIVES,
    LATE_DEFEATS,
    LATE_LIVES,
    LONE_TURNS,
    MOST_LIVES,
    Aims,
    Ending,
    Figures,
    ending_of,
    figures_of,
    lives_lost,
    most_turns,
)
from .draft import Draft
from .search import Confirmed

Miss = Literal["too easy", "too hard", "early defeats", "early leaks", "lone turns", "too long"]

_OTHER_GAMES = 300  # in the forecast that a doubt imagines
# These weigh the rest of a verdict's cost against its doubts.
_FEW_LIVES = {1: 0.09, 2: 0.03}
_AWKWARDNESS = 0.1
_SHORTFALL = 0.1  # which tells a near miss from a far one
_OUT_OF_BAND = 3  # and more, the further out it is


class Verdict(NamedTuple):
    """What is known of a draft with one number of lives."""

    figures: Figures
    doubts: Mapping[Miss, float]
    is_in_band: bool  # in its confirmation, if it has had one
    cost: float  # the doubts and every other drawback, together; the least is the best

    @property
    def doubt(self) -> float:
        """About the chance that another forecast would find some target missed."""
        return sum(self.doubts.values())

    @property
    def likeliest_miss(self) -> Miss:
        return max(self.doubts, key=self.doubts.__getitem__)


def _room(ending: Ending, aims: Aims) -> dict[Miss, float]:
    """Return one game's part in avoiding each miss. A miss is avoided if its mean is 0 or more."""
    least, most = aims.band
    wins = 0 if ending.is_defeat else 1
    late_defeats = 1 if ending.is_late_defeat else 0
    room: dict[Miss, float] = {
        "too easy": most - wins,
        "too hard": wins - least,
        "early defeats": late_defeats - LATE_DEFEATS * (1 - wins),
        "early leaks": ending.lost - ending.lost_early - LATE_LIVES * ending.lost,
    }
    if aims.paced:
        room["lone turns"] = LONE_TURNS * ending.turns - ending.lone_turns
        room["too long"] = most_turns(aims.waves) - ending.turns
    return room


def _chance_of_a_negative_mean(sample: Sequence[float]) -> float:
    """Return the chance that `_OTHER_GAMES` more values like these have a mean below 0."""
    mean = fmean(sample)
    variance = fmean((value - mean) ** 2 for value in sample)
    if not variance:
        return 1 if mean < 0 else 0
    error = sqrt(variance / len(sample) + variance / _OTHER_GAMES)
    return NormalDist(mean, error).cdf(0)


def doubts_of(trials: Sequence[Trial], aims: Aims, lives: int) -> dict[Miss, float]:
    """Return the doubt of each target, if these games had had so many lives."""
    rooms = [_room(ending_of(trial, aims.waves, lives), aims) for trial in trials]
    return {miss: _chance_of_a_negative_mean([room[miss] for room in rooms]) for miss in rooms[0]}


class Candidate:
    """A draft that has been played whole, with all the games that bear on it."""

    def __init__(self, draft: Draft, trials: Sequence[Trial], aims: Aims) -> None:
        """`trials` had the most lives."""
        self.draft = draft
        self._aims = aims
        # Games end in any order, which must make no difference.
        self.trials = sorted(trials, key=lambda trial: (trial.lives, trial.turns_at_leaks))
        self.confirmed: dict[int, Confirmed] = {}  # by the number of lives
        self.verdict = self._best_verdict()  # with the lives that suit it best

    @property
    def is_confirmed(self) -> bool:
        """Whether it has been confirmed with the lives that suit it best."""
        return self.verdict.figures.lives in self.confirmed

    def add(self, lives: int, confirmed: Confirmed) -> None:
        """Take in the confirmation of one number of lives. Another number may then be the best."""
        self.confirmed[lives] = confirmed
        self.verdict = self._best_verdict()

    def verdict_with(self, lives: int) -> Verdict:
        """Judge the draft with so many lives."""
        aims = self._aims
        sample = self._sample(lives)
        figures = figures_of(sample, aims.waves, lives)
        doubts = doubts_of(sample, aims, lives)
        cost = (
            sum(doubts.values()) + _FEW_LIVES.get(lives, 0) + _AWKWARDNESS * self.draft.awkwardness
        )
        cost += _SHORTFALL * aims.shortfall(figures)
        confirmed = self.confirmed.get(lives)
        is_in_band = aims.is_in_band(confirmed.forecast.win_rate if confirmed else figures.win_rate)
        if not is_in_band:
            cost += _OUT_OF_BAND * (1 + 3 * aims.off_centre(figures.win_rate))
        return Verdict(figures, doubts, is_in_band, cost)

    def _best_verdict(self) -> Verdict:
        # Of equals the first is taken.
        choices = sorted(range(1, MOST_LIVES + 1), key=lambda lives: abs(lives - GOOD_LIVES))
        return min(map(self.verdict_with, choices), key=lambda verdict: verdict.cost)

    def _sample(self, lives: int) -> list[Trial]:
        """Return the games that show how the draft goes with so many lives.

        A defeat with fewer lives does not show how that game would have gone on. One of the first
        games, which lost at least as many, stands in for it.
        """
        sample = list(self.trials)
        for lives_had, confirmed in self.confirmed.items():
            stand_ins = [trial for trial in self.trials if lives_lost(trial) >= lives_had]
            if lives <= lives_had:
                sample += confirmed.trials
            elif stand_ins:
                wins = [trial for trial in confirmed.trials if trial.won]
                sample += wins + _spread_over(stand_ins, len(confirmed.trials) - len(wins))
        return sample


def _spread_over(trials: Sequence[Trial], number: int) -> list[Trial]:
    """Return so many of these games, evenly from the first to the last, with repeats if need be."""
    return [trials[index * len(trials) // number] for index in range(number)]
