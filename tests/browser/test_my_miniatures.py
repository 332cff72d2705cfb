"""From a shoebox to a game of each defence, in a real browser."""

import shutil

from tests.support.browser.drive import PHONE, ROOT

DEFENDERS = {"Elf": "archer", "Scout": "archer", "Dwarf": "gunner", "Witch": "mage"}
DEFENDERS |= {"Knight": "fighter", "Mortar": "cannon"}
MONSTERS = [("Goblin", "grunt", 6), ("Wolf", "runner", 4), ("Ghost", "sneak", 2)]
MONSTERS += [("Ogre", "brute", 2), ("Dragon", "boss", 1)]


def test_six_defenders_and_fifteen_monsters_are_in_play_after_25_taps(serve, device):
    server = serve()
    ui = device(server.link)
    with ui.costs(25):
        ui.tap("My miniatures")
        for name, role, many in [*((*each, 1) for each in DEFENDERS.items()), *MONSTERS]:
            ui.tap(f"New {role}")
            ui.wait_for_focus("Name")
            ui.page.keyboard.insert_text(name)
            ui.tap(f"Add {many}")
        ui.see("Monsters: 15")
        ui.tap("Play Point-Buy")
        ui.tap("Start game")
    ui.tap_start("Buy Elf")
    ui.expect("gold", "40")
    ui.open(server.at("/miniatures"))
    ui.tap_start("Ghost")
    ui.tap("Rename")
    ui.wait_for_focus("Name")
    ui.tap("Save")
    ui.tap("Close")
    ui.tap("Play Four-Phase")
    ui.tap("Start game")
    ui.tap_start("Buy Elf")
    ui.expect("gold", "25")
    ui.primary("End building")
    ui.expect("primary", "End movement")


def test_two_deletions_in_a_migrated_library_are_named_first_and_undone(tmp_path, serve, device):
    stored = ROOT / "tests" / "fixtures" / "miniatures-drifted-1" / "data"
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    ui = device(serve().link, PHONE)
    ui.tap("My miniatures")
    ui.see("Monsters: 24")
    for name in ("Troll", "Wolf"):
        ui.tap_start(name)
        ui.tap("Delete")
        ui.see(f"The scenario Raid loses {name}.")
        ui.tap("Delete anyway")
        ui.see(f"Deleted {name}. That also changed Raid.")
    ui.see("Monsters: 10")
    ui.tap("Recent changes")
    ui.tap("Undo: Deleted Troll.")
    ui.tap("Undo: Deleted Wolf.")
    ui.see("Monsters: 24")
