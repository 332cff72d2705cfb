"""Which collection is rolled from, and how far each has come."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from pydantic import ValidationError

from companion.defence.definition import defences
from companion.defence.missed_power import why_power_is_missed
from companion.defence.wave_run import WaveRun
from companion.engine.content.packs import singular
from companion.engine.model import Frozen
from companion.engine.rules.dice import Roller
from companion.ui.device import Device
from companion.ui.setup.new_game import new_seed
from companion.ui.workshop.collections import collections, is_preset
from companion.ui.workshop.rollable import rollable

ROUTE = "/roll"


class Place(Frozen):
    game: str = ""
    collections: dict[str, str] = {}  # by game
    runs: dict[str, WaveRun] = {}  # by collection


class WaveRoller:
    def __init__(self, device: Device) -> None:
        self.device, self.games = device, {game.id: game for game in defences(device.games)}
        self._roll = partial(Roller(new_seed()).roll, "waves")
        self.turn_to(self._place().game)

    def _place(self) -> Place:
        try:
            return Place.model_validate(self.device.data_folder.drafts.get(ROUTE))
        except ValidationError:
            self.device.say("The earlier waves cannot be read, so this starts afresh.")
            return Place()

    def turn_to(self, game: str, collection: str = "") -> None:
        """A wave is in hand afterwards. Only a collection that is chosen or used is remembered."""
        place = self._place()
        self.game = self.games.get(game) or next(iter(self.games.values()))
        offered = rollable(self.device, self.game)
        wanted = collection or place.collections.get(self.game.id, "")
        self.key = wanted if wanted in offered else next(iter(offered))
        self.pack = offered[self.key]
        usual = WaveRun(scale=self.game.scenario_type(name="Usual").scale)
        self._keep(place.runs.get(self.key, usual).among(self.profiles), chosen=bool(collection))

    @property
    def profiles(self) -> Mapping[str, Any]:
        return self.pack.of(self.game.scenario_type.wave_kind)

    @property
    def warning(self) -> str:
        """Why the wave in hand does not add up to its power, or nothing if it does."""
        pool = self.pack.wave_candidates()
        values = {creep.id: creep.value for creep in pool}
        wave = self.run.wave
        total = sum(values[entrant.profile] for entrant in wave.entrants)
        unit = singular(self.game.scenario_type.wave_kind)
        return why_power_is_missed(wave.power, total, pool, fit=self._fits_owned, unit=unit)

    @property
    def _fits_owned(self) -> bool:
        return not is_preset(self.key)

    def _rolled(self, run: WaveRun) -> WaveRun:
        return run.rolled(self.pack.wave_candidates(), self._roll, fit=self._fits_owned)

    def _keep(self, run: WaveRun, chosen: bool = True) -> None:
        self.run = run if run.at < len(run.waves) else self._rolled(run)
        place, known = self._place(), collections(self.device)
        place = Place(
            game=self.game.id,
            collections=place.collections | ({self.game.id: self.key} if chosen else {}),
            runs={key: kept for key, kept in place.runs.items() if key in known}
            | {self.key: self.run},
        )
        drafts = self.device.data_folder.drafts
        drafts.put(ROUTE, place.model_dump(mode="json"))
        self.device.later(drafts.write())

    def go_to(self, index: int) -> None:
        self._keep(self.run.replace(at=index))

    def tick(self, index: int) -> None:
        self._keep(self.run.with_wave(self.run.wave.ticked(index)))

    def set_scale(self, scale: int) -> None:
        self._keep(self.run.replace(scale=scale))

    def roll_again(self) -> None:
        self._with_undo(self._rolled(self.run), f"Wave {self.run.at + 1} is rolled again.")

    def start_again(self) -> None:
        self._with_undo(WaveRun(scale=self.run.scale), "The earlier waves are cleared.")

    def _with_undo(self, run: WaveRun, said: str) -> None:
        game, key, before = self.game.id, self.key, self.run

        def undo() -> None:
            self.turn_to(game, key)
            if self.key == key:
                self._keep(before.among(self.profiles))

        self._keep(run)
        self.device.say(said, "Undo", undo)
