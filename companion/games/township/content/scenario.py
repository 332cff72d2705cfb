"""House rules, scenarios and packs."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator

from companion.engine import limits
from companion.engine.content.lending import Lender, PlainUnit
from companion.engine.content.packs import BasePack, BaseRoster, BaseScenario, Id, Item
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Frozen
from companion.engine.reference import Switch
from companion.engine.rules.abacus import RAINBOW, RowColours
from .factions import ROLES, Faction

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
        self.require("faction", keys, known)
        if len(keys) != 2 or keys[0] == keys[1]:
            raise BadInput(f"Scenario {self.name!r} needs two different factions.")
        return keys

    def chosen(self, roster: BaseRoster, kind: str) -> tuple[str, ...]:
        return self.sides(roster.of(kind))

    def check(self, roster: BaseRoster) -> None:
        self.sides(roster.of("factions"))


class Pack(BasePack, Lender):
    game = "township"
    kinds = ("factions",)

    factions: dict[Id, Faction] = {}
    scenarios: dict[Id, Scenario] = {}

    def check_size(self) -> None:
        if len(self.factions) > (most := limits.PROFILES // len(ROLES)):
            raise OverLimit(f"A pack can hold at most {most:,} factions.")

    def item(self, kind: str, profile: Faction) -> Item:
        names = [profile.unit(role).name for role in ROLES]
        return Item(kind, profile.name, profile.appearance, "5 units", names, {"units": names})

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        for key, faction in self.factions.items():
            for role in ROLES:
                name = faction.unit(role).name
                yield (
                    f"{key}/{role}",
                    PlainUnit.looking(faction.appearance_of(role), name, health=1),
                )

    def scenario_forms(
        self, source: BaseRoster, written: BaseScenario, pinned: BaseScenario
    ) -> list[BaseScenario]:
        """It may leave its factions unnamed only while they are still the first two."""
        same = pinned.named("factions") == list(self.factions)[:2]
        return [written, pinned] if same else [pinned]

    def without_profile(self, kind: str, key: str) -> Self:
        """Delete a faction. The scenarios in which it plays go with it."""
        scenarios = self.pinned().scenarios.items()
        return self.replace(
            factions={k: faction for k, faction in self.factions.items() if k != key},
            scenarios={k: s for k, s in scenarios if key not in (s.factions or ())},
        )
