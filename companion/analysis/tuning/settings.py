"""Which setting to compose for next, given how the drafts so far have come out.

A *setting* is a map, the starting money, and a `Growth`. Every wave pays for the towers that meet
the next, so a defence can outgrow a small collection. The cure is smaller early waves, or less
money. Early waves that leak need more money, and so do thin ones.
"""

from collections.abc import Iterator, Sequence
from math import inf, sqrt
from random import Random
from typing import Literal, NamedTuple

from companion.defence.maps.model import Map
from .aims import Aims
from .box import Box
from .composing import GROWTHS, Draft

_BRISK_ROUTE = 60  # inches; a longer one makes slow waves, so the search does not start on one
_FEW_MINIATURES = 30  # with fewer creeps, the search does not start with the fastest growth
_MONEY_STEP = 1.45  # the factor by which money moves, until it has been too much and too little
_FINE_ENOUGH = 1.15  # two sums within this factor need none tried between them

Fault = Literal["overrun", "outgrown", "both", "lonely", "slow", "unlucky"]


def fault_of(draft: Draft, aims: Aims) -> Fault:
    """Return what is chiefly wrong with a draft. "Both" is overrun early and outgrown late."""
    figures = aims.best_figures(draft.trials)
    is_off_centre = aims.off_centre(figures.win_rate) > 0
    is_too_easy = is_off_centre and figures.win_rate > aims.win_rate
    is_too_hard = is_off_centre and not is_too_easy
    is_flat = aims.anticlimax(figures) > 0
    is_overrun = draft.is_overrun and (is_too_hard or is_flat)
    is_outgrown = draft.is_outgrown and (is_too_easy or is_flat)
    if is_outgrown:
        return "both" if is_overrun else "outgrown"
    if is_overrun:
        return "overrun"
    if draft.crowding > aims.loneliness(figures) + aims.slowness(figures):
        return "outgrown"
    if aims.slowness(figures) > aims.loneliness(figures):
        return "slow"
    return "lonely" if aims.loneliness(figures) else "unlucky"


class Setting(NamedTuple):
    """What one draft is composed for."""

    map: Map
    money: int
    restraint: int  # an index into `GROWTHS`


class Outcome(NamedTuple):
    """How the draft of one setting came out."""

    setting: Setting
    fault: Fault
    shortfall: float


class Settings:
    """A walk through settings. It cures the last draft's fault, or else roams around the best."""

    def __init__(self, box: Box, maps: Sequence[Map], chance: Random) -> None:
        self._box = box
        self._chance = chance
        self._maps = sorted(maps, key=lambda map: map.route_inches)
        self._brisk = [map for map in self._maps if map.route_inches <= _BRISK_ROUTE]
        self._outcomes: list[Outcome] = []
        self.current = Setting(
            map=chance.choice(self._brisk or self._maps[:1]),
            money=box.money_near(box.first_money),
            restraint=1 if box.miniatures < _FEW_MINIATURES else 0,
        )

    def move_on(self, fault: Fault, shortfall: float) -> None:
        """Note how the current setting came out, and go to the next."""
        self._outcomes.append(Outcome(self.current, fault, shortfall))
        tried = [outcome.setting for outcome in self._outcomes]
        untried = (cure for cure in self._cures(fault) if cure not in tried)
        self.current = next(untried, None) or self._near_the_best()

    def _cures(self, fault: Fault) -> Iterator[Setting]:
        """Yield the settings that may cure a fault of the current one, the likeliest first."""
        if fault == "overrun":
            yield self._with_money(richer=True)
            yield self._with_map(1)
        elif fault == "outgrown":
            if self.current.restraint == 0:
                yield self._with_money(richer=False)._replace(restraint=1)
            yield self._with_money(richer=False)
            yield self._with_restraint(1)
            yield self._with_map(-1)
        elif fault == "both":
            yield self._with_restraint(1)
            yield self._with_money(richer=True)
        elif fault == "lonely":
            yield self._with_restraint(-1)
            yield self._with_money(richer=True)
        elif fault == "slow":
            yield self._with_map(-1)
            yield self._with_money(richer=True)

    def _with_money(self, richer: bool) -> Setting:
        """Return the setting with a step more or less money.

        It goes at most half of the way to a sum that has been tried, or nowhere if that is near.
        """
        money = self.current.money
        alike = [
            outcome
            for outcome in self._outcomes
            if outcome.setting._replace(money=money) == self.current
        ]
        sums = [outcome.setting.money for outcome in alike]
        if richer:
            bound = min((other for other in sums if other > money), default=inf)
            wanted = min(money * _MONEY_STEP, sqrt(money * bound))
        else:
            bound = max((other for other in sums if other < money), default=0)
            wanted = max(money / _MONEY_STEP, sqrt(money * bound))
        if max(money, bound) < min(money, bound) * _FINE_ENOUGH:
            return self.current
        return self.current._replace(money=self._box.money_near(wanted))

    def _with_restraint(self, step: int) -> Setting:
        restraint = self.current.restraint + step
        return self.current._replace(restraint=max(0, min(restraint, len(GROWTHS) - 1)))

    def _with_map(self, step: int) -> Setting:
        """Return the setting on the next longer or shorter map, if there is one."""
        index = self._maps.index(self.current.map) + step
        return self.current._replace(map=self._maps[max(0, min(index, len(self._maps) - 1))])

    def _near_the_best(self) -> Setting:
        """Return the best setting so far with a little more or less money, and on any brisk map."""
        best = min(self._outcomes, key=lambda outcome: outcome.shortfall).setting
        money = self._box.money_near(best.money * _MONEY_STEP ** self._chance.uniform(-0.6, 0.6))
        return best._replace(map=self._chance.choice([best.map, *self._brisk]), money=money)
