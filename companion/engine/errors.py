"""Errors whose message is a sentence for the player. Anything else is a bug."""


class CompanionError(Exception):
    """Shown to the player as it stands."""


class BadInput(CompanionError, ValueError):
    """Something typed or read from a file makes no sense."""


class OverLimit(BadInput):
    """One of the limits in `limits` was passed."""


class Refused(CompanionError):
    """The rules do not allow this action now. Nothing has changed."""


class WrongPhase(Refused):
    """The action belongs to another moment of the game."""


class CannotAfford(Refused):
    """The purse is too light."""


class Gone(Refused):
    """The action names something that is not on the table."""


def refuse(reason: str) -> None:
    """Raise `Refused` with the reason, unless it is empty."""
    if reason:
        raise Refused(reason)


MOVED_ON = "The game has moved on since that tap, so it did not count."
