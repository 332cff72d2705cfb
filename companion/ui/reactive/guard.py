"""The tap guard: a tap does what its control showed, or nothing.

Two things can make a tap do something else. The second half of a double tap may land on whatever
the first half put there, and a tap may be made on a picture that the app has already replaced. The
browser says only which control was tapped, not where or when, so the guard works that out.

Each refresh that could put something new under a finger is a `Redraw`. After sending it, the app
asks the browser a question. Messages keep their order, so a tap that arrives before the answer was
made on the old picture. A redraw is *over* once it is drawn and is older than a double tap.

Each control that can be tapped is a `Target`. It *rests*, refusing taps, until these are over:

- the redraw in which it appeared, was last tapped or changed its meaning;
- the last in which a screen or a dialog came or went;
- in play, the last in which the game moved on;
- the last in which this device's own tap moved things. This spares a `fixed` target, so that
  "tower, creep" can be tapped at any speed;
- the last in which a part that holds the tapped control was rearranged. This spares no other
  target, since anything may then lie where that control was: a neighbour that spreads out, or the
  card behind a button.

The guard's words for those changes are "cover" (which screen, dialogs and offer are showing),
"moment" (the game's turn, phase and question) and "layout" (where controls lie).

A refused tap gets a message, unless it looks like the second half of a double tap.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial

from companion.engine.errors import MOVED_ON

REST_SECONDS = 0.33  # outlasts a double tap
_EXTRA_REST_FOR_A_LIST = 0.6  # as a share of REST_SECONDS


async def rest() -> None:
    """Wait for as long as a double tap can last."""
    await asyncio.sleep(REST_SECONDS)


@dataclass
class Redraw:
    """What one refresh changed, and how far the browser has got with it."""

    by_another: bool = False  # another device's tap caused it
    closed_up: bool = False  # the tapped list lost a row, and the next took its place
    drawn: bool = False  # the browser shows it
    waited: bool = False  # a tap that is made from now on is no part of a double tap
    over: bool = False  # it is drawn and waited, and every tap made before then has arrived

    async def wait_until_over(self, caught_up: Callable[[str], Awaitable[None]]) -> None:
        """Set `drawn`, `waited` and `over` as each becomes true.

        `caught_up` is given the name of a stage, and returns once the browser has answered.
        """

        async def until_drawn() -> None:
            await caught_up("drawn")
            self.drawn = True

        async def until_waited() -> None:
            await rest()
            self.waited = True

        if self.by_another or self.closed_up:
            # The player can notice such a change only once it is drawn.
            await until_drawn()
            await until_waited()
        else:
            # A double tap is timed from its first half, however long the drawing takes.
            await asyncio.gather(until_drawn(), until_waited())
        if self.closed_up:
            # The next row's button looks like the one that was tapped, and does the same to
            # something else. So it also outlasts a mouse's double click, of up to half a second.
            await asyncio.sleep(REST_SECONDS * _EXTRA_REST_FOR_A_LIST)
        await caught_up("rested")  # a slow device hands on its taps late
        self.over = True

    def may_be_mid_double_tap(self) -> bool:
        """Return whether a tap that arrives now may be a repeat of the tap that caused this."""
        if self.by_another:
            return False
        if not self.waited:
            return True
        return self.drawn and not self.over  # a slow device may have handed it on late


@dataclass(eq=False)
class Target:
    """Something that can be tapped."""

    repeats: Callable[[], object]  # whether every tap counts, as on a stepper
    fixed: bool  # it never moves, so a tap elsewhere cannot bring it under the finger
    in_play: bool  # its meaning changes whenever the game moves on
    appeared: Redraw  # the redraw in which it was first shown
    changed: Redraw | None = None  # the redraw in which its meaning last changed, if any
    tapped: Redraw | None = None  # the redraw that followed its last tap, if any
    holders: Sequence[object] = ()  # all the parts that it lay within when it was last tapped
    handling: asyncio.Lock = field(default_factory=asyncio.Lock)  # locked while its tap runs


_overtaken: ContextVar[Callable[[], bool]] = ContextVar("overtaken", default=lambda: False)


def overtaken() -> Callable[[], bool]:
    """Return a test of whether another device has changed what the current tap meant.

    Call the test just before acting, since a tap may have to wait its turn. Outside a tap, it
    always gives False.
    """
    return _overtaken.get()


def _is_new_from_another(redraw: Redraw | None, earlier: Redraw | None) -> bool:
    """Return whether `redraw` has replaced `earlier`, and another device caused it."""
    if redraw is None or redraw is earlier:
        return False
    return redraw.by_another


class TapGuard:
    """Decides which of one device's taps count.

    During a refresh, the device and its controls call the `..._changed` methods. The device then
    calls `end_refresh`.
    """

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self.by_another = False  # whether another device caused the refresh that is under way
        self.taps_under_way = 0
        self._last_tapped: Target | None = None
        self._unsent: Redraw | None = None
        self._last_sent = Redraw(waited=True)
        # The last redraw in which each of these happened:
        self._cover_change: Redraw | None = None  # a screen or a dialog came or went
        self._moment_change: Redraw | None = None  # the game moved on
        self._layout_change: Redraw | None = None  # this device's own tap moved things
        self._change_under_finger: Redraw | None = None  # it moved what held the tapped control

    def _current_redraw(self) -> Redraw:
        """Return the redraw that is to be sent next, beginning one if need be."""
        if self._unsent is None:
            self._unsent = Redraw(by_another=self.by_another)
        return self._unsent

    def new_target(self, repeats: Callable[[], object], *, fixed: bool, in_play: bool) -> Target:
        """Return the target for a control that is being built."""
        return Target(repeats, fixed, in_play, appeared=self._current_redraw())

    def meaning_changed(self, target: Target) -> None:
        """Note that a tap on this target would do something other than before."""
        target.changed = self._current_redraw()
        if target is self._last_tapped and self.taps_under_way:
            # Its own tap changed it, so it rests even if it is one that repeats.
            target.tapped = target.changed

    def cover_changed(self) -> None:
        """Note that a screen, a dialog or a message with a button has come or gone."""
        self._cover_change = self._current_redraw()

    def moment_changed(self) -> None:
        """Note that the game has moved on."""
        self._moment_change = self._current_redraw()

    def layout_changed(self, part: object = None, closed_up: bool = False) -> None:
        """Note that things have moved. It matters only if this device's own tap moved them.

        `part` is what was rearranged, or None if that keeps its room. `closed_up` says that it is
        a list, in which a row has moved up into another's place.
        """
        if not self.taps_under_way or self.by_another:
            return
        redraw = self._current_redraw()
        self._layout_change = redraw
        if self._last_tapped and any(holder is part for holder in self._last_tapped.holders):
            self._change_under_finger = redraw
            if closed_up:
                redraw.closed_up = True

    def end_refresh(self) -> Redraw | None:
        """Return the redraw that was just sent, or None if no target need rest.

        The caller must run its `wait_until_over`, or its targets will rest for ever.
        """
        redraw = self._unsent
        self._unsent = None
        self.by_another = False
        if redraw:
            self._last_sent = redraw
        return redraw

    def resting(self, target: Target) -> Redraw | None:
        """Return the redraw that keeps this target from taking a tap now, if there is one."""
        causes = [self._cover_change, target.appeared, target.tapped]
        if target.in_play:
            causes.append(self._moment_change)
        is_repeat = target is self._last_tapped and target.repeats()
        if not is_repeat:
            if not target.fixed:
                causes.append(self._layout_change)
            causes.append(self._change_under_finger)
        # What the player has just chosen holds as soon as it is drawn: tower, then creep.
        change = target.changed
        if change and (change.by_another or not change.drawn):
            causes.append(change)

        unfinished = [cause for cause in causes if cause and not cause.over]
        for cause in unfinished:
            if cause.by_another:  # it comes first, since the player must be told of it
                return cause
        return unfinished[0] if unfinished else None

    def missed(self) -> None:
        """Answer a tap that arrived for a control that has gone."""
        if not self._last_sent.may_be_mid_double_tap():
            self._say(MOVED_ON)

    async def tap(
        self, target: Target, run: Callable[[], Awaitable[None]], refresh: Callable[[], None]
    ) -> None:
        """Run a tap and then refresh, unless its target is resting or busy with the last tap."""
        if target.handling.locked() and not target.repeats():
            return
        async with target.handling:  # a stepper's next tap waits until the last is saved
            if cause := self.resting(target):
                self._explain_refusal(target, cause)
                return
            repeats = target.repeats()
            is_overtaken = partial(self._is_overtaken, target, target.changed, self._moment_change)
            token = _overtaken.set(is_overtaken)
            self._last_tapped = target
            self.taps_under_way += 1
            try:
                await run()
                if not repeats:
                    target.tapped = self._current_redraw()
                refresh()
            finally:
                self.taps_under_way -= 1
                _overtaken.reset(token)

    def _explain_refusal(self, target: Target, cause: Redraw) -> None:
        """Say that a tap did not count, unless it looks like the second half of a double tap."""
        shows_old_meaning = cause is target.changed and not cause.drawn
        # Such as a tap on a creep, before the choice of a tower has been drawn.
        was_too_early = shows_old_meaning and target is not self._last_tapped
        if was_too_early or not cause.may_be_mid_double_tap():
            self._say(MOVED_ON)

    def _is_overtaken(
        self, target: Target, meaning_at_tap: Redraw | None, moment_at_tap: Redraw | None
    ) -> bool:
        """Return whether another device has changed the target's meaning since it was tapped."""
        if _is_new_from_another(target.changed, meaning_at_tap):
            return True
        return target.in_play and _is_new_from_another(self._moment_change, moment_at_tap)
