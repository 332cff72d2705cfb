"""What Point-Buy tells the wave roller."""

from collections.abc import Sequence

from companion.defence.fetching import Fetch
from companion.defence.roller.rolling import CreepFacts, Figure, Trait
from companion.engine.distances import distance
from companion.engine.rules.state import Outcome
from companion.engine.words import tallied
from ..content.fetching import to_fetch
from ..content.keywords import terms_of
from ..content.options import counted
from ..content.profiles import CreepProfile
from ..content.scenario import HouseRules, Pack, Scenario
from ..content.terms import PRICED
from .start import new_game
from .state import Game

_SHOWN_BY_THE_FIGURES = ("extra-health", "fast", "slow")


class PointBuyRolling:
    """See `defence.rolling.Rolling`."""

    def facts(self, pack: Pack, key: str) -> CreepFacts:
        creep = pack.creeps[key]
        figures = [
            Figure("Health", str(creep.health)),
            Figure("Move", distance(creep.move)),
            Figure("Bounty", str(creep.value)),
        ]
        return CreepFacts(figures, [*_traits(creep), *_broods(pack, creep)], terms_of(creep))

    def to_fetch(self, pack: Pack, wave: Sequence[str]) -> Sequence[Fetch]:
        return to_fetch(pack, wave)

    def scenario(self, name: str, creeps: tuple[str, ...], *, fit: bool) -> Scenario:
        rules = HouseRules(miniatures="fit" if fit else "wait")
        return Scenario(name=name, creeps=creeps, rules=rules)

    def new_game(
        self, pack: Pack, scenario: Scenario, *, seed: int, app_dice: bool
    ) -> Outcome[Game]:
        rules = scenario.rules.replace(first_wave="before-building")
        return new_game(pack, scenario.replace(rules=rules), seed=seed, app_dice=app_dice)


def _traits(creep: CreepProfile) -> list[Trait]:
    traits = []
    for key in counted(creep.traits):
        if key == "explode":
            traits.append(Trait(f"Explodes {distance(creep.explosion)}", PRICED[key]))
        elif key not in _SHOWN_BY_THE_FIGURES:
            traits.append(Trait(PRICED[key].name, PRICED[key]))
    return traits


def _broods(pack: Pack, creep: CreepProfile) -> list[Trait]:
    """Describe the creeps that this one splits into, summons or carries."""
    traits = []
    for kind, brood in creep.broods.items():
        term = PRICED[kind]
        details = [tallied(pack.creeps[key].name for key in brood.units)]
        if kind != "splitting":
            details.append(f"{brood.rate} a turn")
        if brood.position == "random":
            details.append("at random positions")
        traits.append(Trait(f"{term.name}: {', '.join(details)}", term))
    return traits
