"""House rules, scenarios and packs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.defence.scenario import DefencePack, WaveScenario
from companion.defence.waves import Candidate
from companion.engine.errors import BadInput
from companion.engine.merging import Ids, Merger, follow
from companion.engine.model import Count, Frozen, Positive
from companion.engine.packs import Id, Item
from companion.engine.reference import Switch
from companion.engine.words import count, unknown
from companion.games.point_buy.content.profiles import CreepProfile, Roster, TowerProfile
from companion.games.point_buy.content.variant import Variant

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
    lives: Positive = 10  # or flags
    points: Count = 60
    # Above 0, the starting points are this many d6 plus the cheapest tower.
    points_dice: Annotated[int, Field(ge=0, le=MOST_STARTING_DICE, strict=True)] = 0
    # The profiles on sale and in rolled waves. None is all that the pack has.
    towers: tuple[str, ...] | None = None
    creeps: tuple[str, ...] | None = None
    rules: HouseRules = HouseRules()
    variant: Variant = Variant()

    def relinked(self, towers: Ids, creeps: Ids) -> Self:
        return self.replace(
            towers=self.towers and follow(self.towers, towers),
            creeps=self.creeps and follow(self.creeps, creeps),
            waves=tuple(follow(wave, creeps) for wave in self.waves),
            variant=self.variant.relinked(creeps),
        )

    def check(self, roster: Roster) -> None:
        named = [*(self.creeps or ()), *(key for wave in self.waves for key in wave)]
        named += [key for path in self.variant.paths for key in path.creeps]
        for kind, keys, known in (
            ("tower", self.towers or (), roster.towers.keys()),
            ("creep", named, roster.creeps.keys()),
        ):
            for key in keys:
                if key not in known:
                    raise BadInput(f"scenario {self.name!r}: {unknown(kind, key, known)}")
        self.check_power(lambda key: roster.creeps[key].value)


class Pack(DefencePack, Roster):
    game = "point-buy"

    scenarios: dict[Id, Scenario] = {}

    @model_validator(mode="after")
    def _scenarios_fit(self) -> Self:
        for scenario in self.scenarios.values():
            scenario.check(self)
        return self

    def list_scenarios(self) -> Mapping[str, Scenario]:
        return self.scenarios

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.creeps)

    def counts(self) -> Mapping[str, int]:
        return {
            "tower": len(self.towers),
            "creep": len(self.creeps),
            "scenario": len(self.scenarios),
        }

    def items(self) -> Sequence[Item]:
        return [
            *(
                _item("tower", t, t.cost, t.replace(stated_cost=None).cost)
                for t in self.towers.values()
            ),
            *(
                _item("creep", c, c.value, c.replace(stated_value=None).value)
                for c in self.creeps.values()
            ),
        ]

    def pinned(self) -> Self:
        return self.replace(scenarios={key: self._pin(s) for key, s in self.scenarios.items()})

    def _pin(self, scenario: Scenario) -> Scenario:
        return scenario.replace(
            towers=tuple(self.towers) if scenario.towers is None else scenario.towers,
            creeps=tuple(self.creeps) if scenario.creeps is None else scenario.creeps,
        )

    def merged(self, theirs: Self, merger: Merger) -> Self:
        towers, tower_ids = merger.add(
            self.towers, theirs.towers, lambda t: t.upgrades, lambda t, ids: [t.relinked(ids)]
        )
        creeps, creep_ids = merger.add(
            self.creeps, theirs.creeps, lambda c: c.children, lambda c, ids: [c.relinked(ids)]
        )

        def relink(scenario: Scenario, _: Ids) -> list[Scenario]:
            forms = [s.relinked(tower_ids, creep_ids) for s in (theirs._pin(scenario), scenario)]
            alone = (len(towers), len(creeps)) == (len(theirs.towers), len(theirs.creeps))
            return forms[::-1] if alone else forms

        scenarios, _ = merger.add(self.scenarios, theirs.scenarios, relink=relink)
        fields = {"towers": towers, "creeps": creeps, "scenarios": scenarios}
        return self.model_validate({**dict(self), **fields})


def _item(kind: str, profile: TowerProfile | CreepProfile, price: int, computed: int) -> Item:
    models, stated = profile.models, price != computed
    remarks = [f"stated; its options come to {computed}"] * stated
    remarks += [] if models is None else [count(models, "model")]
    facts = {"cost" if kind == "tower" else "value": price, "models": models, "stated": stated}
    price_tag = count(price, "point")
    return Item(kind, profile.name, profile.appearance, price_tag, remarks, facts)
