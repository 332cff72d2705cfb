"""House rules, scenarios and packs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.merging import Ids, Merger, follow
from companion.engine.model import Frozen
from companion.engine.packs import BasePack, BaseScenario, Id, Item
from companion.engine.reference import Switch
from companion.engine.words import unknown
from companion.games.township.content.abacus import RAINBOW, RowColours
from companion.games.township.content.factions import ROLES, Faction

MOST_ROW_BEADS = 99
MOST_STARTING_ROLLS = 30


def _row_beads(value: object) -> object:
    if value != "unlimited" and not (type(value) is int and 1 <= value <= MOST_ROW_BEADS):
        raise BadInput(f'a row holds from 1 to {MOST_ROW_BEADS} beads, or "unlimited"')
    return value


class HouseRules(Frozen):
    row_beads: Annotated[int | Literal["unlimited"], PlainValidator(_row_beads)] = 10
    starting_rolls: Annotated[int, Field(ge=0, le=MOST_STARTING_ROLLS, strict=True)] = 0
    halves: Literal["up", "down"] = "up"
    duplicates: Literal["roll-again", "stand"] = "roll-again"
    positioning: Literal["free", "paid"] = "free"
    combat: Literal["multiply", "tie-break"] = "multiply"
    revival: Literal["kill-counts", "kill-taken-back"] = "kill-counts"


SWITCHES = (
    Switch(
        "halves", "Which way does an exact half round in a trade?", {"up": "Up", "down": "Down"}
    ),
    Switch(
        "duplicates",
        "What if a target position comes up twice?",
        {"roll-again": "Roll it again", "stand": "It stands, as one target"},
    ),
    Switch(
        "positioning",
        "What do the three positioning actions cost?",
        {"free": "Nothing", "paid": "One L4 bead each"},
    ),
    Switch(
        "combat",
        "How are attack and defence compared?",
        {"multiply": "Beads times multiplier", "tie-break": "Beads first; multipliers break a tie"},
    ),
    Switch(
        "revival",
        "What happens to the kill when a unit is revived?",
        {"kill-counts": "It still counts", "kill-taken-back": "It is taken back"},
    ),
)


class Scenario(BaseScenario):
    # The two that play. None is the pack's first two.
    factions: tuple[str, ...] | None = None
    kills: Literal[4, 5] = 4
    colours: RowColours = RAINBOW
    rules: HouseRules = HouseRules()

    def sides(self, known: Mapping[str, Faction]) -> tuple[str, ...]:
        keys = tuple(known)[:2] if self.factions is None else self.factions
        for key in keys:
            if key not in known:
                raise BadInput(f"scenario {self.name!r}: {unknown('faction', key, known)}")
        if len(keys) != 2 or keys[0] == keys[1]:
            raise BadInput(f"Scenario {self.name!r} needs two different factions.")
        return keys


class Pack(BasePack):
    game = "township"

    factions: dict[Id, Faction] = {}
    scenarios: dict[Id, Scenario] = {}

    @model_validator(mode="after")
    def _scenarios_fit(self) -> Self:
        if len(self.factions) > (most := limits.PROFILES // len(ROLES)):
            raise OverLimit(f"A pack can hold at most {most:,} factions.")
        for scenario in self.scenarios.values():
            scenario.sides(self.factions)
        return self

    def list_scenarios(self) -> Mapping[str, Scenario]:
        return self.scenarios

    def counts(self) -> Mapping[str, int]:
        return {"faction": len(self.factions), "scenario": len(self.scenarios)}

    def items(self) -> Sequence[Item]:
        def item(faction: Faction) -> Item:
            names = [faction.unit(role).name for role in ROLES]
            facts = {"units": names}
            return Item("faction", faction.name, faction.appearance, "5 units", names, facts)

        return [item(faction) for faction in self.factions.values()]

    def pinned(self) -> Self:
        pins = {k: s.replace(factions=s.sides(self.factions)) for k, s in self.scenarios.items()}
        return self.replace(scenarios=pins)

    def merged(self, theirs: Self, merger: Merger) -> Self:
        factions, ids = merger.add(self.factions, theirs.factions)

        def relink(scenario: Scenario, _: Ids) -> list[Scenario]:
            sides = follow(scenario.sides(theirs.factions), ids)
            as_it_was = scenario.factions is None and sides == tuple(factions)[:2]
            return [scenario] * as_it_was + [scenario.replace(factions=sides)]

        scenarios, _ = merger.add(self.scenarios, theirs.scenarios, relink=relink)
        return self.model_validate({**dict(self), "factions": factions, "scenarios": scenarios})

    def without(self, faction: str) -> Self:
        """The scenarios in which it plays go with it."""
        scenarios = self.pinned().scenarios.items()
        return self.replace(
            factions={key: other for key, other in self.factions.items() if key != faction},
            scenarios={key: s for key, s in scenarios if faction not in (s.factions or ())},
        )
