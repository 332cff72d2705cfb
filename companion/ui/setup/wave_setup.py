"""What setting up a tower defence adds: its waves."""

from functools import partial
from typing import cast

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.words import count
from companion.ui.reactive.live import live, when
from companion.ui.setup.choices import Fields
from companion.ui.setup.new_game import BaseSetup
from companion.ui.setup.scenario_list import Offer
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import section
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_parts import W, rolled_waves


class WaveSetup(BaseSetup[P, W]):
    scenario_type: type[W]

    def stand_in(self, pack: BasePack) -> W:
        about = "Six rolled waves, with all that this collection holds. Not balanced."
        return self.scenario_type(name=pack.name, description=about, wave_limit=6)

    def summary(self) -> str:
        last = self.scenario.last_wave
        waves = count(last, "wave") if last else "endless waves"
        return f"{self.scenario.name}: {waves}, {self.stakes()}"

    def stakes(self) -> str:
        """How the summary ends."""
        raise NotImplementedError

    def seated(self) -> tuple[str, ...]:
        """The names of those who defend."""
        raise NotImplementedError

    def adopt(self, offer: Offer) -> None:
        """Take a scenario that was made to measure, and drop the choices that would spoil it."""
        self.choices = self.choices.replace(scenario={})
        self.take(offer)

    def with_choices(self, scenario: W, chosen: Fields) -> W:
        """A chosen last wave is for rolled waves. Set waves that turn rolled stay as many."""
        if scenario.waves and "waves" in chosen:
            chosen.setdefault("wave_limit", scenario.last_wave)
        elif scenario.waves:
            chosen.pop("wave_limit", None)
        return super().with_choices(scenario, chosen)


def waves_section(setup: WaveSetup[P, W]) -> ft.Control:
    def rolled() -> bool:
        return not setup.scenario.waves

    def source(waves: tuple[tuple[str, ...], ...]) -> ft.Control | None:
        def pick(roll: bool) -> None:
            setup.change(waves=() if roll else waves)
            setup.take(setup.offer)

        choices = {False: f"The {count(len(waves), 'set wave')}", True: "Rolled"}
        return choice("", choices, rolled, pick) if waves else None

    sources = live(lambda: cast(W, setup.offer.scenario).waves, source)
    return section("Waves", sources, when(rolled, partial(rolled_waves, setup)))
