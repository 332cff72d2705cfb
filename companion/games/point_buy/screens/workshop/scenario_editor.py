"""Saving a roster, a start, a variant, house rules and waves for a later game."""

import flet as ft

from companion.ui.device import Device, Make
from companion.ui.widgets.labels import section
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.scenario_parts import about, house_rules, roster_choice
from companion.ui.workshop.set_waves import set_waves
from ...content.scenario import SWITCHES, Pack, Scenario
from ...rules.start import make_plan
from .. import scenario_form as form
from ..profiles import listing
from ..variant_form import map_section, players_section


def scenario_screen(device: Device, pack_key: str, key: str) -> Make:
    blank = Scenario(name="New scenario", wave_limit=6)
    draft = ScenarioEditor(device, pack_key, key, Pack, blank, make_plan)
    pack = draft.pack
    towers, creeps = listing(pack, "towers"), listing(pack, "creeps")
    values = {name: creep.value for name, creep in pack.creeps.items()}

    def make() -> ft.Control:
        rosters = (
            roster_choice(draft, "towers", "Towers on sale", towers),
            roster_choice(draft, "creeps", "Creeps in rolled waves", creeps),
        )
        left = [about(draft, *rosters), set_waves(draft, creeps, values)]
        right = [
            section("The start", *form.start(draft)),
            section("House rules", *house_rules(draft, SWITCHES), gap=16),
        ]
        return draft.page([*left, players_section(draft), map_section(draft)], right)

    return make
