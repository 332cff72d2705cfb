"""What the wave roller has been told, and the wave that it holds."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.defence.lineup import Lineup, Place
from companion.defence.scenario import Scale
from companion.defence.waves import Candidate
from companion.engine.errors import BadInput
from companion.engine.model import Frozen
from companion.engine.rules.dice import Roller
from companion.ui.device import Device
from companion.ui.drafts import Kept
from companion.ui.reactive.once import once
from companion.ui.setup.new_game import new_seed, open_new_game
from companion.ui.workshop.printing import open_print
from ...content.scenario import HouseRules, Pack, Scenario, one_wave
from ...rules.start import new_game


class _Settings(Frozen):
    by_scale: bool
    scale: Scale
    number: Scale
    set_power: Scale
    fit: bool


class WaveDraft:
    def __init__(self, device: Device, pack: Pack, fit: bool) -> None:
        self.device, self.pack = device, pack
        self.creeps = sorted(pack.wave_candidates(), key=lambda c: (c.value, c.name.casefold()))
        self.picked = frozenset(creep.id for creep in self.creeps if creep.models != 0)
        self.by_scale, self.scale, self.number, self.set_power = True, 3, 1, 10
        self.fit = fit
        self.lineup = Lineup()
        self._roll = partial(Roller(new_seed()).roll, "waves")
        self.play = once(self._play)
        self.kept = Kept(device, self, "wave")
        self.kept.restore()

    def entered(self) -> Mapping[str, object]:
        lineup = self.lineup
        return {
            "settings": _Settings(
                **{field: getattr(self, field) for field in _Settings.model_fields}
            ),
            "left_out": [c.id for c in self.creeps if c.models != 0 and c.id not in self.picked],
            "wave": (lineup.power, [(p.creep.id, p.kept) for p in lineup.places], lineup.by_hand),
        }

    def enter(self, parts: Mapping[str, Any]) -> None:
        """A creep that has been deleted meanwhile leaves the wave."""
        for field, value in _Settings(**parts["settings"]):
            setattr(self, field, value)
        known = {creep.id: creep for creep in self.creeps}
        self.picked = frozenset(c.id for c in self.creeps if c.models != 0) - {*parts["left_out"]}
        power, places, by_hand = parts["wave"]
        left = tuple(Place(known[key], bool(kept)) for key, kept in places if key in known)
        self.lineup = Lineup(int(power), left, bool(by_hand))

    @property
    def power(self) -> int:
        return self.scale * self.number if self.by_scale else self.set_power

    @property
    def pool(self) -> list[Candidate]:
        return [creep for creep in self.creeps if creep.id in self.picked]

    def warning(self) -> str:
        return self.lineup.warning(self.pool, fit=self.fit)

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

    async def _play(self) -> None:
        scenario = one_wave(self.lineup.wave, self.picked, self.scale, self._rules())
        app_dice = self.device.preferences.app_dice
        opening = new_game(self.pack, scenario, seed=new_seed(), app_dice=app_dice)
        await open_new_game(self.device, self.pack.game, scenario.name, opening)
