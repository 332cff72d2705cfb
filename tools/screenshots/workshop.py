"""Screenshots of the workshop, My miniatures and the wave roller."""

from typing import NamedTuple

from tests.support.lists import ARMY

SCREENS = (
    "workshop",
    "collection",
    "trees",
    "builder",
    "creep-builder",
    "scenario",
    "print",
    "import",
    "roller",
    "list",
    "gear",
    "miniatures",
    "casting",
    "roll",
)


class Miniatures(NamedTuple):
    """Some like miniatures, as they are entered in My miniatures."""

    role: str
    name: str
    count: int


SHOEBOX = (
    Miniatures("archer", "Wood Elf", count=2),
    Miniatures("gunner", "Dwarf", count=1),
    Miniatures("mage", "Ice Wizard", count=1),
    Miniatures("fighter", "Knight", count=2),
    Miniatures("grunt", "Goblin", count=6),
    Miniatures("runner", "Wolf", count=4),
    Miniatures("sneak", "Ghost", count=2),
    Miniatures("brute", "Ogre", count=2),
    Miniatures("boss", "Dragon", count=1),
)
SHEET = """Name,Kind,Options,Value,Models
Goblin,creep,,1,12
Troll,creep,extra-health=5 armour,9,1
Crossbowman,tower,rifle armour-piercing,,4
"""


def _shoot_collection(ui, server, shoot):
    """Copy a preset, and take each page and dialog of the copy."""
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


def _shoot_preset_roller(ui, server, shoot):
    ui.open(server.at("/workshop/preset-hive-breach/roll"))
    for _ in range(3):
        ui.tap("Next wave")
    shoot("roller")


def _shoot_own_miniatures(ui, server, shoot):
    """Preview a list, enter the shoebox in My miniatures, cast a preset and roll waves from it."""
    ui.open(server.at("/miniatures"))
    ui.tap("Paste a list")
    ui.fill("One miniature a line", ARMY)
    ui.tap("Preview")
    shoot("list")
    for _ in range(2):  # the preview, and the pasted text beneath it
        ui.key("Escape")
    for miniatures in SHOEBOX:
        ui.tap(f"New {miniatures.role}")
        ui.fill("Name", miniatures.name)
        if miniatures.role == "mage":
            shoot("gear")
        ui.tap(f"Add {miniatures.count}")
    shoot("miniatures")
    ui.go("/new/point-buy/preset-greenskin-tide/harvest-raid")
    ui.tap("Use my miniatures")
    shoot("casting")
    ui.tap("Don't use mine")
    ui.go("/workshop/own/roll")
    for _ in range(4):
        ui.tap("Next wave")
    shoot("roll")


def shoot_all(ui, server, shoot):
    _shoot_collection(ui, server, shoot)
    _shoot_preset_roller(ui, server, shoot)
    _shoot_own_miniatures(ui, server, shoot)
