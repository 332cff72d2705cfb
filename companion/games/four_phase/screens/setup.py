"""Setting up a game of Four-Phase."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine.model import clean_name
from companion.engine.needs import Needs
from companion.engine.rules.state import Outcome
from companion.engine.words import count
from companion.ui.device import Build, Device
from companion.ui.emblem import Emblem
from companion.ui.maps.section import map_section
from companion.ui.setup.cast_setup import CastSetup
from companion.ui.setup.make_game import make_game_button
from companion.ui.setup.page import column_width, setup_page
from companion.ui.setup.wave_setup import waves_section
from companion.ui.widgets.labels import section
from companion.ui.widgets.players import player_names
from ..content.casting import CASTING
from ..content.needs import needs
from ..content.scenario import Pack, Scenario
from ..rules.start import new_game
from ..rules.state import Game
from . import scenario_form as form

EMBLEM = Emblem("siege-tower", "#2a6b55")


class Setup(CastSetup[Pack, Scenario]):
    """What has been chosen so far for a new game of Four-Phase."""

    game = "four-phase"
    default_scenario = "first-raid"
    scenario_type = Scenario
    casting_rules = CASTING

    def opening(self, seed: int) -> Outcome[Game]:
        players = self.scenario.players
        return new_game(
            self.pack, self.on_its_map(), seed=seed, app_dice=self.app_dice, players=players
        )

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore the choices from a stored draft of this screen."""
        super().enter(stored)
        # Some stored drafts have the players' names under a key of their own, outside "choices".
        if "players" in stored:
            self.change(players=tuple(map(clean_name, stored["players"])))

    def needs(self) -> Needs:
        """Return the miniatures, dice and other things to have at hand for this game."""
        return needs(self.pack, self.on_any_map())

    def stakes(self) -> str:
        return count(self.scenario.lives, "life", "lives")

    def seated(self) -> tuple[str, ...]:
        """Return the players' names."""
        return self.scenario.players


def setup_screen(device: Device, address_parts: list[str]) -> Build:
    """Return the screen that sets up a new game.

    `address_parts` follow /new/four-phase, and may name a collection and then a scenario.
    """
    setup = Setup(device, address_parts)

    def build() -> ft.Control:
        players = player_names(device, setup.seated, partial(setup.set, "players"))
        return setup_page(
            setup,
            EMBLEM,
            table=map_section(setup, column_width(device)),
            maker=make_game_button(setup),
            waves=waves_section(setup),
            left=[],
            right=[section("The start", players, *form.starting_numbers(setup))],
            rules=partial(form.house_rules, setup),
        )

    return build
