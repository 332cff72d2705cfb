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
FIGHTERS = ROLES[:4]
MOST_MULTIPLIER = 10
ROLE_ICONS = dict(zip(ROLES, ("sword", "sword", "shield", "shield", "wand"), strict=True))

_NUMBER = re.compile(r"[0-9]{1,9}(\.[0-9]{1,2}0*|/[1-9][0-9]?)?")


def figure(value: Fraction) -> str:
    """An exact number as people write it.

    >>> figure(Fraction(9, 2)), figure(Fraction(6)), figure(Fraction(7, 6)), figure(Fraction(-1, 4))
    ('4.5', '6', '7/6', '-0.25')
    """
    if 100 % value.denominator:
        return str(value)
    whole, hundredths = divmod(abs(int(value * 100)), 100)
    return "-" * (value < 0) + f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def _exact(value: object) -> Fraction:
    # A pack's 1.5 is read from its digits, so no float is ever multiplied.
    digits = str(value).strip()
    if not _NUMBER.fullmatch(digits):
        raise BadInput('a multiplier is a number such as 2, 1.5, 0.25 or "4/3"')
    return Fraction(digits)


def _multiplier(value: object) -> Fraction:
    if (exact := _exact(value)) > MOST_MULTIPLIER:
        raise BadInput(f"a multiplier is at most {MOST_MULTIPLIER}")
    return exact


Exact = Annotated[Fraction, PlainValidator(_exact), PlainSerializer(figure)]
Multiplier = Annotated[Fraction, PlainValidator(_multiplier), PlainSerializer(figure)]


def role_name(role: Role) -> str:
    return role.replace("_", " ").capitalize()


class Unit(Named):
    icon: Icon | None = None  # with none, its role's
    photo: Photo = ""


class Fighter(Unit):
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
        """The published multipliers, with each unit named after its role."""
        pairs = (("2", "1/2"), ("3/2", "1"), ("1/2", "2"), ("1", "3/2"))
        fighters = {
            role: {"name": role_name(role), "attack": attack, "defence": defence}
            for role, (attack, defence) in zip(FIGHTERS, pairs, strict=True)
        }
        return cls.model_validate({"name": name, "spellcaster": {"name": "Spellcaster"}} | fighters)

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
        unit: Unit = getattr(self, role)
        return unit

    def multiplier(self, role: Role, stat: Literal["attack", "defence"]) -> Fraction:
        """A spellcaster has none, which counts as 0."""
        return getattr(self.unit(role), stat, Fraction(0))


def as_typed(faction: Faction) -> dict[str, str]:
    """A form's fields: "name", "colour", each role's name, and such as "attacker_1.attack"."""
    typed = {"name": faction.name, "colour": faction.colour}
    typed |= {role: faction.unit(role).name for role in ROLES}
    typed |= {f"{role}.icon": faction.unit(role).icon or "" for role in ROLES}
    typed |= {f"{role}.photo": faction.unit(role).photo for role in ROLES}
    stats: tuple[Literal["attack", "defence"], ...] = ("attack", "defence")
    return typed | {f"{r}.{s}": figure(faction.multiplier(r, s)) for r in FIGHTERS for s in stats}


def from_typed(typed: Mapping[str, str]) -> Faction:
    """A refusal names the field."""

    def field(label: str, key: str, read: Callable[[str], object]) -> object:
        try:
            return read(typed[key])
        except BadInput as error:
            cause = str(error).rstrip(".")
            raise BadInput(f"{label}: {cause[0].lower()}{cause[1:]}.") from None

    def number(text: str) -> Fraction:
        # As a keyboard with a decimal comma gives it, or with no leading zero.
        digits = text.strip().replace(",", ".")
        return _multiplier("0" * digits.startswith(".") + digits)

    fields = {"name": field("Faction", "name", clean_name), "colour": typed["colour"]}
    for role in ROLES:
        unit = {"name": field(role_name(role), role, clean_name)}
        unit["icon"] = typed.get(f"{role}.icon") or None
        unit["photo"] = typed.get(f"{role}.photo", "")
        for stat in ("attack", "defence") * (role in FIGHTERS):
            unit[stat] = field(f"{role_name(role)}, {stat}", f"{role}.{stat}", number)
        fields[role] = unit
    return Faction.model_validate(fields)
