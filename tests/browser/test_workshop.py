"""From a box of miniatures to a game."""

import pytest

from tests.support.browser.drive import PHONE
from tests.support.point_buy import begin
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

SHEET = "My box\r\n\r\nUnit;Traits;Pts;Qty\r\nGoblin;;1;12\r\nÖgre;Extra Health x3, Armor;;2\r\n"


def test_build_import_roll_and_play(tmp_path, serve, device):
    ui = device(serve().link)
    ui.tap("Open the workshop")
    ui.tap("Build a tower")
    ui.fill("Name", "Commissar")
    ui.tap_start("Ranged training")
    ui.expect("price", "Ranged training does nothing without a ranged weapon")
    ui.tap_start("Pistol")
    ui.expect("price", "Costs 25, sells for 12")
    ui.expect("profile-card", "Base 10 Pistol +5 Ranged training +10 Total 25")
    ui.primary("Save tower")

    ui.tap("Trees")
    ui.tap("Commissar costs 25")
    ui.tap("Build an upgrade")
    ui.tap_start("Buffs")
    ui.expect("price", "Costs 40, sells for 20, upgrade 15")
    ui.primary("Save tower")
    ui.see("+15")

    sheet = tmp_path / "box.csv"
    sheet.write_bytes(SHEET.encode("cp1252"))
    ui.tap("Import, export and more")
    ui.upload("Import a file", sheet)
    ui.see("Ögre")
    ui.tap("Import 2 profiles")
    ui.gone("Import a file")

    ui.tap("Creeps")
    ui.primary("Build a creep")
    ui.fill("Name", "Blob")
    ui.tap_start("Fast")
    ui.see("cannot be both")
    ui.scroll(600, (300, 400))
    ui.tap("Add a splitting unit")
    ui.tap_start("Goblin")
    ui.tap("Raise splitting units of Goblin")
    ui.expect("price", "Worth 4 points")
    ui.primary("Save creep")

    # Goblin is worth 1, Blob 4 and Ögre 5, so with no Goblins power 4 can only be a Blob.
    ui.tap("Roll waves")
    ui.tap("Pick creeps")
    ui.tap_start("Goblin")
    ui.tap("Close")
    ui.tap("Raise wave strength")
    ui.tap("Roll again")
    ui.expect("wave", "Power 4 · 0 of 1 creep placed")
    ui.see("2 × Goblin")
    ui.tap("Play this wave")
    ui.tap_start("Buy Commissar")
    ui.press(ui.part("tower-1"))
    ui.tap_start("Upgrade to Commissar II")
    ui.expect("gold", "Points 20")
    ui.primary("Start wave 1")
    ui.expect("creep-1", '12"')
    ui.expect("hit-A-1", "3+ kills")
    ui.hit("A", 1)
    ui.expect("orders", "Place Goblin #2 and Goblin #3")
    ui.expect("gold", "Points 24")
    ui.tap("Menu")
    ui.tap("Add a creep")
    ui.tap_start("Ögre")
    ui.expect("creep-4", "4 of 4 health Armour")


def test_a_profile_made_mid_game_joins_it(tmp_path, serve, device):
    route = save(tmp_path, begin())
    ui = device(serve().at(route), PHONE)
    for name in ("Menu", "New profile", "Build a tower"):
        ui.tap(name)
    ui.fill("Name", "<b>Gunner</b>")
    ui.tap_start("Rifle")
    ui.tap("Show the card and the sum")
    ui.expect("profile-card", "Total 20")
    ui.tap("Close")
    ui.primary("Save and bring in")
    ui.see("Undo: Bring in <b>Gunner</b>")
    ui.tap_start("Buy <b>Gunner</b>")
    ui.expect("gold", "Points 40")
