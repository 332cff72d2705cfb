"""Makes a scenario that is as hard as was asked, by playing it through the real rules.

Money and wave strength move together, along one scale of *pressure*: 0 is a first guess, and each
step up halves the money and strengthens the waves. A *setting* is the scenario at one pressure.

The number of lives needs no search of its own. The automatic player takes no notice of its lives,
so a game played with many shows how it would have ended with any fewer. The games of one setting
thus give a win rate for every number of lives, and the best number is read off.

A difficulty's *band* is the range of win rates that it allows (`forecast.BANDS`).

The search tries pressures by bisection, a few games each, until one needs a good number of lives.
It gives more games only to the most promising setting, until that is *settled* and near the middle
of the band, or the games run out. The choice is then confirmed on games that the search never saw.
If those fall outside the band, it is confirmed once more, with one life more or one fewer.
"""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import mean, median
from typing import Any, Literal, NamedTuple

from companion.analysis.forecast import BANDS, Forecast, Job, sum_up
from companion.analysis.running import Runner
from companion.defence.definition import AnyDefence
from companion.defence.forecasting import Trial
from companion.defence.ratings import basis
from companion.defence.scenario import Rating, WaveScenario, wave_candidates
from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.length import Length
from companion.engine.model import checked
from companion.engine.odds import percent
from companion.engine.words import count, listed, some

Difficulty = Literal["easy", "normal", "hard"]

WAVES = (1, 20)  # the fewest and the most that can be asked for
USUAL_WAVES = 6
BUDGET = 800  # games, for the search and its confirmation together
CONFIRMATION = 200
# The games that the search may play. It is less than the budget leaves, since its games have lives
# to spare and so run longer.
_SEARCH_GAMES = 480
# A setting's total of games after each sample. Only the most promising gets its next sample.
_SAMPLES = (12, 36, 96, 192)
_SETTINGS_FOR_GOOD_LIVES = 5  # the most that are tried, only for a better number of lives
_SETTINGS_FOR_THE_BAND = 14  # the most that are tried while the band itself is missed
_MOST_LIVES = 20
_FEWEST_GOOD_LIVES = 3  # with fewer, one life is too coarse a step
_MOST_GOOD_LIVES = 10
_CLOSE = 0.2  # a win rate within this share of a band's width from its middle ends the search
_FARTHEST = 3.0  # the search keeps the pressure within this of 0
_PRESSURE_STEP = 0.75  # how far the pressure is raised while no setting has proved too harsh
_STRONGER = 1.6  # each 1 of pressure multiplies the waves' power by this
_TOWERS_AT_FIRST = 2.5  # at pressure 0, the money buys this many towers of the median price
_CREEPS_AT_LAST = 9  # at pressure 0, the last wave is worth this many creeps of the mean value
_DEAREST_AT_LAST = 1.5  # or this many of the dearest creep, if that is more
_AWKWARD_LIVES_WEIGHT = 0.01  # small, so that the win rate matters more than the number of lives
_MOST_NAMED = 5  # how many creeps one message names


class Wish(NamedTuple):
    """The game that was asked for."""

    difficulty: Difficulty = "normal"
    waves: int = USUAL_WAVES
    players: tuple[str, ...] = ("Player 1",)
    seed: int = 1


class Tuned(NamedTuple):
    """The game that was made, and what is known about it."""

    scenario: WaveScenario  # its `difficulty` is None if the band was not reached
    forecast: Forecast  # of games that the search never saw
    job: Job  # the job that would play the forecast's games again
    stakes: str  # its lives, money and waves, in words
    length: Length
    games: int  # how many were simulated in all, search included
    why_not: str  # why the band was not reached, or "" if it was


class _Setting:
    """A scenario under trial, and the lives that each of its games has cost."""

    def __init__(self, pressure: float, scenario: WaveScenario, target: float) -> None:
        self.pressure = pressure
        self.scenario = scenario
        self.target = target  # the win rate that is aimed for
        self.lives_lost: list[float] = []  # one for each game; a defeat counts as `_MOST_LIVES`
        self.lives_to_play_with = _MOST_LIVES

    def add(self, trials: Sequence[Trial]) -> None:
        """Record more games, and give up the lives that are surely not needed.

        With fewer lives to play with, lost games end sooner.
        """
        for trial in trials:
            lost = self.lives_to_play_with - trial.lives[-1] if trial.won else _MOST_LIVES
            self.lives_lost.append(lost)
        # Enough lives to beat the target by two standard errors, and one to spare, are plenty.
        rank = int((self.target + 2 * self.standard_error) * self.games)
        if rank < self.games:
            plenty = ceil(sorted(self.lives_lost)[rank]) + 2
            self.lives_to_play_with = min(self.lives_to_play_with, plenty)

    @property
    def games(self) -> int:
        """How many games it has been given."""
        return len(self.lives_lost)

    @property
    def next_sample(self) -> int:
        """How many more games bring it to the next size of sample. It must not be settled."""
        return min(size for size in _SAMPLES if size > self.games) - self.games

    @property
    def settled(self) -> bool:
        """Whether it has had all the games that one setting gets."""
        return self.games >= _SAMPLES[-1]

    @property
    def standard_error(self) -> float:
        """How far luck alone is likely to move a win rate near the target, in this many games."""
        return sqrt(self.target * (1 - self.target) / self.games)

    def win_rate(self, lives: int) -> float:
        """Return the share of its games that would have been won with this many lives."""
        return sum(lost < lives for lost in self.lives_lost) / self.games

    @property
    def lives_needed(self) -> float:
        """The fewest lives with which more than the target is won."""
        return sorted(self.lives_lost)[int(self.target * self.games)] + 1

    @property
    def best_lives(self) -> int:
        """The number of lives whose win rate is nearest to the target."""

        def how_far_off(lives: int) -> tuple[float, float]:
            return abs(self.win_rate(lives) - self.target), abs(lives - self.lives_needed)

        return min(range(1, self.lives_to_play_with + 1), key=how_far_off)

    @property
    def miss(self) -> float:
        """How far its win rate is from the target, with the best number of lives."""
        return abs(self.win_rate(self.best_lives) - self.target)

    @property
    def sure_miss(self) -> float:
        """The part of its miss that luck does not explain."""
        return max(0, self.miss - self.standard_error)

    @property
    def doubt(self) -> float:
        """How unpromising it is: its sure miss, plus a little if it needs too few or many lives."""
        too_few = _FEWEST_GOOD_LIVES / self.lives_needed - 1
        too_many = self.lives_needed / _MOST_GOOD_LIVES - 1
        return self.sure_miss + _AWKWARD_LIVES_WEIGHT * max(0, too_few, too_many)


def _final_rank(setting: _Setting) -> tuple[float, float]:
    """Return the key by which the search makes its final choice: the lowest miss wins.

    A tie goes to the higher pressure if the setting is too easy, and otherwise to the lower.
    """
    too_easy = setting.lives_needed == 1
    return setting.miss, -setting.pressure if too_easy else setting.pressure


def _settings_worth_trying(best: _Setting | None) -> int:
    """Return how many settings to try in all, given the most promising that is not settled."""
    if best is None or best.sure_miss:
        return _SETTINGS_FOR_THE_BAND
    if best.doubt:
        return _SETTINGS_FOR_GOOD_LIVES
    return 0


class _Confirmed(NamedTuple):
    """A forecast of the chosen setting, from fresh games."""

    forecast: Forecast
    lives: int
    batch: int  # which seeds were played


class Tuner:
    """One search. What cannot be played at all is refused at once, with `BadInput`."""

    def __init__(self, game: AnyDefence, pack: BasePack, wish: Wish, rules: Any = None) -> None:
        """Prepare the search. `rules` are the house rules, if not the usual ones."""
        self.game = game
        self.pack = pack
        self.wish = wish
        self.played = 0  # how many games have been simulated so far
        self.doing = "Starting"  # in words, to show with the progress
        self.left_out = ""  # a sentence, if some creeps are kept out of the waves
        self._games_skipped = 0  # games of the budget that will not be needed
        self._band = BANDS[wish.difficulty]
        self._target = mean(self._band)
        self._tried: list[_Setting] = []
        self._base = game.scenario_type(name=pack.name, wave_limit=wish.waves)
        if rules:
            self._base = self._base.replace(rules=rules)
        self._creep_word = self._job(self._base, games=0, batch=0).simulation().creep_word
        self._on_sale = game.tuning.on_sale(pack)
        if not self._on_sale:
            raise BadInput("No tower that you have a miniature for has a weapon.")
        self._creeps = [creep for creep in wave_candidates(pack) if creep.models != 0]
        self._leave_out_the_unhurt()
        self.length = self._length(self._scenario_at(0))  # a first guess

    def _leave_out_the_unhurt(self) -> None:
        """Keep out of the waves each creep that is, or brings, one that no tower can hurt."""
        unhurt = self.game.tuning.unhurt(self.pack, self._base)
        left_out = [creep for creep in self._creeps if creep.id in unhurt]
        self._creeps = [creep for creep in self._creeps if creep.id not in unhurt]
        names = _any_of(list(dict.fromkeys(unhurt[creep.id] for creep in left_out)))
        if not self._creeps:
            raise BadInput(
                f"No tower can hurt {names}, so no game can be won. Add a tower that can."
            )
        if left_out:
            absent = some([creep.name for creep in left_out], _MOST_NAMED)
            self.left_out = f"No tower can hurt {names}, so the waves leave out {absent}."
            creep_ids = tuple(creep.id for creep in self._creeps)
            self._base = self._base.replace(**{self._base.wave_kind: creep_ids})

    @property
    def progress(self) -> float:
        """How far it has got, from 0 to 1. A search that ends early skips ahead."""
        return (self.played + self._games_skipped) / BUDGET

    def _length(self, scenario: WaveScenario) -> Length:
        assert self.game.timing
        return self.game.timing.length(self.pack, scenario)

    def _job(self, scenario: WaveScenario, games: int, batch: int) -> Job:
        """Return a job for the scenario. Jobs of the same `batch` have the same seeds."""
        course = self.game.course(scenario).replace(players=len(self.wish.players))
        # Far from the small seeds that people type, so that their own check is independent too.
        seed = 1_000_000 + self.wish.seed * 100 + batch
        return Job(self.game.simulation, self.pack, scenario, course, games, seed)

    def _scenario_at(self, pressure: float) -> WaveScenario:
        """Return the scenario with the money and the waves of this pressure, and lives to spare."""
        scenario = self._base.replace(scale=self._scale_at(pressure), lives=_MOST_LIVES)
        funded: WaveScenario = self.game.tuning.funded(
            self.pack, scenario, self._money_at(pressure), self.wish.players
        )
        return funded

    def _scale_at(self, pressure: float) -> int:
        """Return the power that each wave adds."""
        values = [creep.value for creep in self._creeps]
        all_owned = sum(creep.value * (creep.models or limits.WAVE_POWER) for creep in self._creeps)
        ideal_last_wave = max(_CREEPS_AT_LAST * mean(values), _DEAREST_AT_LAST * max(values))
        usual_last_wave = min(all_owned, ideal_last_wave)
        scale = round(usual_last_wave * _STRONGER**pressure / self.wish.waves)
        # From the wave that takes every miniature, more power changes nothing.
        most = min(all_owned, limits.WAVE_POWER // self.wish.waves)
        return max(1, min(scale, most))

    def _money_at(self, pressure: float) -> int:
        """Return the money that the players start with between them, as a round number."""
        usual_price = median(tower.price for tower in self._on_sale)
        money = _TOWERS_AT_FIRST * usual_price / 2**pressure
        all_owned = sum(tower.price * (tower.models or limits.COUNTER) for tower in self._on_sale)
        step = 5 if usual_price >= 15 else 1  # dear towers get money in fives
        return step * ceil(min(money, all_owned, limits.COUNTER // 2) / step)

    async def _play(self, runner: Runner, job: Job) -> list[Trial]:
        """Play a job's games, count them towards the progress, and return them."""
        trials: list[Trial] = []

        def report(trial: Trial) -> None:
            trials.append(trial)
            self.played += 1

        await runner(job, report)
        return trials

    async def _sample(self, runner: Runner, setting: _Setting) -> None:
        """Give a setting its next sample of games.

        Every setting meets the same seeds, so that they differ by more than luck.
        """
        money = self.game.tuning.stakes(setting.scenario)
        self.doing = f"Trying {money}, {_waves_in_words(setting.scenario)}"
        samples_so_far = sum(1 for size in _SAMPLES if size <= setting.games)
        scenario = checked(setting.scenario, lives=setting.lives_to_play_with)
        job = self._job(scenario, setting.next_sample, batch=samples_so_far)
        setting.add(await self._play(runner, job))

    def _pressures_to_try(self) -> list[float]:
        """Return the pressures that the bisection would try next, the best first.

        A setting is too harsh if it needs more than a good number of lives. If none is, the
        pressure goes up; if all are, it goes down; otherwise it goes between the two groups.
        """
        pressures = [setting.pressure for setting in self._tried]
        if not pressures:
            return [0.0]
        harsh = [s.pressure for s in self._tried if s.lives_needed > _MOST_GOOD_LIVES]
        if not harsh:
            return [
                min(_FARTHEST, max(pressures) + steps * _PRESSURE_STEP) for steps in (1, 2, 3, 4)
            ]
        high = min(harsh)
        gentle = [pressure for pressure in pressures if pressure < high]
        if not gentle:
            return [max(-_FARTHEST, high - steps) for steps in (1, 2, 3)]
        low = max(gentle)
        return [low + (high - low) * share for share in (0.5, 0.25, 0.75)]

    def _untried(self) -> _Setting | None:
        """Return the next setting to try, or None if each would only repeat a known scenario."""
        known = [setting.scenario for setting in self._tried]
        for pressure in self._pressures_to_try():
            scenario = self._scenario_at(pressure)
            if scenario not in known:
                return _Setting(pressure, scenario, self._target)
        return None

    def _settled(self) -> list[_Setting]:
        return [setting for setting in self._tried if setting.settled]

    def _next_to_sample(self) -> _Setting | None:
        """Return a new setting or the most promising one, or None if more games would not help."""
        games_left = _SEARCH_GAMES - self.played
        unsettled = [s for s in self._tried if not s.settled and s.next_sample <= games_left]
        best = min(unsettled, key=lambda setting: (setting.doubt, -setting.games), default=None)
        wants_another = len(self._tried) < _settings_worth_trying(best)
        if wants_another and games_left >= _SAMPLES[0]:
            untried = self._untried()
            if untried:
                return untried
        if best and all(settled.miss > best.doubt for settled in self._settled()):
            return best
        return None

    async def _search(self, runner: Runner) -> _Setting:
        """Sample settings until one is close enough or nothing helps, and return the best."""
        least, most = self._band
        close = _CLOSE * (most - least)
        while all(settled.miss > close for settled in self._settled()):
            setting = self._next_to_sample()
            if setting is None:
                break
            await self._sample(runner, setting)
            if setting not in self._tried:
                self._tried.append(setting)
        return min(self._settled() or self._tried, key=_final_rank)

    async def _confirm(
        self, runner: Runner, setting: _Setting, lives: int, batch: int
    ) -> _Confirmed:
        """Forecast a setting with this many lives, on the fresh seeds of `batch`."""
        self.doing = f"Confirming on {CONFIRMATION} fresh games"
        self._games_skipped = BUDGET - CONFIRMATION - self.played
        job = self._job(checked(setting.scenario, lives=lives), CONFIRMATION, batch)
        forecast = sum_up(job.simulation(), await self._play(runner, job))
        return _Confirmed(forecast, lives, batch)

    async def _confirm_lives(self, runner: Runner, setting: _Setting) -> _Confirmed:
        """Confirm the best number of lives. If it misses the band, try the next number too."""
        first = await self._confirm(runner, setting, setting.best_lives, batch=len(_SAMPLES))
        least, most = self._band
        if least <= first.forecast.win_rate <= most:
            return first
        lives = first.lives + 1 if first.forecast.win_rate < least else first.lives - 1
        if not 0 < lives <= _MOST_LIVES or self.played + CONFIRMATION > BUDGET:
            return first
        second = await self._confirm(runner, setting, lives, batch=first.batch + 1)
        return min(first, second, key=lambda tried: abs(tried.forecast.win_rate - self._target))

    async def run(self, runner: Runner) -> Tuned:
        """Search, confirm, and return the game that was made. Cancelling this stops the games."""
        setting = await self._search(runner)
        forecast, lives, batch = await self._confirm_lives(runner, setting)
        least, most = self._band
        reached = least <= forecast.win_rate <= most
        scenario = checked(
            setting.scenario,
            name=f"Made for {self.pack.name[:60]}",
            description="Rolled waves, made to measure.",
            difficulty=self.wish.difficulty if reached else None,
            lives=lives,
        )
        rating = Rating(
            win_rate=forecast.win_rate, games=CONFIRMATION, basis=basis(self.pack, scenario)
        )
        scenario = scenario.replace(rating=rating)
        money = self.game.tuning.stakes(scenario)
        return Tuned(
            scenario=scenario,
            forecast=forecast,
            job=self._job(scenario, CONFIRMATION, batch),
            stakes=f"{count(lives, 'life', 'lives')}, {money}, {_waves_in_words(scenario)}",
            length=self._length(scenario),
            games=self.played,
            why_not="" if reached else self._why_not(forecast),
        )

    def _why_not(self, forecast: Forecast) -> str:
        """Say why the band was not reached, and what would help."""
        least, most = self._band
        word = self._creep_word
        band = f"{self.wish.difficulty} ({percent(least)} to {percent(most)} won)"
        if all(setting.win_rate(lives=1) > most for setting in self._tried):
            creeps = _all_miniatures([creep.models for creep in self._creeps], word)
            return (
                f"This collection cannot make a game that is {band}: the towers stop {creeps} even"
                " with one life, the least money and the strongest waves."
                f" Add more {word}s, or tougher ones."
            )
        if all(setting.win_rate(_MOST_LIVES) < least for setting in self._tried):
            towers = _all_miniatures([tower.models for tower in self._on_sale], "tower")
            worst = next(iter(forecast.leaks), word)
            return (
                f"This collection cannot make a game that is {band}: {towers} cannot stop the"
                f" {worst}, even with {_MOST_LIVES} lives, the most money and the weakest waves."
                " Add more towers, or stronger ones."
            )
        return (
            f"No game that was tried came out {band}: one life more or less jumps past it,"
            " or the dice did. Try again, or with another number of waves."
        )


def _waves_in_words(scenario: WaveScenario) -> str:
    return f"{count(scenario.wave_limit, 'wave')} at scale {scenario.scale:,}"


def _any_of(names: Sequence[str]) -> str:
    """Name the first few creeps, as in "the Orc or the Imp"."""
    phrases = [f"the {name}" for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        phrases.append("some others")
    return listed(phrases, "or")


def _all_miniatures(models: Sequence[int | None], word: str) -> str:
    """Return "your 12 towers", or "these towers" if any profile has as many as are needed."""
    if None in models:
        return f"these {word}s"
    total = sum(number or 0 for number in models)
    return f"your {count(total, word)}"
