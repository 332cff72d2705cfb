"""What setting up a tower defence adds: its waves.

"Set" waves are listed in the scenario, creep by creep. "Rolled" waves are made up during play.
"""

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
    """The set-up of a tower defence."""

    scenario_type: type[W]

    def fallback_scenario(self, pack: BasePack) -> W:
        about = "Six rolled waves, with all that this collection holds. Not balanced."
        return self.scenario_type(name=pack.name, description=about, wave_limit=6)

    def summary(self) -> str:
        last_wave = self.scenario.last_wave
        waves = count(last_wave, "wave") if last_wave else "endless waves"
        return f"{self.scenario.name}: {waves}, {self.stakes()}"

    def stakes(self) -> str:
        """Return the end of the summary, which says what the players have to lose."""
        raise NotImplementedError

    def seated(self) -> tuple[str, ...]:
        """Return the names of those who defend."""
        raise NotImplementedError

    def adopt(self, offer: Offer) -> None:
        """Take a scenario from Make me a game, and drop the players' changes to the last one."""
        self.choices = self.choices.replace(scenario={})
        self.take(offer)

    def with_choices(self, scenario: W, chosen: Fields) -> W:
        """Lay the choices over a scenario, keeping a chosen last wave for rolled waves only."""
        # Only what differs from the scenario is a choice, and set waves can only be turned off.
        chose_rolled_waves = "waves" in chosen
        if scenario.waves and chose_rolled_waves:
            # There are as many as were set, unless the players chose a last wave too.
            chosen.setdefault("wave_limit", scenario.last_wave)
        elif scenario.waves:
            chosen.pop("wave_limit", None)
        return super().with_choices(scenario, chosen)


def waves_section(setup: WaveSetup[P, W]) -> ft.Control:
    """Show the choice between set waves and rolled ones, and the settings of rolled ones."""

    def are_rolled() -> bool:
        return not setup.scenario.waves

    def set_or_rolled(set_waves: tuple[tuple[str, ...], ...]) -> ft.Control | None:
        if not set_waves:
            return None

        def pick(rolled: bool) -> None:
            setup.change(waves=() if rolled else set_waves)
            setup.apply_choices()  # the last wave depends on whether the waves are rolled

        labels = {False: f"The {count(len(set_waves), 'set wave')}", True: "Rolled"}
        return choice("", labels, are_rolled, pick)

    return section(
        "Waves",
        live(lambda: cast(W, setup.offer.scenario).waves, set_or_rolled),
        when(are_rolled, partial(rolled_waves, setup)),
    )
