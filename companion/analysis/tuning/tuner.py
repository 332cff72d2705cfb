"""Make me a game: drafts, then the lives for the best of them, then its confirmation."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from companion.analysis.forecast import BANDS, Forecast
from companion.analysis.running import Runner, Slicer
from companion.defence.definition import AnyDefence
from companion.defence.forecasting import Trial
from companion.defence.maps.layouts import layouts
from companion.defence.maps.model import check_table
from companion.defence.scenario import WaveScenario
from companion.engine.content.packs import BasePack
from companion.engine.model import checked
from companion.engine.odds import percent
from .aims import MOST_LIVES, Aims, Figures, figures_of
from .box import Box
from .draft import Draft
from .drafting import Drafting
from .names import wave_names
from .search import Confirmed, Search
from .wish import Tuned, Wish

MEASURED_GAMES = 128  # from which the lives are read
_EFFORT_FOR_A_WAVE = 2_800  # no draft is begun after this much; `Drafting` says what effort is
_MOST_MEASURED = 3  # before each confirmation
_MOST_CONFIRMED = 2
_GOOD_ENOUGH = 0.12  # a shortfall
_FAR_OFF_CENTRE = 0.7  # in widths of the band; no nudge brings a win rate back from so far
_MONEY_NUDGE = 1.12
_PROGRESS_FOR_A_GAME = 0.003  # of a draft, as a share of the progress that is left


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
        maps = [wish.map] if wish.map else layouts(wish.table, base.map_shape)
        self._base = base.replace(
            waves=(), wave_names=(), wave_limit=wish.waves, map=maps[0], rating=None
        )
        self._box = Box(game, pack, self._base)
        self._aims = Aims(BANDS[wish.difficulty], wish.waves, game.tuning.paced)
        self._drafting = Drafting(
            game, self._box, self._base, maps, self._aims, wish.seed, self._job
        )
        self._nudged: list[Draft] = []  # small changes to measured drafts, the latest last
        self._taken: list[Draft] = []  # every draft that has been measured
        self._measured: list[Measured] = []  # those that have not been found wanting
        self.left_out = self._box.left_out  # a sentence, if some creeps are kept out of the waves
        self.length = self._length(self._base)  # a first guess

    async def run(self, runner: Runner, slicer: Slicer | None = None) -> Tuned:
        """Search, confirm, and return the game that was made.

        Drafts are played in this process, in the `slicer`'s slices, and whole games by `runner`.
        """
        aims = self._aims
        confirmations: list[tuple[Measured, Confirmed]] = []
        while len(confirmations) < _MOST_CONFIRMED:
            measured = await self._choose(runner, slicer or Slicer())
            if confirmations and not aims.is_in_band(measured.figures.win_rate):
                break
            confirmed = await self._confirm(runner, self._finished(measured))
            if aims.is_in_band(confirmed.forecast.win_rate):
                return self._result(confirmed, self.wish.difficulty, why_not="")
            confirmations.append((measured, confirmed))
            self._rule_out(measured, confirmed.forecast.win_rate)
        measured, confirmed = min(
            confirmations, key=lambda pair: aims.off_centre(pair[1].forecast.win_rate)
        )
        return self._result(confirmed, None, self._why_not(confirmed.forecast, measured))

    async def _choose(self, runner: Runner, slicer: Slicer) -> Measured:
        """Compose and measure drafts until one is good or nothing seems better. Return the best."""
        for _ in range(_MOST_MEASURED):
            best = min(map(self._shortfall, self._measured), default=inf)
            if best <= _GOOD_ENOUGH:
                break
            draft = await self._next_draft(slicer, better_than=best - _GOOD_ENOUGH)
            if not draft:
                break
            await self._measure(runner, draft)
        return min(self._measured, key=self._shortfall)

    async def _next_draft(self, slicer: Slicer, better_than: float) -> Draft | None:
        """Return a draft that is worth measuring: a nudged one, or else the most promising."""
        if self._nudged:
            return self._nudged.pop()
        self.doing = "Composing the waves"
        drafting = self._drafting
        await drafting.go_on(self._most_effort, slicer, self._count_wave)
        # Of equals the latest is taken, since it has had the most cures.
        untaken = [draft for draft in reversed(drafting.drafts) if draft not in self._taken]
        promising = [draft for draft in untaken if drafting.shortfall(draft) < better_than]
        return min(promising, key=drafting.shortfall, default=None)

    @property
    def _most_effort(self) -> int:
        return _EFFORT_FOR_A_WAVE * self.wish.waves

    def _count_wave(self) -> None:
        """Count one wave of one game. Nobody knows how many will come, so each counts for less."""
        self._games += 1 / self.wish.waves
        self.progress += (1 - self.progress) * _PROGRESS_FOR_A_GAME / self.wish.waves

    async def _measure(self, runner: Runner, draft: Draft) -> None:
        """Play a draft whole, and read off its lives. If no number suits it, nudge it."""
        self.doing = "Choosing the number of lives"
        scenario = checked(draft.playable, lives=MOST_LIVES)
        trials = await self._play(runner, self._job(scenario, MEASURED_GAMES, batch=0), share=0.35)
        figures = self._aims.best_figures(trials)
        self._taken.append(draft)
        self._measured.append(Measured(draft, trials, figures))
        off_centre = self._aims.off_centre(figures.win_rate)
        is_worth_a_nudge = self._aims.dullness(figures) < off_centre < _FAR_OFF_CENTRE
        if is_worth_a_nudge:
            self._nudge(draft, figures.win_rate)

    def _nudge(self, draft: Draft, win_rate: float) -> None:
        """Put forward the draft with the next rung as its last wave, or else with other money."""
        is_too_easy = win_rate > self._aims.win_rate
        rung = draft.rung + 1 if is_too_easy else draft.rung - 1
        nudged = draft._replace(rung=rung)
        if nudged in self._taken or not 0 <= rung < len(draft.last_waves):
            factor = 1 / _MONEY_NUDGE if is_too_easy else _MONEY_NUDGE
            nudged = draft._replace(scenario=self.game.tuning.richer(draft.scenario, factor))
        if nudged not in self._taken:
            self._nudged.append(nudged)

    def _rule_out(self, measured: Measured, win_rate: float) -> None:
        """Put forward other lives and a nudge, in place of a game that missed its band."""
        self._measured.remove(measured)
        lives = measured.figures.lives + (1 if win_rate < self._aims.win_rate else -1)
        if 1 <= lives <= MOST_LIVES:
            figures = figures_of(measured.trials, self.wish.waves, lives)
        else:
            figures = measured.figures._replace(win_rate=win_rate)
        self._measured.append(measured._replace(figures=figures))
        if self._aims.off_centre(win_rate) < _FAR_OFF_CENTRE:
            self._nudge(measured.draft, win_rate)

    def _shortfall(self, measured: Measured) -> float:
        return self._aims.shortfall(measured.figures)

    def _finished(self, measured: Measured) -> WaveScenario:
        """Return a measured draft's scenario, with its lives and its waves' names."""
        scenario = measured.draft.playable
        names = wave_names(measured.draft.waves, Random(f"{self.wish.seed}/{scenario.waves}"))
        return checked(scenario, wave_names=names, lives=measured.figures.lives)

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
