"""The sums of a shot and a move, with their working. The rules and the screens both use these."""

from typing import NamedTuple

from companion.games.point_buy.content import catalogue as book
from companion.games.point_buy.content.catalogue import Aura, StatusId
from companion.games.point_buy.content.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.content.scenario import HouseRules
from companion.games.point_buy.rules.actions import Element
from companion.games.point_buy.rules.state import Creep, Game, Tower


class Sum(NamedTuple):
    """
    >>> Sum(4, (("stealthy", 1),)).working
    'base 4, stealthy +1'
    """

    base: int
    terms: tuple[tuple[str, int], ...]

    @property
    def value(self) -> int:
        return max(0, self.base + sum(change for _, change in self.terms))

    @property
    def working(self) -> str:
        terms = (f"{why} {'+' if n > 0 else '−'}{abs(n)}" for why, n in self.terms)
        return ", ".join((f"base {self.base}", *terms))


def _sum(base: int, *terms: tuple[str, int, object]) -> Sum:
    return Sum(base, tuple((why, change) for why, change, applies in terms if applies))


def need(game: Game, tower: Tower, weapon: str, creep: Creep | None = None) -> Sum:
    """The roll to hit; without a creep, against one with no stealth."""
    build = game.build(tower)
    training = "melee-training" if book.WEAPONS[weapon].melee else "ranged-training"
    hidden = None if build.has("detector") else creep
    return _sum(
        book.BASE_NEED,
        ("training", -1, build.has(training)),
        ("buffed", -1, tower.buffed),
        ("stealthy", 1, hidden and game.breed(hidden).has("stealthy")),
        ("stealth aura", 1, hidden and "stealth" in hidden.auras),
    )


def through_armour(damage: int, breed: CreepProfile, auras: tuple[Aura, ...]) -> Sum:
    return _sum(damage, ("armour", -1, breed.has("armour")), ("armour aura", -1, "armour" in auras))


def damage(
    build: TowerProfile, weapon: str, breed: CreepProfile, auras: tuple[Aura, ...], close: bool
) -> Sum:
    stats = build.weapon(weapon)
    raw = stats.damage * 2 if close and stats.close else stats.damage
    return Sum(raw, ()) if build.has("armour-piercing") else through_armour(raw, breed, auras)


def must_pick_element(build: TowerProfile) -> bool:
    return bool(build.has("burn") and build.has("freeze"))


def inflicted(
    build: TowerProfile, element: Element, dealt: int, rules: HouseRules
) -> list[StatusId]:
    """The statuses that a hit brings, before immunity."""
    if rules.statuses == "damage" and not dealt:
        return []
    unpicked = {"burn", "freeze"} - {element} if must_pick_element(build) else set()
    return [
        status
        for status, kind in book.STATUSES.items()
        if build.has(kind.ability) and kind.ability not in unpicked
    ]


def landing(breed: CreepProfile, creep: Creep, status: StatusId) -> str:
    """What a status does to this creep: "immune", "cancelled" or "landed"."""
    kind = book.STATUSES[status]
    if breed.has(kind.immunity):
        return "immune"
    return "cancelled" if kind.cancels in creep.statuses else "landed"


def move(game: Game, creep: Creep) -> Sum:
    """Inches, for a creep that has not lost its turn."""
    return _sum(
        game.breed(creep).move,
        ("speed aura", book.SPEED_AURA, "speed" in creep.auras),
        ("slowed", -book.SLOWED_BY, "slowed" in creep.statuses),
    )


def shots_left(game: Game, tower: Tower) -> dict[str, int]:
    """By weapon. The first shot of a turn settles whether it is a melee or a ranged action."""
    if tower.stunned or game.is_out(tower.owner):
        return {}
    kinds = {book.WEAPONS[key].melee for key in tower.fired} or {True, False}
    return {
        key: left
        for key, carried in game.build(tower).carried.items()
        if book.WEAPONS[key].melee in kinds
        and (left := carried * book.WEAPONS[key].shots - tower.fired.count(key)) > 0
    }


def shots_in_hand(game: Game, tower: Tower) -> int:
    """The most that it can still make this turn, in melee or at range."""
    left = shots_left(game, tower).items()
    return max(sum(n for k, n in left if book.WEAPONS[k].melee == melee) for melee in (True, False))


def due_units(game: Game, creep: Creep) -> dict[book.BroodKind, tuple[str, ...]]:
    """What it summons and unloads this turn, unless it is held back."""
    if creep.loses_turn or not creep.stock:
        return {}
    return {
        kind: brood.units[-left:][: brood.rate]
        for kind, brood in game.breed(creep).broods.items()
        if (left := creep.stock.get(kind))
    }
