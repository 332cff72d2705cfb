"""House rules, scenarios and packs."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.defence.scenario import DefencePack, Scale, WaveScenario
from companion.defence.waves import Candidate
from companion.engine.errors import BadInput
from companion.engine.merging import Ids, Merger, follow
from companion.engine.model import Count, Frozen, Positive
from companion.engine.packs import Id, Item
from companion.engine.reference import Switch
from companion.engine.words import unknown
from companion.games.four_phase.content.profiles import KINDS, Kind, MonsterProfile, Profile, Roster
from companion.games.four_phase.content.terrain import Terrain

LONGEST_INTERVAL = 10


class HouseRules(Frozen):
    first_round: Literal["build", "skip"] = "build"
    selling: Literal["never", "half"] = "never"
    elements: Literal["toughness", "defence"] = "toughness"
    effects: Literal["any-hit", "wound"] = "any-hit"
    splash: Literal["all", "others"] = "all"
    interval: Annotated[int, Field(ge=1, le=LONGEST_INTERVAL, strict=True)] = 2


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
)


class Scenario(WaveScenario):
    lives: Positive = 5
    gold: Count = 50
    income: Count = 10
    scale: Scale = 4
    # The monsters in rolled waves, and the buildings on sale. None is all that the pack has.
    monsters: tuple[str, ...] | None = None
    towers: tuple[str, ...] | None = None
    traps: tuple[str, ...] | None = None
    gates: tuple[str, ...] | None = None
    terrain: Terrain | None = None
    rules: HouseRules = HouseRules()

    def chosen(self, roster: Roster, kind: Kind) -> tuple[str, ...]:
        keys = getattr(self, kind)
        return tuple(dict.fromkeys(roster.of(kind) if keys is None else keys))

    def named(self, kind: Kind) -> list[str]:
        in_waves = [key for wave in self.waves for key in wave] if kind == "monsters" else []
        return [*(getattr(self, kind) or ()), *in_waves]

    def pinned(self, roster: Roster) -> Self:
        return self.replace(**{str(kind): self.chosen(roster, kind) for kind in KINDS})

    def relinked(self, ids: Mapping[Kind, Ids]) -> Self:
        lists = {str(k): (keys := getattr(self, k)) and follow(keys, ids[k]) for k in KINDS}
        return self.replace(**lists, waves=tuple(follow(w, ids["monsters"]) for w in self.waves))

    def check(self, roster: Roster) -> None:
        for kind in KINDS:
            for key in self.named(kind):
                if key not in roster.of(kind):
                    cause = unknown(kind.removesuffix("s"), key, roster.of(kind))
                    raise BadInput(f"scenario {self.name!r}: {cause}")
        self.check_power(lambda key: roster.monsters[key].power)


class Pack(DefencePack, Roster):
    game = "four-phase"

    scenarios: dict[Id, Scenario] = {}

    @model_validator(mode="after")
    def _scenarios_fit(self) -> Self:
        for scenario in self.scenarios.values():
            scenario.check(self)
        return self

    def list_scenarios(self) -> Mapping[str, Scenario]:
        return self.scenarios

    def wave_candidates(self) -> Sequence[Candidate]:
        return self.candidates(self.monsters)

    def counts(self) -> Mapping[str, int]:
        profiles = {kind.removesuffix("s"): len(self.of(kind)) for kind in KINDS}
        return {**profiles, "scenario": len(self.scenarios)}

    def items(self) -> Sequence[Item]:
        return [_item(kind, profile) for kind in KINDS for profile in self.of(kind).values()]

    def pinned(self) -> Self:
        return self.replace(scenarios={key: s.pinned(self) for key, s in self.scenarios.items()})

    def merged(self, theirs: Self, merger: Merger) -> Self:
        added = {kind: merger.add(self.of(kind), theirs.of(kind)) for kind in KINDS}
        ids = {kind: pair[1] for kind, pair in added.items()}
        profiles = {str(kind): pair[0] for kind, pair in added.items()}
        alone = all(len(profiles[kind]) == len(theirs.of(kind)) for kind in KINDS)

        def relink(scenario: Scenario, _: Ids) -> list[Scenario]:
            forms = [form.relinked(ids) for form in (scenario.pinned(theirs), scenario)]
            return forms[::-1] if alone else forms

        scenarios, _ = merger.add(self.scenarios, theirs.scenarios, relink=relink)
        return self.model_validate({**dict(self), **profiles, "scenarios": scenarios})


def _item(kind: Kind, profile: Profile) -> Item:
    if isinstance(profile, MonsterProfile):
        price, facts = f"power {profile.power}", {"value": profile.power}
    else:
        price, facts = f"{profile.price} gold", {"cost": profile.price}
    return Item(kind.removesuffix("s"), profile.name, profile.appearance, price, (), facts)
