"""A scenario's length, and what the tuner may change to make a scenario easier or harder."""

from collections.abc import Sequence
from math import ceil

from companion.defence.length import length_of
from companion.defence.tuning import OnSale, Tuning
from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from ..content.profiles import Arms
from ..content.scenario import Pack, Scenario
from ..rules import events
from ..rules.state import PHASES
from .simulation import course

_WALKED = 0.6  # the share of the route that the last monster covers
_GOLD_FOR_INCOME = 5  # starting gold for each 1 of income, as in the rules' 50 gold and 10 a turn
_SECONDS_PER_TURN = 150  # assumed, until the user's own games have been timed


def _length(pack: Pack, scenario: Scenario) -> Length:
    """Estimate a game's turns: a fixed interval between waves, and then the last wave's walk."""
    set_waves = scenario.waves[: scenario.last_wave]
    last_monsters = set_waves[-1] if set_waves else scenario.chosen(pack, "monsters")
    slowest = min((pack.monsters[key].move for key in last_monsters), default=1)
    interval = scenario.rules.interval
    turns_walked = _WALKED * course(scenario).length / slowest
    return length_of(scenario, interval, turns_walked + 1 - interval)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.PhaseBegan) and event.phase == PHASES["building"]


TIMING = Timing(_length, Pace(_SECONDS_PER_TURN), _begins_turn)


def _on_sale(pack: Pack) -> list[OnSale]:
    """Return each tower's and trap's price and miniatures owned, unless none is owned."""
    armed: list[Arms] = [*pack.towers.values(), *pack.traps.values()]
    return [OnSale(arms.price, arms.models) for arms in armed if arms.models != 0]


def _funded(pack: Pack, scenario: Scenario, money: int, players: Sequence[str]) -> Scenario:
    """Share the money among the players, and roll the waves from the miniatures that are free."""
    gold = ceil(money / len(players))
    cheapest = min(tower.price for tower in _on_sale(pack))
    has_limited_miniatures = any(monster.models is not None for monster in pack.monsters.values())
    rules = scenario.rules
    if has_limited_miniatures:
        rules = rules.replace(miniatures="fit")
    return scenario.replace(
        players=tuple(players),
        gold=max(gold, cheapest),
        income=round(gold / _GOLD_FOR_INCOME),
        rules=rules,
    )


TUNING = Tuning[Pack, Scenario](
    on_sale=_on_sale,
    funded=_funded,
    stakes=lambda scenario: f"{scenario.gold:,} gold and {scenario.income:,} a turn",
)
