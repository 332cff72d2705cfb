"""The guards on a tap that saves, starts or downloads something."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")


def once(
    work: Callable[[], Awaitable[T]], then: Callable[[T], Awaitable[object]] | None = None
) -> Callable[[], Awaitable[None]]:
    """Return a tap that does `work` only once, however often it is made.

    `then` is given the result. If `work` fails, the tap can be tried again. If `then` fails, it
    cannot, since the work is done.
    """
    begun = False

    async def tap() -> None:
        nonlocal begun
        if begun:
            return
        begun = True
        try:
            result = await work()
        except Exception:
            begun = False
            raise
        if then:
            await then(result)

    return tap


class OneAtATime:
    """A tap that does nothing while the last is still at work. A screen can show `busy`."""

    def __init__(self, work: Callable[[], Awaitable[object]]) -> None:
        self._work = work
        self.busy = False

    async def tap(self) -> None:
        if self.busy:
            return
        self.busy = True
        try:
            await self._work()
        finally:
            self.busy = False
