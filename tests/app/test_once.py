"""The guards on a tap that saves, starts or downloads something."""

import asyncio

import pytest

from companion.ui.reactive.once import OneAtATime, once


def test_work_that_is_done_is_not_repeated_when_what_follows_fails():
    done = []

    async def work():
        done.append("saved")

    async def then(_):
        raise KeyError

    tap = once(work, then)
    with pytest.raises(KeyError):
        asyncio.run(tap())
    asyncio.run(tap())
    assert done == ["saved"]


def test_a_tap_is_ignored_only_while_the_last_is_at_work():
    seen = []

    async def work():
        await asyncio.sleep(0)
        seen.append(guard.busy)

    async def taps():
        await asyncio.gather(guard.tap(), guard.tap())
        await guard.tap()

    guard = OneAtATime(work)
    asyncio.run(taps())
    assert (seen, guard.busy) == ([True, True], False)
