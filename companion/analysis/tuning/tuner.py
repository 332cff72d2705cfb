"""Make me a game: drafts, then the lives for the best of them, then its confirmation.

The search ends as soon as a confirmed game is sure of its targets. Until then it measures nudged
drafts and new ones, for as long as its effort lasts. `Drafting` says what effort is.
"""

from random import Random
from typing import Any

from companion.analysis.forecast import BANDS
from companion.analysis.running import Runner, Slicer
from companion.defence.definition import AnyDefence
from companion.defence.maps.layouts import layouts
from companion.defence.maps.model import check_table
from companion.defence.scenario import WaveScenario
from companion.engine.content.packs import BasePack
from companion.engine.model import checked
from .aims import MOST_LIVES, Aims
from .box import Box
from .draft import Draft
from .drafting import Drafting
from .names import wave_names
from .nudging import nudges
from .search import CONFIRMATION, Search
from .shortcomings import shortcomings, why_not_in_band
from .verdict import Candidate, Verdict
from .wish import Tuned, Wish

MEASURED_GAMES = 128  # from which the lives are read
_MOST_CONFIRMED = 3
# These are efforts for each wave of the game.
_FIRST_DRAFTS = 2_400  # the most that is spent before any draft is measured
_MORE_DRAFTS = 600  # and before each later one
_USUAL_EFFORT = 5_000  # after this, only a doubt keeps the search going
_MOST_EFFORT = 9_000  # after this, nothing more is measured
# These are costs or doubts, as in a `Verdict`.
_WORTH_CONFIRMING = 0.12
_SURE_ENOUGH = 0.06
_WORTH_A_NUDGE = 1.5
_PROGRESS_FOR_A_GAME = 0.003  # of a draft, as a share of the progress that is left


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
        self._drafting = Drafting(game, self._box, self._base, maps, self._aims, wish, self._job)
        self._candidates: list[Candidate] = []
        self._measuring_effort = 0.0  # of whole games, as against the drafts'
        self.left_out = self._box.left_out  # a sentence, if some creeps are kept out of the waves
        self.length = self._length(self._base)  # a first guess

    async def run(self, runner: Runner, slicer: Slicer | None = None) -> Tuned:
        """Search, confirm, and return the game that was made.

        Drafts are played in this process, in the `slicer`'s slices, and whole games by `runner`.
        """
        slicer = slicer or Slicer()
        first = await self._new_draft(slicer, _FIRST_DRAFTS)
        assert first
        await self._measure(runner, first)
        for _ in range(_MOST_CONFIRMED):
            await self._improve(runner, slicer)
            if self._best.is_confirmed:
                break
            verdict = await self._confirm_best(runner)
            if self._is_good_enough(verdict, _SURE_ENOUGH):
                break
        return self._made_game()

    @property
    def _best(self) -> Candidate:
        return min(self._candidates, key=lambda candidate: candidate.verdict.cost)

    @property
    def _effort(self) -> float:
        """The effort so far, for each wave of the game."""
        return (self._drafting.effort + self._measuring_effort) / self.wish.waves

    def _is_good_enough(self, verdict: Verdict, limit: float) -> bool:
        """Return whether a verdict's cost is within a limit. Late on, only its doubt need be."""
        if not verdict.is_in_band:
            return False
        return verdict.cost <= limit or (verdict.doubt <= limit and self._effort > _USUAL_EFFORT)

    async def _improve(self, runner: Runner, slicer: Slicer) -> None:
        """Measure more drafts, until one is good or the effort is spent."""
        has_helped = True
        while self._effort < _MOST_EFFORT:
            best = self._best
            limit = _SURE_ENOUGH if best.is_confirmed else _WORTH_CONFIRMING
            if self._is_good_enough(best.verdict, limit):
                return
            # Nudges go on for as long as they help. After that, they take turns with new drafts.
            draft = self._nudged(best) if has_helped else None
            is_nudged = draft is not None
            draft = draft or await self._new_draft(slicer, _MORE_DRAFTS) or self._nudged(best)
            if not draft:
                return
            await self._measure(runner, draft)
            has_helped = self._best is not best or not is_nudged

    def _is_measured(self, draft: Draft) -> bool:
        measured = [(one.draft.playable, one.draft.hardening) for one in self._candidates]
        return (draft.playable, draft.hardening) in measured

    def _nudged(self, candidate: Candidate) -> Draft | None:
        """Return a nudge of a candidate that has not been measured, if it is near enough."""
        if candidate.verdict.doubt > _WORTH_A_NUDGE:
            return None
        drafts = nudges(candidate, self.game.tuning)
        if self.wish.star:
            drafts = (draft for draft in drafts if draft.suits_an_evening)
        return next((draft for draft in drafts if not self._is_measured(draft)), None)

    async def _new_draft(self, slicer: Slicer, effort: int) -> Draft | None:
        """Compose with this effort for each wave, and return the best draft not yet measured."""
        self.doing = "Composing the waves"
        drafting = self._drafting
        await drafting.go_on(drafting.effort + effort * self.wish.waves, slicer, self._count_wave)
        # Of equals the latest is taken, since it has had the most cures.
        drafts = [draft for draft in reversed(drafting.drafts) if not self._is_measured(draft)]
        return min(drafts, key=drafting.shortfall, default=None)

    def _count_wave(self) -> None:
        """Count one wave of one game. Nobody knows how many will come, so each counts for less."""
        self._games += 1 / self.wish.waves
        self.progress += (1 - self.progress) * _PROGRESS_FOR_A_GAME / self.wish.waves

    async def _measure(self, runner: Runner, draft: Draft) -> None:
        """Play a draft whole with the most lives, and make it a candidate."""
        self.doing = "Choosing the number of lives"
        scenario = checked(draft.playable, lives=MOST_LIVES)
        job = self._job(scenario, MEASURED_GAMES, batch=0, hardening=draft.hardening)
        trials = await self._play(runner, job, share=0.25)
        self._measuring_effort += MEASURED_GAMES * draft.effort
        self._candidates.append(Candidate(draft, trials, self._aims))

    async def _confirm_best(self, runner: Runner) -> Verdict:
        """Give the best candidate its lives and its waves' names, and judge it on fresh seeds."""
        candidate = self._best
        draft = candidate.draft
        lives = candidate.verdict.figures.lives
        names = wave_names(draft.waves, Random(f"{self.wish.seed}/{draft.playable.waves}"))
        scenario = checked(draft.playable, wave_names=names, lives=lives)
        candidate.add(lives, await self._confirm(runner, scenario, draft.hardening))
        self._measuring_effort += CONFIRMATION * draft.effort
        return candidate.verdict_with(lives)

    def _made_game(self) -> Tuned:
        """Return the best of the games that have been confirmed, with what it misses."""
        games = [(one, lives) for one in self._candidates for lives in one.confirmed]
        candidate, lives = min(games, key=lambda game: game[0].verdict_with(game[1]).cost)
        confirmed = candidate.confirmed[lives]
        forecast = confirmed.forecast
        difficulty = self.wish.difficulty
        why_not = why_not_in_band(difficulty, self._aims, self._box, candidate, forecast)
        tuned = self._result(confirmed, difficulty, why_not)
        sentences = [self._spacing(confirmed.scenario)]
        if not why_not:  # which has already said what would help
            sentences.append(shortcomings(self._aims, self._box, candidate.draft, forecast))
        return tuned._replace(
            shortcomings=" ".join(filter(None, sentences)), hardening=candidate.draft.hardening
        )

    def _spacing(self, made: WaveScenario) -> str:
        """Say that the waves have been moved further apart, or return "" if they have not."""
        in_words = self.game.tuning.spacing_in_words
        if in_words(made) == in_words(self._base):
            return ""
        word = self._box.creep_word
        return (
            f"This game has {in_words(made)}, so that no {word} waits for its miniature."
            f" With more {word}s they could come sooner."
        )
