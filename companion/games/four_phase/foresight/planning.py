"""A scenario's length, and what the tuner may change to make a scenario easier or harder."""

from math import ceil

from companion.defence.length import length_of, route_inches
from companion.defence.tuning import OnSale, Tuning
from companion.engine import limits
from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from companion.engine.words import count
from ..content.profiles import RANGES, Arms
from ..content.scenario import LONGEST_INTERVAL, Pack, Scenario
from ..rules import events
from ..rules.state import PHASES
from .coming import coming_wave
from .foes import foes

_WALKED = 0.7  # the share of the route that the last monster covers
_GOLD_FOR_INCOME = 5  # starting gold for each 1 of income, as in the rules' 50 gold and 10 a turn
_SECONDS_PER_TURN = 150  # assumed, until the user's own games have been timed


def _length(pack: Pack, scenario: Scenario) -> Length:
    """Estimate a game's turns: a fixed interval between waves, and then the last wave's walk."""
    set_waves = scenario.waves[: scenario.last_wave]
    last_monsters = set_waves[-1] if set_waves else scenario.chosen(pack, "monsters")
    slowest = min((pack.monsters[key].move for key in last_monsters), default=1)
    interval = scenario.rules.interval
    turns_walked = _WALKED * route_inches(scenario) / slowest
    return length_of(scenario, interval, turns_walked + 1 - interval)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.PhaseBegan) and event.phase == PHASES["building"]


TIMING = Timing(_length, Pace(_SECONDS_PER_TURN), _begins_turn)


def _on_sale(pack: Pack, scenario: Scenario) -> list[OnSale]:
    """Return each tower's and trap's price and miniatures owned, unless none is owned."""
    armed: list[Arms] = [pack.towers[key] for key in scenario.chosen(pack, "towers")]
    armed += [pack.traps[key] for key in scenario.chosen(pack, "traps")]
    return [OnSale(arms.price, arms.models) for arms in armed if arms.models != 0]


def _funded(pack: Pack, scenario: Scenario, money: int, income: float) -> Scenario:
    """Share the money among the players, and give them an income to match."""
    gold = ceil(money / len(scenario.players))
    cheapest = min(tower.price for tower in _on_sale(pack, scenario))
    gold_a_turn = max(1, round(income * gold / _GOLD_FOR_INCOME))
    return scenario.replace(gold=max(gold, cheapest), income=gold_a_turn)


def _richer(scenario: Scenario, factor: float) -> Scenario:
    return scenario.replace(
        gold=min(round(scenario.gold * factor), limits.COUNTER),
        income=min(round(scenario.income * factor), limits.COUNTER),
    )


def _hardened(pack: Pack, factor: int) -> Pack:
    """Multiply every monster's wounds."""
    monsters = {
        key: monster.replace(wounds=min(monster.wounds * factor, RANGES["wounds"].most))
        for key, monster in pack.monsters.items()
    }
    return pack.with_profiles("monsters", monsters)


def _hardening_in_words(factor: int) -> str:
    return f"The enemy has hardened. Every monster has {factor}× its wounds, for the same gold."


def _waves_on_table(scenario: Scenario, move: int, inches: float) -> int:
    """Return the waves that are placed while a monster walks this far, counting its own."""
    turns = ceil(inches / move)
    return ceil(turns / scenario.rules.interval)


def _spaced_out(scenario: Scenario) -> Scenario:
    interval = min(scenario.rules.interval + 1, LONGEST_INTERVAL)
    return scenario.replace(rules=scenario.rules.replace(interval=interval))


TUNING = Tuning[Pack, Scenario](
    on_sale=_on_sale,
    foes=foes,
    prepared=lambda scenario, players: scenario.replace(players=tuple(players)),
    funded=_funded,
    richer=_richer,
    hardened=_hardened,
    hardening_in_words=_hardening_in_words,
    money_in_words=lambda scenario: f"{scenario.gold:,} gold and {scenario.income:,} a turn",
    lives=lambda scenario: scenario.lives,
    lives_in_words=lambda scenario: count(scenario.lives, "life", "lives"),
    coming_wave=coming_wave,
    waves_on_table=_waves_on_table,
    spaced_out=_spaced_out,
    spacing_in_words=lambda scenario: f"waves {count(scenario.rules.interval, 'turn')} apart",
)
