"""A faction: four fighters with their multipliers, and a spellcaster."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Literal, Self, get_args

from pydantic import PlainSerializer, PlainValidator

from companion.engine.content.appearance import Appearance, Colour, Icon, Photo
from companion.engine.content.links import Linked
from companion.engine.errors import BadInput
from companion.engine.model import Named, clean_name

Role = Literal["attacker_1", "attacker_2", "defender_1", "defender_2", "spellcaster"]
ROLES: tuple[Role, ...] = get_args(Role)
FIGHTERS: tuple[Role, ...] = ("attacker_1", "attacker_2", "defender_1", "defender_2")
Stat = Literal["attack", "defence"]
STATS: tuple[Stat, ...] = get_args(Stat)
MOST_MULTIPLIER = 10
ROLE_ICONS: dict[Role, str] = {
    "attacker_1": "sword",
    "attacker_2": "sword",
    "defender_1": "shield",
    "defender_2": "shield",
    "spellcaster": "wand",
}

# A whole number, a decimal of up to two places, or a fraction over at most 99.
_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,2}0*|/[1-9][0-9]?)?")


def figure(value: Fraction) -> str:
    """Return an exact number as people write it: in up to two decimals, or else as a fraction.

    >>> figure(Fraction(9, 2)), figure(Fraction(6)), figure(Fraction(7, 6)), figure(Fraction(-1, 4))
    ('4.5', '6', '7/6', '-0.25')
    """
    if 100 % value.denominator != 0:
        return str(value)
    whole, hundredths = divmod(abs(int(value * 100)), 100)
    digits = f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")
    return f"-{digits}" if value < 0 else digits


def _read_exact(value: object) -> Fraction:
    # A pack's 1.5 is read from its digits, so no float is ever multiplied.
    digits = str(value).strip()
    if not _NUMBER.fullmatch(digits):
        raise BadInput('a multiplier is a number such as 2, 1.5, 0.25 or "4/3"')
    return Fraction(digits)


def _read_multiplier(value: object) -> Fraction:
    exact = _read_exact(value)
    if exact > MOST_MULTIPLIER:
        raise BadInput(f"a multiplier is at most {MOST_MULTIPLIER}")
    return exact


Exact = Annotated[Fraction, PlainValidator(_read_exact), PlainSerializer(figure)]
Multiplier = Annotated[Fraction, PlainValidator(_read_multiplier), PlainSerializer(figure)]


def role_name(role: Role) -> str:
    """Return a role as it is shown, such as "Attacker 1"."""
    return role.replace("_", " ").capitalize()


class Unit(Named):
    icon: Icon | None = None  # None means the usual icon of its role
    photo: Photo = ""


class Fighter(Unit):
    """An attacker or a defender. The beads that it spends are multiplied by these figures."""

    attack: Multiplier
    defence: Multiplier


class Faction(Linked):
    colour: Colour = "grey"
    attacker_1: Fighter
    attacker_2: Fighter
    defender_1: Fighter
    defender_2: Fighter
    spellcaster: Unit

    @classmethod
    def standard(cls, name: str) -> Self:
        """Return a faction with the published multipliers, and units named after their roles."""
        return cls(
            name=name,
            attacker_1=Fighter(name="Attacker 1", attack=Fraction(2), defence=Fraction(1, 2)),
            attacker_2=Fighter(name="Attacker 2", attack=Fraction(3, 2), defence=Fraction(1)),
            defender_1=Fighter(name="Defender 1", attack=Fraction(1, 2), defence=Fraction(2)),
            defender_2=Fighter(name="Defender 2", attack=Fraction(1), defence=Fraction(3, 2)),
            spellcaster=Unit(name="Spellcaster"),
        )

    @property
    def appearance(self) -> Appearance:
        return Appearance("flag", self.colour)

    @property
    def appearances(self) -> list[Appearance]:
        return [self.appearance_of(role) for role in ROLES]

    def appearance_of(self, role: Role) -> Appearance:
        unit = self.unit(role)
        return Appearance(unit.icon or ROLE_ICONS[role], self.colour, unit.photo)

    def unit(self, role: Role) -> Unit:
        match role:
            case "attacker_1":
                return self.attacker_1
            case "attacker_2":
                return self.attacker_2
            case "defender_1":
                return self.defender_1
            case "defender_2":
                return self.defender_2
            case "spellcaster":
                return self.spellcaster

    def multiplier(self, role: Role, stat: Stat) -> Fraction:
        """Return a unit's multiplier without boosts. A spellcaster has none, which counts as 0."""
        unit = self.unit(role)
        if not isinstance(unit, Fighter):
            return Fraction(0)
        return unit.attack if stat == "attack" else unit.defence


def as_typed(faction: Faction) -> dict[str, str]:
    """Return a faction as the texts of its form, which is also how a draft stores it.

    The keys are "name" and "colour" for the faction. Each unit has its role as the key of its name,
    and keys like "attacker_1.icon", "attacker_1.photo" and "attacker_1.attack" for the rest.
    """
    typed = {"name": faction.name, "colour": faction.colour}
    typed |= {role: faction.unit(role).name for role in ROLES}
    typed |= {f"{role}.icon": faction.unit(role).icon or "" for role in ROLES}
    typed |= {f"{role}.photo": faction.unit(role).photo for role in ROLES}
    for role in FIGHTERS:
        for stat in STATS:
            typed[f"{role}.{stat}"] = figure(faction.multiplier(role, stat))
    return typed


def from_typed(typed: Mapping[str, str]) -> Faction:
    """Return the faction that a form's texts describe, or raise BadInput naming the field."""
    fields = {"name": _read_field("Faction", typed["name"], clean_name), "colour": typed["colour"]}
    for role in ROLES:
        unit = {
            "name": _read_field(role_name(role), typed[role], clean_name),
            "icon": typed.get(f"{role}.icon") or None,
            "photo": typed.get(f"{role}.photo", ""),
        }
        if role in FIGHTERS:
            for stat in STATS:
                label = f"{role_name(role)}, {stat}"
                unit[stat] = _read_field(label, typed[f"{role}.{stat}"], _read_typed_multiplier)
        fields[role] = unit
    return Faction.model_validate(fields)


def _read_field(label: str, text: str, read: Callable[[str], object]) -> object:
    """Return `read(text)`. If that fails, put the field's label in front of the cause."""
    try:
        return read(text)
    except BadInput as error:
        cause = str(error).rstrip(".")
        raise BadInput(f"{label}: {cause[0].lower()}{cause[1:]}.") from None


def _read_typed_multiplier(text: str) -> Fraction:
    """Read a multiplier that may have a decimal comma, or no zero before its point."""
    digits = text.strip().replace(",", ".")
    if digits.startswith("."):
        digits = f"0{digits}"
    return _read_multiplier(digits)
