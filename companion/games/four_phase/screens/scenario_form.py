"""The fields that set-up and the scenario editor share, and that editor."""

from functools import partial

import flet as ft

from companion.engine.words import count
from companion.ui.device import Build, Device
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import section
from companion.ui.workshop import scenario_parts
from companion.ui.workshop.set_waves import set_waves
from companion.ui.workshop.wave_scenario_editor import WaveScenarioEditor
from ..content.profiles import BUILDINGS
from ..content.scenario import LONGEST_INTERVAL, SWITCHES, Pack, Scenario
from ..rules.start import make_plan
from .wording import listing

Draft = scenario_parts.ScenarioDraft[Pack, Scenario]


def starting_numbers(draft: Draft) -> list[ft.Control]:
    """Return the steppers for the lives, the gold and the income."""
    return [
        scenario_parts.number(
            draft, "Lives", "lives", "Shared. One life is the challenge", least=1
        ),
        scenario_parts.number(draft, "Gold", "gold", "For each player", step=5),
        scenario_parts.number(draft, "Income", "income", "For each player, from turn 2", step=5),
    ]


def house_rules(draft: Draft) -> list[ft.Control]:
    """Return the controls for the turns between waves, and for each house rule."""
    interval = stepper(
        draft.device,
        "turns between waves",
        lambda: draft.scenario.rules.interval,
        partial(draft.set_rule, "interval"),
        least=1,
        most=LONGEST_INTERVAL,
    )

    def how_often() -> str:
        return f"A wave comes every {count(draft.scenario.rules.interval, 'turn')}"

    return [
        labelled("Turns between waves", interval, how_often),
        *scenario_parts.house_rules(draft, SWITCHES),
    ]


def scenario_screen(device: Device, pack_key: str, key: str) -> Build:
    """Return the workshop's editor for one of a collection's scenarios."""
    blank = Scenario(name="New scenario", wave_limit=6)
    draft = WaveScenarioEditor(device, pack_key, key, Pack, blank, make_plan)
    pack = draft.pack

    def build() -> ft.Control:
        monsters = listing(pack, "monsters")
        on_sale = [
            scenario_parts.roster_choice(
                draft, kind, f"{kind.capitalize()} on sale", listing(pack, kind)
            )
            for kind in BUILDINGS
        ]
        in_waves = scenario_parts.roster_choice(
            draft, "monsters", "Monsters in rolled waves", monsters
        )
        about = scenario_parts.about(draft, *on_sale, in_waves)
        powers = {monster_id: monster.power for monster_id, monster in pack.monsters.items()}
        right = [
            draft.map_section(),
            section("The start", *starting_numbers(draft)),
            section("House rules", *house_rules(draft), gap=16),
        ]
        return draft.page([about, set_waves(draft, monsters, powers)], right)

    return build
