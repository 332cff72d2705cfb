"""A scenario's parts, for playing it with the player's own miniatures."""

from collections import Counter
from collections.abc import Mapping

from companion.defence.casting.parts import (
    CastingRules,
    Conduct,
    Part,
    most_in_a_roll,
    part_id,
    tower_part,
)
from companion.defence.needs import likely_waves, most_of_each
from companion.engine import limits
from companion.engine.model import checked
from .catalogue import MOVE
from .options import counted
from .profiles import CreepProfile, Profile, TowerProfile
from .roster import Roster
from .scenario import Pack, Scenario

_BRUTE_HEALTH = 3
_BOSS_HEALTH = 7
_LONG_RANGE = 24  # inches

# The gear that each weapon, ability, trait or brood might be on a real miniature.
_GEAR = {
    "light-melee": ("blade",),
    "heavy-melee": ("great-weapon", "blade"),
    "pistol": ("pistol",),
    "shotgun": ("pistol",),
    "rifle": ("rifle", "bow"),
    "machine-rifle": ("machine-gun",),
    "heavy-machine-gun": ("machine-gun",),
    "sniper": ("sniper",),
    "flamer": ("flamer",),
    "aoe": ("launcher",),
    "explosive": ("launcher",),
    "burn": ("fire",),
    "freeze": ("ice",),
    "poison": ("poison",),
    "stuns": ("lightning",),
    "buffs": ("banner",),
    "armour": ("armour",),
    "fast": ("speed",),
    "stealthy": ("stealth",),
    "stun-ranged": ("shoots",),
    "explode": ("explodes",),
    "immune-poison": ("undead",),
    "immune-burn": ("fireproof",),
    "immune-freeze": ("frostproof",),
    "summoning": ("summons",),
    "splitting": ("splits",),
    "transport": ("carries",),
}
# The word for a creep with each trait or brood, with the most telling first.
_LABELS = {
    "summoning": "summoner",
    "splitting": "splits",
    "transport": "carrier",
    "explode": "explodes",
    "armour": "armoured",
    "buffs-speed": "leader",
    "buffs-armour": "leader",
    "stun-ranged": "stuns",
    "buffs-stealth": "leader",
    "stealthy": "stealthy",
    "fast": "fast",
    "extra-health": "tough",
    "slow": "slow",
}


def conduct(profile: Profile) -> Conduct:
    """Return what a tower or a creep does, as the role and the gear that come nearest."""
    if isinstance(profile, TowerProfile):
        options = [*profile.carried, *counted(profile.abilities)]
        gear = frozenset(piece for option in options for piece in _GEAR.get(option, ()))
        return Conduct(_tower_role(profile), gear)
    options = [*profile.broods, *counted(profile.traits)]
    gear = frozenset(piece for option in options for piece in _GEAR.get(option, ()))
    role = _creep_role(profile)
    labels = [label for option, label in _LABELS.items() if option in options]
    if role == "boss":
        labels.insert(0, "boss")
    if not labels:
        labels.append("plain")
    return Conduct(role, gear, (*labels, role))


def _tower_role(tower: TowerProfile) -> str | None:
    weapons = tower.arms.values()
    if not weapons:
        return None
    if any(weapon.melee for weapon in weapons):
        return "fighter"
    if any(weapon.blast for weapon in weapons):
        is_artillery = all(weapon.range >= _LONG_RANGE for weapon in weapons) and not tower.inflicts
        return "cannon" if is_artillery else "mage"
    if sum(tower.shots.values()) > 1 or all(weapon.range < _LONG_RANGE for weapon in weapons):
        return "gunner"
    return "archer"


def _creep_role(creep: CreepProfile) -> str:
    if creep.health >= _BOSS_HEALTH:
        return "boss"
    if creep.move > MOVE:
        return "runner"
    if creep.has("stealthy"):
        return "sneak"
    return "brute" if creep.health >= _BRUTE_HEALTH else "grunt"


def parts(pack: Pack, scenario: Scenario) -> list[Part]:
    """Return every creep, child, tower and upgrade that a scenario can put on the table."""
    roster = scenario.roster_in_play(pack)
    return [*_creep_parts(roster, scenario), *_tower_parts(roster, scenario)]


def _with_children(roster: Roster, wave: Mapping[str, int]) -> Counter[str]:
    return Counter(wave) + roster.brought_by(wave)


def _players_add_creeps(scenario: Scenario) -> bool:
    return bool(scenario.variant.commander) or scenario.variant.sending


def _creep_parts(roster: Roster, scenario: Scenario) -> list[Part]:
    lanes = scenario.map_shape.lanes
    pool = scenario.chosen(roster, "creeps")
    waves, _ = likely_waves(scenario, roster.candidates(pool))
    needed = most_of_each(_with_children(roster, Counter(wave)) for wave in waves)
    entering = [key for wave in scenario.waves[: scenario.last_wave] for key in wave]
    if not scenario.waves or _players_add_creeps(scenario):
        entering += pool
    most = _most_creeps(roster, scenario, needed)
    return [
        Part(
            "creeps",
            key,
            roster.creeps[key],
            conduct(roster.creeps[key]),
            needed=max(1, needed[key]) * lanes,
            most=None if most is None else max(1, most[key]) * lanes,
        )
        for key in roster.with_descendants(entering)
    ]


def _most_creeps(roster: Roster, scenario: Scenario, needed: Counter[str]) -> Counter[str] | None:
    """Return the most of each creep that one lane could hold, or None if there is no telling."""
    if scenario.last_wave is None or _players_add_creeps(scenario):
        return None
    if scenario.waves:
        return needed  # a wave is over before the next begins
    power = min(scenario.scale * scenario.last_wave, limits.WAVE_POWER)
    return most_of_each(
        most_in_a_roll(power, roster.creeps[key].value, _with_children(roster, {key: 1}))
        for key in scenario.chosen(roster, "creeps")
    )


def _tower_parts(roster: Roster, scenario: Scenario) -> list[Part]:
    towers = roster.towers
    of_heroes = [roster.miniature_of(hero.profile) for hero in scenario.heroes]
    in_play = roster.with_all_they_become([*scenario.for_sale(roster), *of_heroes])
    originals: dict[str, str] = {}
    for key in in_play:
        for upgrade in towers[key].upgrades:
            # By way of a dearer tower, an upgrade would cost more than it does as written.
            if towers[key].models != 0 and towers[key].cost <= towers[upgrade].cost:
                originals.setdefault(upgrade, part_id("towers", roster.miniature_of(key)))

    has_income = any(towers[key].has("income") for key in in_play)
    points = None if has_income else _most_points(roster, scenario)
    found = []
    for key in in_play:
        tower = towers[key]
        affordable = None if points is None else points // tower.cost + of_heroes.count(key)
        part = tower_part(key, tower, conduct(tower), scenario.map_shape.lanes, affordable)
        if key in originals:
            part = part._replace(needed=1, original=originals[key])
        else:  # its upgrades may have to stand on its models
            part = part._replace(needed=min(part.needed + len(tower.upgrades), part.most or 1))
        found.append(part)
    return found


def _most_points(roster: Roster, scenario: Scenario) -> int | None:
    """Return the most that the start and the bounties can pay, or None if there is no telling."""
    if scenario.last_wave is None or _players_add_creeps(scenario):
        return None

    def bounty(wave: Mapping[str, int]) -> int:
        creeps = _with_children(roster, wave)
        return sum(roster.creeps[key].value * copies for key, copies in creeps.items())

    if scenario.waves:
        bounties = sum(bounty(Counter(wave)) for wave in scenario.waves[: scenario.last_wave])
    else:
        values = {key: roster.creeps[key].value for key in scenario.chosen(roster, "creeps")}
        powers = scenario.scale * scenario.last_wave * (scenario.last_wave + 1) // 2
        powers += scenario.last_wave * min(values.values(), default=0)  # a wave is never empty
        bounties = max((bounty({key: 1}) * powers // values[key] for key in values), default=0)
    # Every player starts with enough for the cheapest tower, whatever the scenario gives.
    on_sale = [roster.towers[key] for key in scenario.for_sale(roster)]
    cheapest = min((tower.cost for tower in on_sale if tower.models != 0), default=0)
    start = 6 * scenario.points_dice if scenario.points_dice else scenario.points
    return (start + bounties) * scenario.map_shape.lanes + cheapest * len(scenario.variant.players)


def _when_short(scenario: Scenario) -> str:
    if scenario.variant.commander:
        return "The commander can pick only as many as you have."
    if scenario.rules.miniatures == "fit" and not scenario.waves:
        return "Waves are rolled from what you have."
    return "The rest wait, and enter as their models come free."


def _resembling(profile: Profile, own: Profile | None) -> Profile:
    """Return a part with its miniature's scale, id, and names for any weapon that both carry."""
    profile = profile.replace(scale=own.scale if own else "")
    if not isinstance(profile, TowerProfile):
        return profile
    if not isinstance(own, TowerProfile):
        return profile.replace(played_by=own.miniature if own else None)
    names = {key: name for key, name in profile.weapon_names.items() if key not in own.carried}
    names |= {key: name for key, name in own.weapon_names.items() if key in profile.carried}
    return profile.replace(weapon_names=names, played_by=own.miniature)


def _with_same_miniature(pack: Pack, upgrades: list[str]) -> Pack:
    keeping = {key: pack.towers[key].replace(same_miniature=True) for key in upgrades}
    return checked(pack, towers={**pack.towers, **keeping})


CASTING = CastingRules(
    parts=parts,
    conduct=conduct,
    when_short=_when_short,
    resembling=_resembling,
    with_same_miniature=_with_same_miniature,
)
