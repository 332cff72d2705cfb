"""What a pack holds, for a look before it is imported."""

from typing import NamedTuple

from companion.core.words import count, listed
from companion.games.point_buy.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.scenario import Pack


class Line(NamedTuple):
    kind: str
    profile: TowerProfile | CreepProfile
    price: int
    computed: int  # differs from the price where one is stated

    @property
    def remarks(self) -> list[str]:
        stated = [f"stated; its options come to {self.computed}"] * (self.price != self.computed)
        models = self.profile.models
        return stated + ([] if models is None else [count(models, "model")])


def lines(pack: Pack) -> list[Line]:
    towers = [Line("tower", t, t.cost, t.but(stated_cost=None).cost) for t in pack.towers.values()]
    return towers + [
        Line("creep", c, c.value, c.but(stated_value=None).value) for c in pack.creeps.values()
    ]


def summary(pack: Pack) -> str:
    held = {"tower": len(pack.towers), "creep": len(pack.creeps), "scenario": len(pack.scenarios)}
    return listed(count(n, kind) for kind, n in held.items() if n) or "nothing"
