"""The tap guard: a tap does what its control showed, or nothing.

The browser says only which control was tapped, not where or when. But its messages keep their
order, so each refresh that matters is followed by a question, and a tap that arrives before the
answer was made on the old picture. Such a refresh is a `Redraw`, and each control is a `Target`,
which rests until every redraw that could have put it under the finger is over: drawn, and older
than a double tap. A target rests after it appears, is tapped or changes its meaning; after a screen
or a dialog comes or goes; after the game moves on; and after this device's own tap moves things.
The last spares a `fixed` target, so that "tower, creep" can be tapped at any speed. But nothing is
spared if a part that holds the tapped control is rearranged, since anything may then lie where it
was: a neighbour that spreads out, or the card behind a button.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field

from companion.engine.errors import MOVED_ON

REST_SECONDS = 0.33  # outlasts a double tap
_LONGER_FOR_A_LIST = 0.6


async def rest() -> None:
    await asyncio.sleep(REST_SECONDS)


@dataclass
class Redraw:
    """What one refresh changed, and how far the browser has got with it."""

    by_another: bool = False  # another device's tap caused it
    closed_up: bool = False  # the tapped list lost a row, and the next took its place
    drawn: bool = False
    waited: bool = False  # any tap from now on is no part of a double tap
    over: bool = False  # and those that were have all arrived


@dataclass(eq=False)
class Target:
    """Something that can be tapped."""

    repeats: Callable[[], object]  # every tap counts, as on a stepper
    fixed: bool  # it never moves, so a tap elsewhere cannot bring it under the finger
    in_play: bool
    appeared: Redraw
    changed: Redraw | None = None
    tapped: Redraw | None = None
    holders: Sequence[object] = ()  # all the parts that it lay within when it was last tapped
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


_overtaken: ContextVar[Callable[[], bool]] = ContextVar("overtaken", default=bool)


def overtaken() -> Callable[[], bool]:
    """For the tap that is being handled: whether another device has since changed its meaning."""
    return _overtaken.get()


class TapGuard:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self.by_another = False  # of the refresh that is under way
        self._pending: Redraw | None = None
        self._latest = Redraw(waited=True)
        self._cover: Redraw | None = None  # the screen or a dialog came or went
        self._moment: Redraw | None = None
        self._layout: Redraw | None = None  # this device's own tap moved things
        self._uncovered: Redraw | None = None  # and among them, what lay under the finger
        self._last: Target | None = None
        self.tapping = 0

    def _redraw(self) -> Redraw:
        self._pending = self._pending or Redraw(self.by_another)
        return self._pending

    def target(self, repeats: Callable[[], object], fixed: bool, in_play: bool) -> Target:
        return Target(repeats, fixed, in_play, self._redraw())

    def meaning_changed(self, target: Target) -> None:
        target.changed = self._redraw()
        if target is self._last and self.tapping:
            target.tapped = target.changed

    def cover_changed(self) -> None:
        self._cover = self._redraw()

    def moment_changed(self) -> None:
        self._moment = self._redraw()

    def layout_changed(self, part: object = None, closed_up: bool = False) -> None:
        """Note that things have moved. `part` is what was rearranged, unless it keeps its room."""
        if not self.tapping or self.by_another:
            return
        self._layout = self._redraw()
        if self._last and any(holder is part for holder in self._last.holders):
            self._uncovered = self._layout
            if closed_up:
                self._uncovered.closed_up = True

    def sent(self) -> Redraw | None:
        """End the refresh, and return its redraw, which the caller must pass to `see_through`."""
        redraw, self._pending, self.by_another = self._pending, None, False
        self._latest = redraw or self._latest
        return redraw

    async def see_through(
        self, redraw: Redraw, caught_up: Callable[[str], Awaitable[None]]
    ) -> None:
        """Wait until the redraw is over. `caught_up` puts a question to the browser."""

        async def draw() -> None:
            await caught_up("drawn")
            redraw.drawn = True

        async def wait() -> None:
            await rest()
            redraw.waited = True

        # A double tap is timed from the first. Another's change is news only once it is drawn.
        if redraw.by_another or redraw.closed_up:
            await draw()
            await wait()
        else:
            await asyncio.gather(draw(), wait())
        if redraw.closed_up:
            # The next row's button looks like the one that was tapped, and does the same to
            # something else. So it also outlasts a mouse's double click, of up to half a second.
            await asyncio.sleep(REST_SECONDS * _LONGER_FOR_A_LIST)
        await caught_up("rested")  # a slow device hands on its taps late
        redraw.over = True

    def resting(self, target: Target) -> Redraw | None:
        """Return the redraw that keeps this target from taking a tap now, if there is one."""
        is_repeat = target is self._last and target.repeats()
        causes = [self._cover, target.appeared, target.tapped]
        if target.in_play:
            causes.append(self._moment)
        if not (target.fixed or is_repeat):
            causes.append(self._layout)
        if not is_repeat:
            causes.append(self._uncovered)
        # What the player has just chosen holds as soon as it is drawn: tower, then creep.
        if target.changed and (target.changed.by_another or not target.changed.drawn):
            causes.append(target.changed)
        waiting = [cause for cause in causes if cause and not cause.over]
        return max(waiting, key=lambda cause: cause.by_another, default=None)

    def missed(self) -> None:
        """A tap arrived for a control that has gone."""
        self._refuse(self._latest)

    def _refuse(self, cause: Redraw, double: bool = True) -> None:
        """The second half of a double tap needs no word."""
        if cause.by_another or not double or (cause.waited and (cause.over or not cause.drawn)):
            self._say(MOVED_ON)

    async def tap(
        self, target: Target, run: Callable[[], Awaitable[None]], refresh: Callable[[], None]
    ) -> None:
        if target.turn.locked() and not target.repeats():
            return
        async with target.turn:  # a stepper's next tap waits until the last is saved
            if cause := self.resting(target):
                early = cause is target.changed and not cause.drawn and target is not self._last
                self._refuse(cause, double=not early)
                return
            repeats, seen = target.repeats(), (target.changed, self._moment)

            def since() -> bool:
                now = (target.changed, self._moment if target.in_play else None)
                return any(
                    n and n is not s and n.by_another for n, s in zip(now, seen, strict=True)
                )

            token = _overtaken.set(since)
            self._last, self.tapping = target, self.tapping + 1
            try:
                await run()
                if not repeats:
                    target.tapped = self._redraw()
                refresh()
            finally:
                self.tapping -= 1
                _overtaken.reset(token)
