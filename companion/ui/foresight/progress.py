"""Simulated games behind a dialog: they show their progress, and stop when they are not wanted."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Generic, TypeVar

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import bind

T = TypeVar("T")

PROGRESS_SECONDS = 0.25  # between redraws of the progress


class Work(Generic[T]):
    """The slow work behind one dialog or screen. Closing that cancels it.

    Each attempt has a number. To cancel, or to begin again, moves that number on, and an attempt
    that finds itself out of date stops and leaves no result.
    """

    def __init__(self, device: Device) -> None:
        self.device = device
        self.dialog: object = None  # whoever opens the dialog sets this
        self.result: T | None = None  # None until an attempt has finished
        self.running = False
        self.cancelled = False
        self._attempt = 0

    def begin(self, work: Callable[[], Coroutine[Any, Any, T]]) -> None:
        """Start `work` in the background, in place of any earlier attempt."""
        self._attempt += 1
        self.result = None
        self.running = True
        self.cancelled = False
        self.device.later(self._run(self._attempt, work))

    def cancel(self) -> None:
        if self.running:
            self._attempt += 1
            self.running = False
            self.cancelled = True

    async def finish(self, result: T) -> None:
        """Act on a result that is still wanted, before it is shown. By default, do nothing."""

    def is_on_show(self) -> bool:
        """Return whether the work's dialog is open. Work behind a whole screen overrides this."""
        return self.dialog in self.device.dialogs

    def _is_wanted(self, attempt: int) -> bool:
        return attempt == self._attempt and self.is_on_show()

    async def _run(self, attempt: int, work: Callable[[], Coroutine[Any, Any, T]]) -> None:
        """Do the work, redrawing its progress, for as long as it is wanted."""
        await asyncio.sleep(PROGRESS_SECONDS)  # so that quick taps on a stepper start it once
        if not self._is_wanted(attempt):
            return
        task = asyncio.create_task(work())
        try:
            while self._is_wanted(attempt) and not task.done():
                self.device.refresh()
                await asyncio.wait([task], timeout=PROGRESS_SECONDS)
            if self._is_wanted(attempt):
                result = task.result()
                await self.finish(result)
                self.result = result
        finally:
            task.cancel()
            if attempt == self._attempt:
                self.running = False


def progress_bar(share: Callable[[], float]) -> ft.Control:
    """Return a bar that follows `share()`, from 0 to 1."""
    bar = ft.ProgressBar(bar_height=8, border_radius=4, color=theme.GOLD, bgcolor=theme.RAISED)
    return bind(bar, value=share)
