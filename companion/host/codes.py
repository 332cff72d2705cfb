"""The short code that is typed to join, and the limit on guessing it."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from math import ceil

LENGTH = 6
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code is a word
_WINDOW_SECONDS = 60
_FROM_ONE, _FROM_ALL = 5, 15


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def tidied(typed: str) -> str:
    """
    >>> tidied(" bcd-fgh ")
    'BCDFGH'
    """
    return "".join(filter(str.isalnum, typed)).upper()


class Guesses:
    """Wrong codes in the last minute. Addresses are cheap, so all of them share a limit too."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque(maxlen=_FROM_ALL)

    def missed(self, sender: str) -> None:
        self._wrong.append((self._clock(), sender))

    def wait(self, sender: str) -> int:
        """Seconds until a code from that address will be looked at again."""
        every = [when for when, _ in self._wrong]
        own = [when for when, who in self._wrong if who == sender]
        full = [at[-most] for at, most in ((own, _FROM_ONE), (every, _FROM_ALL)) if len(at) >= most]
        return max([0, *(ceil(when + _WINDOW_SECONDS - self._clock()) for when in full)])
