"""Making a real game's next wave gentler or fiercer, against the towers that stand in it.

The wave is changed a creep at a time, which makes a ladder of waves ever further from it. Simulated
games go on from the real one: the automatic player places the towers that stand, buys nothing, and
plays until the wave is over. The answer is the nearest wave that clearly costs fewer lives, or
more. Which creeps got past the towers decides which are taken out, or brought in.

Nothing is taken from a later wave, so a surprise is never given away.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import exp
from typing import Any, NamedTuple

from companion.analysis.running import Slicer
from companion.defence.definition import AnyDefence
from companion.defence.next_wave import ChangeWave, Direction, NextWave
from companion.defence.tuning import ComingWave, Foe
from companion.engine.errors import Refused
from .ladder import Rung, strength
from .names import name_after_change

GAMES = 32  # for each wave that is tried
_FIRST_SEED = 7_000_000
_CLEAR_SHARE = 0.35  # a clear change is of this share of the lives that the wave costs
_CLEAR_LIVES = 0.6  # or of this many lives, if that is more
_MOST_SAVED = 0.7  # but a gentler wave need never save more than this share
_LEAST_LIVES = 0.3  # a smaller change than this may be luck
_STOPPED = 0.2  # a wave that costs fewer lives than this needs no easing
_FIRST_STEP = 0.2  # the share of its strength by which the first wave that is tried differs
_STRIDE = 2.5  # the factor by which that share grows, until a wave differs enough
_MORE_OF_THE_SAME = 4  # creeps; a larger wave may instead grow by half
_MOST_ADDED = 24
_MOST_AUDITIONED = 8  # kinds of creep
_MOST_TRIED = 6  # waves on one ladder
_USUALLY_PLAYED = 4  # waves, by which progress is reckoned


class ChangedWave(NamedTuple):
    """The action that changes the next wave, and what each wave costs in simulated games."""

    action: ChangeWave
    lives_before: float  # on average
    lives_after: float
    lives_word: str  # such as "lives" or "flags"


class _Try(NamedTuple):
    """One wave, and what it did in its simulated games."""

    creeps: Rung
    lives: float  # lost, on average
    danger: Mapping[Foe, float]  # how often one creep of each kind got through, or its children did


async def changed_wave(
    game: AnyDefence,
    state: Any,
    direction: Direction,
    report: Callable[[float], None] = lambda _: None,
) -> ChangedWave:
    """Return the next wave of the game in this state, made gentler or fiercer.

    Raises `Refused`, with the reason, if there is no such wave. The same state gives the same wave.
    `report` is told the share of the work that is done.
    """
    coming = game.tuning.coming_wave(state)
    wave = coming.wave
    foes = {foe.id: foe for foe in game.tuning.foes(coming.pack)}
    own = tuple(foes[key] for key in wave.creeps if key in foes)
    if not own:
        raise Refused("This wave has nothing in it to change.")
    if not wave.matchup.towers:
        raise Refused("Build first: a wave is measured against the towers that stand.")
    company = _company(game, coming, foes)
    trials = _Trials(game, coming, report)
    before = await trials.play(own)
    if direction == "gentler":
        after = await _gentler(trials, before, company)
    else:
        after = await _fiercer(trials, before, company)
    name = name_after_change(wave.name, own, after.creeps, wave.plan.wave_names)
    creeps = _ids(after.creeps)
    action = ChangeWave(matchup=wave.matchup, direction=direction, creeps=creeps, name=name)
    return ChangedWave(action, before.lives, after.lives, trials.simulation.lives_word)


def _ids(creeps: Sequence[Foe]) -> tuple[str, ...]:
    return tuple(foe.id for foe in creeps)


def _company(game: AnyDefence, coming: ComingWave, foes: Mapping[str, Foe]) -> list[Foe]:
    """Return the creeps that may join the wave, the weakest first.

    They are those that the players have met or are about to, and that a tower on sale can hurt. A
    rolled wave may take any that it could have been rolled from.
    """
    wave = coming.wave
    scenario = coming.scenario
    keys = {*wave.creeps}
    for earlier in wave.plan.waves[: wave.number - 1]:
        keys.update(earlier)
    if wave.number > len(wave.plan.waves):
        power = wave.power_of(wave.creeps)
        rolled_from = scenario.chosen(coming.pack, scenario.wave_kind)
        keys.update(key for key in rolled_from if wave.candidates[key].value <= power)
    unhurt = game.tuning.unhurt(coming.pack, scenario)
    company = [foes[key] for key in keys if key in foes and key not in unhurt]
    return sorted(company, key=lambda foe: (foe.strength, foe.id))


class _Trials:
    """Plays one wave after another in the next one's place, each with the same dice."""

    def __init__(
        self, game: AnyDefence, coming: ComingWave, report: Callable[[float], None]
    ) -> None:
        self.wave = coming.wave
        self.simulation = coming.simulation(game.course(coming.scenario))
        self._replaced_by = coming.replaced_by
        self._report = report
        self._slicer = Slicer()
        self._played = 0

    async def play(self, creeps: Rung) -> _Try:
        number = self.wave.number
        state = self._replaced_by(_ids(creeps))
        lives = 0.0
        leaks: Counter[str] = Counter()  # by the creep's name
        for seed in range(_FIRST_SEED, _FIRST_SEED + GAMES):
            await self._slicer.pause()
            playing = self.simulation.play_on(self.simulation.adopt(state, seed), number)
            trial = (await self._slicer.play(playing)).trial
            lives += trial.lives[number - 1] - trial.lives[-1]
            leaks.update(trial.leaks)
            self._played += 1
            # How many waves it will take is unknown, so the share only ever nears the whole.
            self._report(1 - exp(-self._played / (GAMES * _USUALLY_PLAYED)))
        danger = {}
        for foe, copies in Counter(creeps).items():
            names = {self.wave.candidates[key].name for key in (foe.id, *foe.descendants)}
            danger[foe] = sum(leaks[name] for name in names) / copies
        return _Try(creeps, lives / GAMES, danger)


async def _gentler(trials: _Trials, before: _Try, company: Sequence[Foe]) -> _Try:
    if before.lives < _STOPPED:
        raise Refused("Your towers already stop this wave in nearly every simulated game.")
    rungs = list(_ever_gentler(trials.wave, before, company))
    if not rungs and trials.wave.boss:
        raise Refused("It cannot be made gentler: only the boss is left, and that stays.")
    if not rungs:
        raise Refused("It cannot be made gentler: it is down to one, and none weaker can come.")
    wanted = min(_clear_change(before), before.lives * _MOST_SAVED)
    after = await _nearest(trials, before, rungs, -wanted)
    if before.lives - after.lives < min(wanted, _LEAST_LIVES):
        raise Refused(
            "It cannot be made gentler: in simulated games every smaller wave cost about as much."
        )
    return after


async def _fiercer(trials: _Trials, before: _Try, company: Sequence[Foe]) -> _Try:
    """Try more of the same creeps, and then more of those that the towers stop least."""
    wave = trials.wave
    own = before.creeps
    wanted = _clear_change(before)
    tries = []
    if rungs := list(_more_of_the_same(wave, own, company)):
        after = await _nearest(trials, before, rungs, wanted)
        if after.lives - before.lives >= wanted:
            return after
        tries.append(after)
    danger = await _audition(trials, own, company)
    if rungs := list(_more_of_the_worst(wave, own, company, danger)):
        tries.append(await _nearest(trials, before, rungs, wanted))
    if not tries:
        raise Refused(
            "It cannot be made fiercer: nothing that has come so far has a miniature to spare."
        )
    after = max(tries, key=lambda tried: tried.lives)
    if after.lives - before.lives < _LEAST_LIVES:
        raise Refused(
            "It cannot be made fiercer: in simulated games your towers did about as well against"
            " every larger wave that was tried."
        )
    return after


def _clear_change(before: _Try) -> float:
    return max(_CLEAR_LIVES, _CLEAR_SHARE * before.lives)


def _ever_gentler(wave: NextWave, before: _Try, company: Sequence[Foe]) -> Iterator[Rung]:
    """Yield the wave with ever fewer creeps. Those that the towers stop least go first."""
    creeps = list(before.creeps)

    def rank(foe: Foe) -> tuple[float, float]:
        # The last of a kind counts for half, so that the wave tends to keep its mix.
        weight = creeps.count(foe) - 0.5
        return before.danger[foe] * weight, foe.strength * weight

    while len(creeps) > 1:
        spare = [foe for foe in dict.fromkeys(creeps) if not _is_lone_boss(wave, foe, creeps)]
        creeps.remove(max(spare, key=rank))
        yield tuple(creeps)
    for foe in reversed(company):
        if foe.strength < strength(creeps) and not wave.why_not([foe.id]):
            yield (foe,)


def _is_lone_boss(wave: NextWave, foe: Foe, creeps: Sequence[Foe]) -> bool:
    return foe.id == wave.boss and creeps.count(foe) == 1


def _more_of_the_same(wave: NextWave, own: Rung, company: Sequence[Foe]) -> Iterator[Rung]:
    """Yield the wave with ever more of its own creeps, in its own mix."""
    kinds = [foe for foe in company if foe in own and not _is_lone_boss(wave, foe, own)]
    creeps = own

    def growth(foe: Foe) -> float:
        return (creeps.count(foe) + 0.5) / own.count(foe)

    for _ in range(min(_MOST_ADDED, max(_MORE_OF_THE_SAME, len(own) // 2))):
        grown = _with_one_of(wave, creeps, sorted(kinds, key=growth))
        if grown is None:
            return
        creeps = grown
        yield creeps


async def _audition(trials: _Trials, own: Rung, company: Sequence[Foe]) -> Mapping[Foe, float]:
    """Return the danger of the strongest kinds, from a wave that has one more of each."""
    if len(company) < 2:
        return {}
    creeps = own
    for foe in company[-_MOST_AUDITIONED:]:
        creeps = _with_one_of(trials.wave, creeps, [foe]) or creeps
    return (await trials.play(creeps)).danger


def _more_of_the_worst(
    wave: NextWave, own: Rung, company: Sequence[Foe], danger: Mapping[Foe, float]
) -> Iterator[Rung]:
    """Yield the wave with ever more of the most dangerous creeps. A second boss comes last."""

    def rank(foe: Foe) -> tuple[bool, float, float]:
        return _is_lone_boss(wave, foe, own), -danger.get(foe, 0), -foe.strength

    worst_first = sorted(company, key=rank)
    creeps = own
    for _ in range(_MOST_ADDED):
        grown = _with_one_of(wave, creeps, worst_first)
        if grown is None:
            return
        creeps = grown
        yield creeps


def _with_one_of(wave: NextWave, creeps: Rung, choices: Sequence[Foe]) -> Rung | None:
    """Return the creeps with the first choice that may join them, or None if none may.

    It goes beside its own kind, or else at the end.
    """
    for foe in choices:
        place = creeps.index(foe) if foe in creeps else len(creeps)
        grown = (*creeps[:place], foe, *creeps[place:])
        if not wave.why_not(_ids(grown)):
            return grown
    return None


async def _nearest(trials: _Trials, before: _Try, rungs: Sequence[Rung], wanted: float) -> _Try:
    """Return the nearest rung that changes the cost as wanted, or else the one that does most.

    `wanted` is in lives, and is negative for a gentler wave.
    """

    def share_of_wanted(tried: _Try) -> float:
        return (tried.lives - before.lives) / wanted

    tries: dict[int, _Try] = {}
    too_near = -1
    far_enough = len(rungs)
    while far_enough - too_near > 1 and len(tries) < _MOST_TRIED:
        if far_enough in tries:
            index = (too_near + far_enough) // 2
        else:
            step = _FIRST_STEP * _STRIDE ** len(tries)
            index = max(too_near + 1, _rung_differing_by(before.creeps, rungs, step))
        tries[index] = await trials.play(rungs[index])
        if share_of_wanted(tries[index]) >= 1:
            far_enough = index
        else:
            too_near = index
    return tries.get(far_enough) or max(tries.values(), key=share_of_wanted)


def _rung_differing_by(own: Rung, rungs: Sequence[Rung], share: float) -> int:
    """Return the first rung whose strength is this share off the wave's own, or else the last."""
    own_strength = strength(own)
    for index, rung in enumerate(rungs):
        if abs(strength(rung) - own_strength) >= share * own_strength:
            return index
    return len(rungs) - 1
