"""What a name suggests. The table of names is model-labelled."""

import pytest

from companion.engine.content import likeness_words
from companion.engine.content.gear import GEAR
from companion.engine.content.icons import glyph
from companion.engine.content.likeness import gear_for, likeness, role_for

NAMES = """
Ice Wizard: mage staff ice
Fire Mage: mage staff fire
Wizard's Apprentice: mage staff fire
Storm Wizard: mage staff lightning
Plague Druid: mage staff poison
Xyzzy: -
Wood Elf Archers: archer bow
Elf with Bow and Sword: archer bow
High Elf Spearmen: fighter blade
Dwarf Hammerers: fighter great-weapon
Dwarf Thunderers: gunner rifle
Troll Slayer: fighter great-weapon
Wolf Guard: fighter great-weapon
Dragon Knight: fighter great-weapon
Wolf Scouts: archer bow
Dragon Mage: mage staff fire
Dragonborn Paladin: fighter great-weapon
Halfling Rogue: fighter blade
Empire Greatswords: fighter great-weapon
Empire Handgunners: gunner rifle
Frostblade Knight: fighter blade ice
Witch Hunter: gunner pistol
Elven Bolt Thrower: archer sniper
Flame Cannon: cannon launcher fire
Standard Bearer: fighter great-weapon banner
Flamer Marine: gunner flamer fire
Space Marines: gunner machine-gun
Intercessor Squad: gunner rifle
Infernus Squad: gunner flamer fire
Scout Snipers: archer sniper
Marine with Missile Launcher: cannon launcher
Heavy Bolter Team: gunner machine-gun
Fire Warriors: gunner rifle
Primaris Librarian: mage staff fire
Commissar: gunner pistol
Leman Russ Battle Tank: cannon launcher
Tesla Turret: gunner machine-gun lightning
English Longbowmen: archer bow
Genoese Crossbowmen: archer bow
Balearic Slingers: archer bow
Greek Hoplites: fighter blade
Roman Legionaries: fighter blade
Swiss Pikemen: fighter blade
Viking Axemen: fighter great-weapon
Polish Lancers: fighter great-weapon
95th Riflemen: gunner rifle
French Line Infantry: gunner rifle
MG42 Team: gunner machine-gun
Vickers Machine-Gun: gunner machine-gun
81mm Mortar: cannon launcher
US Bazooka Team: cannon launcher
Flamethrower Team: gunner flamer fire
Trebuchet: cannon launcher
Goblins: grunt
Goblin Archers: grunt shoots
Goblin Wolf Riders: runner
Night Goblin Fanatics: grunt explodes
Goblin King: boss
Orc Shieldbearers: grunt armour
Black Orcs: grunt armour
Skeleton Warriors: grunt undead
Skeleton Horsemen: grunt speed undead
Zombies: grunt undead
Necromancer: boss summons
Red Dragon: boss speed fireproof
Frost Giant: boss frostproof
Giant Rats: grunt
Giant Spiders: runner
Dire Wolves: runner
Vampire Bats: runner
Shield Crab: grunt armour
Slime: grunt splits
Small Slimes: grunt
Gelatinous Cube: brute splits
River Troll: brute regenerates
Stone Golem: brute armour undead
Fire Elemental: brute fireproof
Ghosts: sneak undead
Harpies: runner
Ork Boyz: grunt
Ork Trukk: brute speed carries
Termagants: grunt
Genestealers: runner
Tervigon: boss summons
Necron Warriors: grunt regenerates undead
"""


@pytest.mark.parametrize("line", NAMES.strip().splitlines())
def test_a_name_suggests_its_role_and_gear(line):
    name, expected = line.split(": ")
    found = likeness(name)
    assert [found.role or "-", *found.gear] == expected.split()


@pytest.mark.parametrize(
    "name",
    ["Apprentice", "Elbow", "Rainbow", "Police", "Image", "Taxes", "Pirate", "Bowler", "", "42"],
)
def test_a_word_inside_another_says_nothing(name):
    assert gear_for(name, "gunner") == ("machine-gun",)
    assert gear_for(name, "grunt") == ()


@pytest.mark.parametrize(
    ("name", "weapons", "gear"),
    [
        ("Hearth Squad", ["Bolt pistol", "Bolt rifle", "Close combat weapon"], ("rifle",)),
        ("Assault Squad", ["Heavy bolt pistol", "Astartes chainsword"], ("blade",)),
        ("Tactical Squad", ["Meltagun", "Boltgun", "Boltgun"], ("rifle",)),
        ("Assault Intercessors", ["Heavy bolt pistol", "Astartes chainsword"], ("blade",)),
        ("Burners", ["Heavy Flamer", "CCW"], ("flamer", "fire")),
        ("Town Guard", ["Halberds", "Banner"], ("great-weapon", "banner")),
        ("Cadian Squad", ["Frag grenades", "Laspistol", "Lasgun"], ("rifle",)),
        ("Sniper Team", ["Pistol", "Rifle"], ("sniper",)),
    ],
)
def test_an_army_lists_weapons_arm_a_defender(name, weapons, gear):
    assert likeness(name, weapons).gear == gear


def test_an_army_lists_weapons_arm_a_monster():
    assert gear_for("Orcs", "grunt", ["Hand weapons", "Shields"]) == ("armour",)
    assert gear_for("Orcs", "grunt", ["Shortbows"]) == ("shoots",)
    assert gear_for("Orcs", "grunt", ["Pistol", "Flaming sword"]) == ()


def test_a_settled_side_or_role_is_kept():
    assert role_for("Drift Queen", "monster") == "boss"
    assert role_for("Drift Queen", "defender") is None
    assert gear_for("Skeleton Archer", "fighter") == ("bow",)
    assert gear_for("Ice Knight", "brute") == ("armour", "frostproof")


def test_every_piece_of_gear_has_a_picture_of_its_own_and_words_that_suggest_it():
    assert len({glyph(gear.icon) for gear in GEAR.values()}) == len(GEAR)
    from_words = {*likeness_words.WEAPONS, *likeness_words.OTHER_GEAR}
    assert GEAR.keys() - from_words == {"shoots"}  # which any ranged weapon suggests
