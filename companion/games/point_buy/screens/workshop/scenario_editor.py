"""Saving a roster, a start, a variant, a map, house rules and waves for a later game."""

from functools import partial

import flet as ft

from companion.ui.device import Build, Device
from companion.ui.reactive.live import live
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import section
from companion.ui.workshop.scenario_parts import about, house_rules, roster_choice
from companion.ui.workshop.set_waves import set_waves
from companion.ui.workshop.wave_scenario_editor import WaveScenarioEditor
from ...content.scenario import SWITCHES, Pack, Scenario
from ...rules.start import make_plan
from ..profiles import listing
from ..scenario_form import start_fields
from ..variant_form import goal_section, players_section

_UNLISTED_UPGRADES = {False: "Reached by upgrading", True: "Left out"}


def scenario_screen(device: Device, pack_key: str, key: str) -> Build:
    blank = Scenario(name="New scenario", wave_limit=6)
    draft = WaveScenarioEditor(device, pack_key, key, Pack, blank, make_plan)
    towers = listing(draft.pack, "towers")
    if not draft.scenario.listed_upgrades_only:  # these come with their tower, ticked or not
        towers = [item for item in towers if item.key not in draft.pack.bases("towers")]
    creeps = listing(draft.pack, "creeps")
    creep_values = {profile_id: creep.value for profile_id, creep in draft.pack.creeps.items()}

    def omits_an_upgrade() -> bool:
        on_sale = draft.scenario.chosen(draft.pack, "towers")
        upgrades = {key for tower in on_sale for key in draft.pack.towers[tower].upgrades}
        return not upgrades.issubset(on_sale)

    def unlisted_upgrades(is_asked: bool) -> ft.Control | None:
        if not is_asked:
            return None
        return choice(
            "Upgrades that are not on sale",
            _UNLISTED_UPGRADES,
            lambda: draft.scenario.listed_upgrades_only,
            partial(draft.set, "listed_upgrades_only"),
        )

    def screen() -> ft.Control:
        towers_on_sale = roster_choice(draft, "towers", "Towers on sale", towers)
        upgrades = live(omits_an_upgrade, unlisted_upgrades)
        creeps_in_waves = roster_choice(draft, "creeps", "Creeps in rolled waves", creeps)
        left = [
            about(draft, towers_on_sale, upgrades, creeps_in_waves),
            set_waves(draft, creeps, creep_values),
            players_section(draft),
            goal_section(draft),
        ]
        right = [
            draft.map_section(),
            section("The start", *start_fields(draft)),
            section("House rules", *house_rules(draft, SWITCHES), gap=16),
        ]
        return draft.page(left, right)

    return screen
