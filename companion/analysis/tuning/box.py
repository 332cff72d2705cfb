"""A collection as the composer sees it: the towers on sale, and the creeps that can be used."""

from collections.abc import Sequence
from math import ceil
from statistics import median

from companion.defence.definition import AnyDefence
from companion.defence.scenario import WaveScenario
from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.words import count, listed, some

_TOWERS_AT_FIRST = 2.4  # the first money that is tried buys this many towers of the usual price
_MONEY_RANGE = 8  # the search tries at most this many times that
_MOST_NAMED = 5  # how many creeps one message names


class Box:
    """What a game can be made from. One that makes no game is refused, with `BadInput`."""

    def __init__(self, game: AnyDefence, pack: BasePack, scenario: WaveScenario) -> None:
        """Take what this scenario offers of the pack, less the creeps that no tower can hurt."""
        self.pack = pack
        # Starting a game refuses a pack that lacks towers or creeps, in the game's own words.
        simulation = game.simulation(pack, scenario, game.course(scenario))
        self.creep_word = simulation.creep_word
        self._players = len(scenario.defenders)
        # What the heroes are worth, with the money that puts every player on equal terms.
        self.head_start = 0
        if scenario.heroes:
            self.head_start = simulation.begin(0).game.heroes.best_worth * self._players
        self.on_sale = game.tuning.on_sale(pack, scenario)
        if not self.on_sale:
            raise BadInput("No tower that you have a miniature for has a weapon.")
        chosen = set(scenario.chosen(pack, scenario.wave_kind))
        self.everyone = game.tuning.foes(pack)  # the creeps that are left out too
        offered = [foe for foe in self.everyone if foe.id in chosen]
        unhurt = game.tuning.unhurt(pack, scenario)
        left_out = [foe for foe in offered if foe.id in unhurt]
        hurt = [foe for foe in offered if foe.id not in unhurt]
        names = _any_of(list(dict.fromkeys(unhurt[foe.id] for foe in left_out)))
        if not hurt:
            raise BadInput(
                f"No tower can hurt {names}, so no game can be won. Add a tower that can."
            )
        self.foes = [foe for foe in hurt if foe.creep.fits]
        if not self.foes:
            raise BadInput("Every creep brings more children than you have miniatures for.")
        self.left_out = ""  # a sentence, if some creeps cannot be hurt
        if left_out:
            absent = some([foe.creep.name for foe in left_out], _MOST_NAMED)
            self.left_out = f"No tower can hurt {names}, so the waves leave out {absent}."

    @property
    def miniatures(self) -> int:
        """How many creeps can be on the table at once."""
        return sum(foe.creep.models or limits.CREEPS_ON_TABLE for foe in self.foes)

    @property
    def tower_miniatures(self) -> int:
        """How many towers can stand at once."""
        return sum(tower.models or limits.COUNTER for tower in self.on_sale)

    @property
    def first_money(self) -> float:
        """The starting money that is tried first, for all the players together.

        Heroes are a part of it that has been spent already.
        """
        return max(self._usual_start - self.head_start, self._least_money)

    @property
    def might(self) -> float:
        """How many times the usual a defence is worth at the start, which is 1 with no heroes."""
        return (self.head_start + self.first_money) / self._usual_start if self.head_start else 1

    @property
    def _usual_start(self) -> float:
        return min(_TOWERS_AT_FIRST * self._usual_price, self.price_of_all)

    @property
    def _least_money(self) -> int:
        """The cheapest tower's price. Beside heroes, every player must still be able to buy one."""
        cheapest = min(tower.price for tower in self.on_sale)
        return cheapest * self._players if self.head_start else cheapest

    def money_near(self, money: float) -> int:
        """Return a round sum near this one, which is neither absurdly small nor absurdly large."""
        most = min(self.first_money * _MONEY_RANGE, 2 * self.price_of_all, limits.COUNTER // 2)
        step = 5 if self._usual_price >= 15 else 1  # dear towers get money in fives
        return step * ceil(min(max(self._least_money, money), most) / step)

    @property
    def _usual_price(self) -> float:
        """The median price of the cheaper half of the towers, which is what games start with."""
        prices = sorted(tower.price for tower in self.on_sale)
        return median(prices[: len(prices) // 2 + 1])

    @property
    def price_of_all(self) -> int:
        """What it costs to put every tower that is owned on the table."""
        return sum(tower.price * (tower.models or limits.COUNTER) for tower in self.on_sale)

    @property
    def all_creeps(self) -> str:
        """Its creeps in words, such as "your 12 creeps"."""
        return _all_miniatures([foe.creep.models for foe in self.foes], self.creep_word)

    @property
    def all_towers(self) -> str:
        """Its towers in words, such as "your 3 towers"."""
        return _all_miniatures([tower.models for tower in self.on_sale], "tower")


def _any_of(names: Sequence[str]) -> str:
    """Name the first few creeps, as in "the Orc or the Imp"."""
    phrases = [f"the {name}" for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        phrases.append("some others")
    return listed(phrases, "or")


def _all_miniatures(models: Sequence[int | None], word: str) -> str:
    """Return "your 12 towers", or "these towers" if any profile has as many as are needed."""
    if None in models:
        return f"these {word}s"
    total = sum(number or 0 for number in models)
    return f"your {count(total, word)}"
