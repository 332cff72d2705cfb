"""Make me a game, with few simulated games or none."""

import pytest

from companion.analysis.tuning import drafting
from companion.defence.forecasting import Trial


@pytest.fixture(autouse=True)
def quick_search(monkeypatch):
    """Compose one draft, against two games. A test file has this once it imports it."""
    monkeypatch.setattr(drafting, "DRAFT_GAMES", 2)
    monkeypatch.setattr(drafting, "SECOND_LOOK", 1)
    monkeypatch.setattr(drafting, "MOST_DRAFTS", 1)


class Pretending:
    """A runner that plays no game.

    `lost(scenario, luck)` gives the lives that a game costs, all in its last wave. Luck runs from
    0 to 1.
    """

    def __init__(self, lost):
        self.lost = lost
        self.jobs = []

    async def __call__(self, job, report):
        self.jobs.append(job)
        lives = job.scenario.lives
        for seed in job.seeds():
            left = max(0, lives - int(self.lost(job.scenario, seed % 1000 / 1000)))
            by_wave = (lives,) * job.scenario.last_wave + (left,)
            report(Trial(won=left > 0, lives=by_wave, turns=1, leaks={"Goblin": 1}))
