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


def _check_row_beads(value: object) -> object:
    is_a_size = type(value) is int and 1 <= value <= MOST_ROW_BEADS
    if not is_a_size and value != "unlimited":
        raise BadInput(f'a row holds from 1 to {MOST_ROW_BEADS} beads, or "unlimited"')
    return value


class HouseRules(Frozen):
    """The choices that the published rules leave open. `SWITCHES` explains the last five."""

    row_beads: Annotated[int | Literal["unlimited"], PlainValidator(_check_row_beads)] = 10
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
    # The keys of the two factions that play. None means the pack's first two.
    factions: tuple[str, ...] | None = None
    kills: Literal[4, 5] = 4  # how many win the game
    colours: RowColours = RAINBOW
    rules: HouseRules = HouseRules()

    def sides(self, known: Mapping[str, Faction]) -> tuple[str, ...]:
        """Return the keys of the two factions that play. Raise BadInput if `known` lacks one."""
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
        most = limits.PROFILES // len(ROLES)
        if len(self.factions) > most:
            raise OverLimit(f"A pack can hold at most {most:,} factions.")

    def item(self, kind: str, profile: Faction) -> Item:
        names = [profile.unit(role).name for role in ROLES]
        return Item(kind, profile.name, profile.appearance, "5 units", names, {"units": names})

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        """Yield every unit with its key, for other games to borrow. A unit has one life."""
        for key, faction in self.factions.items():
            for role in ROLES:
                name = faction.unit(role).name
                unit = PlainUnit.looking(faction.appearance_of(role), name, health=1)
                yield f"{key}/{role}", unit

    def scenario_forms(
        self, source: BaseRoster, written: BaseScenario, pinned: BaseScenario
    ) -> list[BaseScenario]:
        """Return the forms in which this pack can store a scenario from `source`, the best first.

        `written` is the scenario as it came, which may name no factions and so mean the first two.
        `pinned` names them. `written` will do only if they are the first two of this pack too.
        """
        are_first_two = pinned.ids_listed("factions") == list(self.factions)[:2]
        return [written, pinned] if are_first_two else [pinned]

    def without_profile(self, kind: str, key: str) -> Self:
        """Return this pack without one faction, and without the scenarios in which it plays."""
        factions = dict(self.factions)
        factions.pop(key, None)
        scenarios = {
            scenario_key: scenario
            for scenario_key, scenario in self.pinned().scenarios.items()
            if key not in (scenario.factions or ())
        }
        return self.replace(factions=factions, scenarios=scenarios)
