"""The sums behind attacks, moves and prices, which the rules and the screens both use.

A "working" is the line that shows the players how a number was reached. "Arms" are the stats
that a building attacks with: a trap's profile, or a tower's at its level.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.distances import distance
from companion.engine.words import signed
from ..content.effects import STATUSES
from ..content.profiles import (
    BUILDINGS,
    GOLD_PER_XP,
    Arms,
    BuildingProfile,
    EffectKind,
    Level,
    MonsterProfile,
    TowerProfile,
    chart,
)
from ..content.scenario import HouseRules
from .state import Building, Game, Monster

LEAST_MOVE = 1  # in inches, however much a monster is slowed
_RESISTIBLE: tuple[EffectKind, ...] = ("poison", "slow")


class Contest(NamedTuple):
    """An attacker's stat against a defender's, and the roll that the attack chart asks for.

    >>> Contest("strength", 3, "toughness", 3, "ice", -1).working
    '2+: strength 3 against toughness 3, ice −1'
    """

    attacker_stat: str
    attacker: int
    defender_stat: str
    defender: int
    element: str | None = None
    modifier: int = 0  # what the element adds to the defender's stat

    @property
    def need(self) -> int:
        """The least that a d6 must show."""
        return chart(self.attacker, self.defender + self.modifier)

    @property
    def working(self) -> str:
        """The roll needed, and the stats that it comes from."""
        attacker = f"{self.attacker_stat} {self.attacker}"
        defender = f"{self.defender_stat} {self.defender}"
        return self._with_modifier(f"{self.need}+: {attacker} against {defender}")

    @property
    def brief(self) -> str:
        """The two stats without their names, such as "3 v 4"."""
        return self._with_modifier(f"{self.attacker} v {self.defender}")

    def _with_modifier(self, text: str) -> str:
        if not self.modifier:
            return text
        return f"{text}, {self.element} {signed(self.modifier)}"


def _to_hit(
    rules: HouseRules, profile: MonsterProfile, attack: int, element: str | None
) -> Contest:
    modifier = 0
    if element and rules.elements == "defence":
        modifier = profile.elements.get(element, 0)
    return Contest("attack", attack, "defence", profile.defence, element, modifier)


def _to_wound(
    rules: HouseRules, profile: MonsterProfile, strength: int, element: str | None
) -> Contest:
    modifier = 0
    if element and rules.elements == "toughness":
        modifier = profile.elements.get(element, 0)
    return Contest("strength", strength, "toughness", profile.toughness, element, modifier)


class Strike(NamedTuple):
    """The rolls of one attack. `hit` is None for a trap, which hits automatically."""

    hit: Contest | None
    wound: Contest


def strike(rules: HouseRules, arms: Arms, profile: MonsterProfile, splash: bool = False) -> Strike:
    """Return the rolls of an attack, or of its splash, on a monster of this profile."""
    if not isinstance(arms, TowerProfile):
        return Strike(hit=None, wound=_to_wound(rules, profile, arms.strength, arms.element))
    stats = arms.splash if splash and arms.splash else arms
    hit = _to_hit(rules, profile, stats.attack, arms.element)
    wound = _to_wound(rules, profile, stats.strength, arms.element)
    return Strike(hit, wound)


def poison(game: Game, monster: Monster) -> Contest:
    """Return the roll by which a poisoned monster's poison wounds it."""
    marker = monster.markers["poison"]
    return _to_wound(game.rules, game.profile_of(monster), marker.amount, marker.element)


def against_gate(game: Game, monster: Monster, gate: Building) -> Contest:
    """Return the roll by which a monster wounds a gate."""
    toughness = game.roster.gates[gate.profile].toughness
    return Contest("strength", game.profile_of(monster).strength, "toughness", toughness)


def to_shake_off(game: Game, monster: Monster) -> list[EffectKind]:
    """Return the effects that a monster rolls to resist.

    Knock-down is never rolled for. A monster with resistance 0 cannot succeed, so it rolls nothing.
    """
    effects = [kind for kind in _RESISTIBLE if kind in monster.markers]
    if effects and game.profile_of(monster).resistance == 0:
        return []
    return effects


def next_move(game: Game, monster: Monster) -> int:
    """Return the inches that a monster would move with the markers that it has now."""
    if not monster.markers:
        return game.profile_of(monster).move
    if any(STATUSES[kind].loses_turn for kind in monster.markers):
        return 0
    return move_on_its_feet(game, monster)


def move_on_its_feet(game: Game, monster: Monster) -> int:
    """Return the inches that a monster moves after slowing, leaving knock-down aside."""
    change = sum(STATUSES[kind].move * marker.amount for kind, marker in monster.markers.items())
    return max(LEAST_MOVE, game.profile_of(monster).move + change)


def move(game: Game, monster: Monster) -> int:
    """Return the inches of this turn's move during movement, and of the next one at other times."""
    if game.step != "movement":
        return next_move(game, monster)
    return game.profile_of(monster).move if monster.pace is None else monster.pace


def move_working(game: Game, monster: Monster) -> str:
    """Return the line that explains a monster's `move`."""
    inches = move(game, monster)
    full_move = game.profile_of(monster).move
    if inches == 0:
        return "Knocked down: standing takes its move"
    if "knock-down" in monster.markers:
        return f"Knocked down: this move of {distance(inches)} stands, and it loses the next"
    slow = monster.markers.get("slow")
    if not slow or inches == full_move:
        return f"Its full move of {distance(full_move)}"
    if inches != next_move(game, monster):
        # Its marker has changed since this move was fixed, so it does not explain this move.
        return f"Move {distance(full_move)}, slowed to {distance(inches)}"
    working = f"Move {distance(full_move)}, slowed {distance(slow.amount)}"
    if full_move - slow.amount < inches:
        return f"{working}, at least {distance(LEAST_MOVE)}"
    return working


def outdone(monster: Monster, arms: Arms) -> bool:
    """Return whether the monster already has the effect of these arms, at least as strongly."""
    if arms.effect is None:
        return False
    marker = monster.markers.get(arms.effect.kind)
    return marker is not None and marker.amount >= arms.effect.force


def attacks_made(building: Building) -> Counter[str]:
    """Return how many attacks a building has made in this step, by the monster's id.

    Players report no misses, so with real dice this is the fewest that would explain their reports.
    """
    rolled = Counter(building.rolled)
    if not (building.wounded or building.affected):
        return rolled
    # One attack may both wound and land its effect, so the larger count is taken, not the sum.
    reported = Counter(building.wounded) | Counter(building.affected)
    return rolled + reported


def attacks_left(game: Game, tower: Building) -> int:
    """Return how many more attacks a single-target tower may roll or report in this step.

    With real dice, that includes a hit whose splash is reported, since its wound may yet be.
    """
    if game.app_dice:
        return attacks_unrolled(game, tower)
    return _attacks_unreported(game, tower)


def _attacks_unreported(game: Game, tower: Building) -> int:
    arms = game.roster.towers[tower.profile].at(tower.level)
    has_reports = tower.wounded or tower.affected
    made = attacks_made(tower).total() if has_reports else len(tower.rolled)
    return max(0, arms.attacks - made)


def attacks_unrolled(game: Game, tower: Building) -> int:
    """Return how many of a single-target tower's attacks may still have their dice to roll."""
    unreported = _attacks_unreported(game, tower)
    if not tower.splashed:
        return unreported
    # Each splash wound reported on one monster proves a real hit, which used up an attack.
    hits = max(Counter(tower.splashed).values()) - len(tower.handed)
    arms = game.roster.towers[tower.profile].at(tower.level)
    return max(0, min(unreported, arms.attacks - len(tower.rolled) - hits))


def next_level(game: Game, tower: Building) -> Level | None:
    """Return the level that comes next, or None for a tower at its top level, a trap or a gate."""
    if tower.kind != "towers":
        return None
    levels = game.roster.towers[tower.profile].levels  # from level 2 up
    if tower.level > len(levels):
        return None
    return levels[tower.level - 1]


def level_price(game: Game, tower: Building) -> int | None:
    """Return the gold that buys the next level now, or None if there is no next level."""
    level = next_level(game, tower)
    if level is None:
        return None
    missing_xp = max(0, level.xp - tower.xp)
    return GOLD_PER_XP * missing_xp


def level_working(game: Game, tower: Building) -> str:
    """Return the line that explains `level_price`. The tower must have a next level."""
    level = next_level(game, tower)
    assert level
    return f"{tower.xp} of {level.xp} XP earned, and {GOLD_PER_XP} gold for each that is missing"


def sale_price(game: Game, building: Building) -> int:
    return game.profile_of(building).price // 2


def spare_miniatures(game: Game, kind: str, profile: str) -> int | None:
    """Return how many more of a building could be placed, or None if there is no limit."""
    owned: int | None = game.roster.of(kind)[profile].models
    if owned is None:
        return None
    standing = [building.profile for building in game.buildings.values() if building.kind == kind]
    return max(0, owned - standing.count(profile))


def can_buy_anything(game: Game) -> bool:
    """Return whether any player has the gold for a building that is on sale, or for a level."""
    most_gold = max(player.gold for player in game.players.values())
    for kind in BUILDINGS:
        on_sale: Mapping[str, BuildingProfile] = game.roster.of(kind)
        for key in game.plan.profiles[kind]:
            if on_sale[key].price <= most_gold and spare_miniatures(game, kind, key) != 0:
                return True
    for building in game.buildings.values():
        price = level_price(game, building)
        if price is not None and price <= game.players[building.owner].gold:
            return True
    return False
