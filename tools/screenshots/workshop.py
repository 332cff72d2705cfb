"""Screenshots of the workshop."""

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
    "miniatures",
    "roll",
)
SHOEBOX = (
    *(("archer", "Wood Elf", 2), ("gunner", "Dwarf", 1), ("mage", "Witch", 1)),
    *(("fighter", "Knight", 2), ("grunt", "Goblin", 6), ("runner", "Wolf", 4)),
    *(("sneak", "Ghost", 2), ("brute", "Ogre", 2), ("boss", "Dragon", 1)),
)
SHEET = """Name,Kind,Options,Value,Models
Goblin,creep,,1,12
Troll,creep,extra-health=5 armour,9,1
Crossbowman,tower,rifle armour-piercing,,4
"""


def shoot_all(ui, server, shoot):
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
        ui.tap("Next wave")
    shoot("roller")
    ui.open(server.at("/miniatures"))
    for role, name, many in SHOEBOX:
        ui.tap(f"New {role}")
        ui.fill("Name", name)
        ui.tap(f"Add {many}")
    shoot("miniatures")
    ui.go("/workshop/own/roll")
    for _ in range(4):
        ui.tap("Next wave")
    shoot("roll")
