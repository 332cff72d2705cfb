"""What the wave roller has been told, and the wave that it holds."""

import secrets
from functools import partial

from companion.defence.lineup import Lineup
from companion.defence.waves import Candidate
from companion.engine.dice import Roller
from companion.engine.errors import BadInput
from companion.ui.device import Device
from companion.ui.setup.scenario_list import Offer
from companion.ui.workshop.printing import open_print
from ...content.scenario import HouseRules, Pack, Scenario, one_wave
from ..setup import Setup


class WaveDraft:
    def __init__(self, device: Device, pack: Pack) -> None:
        self.device, self.pack = device, pack
        self.creeps = sorted(pack.wave_candidates(), key=lambda c: (c.value, c.name.casefold()))
        self.picked = frozenset(creep.id for creep in self.creeps if creep.models != 0)
        self.by_scale, self.scale, self.number, self.set_power = True, 3, 1, 10
        self.fit = False
        self.lineup = Lineup()
        self._roll = partial(Roller(secrets.randbits(48)).roll, "waves")
        self._game = Setup(device, [])

    @property
    def power(self) -> int:
        return self.scale * self.number if self.by_scale else self.set_power

    @property
    def pool(self) -> list[Candidate]:
        return [creep for creep in self.creeps if creep.id in self.picked]

    def roll(self) -> None:
        if not self.picked and self.creeps:
            raise BadInput("Pick at least one creep to roll a wave from.")
        self.lineup = self.lineup.rolled(self.pool, self.power, self._roll, fit=self.fit)

    def _rules(self) -> HouseRules:
        return HouseRules(miniatures="fit" if self.fit else "wait")

    def print(self) -> None:
        picked = Scenario(name=self.pack.name, creeps=tuple(self.picked), rules=self._rules())
        pack = self.pack.replace(scenarios={"rolled": picked})
        open_print(self.device, pack, wave=self.lineup.wave)

    async def play(self) -> None:
        scenario = one_wave(self.lineup.wave, self.picked, self.scale, self._rules())
        self._game.take(Offer("rolled", "", self.pack, scenario))
        await self._game.start()
