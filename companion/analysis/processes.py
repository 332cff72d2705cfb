"""Forecasts in other processes, for a machine that can start them.

A worker lives no longer than its forecast, and ends by itself if nobody is reading.
"""

import asyncio
import os
import pickle
import sys
from contextlib import suppress

from companion.analysis import WORKER_ARGUMENT
from companion.analysis.forecast import Job
from companion.analysis.running import Report
from companion.defence.forecasting import Trial

_GAMES_FOR_A_WORKER = 20  # each worker gets at least this many, to be worth starting
# The flag for a low priority on Windows. Elsewhere a worker lowers its own.
_BELOW_NORMAL = 0x4000 if sys.platform == "win32" else 0
_LONGEST_LINE = 2**22  # bytes, for one game's result


def _workers_command() -> list[str]:
    if getattr(sys, "frozen", False):  # the program to double-click is its own Python
        return [sys.executable, WORKER_ARGUMENT]
    return [sys.executable, "-P", "-m", "companion.analysis.worker"]


def _workers_environment() -> dict[str, str]:
    """Return what makes a worker find our modules, without searching them all for plug-ins."""
    path = os.pathsep.join(folder or "." for folder in sys.path)
    return {"PYTHONPATH": path, "PYDANTIC_DISABLE_PLUGINS": "1"}


class Processes:
    """A `Runner` whose forecasts together use at most one process for each core."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or os.cpu_count() or 1
        self._free_cores = asyncio.Semaphore(self._workers)

    async def __call__(self, job: Job, report: Report) -> None:
        """Deal the job's games out to workers, and report each game as it ends."""
        job.simulation()  # so that a refusal is raised here, with its sentence
        workers = max(1, min(self._workers, job.games // _GAMES_FOR_A_WORKER))
        seeds = job.seeds()
        async with asyncio.TaskGroup() as group:
            for index in range(workers):
                group.create_task(self._run_worker(job, seeds[index::workers], report))

    async def _run_worker(self, job: Job, seeds: list[int], report: Report) -> None:
        """Play these seeds in a new process, once a core is free. Cancelling this kills it."""
        async with self._free_cores:
            worker = await asyncio.create_subprocess_exec(
                *_workers_command(),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                env=os.environ | _workers_environment(),
                limit=_LONGEST_LINE,
                creationflags=_BELOW_NORMAL,
            )
            assert worker.stdin and worker.stdout and worker.stderr
            errors = asyncio.create_task(worker.stderr.read())
            try:
                arguments = (job.pack, job.scenario, job.course)
                request = (job.simulate, arguments, seeds)
                worker.stdin.write(await asyncio.to_thread(pickle.dumps, request))
                worker.stdin.close()
                async for line in worker.stdout:
                    report(Trial.model_validate_json(line))
                if code := await worker.wait():
                    message = (await errors).decode(errors="replace")
                    raise RuntimeError(f"A forecast's worker ended with status {code}.\n{message}")
            finally:
                with suppress(ProcessLookupError):
                    worker.kill()
                worker.stdin.close()
                await worker.stdout.read()
                await errors
                await worker.wait()
