"""Composing drafts, for one setting after another, and judging them."""

from collections.abc import Callable, Sequence
from random import Random

from companion.analysis.forecast import BANDS, Job
from companion.analysis.running import Slicer
from companion.defence.definition import AnyDefence
from companion.defence.maps.model import Map
from companion.defence.scenario import WaveScenario
from companion.defence.tuning import LIVES_TO_SPARE
from .aims import Aims
from .box import Box
from .cast import Cast, cast_around, cast_of
from .composing import Composition, OutOfMiniatures
from .draft import GROWTHS, Draft, Stage, effort_of
from .settings import Setting, Settings, fault_of
from .supply import Supply
from .wish import Wish

DRAFT_GAMES = 16  # that wait before each wave of a draft
SECOND_LOOK = 48  # more games for a small draft that seems good, since few creeps make luck count
MOST_DRAFTS = 24
_FULL_DEFENCE = 5  # towers; a short game is content with one for each wave
_VARIETY = 1.6  # a creep's part of a wave may be this many times more or less than is usual
_SMALL_DRAFT = 6  # creeps for each wave
_LUCK = 0.4  # how far off centre a draft's few games may well put its win rate
# These are shortfalls.
_GOOD_ENOUGH = 0.06
_BEARABLE = 0.16  # so much awkwardness is not worth another draft
_PROMISING = 0.3  # a draft gets a second look if it is within this of the best
_POOR = 0.2  # or of this, if the best is worse


class Drafting:
    """The drafts of one search.

    Its *effort* counts the waves and creeps that it has played. That follows the time taken, but is
    the same on every machine.
    """

    def __init__(
        self,
        game: AnyDefence,
        box: Box,
        base: WaveScenario,
        maps: Sequence[Map],
        aims: Aims,
        wish: Wish,
        job: Callable[[WaveScenario, int, int, int], Job],
    ) -> None:
        """`job` takes a scenario, a number of games, a batch of seeds from 1, and a hardening."""
        self._game = game
        self._box = box
        self._base = base
        self._aims = aims
        self._job = job
        self._star = wish.star
        self._chance = Random(f"drafts/{wish.seed}")
        is_easy = aims.band == BANDS["easy"]
        self._settings = Settings(box, maps, self._chance, is_easy, may_harden=bool(wish.star))
        self.drafts: list[Draft] = []
        self.effort = 0

    async def go_on(self, most_effort: float, slicer: Slicer, report: Callable[[], None]) -> None:
        """Compose until a new draft is good, or the effort is spent. `report` follows each wave."""

        def count_wave(effort: int) -> None:
            self.effort += effort
            report()

        while len(self.drafts) < MOST_DRAFTS and self.effort < most_effort:
            stage, draft = await self._compose(slicer, count_wave)
            best = min([*map(self.shortfall, self.drafts), _POOR])
            if self._is_small(draft) and self.shortfall(draft) <= best + _PROMISING:
                draft = await self._looked_at_again(draft, stage)
            self.drafts.append(draft)
            self._settings.move_on(fault_of(draft, self._aims), self.shortfall(draft))
            if self.shortfall(draft) - min(draft.awkwardness, _BEARABLE) <= _GOOD_ENOUGH:
                return

    async def _compose(self, slicer: Slicer, report: Callable[[int], None]) -> tuple[Stage, Draft]:
        """Compose for the current setting, with the waves as far apart as the miniatures need."""
        base = self._base
        while True:
            stage = self._stage(base, self._settings.current, slicer, report)
            try:
                return stage, await Composition(stage).compose()
            except OutOfMiniatures:
                base = self._game.tuning.spaced_out(base)

    def shortfall(self, draft: Draft) -> float:
        """Return how far a draft seems to fall short of the aims."""
        aims = self._aims
        figures = aims.best_figures(draft.trials)
        is_beyond_luck = aims.off_centre(figures.win_rate) > _LUCK or figures.lives == 1
        is_strained = (draft.is_outgrown or draft.is_overrun) and is_beyond_luck
        if is_strained or len(draft.trials) > DRAFT_GAMES:
            return aims.shortfall(figures) + draft.awkwardness
        # Its few games say little of its win rate. Some number of lives will put that right,
        # unless one life makes too much difference.
        return aims.dullness(figures) + aims.coarseness(draft.trials) + draft.awkwardness

    def _is_small(self, draft: Draft) -> bool:
        return draft.size <= _SMALL_DRAFT * self._aims.waves

    async def _looked_at_again(self, draft: Draft, stage: Stage) -> Draft:
        """Return the draft with more games in its sample."""
        simulation = stage.simulate(draft.playable)
        trials = list(draft.trials)
        batch = 1 + MOST_DRAFTS + len(self.drafts)
        for seed in self._job(draft.scenario, SECOND_LOOK, batch, draft.hardening).seeds():
            trials.append(await stage.slicer.play(simulation.play(seed)))
            for wave in draft.waves:
                stage.report(effort_of(wave))
        return draft._replace(trials=trials)

    def _cast(self) -> Cast:
        box = self._box
        if self._star:
            return cast_around(self._star, box.foes, self._aims.waves, self._chance)
        return cast_of(box.foes, self._aims.waves, self._chance)

    def _stage(
        self, base: WaveScenario, setting: Setting, slicer: Slicer, report: Callable[[int], None]
    ) -> Stage:
        """Return the stage for a setting, with a cast of its own."""
        tuning = self._game.tuning
        growth = GROWTHS[setting.restraint]
        cast = self._cast()
        creeps = {base.wave_kind: tuple(foe.id for foe in cast.foes)}
        scenario = base.replace(map=setting.map, lives=LIVES_TO_SPARE, **creeps)
        scenario = tuning.funded(self._box.pack, scenario, setting.money, growth.income)
        job = self._job(scenario, DRAFT_GAMES, 1 + len(self.drafts), setting.hardening)
        return Stage(
            simulate=lambda candidate: job._replace(scenario=candidate).simulation(),
            scenario=scenario,
            cast=cast,
            shares={foe: _VARIETY ** self._chance.uniform(-1, 1) for foe in cast.foes},
            growth=growth,
            daring=setting.daring,
            aims=self._aims,
            supply=Supply(tuning, scenario, self._box.everyone),
            can_space_out=tuning.spaced_out(base) != base,
            poverty=max(0, 1 - setting.money / self._box.first_money),
            hardening=setting.hardening,
            towers_wanted=min(_FULL_DEFENCE, self._aims.waves, self._box.tower_miniatures),
            seeds=job.seeds(),
            slicer=slicer,
            report=report,
        )
