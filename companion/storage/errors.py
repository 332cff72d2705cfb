"""What can go wrong with stored data."""

from companion.engine.errors import CompanionError


class SaveFailed(CompanionError):
    """A write did not reach the disk. What was stored before still is."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"Could not save, so nothing changed: {cause.strerror or cause}.")


class Unreadable(CompanionError):
    """Stored data cannot be used. It has been left as it is."""


class NewerFormat(Unreadable):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was saved by a newer Companion. Update the app to open it.")
