"""A forecast: many simulated games of one scenario, and what they add up to."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple

from companion.defence.definition import as_defence
from companion.defence.forecasting import Course, Simulation, Trial
from companion.defence.ground import lane
from companion.defence.ground.mapped import CREEP_WIDTH
from companion.defence.ground.model import MOST_TOWERS
from companion.defence.maps.geometry import Size
from companion.defence.maps.model import USUAL_TABLE, Map, size_text
from companion.defence.maps.sight import TOWER_WIDTH
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.definition import Games
from companion.engine.distances import distance
from companion.engine.odds import percent
from companion.engine.words import count

MOST_GAMES = 100_000
# The least and the most of its games that the automatic player wins, at each difficulty.
BANDS = {"easy": (0.85, 0.98), "normal": (0.50, 0.75), "hard": (0.15, 0.40)}
_Z = 1.959964  # standard deviations, for an interval of 95%


class Job(NamedTuple):
    """What a forecast is asked to play."""

    # A plain function, so that a job can be sent to another process.
    simulate: Callable[[Any, Any, Course], Simulation]
    pack: BasePack
    scenario: BaseScenario
    course: Course = Course()
    games: int = 200  # how many to simulate
    seed: int = 1

    def simulation(self) -> Simulation:
        """Make the scenario ready to play, or raise `BadInput` if it cannot be played."""
        return self.simulate(self.pack, self.scenario, self.course)

    def seeds(self) -> list[int]:
        """Return a seed for each game. They are hashed, so neighbouring jobs share no games."""
        keys = (f"{self.seed}/{game}".encode() for game in range(self.games))
        return [int.from_bytes(blake2b(key, digest_size=6).digest()) for key in keys]


def usual_job(
    games: Games, pack: BasePack, scenario: BaseScenario, table: Size = USUAL_TABLE
) -> Job:
    """Return the job that forecasts a scenario on its map, with the usual games and seed.

    A scenario with no map of its own is played on the usual layout for this table.
    """
    game = as_defence(games[pack.game])
    return Job(game.simulation, pack, scenario, game.course(scenario, table))


def last_third(waves: int) -> range:
    """Return the numbers of the waves that end in the last third of a game of this many.

    >>> list(last_third(6)), list(last_third(8))
    ([5, 6], [6, 7, 8])
    """
    return range(waves * 2 // 3 + 1, waves + 1)


class Spread(NamedTuple):
    """How a figure varies between games. Eight games in ten lie from `low` to `high`."""

    low: float
    median: float
    high: float
    mean: float


class Forecast(NamedTuple):
    """What the simulated games of a job add up to."""

    games: int
    wins: int
    goal: str  # what a win is, in words that complete "The chance ..."
    lives: Sequence[Spread]  # at the start, then after each wave; a lost game stays at 0
    broke: dict[int, int]  # how many games were lost in each wave, by the wave's number
    leaks: dict[str, float]  # how many get through in an average game, by name, most first
    turns: Spread
    bought: dict[str, float]  # the share of games in which each tower stood, most first
    leaders: dict[str, float]  # in a contest, each player's share of first places
    stalled: int  # the games that were given up, since they would not end
    lone_turns: float  # the share of all turns in which at most one creep moved
    # The shares that came in the last third of the waves, or None if there were none at all.
    late_defeats: float | None
    late_lives_lost: float | None
    bought_in_wins: dict[str, float]  # the share of the wins in which each tower stood, most first

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the win rate."""
        return wilson(self.wins, self.games)

    @property
    def breaking_wave(self) -> int | None:
        """The wave in which most games are lost, or None if none is."""
        return max(self.broke, key=self.broke.__getitem__, default=None)

    @property
    def never_bought(self) -> list[str]:
        """The names of the towers that stood in no game."""
        return [name for name, share in self.bought.items() if not share]

    @property
    def level(self) -> str:
        """The difficulty that the win rate earns, or "" if it falls between two of the `BANDS`.

        A rate above the easy band is still easy, and one below the hard band is still hard.
        """
        if self.win_rate >= BANDS["easy"][0]:
            return "easy"
        if self.win_rate <= BANDS["hard"][1]:
            return "hard"
        low, high = BANDS["normal"]
        return "normal" if low <= self.win_rate <= high else ""

    @property
    def verdict(self) -> str:
        """The difficulty in words, such as "very easy" or "normal to hard"."""
        if not self.level:
            return "easy to normal" if self.win_rate > BANDS["normal"][1] else "normal to hard"
        low, high = BANDS[self.level]
        return self.level if low <= self.win_rate <= high else f"very {self.level}"

    @property
    def sentence(self) -> str:
        """The whole forecast, for someone who reads no further."""
        how_often = _how_often(self.win_rate)
        if self.leaders:
            return f"Someone holds out in {how_often}."
        return f"{self.verdict.capitalize()}: the automatic player wins {how_often}."

    @property
    def margin(self) -> str:
        """How far the win rate can be trusted, in words."""
        low, high = map(percent, self.interval)
        return f"95% interval {low} to {high}, from {count(self.games, 'simulated game')}"


def _how_often(rate: float) -> str:
    """Put a win rate into words, such as "about 7 games in 10"."""
    if rate == 0:
        return "no game"
    if rate == 1:
        return "every game"
    tenths = round(rate * 10)
    if tenths == 0:
        return "hardly any game"
    if tenths == 10:
        return "nearly every game"
    return f"about {count(tenths, 'game')} in 10"


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate, which holds up near 0% and 100%."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    half_width = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    low = 0.0 if wins == 0 else centre - half_width
    high = 1.0 if wins == games else centre + half_width
    return low, high


def _spread(values: Sequence[float]) -> Spread:
    ordered = sorted(values)
    last = len(ordered) - 1
    return Spread(
        low=ordered[round(last * 0.1)],
        median=ordered[round(last * 0.5)],
        high=ordered[round(last * 0.9)],
        mean=sum(ordered) / len(ordered),
    )


def _per_game(totals: Counter[str], games: int) -> dict[str, float]:
    """Return each total divided by the games, largest first and then by name."""
    names = sorted(totals, key=lambda name: (-totals[name], name))
    return {name: totals[name] / games for name in names}


def _lives_after(trial: Trial, wave: int) -> float:
    """Return the lives after this wave, or at the end if the game never got so far."""
    return trial.lives[min(wave, len(trial.lives) - 1)]


def _late_share(by_wave: Mapping[int, float], waves: int) -> float | None:
    """Return the share of a total that came in the last third of the waves, unless it is 0."""
    total = sum(by_wave.values())
    if not total:
        return None
    return sum(by_wave.get(wave, 0) for wave in last_third(waves)) / total


def sum_up(simulation: Simulation, trials: Sequence[Trial]) -> Forecast:
    """Add simulated games up to a forecast. Their order makes no difference."""
    leaks: Counter[str] = Counter()
    leaders: Counter[str] = Counter()
    bought = Counter(dict.fromkeys(simulation.towers, 0))
    bought_in_wins = Counter(bought)
    lost_in_wave: Counter[int] = Counter()
    for trial in trials:
        leaks.update(trial.leaks)
        leaders.update(trial.leaders)
        bought.update(set(trial.bought))
        if trial.won:
            bought_in_wins.update(set(trial.bought))
        elif not trial.stalled:
            lost_in_wave[len(trial.lives) - 1] += 1
    most_waves_begun = max(len(trial.lives) for trial in trials) - 1
    lives = [
        _spread([_lives_after(trial, wave) for trial in trials])
        for wave in range(min(simulation.waves, most_waves_begun) + 1)
    ]
    lives_lost = {
        wave: before.mean - after.mean for wave, (before, after) in enumerate(pairwise(lives), 1)
    }
    games = len(trials)
    wins = sum(trial.won for trial in trials)
    turns = sum(trial.turns for trial in trials)
    return Forecast(
        games=games,
        wins=wins,
        goal=simulation.goal,
        lives=lives,
        broke=dict(sorted(lost_in_wave.items())),
        leaks=_per_game(leaks, games),
        turns=_spread([trial.turns for trial in trials]),
        bought=_per_game(bought, games),
        leaders=_per_game(leaders, games),
        stalled=sum(trial.stalled for trial in trials),
        lone_turns=sum(trial.lone_turns for trial in trials) / max(1, turns),
        late_defeats=_late_share(lost_in_wave, simulation.waves),
        late_lives_lost=_late_share(lives_lost, simulation.waves),
        bought_in_wins=_per_game(bought_in_wins, max(1, wins)),
    )


def assumptions(course: Course, simulation: Simulation) -> list[str]:
    """Return the paragraphs that tell a reader what the forecast takes for granted."""
    if course.map:
        return [*_map_assumptions(course.map), *simulation.assumptions]
    return [*_lane_assumptions(course, simulation.creep_word), *simulation.assumptions]


def _map_assumptions(map: Map) -> list[str]:
    return [
        f"The games are played on {map.name}, a {size_text(map.table)} table with"
        f" {distance(map.route_inches)} of route. This is an estimate: clever play, or a table"
        " that is laid out otherwise, can move it a long way.",
        "Each tower stands on a free place where its range and sight do most. Woods, rocks and"
        " ruins block sight. Distances are measured between bases, which are"
        f" {distance(TOWER_WIDTH)} wide for a tower and {distance(CREEP_WIDTH)} for the rest.",
    ]


def _lane_assumptions(course: Course, creep_word: str) -> list[str]:
    return [
        "This is an estimate, and your table is not a lane. Terrain, sight and clever play can"
        " all move it a long way.",
        f"Every {creep_word} walks one line, {distance(course.length)} long. A tower covers"
        f" {course.coverage}% of its range each way along it, shifted"
        f" by up to {distance(lane.MOST_LEAN)} at random.",
        f"Towers stand in groups of {lane.TOWERS_AT_A_POST}, {distance(lane.POST_GAP)} apart,"
        f" from the middle outwards, up to {MOST_TOWERS} in all.",
    ]
