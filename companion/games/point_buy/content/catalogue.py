"""Every weapon, ability and trait with its price. The rules and the reference read these."""

from typing import Literal, NamedTuple

from companion.engine.distances import Wording, distance, worded

BASE_COST = 10  # of a tower with no options
BASE_VALUE = 1  # of a creep with no traits
BASE_HEALTH = 1
BASE_NEED = 4  # the least d6 roll that hits
TICKS = 3  # how many times poison or burn does damage
CREEP_STUN_NEED = 4  # the least d6 roll with which a creep stuns a tower

# These are in inches.
MOVE = 6
FAST_MOVE = 12
SLOW_MOVE = 4
SLOWED_BY = 3
SPEED_AURA = 3  # what it adds to a move
AURA_RANGE = 3
SPAWN_RANGE = 3
EXPLOSION_RANGE = 3
CREEP_STUN_RANGE = {"stun-ranged": 12, "stun-melee": 1}


class Weapon(NamedTuple):
    """A weapon's price and stats. Its distances are in inches."""

    name: str
    cost: int
    damage: int
    range: int
    shots: int = 1
    blast: int = 0  # 0 if it has none
    close: int = 0  # within this range the damage doubles
    melee: bool = False
    icon: str = "crossed-swords"
    house: str = ""  # how it departs from the published rules, if it does

    def doubled(self) -> "Weapon":
        """Return the weapon as a titan carries it."""
        return self._replace(
            damage=self.damage * 2, range=self.range * 2, blast=self.blast * 2, close=self.close * 2
        )

    @property
    def effect(self) -> str:
        """Its stats, in words."""
        damage = f"damage {self.damage}"
        if self.close:
            damage += f" ({self.damage * 2} within {distance(self.close)})"
        phrases = [distance(self.range), damage]
        if self.shots > 1:
            phrases.append(f"{self.shots} shots")
        if self.blast:
            phrases.append(f"blast {distance(self.blast)}")
        stats = ", ".join(phrases)
        return f"{stats} ({self.house})" if self.house else stats


class Option(NamedTuple):
    """A tower's ability, or a creep's trait."""

    name: str
    cost: int
    wording: Wording
    most: int = 1  # how many times one profile may take it
    icon: str = "round-star"

    @property
    def effect(self) -> str:
        """What it does, in words."""
        return worded(self.wording)


def _stun_wording(trait: str) -> str:
    reach = distance(CREEP_STUN_RANGE[trait])
    return f"After moving, on {CREEP_STUN_NEED}+, the nearest tower within {reach} misses a turn."


def explosion_wording(reach: str) -> str:
    return f"When killed, 1 damage to other creeps within {reach}."


WEAPONS = {
    "light-melee": Weapon("Light melee", cost=5, damage=1, range=1, melee=True, icon="broadsword"),
    "heavy-melee": Weapon("Heavy melee", cost=10, damage=2, range=1, melee=True, icon="battle-axe"),
    "pistol": Weapon("Pistol", cost=5, damage=1, range=12, icon="pistol-gun"),
    "shotgun": Weapon("Shotgun", cost=10, damage=1, range=12, close=6, icon="sawed-off-shotgun"),
    "rifle": Weapon("Rifle", cost=10, damage=1, range=24, icon="lee-enfield"),
    "machine-rifle": Weapon("Machine rifle", cost=15, damage=1, range=24, shots=2, icon="ak47"),
    "sniper": Weapon("Sniper", cost=20, damage=2, range=48, icon="crosshair"),
    "heavy-machine-gun": Weapon(
        "Heavy machine gun", cost=20, damage=2, range=24, shots=2, icon="machine-gun"
    ),
    "flamer": Weapon("Flamer", cost=10, damage=1, range=12, blast=3, icon="flamethrower"),
    "aoe": Weapon("AoE", cost=15, damage=1, range=24, blast=3, icon="arrow-cluster"),
    "explosive": Weapon("Explosive", cost=20, damage=2, range=24, blast=3, icon="unlit-bomb"),
}
MOST_OF_A_WEAPON = 20

ABILITIES = {
    "melee-training": Option(
        "Melee training", 10, "Melee weapons hit on 3+.", icon="crossed-swords"
    ),
    "ranged-training": Option(
        "Ranged training", 10, "Ranged weapons hit on 3+.", icon="archery-target"
    ),
    "income": Option("Income", 20, "Earns 1 point a round.", most=5, icon="two-coins"),
    "buffs": Option(
        "Buffs",
        15,
        lambda: f"Other towers within {distance(AURA_RANGE)} add 1 to their rolls to hit.",
        icon="rally-the-troops",
    ),
    "stuns": Option(
        "Stuns", 10, "A creep that is hit sits out its next turn.", icon="knocked-out-stars"
    ),
    "slows": Option(
        "Slows",
        5,
        lambda: f"A creep that is hit moves {distance(SLOWED_BY)} less next turn.",
        icon="snail",
    ),
    "poison": Option(
        "Poison",
        10,
        f"A creep that is hit loses 1 health a turn, {TICKS} times.",
        icon="poison-bottle",
    ),
    "freeze": Option(
        "Freeze",
        10,
        "A creep that is hit sits out its next turn. Cancels with burn.",
        icon="snowflake-2",
    ),
    "burn": Option(
        "Burn",
        10,
        f"A creep that is hit loses 1 health a turn, {TICKS} times. Cancels with freeze.",
        icon="flame",
    ),
    "armour-piercing": Option(
        "Armour-piercing", 10, "Armour counts for nothing against it.", icon="cracked-shield"
    ),
    "detector": Option(
        "Detector", 10, "Stealth counts for nothing against it.", icon="all-seeing-eye"
    ),
    "titan": Option(
        "Titan", 0, "Doubles the cost, and each weapon's range, damage and blast.", icon="giant"
    ),
}

TRAITS = {
    "extra-health": Option("Extra health", 1, "1 more health.", most=9_999, icon="heart-plus"),
    "immune-stun": Option("Immune to stun", 1, "Is never stunned.", icon="barbute"),
    "immune-poison": Option("Immune to poison", 1, "Is never poisoned.", icon="gas-mask"),
    "immune-burn": Option("Immune to burn", 1, "Never burns.", icon="fire-ring"),
    "immune-slow": Option("Immune to slow", 1, "Is never slowed.", icon="wingfoot"),
    "immune-freeze": Option("Immune to freeze", 1, "Is never frozen.", icon="campfire"),
    "fast": Option("Fast", 1, lambda: f"Moves {distance(FAST_MOVE)}.", icon="sprint"),
    "slow": Option("Slow", -1, lambda: f"Moves {distance(SLOW_MOVE)}.", icon="turtle"),
    "armour": Option(
        "Armour", 1, "Takes 1 less damage from each hit, down to 0.", icon="checked-shield"
    ),
    "stealthy": Option("Stealthy", 1, "Rolls to hit it need 1 more.", icon="hood"),
    "buffs-speed": Option(
        "Speed aura",
        1,
        lambda: (
            f"Others that start within {distance(AURA_RANGE)} move {distance(SPEED_AURA)} further."
        ),
        icon="drum",
    ),
    "buffs-stealth": Option(
        "Stealth aura",
        1,
        lambda: f"Rolls to hit others within {distance(AURA_RANGE)} need 1 more.",
        icon="invisible",
    ),
    "buffs-armour": Option(
        "Armour aura",
        1,
        lambda: f"Others within {distance(AURA_RANGE)} take 1 less damage.",
        icon="magic-shield",
    ),
    "stun-ranged": Option(
        "Ranged stun",
        1,
        lambda: _stun_wording("stun-ranged"),
        icon="bolas",
    ),
    "stun-melee": Option(
        "Melee stun",
        1,
        lambda: _stun_wording("stun-melee"),
        icon="fist",
    ),
    "explode": Option(
        "Explodes",
        -1,
        lambda: explosion_wording(
            f"{distance(EXPLOSION_RANGE)} ({distance(2 * EXPLOSION_RANGE)} if taken twice)"
        ),
        most=2,
        icon="spiky-explosion",
    ),
}

# Traits that bring other creeps. Each is priced by the unit.
BroodKind = Literal["summoning", "splitting", "transport"]
BROODS: dict[BroodKind, Option] = {
    "summoning": Option(
        "Summoning",
        1,
        lambda: f"After moving, places units within {distance(SPAWN_RANGE)}.",
        most=500,
        icon="magic-portal",
    ),
    "splitting": Option(
        "Splitting",
        1,
        lambda: f"When killed, leaves its units within {distance(SPAWN_RANGE)}.",
        most=500,
        icon="backup",
    ),
    "transport": Option(
        "Transport",
        1,
        lambda: (
            f"After moving, unloads within {distance(SPAWN_RANGE)}. When killed, unloads the rest."
        ),
        most=500,
        icon="old-wagon",
    ),
}

ENTRIES: dict[str, Weapon | Option] = {**WEAPONS, **ABILITIES, **TRAITS}
ENTRIES.update(BROODS.items())
ICONS = {key: entry.icon for key, entry in ENTRIES.items()}

Aura = Literal["speed", "stealth", "armour"]
AURAS: tuple[Aura, ...] = ("speed", "stealth", "armour")

StatusId = Literal["stunned", "frozen", "slowed", "poisoned", "burning"]
