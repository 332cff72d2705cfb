"""House rules, scenarios and packs."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from companion.defence.scenario import DefencePack, WaveScenario
from companion.defence.waves import Candidate, Wave
from companion.engine.links import Ids
from companion.engine.model import Count, Frozen, Positive
from companion.engine.packs import BaseRoster, Id, Item
from companion.engine.reference import Switch
from companion.engine.words import count, some, tallied
from .options import names_of
from .profiles import Profile, Roster, TowerProfile, price_of
from .variant import Variant

MOST_STARTING_DICE = 20


class HouseRules(Frozen):
    income: Literal["round", "wave"] = "round"
    first_wave: Literal["after-building", "before-building"] = "after-building"
    statuses: Literal["any-hit", "damage"] = "any-hit"
    miniatures: Literal["wait", "fit"] = "wait"
    heading: Literal["marker", "random"] = "marker"


SWITCHES = (
    Switch(
        "income",
        "When do towers with income pay?",
        {"round": "After every defender turn", "wave": "Once, after each wave"},
    ),
    Switch(
        "first_wave",
        "When do you learn the first wave?",
        {"after-building": "After building", "before-building": "Before building, like the rest"},
    ),
    Switch(
        "statuses",
        "When do poison, stun and the like take hold?",
        {"any-hit": "On any hit", "damage": "Only when the hit does damage"},
    ),
    Switch(
        "miniatures",
        "What if a wave needs more miniatures than you own?",
        {"wait": "Creeps wait until one is free", "fit": "Roll waves to fit what you own"},
    ),
    Switch(
        "heading",
        "Which way do creeps move?",
        {"marker": "Towards the objective", "random": "In a random direction (d12 clock face)"},
    ),
)


class Scenario(WaveScenario):
    wave_kind = "creeps"

    lives: Positive = 10  # or flags
    points: Count = 60
    # Above 0, the starting points are this many d6 plus the cheapest tower.
    points_dice: Annotated[int, Field(ge=0, le=MOST_STARTING_DICE, strict=True)] = 0
    # The profiles on sale and in rolled waves. None is all that the pack has.
    towers: tuple[str, ...] | None = None
    creeps: tuple[str, ...] | None = None
    rules: HouseRules = HouseRules()
    variant: Variant = Variant()

    def named(self, kind: str) -> list[str]:
        paths = self.variant.paths if kind == "creeps" else ()
        return [*super().named(kind), *(key for path in paths for key in path.creeps)]

    def relinked(self, kind: str, ids: Ids) -> Self:
        variant = self.variant.relinked(ids) if kind == "creeps" else self.variant
        return super().relinked(kind, ids).replace(variant=variant)

    def check(self, roster: BaseRoster) -> None:
        super().check(roster)
        self.check_power(lambda key: roster.of("creeps")[key].value)


class Pack(DefencePack, Roster):
    game = "point-buy"

    scenarios: dict[Id, Scenario] = {}

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.creeps)

    def item(self, kind: str, profile: Profile) -> Item:
        if isinstance(profile, TowerProfile):
            fact, computed = "cost", profile.replace(stated_cost=None).cost
        else:
            fact, computed = "value", profile.replace(stated_value=None).value
        price, models = price_of(profile), profile.models
        stated = price != computed
        remarks = [f"stated; its options come to {computed}"] * stated
        remarks += [] if models is None else [count(models, "model")]
        facts = {fact: price, "models": models, "stated": stated}
        points, details = count(price, "point"), self._details(profile)
        return Item(kind, profile.name, profile.appearance, points, remarks, facts, details)

    def _details(self, profile: Profile) -> list[str]:
        if isinstance(profile, TowerProfile):
            upgrades = some([self.towers[key].name for key in profile.upgrades], 5)
            taken = names_of(profile.weapons + profile.abilities) or "No weapons"
            return [taken, *[f"Upgrades to {upgrades}"] * bool(upgrades)]
        stats = f'Health {profile.health}, move {profile.move}"'
        broods = [
            f"{kind.capitalize()}: {tallied(self.creeps[key].name for key in brood.units)}"
            for kind, brood in profile.broods.items()
        ]
        return [", ".join(filter(None, [stats, names_of(profile.traits)])), *broods]


def one_wave(wave: Wave, picked: Iterable[str], scale: int, rules: HouseRules) -> Scenario:
    """Playing on after it rolls from the picked creeps and the wave's own."""
    queue = tuple(creep.id for creep in wave.creeps)
    return Scenario(
        name=f"Wave of {wave.total}",
        waves=(queue,),
        creeps=tuple(sorted({*picked, *queue})),
        scale=scale,
        rules=rules.replace(first_wave="before-building"),  # the players have already seen it
    )
