"""Which setting to compose for next, given how the drafts so far have come out.

A *setting* is a map, the starting money, and a `Growth`. Every wave pays for the towers that meet
the next, so a defence can outgrow a small collection. The cure is smaller early waves, or less
money. Early waves that leak need more money, and so do thin ones. Heroes cannot be taken away, so
a campaign's evening has one more cure: a *hardening*, which multiplies every creep's health.
"""

from collections.abc import Iterator, Sequence
from math import inf, sqrt
from random import Random
from typing import Literal, NamedTuple

from companion.defence.maps.model import Map
from .aims import Aims, lives_lost
from .box import Box
from .draft import DARINGS, GROWTHS, Draft

_BRISK_ROUTE = 60  # inches; a longer one makes slow waves, so the search does not start on one
_FEW_MINIATURES = 30  # with fewer creeps, the search does not start with the fastest growth
_VERY_FEW_MINIATURES = 10  # and with fewer than this, it starts on the shortest route
_MANY_MINIATURES = 60  # with so many, heroes start with the fastest growth, for fuller waves
_MONEY_STEP = 1.45  # the factor by which money moves, until it has been too much and too little
_FINE_ENOUGH = 1.15  # two sums within this factor need none tried between them
_HARDENINGS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_HARDENING_EXPONENT = 0.67  # below 1, since heroes are a smaller part of a defence by its last wave
_FAR_TOO_EASY = 6  # the shortfall of a draft that is nearly always won, even with one life

# A game is "untouched" if its last wave gets nowhere, and "flat" if that costs too few lives beside
# the early ones. It is "feeble" if it drags or has few towers, though its creeps could test a
# stronger defence. `Draft` says what overrun and outgrown are.
Fault = Literal["untouched", "outgrown", "flat", "overrun", "feeble", "lonely", "slow", "unlucky"]


def fault_of(draft: Draft, aims: Aims) -> Fault:
    """Return what is chiefly wrong with a draft."""
    figures = aims.best_figures(draft.trials)
    is_off_centre = aims.off_centre(figures.win_rate) > 0
    is_too_easy = is_off_centre and figures.win_rate > aims.win_rate
    is_too_hard = is_off_centre and not is_too_easy
    is_flat = aims.anticlimax(figures) > 0
    if not any(map(lives_lost, draft.trials)):
        return "untouched"
    if figures.lives == 1 and (is_too_easy or not (draft.is_overrun or is_flat)):
        return "outgrown"
    if draft.is_outgrown and not draft.is_overrun and figures.win_rate > aims.band[1]:
        return "outgrown"
    if draft.is_outgrown and is_flat:
        return "flat"
    if draft.is_overrun and (is_too_hard or is_flat):
        return "overrun"
    feebleness = aims.loneliness(figures) + aims.slowness(figures) + draft.sparseness
    if draft.crowding > feebleness:
        return "outgrown"
    if feebleness and not draft.is_outgrown:
        return "feeble"
    if aims.slowness(figures) > aims.loneliness(figures):
        return "slow"
    return "lonely" if aims.loneliness(figures) else "unlucky"


class Setting(NamedTuple):
    """What one draft is composed for."""

    map: Map
    money: int
    restraint: int  # an index into `GROWTHS`
    daring: int = 0  # an index into `DARINGS`
    hardening: int = 1  # one of `_HARDENINGS`


class Outcome(NamedTuple):
    """How the draft of one setting came out."""

    setting: Setting
    fault: Fault
    shortfall: float


class Settings:
    """A walk through settings. It cures the last draft's fault, or else roams around the best."""

    def __init__(
        self, box: Box, maps: Sequence[Map], chance: Random, is_easy: bool, may_harden: bool
    ) -> None:
        """Begin the walk. Only a campaign's evening `may_harden`."""
        self._box = box
        self._chance = chance
        self._hardenings = _HARDENINGS if may_harden else (1,)
        self._maps = sorted(maps, key=lambda map: map.route_inches)
        self._brisk = [map for map in self._maps if map.route_inches <= _BRISK_ROUTE]
        self._outcomes: list[Outcome] = []
        has_choice = self._brisk and box.miniatures >= _VERY_FEW_MINIATURES
        likeliest_hardening = box.might**_HARDENING_EXPONENT
        is_easy_with_enough = is_easy and box.miniatures >= _FEW_MINIATURES
        has_heroes_and_plenty = box.head_start > 0 and box.miniatures >= _MANY_MINIATURES
        self.current = Setting(
            map=chance.choice(self._brisk) if has_choice else self._maps[0],
            money=box.money_near(box.first_money),
            restraint=0 if is_easy_with_enough or has_heroes_and_plenty else 1,
            hardening=min(self._hardenings, key=lambda each: abs(each - likeliest_hardening)),
        )

    def move_on(self, fault: Fault, shortfall: float) -> None:
        """Note how the current setting came out, and go to the next."""
        self._outcomes.append(Outcome(self.current, fault, shortfall))
        tried = [outcome.setting for outcome in self._outcomes]
        untried = (cure for cure in self._cures(fault) if cure not in tried)
        self.current = next(untried, None) or self._near_the_best()

    def _cures(self, fault: Fault) -> Iterator[Setting]:
        """Yield the settings that may cure a fault of the current one, the likeliest first."""
        if self._box.head_start:  # with no heroes, hardening is a late resort
            yield from self._other_hardenings(fault)
        if fault in ("untouched", "outgrown"):
            yield from self._weaker_defences(is_untouched=fault == "untouched")
        elif fault == "flat":
            yield self._with_restraint(1)
            yield self._with_money(_MONEY_STEP)
            yield self._more_daring()
        elif fault == "overrun":
            yield self._with_money(_MONEY_STEP)
            yield self._with_map(1)
        elif fault in ("feeble", "lonely"):
            if fault == "feeble" and self.current.money < self._box.price_of_all:
                yield self._with_money(_MONEY_STEP)
            yield self._with_restraint(-1)
            yield self._more_daring()
            yield self._with_map(-1)
        elif fault == "slow":
            yield self._with_map(-1)
            yield self._with_restraint(1)
            yield self._with_money(_MONEY_STEP)

    def _other_hardenings(self, fault: Fault) -> Iterator[Setting]:
        """Yield the setting with harder or softer creeps, if that may cure a fault."""
        if fault in ("untouched", "outgrown"):
            steps = 2 if self._outcomes[-1].shortfall > _FAR_TOO_EASY else 1
            # Hardened creeps walk far, so a long route would make the game slow.
            yield self._with_hardening(steps)._replace(map=self._maps[0])
        elif fault == "lonely":
            yield self._with_hardening(1)
        elif fault in ("overrun", "feeble") and self.current.hardening > 2:
            # From twice to once is too great a step, so more money is tried first.
            yield self._with_hardening(-1)

    def _with_hardening(self, steps: int) -> Setting:
        """Return the current setting, so many hardenings up or down, as far as there are any."""
        index = self._hardenings.index(self.current.hardening) + steps
        index = max(0, min(index, len(self._hardenings) - 1))
        return self.current._replace(hardening=self._hardenings[index])

    def _weaker_defences(self, is_untouched: bool) -> Iterator[Setting]:
        """Yield the settings in which the last wave meets less fire, the likeliest first."""
        poorer = self._with_money(_MONEY_STEP**-2 if is_untouched else 1 / _MONEY_STEP)
        if self.current.map != self._maps[0]:
            # A short route gives the towers fewer shots, and leaves the players their money.
            gently = self._with_money(1 / _MONEY_STEP) if is_untouched else self.current
            yield gently._replace(map=self._maps[0])
        is_too_poor = poorer.money < self._box.first_money / 2
        if is_too_poor or poorer == self.current:
            yield self._with_hardening(1)
        if is_too_poor and not is_untouched:
            # So little money would make even the early waves a struggle.
            yield self._with_restraint(1)
        if self.current.restraint == 0 or self._box.miniatures < _VERY_FEW_MINIATURES:
            yield poorer._replace(restraint=self._with_restraint(1).restraint)
        yield poorer
        yield self._with_restraint(1)
        yield self._with_map(-1)

    def _with_money(self, factor: float) -> Setting:
        """Return the setting with its money multiplied by a factor.

        It goes at most half of the way to a sum that has been tried, or nowhere if that is near.
        """
        money = self.current.money
        tried = [outcome.setting for outcome in self._outcomes]
        sums = [other.money for other in tried if other._replace(money=money) == self.current]
        if factor > 1:
            bound = min((other for other in sums if other > money), default=inf)
            wanted = min(money * factor, sqrt(money * bound))
        else:
            bound = max((other for other in sums if other < money), default=0)
            wanted = max(money * factor, sqrt(money * bound))
        if max(money, bound) < min(money, bound) * _FINE_ENOUGH:
            return self.current
        return self.current._replace(money=self._box.money_near(wanted))

    def _with_restraint(self, step: int) -> Setting:
        restraint = self.current.restraint + step
        return self.current._replace(restraint=max(0, min(restraint, len(GROWTHS) - 1)))

    def _more_daring(self) -> Setting:
        return self.current._replace(daring=min(self.current.daring + 1, len(DARINGS) - 1))

    def _with_map(self, step: int) -> Setting:
        """Return the setting on the next longer or shorter map, if there is one."""
        index = self._maps.index(self.current.map) + step
        return self.current._replace(map=self._maps[max(0, min(index, len(self._maps) - 1))])

    def _near_the_best(self) -> Setting:
        """Return the best setting so far with a little more or less money, and other changes."""
        # Of equals the latest is taken, since it has had the most cures.
        best = min(reversed(self._outcomes), key=lambda outcome: outcome.shortfall).setting
        money = self._box.money_near(best.money * _MONEY_STEP ** self._chance.uniform(-0.6, 0.6))
        near = best._replace(
            map=self._chance.choice([best.map, self._maps[0], *self._brisk]),
            money=money,
            restraint=self._chance.choice([best.restraint, best.restraint, 1, 2]),
            daring=self._chance.choice([best.daring, best.daring, 0, 1]),
        )
        # Hardened creeps need no smaller early waves.
        return near._replace(restraint=best.restraint) if best.hardening > 1 else near
