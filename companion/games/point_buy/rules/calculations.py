"""The sums of a shot and a move, with their working. The rules and the screens both use these."""

from typing import Literal, NamedTuple

from companion.engine.rules.statuses import Status
from ..content import catalogue
from ..content.catalogue import Aura
from ..content.profiles import CreepProfile, TowerProfile
from ..content.scenario import HouseRules
from .actions import Element
from .state import Creep, Game, Tower

# What becomes of a status that a hit brings. "cancelled" is burn meeting freeze: both go.
Landing = Literal["immune", "cancelled", "landed"]


class Sum(NamedTuple):
    """A base figure, and the named terms that change it.

    >>> Sum(4, (("stealthy", 1),)).working
    ' (normally 4, stealthy +1)'
    """

    base: int
    terms: tuple[tuple[str, int], ...]

    @property
    def value(self) -> int:
        """The total, which is never below 0."""
        total = self.base
        for _, change in self.terms:
            total += change
        return total if total > 0 else 0

    @property
    def working(self) -> str:
        """How the total comes about, in brackets to follow it, or "" if nothing changes it."""
        if not self.terms:
            return ""
        phrases = [f"normally {self.base}"]
        for reason, change in self.terms:
            sign = "+" if change > 0 else "−"
            phrases.append(f"{reason} {sign}{abs(change)}")
        return f" ({', '.join(phrases)})"


def need(game: Game, tower: Tower, weapon: str, creep: Creep | None = None) -> Sum:
    """Return the roll that a tower needs to hit a creep, or with None, one that has no stealth."""
    profile = game.profile_of(tower)
    terms = []
    training = "melee-training" if profile.weapon(weapon).melee else "ranged-training"
    if profile.has(training):
        terms.append(("training", -1))
    if tower.buffed:
        terms.append(("buffed", -1))
    if creep and not profile.has("detector"):
        if game.profile_of(creep).has("stealthy"):
            terms.append(("stealthy", 1))
        if "stealth" in creep.auras:
            terms.append(("stealth aura", 1))
    return Sum(catalogue.BASE_NEED, tuple(terms))


def through_armour(damage: int, profile: CreepProfile, auras: tuple[Aura, ...]) -> Sum:
    """Return what is left of some damage after a creep's armour, and any armour aura."""
    terms = []
    if profile.has("armour"):
        terms.append(("armour", -1))
    if "armour" in auras:
        terms.append(("armour aura", -1))
    return Sum(damage, tuple(terms))


def damage(
    tower_profile: TowerProfile,
    weapon: str,
    creep_profile: CreepProfile,
    auras: tuple[Aura, ...],
    close: bool,
) -> Sum:
    """Return the damage that one hit does to a creep which stands in these auras."""
    stats = tower_profile.weapon(weapon)
    base = stats.damage * 2 if close and stats.close else stats.damage
    if tower_profile.has("armour-piercing"):
        return Sum(base, ())
    return through_armour(base, creep_profile, auras)


def must_pick_element(profile: TowerProfile) -> bool:
    """Return whether a tower has both burn and freeze, of which a shot brings only one."""
    return bool(profile.has("burn") and profile.has("freeze"))


def statuses_of_hit(
    profile: TowerProfile, element: Element, dealt: int, rules: HouseRules
) -> tuple[Status, ...]:
    """Return the statuses that a hit for this much damage brings, before immunity."""
    statuses = profile.inflicts
    if not statuses or (rules.statuses == "damage" and not dealt):
        return ()
    if must_pick_element(profile):
        unpicked = "frozen" if element == "burn" else "burning"
        return tuple(status for status in statuses if status.key != unpicked)
    return statuses


def landing_of(status: Status, profile: CreepProfile, creep: Creep) -> Landing:
    """Return what becomes of a status that a hit brings to this creep."""
    if profile.is_immune_to(status):
        return "immune"
    if status.cancels in creep.statuses:
        return "cancelled"
    return "landed"


def move(game: Game, creep: Creep) -> Sum:
    """Return the inches that a creep moves, if it has not lost its turn."""
    terms = []
    if "speed" in creep.auras:
        terms.append(("speed aura", catalogue.SPEED_AURA))
    if creep.statuses:
        for held in creep.statuses_in_order():
            if held.kind.move:
                terms.append((held.kind.adjective or held.kind.name, held.kind.move))
    return Sum(game.profile_of(creep).move, tuple(terms))


def shots_left(game: Game, tower: Tower) -> dict[str, int]:
    """Return the shots that a tower can still make this turn, for each weapon that has any.

    The first shot of a turn settles whether it is a melee or a ranged action.
    """
    if tower.stunned or game.is_out(tower.owner):
        return {}
    profile = game.profile_of(tower)
    if not tower.fired:
        return dict(profile.shots)
    shots = {}
    for weapon, most in profile.shots.items():
        left = most - tower.fired.count(weapon)
        if left > 0 and profile.weapon(weapon).melee == profile.weapon(tower.fired[0]).melee:
            shots[weapon] = left
    return shots


def shots_in_hand(game: Game, tower: Tower) -> int:
    """Return the most shots that a tower can still make this turn, in melee or at range."""
    profile = game.profile_of(tower)
    in_melee = 0
    at_range = 0
    for weapon, shots in shots_left(game, tower).items():
        if profile.weapon(weapon).melee:
            in_melee += shots
        else:
            at_range += shots
    return max(in_melee, at_range)


def due_units(game: Game, creep: Creep) -> dict[catalogue.BroodKind, tuple[str, ...]]:
    """Return the profiles that a creep summons and unloads this turn, unless it is held back."""
    if not creep.stock or creep.loses_turn:
        return {}
    due = {}
    for kind, brood in game.profile_of(creep).broods.items():
        if left := creep.stock.get(kind):
            still_to_come = brood.units[-left:]
            due[kind] = still_to_come[: brood.rate]
    return due
