"""The guards on a tap that saves, starts or downloads something."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")


def once(
    work: Callable[[], Awaitable[T]], then: Callable[[T], Awaitable[object]] | None = None
) -> Callable[[], Awaitable[None]]:
    """A double tap does it once. If `work` fails it can be tried again, but not if `then` does."""
    begun = False

    async def tap() -> None:
        nonlocal begun
        if not begun:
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
    """A tap does nothing while the last is still at work, which a screen can show."""

    def __init__(self, work: Callable[[], Awaitable[object]]) -> None:
        self._work, self.busy = work, False

    async def tap(self) -> None:
        if not self.busy:
            self.busy = True
            try:
                await self._work()
            finally:
                self.busy = False
