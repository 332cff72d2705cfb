"""What Four-Phase tells the wave roller."""

from collections import Counter
from collections.abc import Sequence

from companion.defence.fetching import Fetch
from companion.defence.roller.rolling import CreepFacts, Figure, Trait
from companion.engine.distances import distance
from companion.engine.rules.state import Outcome
from companion.engine.words import signed
from ..content.keywords import terms_of
from ..content.scenario import HouseRules, Pack, Scenario
from ..content.terms import ELEMENT
from .start import new_game
from .state import Game


class FourPhaseRolling:
    """Four-Phase's side of the wave roller. `defence.rolling.Rolling` describes each method."""

    def facts(self, pack: Pack, key: str) -> CreepFacts:
        monster = pack.monsters[key]
        figures = [
            Figure("Wounds", str(monster.wounds)),
            Figure("Move", distance(monster.move)),
            Figure("Gold", str(monster.gold)),
            Figure("Defence", str(monster.defence)),
            Figure("Toughness", str(monster.toughness)),
            Figure("Strength", str(monster.strength)),
            Figure("Resistance", str(monster.resistance)),
        ]
        traits = [
            Trait(f"{element.capitalize()} {signed(modifier)}", ELEMENT)
            for element, modifier in monster.elements.items()
        ]
        return CreepFacts(figures, traits, terms_of(monster))

    def to_fetch(self, pack: Pack, wave: Sequence[str]) -> Sequence[Fetch]:
        return [
            Fetch(key, needed, children=0, owned=pack.monsters[key].models)
            for key, needed in Counter(wave).items()
        ]

    def scenario(self, name: str, creeps: tuple[str, ...], *, fit: bool) -> Scenario:
        rules = HouseRules(miniatures="fit" if fit else "wait")
        return Scenario(name=name, monsters=creeps, rules=rules)

    def new_game(
        self, pack: Pack, scenario: Scenario, *, seed: int, app_dice: bool
    ) -> Outcome[Game]:
        return new_game(pack, scenario, seed=seed, app_dice=app_dice)
