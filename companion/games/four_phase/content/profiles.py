"""Monsters, towers with their levels, traps and gates."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, Self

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
EffectKind = Literal["poison", "slow", "knock-down"]

BUILDINGS: tuple[BuildingKind, ...] = ("towers", "traps", "gates")
KINDS: tuple[Kind, ...] = ("monsters", *BUILDINGS)
EFFECTS: tuple[EffectKind, ...] = ("poison", "slow", "knock-down")
ELEMENTS = ("fire", "ice", "poison", "lightning")
MOST_LEVELS = 10
GOLD_PER_XP = 5


class Range(NamedTuple):
    least: int
    most: int


CHART = Range(1, 10)
RANGES = {
    **dict.fromkeys(("attack", "strength", "defence", "toughness"), CHART),
    **dict.fromkeys(("move", "range"), Range(1, 96)),
    **dict.fromkeys(("wounds", "xp"), Range(1, 999)),
    "resistance": Range(0, 6),
    "modifier": Range(-9, 9),
    "gold": Range(0, 9_999),
    "power": Range(1, limits.WAVE_POWER),
    "price": Range(1, 9_999),
    "attacks": Range(1, 20),
    "amount": Range(1, 10),
    "difficulty": Range(1, 6),
    "gain": Range(0, 24),
}


def _within(stat: str) -> BeforeValidator:
    least, most = RANGES[stat]

    def check(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise BadInput(
                f"{stat} must be a whole number from {least:,} to {most:,}, not {value!r:.40}"
            )
        return value

    return BeforeValidator(check)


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
    AfterValidator(lambda given: {element: n for element, n in given.items() if n}),
]


class MonsterProfile(MiniatureProfile):
    move: Annotated[int, _within("move")] = 6
    defence: Annotated[int, _within("defence")] = 3
    toughness: Toughness = 3
    wounds: Wounds = 1
    strength: Strength = 3
    resistance: Annotated[int, _within("resistance")] = 2
    elements: Modifiers = Field(default_factory=dict)
    gold: Annotated[int, _within("gold")] = 2
    power: Annotated[int, _within("power")] = 1
    models: Count | None = None
    icon: Icon = "walker"
    colour: Colour = "orange"
    note: Note = ""


class Effect(Frozen):
    kind: Annotated[EffectKind, one_of("effect", EFFECTS)]
    amount: Annotated[int, _within("amount")] = 1  # poison's strength, or inches of slowing
    difficulty: Annotated[int, _within("difficulty")] = 3

    @property
    def force(self) -> int:
        return 1 if self.kind == "knock-down" else self.amount


class Splash(Frozen):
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
        return {stat: gain for stat, gain in self if stat != "xp" and gain}


class TowerProfile(MiniatureProfile):
    price: Price = 20
    range: Inches = 12
    area: StrictBool = False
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
        for number, level in enumerate(self.levels, 2):
            for stat in level.gains:
                if stat not in self.improvable:
                    raise BadInput(f"level {number} improves {stat}, which this tower cannot use")
        if (effect := self.at(self.top_level).effect) and effect.difficulty > 6:
            raise BadInput("difficulty must stay from 1 to 6 at every level")
        return self

    @property
    def top_level(self) -> int:
        return len(self.levels) + 1

    @property
    def improvable(self) -> list[str]:
        stats = ["range", *["attacks"] * (not self.area), "attack", "strength"]
        if self.splash:
            stats += ["splash_range", "splash_attack", "splash_strength"]
        if self.effect:
            stats += [*["effect_amount"] * (self.effect.kind != "knock-down"), "effect_difficulty"]
        return stats

    def at(self, level: int) -> "TowerProfile":
        """Its stats at that level. They may pass 10, since the chart holds there too."""
        return self if level < 2 or not self.levels else self._improved[: level - 1][-1]

    @derived
    def _improved(self) -> list["TowerProfile"]:
        changes: dict[str, Any] = {}
        improved = []
        for step in self.levels:
            for stat, gain in step.gains.items():
                part, _, inner = stat.partition("_")
                held = changes.get(part, getattr(self, part))
                changes[part] = (
                    held.replace(**{inner: getattr(held, inner) + gain}) if inner else held + gain
                )
            improved.append(self.replace(**changes))
        return improved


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


Arms = TowerProfile | TrapProfile
BuildingProfile = TowerProfile | TrapProfile | GateProfile
Profile = MonsterProfile | BuildingProfile
PROFILE_TYPES: dict[Kind, type[Profile]] = {
    "monsters": MonsterProfile,
    "towers": TowerProfile,
    "traps": TrapProfile,
    "gates": GateProfile,
}


class Roster(BaseRoster):
    kinds = KINDS

    monsters: dict[Id, MonsterProfile] = {}
    towers: dict[Id, TowerProfile] = {}
    traps: dict[Id, TrapProfile] = {}
    gates: dict[Id, GateProfile] = {}

    def candidates(self, among: Iterable[str]) -> list[Candidate]:
        monsters = ((key, self.monsters[key]) for key in among)
        return [Candidate(key, m.name, m.power, m.models) for key, m in monsters]

    def power(self, wave: Iterable[str]) -> int:
        return sum(self.monsters[key].power for key in wave)


def chart(attacker: int, defender: int) -> int:
    """The d6 roll needed, or more.

    >>> chart(3, 3), chart(1, 10), chart(10, 1)
    (3, 6, 2)
    """
    return max(2, min(6, 3 + defender - attacker))
