"""The sums of a shot and a move, with their working. The rules and the screens both use these."""

from typing import Literal, NamedTuple

from companion.engine.rules.statuses import Status
from ..content import catalogue
from ..content.catalogue import Aura
from ..content.profiles import CreepProfile, TowerProfile
from ..content.scenario import HouseRules
from .actions import Element
from .state import Creep, Game, Tower

Landing = Literal["immune", "cancelled", "landed"]


class Sum(NamedTuple):
    """
    >>> Sum(4, (("stealthy", 1),)).working
    'base 4, stealthy +1'
    """

    base: int
    terms: tuple[tuple[str, int], ...]

    @property
    def value(self) -> int:
        total = self.base
        for _, change in self.terms:
            total += change
        return total if total > 0 else 0

    @property
    def working(self) -> str:
        terms = (f"{why} {'+' if n > 0 else '−'}{abs(n)}" for why, n in self.terms)
        return ", ".join((f"base {self.base}", *terms))


def need(game: Game, tower: Tower, weapon: str, creep: Creep | None = None) -> Sum:
    """The roll to hit; without a creep, against one with no stealth."""
    profile, terms = game.profile_of(tower), []
    if profile.has("melee-training" if profile.weapon(weapon).melee else "ranged-training"):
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
    terms: tuple[tuple[str, int], ...] = (("armour", -1),) if profile.has("armour") else ()
    return Sum(damage, (*terms, ("armour aura", -1)) if "armour" in auras else terms)


def damage(
    tower_profile: TowerProfile,
    weapon: str,
    creep_profile: CreepProfile,
    auras: tuple[Aura, ...],
    close: bool,
) -> Sum:
    stats = tower_profile.weapon(weapon)
    raw = stats.damage * 2 if close and stats.close else stats.damage
    return (
        Sum(raw, ())
        if tower_profile.has("armour-piercing")
        else through_armour(raw, creep_profile, auras)
    )


def must_pick_element(profile: TowerProfile) -> bool:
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
    """By weapon. The first shot of a turn settles whether it is a melee or a ranged action."""
    if tower.stunned or game.is_out(tower.owner):
        return {}
    profile = game.profile_of(tower)
    if not (fired := tower.fired):
        return dict(profile.shots)
    shots = {}
    for key, most in profile.shots.items():
        left = most - fired.count(key)
        if left > 0 and profile.weapon(key).melee == profile.weapon(fired[0]).melee:
            shots[key] = left
    return shots


def shots_in_hand(game: Game, tower: Tower) -> int:
    """The most that it can still make this turn, in melee or at range."""
    left, weapon = shots_left(game, tower).items(), game.profile_of(tower).weapon
    return max(sum(n for k, n in left if weapon(k).melee == melee) for melee in (True, False))


def due_units(game: Game, creep: Creep) -> dict[catalogue.BroodKind, tuple[str, ...]]:
    """What it summons and unloads this turn, unless it is held back."""
    if not creep.stock or creep.loses_turn:
        return {}
    return {
        kind: brood.units[-left:][: brood.rate]
        for kind, brood in game.profile_of(creep).broods.items()
        if (left := creep.stock.get(kind))
    }
