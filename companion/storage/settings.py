"""The player's preferences."""

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from companion.engine.model import Frozen
from companion.storage.database import Database

Moment = Annotated[float, Field(ge=0, lt=2**34)]  # seconds since 1970


class Preferences(Frozen):
    theme: Literal["dark", "light", "system"] = "dark"
    app_dice: bool = False
    keep_awake: bool = True
    odds: bool = False
    hints_read: tuple[str, ...] = ()
    backed_up: Moment = 0
    backup_put_off: Moment = 0  # when the reminder was last answered with "Later"


class Settings:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.preferences = Preferences()
        # A document each, so that a value this version cannot read costs only itself.
        for key, stored in database.documents("preferences").items():
            with suppress(ValidationError):
                self.preferences = self._with(key, stored.get("value"))

    def _with(self, key: str, value: object) -> Preferences:
        return Preferences.model_validate({**dict(self.preferences), key: value})

    async def change(self, key: str, value: object) -> None:
        self._with(key, value)
        await self.database.put("preferences", key, {"value": value})
        self.preferences = self._with(key, value)
