"""A scenario's length, and the settings by which one is made to measure."""

from collections.abc import Sequence
from math import ceil, inf

from companion.defence.length import creeps_in_all, length_of
from companion.defence.tuning import OnSale, Tuning
from companion.engine.length import Length, Pace, Timing
from companion.engine.rules.events import Event
from companion.engine.words import count
from ..content.scenario import Pack, Scenario
from ..content.variant import Variant
from ..rules import events
from .odds import unhurt

_AFTER_THE_LAST = 3  # turns that a wave goes on for, once its last creep has entered


def _length(pack: Pack, scenario: Scenario) -> Length:
    """Estimate a game's length from the number of its creeps, which enter one a turn."""
    chosen = [pack.creeps[key] for key in scenario.chosen(pack, "creeps")]
    playable = [profile for profile in chosen if profile.models != 0]
    most_in_a_wave = inf
    if scenario.rules.miniatures == "fit":
        most_in_a_wave = sum(profile.models or inf for profile in playable)
    creeps = creeps_in_all(scenario, [profile.value for profile in playable], most_in_a_wave)
    walks = 2 if scenario.variant.goal == "flags" else 1  # there and back
    return length_of(scenario, walks * _AFTER_THE_LAST, creeps)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.TurnBegan) and event.side == "enemy"


TIMING = Timing(_length, Pace(seconds=60), _begins_turn)


def _on_sale(pack: Pack) -> list[OnSale]:
    """Return the cost and the miniatures of each tower that has a weapon and any miniature."""
    return [
        OnSale(tower.cost, tower.models)
        for tower in pack.towers.values()
        if tower.carried and tower.models != 0
    ]


def _funded(pack: Pack, scenario: Scenario, money: int, players: Sequence[str]) -> Scenario:
    """Return the scenario with these players, and this much money shared between them.

    Each gets at least the price of a tower. If miniatures are counted, waves are rolled to fit.
    """
    cheapest = min(tower.price for tower in _on_sale(pack))
    share = max(ceil(money / len(players)), cheapest)
    has_limited_miniatures = any(creep.models is not None for creep in pack.creeps.values())
    return scenario.replace(
        points=share * len(players),
        rules=scenario.rules.replace(miniatures="fit" if has_limited_miniatures else "wait"),
        variant=Variant(players=tuple(players), bounty="even") if len(players) > 1 else Variant(),
    )


def _unhurt(pack: Pack, scenario: Scenario) -> dict[str, str]:
    """Return the creeps that no tower can hurt, and those that bring such a creep.

    Each one's id maps to the name of the creep that cannot be hurt: itself, or a descendant.
    """
    owned = {key: tower for key, tower in pack.towers.items() if tower.models != 0}
    safe = set(unhurt(pack.replace(towers=owned), scenario.rules))
    if not safe:
        return {}
    names = {}
    for key in pack.creeps:
        safe_ones = [member for member in (key, *pack.brought_by({key: 1})) if member in safe]
        if safe_ones:
            names[key] = pack.creeps[safe_ones[0]].name
    return names


TUNING = Tuning[Pack, Scenario](
    on_sale=_on_sale,
    funded=_funded,
    stakes=lambda scenario: count(scenario.points, "point"),
    unhurt=_unhurt,
)
