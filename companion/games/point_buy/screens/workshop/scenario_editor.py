"""Saving a roster, a start, a variant, house rules and waves for a later game."""

import flet as ft

from companion.engine.errors import BadInput
from companion.games.point_buy.content.scenario import SWITCHES, Scenario
from companion.games.point_buy.rules.start import make_plan
from companion.games.point_buy.screens import scenario_form as form
from companion.games.point_buy.screens.profiles import listing
from companion.games.point_buy.screens.variant_form import map_section, players_section
from companion.games.point_buy.screens.workshop.profile_draft import pack_at
from companion.ui.device import Device, Make
from companion.ui.widgets.basics import section
from companion.ui.workshop.scenario_parts import ScenarioPage, about, house_rules, roster_choice
from companion.ui.workshop.set_waves import set_waves


def scenario_screen(device: Device, home: str, key: str) -> Make:
    pack = pack_at(device, home)
    if key and key not in pack.scenarios:
        raise BadInput("That scenario is not in this collection.")
    scenario = pack.scenarios.get(key) or Scenario(name="New scenario", wave_limit=6)
    draft = form.Draft(device, pack, scenario)
    editor = ScenarioPage(draft, home, key, make_plan)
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
        return editor.make([*left, players_section(draft), map_section(draft)], right)

    return make
