"""The short code that is typed to join, and the limit on guessing it."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from math import ceil

LENGTH = 6
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code is a word
_WINDOW_SECONDS = 60
_MOST_FROM_ONE_ADDRESS = 5
_MOST_FROM_ALL = 15


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def tidied(typed: str) -> str:
    """Return a typed code in capitals, without spaces or punctuation.

    >>> tidied(" bcd-fgh ")
    'BCDFGH'
    """
    return "".join(filter(str.isalnum, typed)).upper()


class Guesses:
    """Wrong codes in the last minute. Addresses are cheap, so all of them share a limit too."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # The time and the sender's address of each, oldest first.
        self._wrong: deque[tuple[float, str]] = deque(maxlen=_MOST_FROM_ALL)

    def missed(self, sender: str) -> None:
        """Count a wrong code from this address."""
        self._wrong.append((self._clock(), sender))

    def wait(self, sender: str) -> int:
        """Return the seconds until a code from this address will be looked at: 0 if at once."""
        all_times = [when for when, _ in self._wrong]
        own_times = [when for when, address in self._wrong if address == sender]
        return max(
            self._wait_for_room(own_times, _MOST_FROM_ONE_ADDRESS),
            self._wait_for_room(all_times, _MOST_FROM_ALL),
        )

    def _wait_for_room(self, times: list[float], limit: int) -> int:
        """Return the seconds until fewer than `limit` of these times lie in the last minute."""
        if len(times) < limit:
            return 0
        expires = times[-limit] + _WINDOW_SECONDS
        return max(0, ceil(expires - self._clock()))
