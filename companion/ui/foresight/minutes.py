"""How long a scenario takes, at the user's own pace once that has been read."""

from companion.analysis.pace import LATEST, own_pace
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.length import Length, Pace
from companion.ui.device import Device


class Minutes:
    """Each method gives nothing for a game that has no set length."""

    def __init__(self, device: Device, game: str) -> None:
        self._device, self._game = device, device.games[game]
        timing = self._game.timing
        self.pace = timing.pace if timing else Pace(0)
        over = [g.id for g in device.data_folder.games() if g.game == game and g.result]
        if timing and over:
            device.later(self._measure(over[:LATEST]))

    async def _measure(self, games: list[str]) -> None:
        records = self._device.data_folder.records
        self.pace = await own_pace(self._game, records, games) or self.pace

    def length(self, pack: BasePack, scenario: BaseScenario) -> Length | None:
        return self._game.timing.length(pack, scenario) if self._game.timing else None

    def about(self, length: Length | None) -> str:
        return self.pace.about(length) if length else ""

    def explained(self, length: Length | None) -> str:
        return f"{self.pace.about(length)}: {self.pace.working(length)}." if length else ""
