"""A profile for each role. None has armour, which most of these towers could not get through.

A role, such as archer or brute, is a kind of miniature that every game has a ready profile for.
"""

from .profiles import CreepProfile, Profile, TowerProfile

PROFILES: dict[str, Profile] = {
    "archer": TowerProfile(name="Archer", weapons=("rifle",), weapon_names={"rifle": "Bow"}),
    "gunner": TowerProfile(name="Gunner", weapons=("machine-rifle",)),
    "mage": TowerProfile(
        name="Mage", weapons=("flamer",), abilities=("burn",), weapon_names={"flamer": "Fireball"}
    ),
    "fighter": TowerProfile(
        name="Fighter", weapons=("heavy-melee",), abilities=("melee-training",)
    ),
    "cannon": TowerProfile(name="Cannon", weapons=("explosive",)),
    "grunt": CreepProfile(name="Grunt"),
    "runner": CreepProfile(name="Runner", traits=("fast",)),
    "sneak": CreepProfile(name="Sneak", traits=("stealthy",)),
    "brute": CreepProfile(name="Brute", traits=("extra-health=3", "slow")),
    "boss": CreepProfile(name="Boss", traits=("extra-health=6", "immune-stun")),
}
