"""House rules, scenarios and packs."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from companion.defence.maps.model import Map
from companion.defence.scenario import DefencePack, Scale, WaveScenario
from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.content.packs import BaseRoster, Id, Item
from companion.engine.model import IF_ANY, Count, Frozen, Name, Positive
from companion.engine.reference import Switch
from companion.engine.rules.statuses import Status
from companion.engine.words import count
from .effects import STATUSES
from .profiles import MonsterProfile, Profile, Roster
from .wording import stat_lines

LONGEST_INTERVAL = 10

# A field for a map, which a file may also call "terrain".
_MapOrTerrain = Annotated[
    Map | None, IF_ANY, Field(validation_alias=AliasChoices("map", "terrain"))
]


class HouseRules(Frozen):
    """The players' answers where the rules leave a choice. `SWITCHES` words the questions."""

    first_round: Literal["build", "skip"] = "build"
    selling: Literal["never", "half"] = "never"
    elements: Literal["toughness", "defence"] = "toughness"
    effects: Literal["any-hit", "wound"] = "any-hit"
    splash: Literal["all", "others"] = "all"
    interval: Annotated[int, Field(ge=1, le=LONGEST_INTERVAL, strict=True)] = 2  # turns per wave
    miniatures: Literal["wait", "fit"] = "wait"


SWITCHES = (
    Switch(
        "first_round",
        "May you build in the first round?",
        {"build": "Yes, with no income", "skip": "No, the whole phase is skipped"},
    ),
    Switch("selling", "Can buildings be sold?", {"never": "No", "half": "Yes, for half the price"}),
    Switch(
        "elements",
        "What does a monster's modifier for an element change?",
        {"toughness": "Its toughness, to wound", "defence": "Its defence, to hit"},
    ),
    Switch(
        "effects",
        "When do you roll for poison, slowing or knock-down?",
        {"any-hit": "After any hit", "wound": "Only after a wound"},
    ),
    Switch(
        "splash",
        "Whom does splash attack?",
        {"all": "All in range, a surviving target too", "others": "Only the others in range"},
    ),
    Switch(
        "miniatures",
        "What if earlier waves are still using the miniatures?",
        {"wait": "Monsters wait for a later wave", "fit": "Roll waves from those that are free"},
    ),
)


class Scenario(WaveScenario):
    """How a game is set up: its players, starting numbers, profiles, map and house rules."""

    wave_kind = "monsters"

    players: Annotated[tuple[Name, ...], Field(min_length=1, max_length=limits.PLAYERS)] = (
        "Player 1",
    )
    lives: Positive = 5
    gold: Count = 50  # for each player, at the start
    income: Count = 10  # for each player, in every turn after the first
    scale: Scale = 4  # a rolled wave's power is this times its number
    # The monsters in rolled waves, and the buildings on sale. None is all that the pack has.
    monsters: tuple[str, ...] | None = None
    towers: tuple[str, ...] | None = None
    traps: tuple[str, ...] | None = None
    gates: tuple[str, ...] | None = None
    map: _MapOrTerrain = None
    rules: HouseRules = HouseRules()

    @property
    def defenders(self) -> Sequence[str]:
        return self.players

    def chosen(self, roster: BaseRoster, kind: str) -> tuple[str, ...]:
        """Return the ids of this kind's profiles that the scenario uses, without repeats."""
        return tuple(dict.fromkeys(super().chosen(roster, kind)))

    def check(self, roster: BaseRoster) -> None:
        super().check(roster)
        self.check_power(lambda key: roster.of("monsters")[key].power)


class Pack(DefencePack, Roster):
    """A collection of Four-Phase profiles, with the scenarios that use them."""

    game = "four-phase"

    scenarios: dict[Id, Scenario] = {}

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.monsters)

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        for key, monster in self.monsters.items():
            unit = PlainUnit.looking(
                monster.appearance,
                monster.name,
                health=monster.wounds,
                bounty=monster.gold,
                note=monster.note,
            )
            yield key, unit
        for key, tower in self.towers.items():
            xp_for_levels = [level.xp for level in tower.levels]
            yield (
                key,
                PlainUnit.looking(
                    tower.appearance, tower.name, levels=xp_for_levels, note=tower.note
                ),
            )
        for key, trap in self.traps.items():
            yield key, PlainUnit.looking(trap.appearance, trap.name, note=trap.note)
        for key, gate in self.gates.items():
            yield (
                key,
                PlainUnit.looking(gate.appearance, gate.name, health=gate.wounds, note=gate.note),
            )

    @classmethod
    def plain_statuses(cls) -> Iterable[Status]:
        return (status.plain() for status in STATUSES.values())

    def item(self, kind: str, profile: Profile) -> Item:
        facts: dict[str, object]
        if isinstance(profile, MonsterProfile):
            price = f"power {profile.power}"
            facts = {"value": profile.power}
        else:
            price = f"{profile.price} gold"
            facts = {"cost": profile.price}
        # "stated" means that the pack gives the price. Four-Phase never calculates one.
        facts |= {"models": profile.models, "stated": True}
        remarks = [] if profile.models is None else [count(profile.models, "model")]
        return Item(
            kind, profile.name, profile.appearance, price, remarks, facts, stat_lines(profile)
        )
