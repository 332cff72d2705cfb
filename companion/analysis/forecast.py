"""A forecast: many simulated games of one scenario, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import blake2b
from math import sqrt
from typing import Any, NamedTuple

from companion.defence import forecasting
from companion.defence.definition import as_defence
from companion.defence.forecasting import Course, Simulation, Trial
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.definition import Games
from companion.engine.distances import distance
from companion.engine.odds import percent
from companion.engine.words import count

MOST_GAMES = 100_000
BANDS = {"easy": (0.85, 0.98), "normal": (0.50, 0.75), "hard": (0.15, 0.40)}
_Z = 1.959964  # for 95%


class Job(NamedTuple):
    # A plain function, so that a job can be sent to another process.
    simulate: Callable[[Any, Any, Course], Simulation]
    pack: BasePack
    scenario: BaseScenario
    course: Course = Course()
    games: int = 200
    seed: int = 1

    def simulation(self) -> Simulation:
        """Raises `BadInput` for a scenario that cannot be played."""
        return self.simulate(self.pack, self.scenario, self.course)

    def seeds(self) -> list[int]:
        """One for each game. Hashed, so that neighbouring seeds share no games."""
        keys = (f"{self.seed}/{game}".encode() for game in range(self.games))
        return [int.from_bytes(blake2b(key, digest_size=6).digest()) for key in keys]


def usual_job(games: Games, pack: BasePack, scenario: BaseScenario) -> Job:
    game = as_defence(games[pack.game])
    return Job(game.simulation, pack, scenario, game.course(scenario))


class Spread(NamedTuple):
    """Eight games in ten lie from `low` to `high`."""

    low: float
    median: float
    high: float
    mean: float


class Forecast(NamedTuple):
    games: int
    wins: int
    goal: str
    lives: Sequence[Spread]  # at the start, then after each wave; a lost game stays at 0
    broke: dict[int, int]  # the games lost in each wave
    leaks: dict[str, float]  # a game, by creep, most first
    turns: Spread
    bought: dict[str, float]  # the share of games in which each tower stood, most first
    leaders: dict[str, float]  # in a contest, each player's share of first places
    stalled: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def breaking_wave(self) -> int | None:
        return max(self.broke, key=self.broke.__getitem__, default=None)

    @property
    def never_bought(self) -> list[str]:
        return [name for name, share in self.bought.items() if not share]

    @property
    def level(self) -> str:
        """The band that it is in or beyond; nothing, between two bands."""
        rate, open_ended = (
            self.win_rate,
            {"easy": (BANDS["easy"][0], 1), "hard": (0, BANDS["hard"][1])},
        )
        return next(
            (k for k, (low, high) in (BANDS | open_ended).items() if low <= rate <= high), ""
        )

    @property
    def verdict(self) -> str:
        if not self.level:
            return "easy to normal" if self.win_rate > BANDS["normal"][1] else "normal to hard"
        low, high = BANDS[self.level]
        return self.level if low <= self.win_rate <= high else f"very {self.level}"

    @property
    def sentence(self) -> str:
        """The whole forecast, for someone who reads no further."""
        rate, tenths = self.win_rate, round(self.win_rate * 10)
        often = f"about {count(tenths, 'game')} in 10"
        if tenths in (0, 10):
            often = {0.0: "no game", 1.0: "every game"}.get(rate) or (
                "nearly every game" if tenths else "hardly any game"
            )
        if self.leaders:
            return f"Someone holds out in {often}."
        return f"{self.verdict.capitalize()}: the automatic player wins {often}."

    @property
    def margin(self) -> str:
        low, high = map(percent, self.interval)
        return f"95% interval {low} to {high}, from {count(self.games, 'simulated game')}"


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds up near 0% and 100%."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return 0.0 if not wins else centre - half, 1.0 if wins == games else centre + half


def _spread(values: Sequence[float]) -> Spread:
    ordered, last = sorted(values), len(values) - 1
    low, median, high = (ordered[round(last * share)] for share in (0.1, 0.5, 0.9))
    return Spread(low, median, high, sum(ordered) / len(ordered))


def _shares(counts: Counter[str], games: int) -> dict[str, float]:
    return {name: n / games for name, n in sorted(counts.items(), key=lambda c: (-c[1], c[0]))}


def sum_up(simulation: Simulation, trials: Sequence[Trial]) -> Forecast:
    """The order of the trials makes no difference."""
    leaks: Counter[str] = Counter()
    bought = Counter(dict.fromkeys(simulation.towers, 0))
    for trial in trials:
        leaks.update(trial.leaks)
        bought.update(set(trial.bought))
    lost = Counter(len(t.lives) - 1 for t in trials if not t.won and not t.stalled)
    waves = min(simulation.waves, max(len(trial.lives) for trial in trials) - 1)
    return Forecast(
        games=len(trials),
        wins=sum(trial.won for trial in trials),
        goal=simulation.goal,
        lives=[_spread([t.lives[: wave + 1][-1] for t in trials]) for wave in range(waves + 1)],
        broke=dict(sorted(lost.items())),
        leaks=_shares(leaks, len(trials)),
        turns=_spread([trial.turns for trial in trials]),
        bought=_shares(bought, len(trials)),
        leaders=_shares(Counter(name for t in trials for name in t.leaders), len(trials)),
        stalled=sum(trial.stalled for trial in trials),
    )


def assumptions(course: Course, simulation: Simulation) -> list[str]:
    return [
        "This is an estimate, and your table is not a lane. Terrain, sight and clever play can"
        " all move it a long way.",
        f"Every {simulation.creep_word} walks one line,"
        f" {distance(course.length)} long. A tower covers"
        f" {course.coverage}% of its range each way along it, shifted"
        f" by up to {distance(3)} at random.",
        f"Towers stand in groups of {forecasting.TOWERS_AT_A_POST},"
        f" {distance(forecasting.POST_GAP)} apart,"
        f" from the middle outwards, up to {forecasting.MOST_TOWERS} in all.",
        *simulation.assumptions,
    ]
