"""The player's preferences."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from companion.defence.maps.model import TABLE_SIDES, USUAL_TABLE
from companion.engine.distances import Distances
from companion.engine.model import Frozen, Name
from companion.engine.numbering import is_placeholder
from companion.engine.rules.statuses import Status
from companion.engine.words import fold
from companion.storage.database import Database

# A time in seconds since 1970, which is unrelated to the rules' `Moment`. The limit, in the 26th
# century, keeps a damaged one from being too large to show as a date.
Moment = Annotated[float, Field(ge=0, lt=2**34)]
_Side = Annotated[int, Field(ge=TABLE_SIDES[0], le=TABLE_SIDES[1], strict=True)]
_TEXT_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}
MOST_NAMES = 24  # that are remembered


class Preferences(Frozen):
    theme: Literal["dark", "light", "system"] = "dark"
    text_size: Literal["normal", "large", "largest"] = "normal"
    distances: Distances = "inches"
    app_dice: bool = False  # whether the app rolls the dice in a new game
    table: tuple[_Side, _Side] | None = None  # its width and depth in inches; None until it is said
    keep_awake: bool = True
    odds: bool = False  # whether the table shows the chances of a roll
    hints_read: tuple[str, ...] = ()
    markers: tuple[Status, ...] = ()  # to offer again, the latest first
    names: tuple[Name, ...] = ()  # of people, to offer again, the latest first
    # Each of these times is 0 if the thing has never happened.
    backed_up: Moment = 0  # when a backup was last saved
    last_empty: Moment = 0  # when the stand-alone app last started with nothing stored
    backup_put_off: Moment = 0  # when the reminder was last answered with "Later"

    @property
    def text_scale(self) -> float:
        return _TEXT_SCALES[self.text_size]

    @property
    def table_size(self) -> tuple[int, int]:
        """The width and depth of the user's table, or the usual ones until they have said."""
        return self.table or USUAL_TABLE


class Settings:
    """The stored preferences."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.preferences = Preferences()
        # Each preference is a document of its own, so one that cannot be read spoils no other.
        for key, stored in database.documents("preferences").items():
            with suppress(ValidationError):
                self.preferences = self._preferences_with(key, stored.get("value"))

    def _preferences_with(self, key: str, value: object) -> Preferences:
        """Return the preferences with one changed. An unknown key or a bad value raises."""
        return Preferences.model_validate({**dict(self.preferences), key: value})

    async def change(self, key: str, value: object) -> None:
        """Store one preference, where `key` names a field of `Preferences`."""
        self._preferences_with(key, value)  # so that nothing invalid is stored
        await self.database.put("preferences", key, {"value": value})
        # Worked out again, since another preference may have changed during the write.
        self.preferences = self._preferences_with(key, value)

    async def remember_name(self, name: str) -> None:
        """Put a person's name first among those to offer again, unless it is a placeholder."""
        if not is_placeholder(name):
            await self._store_names([name, *self._names_other_than(name)])

    async def note_players(self, players: Iterable[str]) -> None:
        """Move to the front the remembered names of those who are starting a game."""
        playing = {fold(name) for name in players}
        names = sorted(self.preferences.names, key=lambda name: fold(name) not in playing)
        await self._store_names(names)

    async def forget_name(self, name: str) -> None:
        await self._store_names(self._names_other_than(name))

    def _names_other_than(self, name: str) -> list[str]:
        return [other for other in self.preferences.names if fold(other) != fold(name)]

    async def _store_names(self, names: list[str]) -> None:
        latest = names[:MOST_NAMES]
        if tuple(latest) != self.preferences.names:
            await self.change("names", latest)
