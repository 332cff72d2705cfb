"""Guesses at what towers do to creeps, from which the automatic player shops.

Only the rules decide a game, and the weights here are rough. A creep's "walk" is its way from the
spawn point to the exit, counted in turns. Lists that are "by creep" follow `Impacts.creeps`.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from companion.defence.ground.model import Ground
from companion.engine.odds import chance
from ..content.catalogue import SLOWED_BY, Aura
from ..content.profiles import CreepProfile, TowerProfile
from ..content.roster import Roster
from ..content.scenario import HouseRules
from .aiming import element_against
from .odds import stand_ins, volley

Owned = tuple[str, ...]  # the profile id of each tower in a set, sorted

_BUFFED = 0.3  # the share that +1 to hit adds to a tower's damage
_NEIGHBOURS = 3  # towers that stand within one tower's buffs
_REPEAT_EXPONENT = 0.75  # n hits that bring one status count as n to this power: it does not stack
_TICKS_A_DOSE = 1.5  # of poison or burn, which is half of the 3 that a dose can do
_MOST_DELAY = 0.6  # the largest share of a creep's moves that one tower is taken to cost it

_SHIELDING_AURAS: tuple[Aura, ...] = ("armour", "stealth")


class Crowd(NamedTuple):
    """How the creeps that share a tower's fire come, in a wave that is hard to hold."""

    size: int
    turns: int  # over which they enter
    blasted: float  # how many of them one blast hits
    shielded: float  # the share of them that stands in an aura, if any creep has one


_CROWDS = {
    "single": Crowd(3, turns=3, blasted=1.4, shielded=0),
    "groups": Crowd(12, turns=3, blasted=4, shielded=0.5),
}


class Hits(NamedTuple):
    """What one tower's hits come to during one creep's walk, before any status takes effect."""

    damage: float
    statuses: defaultdict[str, float]  # how many of the hits bring each, by its key
    health_left: int  # after one of the weakest hits, and so the most that ticks can take


class Impact(NamedTuple):
    """What one tower does to one creep during its whole walk."""

    damage: float
    ticks: float  # the damage of its poison and burn
    delay: float  # the share of the creep's moves that is lost


class Impacts:
    """Works out how many times over any set of towers kills each of some creeps."""

    def __init__(
        self, roster: Roster, rules: HouseRules, ground: Ground, creeps: Sequence[str]
    ) -> None:
        self.creeps = creeps
        self._roster = roster
        self._rules = rules
        self._ground = ground
        self._crowd = _CROWDS[rules.entry]
        self._shares_by_auras = self._work_out_auras()
        self._givers = {key for key, tower in roster.towers.items() if tower.has("buffs")}
        self.of_tower = cache(self._work_out_impacts)
        self._of_several = cache(self._add_up)
        self.kills = lru_cache(maxsize=1024)(self.work_out_kills)

    def _work_out_auras(self) -> dict[tuple[Aura, ...], float]:
        """Return the share of the creeps that is taken to stand in each set of auras."""
        profiles = [self._roster.creeps[key] for key in self.creeps]
        auras = tuple(
            aura
            for aura in _SHIELDING_AURAS
            if any(profile.has(f"buffs-{aura}") for profile in profiles)
        )
        shielded = self._crowd.shielded
        if not (auras and shielded):
            return {(): 1}
        return {(): 1 - shielded, auras: shielded}

    def work_out_kills(self, owned: Owned) -> list[float]:
        """Return, by creep, how many times over these towers kill it during its walk."""
        if not owned:
            return [0.0] * len(self.creeps)
        kinds = [self._of_several(key, owned.count(key)) for key in dict.fromkeys(owned)]
        buff_factor = self._buff_factor(owned)
        kills = map(sum, zip(*(harm for harm, _ in kinds), strict=True))
        delays = [delay for _, delay in kinds if delay]
        if not delays:
            return [buff_factor * times for times in kills]
        held = map(sum, zip(*delays, strict=True))
        return [buff_factor * times * (1 + lost) for times, lost in zip(kills, held, strict=True)]

    def _buff_factor(self, owned: Owned) -> float:
        """Return how much these towers' buffs multiply their damage."""
        if self._givers.isdisjoint(owned):
            return 1
        givers = sum(key in self._givers for key in owned)
        buffed = min(len(owned) - 1, givers * _NEIGHBOURS)
        return 1 + _BUFFED * buffed / len(owned)

    def _add_up(self, tower: str, number: int) -> tuple[list[float], list[float]]:
        """Return, by creep, the kills and the delay of this many towers of one kind.

        If they delay no creep, the second list is empty.
        """
        # Statuses do not stack, so the first tower's count in full and the others' for half.
        sources = (number + 1) / 2
        impacts = self.of_tower(tower)
        kills = [
            (impact.damage * number + impact.ticks * sources) / self._roster.creeps[key].health
            for key, impact in zip(self.creeps, impacts, strict=True)
        ]
        delays = [impact.delay * sources for impact in impacts]
        return kills, delays if any(delays) else []

    def _work_out_impacts(self, tower: str) -> list[Impact]:
        """Return what a tower does, by creep."""
        impacts = []
        for key in self.creeps:
            creep = self._roster.creeps[key]
            walk = max(1, self._ground.route_length / max(1, creep.move) - 1)
            damage = ticks = delay = 0.0
            for auras, share in self._shares_by_auras.items():
                hits = self._hits(tower, key, auras)
                impact = _impact_of(hits, self._roster.towers[tower], creep, walk)
                damage += share * impact.damage
                ticks += share * impact.ticks
                delay += share * impact.delay
            impacts.append(Impact(damage, ticks, delay))
        return impacts

    def _hits(self, tower_id: str, creep_id: str, auras: tuple[Aura, ...]) -> Hits:
        """Return the hits that a tower can expect to land on a creep that walks in these auras."""
        tower = self._roster.towers[tower_id]
        creep = self._roster.creeps[creep_id]
        game, attacker, target = stand_ins(self._roster, self._rules, tower_id, creep_id)
        if auras:
            target = target.replace(auras=auras)
        element = element_against(creep)
        turns_in_range = self._ground.turns_in_range
        dealt = {"melee": 0.0, "ranged": 0.0}
        statuses: defaultdict[str, float] = defaultdict(float)
        health_left = 0
        for key, shots in tower.shots.items():
            weapon = tower.weapon(key)
            turns = turns_in_range(weapon.range, creep.move)
            turns_close = turns_in_range(weapon.close, creep.move) if weapon.close else 0
            share = self._share_of_fire(turns)
            for close, turns_there in ((True, turns_close), (False, turns - turns_close)):
                if turns_there <= 0:
                    continue
                shot = volley(game, attacker, target, key, shots, close=close, element=element)
                landed = float(chance(shot.need.value)) * shot.shots * turns_there * share
                if weapon.blast:
                    landed *= self._crowd.blasted
                manner = "melee" if weapon.melee else "ranged"
                dealt[manner] += landed * min(shot.damage.value, creep.health)
                health_left = max(health_left, creep.health - shot.damage.value)
                for status in shot.statuses:
                    statuses[status.key] += landed
        # A tower either shoots or fights in a turn, so the lesser of the two counts for half.
        return Hits(max(dealt.values()) + min(dealt.values()) / 2, statuses, health_left)

    def _share_of_fire(self, turns: float) -> float:
        """Return the share of its turns in a tower's range in which a creep is the one shot at.

        Some of its crowd is in range for longer than it is, and each gets an equal part of that.
        """
        if not turns:
            return 0
        crowd = self._crowd
        return min(1, (crowd.turns - 1 + turns) / crowd.size / turns)


def _impact_of(hits: Hits, tower: TowerProfile, creep: CreepProfile, walk: float) -> Impact:
    """Return what a tower's hits do, statuses included, to a creep that walks this many turns."""
    # A dose is one full run of a status. Further hits mostly renew it, so they count for less.
    doses = {key: float(number**_REPEAT_EXPONENT) for key, number in hits.statuses.items()}
    turns_lost = max(hits.statuses["stunned"], hits.statuses["frozen"])
    # Rough weights: slowing, the ticks of a house status and the whole delay each count for half.
    turns_held = turns_lost + hits.statuses["slowed"] * SLOWED_BY / creep.move / 2
    damage = hits.damage
    for house_status in tower.statuses:
        ticks = min(walk, house_status.turns / 2 * doses.get(house_status.key, 0))
        damage += min(hits.health_left, ticks * house_status.damage)
        slowed_by = min(1, max(0, -house_status.move) / creep.move) / 2
        share_lost = 1 if house_status.loses_turn else slowed_by
        turns_held += hits.statuses[house_status.key] * house_status.turns * share_lost
    poison = min(hits.health_left, walk, _TICKS_A_DOSE * doses.get("poisoned", 0))
    burn = min(hits.health_left, walk, _TICKS_A_DOSE * doses.get("burning", 0))
    return Impact(damage, ticks=poison + burn, delay=min(_MOST_DELAY, turns_held / walk / 2))
