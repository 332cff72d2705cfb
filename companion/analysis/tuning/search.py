"""What making a game and fitting one share: their progress, and their games on fresh seeds."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.analysis.forecast import Forecast, Job, sum_up
from companion.analysis.running import Runner
from companion.defence.campaign.evening import Difficulty
from companion.defence.definition import AnyDefence
from companion.defence.forecasting import Trial
from companion.defence.ratings import rated
from companion.defence.scenario import WaveScenario
from companion.engine.content.packs import BasePack
from companion.engine.length import Length
from companion.engine.words import count
from .wish import Tuned

CONFIRMATION = 200  # games
_FIRST_CONFIRMATION = 90  # the number of its batch, which no search reaches


class Confirmed(NamedTuple):
    """A scenario's forecast, from games that had no part in choosing it."""

    scenario: WaveScenario
    job: Job
    trials: Sequence[Trial]
    forecast: Forecast


class Search:
    """A search for a scenario, which a screen can watch. Cancelling its `run` stops the games."""

    def __init__(self, game: AnyDefence, pack: BasePack, seed: int) -> None:
        self.game = game
        self.pack = pack
        self.doing = "Starting"  # in words, to show with the progress
        self.progress = 0.0  # from 0 to 1; it never goes back
        self._seed = seed
        self._games = 0.0  # a part of a game counts as that part
        self._confirmations = 0

    @property
    def played(self) -> int:
        """How many games have been simulated so far."""
        return round(self._games)

    def _job(self, scenario: WaveScenario, games: int, batch: int, hardening: int = 1) -> Job:
        """Return a job for the scenario. Jobs of the same `batch` have the same seeds.

        In the job's pack, every creep has `hardening` times its health.
        """
        pack = self.game.tuning.hardened(self.pack, hardening) if hardening > 1 else self.pack
        # Far from the small seeds that people type, so that their own check is independent too.
        seed = 1_000_000 + self._seed * 100 + batch
        course = self.game.course(scenario)
        return Job(self.game.simulation, pack, scenario, course, games, seed)

    async def _play(self, runner: Runner, job: Job, share: float) -> list[Trial]:
        """Play a job's games and return them. They fill this share of the progress that is left."""
        trials: list[Trial] = []
        step = (1 - self.progress) * share / job.games

        def report(trial: Trial) -> None:
            trials.append(trial)
            self._games += 1
            self.progress = min(1, self.progress + step)

        await runner(job, report)
        return trials

    async def _confirm(
        self, runner: Runner, scenario: WaveScenario, hardening: int = 1
    ) -> Confirmed:
        """Forecast a scenario on seeds that have not been played."""
        self.doing = f"Confirming on {CONFIRMATION} fresh games"
        batch = _FIRST_CONFIRMATION + self._confirmations
        job = self._job(scenario, CONFIRMATION, batch, hardening)
        self._confirmations += 1
        trials = await self._play(runner, job, share=0.9)
        return Confirmed(scenario, job, trials, sum_up(job.simulation(), trials))

    def _length(self, scenario: WaveScenario) -> Length:
        assert self.game.timing
        return self.game.timing.length(self.pack, scenario)

    def _result(self, confirmed: Confirmed, difficulty: Difficulty | None, why_not: str) -> Tuned:
        """Return the confirmed scenario with its rating. It has no difficulty if it missed that."""
        tuning = self.game.tuning
        forecast = confirmed.forecast
        scenario = confirmed.scenario.replace(difficulty=None if why_not else difficulty)
        scenario = rated(confirmed.job.pack, scenario, forecast.win_rate, forecast.games)
        stakes = [tuning.lives_in_words(scenario), tuning.money_in_words(scenario)]
        if scenario.last_wave:
            stakes.append(count(scenario.last_wave, "wave"))
        self.progress = 1
        return Tuned(
            scenario=scenario,
            forecast=forecast,
            job=confirmed.job._replace(scenario=scenario),
            stakes=", ".join(stakes),
            length=self._length(scenario),
            games=self.played,
            why_not=why_not,
        )
