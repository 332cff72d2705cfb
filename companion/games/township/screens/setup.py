"""Setting up a game. It opens ready to start; everything on it is optional."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.needs import Needs
from companion.engine.rules.state import Outcome
from companion.ui.device import Build, Device
from companion.ui.emblem import Emblem
from companion.ui.reactive.live import live
from companion.ui.setup.new_game import BaseSetup
from companion.ui.setup.page import column_width, setup_page
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import section
from companion.ui.widgets.layout import column
from companion.ui.workshop.scenario_parts import house_rules
from ..content.factions import Faction
from ..content.needs import needs
from ..content.scenario import SWITCHES, Pack, Scenario
from ..rules.start import new_game
from ..rules.state import Game
from . import scenario_form as form
from .factions import FactionForm
from .suggested_table import suggested_table

EMBLEM = Emblem("abacus", "#63449c")


class Setup(BaseSetup[Pack, Scenario]):
    """The choices made so far for a new game of Township."""

    game = "township"
    default_scenario = "light-and-fiends"
    forecasts = False

    def __init__(self, device: Device, address_parts: list[str]) -> None:
        # What was typed in each faction's dialog and is not yet used, by "collection/faction".
        self.typed: dict[str, dict[str, str]] = {}
        super().__init__(device, address_parts)

    def entered(self) -> Mapping[str, object]:
        """Return what a draft of this set-up stores."""
        return {**super().entered(), "typed": self.typed}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore a draft, from the parts that `entered` returned."""
        self.typed = {draft_key: dict(typed) for draft_key, typed in stored["typed"].items()}
        super().enter(stored)

    def opening(self, seed: int) -> Outcome[Game]:
        return new_game(self.pack, self.scenario, seed=seed, app_dice=self.app_dice)

    def fallback_scenario(self, pack: BasePack) -> Scenario:
        """Return the scenario to offer for a pack that has none."""
        return Scenario(name=pack.name, description="The published rules, with your factions.")

    def factions(self) -> list[Faction]:
        return [self.pack.factions[key] for key in form.playing(self)]

    def needs(self) -> Needs:
        return needs(self.factions())

    def summary(self) -> str:
        names = " against ".join(faction.name for faction in self.factions())
        return f"{names}, to {self.scenario.kills} kills" if names else self.scenario.name

    def edit(self, key: str) -> None:
        """Open a dialog that changes a faction for this game only."""
        faction_form = FactionForm(self.pack.factions[key])
        draft_key = f"{self.offer.collection}/{key}"
        faction_form.enter({"typed": faction_form.typed | self.typed.get(draft_key, {})})
        # The form and the draft share one dict, so that the draft follows the typing.
        self.typed[draft_key] = faction_form.typed

        def save() -> None:
            self.change_profile("factions", key, faction_form.faction())
            self.typed.pop(draft_key, None)
            self.device.close()

        def content() -> ft.Control:
            fields = live(
                lambda: self.device.layout == "phone", lambda _: faction_form.fields(self.device)
            )
            return column(fields, button("Use in this game", save, "solid"))

        self.device.open("Edit the faction", content, width=600)


def _page(setup: Setup) -> ft.Control:
    draw = partial(suggested_table, width=min(420, column_width(setup.device)))
    return setup_page(
        setup,
        EMBLEM,
        table=section("The board", live(setup.factions, draw)),
        left=[form.abacuses(setup)],
        right=[form.factions(setup, setup.edit), section("The start", form.kills(setup))],
        rules=partial(house_rules, setup, SWITCHES),
    )


def setup_screen(device: Device, address_parts: list[str]) -> Build:
    """Return the set-up screen. `address_parts` may name a collection, and then a scenario."""
    return partial(_page, Setup(device, address_parts))
