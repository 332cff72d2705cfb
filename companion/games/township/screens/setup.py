"""Setting up a game. It opens ready to start; everything on it is optional."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine.packs import BasePack
from companion.engine.state import Outcome
from companion.ui.device import Device, Make
from companion.ui.reactive.live import live
from companion.ui.setup.new_game import BaseSetup, dice_choice, keep_button, setup_page
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import section
from companion.ui.widgets.layout import column
from ..content.scenario import Pack, Scenario
from ..rules.start import new_game
from ..rules.state import Game
from . import scenario_form as form
from .factions import FactionForm


class Setup(BaseSetup[Pack, Scenario]):
    game, first = "township", "light-and-fiends"
    forecasts = False

    def __init__(self, device: Device, wanted: list[str]) -> None:
        self.typed: dict[str, dict[str, str]] = {}  # in a faction's dialog, and not yet used
        super().__init__(device, wanted)

    def entered(self) -> Mapping[str, object]:
        return {**super().entered(), "typed": self.typed}

    def enter(self, parts: Mapping[str, Any]) -> None:
        self.typed = {place: dict(typed) for place, typed in parts["typed"].items()}
        super().enter(parts)

    def opening(self, seed: int) -> Outcome[Game]:
        return new_game(self.pack, self.scenario, seed=seed, app_dice=self.app_dice)

    def stand_in(self, pack: BasePack) -> Scenario:
        return Scenario(name=pack.name, description="The published rules, with your factions.")

    def summary(self) -> str:
        names = " against ".join(self.pack.factions[key].name for key in form.playing(self))
        return f"{names}, to {self.scenario.kills} kills" if names else self.scenario.name

    def edit(self, key: str) -> None:
        typing = FactionForm(self.pack.factions[key])
        place = f"{self.offer.collection}/{key}"
        typing.enter({"typed": typing.typed | self.typed.get(place, {})})
        self.typed[place] = typing.typed

        def save() -> None:
            self.change_profile("factions", key, typing.faction())
            self.typed.pop(place, None)
            self.device.close()

        def make() -> ft.Control:
            fields = live(lambda: self.device.layout == "phone", lambda _: typing.make(self.device))
            return column(fields, button("Use in this game", save, "solid"))

        self.device.open("Edit the faction", make, 600)


def _make(setup: Setup) -> ft.Control:
    left = [form.factions(setup, setup.edit), form.abacuses(setup)]
    right = [
        section("The start", dice_choice(setup), form.kills(setup)),
        form.house_rules(setup, keep_button(setup)),
    ]
    return setup_page(setup, "New Township game", left, right)


def setup_screen(device: Device, wanted: list[str]) -> Make:
    return partial(_make, Setup(device, wanted))
