"""The guard on a tap that saves, starts or downloads something."""

from collections.abc import Awaitable, Callable


def once(work: Callable[[], Awaitable[object]]) -> Callable[[], Awaitable[None]]:
    """A double tap does it once. After a failure it can be tried again."""
    begun = False

    async def tap() -> None:
        nonlocal begun
        if not begun:
            begun = True
            try:
                await work()
            except Exception:
                begun = False
                raise

    return tap
