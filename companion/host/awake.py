"""Keeping the computer from sleeping while a game is open on any device. Its screen may."""

import asyncio
import sys
import threading
from collections.abc import Callable

_LOOK_SECONDS = 2  # between checks of whether a game is open
_MAY_SLEEP_WARNING = (
    "Warning: this computer may sleep during the game. If it does, turn sleep off in its power"
    " settings."
)


def _hold(until: threading.Event) -> None:
    """Keep the computer awake until the event is set. Run it in a thread: it can take seconds."""
    from wakepy import keep  # loaded here, so that it does not slow the start

    with keep.running(on_fail=lambda _: print(_MAY_SLEEP_WARNING, file=sys.stderr)):
        until.wait()


async def stay_awake(is_wanted: Callable[[], bool]) -> None:
    """Keep the computer awake whenever `is_wanted` says so, until this is cancelled."""
    while True:
        while not is_wanted():
            await asyncio.sleep(_LOOK_SECONDS)
        released = threading.Event()
        threading.Thread(target=_hold, args=(released,)).start()
        try:
            while is_wanted():
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            released.set()
