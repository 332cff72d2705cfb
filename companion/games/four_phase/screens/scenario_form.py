"""The fields that set-up and the scenario editor share, and that editor."""

from functools import partial

import flet as ft

from companion.engine.words import count
from companion.exchange.presets import presets
from companion.ui.device import Device, Make
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import section
from companion.ui.workshop import scenario_parts as parts
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.set_waves import set_waves
from ..content.profiles import BUILDINGS
from ..content.scenario import LONGEST_INTERVAL, SWITCHES, Pack, Scenario
from ..rules.start import make_plan
from .terrain import terrain_section
from .wording import listing

Draft = parts.Draft[Pack, Scenario]


def start(draft: Draft) -> list[ft.Control]:
    return [
        parts.number(draft, "Lives", "lives", "Shared. One life is the challenge", least=1),
        parts.number(draft, "Gold", "gold", "For each player", step=5),
        parts.number(draft, "Income", "income", "For each player, from turn 2", step=5),
    ]


def house_rules(draft: Draft) -> list[ft.Control]:
    interval = stepper(
        draft.device,
        "turns between waves",
        lambda: draft.scenario.rules.interval,
        partial(draft.set_rule, "interval"),
        1,
        LONGEST_INTERVAL,
    )

    def every() -> str:
        return f"A wave comes every {count(draft.scenario.rules.interval, 'turn')}"

    return [labelled("Turns between waves", interval, every), *parts.house_rules(draft, SWITCHES)]


def terrain(draft: Draft, width: float) -> ft.Control:
    packs = [pack for pack in presets(draft.device.games).values() if isinstance(pack, Pack)]
    maps = [s.terrain for pack in packs for s in pack.scenarios.values() if s.terrain]
    choose = partial(draft.set, "terrain")
    return terrain_section(draft.device, maps, lambda: draft.scenario.terrain, choose, width)


def scenario_screen(device: Device, pack_key: str, key: str) -> Make:
    blank = Scenario(name="New scenario", wave_limit=6)
    draft = ScenarioEditor(device, pack_key, key, Pack, blank, make_plan)
    pack = draft.pack

    def make() -> ft.Control:
        monsters = listing(pack, "monsters")
        about = parts.about(
            draft,
            *(
                parts.roster_choice(
                    draft, kind, f"{kind.capitalize()} on sale", listing(pack, kind)
                )
                for kind in BUILDINGS
            ),
            parts.roster_choice(draft, "monsters", "Monsters in rolled waves", monsters),
        )
        powers = {name: monster.power for name, monster in pack.monsters.items()}
        right = [
            section("The start", *start(draft)),
            terrain(draft, 480 if device.layout == "wide" else min(600, device.width - 80)),
            section("House rules", *house_rules(draft), gap=16),
        ]
        return draft.page([about, set_waves(draft, monsters, powers)], right)

    return make
