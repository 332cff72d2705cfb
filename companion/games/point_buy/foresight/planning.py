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
    """Creeps enter one a turn."""
    met = [p for key in scenario.chosen(pack, "creeps") if (p := pack.creeps[key]).models != 0]
    most = sum(p.models or inf for p in met) if scenario.rules.miniatures == "fit" else inf
    creeps = creeps_in_all(scenario, [profile.value for profile in met], most)
    walks = 2 if scenario.variant.goal == "flags" else 1  # there and back
    return length_of(scenario, walks * _AFTER_THE_LAST, creeps)


def _begins_turn(event: Event) -> bool:
    return isinstance(event, events.TurnBegan) and event.side == "enemy"


TIMING = Timing(_length, Pace(60), _begins_turn)


def _on_sale(pack: Pack) -> list[OnSale]:
    return [OnSale(t.cost, t.models) for t in pack.towers.values() if t.carried and t.models != 0]


def _funded(pack: Pack, scenario: Scenario, money: int, players: Sequence[str]) -> Scenario:
    counted = any(creep.models is not None for creep in pack.creeps.values())
    each = max(ceil(money / len(players)), min(_on_sale(pack), key=lambda t: t.price).price)
    return scenario.replace(
        points=each * len(players),
        rules=scenario.rules.replace(miniatures="fit" if counted else "wait"),
        variant=Variant(players=tuple(players), bounty="even") if players[1:] else Variant(),
    )


def _unhurt(pack: Pack, scenario: Scenario) -> dict[str, str]:
    owned = {key: tower for key, tower in pack.towers.items() if tower.models != 0}
    safe = set(unhurt(pack.replace(towers=owned), scenario.rules))
    return {
        key: pack.creeps[met].name
        for key in (pack.creeps if safe else ())
        for met in reversed([key, *pack.brought_by({key: 1})])
        if met in safe
    }


TUNING = Tuning[Pack, Scenario](
    on_sale=_on_sale,
    funded=_funded,
    stakes=lambda scenario: count(scenario.points, "point"),
    unhurt=_unhurt,
)
