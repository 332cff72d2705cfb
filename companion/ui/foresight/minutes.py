"""How long a scenario takes, at the user's own pace once that has been read."""

from companion.analysis.pace import LATEST, own_pace
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.length import Length, Pace
from companion.ui.device import Device


class Minutes:
    """Estimates of how long one game's scenarios take.

    They start from an assumed pace. The user's own is read in the background from finished games.
    """

    def __init__(self, device: Device, game: str) -> None:
        self._device = device
        self._game = device.games[game]
        timing = self._game.timing
        self.pace = timing.pace if timing else Pace(0)  # an untimed game never uses its pace
        finished_ids = [
            listing.id
            for listing in device.data_folder.games()
            if listing.game == game and listing.result
        ]
        if timing and finished_ids:
            device.later(self._measure_pace(finished_ids[:LATEST]))

    async def _measure_pace(self, game_ids: list[str]) -> None:
        measured = await own_pace(self._game, self._device.data_folder.records, game_ids)
        if measured:
            self.pace = measured

    def length(self, pack: BasePack, scenario: BaseScenario) -> Length | None:
        """Return a scenario's length, or None if it has no set length."""
        return self._game.timing.length(pack, scenario) if self._game.timing else None

    def about(self, length: Length | None) -> str:
        """Return a length as "About 20 minutes", or "" if there is none."""
        return self.pace.about(length) if length else ""

    def explained(self, length: Length | None) -> str:
        """Return a length in minutes with its working, or "" if there is none."""
        return f"{self.pace.about(length)}: {self.pace.working(length)}." if length else ""
