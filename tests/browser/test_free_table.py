"""A whole evening from each template of the free table, with what each thing costs in taps."""

import re

import pytest

from companion.engine.rules.player_changes import newcomer_id
from tests.support.browser.drive import PHONE

pytestmark = pytest.mark.slow


def start(serve, device, template=None, *size):
    ui = device(serve().at("/"), *size)
    with ui.costs(2 + bool(template)):
        ui.tap("Play Free table")
        if template:
            ui.tap_start(template)
        ui.tap("Start game")
    return ui


def hold(ui, name):
    ui.long_press(ui.button(name))


def finish(ui, verdict):
    with ui.costs(3):
        for name in ("Menu", "End the game", verdict):
            ui.tap(name)
    ui.expect("result", verdict)


@pytest.mark.unpatched
def test_tower_defence(serve, device):
    ui = start(serve, device)
    with ui.costs(2):
        ui.tap("Add units")
        ui.fill("Search", "arrow tower")
        ui.tap_start("Arrow Tower")
    with ui.costs(1):
        hold(ui, "Lower gold")
    ui.expect("gold", "40")
    with ui.costs(2):
        ui.tap("Roll a wave")
        ui.tap("Into the queue")
    with ui.costs(1):
        ui.press(ui.button(re.compile(r"^Place .*, 1 of \d")))
    ui.expect("orders", "#2")
    with ui.costs(2):
        ui.creep(2)
        ui.tap("Stun")
    ui.primary("End turn 1")
    with ui.costs(1):
        ui.primary("End turn 2, apply statuses")
    ui.expect("orders", "No longer marked Stun")
    with ui.costs(2):
        hold(ui, "Lower health of #2")
        bounty = re.search(r"\+(\d+) gold", ui.starting("Remove #2").aria_snapshot())[1]
        ui.tap_start("Remove #2")
    ui.expect("gold", str(40 + int(bounty)))
    with ui.costs(1):
        hold(ui, "Raise XP of #1")
    ui.expect("orders", "Arrow Tower #1 is level 2")
    with ui.costs(1):
        ui.tap("Lower lives")
    ui.expect("lives", "9")
    with ui.costs(1):
        ui.tap("Undo: Lives −1")
    ui.expect("lives", "10")
    ui.expect("turn", "3")
    finish(ui, "Everyone won")
    ui.tap("Debrief")
    ui.see("Units removed")


def test_abacus_duel(serve, device):
    ui = start(serve, device, "Abacus duel")
    with ui.costs(2):
        ui.tap("Roll dice")
        ui.tap("Roll 1d10")
    ui.expect("rolled", "D10 Rolled")
    ui.tap("Close")
    with ui.costs(2):
        ui.tap("Raise Red's row 4, L1: 0")
        hold(ui, "Raise Blue's row 9, L2: 0")
    with ui.costs(2):
        ui.tap_start("Slide out")
        ui.tap("Lower Blue's row 9, L2: 10")
    ui.primary("End turn 1")
    with ui.costs(1):
        ui.tap("Raise Red's kills")
    ui.expect("kills.p1", "1")
    for cell in ("Red's row 4, L1: 1", "Blue's row 9, L2: 9"):
        ui.button(f"Lower {cell}").wait_for()
    finish(ui, "Red won")


def test_skirmish_on_a_phone(serve, device):
    ui = start(serve, device, "Skirmish", PHONE)
    with ui.costs(5):
        for name in ("Add units", "Raise how many", "Type a name"):
            ui.tap(name)
        ui.fill("Name", "Bandit")
        ui.tap("Raise bounty")
        ui.tap("Add")
    ui.expect("orders", "Bandit #9 and Bandit #10")
    with ui.costs(1):
        ui.tap("Activate #1")
    ui.expect("prompt", "Red 3, Blue 4, others 2")
    ui.primary("Next: Shoot")
    with ui.costs(2):
        ui.tap("Damage #1")
        ui.tap("3 damage")
    with ui.costs(3):
        ui.creep(1)
        ui.creep(2)
        ui.tap("Lower health of the marked")
    with ui.costs(1):
        ui.tap("Poison")
    ui.primary("Next: Fight")
    ui.primary("End turn 1")
    ui.expect("creep-1", "1 of 6 health")
    ui.expect("prompt", "Red 4, Blue 4, others 2")
    with ui.costs(3):
        ui.creep(2)
        ui.tap("Remove")
        ui.tap("+1 Blue's score")
    ui.expect("score.p2", "1")
    finish(ui, "Blue won")


def test_a_blank_table_becomes_a_life_counter(serve, device):
    ui = start(serve, device, "Blank")
    with ui.costs(3):
        ui.tap("Add a counter")
        ui.fill("Name", "Life")
        ui.tap("For each player")
        ui.tap("Add")
    with ui.costs(5):
        for name in ("Menu", "Players", "Add a player"):
            ui.tap(name)
        ui.fill("Name", "Bo")
        ui.tap("Save")
        ui.tap("Close")
    with ui.costs(4):
        for name in ("Menu", "Change the table", "Counters face their seats", "Close"):
            ui.tap(name)
    with ui.costs(2):
        hold(ui, "Raise Bo's life")
        ui.tap("Lower Bo's life")
    bos_life = f"life.{newcomer_id(2, 'Bo')}"
    ui.expect(bos_life, "life 9")
    near, far = (ui.box(ui.part(counter)) for counter in ("life.p1", bos_life))
    assert near["y"] > far["y"] and min(near["height"], far["height"]) > 300
    minus, plus = (ui.box(ui.button(f"{v} Bo's life")) for v in ("Lower", "Raise"))
    assert plus["x"] < minus["x"]  # upside down
    with ui.costs(3):
        for name in ("Menu", "Keep as a template", "Save"):
            ui.tap(name)
    ui.see("My blank is now among the templates")
    finish(ui, "A draw")
