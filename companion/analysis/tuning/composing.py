"""Composing a game's waves, one after another, for a given map, money and cast.

A few simulated games are kept waiting before the next wave. Rungs of that wave's ladder are tried
against the defences that stand in them, the strongest rung that leaks little enough is chosen, and
the games go on from where it leaves them. Early waves may hardly leak, and late ones must.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from statistics import mean
from typing import Any, NamedTuple

from companion.analysis.forecast import last_third
from companion.defence.forecasting import Position, Simulation
from companion.defence.tuning import Foe
from .aims import ENOUGH_LIVES, MOST_LIVES, lives_lost
from .cast import next_lead, threats_of
from .draft import DARINGS, MOST_OF_A_KIND, Draft, Stage, effort_of
from .ladder import HANDY_SIZE, Recipe, Rung, fits, ladder, marching_order, miniatures_for, strength

_EARLY_LEAKS = 0.8  # the lives that all the early waves together may cost, on average
_BUILD_UP_LEAKS = 0.7  # and all the late waves but the last
_LAST_LEAKS = (2.5, 5.5)  # what the last wave should cost, if all games are to be won, or none
_LATE_FOR_EARLY = 2.5  # or this many lives for each that the early waves have cost, if that is more
_MOST_LEAKS = MOST_LIVES - 3  # in a whole game, so that some number of lives can still win it
_MOST_COUNTED = 1.8  # times what the last wave should cost, in any one game
_UNANSWERED = 0.6  # a new creep waits for a later wave, if even its weakest wave costs this much

_FIRST_SIZE = 4  # creeps; the first wave's search starts here
_LEAST_BUILD_UP = 3  # creeps, in a late wave before the last
_USUAL_LAST_SIZE = 15  # past this, the last wave's creeps get stronger before they get more
_LARGEST_SIZE = 30  # a campaign's evening keeps to a handy size, since its creeps can harden
_KINDS_IN_A_WAVE = 3

_STEP = 1.3  # the factor of strength between two rungs that are tried, until the answer is passed
_FINE_ENOUGH = 1.2  # two rungs within this factor of strength need none tried between them
_MOST_TRIES = 5  # for one wave


class OutOfMiniatures(Exception):
    """A wave has no miniature at all, since the earlier waves may still hold every one."""


class Try(NamedTuple):
    """One rung, and how the waiting games fared against it."""

    rung: int
    positions: list[Position]  # fewer than all, if the try was given up as too strong
    leaks: float  # the lives that it cost on average; infinite if it was given up


class Composition:
    """One pass through a game's waves."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.waves: list[Rung] = []  # those that have been chosen
        self.met = [stage.cast.opener]  # the creeps that have had their entrance, in that order
        self.waiting = list(stage.cast.leads)
        self.positions: list[Position] = []
        self.is_overrun = False

    @property
    def number(self) -> int:
        """The number of the wave that is being composed."""
        return len(self.waves) + 1

    @property
    def last(self) -> int:
        return self.stage.aims.waves

    async def compose(self) -> Draft:
        """Choose every wave and return the game, or raise `OutOfMiniatures`."""
        opening = self._simulation((self.stage.cast.opener,))
        self.positions = [opening.begin(seed) for seed in self.stage.seeds]
        while self.number < self.last:
            await self._add_wave()
        return await self._finish()

    async def _add_wave(self) -> None:
        """Choose a wave before the last. It brings in a new creep, if the defence has an answer."""
        allowed = self._leaks_allowed()
        lead = self._due_lead()
        rungs = ladder(self._recipe(lead))
        chosen = await self._strongest_within(rungs, allowed)
        if lead and chosen.leaks > allowed + _UNANSWERED:
            familiar_rungs = ladder(self._recipe(None))
            familiar = await self._strongest_within(familiar_rungs, allowed)
            if familiar.leaks < chosen.leaks / 2:
                self.waiting.remove(lead)
                self.waiting.append(lead)
                lead, rungs, chosen = None, familiar_rungs, familiar
        if lead:
            self.waiting.remove(lead)
            self.met.append(lead)
        if chosen.leaks > 2 * allowed:
            self.is_overrun = True
        self.waves.append(rungs[chosen.rung])
        self.positions = chosen.positions

    async def _finish(self) -> Draft:
        """Choose the last wave, as the rung that comes nearest to costing what it should."""
        wanted = self._last_leaks()
        rungs = ladder(self._recipe(self.stage.cast.boss))
        # It is never weaker than an earlier wave, if there are the miniatures for that.
        least = min(strength(rungs[-1]), max(map(strength, self.waves), default=0))
        rungs = [rung for rung in rungs if strength(rung) >= least]
        tries = await self._search(rungs, wanted, give_up_at=inf)
        chosen = min(tries, key=lambda tried: (abs(tried.leaks - wanted), -tried.rung))
        return Draft(
            scenario=self.stage.scenario,
            supply=self.stage.supply,
            earlier_waves=tuple(self.waves),
            last_waves=rungs,
            rung=chosen.rung,
            trials=[position.trial for position in chosen.positions],
            poverty=self.stage.poverty,
            hardening=self.stage.hardening,
            missing_towers=self._missing_towers(chosen.positions),
            is_overrun=self.is_overrun,
            is_outgrown=chosen.leaks < 0.7 * wanted,
        )

    def _missing_towers(self, ended: Sequence[Position]) -> float:
        """Return by how many towers these games' defences are too small, on average."""
        towers = mean(len(position.board.spots) for position in ended)
        return max(0, self.stage.towers_wanted - towers)

    def _leaks_allowed(self) -> float:
        """Return the lives that this wave, which is not the last, may cost on average."""
        first_late = last_third(self.last).start
        factor = DARINGS[self.stage.daring]
        if self.number >= first_late:
            return factor * _BUILD_UP_LEAKS / (self.last - first_late)
        # The first wave is the gentlest, and each may cost more than the one before.
        return factor * _EARLY_LEAKS * self.number / sum(range(first_late))

    def _last_leaks(self) -> float:
        """Return the lives that the last wave should cost on average."""
        if_all_won, if_all_lost = _LAST_LEAKS
        usual = if_all_lost + (if_all_won - if_all_lost) * self.stage.aims.win_rate
        last_early = last_third(self.last).start - 1
        early = mean(lives_lost(position.trial, last_early) for position in self.positions)
        so_far = mean(lives_lost(position.trial) for position in self.positions)
        affordable = max(1, _MOST_LEAKS - so_far)
        return min(max(usual, _LATE_FOR_EARLY * early), affordable)

    def _due_lead(self) -> Foe | None:
        """Return the creep that this wave should bring in. In a long game they are spread out."""
        if self.number == 1 or not self.waiting:
            return None
        leads = len(self.stage.cast.leads)
        brought_in = leads - len(self.waiting)
        is_due = brought_in * (self.last - 2) <= (self.number - 2) * leads
        return next_lead(self.waiting, self.met) if is_due else None

    def _recipe(self, lead: Foe | None) -> Recipe:
        """Return the recipe of this wave: the lead, if it has one, and the latest creeps met."""
        is_last = self.number == self.last
        growth = self.stage.growth
        free = self._free()
        known = threats_of([*self.met, lead] if lead else self.met)
        # With one wave, there is no earlier one in which to meet anything.
        extras = [foe for foe in self.stage.cast.extras if foe.threats <= known or self.last == 1]
        reserves = [*self.met, *extras]
        company = self._escort(reserves) if is_last else self._company()
        shares = {foe: self.stage.shares[foe] for foe in company}
        # One boss is enough, while there is anything else to add.
        star = self.stage.cast.star
        is_boss = is_last and lead not in self.met and (not star or star.is_boss)
        last_resort = [lead] if lead and is_boss else []
        if lead and not last_resort:
            shares[lead] = growth.lead_share * self.stage.shares[lead]
        usual_size, largest_size = self._sizes()
        core = self._one_of([lead, *shares, *reserves] if lead else [*shares, *reserves], free)
        allowance = self._allowance(free) | miniatures_for(core)
        recipe = Recipe(core, shares, reserves, last_resort, allowance, usual_size, largest_size)
        return recipe._replace(most_of_a_kind=MOST_OF_A_KIND) if star else recipe

    def _sizes(self) -> tuple[int, int]:
        """Return this wave's `Recipe.usual_size` and `Recipe.largest_size`."""
        if self.number == self.last:
            return _USUAL_LAST_SIZE, HANDY_SIZE if self.stage.cast.star else _LARGEST_SIZE
        if self.stage.daring > 0 and self.number in last_third(self.last):
            return _USUAL_LAST_SIZE, _USUAL_LAST_SIZE
        growth = self.stage.growth
        progress = (self.number - 1) / max(1, self.last - 2)
        size = round(growth.first_size + (growth.later_size - growth.first_size) * progress)
        return size if growth.toughens else size + 1, size

    def _escort(self, foes: Sequence[Foe]) -> list[Foe]:
        """Return the creeps that come with the boss: the opener, and the strongest of these."""
        weakest_first = sorted(foes, key=lambda foe: foe.strength)
        return [self.stage.cast.opener, *weakest_first[-_KINDS_IN_A_WAVE:]]

    def _company(self) -> list[Foe]:
        """Return the known creeps that make up this wave, which is not the last."""
        if not self.stage.growth.is_mixed:
            return self.met[:1]
        # Taking every other one makes two waves in a row differ.
        earlier = self.met[self.number % 2 :: 2] or self.met
        return earlier[1 - _KINDS_IN_A_WAVE :]

    def _one_of(self, foes: Sequence[Foe], free: Mapping[str, int]) -> Rung:
        """Return the first creep that has a miniature, since a wave cannot be empty.

        If none of these has, any other of the cast comes early, so that nobody waits for one.
        Failing that too, the waves must come further apart, unless they cannot.
        """
        cast = self.stage.cast
        for foe in (*foes, *cast.leads, *cast.extras):
            if fits((foe,), free):
                return (foe,)
        if self.stage.can_space_out:
            raise OutOfMiniatures
        return (foes[0],)

    def _free(self) -> Counter[str]:
        """Return the miniatures that earlier waves cannot still be using.

        A creep is taken to walk the whole route, or to stay as long as in any simulated game.
        """
        in_use = self.stage.supply.in_use_after(self.waves)
        if self.waves:  # before that, what is on the table is only a stand-in for the first wave
            for position in self.positions:
                in_use |= _on_table(position.game)
        return self.stage.supply.owned - in_use

    def _allowance(self, free: Counter[str]) -> Counter[str]:
        """Return this wave's part of the free miniatures, which later waves may have to share."""
        allowance = free.copy()
        for foe in self.stage.cast.foes:
            waves_held = self.stage.supply.waves_on_table(foe, wave_size=1)
            last_sharer = min(self.last, self.number + waves_held - 1)
            weights = [self._weight(number) for number in range(self.number, last_sharer + 1)]
            allowance[foe.id] = round(free[foe.id] * weights[0] / sum(weights))
        return allowance

    def _weight(self, number: int) -> float:
        """Return a wave's claim on miniatures that are short."""
        if number == self.last:
            return 3
        return 1.5 if number >= last_third(self.last).start else 1

    async def _strongest_within(self, rungs: Sequence[Rung], allowed: float) -> Try:
        """Return the strongest try that costs no more lives than allowed, or else the weakest."""
        tries = await self._search(rungs, allowed, give_up_at=allowed)
        held = [tried for tried in tries if tried.leaks <= allowed]
        if held:
            return max(held, key=lambda tried: tried.rung)
        weakest = min(tries, key=lambda tried: tried.rung)
        if weakest.leaks < inf:
            return weakest
        return await self._try(rungs, self._lowest_rung(rungs), give_up_at=inf)

    def _lowest_rung(self, rungs: Sequence[Rung]) -> int:
        """Return the weakest rung worth playing, which is the first with enough creeps."""
        least = 2 if self.stage.aims.paced else 1
        if self.number in last_third(self.last)[:-1]:
            least = _LEAST_BUILD_UP
        lowest = min(least, len(rungs)) - 1  # the first rungs have one creep, two, and so on
        if self.stage.cast.star and self.waves:
            # An evening's waves rise, as far as there are the miniatures for that.
            before = strength(self.waves[-1])
            weaker = [rung for rung in rungs[:-1] if strength(rung) < before]
            return max(lowest, len(weaker))
        return lowest

    async def _search(self, rungs: Sequence[Rung], leaks: float, give_up_at: float) -> list[Try]:
        """Close in on the rung at which a wave begins to cost more than `leaks`."""
        strengths = [strength(rung) for rung in rungs]
        lowest = self._lowest_rung(rungs)
        low, high = lowest - 1, len(rungs)  # the rungs between these are still in question
        aim = self._first_guess(rungs)
        tries: list[Try] = []
        while high - low > 1 and len(tries) < _MOST_TRIES:
            rung = min(range(low + 1, high), key=lambda index: abs(strengths[index] - aim))
            tried = await self._try(rungs, rung, inf if rung == lowest else give_up_at)
            tries.append(tried)
            if tried.leaks > leaks:
                high = rung
            else:
                low = rung
            stride = _STEP ** len(tries)
            if high == len(rungs):
                aim = strengths[low] * stride
            elif low < lowest:
                aim = strengths[high] / stride
            elif strengths[high] > strengths[low] * _FINE_ENOUGH:
                aim = (strengths[low] + strengths[high]) / 2
            else:
                break
        return tries

    def _first_guess(self, rungs: Sequence[Rung]) -> float:
        """Return the strength at which to start looking for this wave."""
        if not self.waves:
            return strength(rungs[:_FIRST_SIZE][-1])
        if self.number < self.last:
            return strength(self.waves[-1]) * 1.5
        usual = next((rung for rung in rungs if len(rung) >= _USUAL_LAST_SIZE), rungs[-1])
        return max(strength(usual), strength(self.waves[-1]) * 1.8)

    async def _try(self, rungs: Sequence[Rung], rung: int, give_up_at: float) -> Try:
        """Play a rung in every waiting game, unless it is sure to cost more than `give_up_at`."""
        simulation = self._simulation(rungs[rung])
        games = len(self.positions)
        played: list[Position] = []
        lost = 0.0
        # The last wave must test most defences, so a few that it overruns count for no more.
        most_counted = _MOST_COUNTED * self._last_leaks() if self.number == self.last else inf
        for before in self.positions:
            after = await self.stage.slicer.play(simulation.play_on(before, self.number))
            self.stage.report(effort_of(rungs[rung]))
            played.append(after)
            lost += min(lives_lost(after.trial) - lives_lost(before.trial), most_counted)
            if lost > give_up_at * games:
                return Try(rung, played, inf)
        leaks = lost / games
        if self.number == self.last:
            leaks = min(leaks, self._last_leaks() * self._reach(played))
        return Try(rung, played, leaks)

    def _reach(self, ended: Sequence[Position]) -> float:
        """Return how many of these games would be defeats with `ENOUGH_LIVES`, for each wanted.

        Below 1, only fewer lives would make the game hard enough, however much it costs on average.
        """
        defeats = sum(lives_lost(position.trial) >= ENOUGH_LIVES for position in ended)
        return defeats / len(ended) / (1 - self.stage.aims.win_rate)

    def _simulation(self, wave: Rung) -> Simulation:
        """Return the game with this as its next wave, and as a stand-in for each after it."""
        waves = self.waves + [wave] * (self.last - len(self.waves))
        scenario = self.stage.scenario.replace(waves=tuple(map(marching_order, waves)))
        return self.stage.simulate(scenario)


def _on_table(game: Any) -> Counter[str]:
    """Count the creeps on the table in a game of either defence, by their profiles' ids."""
    return Counter(unit.profile for unit in game.units.values())
