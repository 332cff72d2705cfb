import re

import pytest

from tests.support.browser.drive import DESKTOP, PHONE, TABLET, UPRIGHT
from tests.support.browser.usability import assert_usable
from tests.support.point_buy import fight
from tests.support.saved_games import save
from tools.screenshots import scenes

pytestmark = pytest.mark.slow


def test_the_table_at_every_size_with_long_names(tmp_path, serve, device):
    route = save(tmp_path, scenes.crowded_with_long_names())
    ui = device(serve().at(route))
    for size in (UPRIGHT, DESKTOP, PHONE, TABLET):
        ui.resize(size)
        ui.expect("hit-A-1", "damage")
        assert_usable(ui)
        if size != PHONE:
            last, bar = ui.box(ui.part("creep-20")), ui.box(ui.part("primary"))
            whole = ui.box(ui.part("creep-1"))["height"]
            assert last["height"] == whole >= 48 and last["y"] + last["height"] < bar["y"]


def test_rows_do_not_move_when_others_die_or_arrive(tmp_path, serve, device):
    route = save(tmp_path, scenes.skirmish())
    ui = device(serve().at(route))
    places = [ui.box(ui.part(f"creep-{n}")) for n in (1, 4, 6)]
    ui.hit("B", 2)
    ui.hit("B", 3)
    ui.see("Goblin #3, +1 point")  # in its empty place
    assert [ui.box(ui.part(f"creep-{n}")) for n in (1, 4, 6)] == places


def test_choices_auras_and_creep_stuns(tmp_path, serve, device):
    creeps = ["extra-health=9", "buffs-armour stun-ranged"]
    route = save(tmp_path, fight(["pistol shotgun burn freeze", "buffs"], creeps))
    ui = device(serve().at(route), PHONE)
    ui.tap("In armour aura, #1")
    assert not ui.has(ui.button("In armour aura, #2"))
    ui.hold("tower-1")
    ui.tap("Buffed")
    ui.tap("Close")
    assert_usable(ui)
    ui.hit("A", 1)
    assert_usable(ui)
    ui.tap('Shotgun within 6" with freeze: 3+, 1 damage, freezes')
    ui.expect("creep-1", "9 of 10 health")
    ui.expect("creep-1", "Frozen next turn")
    ui.primary("End turn")
    with ui.costs(2):
        ui.tap("Stunned a tower, #2")
        ui.see('On 4+ it stuns the nearest tower within 12"')
        ui.tap("A: Tower 1")
    ui.expect("tower-1", "Stunned")


def test_a_double_tap_takes_one_step_and_orders_outlast_a_mark(tmp_path, serve, device):
    route = save(tmp_path, fight([], ["buffs-speed"], queue=["c1"]))
    ui = device(serve(hurried=False).at(route))
    ui.double_click(ui.part("primary"))
    ui.expect("orders", "Place Creep #2")
    ui.tap("In speed aura, #2")
    ui.expect("creep-2", '9"')
    ui.expect("orders", "Place Creep #2")


def test_corrections_and_the_keyboard(tmp_path, serve, device):
    route = save(tmp_path, fight(["pistol"], ["extra-health=4"]))
    ui = device(serve().at(route))
    ui.hold("creep-1")
    ui.see("Lower health")
    ui.key("Space")  # it must not end the turn behind the dialog
    ui.tap("Lower health")
    ui.tap("Raise poison turns left")
    ui.see("Set poison turns left, now 1")
    assert_usable(ui)
    ui.key("Escape")
    ui.expect("creep-1", "4 of 5 health Poisoned, 1 turn")
    for key, turn in (("Space", 2), ("Control+z", 1), ("Control+y", 2)):
        ui.key(key)
        ui.expect("turn", f"Turn {turn}")
    ui.expect("creep-1", "3 of 5 health")


def test_set_up_with_house_rules_rolled_points_and_an_edited_wave(serve, device):
    ui = device(serve().link, DESKTOP)
    ui.tap("Play Point-Buy")
    ui.tap_start("Endless Tide")
    ui.tap("Set dice, now 7")
    ui.tap("2")
    ui.tap("Set to 2")
    ui.tap("Lower lives")
    assert_usable(ui)
    ui.tap("Start game")
    ui.tap("Die shows 6")
    ui.tap("Die shows 3")
    ui.expect("gold", "Points 29")  # the cheapest tower is 20
    ui.expect("lives", "Lives 2")
    ui.primary("Finish building")
    ui.tap_start("Still to come")
    ui.tap("Roll again")
    ui.tap("Add to the wave")
    ui.tap_start("Bone Caller")
    ui.see("Take out: Bone Caller")
    ui.tap("Close")
    ui.see("Wave 1, worth 11 points in place of 5")  # a Bone Caller is worth 6
    ui.tap_start("Undo")
    ui.see("Undo: Roll wave 1 again")


def test_home_settings_and_rules(tmp_path, serve, device):
    save(tmp_path, fight([], [""]), name="Monday")
    ui = device(serve().link, PHONE)
    ui.tap("Rename Monday")
    ui.fill("Name", "**Zoë's** <b>game</b>")
    ui.tap("Save")
    ui.tap("Delete **Zoë's** <b>game</b>")
    ui.gone("Continue")
    ui.tap_start("Undo delete")
    ui.see("Continue")
    assert_usable(ui)
    ui.scroll(-2000)
    ui.tap("Settings")
    ui.tap("Light")
    ui.frames(6)  # a list is marked as scrolling only after it has been laid out
    assert_usable(ui)
    ui.tap("Back")
    ui.tap("Rules of Point-Buy")
    ui.see("Brendon Sterma")
    ui.tap("Waves")
    ui.see(re.compile(r"Our ruling\s*Only creeps that leave the rest reachable"))
    assert b'"light"' in (tmp_path / "settings.json").read_bytes()


def test_a_refused_wake_lock_is_said(tmp_path, serve, device):
    route = save(tmp_path, fight([], [""]))
    ui = device(serve().at(route), wake_lock=False)
    ui.expect("message", "lengthen Auto-Lock or Screen timeout")
    ui.primary("End turn")
    ui.expect("turn", "Turn 2")
