"""Setting up a game. It opens ready to start; everything on it is optional.

Scenarios are offered under three tabs, one for each mode of play. What the players change is laid
over whichever scenario they turn to next (see `ui/setup/choices.py`), but the seating (who plays,
and against whom) can contradict a tab. The later choice wins: seating that was changed under this
tab stands, while of seating from another tab only the names are kept, as far as they fit.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal, cast

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.model import Changes
from companion.engine.needs import Needs
from companion.engine.rules.state import Outcome
from companion.engine.words import fold
from companion.ui.device import Build, Device
from companion.ui.emblem import Emblem
from companion.ui.maps.section import map_section
from companion.ui.reactive.live import live, when
from companion.ui.setup.cast_setup import CastSetup
from companion.ui.setup.choices import Fields, in_group
from companion.ui.setup.make_game import make_game_button
from companion.ui.setup.page import column_width, setup_page
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.wave_setup import waves_section
from companion.ui.widgets.buttons import button, tab_row
from companion.ui.widgets.forms import owned_stepper
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column, grow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import is_preset
from companion.ui.workshop.entries import LibraryEntry, entries
from companion.ui.workshop.scenario_parts import house_rules
from ..content.casting import CASTING
from ..content.needs import needs
from ..content.profiles import Profile
from ..content.scenario import SWITCHES, HouseRules, Pack, Scenario
from ..content.variant import Variant
from ..rules.start import new_game
from ..rules.state import Game
from .profiles import entry_terms, profile_row, search_words
from .scenario_form import start_fields
from .variant_form import goal_section, players_section

_Mode = Literal["solo", "co-op", "versus"]

_TAB_LABELS = {"solo": "Solo", "co-op": "Co-operative", "versus": "Competitive"}
_USUAL_VARIANTS: dict[_Mode, Variant] = {
    "solo": Variant(),
    "co-op": Variant(players=("Red", "Blue")),
    "versus": Variant(players=("Red", "Blue"), contest="score"),
}
_SEATING_FIELDS = {"players", "commander", "contest", "lanes", "sending"}  # of a Variant

EMBLEM = Emblem("bowman", "#96561a")


class Setup(CastSetup[Pack, Scenario]):
    """The choices for a new game of Point-Buy."""

    game = "point-buy"
    default_scenario = "first-watch"
    scenario_type = Scenario
    casting_rules = CASTING
    seated_in = ""  # the mode in which the seating was last changed, or "" if it never was

    @property
    def mode(self) -> _Mode:
        """The mode of the chosen scenario as it is offered, and so the open tab."""
        return _mode_of(self.offer)

    def opening(self, seed: int) -> Outcome[Game]:
        return new_game(self.pack, self.on_its_map(), seed=seed, app_dice=self.app_dice)

    def fallback_scenario(self, pack: BasePack) -> Scenario:
        creeps = pack.of("creeps").values()
        counts_miniatures = any(creep.models is not None for creep in creeps)
        rules = HouseRules(miniatures="fit" if counts_miniatures else "wait")
        return super().fallback_scenario(pack).replace(rules=rules)

    def set_owned(self, entry: LibraryEntry[Profile], models: int | None) -> None:
        """Note how many miniatures of a profile the players own. None leaves them uncounted."""
        profile = self.pack.of(entry.kind)[entry.key]
        self.change_profile(entry.kind, entry.key, profile.replace(models=models))

    def entered(self) -> Mapping[str, object]:
        return {**super().entered(), "seated_in": self.seated_in}

    def enter(self, stored: Mapping[str, Any]) -> None:
        self.seated_in = stored["seated_in"]
        super().enter(stored)

    def change(self, **changes: Changes[Scenario]) -> None:
        seating_before = _seating(self.scenario.variant)
        super().change(**changes)
        if _seating(self.scenario.variant) == seating_before:
            return
        if self.seated_in != self.mode:
            self._choose_variant_on_show()
        self.seated_in = self.mode

    def _choose_variant_on_show(self) -> None:
        """Record the variant on show as the players' choice, in place of one from another tab."""
        other_choices = {
            field: value
            for field, value in self.choices.scenario.items()
            if not field.startswith("variant.")
        }
        usual = cast(Scenario, self.offer.scenario)
        on_show = usual.replace(variant=self.scenario.variant)
        choices = self.choices.replace(scenario=other_choices)
        self.choices = choices.noting(usual, before=usual, after=on_show)

    def with_choices(self, scenario: Scenario, chosen: Fields) -> Scenario:
        usual = scenario.variant
        settings = in_group(chosen, "variant")
        players = settings.get("players", usual.players)
        tab_is_later_choice = self.mode != self.seated_in
        if tab_is_later_choice:
            settings = {
                field: value for field, value in settings.items() if field not in _SEATING_FIELDS
            }
            if self.mode == "solo":
                players = players[:1]
        if usual.lanes == "ends" and "lanes" not in settings:
            players = players[:2]
        needs_its_rivals = usual.rivals and settings.get("contest") != "none"
        if tab_is_later_choice or needs_its_rivals:
            players = _topped_up(tuple(players), usual.players)
        settings["players"] = players
        with suppress(BadInput):  # such as a ninth seat, for this scenario's commander
            scenario = scenario.replace(variant=usual.changed(**settings))
        return super().with_choices(scenario, chosen)

    def offers(self) -> list[Offer]:
        """Return the scenarios, and a made-up one for each mode that a user's collection lacks."""
        offers = super().offers()
        covered = {(offer.collection, _mode_of(offer)) for offer in offers}
        own_packs = {
            offer.collection: offer.pack for offer in offers if not is_preset(offer.collection)
        }
        stand_ins = []
        for collection, pack in own_packs.items():
            for mode, variant in _USUAL_VARIANTS.items():
                if (collection, mode) not in covered:
                    scenario = self.fallback_scenario(pack).replace(variant=variant)
                    stand_ins.append(Offer(f"/{mode}", collection, pack, scenario))
        return offers + stand_ins

    def needs(self) -> Needs:
        return needs(self.pack, self.on_any_map())

    def stakes(self) -> str:
        variant = self.scenario.variant
        lives = variant.counted(self.scenario.lives)
        if len(variant.names) > 1:
            return f"{lives}, {len(variant.names)} players"
        return lives

    def seated(self) -> tuple[str, ...]:
        players = self.scenario.variant.players
        return ("Player 1",) if players == Variant().players else players

    def chooser(self) -> ft.Control:
        def scenario_list(mode: _Mode) -> ft.Control:
            return self.listing(partial(self._offers_for, mode))

        tabs = tab_row(_TAB_LABELS, lambda: self.mode, self._open_tab, size=14)
        return column(tabs, live(lambda: self.mode, scenario_list))

    def _offers_for(self, mode: str) -> list[Offer]:
        return [offer for offer in self.offers() if _mode_of(offer) == mode]

    def _open_tab(self, mode: str) -> None:
        """Choose a scenario of another mode: from the user's same collection, or else a preset."""
        if mode == self.mode:
            return
        offers = self._offers_for(mode)
        collection = self.offer.collection
        candidates = []
        if not is_preset(collection):
            candidates = [offer for offer in offers if offer.collection == collection]
        if not candidates:
            candidates = [offer for offer in offers if is_preset(offer.collection)]
        defaults = (offer for offer in candidates if offer.id == self.default_scenario)
        self.turn_to(next(defaults, candidates[0]))


def _mode_of(offer: Offer) -> _Mode:
    assert isinstance(offer.scenario, Scenario)
    variant = offer.scenario.variant
    if variant.rivals or variant.commander:
        return "versus"
    return "co-op" if len(variant.players) > 1 else "solo"


def _seating(variant: Variant) -> Fields:
    return variant.model_dump(include=_SEATING_FIELDS)


def _topped_up(players: tuple[str, ...], usual_players: tuple[str, ...]) -> tuple[str, ...]:
    """Return the players, filled up to as many as `usual_players` with its last unused names."""
    lacking = len(usual_players) - len(players)
    if lacking <= 0:
        return players
    taken = {fold(name) for name in players}
    unused = [name for name in usual_players if fold(name) not in taken]
    return (*players, *unused[-lacking:])


def _owned_miniatures(setup: Setup) -> ft.Control:
    """Return a stepper for each tower, and for each creep that the scenario can bring."""

    def owned_row(entry: LibraryEntry[Profile]) -> ft.Control:
        owned = owned_stepper(
            setup.device,
            f"miniatures of {entry.profile.name}",
            lambda: setup.pack.of(entry.kind)[entry.key].models,
            partial(setup.set_owned, entry),
        )
        return row(grow(profile_row(entry.profile)), owned)

    pack = setup.pack
    creep_ids = list(setup.scenario.creeps or pack.creeps)
    for wave in setup.scenario.waves:
        creep_ids += wave
    in_play = set(pack.with_descendants(creep_ids))
    profiles = [
        entry
        for entry in entries(pack, pack.kinds)
        if entry.kind == "towers" or entry.key in in_play
    ]
    sorts = {"": lambda entry: (entry.kind, entry.profile.name)}
    return column(
        note("No more of a profile are ever on the table than you own. With 0 it is left out."),
        search_list(
            lambda: profiles, list, search_words, owned_row, sorts=sorts, terms=entry_terms
        ),
    )


def house_rule_in(scenario: Scenario) -> str:
    """Say how a scenario's waves depart from the published rules, or nothing if they do not."""
    if scenario.rules.entry == "groups":
        return "Creeps enter in groups. As published, one enters each turn."
    return ""


def setup_screen(device: Device, address_parts: list[str]) -> Build:
    """Return the set-up screen. `address_parts` are the parts of the address after /new/GAME."""
    setup = Setup(device, address_parts)

    def open_owned() -> None:
        device.open("Miniatures you own", partial(_owned_miniatures, setup), width=600)

    def owned_button() -> ft.Control:
        return button("Miniatures you own", open_owned, picture=ft.Icons.INVENTORY_2_OUTLINED)

    def screen() -> ft.Control:
        return setup_page(
            setup,
            EMBLEM,
            table=map_section(setup, column_width(device)),
            owned=when(lambda: not setup.cast, owned_button),  # a cast has the counts of the box
            maker=make_game_button(setup),
            waves=waves_section(setup),
            left=[goal_section(setup)],
            right=[section("The start", *start_fields(setup)), players_section(setup)],
            rules=partial(house_rules, setup, SWITCHES),
        )

    return screen
