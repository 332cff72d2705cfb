"""Keeping the screen on during play."""

import asyncio
import logging

import flet as ft

log = logging.getLogger(__name__)


class Awake:
    def __init__(self) -> None:
        self._wakelock = ft.Wakelock()
        self._turn = asyncio.Lock()  # two requests at once crash the browser's side

    async def keep(self, awake: bool) -> bool:
        """Whether the browser did as it was asked."""
        async with self._turn:
            try:
                # Over plain http the lock is a hidden video, which may start at the second try.
                for _ in range(2):
                    async with asyncio.timeout(10):
                        await (self._wakelock.enable() if awake else self._wakelock.disable())
                        if await self._wakelock.is_enabled() == awake:
                            return True
            except (RuntimeError, TimeoutError):
                log.info("The wake lock was refused", exc_info=True)
        return False
