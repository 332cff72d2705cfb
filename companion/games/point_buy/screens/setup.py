"""Setting up a game. It opens ready to start; everything on it is optional."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, cast

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.model import Changes
from companion.engine.needs import Needs
from companion.engine.rules.state import Outcome
from companion.engine.words import fold
from companion.ui.device import Device, Make
from companion.ui.emblem import Emblem
from companion.ui.reactive.live import live
from companion.ui.setup.choices import Fields, in_group
from companion.ui.setup.make_game import make_game_button
from companion.ui.setup.page import column_width, setup_page
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.wave_setup import WaveSetup, waves_section
from companion.ui.widgets.buttons import button, tab_row
from companion.ui.widgets.forms import owned_stepper
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column, grow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import is_preset
from companion.ui.workshop.entries import Entry, entries
from companion.ui.workshop.scenario_parts import house_rules
from ..content.needs import needs
from ..content.profiles import Profile
from ..content.scenario import SWITCHES, HouseRules, Pack, Scenario
from ..content.variant import Variant
from ..rules.start import new_game
from ..rules.state import Game
from . import scenario_form as form
from .profiles import profile_row, search_words
from .suggested_table import suggested_table
from .variant_form import map_section, players_section

_MODES = {"solo": "Solo", "co-op": "Co-operative", "versus": "Competitive"}
_SEATING = ("players", "commander", "contest", "lanes", "sending")
_USUAL = {
    "solo": Variant(),
    "co-op": Variant(players=("Red", "Blue")),
    "versus": Variant(players=("Red", "Blue"), contest="score"),
}

EMBLEM = Emblem("bowman", "#96561a")


class Setup(WaveSetup[Pack, Scenario]):
    game, first, scenario_type = "point-buy", "first-watch", Scenario
    seated_in = ""  # the mode in which the seating was last changed

    def opening(self, seed: int) -> Outcome[Game]:
        return new_game(self.pack, self.scenario, seed=seed, app_dice=self.app_dice)

    def stand_in(self, pack: BasePack) -> Scenario:
        counted = any(creep.models is not None for creep in pack.of("creeps").values())
        rules = HouseRules(miniatures="fit" if counted else "wait")
        return super().stand_in(pack).replace(rules=rules)

    def own(self, entry: Entry[Profile], models: int | None) -> None:
        profile = self.pack.of(entry.kind)[entry.key]
        self.change_profile(entry.kind, entry.key, profile.replace(models=models))

    def entered(self) -> Mapping[str, object]:
        return {**super().entered(), "seated_in": self.seated_in}

    def enter(self, parts: Mapping[str, Any]) -> None:
        self.seated_in = parts["seated_in"]
        super().enter(parts)

    def change(self, **changes: Changes[Scenario]) -> None:
        before = self.scenario.variant
        super().change(**changes)
        if any(getattr(self.scenario.variant, f) != getattr(before, f) for f in _SEATING):
            if self.seated_in != _mode(self.offer):  # the seating on show is now the chosen one
                self._reseat()
            self.seated_in = _mode(self.offer)

    def _reseat(self) -> None:
        kept = {k: v for k, v in self.choices.scenario.items() if not k.startswith("variant.")}
        usual = cast(Scenario, self.offer.scenario)
        seated = usual.replace(variant=self.scenario.variant)
        self.choices = self.choices.replace(scenario=kept).noting(usual, usual, seated)

    def with_choices(self, scenario: Scenario, chosen: Fields) -> Scenario:
        usual, settings = scenario.variant, in_group(chosen, "variant")
        players = settings.get("players", usual.players)
        if (mode := _mode(self.offer)) != self.seated_in:  # the tab was the later choice
            settings = {field: settings[field] for field in settings if field not in _SEATING}
            players = players[:1] if mode == "solo" else players
        if usual.lanes == "ends" and "lanes" not in settings:
            players = players[:2]
        if mode != self.seated_in or usual.rivals:
            more = [name for name in usual.players if fold(name) not in map(fold, players)]
            lacking = max(0, len(usual.players) - len(players))
            players = (*players, *more[len(more) - lacking :])
        with suppress(BadInput):  # such as a ninth seat, for this scenario's commander
            scenario = scenario.replace(variant=usual.changed(**settings | {"players": players}))
        return super().with_choices(scenario, chosen)

    def offers(self) -> list[Offer]:
        """Your own collections can be played in every mode, with a scenario for it or not."""
        every = super().offers()
        served = {(offer.collection, _mode(offer)) for offer in every}
        own = {o.collection: o.pack for o in every if not is_preset(o.collection)}
        return every + [
            Offer(f"/{mode}", key, pack, self.stand_in(pack).replace(variant=variant))
            for key, pack in own.items()
            for mode, variant in _USUAL.items()
            if (key, mode) not in served
        ]

    def needs(self) -> Needs:
        return needs(self.pack, self.scenario)

    def stakes(self) -> str:
        variant = self.scenario.variant
        people = f", {len(variant.names)} players" * (len(variant.names) > 1)
        return variant.counted(self.scenario.lives) + people

    def seated(self) -> tuple[str, ...]:
        players = self.scenario.variant.players
        return ("Player 1",) if players == Variant().players else players

    def chooser(self) -> ft.Control:
        def offered(mode: str) -> list[Offer]:
            return [offer for offer in self.offers() if _mode(offer) == mode]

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
            return self.listing(partial(offered, of))

        return column(tab_row(_MODES, mode, turn_to, 14), live(mode, listed))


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
        draw = partial(suggested_table, width=min(420, column_width(device)))
        return setup_page(
            setup,
            EMBLEM,
            table=section("A suggested table", live(lambda: setup.scenario.variant, draw)),
            owned=miniatures,
            maker=make_game_button(setup),
            left=[waves_section(setup), map_section(setup)],
            right=[section("The start", *form.start(setup)), players_section(setup)],
            rules=partial(house_rules, setup, SWITCHES),
        )

    return make
