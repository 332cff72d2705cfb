"""Saving a roster, a start, a variant, a map, house rules and waves for a later game."""

import flet as ft

from companion.ui.device import Build, Device
from companion.ui.widgets.labels import section
from companion.ui.workshop.scenario_parts import about, house_rules, roster_choice
from companion.ui.workshop.set_waves import set_waves
from companion.ui.workshop.wave_scenario_editor import WaveScenarioEditor
from ...content.scenario import SWITCHES, Pack, Scenario
from ...rules.start import make_plan
from ..profiles import listing
from ..scenario_form import start_fields
from ..variant_form import goal_section, players_section


def scenario_screen(device: Device, pack_key: str, key: str) -> Build:
    blank = Scenario(name="New scenario", wave_limit=6)
    draft = WaveScenarioEditor(device, pack_key, key, Pack, blank, make_plan)
    towers = listing(draft.pack, "towers")
    creeps = listing(draft.pack, "creeps")
    creep_values = {profile_id: creep.value for profile_id, creep in draft.pack.creeps.items()}

    def screen() -> ft.Control:
        towers_on_sale = roster_choice(draft, "towers", "Towers on sale", towers)
        creeps_in_waves = roster_choice(draft, "creeps", "Creeps in rolled waves", creeps)
        left = [
            about(draft, towers_on_sale, creeps_in_waves),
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
