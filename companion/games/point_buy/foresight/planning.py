"""A scenario's length, and the settings by which one is made to measure."""

from collections.abc import Sequence
from math import ceil, inf
from statistics import mean

from companion.defence.length import length_of, route_inches, wave_sizes
from companion.defence.tuning import OnSale, Tuning
from companion.engine import limits
from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from companion.engine.words import count
from ..content.builder import take
from ..content.catalogue import BASE_HEALTH, MOVE, TRAITS
from ..content.scenario import MOST_STARTING_DICE, HouseRules, Pack, Scenario
from ..content.variant import Variant
from ..rules import events
from ..rules.combat.arrivals import ENTRY_TURNS
from .answers import unanswered, unhurt
from .coming import coming_wave
from .foes import foes

# These follow simulated games. A "walk" is the turns that the slowest creep needs for the route.
_AFTER_THE_LAST = 1.2  # turns that any wave goes on for, once its last creep has entered
_WALKED = 0.1  # and the share of a walk that it goes on for besides
_WALKED_AT_LAST = 0.3  # the further share for the last wave, which gets furthest
_WITH_FLAGS = 1.5  # times as far, since some creeps walk back


def _length(pack: Pack, scenario: Scenario) -> Length:
    """Estimate a game's length from the turns in which its creeps enter, and from its route."""
    in_set_waves = dict.fromkeys(key for wave in scenario.waves for key in wave)
    chosen = [pack.creeps[key] for key in in_set_waves or scenario.chosen(pack, "creeps")]
    playable = [profile for profile in chosen if profile.models != 0]
    most_in_a_wave = inf
    if scenario.rules.miniatures == "fit":
        most_in_a_wave = sum(profile.models or inf for profile in playable)
    sizes = wave_sizes(scenario, [profile.value for profile in playable], most_in_a_wave)
    entering = mean(_turns_to_enter(size, scenario.rules) for size in sizes)
    walk = route_inches(scenario) / min((profile.move for profile in playable), default=MOVE)
    if scenario.variant.goal == "flags":
        walk *= _WITH_FLAGS
    return length_of(scenario, entering + _AFTER_THE_LAST + _WALKED * walk, _WALKED_AT_LAST * walk)


def _turns_to_enter(creeps: float, rules: HouseRules) -> float:
    """Return the turns in which a wave of this size enters. A group is of two creeps or more."""
    if rules.entry == "single":
        return creeps
    return max(1, min(ENTRY_TURNS, creeps // 2))


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.TurnBegan) and event.side == "enemy"


TIMING = Timing(_length, Pace(seconds=60), _begins_turn)


def _on_sale(pack: Pack, scenario: Scenario) -> list[OnSale]:
    """Return the cost and the miniatures of each tower that has a weapon and any miniature."""
    towers = [pack.towers[key] for key in scenario.for_sale(pack)]
    return [
        OnSale(tower.cost, tower.models) for tower in towers if tower.carried and tower.models != 0
    ]


def _prepared(scenario: Scenario, players: Sequence[str]) -> Scenario:
    """Return the scenario with these players, who share bounty, and with creeps in groups."""
    variant = Variant(players=tuple(players), bounty="even" if len(players) > 1 else "killer")
    return scenario.replace(rules=scenario.rules.replace(entry="groups"), variant=variant)


def _funded(pack: Pack, scenario: Scenario, money: int, _income: float) -> Scenario:
    """Return the scenario with this much money for each lane, and at least a tower for everyone."""
    cheapest = min(tower.price for tower in _on_sale(pack, scenario))
    variant = scenario.variant
    sharers = len(variant.players) if variant.lanes == "shared" else 1
    share = max(ceil(money / sharers), cheapest)
    return scenario.replace(points=share * sharers, points_dice=0)


def _richer(scenario: Scenario, factor: float) -> Scenario:
    if scenario.points_dice:
        dice = round(scenario.points_dice * factor)
        return scenario.replace(points_dice=max(1, min(dice, MOST_STARTING_DICE)))
    return scenario.replace(points=min(round(scenario.points * factor), limits.COUNTER))


def _hardened(pack: Pack, factor: int) -> Pack:
    """Multiply every creep's health. Its value is stated, since health would add to that."""
    creeps = {}
    for key, creep in pack.creeps.items():
        extra = min(creep.health * factor - BASE_HEALTH, TRAITS["extra-health"].most)
        creeps[key] = take(creep.replace(stated_value=creep.value), "extra-health", extra)
    return pack.with_profiles("creeps", creeps)


def _hardening_in_words(factor: int) -> str:
    return f"The enemy has hardened. Every creep has {factor}× its health, for the same bounty."


def _money_in_words(scenario: Scenario) -> str:
    if scenario.points_dice:
        return f"{scenario.points_dice}d6 points"
    return count(scenario.points, "point")


TUNING = Tuning[Pack, Scenario](
    on_sale=_on_sale,
    foes=foes,
    prepared=_prepared,
    funded=_funded,
    richer=_richer,
    hardened=_hardened,
    hardening_in_words=_hardening_in_words,
    money_in_words=_money_in_words,
    lives=lambda scenario: scenario.lives,
    lives_in_words=lambda scenario: scenario.variant.counted(scenario.lives),
    coming_wave=coming_wave,
    unhurt=unhurt,
    unanswered=unanswered,
    paced=True,
)
