"""Makes a scenario that is as hard as was asked, by playing it through the real rules.

Money and wave strength move together, along one scale of pressure. The automatic player takes no
notice of its lives, so a game played with many shows how it would have ended with any fewer.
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

WAVES = (1, 20)
USUAL_WAVES = 6
BUDGET = 800  # games, for the search and its confirmation together
CONFIRMATION = 200
_SEARCH = 480  # less than the rest of the budget, since games with lives to spare run longer
_SAMPLES = (12, 36, 96, 192)  # a setting is given more games only while it is the most promising
_PROBES = (5, 14)  # settings tried: for a good number of lives, and for the band itself
_MOST_LIVES = 20
_GOOD_LIVES = (3, 10)  # with fewer, one life is too coarse a step
_CLOSE = 0.2  # of a band's width, from its middle
_FARTHEST = 3.0  # pressure; each 1 halves the money
_STRONGER = 1.6  # and multiplies the waves' power by this
_TOWERS_AT_FIRST = 2.5
_CREEPS_AT_LAST = 9


class Wish(NamedTuple):
    difficulty: Difficulty = "normal"
    waves: int = USUAL_WAVES
    players: tuple[str, ...] = ("Player 1",)
    seed: int = 1


class Tuned(NamedTuple):
    scenario: WaveScenario  # it has a difficulty only if it is in its band
    forecast: Forecast  # of games that the search never saw
    job: Job  # which plays those again
    stakes: str  # its lives, money and waves, in words
    length: Length
    games: int  # all that were played
    why_not: str  # why the band was not reached, or nothing


class _Setting:
    """A scenario under trial, and the lives that each of its games has cost."""

    def __init__(self, pressure: float, scenario: WaveScenario, target: float) -> None:
        self.pressure, self.scenario, self.target = pressure, scenario, target
        self.lost: list[float] = []
        self.most = _MOST_LIVES  # that it is played with

    def add(self, trials: Sequence[Trial]) -> None:
        """Then it gives up the lives that it is sure not to need, so that lost games end sooner."""
        self.lost += [self.most - t.lives[-1] if t.won else _MOST_LIVES for t in trials]
        place = int((self.target + 2 * self.luck) * len(self.lost))
        if place < len(self.lost):
            self.most = min(self.most, ceil(sorted(self.lost)[place]) + 2)

    @property
    def luck(self) -> float:
        """The standard error of a win rate near the target."""
        return sqrt(self.target * (1 - self.target) / len(self.lost))

    def wins(self, lives: int) -> float:
        return sum(lost < lives for lost in self.lost) / len(self.lost)

    @property
    def needed(self) -> float:
        """The fewest lives with which more than the target is won."""
        return sorted(self.lost)[int(self.target * len(self.lost))] + 1

    @property
    def lives(self) -> int:
        every = range(1, self.most + 1)
        return min(every, key=lambda n: (abs(self.wins(n) - self.target), abs(n - self.needed)))

    @property
    def miss(self) -> float:
        return abs(self.wins(self.lives) - self.target)

    @property
    def settled(self) -> bool:
        return len(self.lost) >= _SAMPLES[-1]

    @property
    def sure_miss(self) -> float:
        """What luck does not explain."""
        return max(0, self.miss - self.luck)

    @property
    def doubt(self) -> float:
        """With a little for an awkward number of lives."""
        awkward = max(0, _GOOD_LIVES[0] / self.needed - 1, self.needed / _GOOD_LIVES[1] - 1)
        return self.sure_miss + 0.01 * awkward


class Tuner:
    """One search. What cannot be played at all is refused at once, with `BadInput`."""

    def __init__(self, game: AnyDefence, pack: BasePack, wish: Wish, rules: Any = None) -> None:
        """`rules` are the house rules, if not the usual ones."""
        self.game, self.pack, self.wish = game, pack, wish
        self.played, self._spared, self.doing = 0, 0, "Starting"
        self._band = BANDS[wish.difficulty]
        self._target = mean(self._band)
        self._tried: list[_Setting] = []
        base = game.scenario_type(name=pack.name, wave_limit=wish.waves)
        base = base.replace(rules=rules) if rules else base
        self._word = self._job(base, 0, 0).simulation().creep_word
        self._on_sale = game.tuning.on_sale(pack)
        if not self._on_sale:
            raise BadInput("No tower that you have a miniature for has a weapon.")
        owned = [creep for creep in wave_candidates(pack) if creep.models != 0]
        unhurt = game.tuning.unhurt(pack, base)
        names = list(dict.fromkeys(unhurt[creep.id] for creep in owned if creep.id in unhurt))
        worst = [*(f"the {name}" for name in names[:5]), *["some others"] * bool(names[5:])]
        safe = f"No tower can hurt {listed(worst, 'or')}"
        self._creeps = [creep for creep in owned if creep.id not in unhurt]
        if not self._creeps:
            raise BadInput(f"{safe}, so no game can be won. Add a tower that can.")
        left_out = [creep.name for creep in owned if creep.id in unhurt]
        self.left_out = f"{safe}, so the waves leave out {some(left_out, 5)}." * bool(names)
        met = tuple(creep.id for creep in self._creeps)
        self._base = base.replace(**{base.wave_kind: met}) if names else base
        self.length = self._length(self._at(0))  # a first guess

    @property
    def progress(self) -> float:
        """From 0 to 1. A search that ends early skips ahead."""
        return (self.played + self._spared) / BUDGET

    def _length(self, scenario: WaveScenario) -> Length:
        assert self.game.timing
        return self.game.timing.length(self.pack, scenario)

    def _job(self, scenario: WaveScenario, games: int, batch: int) -> Job:
        course = self.game.course(scenario).replace(players=len(self.wish.players))
        # Far from the small seeds that people type, so that their own check is independent too.
        seed = 1_000_000 + self.wish.seed * 100 + batch
        return Job(self.game.simulation, self.pack, scenario, course, games, seed)

    def _at(self, pressure: float) -> WaveScenario:
        values, waves = [creep.value for creep in self._creeps], self.wish.waves
        every = sum(creep.value * (creep.models or limits.WAVE_POWER) for creep in self._creeps)
        power = min(every, max(_CREEPS_AT_LAST * mean(values), 1.5 * max(values)))
        # From the wave that takes every miniature, more power changes nothing.
        scale = min(round(power * _STRONGER**pressure / waves), every, limits.WAVE_POWER // waves)
        usual = median(tower.price for tower in self._on_sale)
        money = _TOWERS_AT_FIRST * usual / 2**pressure
        useful = sum(tower.price * (tower.models or limits.COUNTER) for tower in self._on_sale)
        step = 5 if usual >= 15 else 1
        money = step * ceil(min(money, useful, limits.COUNTER // 2) / step)
        scenario = self._base.replace(scale=max(1, scale), lives=_MOST_LIVES)
        funded: WaveScenario = self.game.tuning.funded(
            self.pack, scenario, money, self.wish.players
        )
        return funded

    async def _play(self, runner: Runner, job: Job) -> list[Trial]:
        trials: list[Trial] = []

        def report(trial: Trial) -> None:
            trials.append(trial)
            self.played += 1

        await runner(job, report)
        return trials

    def _next_sample(self, setting: _Setting) -> int:
        return next(n for n in _SAMPLES if n > len(setting.lost)) - len(setting.lost)

    async def _sample(self, runner: Runner, setting: _Setting) -> None:
        """Every setting meets the same seeds, so that they differ by more than luck."""
        money = self.game.tuning.stakes(setting.scenario)
        self.doing = f"Trying {money}, {_waves(setting.scenario)}"
        batch = sum(n <= len(setting.lost) for n in _SAMPLES)
        scenario = checked(setting.scenario, lives=setting.most)
        job = self._job(scenario, self._next_sample(setting), batch)
        setting.add(await self._play(runner, job))

    def _untried(self) -> _Setting | None:
        """Between the harshest that was too gentle and the gentlest that was too harsh."""
        harsh = [s.pressure for s in self._tried if s.needed > _GOOD_LIVES[1]]
        high = min(harsh, default=None)
        gentle = [s.pressure for s in self._tried if high is None or s.pressure < high]
        low = max(gentle, default=None)
        if low is None:
            places = [0.0] if high is None else [max(-_FARTHEST, high - n) for n in (1, 2, 3)]
        elif high is None:
            places = [min(_FARTHEST, low + n * 0.75) for n in (1, 2, 3, 4)]
        else:
            places = [low + (high - low) * share for share in (0.5, 0.25, 0.75)]
        known = [setting.scenario for setting in self._tried]
        fresh = (_Setting(place, self._at(place), self._target) for place in places)
        return next((setting for setting in fresh if setting.scenario not in known), None)

    async def _search(self, runner: Runner) -> _Setting:
        close = _CLOSE * (self._band[1] - self._band[0])
        while not (good := [s for s in self._tried if s.settled and s.miss <= close]):
            room = _SEARCH - self.played
            best = min(
                (s for s in self._tried if not s.settled and self._next_sample(s) <= room),
                key=lambda setting: (setting.doubt, -len(setting.lost)),
                default=None,
            )
            wanted = _PROBES[1] if not best or best.sure_miss else _PROBES[0] if best.doubt else 0
            if len(self._tried) < wanted and room >= _SAMPLES[0] and (fresh := self._untried()):
                await self._sample(runner, fresh)
                self._tried.append(fresh)
            elif best and not any(s.settled and s.miss <= best.doubt for s in self._tried):
                await self._sample(runner, best)
            else:
                break
        settled = good or [setting for setting in self._tried if setting.settled] or self._tried
        # Of several that are as far off, the one that goes furthest towards the band.
        return min(settled, key=lambda s: (s.miss, s.pressure * (-1 if s.needed == 1 else 1)))

    async def _confirm(self, runner: Runner, setting: _Setting, lives: int, batch: int) -> Forecast:
        self.doing = f"Confirming on {CONFIRMATION} fresh games"
        self._spared = BUDGET - CONFIRMATION - self.played
        job = self._job(checked(setting.scenario, lives=lives), CONFIRMATION, batch)
        return sum_up(job.simulation(), await self._play(runner, job))

    async def run(self, runner: Runner) -> Tuned:
        """Cancelling it stops the games."""
        best, (least, most) = await self._search(runner), self._band
        lives, batch = best.lives, len(_SAMPLES)
        found = await self._confirm(runner, best, lives, batch)
        other = lives + (found.win_rate < least) - (found.win_rate > most)
        if other != lives and 0 < other <= _MOST_LIVES and self.played + CONFIRMATION <= BUDGET:
            again = await self._confirm(runner, best, other, batch + 1)
            if abs(again.win_rate - self._target) < abs(found.win_rate - self._target):
                found, lives, batch = again, other, batch + 1
        reached = least <= found.win_rate <= most
        scenario = checked(
            best.scenario,
            name=f"Made for {self.pack.name[:60]}",
            description="Rolled waves, made to measure.",
            difficulty=self.wish.difficulty if reached else None,
            lives=lives,
        )
        rating = Rating(
            win_rate=found.win_rate, games=CONFIRMATION, basis=basis(self.pack, scenario)
        )
        scenario = scenario.replace(rating=rating)
        money = self.game.tuning.stakes(scenario)
        return Tuned(
            scenario,
            found,
            self._job(scenario, CONFIRMATION, batch),
            f"{count(lives, 'life', 'lives')}, {money}, {_waves(scenario)}",
            self._length(scenario),
            self.played,
            "" if reached else self._why_not(found),
        )

    def _why_not(self, forecast: Forecast) -> str:
        (least, most), word = self._band, self._word
        band = f"{self.wish.difficulty} ({percent(least)} to {percent(most)} won)"
        if all(setting.wins(1) > most for setting in self._tried):
            every = _owned([creep.models for creep in self._creeps], word)
            cause = (
                f"the towers stop {every or f'these {word}s'} even with one life, the least money"
                f" and the strongest waves. Add more {word}s, or tougher ones."
            )
        elif all(setting.wins(_MOST_LIVES) < least for setting in self._tried):
            every = _owned([tower.models for tower in self._on_sale], "tower")
            worst = next(iter(forecast.leaks), word)
            cause = (
                f"{every or 'these towers'} cannot stop the {worst}, even with {_MOST_LIVES} lives,"
                " the most money and the weakest waves. Add more towers, or stronger ones."
            )
        else:
            return (
                f"No game that was tried came out {band}: one life more or less jumps past it,"
                " or the dice did. Try again, or with another number of waves."
            )
        return f"This collection cannot make a game that is {band}: {cause}"


def _waves(scenario: WaveScenario) -> str:
    return f"{count(scenario.wave_limit, 'wave')} at scale {scenario.scale:,}"


def _owned(models: Sequence[int | None], word: str) -> str:
    return "" if None in models else f"your {count(sum(filter(None, models)), word)}"
