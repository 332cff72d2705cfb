"""Setting up a game. It opens ready to start; everything on it is optional."""

from functools import partial

import flet as ft

from companion.engine.state import Outcome
from companion.ui.device import Device, Make
from companion.ui.reactive.live import live
from companion.ui.setup.new_game import dice_choice, keep_button, setup_page
from companion.ui.setup.scenario_list import Offer, scenario_list
from companion.ui.setup.wave_setup import WaveSetup, waves_section
from companion.ui.widgets.buttons import button, tab_row
from companion.ui.widgets.forms import owned_stepper
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import is_preset
from companion.ui.workshop.entries import Entry, entries
from companion.ui.workshop.scenario_parts import house_rules
from ..content.profiles import Profile
from ..content.scenario import SWITCHES, Pack, Scenario
from ..content.variant import Variant
from ..rules.start import new_game
from ..rules.state import Game
from . import scenario_form as form
from .profiles import profile_row, search_words
from .variant_form import map_section, players_section

_MODES = {"solo": "Solo", "co-op": "Co-operative", "versus": "Competitive"}
_USUAL = {
    "solo": Variant(),
    "co-op": Variant(players=("Red", "Blue")),
    "versus": Variant(players=("Red", "Blue"), contest="score"),
}


class Setup(WaveSetup[Pack, Scenario]):
    game, first, scenario_type = "point-buy", "first-watch", Scenario

    def opening(self, seed: int) -> Outcome[Game]:
        return new_game(self.pack, self.scenario, seed=seed, app_dice=self.app_dice)

    def own(self, entry: Entry[Profile], models: int | None) -> None:
        known = self.pack.of(entry.kind)
        changed = known[entry.key].replace(models=models)
        self.pack = self.pack.replace(**{entry.kind: {**known, entry.key: changed}})

    def stakes(self) -> str:
        variant = self.scenario.variant
        people = f", {len(variant.names)} players" * (len(variant.names) > 1)
        return variant.counted(self.scenario.lives) + people

    def chooser(self) -> ft.Control:
        def offered(mode: str) -> list[Offer]:
            """Your own collections can be played in every mode, with a scenario for it or not."""
            every = self.offers()
            fitting = [offer for offer in every if _mode(offer) == mode]
            served = {offer.collection for offer in fitting}
            own = {o.collection: o.pack for o in every if not is_preset(o.collection)}
            return fitting + [
                Offer(f"/{mode}", pack_key, pack, self.stand_in(pack).replace(variant=_USUAL[mode]))
                for pack_key, pack in own.items()
                if pack_key not in served
            ]

        def mode() -> str:
            return _mode(self.offer)

        def turn_to(other: str) -> None:
            if other == mode():
                return
            pack_key, every = self.offer.collection, offered(other)
            same = [
                offer for offer in every if offer.collection == pack_key and not is_preset(pack_key)
            ]
            presets = [offer for offer in every if is_preset(offer.collection)]
            self.take(min(same or presets, key=lambda offer: offer.id != self.first))

        def listed(of: str) -> ft.Control:
            offers = partial(offered, of)
            return scenario_list(self.device, offers, lambda: self.offer, self.take, self.first)

        return column(tab_row(_MODES, mode, turn_to, 15), live(mode, listed))


def _mode(offer: Offer) -> str:
    assert isinstance(offer.scenario, Scenario)
    variant = offer.scenario.variant
    if variant.rivals or variant.commander:
        return "versus"
    return "co-op" if len(variant.players) > 1 else "solo"


def _miniatures(setup: Setup) -> ft.Control:
    def entry_row(entry: Entry[Profile]) -> ft.Control:
        change = owned_stepper(
            setup.device,
            f"miniatures of {entry.profile.name}",
            lambda: setup.pack.of(entry.kind)[entry.key].models,
            partial(setup.own, entry),
        )
        return row(grow(profile_row(entry.profile)), change)

    pack, scenario = setup.pack, setup.scenario
    named = (*(scenario.creeps or pack.creeps), *(key for wave in scenario.waves for key in wave))
    met = set(pack.with_descendants(named))
    listed = [
        entry for entry in entries(pack, pack.kinds) if entry.kind == "towers" or entry.key in met
    ]
    order = {"": lambda entry: (entry.kind, entry.profile.name)}
    return column(
        note("No more of a profile are ever on the table than you own. With 0 it is left out."),
        search_list(lambda: listed, list, search_words, entry_row, sorts=order),
    )


def setup_screen(device: Device, wanted: list[str]) -> Make:
    setup = Setup(device, wanted)

    def make() -> ft.Control:
        owned = partial(device.open, "Miniatures you own", partial(_miniatures, setup), 600)
        miniatures = button("Miniatures you own", owned, picture=ft.Icons.INVENTORY_2_OUTLINED)
        rules = (*house_rules(setup, SWITCHES), keep_button(setup))
        right = [
            section("The start", dice_choice(setup), *form.start(setup)),
            players_section(setup),
            map_section(setup),
            waves_section(setup, flow(miniatures)),
            section("House rules", *rules, gap=16),
        ]
        return setup_page(setup, "New Point-Buy game", [], right)

    return make
