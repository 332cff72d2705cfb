"""Keeping the screen on during play. In a browser, our own no_sleep.js does it."""

import asyncio
import logging

import flet as ft

MAY_SLEEP = (
    "This browser may let the screen sleep. To stop that, lengthen Auto-Lock or Screen timeout in"
    " the device's display settings. Nothing is lost if it sleeps."
)

_ANSWER_SECONDS = 10  # how long to wait for the browser

log = logging.getLogger(__name__)


class Awake:
    """One device's wake lock."""

    def __init__(self) -> None:
        self._wakelock = ft.Wakelock()
        self._asking = asyncio.Lock()  # two requests at once crash the browser's side

    async def keep(self, awake: bool) -> bool:
        """Ask the browser to keep the screen on, or to let it sleep. Return whether it agreed."""
        async with self._asking:
            try:
                async with asyncio.timeout(_ANSWER_SECONDS):
                    if awake:
                        await self._wakelock.enable()
                    else:
                        await self._wakelock.disable()
                    return await self._wakelock.is_enabled() == awake
            except (RuntimeError, TimeoutError):
                log.info("The wake lock was refused", exc_info=True)
                return False
