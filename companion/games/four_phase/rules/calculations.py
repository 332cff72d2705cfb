"""Every sum of an attack and a move, with its working. Rules and screens both use these."""

from collections import Counter
from typing import NamedTuple

from companion.engine.distances import distance
from companion.engine.words import signed
from ..content.effects import STATUSES
from ..content.profiles import (
    GOLD_PER_XP,
    Arms,
    EffectKind,
    Level,
    MonsterProfile,
    TowerProfile,
    chart,
)
from ..content.scenario import HouseRules
from .state import Building, Game, Monster

LEAST_MOVE = 1


class Contest(NamedTuple):
    """One look-up in the chart.

    >>> Contest("strength", 3, "toughness", 3, "ice", -1).working
    '2+: strength 3 against toughness 3, ice −1'
    """

    ours: str
    attacker: int
    theirs: str
    defender: int
    element: str | None = None
    modifier: int = 0

    @property
    def need(self) -> int:
        return chart(self.attacker, self.defender + self.modifier)

    @property
    def _element(self) -> str:
        return f", {self.element} {signed(self.modifier)}" if self.modifier else ""

    @property
    def working(self) -> str:
        sides = f"{self.ours} {self.attacker} against {self.theirs} {self.defender}"
        return f"{self.need}+: {sides}{self._element}"

    @property
    def brief(self) -> str:
        return f"{self.attacker} v {self.defender}{self._element}"


def _against(
    rules: HouseRules, profile: MonsterProfile, stat: str, attacker: int, element: str | None
) -> Contest:
    modifier = profile.elements.get(element or "", 0) if rules.elements == stat else 0
    ours = "attack" if stat == "defence" else "strength"
    return Contest(ours, attacker, stat, getattr(profile, stat), element, modifier)


class Strike(NamedTuple):
    """The rolls of one attack. An automatic hit has none to hit."""

    hit: Contest | None
    wound: Contest


def strike(rules: HouseRules, arms: Arms, profile: MonsterProfile, splash: bool = False) -> Strike:
    if not isinstance(arms, TowerProfile):
        return Strike(None, _against(rules, profile, "toughness", arms.strength, arms.element))
    values = arms.splash if splash and arms.splash else arms
    return Strike(
        _against(rules, profile, "defence", values.attack, arms.element),
        _against(rules, profile, "toughness", values.strength, arms.element),
    )


def poison(game: Game, monster: Monster) -> Contest:
    marker = monster.markers["poison"]
    return _against(
        game.rules, game.profile_of(monster), "toughness", marker.amount, marker.element
    )


def against_gate(game: Game, monster: Monster, gate: Building) -> Contest:
    toughness = game.roster.gates[gate.profile].toughness
    return Contest("strength", game.profile_of(monster).strength, "toughness", toughness)


def to_shake_off(game: Game, monster: Monster) -> list[EffectKind]:
    """The effects that it rolls for. Knock-down is never one, and resistance 0 cannot succeed."""
    kinds: tuple[EffectKind, ...] = ("poison", "slow")
    return [
        kind for kind in kinds if kind in monster.markers and game.profile_of(monster).resistance
    ]


def next_move(game: Game, monster: Monster) -> int:
    """In inches, by its markers as they are."""
    if not monster.markers:
        return game.profile_of(monster).move
    return (
        0
        if any(STATUSES[kind].loses_turn for kind in monster.markers)
        else move_on_its_feet(game, monster)
    )


def move_on_its_feet(game: Game, monster: Monster) -> int:
    change = sum(STATUSES[kind].move * marker.amount for kind, marker in monster.markers.items())
    return max(LEAST_MOVE, game.profile_of(monster).move + change)


def move(game: Game, monster: Monster) -> int:
    """This turn's move during movement, and the next one at other times."""
    return next_move(game, monster) if monster.pace is None else monster.pace


def move_working(game: Game, monster: Monster) -> str:
    inches, full = move(game, monster), game.profile_of(monster).move
    if not inches:
        return "Knocked down: standing takes its move"
    if "knock-down" in monster.markers:
        return f"Knocked down: this move of {distance(inches)} stands, and it loses the next"
    slow = monster.markers.get("slow")
    if not slow or inches == full:
        return f"Its full move of {distance(full)}"
    if inches != next_move(game, monster):
        return f"Move {distance(full)}, slowed to {distance(inches)}"
    return (
        f"Move {distance(full)}, slowed {distance(slow.amount)}"
        + f", at least {distance(1)}" * (full - slow.amount < inches)
    )


def outdone(monster: Monster, arms: Arms) -> bool:
    """Whether it already has this effect, and at least as strongly."""
    held = arms.effect and monster.markers.get(arms.effect.kind)
    return bool(arms.effect and held and held.amount >= arms.effect.force)


def attacks_made(building: Building) -> Counter[str]:
    """By monster. Players report no misses, so with real dice this is the fewest possible."""
    if not (building.wounded or building.affected):
        return Counter(building.rolled)
    return Counter(building.rolled) + (Counter(building.wounded) | Counter(building.affected))


def attacks_left(game: Game, tower: Building) -> int:
    """Of a single-target tower."""
    arms = game.roster.towers[tower.profile].at(tower.level)
    made = attacks_made(tower).total() if tower.wounded or tower.affected else len(tower.rolled)
    if game.app_dice and tower.splashed:
        # A splash wound shows a hit. With real dice, that hit's own wound may yet be reported.
        hits = max(Counter(tower.splashed).values()) - len(tower.handed)
        made = max(made, len(tower.rolled) + hits)
    return max(0, arms.attacks - made)


def next_level(game: Game, tower: Building) -> Level | None:
    levels = game.roster.towers[tower.profile].levels if tower.kind == "towers" else ()
    return levels[tower.level - 1] if tower.level <= len(levels) else None


def level_price(game: Game, tower: Building) -> int | None:
    level = next_level(game, tower)
    return None if level is None else GOLD_PER_XP * max(0, level.xp - tower.xp)


def level_working(game: Game, tower: Building) -> str:
    level = next_level(game, tower)
    assert level
    return f"{tower.xp} of {level.xp} XP earned, and {GOLD_PER_XP} gold for each that is missing"


def sale_price(game: Game, building: Building) -> int:
    return game.profile_of(building).price // 2


def spare_miniatures(game: Game, kind: str, profile: str) -> int | None:
    """For a building. None is as many as needed."""
    owned: int | None = game.roster.of(kind)[profile].models
    if owned is None:
        return None
    standing = sum((b.kind, b.profile) == (kind, profile) for b in game.buildings.values())
    return max(0, owned - standing)
