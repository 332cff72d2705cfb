"""Monsters, towers with their levels, traps and gates.

A profile is the stats of one kind of miniature. Its `models` is how many such miniatures are
owned, or None if they are not counted, in which case there is no limit.
"""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.content.appearance import BaseProfile, Colour, Icon
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.content.packs import BaseRoster, Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Count, Frozen, Note, derived, one_of

BuildingKind = Literal["towers", "traps", "gates"]
Kind = Literal["monsters", "towers", "traps", "gates"]
# The key of a `Status` in `effects.STATUSES`. That module says how the types for effects relate.
EffectKind = Literal["poison", "slow", "knock-down"]

BUILDINGS: tuple[BuildingKind, ...] = ("towers", "traps", "gates")
KINDS: tuple[Kind, ...] = ("monsters", *BUILDINGS)
EFFECTS: tuple[EffectKind, ...] = ("poison", "slow", "knock-down")
ELEMENTS = ("fire", "ice", "poison", "lightning")
MOST_LEVELS = 10
GOLD_PER_XP = 5  # what a bought level costs, for each XP that the tower lacks
LONGEST_RUN = 24  # the most inches of road on which a one-use trap hits monsters


class Range(NamedTuple):
    """The values that a stat may take, both ends included."""

    least: int
    most: int


CHART = Range(1, 10)  # for the stats that are compared on the attack chart
RANGES = {
    "attack": CHART,
    "strength": CHART,
    "defence": CHART,
    "toughness": CHART,
    "move": Range(1, 96),
    "range": Range(1, 96),
    "wounds": Range(1, 999),
    "xp": Range(1, 999),
    "resistance": Range(0, 6),
    "modifier": Range(-9, 9),
    "gold": Range(0, 9_999),
    "power": Range(1, limits.WAVE_POWER),
    "price": Range(1, 9_999),
    "attacks": Range(1, 20),
    "amount": Range(1, 10),
    "difficulty": Range(1, 6),
    "gain": Range(0, 24),  # what one level adds to one stat
}


def _within(stat: str) -> BeforeValidator:
    """Return a validator that accepts only a whole number in this stat's range."""
    least, most = RANGES[stat]

    def check(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise BadInput(
                f"{stat} must be a whole number from {least:,} to {most:,}, not {value!r:.40}"
            )
        return value

    return BeforeValidator(check)


def _without_zeros(modifiers: dict[str, int]) -> dict[str, int]:
    return {element: modifier for element, modifier in modifiers.items() if modifier != 0}


Element = Annotated[str, one_of("element", ELEMENTS)]
Attack = Annotated[int, _within("attack")]
Strength = Annotated[int, _within("strength")]
Toughness = Annotated[int, _within("toughness")]
Wounds = Annotated[int, _within("wounds")]
Inches = Annotated[int, _within("range")]
Price = Annotated[int, _within("price")]
Gain = Annotated[int, _within("gain")]
Modifiers = Annotated[
    dict[Element, Annotated[int, _within("modifier")]],
    AfterValidator(_without_zeros),
]


class MonsterProfile(MiniatureProfile):
    move: Annotated[int, _within("move")] = 6
    defence: Annotated[int, _within("defence")] = 3
    toughness: Toughness = 3
    wounds: Wounds = 1
    strength: Strength = 3
    resistance: Annotated[int, _within("resistance")] = 2  # an effect ends on this roll or less
    elements: Modifiers = Field(default_factory=dict)  # added to toughness or defence, by element
    gold: Annotated[int, _within("gold")] = 2  # paid for killing it
    power: Annotated[int, _within("power")] = 1  # how much of a rolled wave's power it uses up
    models: Count | None = None
    icon: Icon = "walker"
    colour: Colour = "orange"
    note: Note = ""


class Effect(Frozen):
    """The status that a building's hit may inflict. It lands on a d6 at or under `difficulty`."""

    kind: Annotated[EffectKind, one_of("effect", EFFECTS)]
    amount: Annotated[int, _within("amount")] = 1  # poison's strength, or inches of slowing
    difficulty: Annotated[int, _within("difficulty")] = 3

    @property
    def force(self) -> int:
        """The amount that a monster is marked with. Knock-down has no degrees, so it is 1."""
        return 1 if self.kind == "knock-down" else self.amount


class Splash(Frozen):
    """A further attack, on the monsters within range of a target that was hit."""

    range: Inches = 2
    attack: Attack = 3
    strength: Strength = 3


class Level(Frozen):
    """The XP that a level needs, and what it adds to the level before."""

    xp: Annotated[int, _within("xp")] = 10
    range: Gain = 0
    attacks: Gain = 0
    attack: Gain = 0
    strength: Gain = 0
    splash_range: Gain = 0
    splash_attack: Gain = 0
    splash_strength: Gain = 0
    effect_amount: Gain = 0
    effect_difficulty: Gain = 0

    @property
    def gains(self) -> dict[str, int]:
        """What it adds, by stat. Stats that it leaves alone are left out."""
        return {stat: gain for stat, gain in self if stat != "xp" and gain}


class TowerProfile(MiniatureProfile):
    price: Price = 20
    range: Inches = 12
    area: StrictBool = False  # it attacks every monster in range once
    attacks: Annotated[int, _within("attacks")] = 1
    attack: Attack = 3
    strength: Strength = 3
    element: Element | None = None
    splash: Splash | None = None
    effect: Effect | None = None
    levels: tuple[Level, ...] = ()  # from level 2 up
    models: Count | None = None
    icon: Icon = "tower"
    colour: Colour = "blue"
    note: Note = ""

    @model_validator(mode="after")
    def _levels_fit(self) -> Self:
        if self.area and self.attacks > 1:
            raise BadInput("an area tower makes one attack on each monster, so attacks must be 1")
        if self.top_level > MOST_LEVELS:
            raise OverLimit(f"a tower can have at most {MOST_LEVELS} levels")
        for number, level in enumerate(self.levels, start=2):
            for stat in level.gains:
                if stat not in self.improvable:
                    raise BadInput(f"level {number} improves {stat}, which this tower cannot use")
        top_effect = self.at(self.top_level).effect
        if top_effect and top_effect.difficulty > 6:
            raise BadInput("difficulty must stay from 1 to 6 at every level")
        return self

    @property
    def top_level(self) -> int:
        return len(self.levels) + 1

    @property
    def improvable(self) -> list[str]:
        """The fields of `Level` that this tower can use."""
        stats = ["range"]
        if not self.area:
            stats.append("attacks")
        stats += ["attack", "strength"]
        if self.splash:
            stats += ["splash_range", "splash_attack", "splash_strength"]
        if self.effect:
            if self.effect.kind != "knock-down":
                stats.append("effect_amount")
            stats.append("effect_difficulty")
        return stats

    def at(self, level: int) -> "TowerProfile":
        """Return the tower with its stats at that level, or at its top level if that is lower.

        Levels may raise a stat above 10. The attack chart's formula works for such values too.
        """
        if level < 2 or not self.levels:
            return self
        return self._from_level_two[min(level, self.top_level) - 2]

    @derived
    def _from_level_two(self) -> list["TowerProfile"]:
        """The tower at each level above the first."""
        towers = []
        tower = self
        for level in self.levels:
            tower = tower._improved_by(level)
            towers.append(tower)
        return towers

    def _improved_by(self, level: Level) -> Self:
        splash = self.splash
        if splash:
            splash = splash.replace(
                range=splash.range + level.splash_range,
                attack=splash.attack + level.splash_attack,
                strength=splash.strength + level.splash_strength,
            )
        effect = self.effect
        if effect:
            effect = effect.replace(
                amount=effect.amount + level.effect_amount,
                difficulty=effect.difficulty + level.effect_difficulty,
            )
        return self.replace(
            range=self.range + level.range,
            attacks=self.attacks + level.attacks,
            attack=self.attack + level.attack,
            strength=self.strength + level.strength,
            splash=splash,
            effect=effect,
        )


class TrapProfile(BaseProfile):
    price: Price = 15
    strength: Strength = 3
    element: Element | None = None
    effect: Effect | None = None
    once: StrictBool = False  # otherwise it fires on every crossing, and stays
    models: Count | None = None
    icon: Icon = "flame"
    colour: Colour = "red"
    note: Note = ""


class GateProfile(BaseProfile):
    price: Price = 15
    toughness: Toughness = 5
    wounds: Wounds = 3
    models: Count | None = None
    icon: Icon = "shield"
    colour: Colour = "brown"
    note: Note = ""


Arms = TowerProfile | TrapProfile  # the buildings that attack
BuildingProfile = TowerProfile | TrapProfile | GateProfile
Profile = MonsterProfile | BuildingProfile
PROFILE_TYPES: dict[Kind, type[Profile]] = {
    "monsters": MonsterProfile,
    "towers": TowerProfile,
    "traps": TrapProfile,
    "gates": GateProfile,
}


class Roster(BaseRoster):
    """The profiles of each kind, by id."""

    kinds = KINDS

    monsters: dict[Id, MonsterProfile] = {}
    towers: dict[Id, TowerProfile] = {}
    traps: dict[Id, TrapProfile] = {}
    gates: dict[Id, GateProfile] = {}

    def candidates(self, monster_ids: Iterable[str]) -> list[Candidate]:
        """Return the monsters with these ids, as the wave roller takes them."""
        candidates = []
        for key in monster_ids:
            monster = self.monsters[key]
            candidates.append(Candidate(key, monster.name, monster.power, monster.models))
        return candidates

    def power(self, wave: Iterable[str]) -> int:
        """Return the total power of the monsters with these ids."""
        return sum(self.monsters[key].power for key in wave)


def chart(attacker: int, defender: int) -> int:
    """Return the least d6 roll with which the attacker's stat beats the defender's.

    >>> chart(3, 3), chart(1, 10), chart(10, 1)
    (3, 6, 2)
    """
    return max(2, min(6, 3 + defender - attacker))
