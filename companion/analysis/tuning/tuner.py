"""Make me a game: drafts, then the lives for the best of them, then its confirmation."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from companion.analysis.forecast import BANDS, Forecast
from companion.analysis.running import Runner, Slicer
from companion.defence.definition import AnyDefence
from companion.defence.forecasting import Trial
from companion.defence.maps.layouts import layouts
from companion.defence.maps.model import check_table
from companion.defence.scenario import WaveScenario
from companion.defence.tuning import LIVES_TO_SPARE, Foe
from companion.engine.content.packs import BasePack
from companion.engine.model import checked
from companion.engine.odds import percent
from .aims import MOST_LIVES, Aims, Figures, figures_of
from .box import Box
from .cast import Cast, cast_of
from .composing import GROWTHS, Composition, Draft, Stage
from .names import wave_names
from .search import Search
from .settings import Setting, Settings, fault_of
from .wish import Tuned, Wish

DRAFT_GAMES = 16  # that wait before each wave of a draft
MEASURED_GAMES = 120  # from which the lives are read
MOST_DRAFTS = 10
# No draft is begun after this much effort for each wave. Effort counts the waves and creeps that
# are played: it follows the time taken, but is the same on every machine.
_EFFORT_FOR_A_WAVE = 2_000
_DRAFTING_SHARE = 0.45  # of the progress
_MOST_MEASURED = 3
_GOOD_ENOUGH = 0.04  # a shortfall


class Measured(NamedTuple):
    """A draft, with whole games that had the most lives, and its figures with the best number."""

    draft: Draft
    trials: Sequence[Trial]
    figures: Figures


class Tuner(Search):
    """One search. What cannot be played at all is refused at once, with `BadInput`."""

    def __init__(
        self,
        game: AnyDefence,
        pack: BasePack,
        wish: Wish,
        rules: Any = None,
        *,
        base: WaveScenario | None = None,
    ) -> None:
        """Prepare the search. `rules` are the house rules, if not the usual ones.

        With a `base`, the game has that scenario's towers, creeps, players, variant and house
        rules, and only its map, money, lives and waves are made.
        """
        super().__init__(game, pack, wish.seed)
        self.wish = wish
        if base is None:
            base = game.scenario_type(
                name=f"Made for {pack.name[:60]}", description="Waves that were made to measure."
            )
            base = game.tuning.prepared(base.replace(rules=rules) if rules else base, wish.players)
        check_table(wish.table)
        self._maps = [wish.map] if wish.map else layouts(wish.table, base.map_shape)
        self._base = base.replace(
            waves=(), wave_names=(), wave_limit=wish.waves, map=self._maps[0], rating=None
        )
        self._box = Box(game, pack, self._base)
        self._aims = Aims(BANDS[wish.difficulty], wish.waves, game.tuning.paced)
        self._effort = 0
        self._drafts: list[Draft] = []
        self.left_out = self._box.left_out  # a sentence, if some creeps are kept out of the waves
        self.length = self._length(self._base)  # a first guess

    async def run(self, runner: Runner, slicer: Slicer | None = None) -> Tuned:
        """Search, confirm, and return the game that was made.

        Drafts are played in this process, in the `slicer`'s slices, and whole games by `runner`.
        """
        await self._write_drafts(slicer or Slicer())
        measured = await self._measure_the_best(runner)
        names = wave_names(measured.draft.waves, Random(f"names/{self.wish.seed}"))
        scenario = measured.draft.playable.replace(wave_names=names)
        confirmed = await self._confirm_lives(runner, scenario, measured.figures.lives, self._aims)
        is_reached = self._aims.is_in_band(confirmed.forecast.win_rate)
        why_not = "" if is_reached else self._why_not(confirmed.forecast, measured)
        return self._result(confirmed, self.wish.difficulty, why_not)

    async def _write_drafts(self, slicer: Slicer) -> None:
        """Compose for one setting after another, until a draft is good or the effort is spent."""
        chance = Random(f"drafts/{self.wish.seed}")
        settings = Settings(self._box, self._maps, chance)
        while len(self._drafts) < MOST_DRAFTS and self._effort < self._most_effort:
            cast = cast_of(self._box.foes, self.wish.waves, chance)
            stage = self._stage(settings.current, cast, slicer)
            self.doing = f"Composing waves for {self.game.tuning.money_in_words(stage.scenario)}"
            draft = await Composition(stage).compose()
            self._drafts.append(draft)
            if self._shortfall(draft) <= _GOOD_ENOUGH:
                break
            settings.move_on(fault_of(draft, self._aims), self._shortfall(draft))
        self.progress = _DRAFTING_SHARE

    @property
    def _most_effort(self) -> int:
        return _EFFORT_FOR_A_WAVE * self.wish.waves

    def _stage(self, setting: Setting, cast: Cast, slicer: Slicer) -> Stage:
        tuning = self.game.tuning
        creeps = {self._base.wave_kind: tuple(foe.id for foe in cast.foes)}
        scenario = self._base.replace(map=setting.map, lives=LIVES_TO_SPARE, **creeps)
        growth = GROWTHS[setting.restraint]
        scenario = tuning.funded(self.pack, scenario, setting.money, growth.income)
        longest_route = max(route.length for route in setting.map.routes)
        course = self.game.course(scenario)

        def waves_on_table(foe: Foe) -> int:
            return tuning.waves_on_table(scenario, foe.move, longest_route)

        return Stage(
            simulate=lambda candidate: self.game.simulation(self.pack, candidate, course),
            scenario=scenario,
            cast=cast,
            growth=growth,
            aims=self._aims,
            owned=self._box.owned,
            waves_on_table=waves_on_table,
            seeds=self._job(scenario, DRAFT_GAMES, batch=1 + len(self._drafts)).seeds(),
            slicer=slicer,
            report=self._count_wave,
        )

    def _count_wave(self, effort: int) -> None:
        """Count one wave of one game towards the effort and the progress."""
        self._games += 1 / self.wish.waves
        self._effort += effort
        # A draft that has begun is finished, so the effort may pass its limit.
        self.progress = _DRAFTING_SHARE * self._effort / (self._effort + self._most_effort / 2)

    def _shortfall(self, draft: Draft) -> float:
        return self._aims.shortfall(self._aims.best_figures(draft.trials)) + draft.crowding

    async def _measure_the_best(self, runner: Runner) -> Measured:
        """Play the most promising drafts whole, until one has a number of lives that suits it."""
        aims = self._aims
        untried = sorted(self._drafts, key=self._shortfall)
        measured: list[Measured] = []
        while untried and len(measured) < _MOST_MEASURED:
            self.doing = "Choosing the number of lives"
            draft = untried.pop(0)
            scenario = checked(draft.playable, lives=MOST_LIVES)
            job = self._job(scenario, MEASURED_GAMES, batch=0)
            trials = await self._play(runner, job, share=0.4)
            figures = aims.best_figures(trials)
            measured.append(Measured(draft, trials, figures))
            if aims.off_centre(figures.win_rate) > _GOOD_ENOUGH:
                tried = [earlier.draft for earlier in measured]
                untried[:0] = [near for near in self._nudged(draft, figures) if near not in tried]
            elif not untried or self._shortfall(untried[0]) + 0.15 > aims.shortfall(figures):
                break
        return min(measured, key=lambda one: aims.shortfall(one.figures))

    def _nudged(self, draft: Draft, figures: Figures) -> list[Draft]:
        """Return the draft with the next stronger or weaker last wave, if there is one."""
        is_too_easy = figures.win_rate > self._aims.win_rate
        rung = draft.rung + 1 if is_too_easy else draft.rung - 1
        if rung == len(draft.last_waves) and figures.lives > 1:
            rung = draft.rung - 1  # which may suit one life fewer
        return [draft._replace(rung=rung)] if 0 <= rung < len(draft.last_waves) else []

    def _why_not(self, forecast: Forecast, measured: Measured) -> str:
        """Say why the band was not reached, and what would help."""
        least, most = self._aims.band
        word = self._box.creep_word
        band = f"{self.wish.difficulty} ({percent(least)} to {percent(most)} won)"
        if figures_of(measured.trials, self.wish.waves, lives=1).win_rate > most:
            return (
                f"This collection cannot make a game that is {band}: the towers stop"
                f" {self._box.all_creeps} even with one life and little money."
                f" Add more {word}s, or tougher ones."
            )
        if figures_of(measured.trials, self.wish.waves, MOST_LIVES).win_rate < least:
            worst = next(iter(forecast.leaks), word)
            return (
                f"This collection cannot make a game that is {band}: {self._box.all_towers} cannot"
                f" stop the {worst}, even with {MOST_LIVES} lives and the weakest waves."
                " Add more towers, or stronger ones."
            )
        return (
            f"No game that was tried came out {band}: one life more or less jumps past it,"
            " or the dice did. Try again, or with another number of waves."
        )
