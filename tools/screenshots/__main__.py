"""Remakes screenshots/ from the real app. Run it with `python3 start.py screenshots`."""

import tempfile
from pathlib import Path

from tests.support.browser.drive import (
    DESKTOP,
    PHONE,
    ROOT,
    TABLET,
    UPRIGHT,
    Server,
    Tablet,
    browser,
)
from tests.support.saved_games import save
from tools.screenshots import foresight as foresight_scenes
from tools.screenshots import four_phase as four_phase_scenes
from tools.screenshots import scenes
from tools.screenshots import township as township_scenes
from tools.screenshots.joining import shoot_joining
from tools.screenshots.standalone import shoot_standalone
from tools.screenshots.variants import shoot_variants

OUT = ROOT / "screenshots"
SHEET = """Name,Kind,Options,Value,Models
Goblin,creep,,1,12
Troll,creep,extra-health=5 armour,9,1
Crossbowman,tower,rifle armour-piercing,,4
"""


def workshop(ui, server, shoot):
    ui.open(server.at("/workshop")).see("Presets")
    shoot("workshop")
    ui.tap("Copy Greenskin Tide")
    shoot("collection")
    ui.tap("Trees")
    shoot("trees")
    for tab, entry, screen in (
        ("Towers", "Duellist", "builder"),
        ("Creeps", "Bone Caller", "creep-builder"),
        ("Scenarios", "First Watch", "scenario"),
    ):
        ui.tap(tab)
        ui.tap_start(entry)
        shoot(screen)
        ui.tap("Back")
    ui.tap("Print")
    shoot("print")
    ui.tap("Close")
    sheet = server.folder / "box.csv"
    sheet.write_text(SHEET, encoding="utf-8")
    ui.tap("Import, export and more")
    ui.upload("Import a file", sheet)
    ui.see("Troll")
    shoot("import")
    ui.open(server.at("/workshop/preset-hive-breach/roll"))
    for _ in range(3):
        ui.tap("Raise wave number")
    ui.tap("Roll wave")
    shoot("roller")


def main():
    OUT.mkdir(exist_ok=True)
    for old in OUT.glob("*.png"):
        old.unlink()
    with tempfile.TemporaryDirectory() as name:
        won = save(Path(name), scenes.victory(), name="First Watch")
        siege = four_phase_scenes.stage(Path(name))
        towns = township_scenes.save_games(Path(name))
        foresight = foresight_scenes.stage(Path(name))
        swarm = save(Path(name), scenes.swarm(), name="Full Breach")
        skirmish = save(Path(name), scenes.skirmish(), name="Border War")
        with Server(name) as server, browser() as chromium:
            ui = Tablet(chromium)

            def shoot(screen, **more):
                ui.page.wait_for_timeout(1500)
                for device, size in {"phone": PHONE, **more, "tablet": TABLET}.items():
                    ui.resize(size)
                    ui.shot(OUT / f"{screen}-{device}.png")

            ui.open(server.link).see("Continue")
            shoot("home")
            ui.tap("Rules of Point-Buy")
            shoot("rules")
            ui.tap("Back")
            ui.tap("Play Point-Buy")
            shoot("setup")
            ui.tap("Start game")
            ui.tap_start("Buy Archer")
            ui.tap_start("Buy Apprentice")
            shoot("building")
            ui.tap("Dismiss this hint")

            workshop(ui, server, shoot)
            four_phase_scenes.shoot_all(ui, server, shoot, siege)
            foresight_scenes.shoot_all(ui, server, shoot, foresight)
            township_scenes.shoot_all(ui, server, shoot, towns)

            ui.open(server.at(skirmish)).tap_start("Archer")
            ui.creep(3)
            ui.tap_start("Ranger")
            shoot("table", upright=UPRIGHT, desktop=DESKTOP)
            ui.tap("Details of #1")
            shoot("corrections")
            ui.open(server.at(won)).see("Victory")
            shoot("result")

            ui.open(server.at("/settings")).tap("Light")
            ui.page.wait_for_timeout(500)
            ui.open(server.at(swarm)).tap("Dice: we roll")
            ui.tap_start("Marksman")
            ui.creep(13)
            ui.tap_start("Shock Trooper")
            shoot("twenty-creeps", upright=UPRIGHT)
            ui.assert_healthy()
            shoot_joining(chromium, OUT)
            shoot_variants(chromium, OUT)
            shoot_standalone(chromium, OUT)
    print(f"Made {len(list(OUT.glob('*.png')))} screenshots.")


if __name__ == "__main__":
    main()
