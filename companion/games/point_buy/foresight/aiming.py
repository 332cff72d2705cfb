"""How the automatic player chooses a tower's target and weapon."""

from collections.abc import Sequence
from functools import lru_cache

from companion.defence.ground.board import Board
from ..content.catalogue import Aura, Weapon
from ..content.profiles import CreepProfile, TowerProfile
from ..rules import calculations
from ..rules.actions import Element, RollAttack
from ..rules.state import Creep, Game, Tower


class Aiming:
    """Chooses the shots of one game, and remembers what a hit does."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._weapons: dict[tuple[str, str], Weapon] = {}  # by the profile's id and the weapon's
        # By all that a hit depends on: both profiles, the weapon, whether it is close, and auras.
        self._hits: dict[tuple[str, str, str, bool, tuple[Aura, ...]], tuple[int, Element]] = {}

    def aim(self, game: Game, tower: Tower, creeps: Sequence[str]) -> RollAttack | None:
        """Return an attack on the first of these creeps that is in range and worth a shot.

        The creeps are listed with the most urgent first. Against groups, a blast may be aimed at
        a neighbour of that creep, so as to catch more.
        """
        weapons = calculations.shots_left(game, tower)
        if not weapons:
            return None
        for key in creeps:
            creep = game.creeps[key]
            if creep.statuses and _dies_at_next_tick(creep):
                continue
            attacks = []
            for weapon in weapons:
                if attack := self._useful_attack(game, tower, weapon, creep):
                    attacks.append(attack)
            if not attacks:
                continue
            best = attacks[0] if len(attacks) == 1 else _best_attack(game, tower, creep, attacks)
            if best.caught and game.rules.entry == "groups":
                return self._into_the_crowd(game, tower, best, creeps)
            return best
        return None

    def _into_the_crowd(
        self, game: Game, tower: Tower, attack: RollAttack, creeps: Sequence[str]
    ) -> RollAttack:
        """Return a blast aimed as far back as still catches its target, if that catches more."""
        hindmost = next((key for key in reversed(creeps) if key in attack.caught), None)
        if hindmost is None:
            return attack
        deeper = self._useful_attack(game, tower, attack.weapon, game.creeps[hindmost])
        if deeper and len(deeper.caught) > len(attack.caught):
            return deeper
        return attack

    def _useful_attack(
        self, game: Game, tower: Tower, weapon: str, creep: Creep
    ) -> RollAttack | None:
        """Return the attack with this weapon, or None if it is out of range or cannot hurt."""
        board = self._board
        stats = self._weapon(game, tower, weapon)
        if not board.covers(tower.id, creep.id, stats.range):
            return None
        close = bool(stats.close) and board.covers(tower.id, creep.id, stats.close)
        key = (tower.profile, creep.profile, weapon, close, creep.auras)
        if key not in self._hits:
            target = game.profile_of(creep)
            dealt = calculations.damage(game.profile_of(tower), weapon, target, creep.auras, close)
            self._hits[key] = (dealt.value, element_against(target))
        damage, element = self._hits[key]
        if "frozen" in creep.statuses:  # burning it would only cancel both
            element = "freeze"
        # Holding up a creep that it cannot hurt would only put off the end.
        if not (damage or _leaves_damage(game, game.profile_of(tower), element, creep)):
            return None
        caught = board.near(creep.id, stats.blast, among=game.creeps) if stats.blast else ()
        return _attack(tower.id, weapon, creep.id, close, element, caught)

    def _weapon(self, game: Game, tower: Tower, weapon: str) -> Weapon:
        key = (tower.profile, weapon)
        if key not in self._weapons:
            self._weapons[key] = game.profile_of(tower).weapon(weapon)
        return self._weapons[key]


def element_against(creep: CreepProfile) -> Element:
    """Return which of burn and freeze a tower that has both uses on a fresh creep."""
    return "freeze" if creep.has("immune-burn") else "burn"


def _dies_at_next_tick(creep: Creep) -> bool:
    return creep.health <= sum(held.kind.damage for held in creep.statuses.values())


def _leaves_damage(game: Game, tower: TowerProfile, element: Element, creep: Creep) -> bool:
    """Return whether a hit that does no damage would leave a status that does."""
    profile = game.profile_of(creep)
    return any(
        status.damage and calculations.landing_of(status, profile, creep) == "landed"
        for status in calculations.statuses_of_hit(tower, element, 0, game.rules)
    )


def _best_attack(game: Game, tower: Tower, creep: Creep, attacks: list[RollAttack]) -> RollAttack:
    """Choose melee or range, whichever would do more this turn, and then the shortest range."""
    profile = game.profile_of(tower)
    shots = calculations.shots_left(game, tower)
    worth = {"melee": 0, "ranged": 0}

    def manner(attack: RollAttack) -> str:
        return "melee" if profile.weapon(attack.weapon).melee else "ranged"

    for attack in attacks:
        damage = calculations.damage(
            profile, attack.weapon, game.profile_of(creep), creep.auras, attack.close
        )
        need = calculations.need(game, tower, attack.weapon, creep).value
        faces_that_hit = 7 - need  # of a d6: 4+ hits on three
        worth[manner(attack)] += shots[attack.weapon] * damage.value * faces_that_hit
    return min(
        attacks, key=lambda attack: (-worth[manner(attack)], profile.weapon(attack.weapon).range)
    )


@lru_cache(maxsize=16_384)  # ids recur from game to game
def _attack(
    tower: str, weapon: str, target: str, close: bool, element: Element, caught: tuple[str, ...]
) -> RollAttack:
    """Return the action for a shot. It is cached, since a forecast makes very many."""
    return RollAttack(
        tower=tower, weapon=weapon, target=target, close=close, element=element, caught=caught
    )
