"""Fitting a rated scenario to another table, with the least change that keeps it as hard.

It gets the like of its map, and waves further apart if a longer route would leave them short of
miniatures. If that takes it out of its band, a life or two is tried first. After that
comes one scale of *pressure*, searched by bisection: from -1 to 1 it doubles or halves the
money, and beyond that it thins or swells the set waves, each of which keeps its name and its kinds
of creep. Rolled waves are never touched, so for them the money goes on changing.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.analysis.forecast import BANDS
from companion.analysis.running import Runner, in_slices
from companion.defence.definition import AnyDefence
from companion.defence.forecasting import Trial
from companion.defence.maps.model import check_table, size_text
from companion.defence.maps.refitting import refitted
from companion.defence.scenario import WaveScenario, scenario_map
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.odds import percent
from companion.engine.words import count, listed
from .aims import Aims, figures_of
from .ladder import Rung
from .search import Confirmed, Search
from .supply import Supply
from .wish import Tuned

ROUGH_GAMES = 32  # that every pressure gets
MORE_GAMES = 128  # that it gets besides, if it may be right
_LUCK = 0.2  # how far the rough games' win rate may well be from the truth
_MOST_TRIED = 8
_STEPS = (0.4, 1.0, 2.0, 3.0)  # the pressures that are tried, either way, until the band is passed
_NEAR_ENOUGH = 0.1  # how far off centre a win rate may be, sooner than have more changed
_SAFE_ENOUGH = 0.16  # and a confirmed one, before another forecast may well find it out of its band
_SWELLING = 1.5  # each 1 of pressure past the first multiplies the waves' creeps by this
_HALF_A_BAND = 0.125  # the room around a measured win rate that has no difficulty


class Tried(NamedTuple):
    """One pressure's scenario with the lives that suit it, and its win rate with those."""

    scenario: WaveScenario
    win_rate: float


class Fitter(Search):
    """One fitting. A table that is too small, or an unrated scenario, is refused at once."""

    def __init__(
        self, game: AnyDefence, pack: BasePack, scenario: WaveScenario, table: tuple[int, int]
    ) -> None:
        super().__init__(game, pack, seed=0)
        check_table(table)
        self._original = scenario
        self._map = refitted(scenario_map(scenario), table, scenario.map_shape)
        self._foes = {foe.id: foe for foe in game.tuning.foes(pack)}
        self._moved = self._spaced_out(scenario.replace(map=self._map))
        waves = self._job(self._moved, games=0, batch=0).simulation().waves
        self._aims = Aims(_band_of(scenario), waves, paced=False)
        self._lives = game.tuning.lives(scenario)
        self._leeway = max(1, self._lives // 4)  # the lives that may be added or taken

    def _spaced_out(self, moved: WaveScenario) -> WaveScenario:
        """Return the moved scenario with its waves far enough apart for their miniatures.

        A longer route keeps a miniature on the table for longer.
        """
        waves = self._set_waves()
        if not self._supply(self._original).is_enough_for(waves):
            return moved  # its author has let creeps wait
        while not self._supply(moved).is_enough_for(waves):
            spaced = self.game.tuning.spaced_out(moved)
            if spaced == moved:
                break
            moved = spaced
        return moved

    def _supply(self, scenario: WaveScenario) -> Supply:
        return Supply(self.game.tuning, scenario, self._foes.values())

    def _set_waves(self) -> list[Rung]:
        """Return the set waves, less the creeps that have no miniature."""
        foes = self._foes
        return [tuple(foes[key] for key in wave if key in foes) for wave in self._original.waves]

    async def run(self, runner: Runner) -> Tuned:
        """Search, confirm, and return the fitted scenario."""
        best = await self._search(runner)
        confirmed = await self._confirm_lives(runner, best.scenario)
        why_not = ""
        if not self._aims.is_in_band(confirmed.forecast.win_rate):
            least, most = map(percent, self._aims.band)
            why_not = (
                f"Nothing that was tried puts it between {least} and {most} won on this table."
                " This is the nearest. Make me a game can start afresh."
            )
        tuned = self._result(confirmed, self._original.difficulty, why_not)
        return tuned._replace(changes=self._changes(tuned.scenario))

    async def _confirm_lives(self, runner: Runner, scenario: WaveScenario) -> Confirmed:
        """Confirm a scenario. If it is not safely in its band, try one life more or fewer too."""
        aims = self._aims
        first = await self._confirm(runner, scenario)
        step = 1 if first.forecast.win_rate < aims.win_rate else -1
        lives = self.game.tuning.lives(scenario) + step
        if aims.off_centre(first.forecast.win_rate) <= _SAFE_ENOUGH or not lives:
            return first
        second = await self._confirm(runner, checked(scenario, lives=lives))
        return min(first, second, key=lambda one: aims.off_centre(one.forecast.win_rate))

    async def _search(self, runner: Runner) -> Tried:
        """Bisect the pressure until the win rate is near the middle, and return the best tried."""
        too_easy: float | None = None
        too_hard: float | None = None
        pressure = 0.0
        tried: dict[float, Tried] = {}
        while pressure not in tried and len(tried) < _MOST_TRIED:
            latest = await self._try(runner, self._scenario_at(pressure))
            tried[pressure] = latest
            if not self._miss(latest.win_rate):
                break
            if latest.win_rate > self._aims.win_rate:
                too_easy = pressure
            else:
                too_hard = pressure
            pressure = _next_pressure(too_easy, too_hard)
        return min(tried.values(), key=lambda one: self._miss(one.win_rate))

    def _miss(self, win_rate: float) -> float:
        """Return how far a win rate is from being safely in the band."""
        return max(0, self._aims.off_centre(win_rate) - _NEAR_ENOUGH)

    async def _try(self, runner: Runner, scenario: WaveScenario) -> Tried:
        """Play a scenario with a few lives to spare, and more often if it seems to be near."""
        self.doing = f"Trying {self.game.tuning.money_in_words(scenario)}"
        spared = checked(scenario, lives=self._lives + self._leeway)
        trials = await self._play(in_slices, self._job(spared, ROUGH_GAMES, batch=0), share=0.08)
        rough = self._with_best_lives(scenario, trials)
        if abs(rough.win_rate - self._aims.win_rate) > _LUCK:
            return rough
        trials += await self._play(runner, self._job(spared, MORE_GAMES, batch=1), share=0.3)
        return self._with_best_lives(scenario, trials)

    def _with_best_lives(self, scenario: WaveScenario, trials: Sequence[Trial]) -> Tried:
        """Return the scenario with the number of lives, nearest its own, that suits these games."""
        allowed = range(max(1, self._lives - self._leeway), self._lives + self._leeway + 1)
        win_rates = {
            lives: figures_of(trials, self._aims.waves, lives).win_rate for lives in allowed
        }

        def rank(lives: int) -> tuple[float, int]:
            return self._miss(win_rates[lives]), abs(lives - self._lives)

        lives = min(allowed, key=rank)
        return Tried(checked(scenario, lives=lives), win_rates[lives])

    def _scenario_at(self, pressure: float) -> WaveScenario:
        of_money = max(-1, min(pressure, 1)) if self._moved.waves else pressure
        scenario: WaveScenario = self.game.tuning.richer(self._moved, 2**-of_money)
        if pressure == of_money:
            return scenario
        return scenario.replace(waves=self._resized_waves(_SWELLING ** (pressure - of_money)))

    def _resized_waves(self, factor: float) -> tuple[tuple[str, ...], ...]:
        """Return the set waves with about so many times the creeps, within the miniatures."""
        waves = self._set_waves()
        supply = self._supply(self._moved)
        for index in range(len(waves)):
            waves[index] = _resized(waves, index, factor, supply)
        return tuple(
            tuple(foe.id for foe in wave) or original
            for wave, original in zip(waves, self._moved.waves, strict=True)
        )

    def _changes(self, fitted: WaveScenario) -> str:
        """Say what the fitted scenario has in place of what it had."""
        tuning = self.game.tuning
        original = self._original
        changes = []
        if tuning.lives(fitted) != self._lives:
            changes.append(f"{tuning.lives_in_words(fitted)} in place of {self._lives}")
        if tuning.money_in_words(fitted) != tuning.money_in_words(original):
            changes.append(
                f"{tuning.money_in_words(fitted)} in place of {tuning.money_in_words(original)}"
            )
        creeps_before, creeps = (sum(map(len, one.waves)) for one in (original, fitted))
        if creeps != creeps_before:
            word = self._job(fitted, games=0, batch=0).simulation().creep_word
            changes.append(f"{count(creeps, word)} in place of {creeps_before}")
        if tuning.spacing_in_words(fitted) != tuning.spacing_in_words(original):
            changes.append(tuning.spacing_in_words(fitted))
        place = f"On {self._map.name}, {size_text(self._map.table)},"
        return f"{place} it has {listed(changes)}." if changes else f"{place} nothing else changes."


def _band_of(scenario: WaveScenario) -> tuple[float, float]:
    """Return the band of a scenario's difficulty, or else one around its measured win rate."""
    if scenario.difficulty:
        return BANDS[scenario.difficulty]
    if not scenario.rating:
        raise BadInput(f"{scenario.name} is unrated, so there is no difficulty to keep.")
    return scenario.rating.win_rate - _HALF_A_BAND, scenario.rating.win_rate + _HALF_A_BAND


def _next_pressure(too_easy: float | None, too_hard: float | None) -> float:
    """Return the pressure between these two, or the next step on from the one that is known."""
    if too_easy is None:
        assert too_hard is not None
        return next((-step for step in _STEPS if -step < too_hard), too_hard)
    if too_hard is None:
        return next((step for step in _STEPS if step > too_easy), too_easy)
    return (too_easy + too_hard) / 2


def _resized(waves: Sequence[Rung], index: int, factor: float, supply: Supply) -> Rung:
    """Return one of the waves with so many times each of its creeps. A lone one stays one."""
    creeps = list(waves[index])
    for foe, number in Counter(creeps).items():
        wanted = max(1, round(number * factor)) if number > 1 else 1
        for _ in range(number - wanted):
            creeps.remove(foe)
        for _ in range(wanted - number):
            if supply.is_enough_for([*waves[:index], (*creeps, foe), *waves[index + 1 :]]):
                creeps.insert(creeps.index(foe), foe)
    return tuple(creeps)
