"""The player's preferences."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from companion.engine.distances import Distances
from companion.engine.model import Frozen
from companion.engine.rules.statuses import Status
from companion.storage.database import Database

Moment = Annotated[float, Field(ge=0, lt=2**34)]  # seconds since 1970
_TEXT_SCALES = {"normal": 1.0, "large": 1.15, "largest": 1.3}


class Preferences(Frozen):
    theme: Literal["dark", "light", "system"] = "dark"
    text_size: Literal["normal", "large", "largest"] = "normal"
    distances: Distances = "inches"
    app_dice: bool = False
    keep_awake: bool = True
    odds: bool = False
    hints_read: tuple[str, ...] = ()
    markers: tuple[Status, ...] = ()  # to offer again, the latest first
    backed_up: Moment = 0
    last_empty: Moment = 0  # when the stand-alone app last started with nothing stored
    backup_put_off: Moment = 0  # when the reminder was last answered with "Later"

    @property
    def text_scale(self) -> float:
        return _TEXT_SCALES[self.text_size]


class Settings:
    """The stored preferences."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.preferences = Preferences()
        # A document each, so that a value this version cannot read costs only itself.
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
