"""Making a real game's next wave gentler or fiercer, against the towers that stand in it.

The wave is changed a creep at a time, which makes a ladder of waves ever further from it. Simulated
games go on from the real one, in which the automatic player places the towers and spends what is in
the purses. The answer is the nearest wave that clearly costs fewer lives, or more.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean
from typing import Any, Literal, NamedTuple

from companion.analysis.running import Slicer
from companion.defence.definition import AnyDefence
from companion.defence.tuning import ComingWave, Foe
from companion.engine.errors import Refused
from .aims import lives_lost
from .ladder import Rung, fits, strength

Direction = Literal["gentler", "fiercer"]

GAMES = 24  # for each wave that is tried
_FIRST_SEED = 7_000_000
_CLEAR_SHARE = 0.35  # a clear change is of this share of the lives that the wave costs
_CLEAR_LIVES = 0.6  # or of this many lives, if that is more
_LEAST_LIVES = 0.2  # a smaller change than this may be luck
_FIRST_STEP = 0.2  # the share of its strength by which the first wave that is tried differs
_MOST_ADDED = 30
_MOST_TRIED = 6


class ChangedWave(NamedTuple):
    """A wave to take the next one's place, and the lives that each costs in simulated games."""

    number: int
    creeps: tuple[str, ...]  # profile ids, in order
    lives_before: float  # on average
    lives_after: float


async def changed_wave(game: AnyDefence, state: Any, direction: Direction) -> ChangedWave:
    """Return the next wave of the game in this state, made gentler or fiercer.

    Raises `Refused`, with the reason, if there is no such wave. The same state gives the same wave.
    """
    coming: ComingWave = game.tuning.coming_wave(state)
    foes = {foe.id: foe for foe in game.tuning.foes(coming.pack)}
    wave = tuple(foes[key] for key in coming.creeps if key in foes)
    if direction == "gentler":
        rungs = [wave, *_ever_gentler(wave, _company(game, coming, foes), coming.free)]
    else:
        rungs = [wave, *_ever_fiercer(wave, _company(game, coming, foes), coming.free)]
    if len(rungs) == 1 and direction == "gentler":
        raise Refused("This wave is as gentle as a wave can be.")
    if len(rungs) == 1:
        raise Refused("No free miniature would make this wave fiercer.")
    return await _Comparison(game, coming, rungs, direction).nearest_clear_change()


def _company(game: AnyDefence, coming: ComingWave, foes: Mapping[str, Foe]) -> list[Foe]:
    """Return the creeps that may join the wave, the weakest first.

    They are those that the players have met or are about to, and that a tower on sale can hurt.
    """
    scenario = coming.scenario
    so_far = [key for wave in scenario.waves[: coming.number] for key in wave]
    is_rolled = coming.number > len(scenario.waves)
    rolled_from = scenario.chosen(coming.pack, scenario.wave_kind) if is_rolled else ()
    unhurt = game.tuning.unhurt(coming.pack, scenario)
    keys = dict.fromkeys([*coming.creeps, *so_far, *rolled_from])
    company = [foes[key] for key in keys if key in foes and key not in unhurt]
    return sorted(company, key=lambda foe: (foe.strength, foe.id))


def _ever_gentler(wave: Rung, company: Sequence[Foe], free: Mapping[str, int]) -> Iterator[Rung]:
    """Yield the wave with ever fewer creeps. Each kind stays for as long as it can."""
    creeps = list(wave)
    while len(creeps) > 1:
        numbers = Counter(creeps)
        repeated = [foe for foe in numbers if numbers[foe] > 1]
        if repeated:
            creeps.remove(max(repeated, key=lambda foe: foe.strength * numbers[foe]))
        else:
            creeps.remove(min(creeps, key=lambda foe: foe.strength))
        yield tuple(creeps)
    for foe in reversed(company):
        if foe.strength < strength(creeps) and fits((foe,), free):
            yield (foe,)


def _ever_fiercer(wave: Rung, company: Sequence[Foe], free: Mapping[str, int]) -> Iterator[Rung]:
    """Yield the wave with ever more creeps: of its own kinds in turn, and then of others."""
    numbers = Counter(wave)
    creeps = list(wave)

    def rank(foe: Foe) -> tuple[bool, float]:
        # Adding where it changes least keeps the wave's mix, and a boss stays alone for longest.
        return foe not in numbers, (creeps.count(foe) + 1) / max(1, numbers[foe]) * foe.strength

    for _ in range(_MOST_ADDED):
        # The wave as it is may already be short of some miniature. That stops no other creep.
        possible = [foe for foe in company if fits((*_rivals(foe, creeps), foe), free)]
        if not possible:
            return
        added = min(possible, key=rank)
        creeps.insert(creeps.index(added) if added in creeps else len(creeps), added)
        yield tuple(creeps)


def _rivals(foe: Foe, creeps: Sequence[Foe]) -> list[Foe]:
    """Return the creeps that use any of the miniatures that this one needs."""
    needed = {need.id for need in foe.creep.needs}
    return [other for other in creeps if any(need.id in needed for need in other.creep.needs)]


class _Comparison:
    """The waves of one ladder, played with the same dice. The first is the wave as it is."""

    def __init__(
        self, game: AnyDefence, coming: ComingWave, rungs: Sequence[Rung], direction: Direction
    ) -> None:
        self._coming = coming
        self._rungs = rungs
        self._direction = direction
        scenario = coming.scenario
        self._simulation = game.simulation(coming.pack, scenario, game.course(scenario))
        self._slicer = Slicer()

    async def nearest_clear_change(self) -> ChangedWave:
        """Return the nearest wave that differs clearly, or else the one that differs most."""
        before = await self._cost(0)
        if self._direction == "gentler" and before < _LEAST_LIVES:
            raise Refused("In simulated games your towers already stop this wave.")
        clear = max(_CLEAR_LIVES, _CLEAR_SHARE * before)
        if self._direction == "gentler":
            clear = min(clear, before * 0.7)
        sign = -1 if self._direction == "gentler" else 1
        changes: dict[int, float] = {}  # in the direction that was asked for, by rung
        too_near, far_enough = 0, len(self._rungs)
        while far_enough - too_near > 1 and len(changes) < _MOST_TRIED:
            if far_enough < len(self._rungs):
                rung = (too_near + far_enough) // 2
            else:
                rung = max(too_near + 1, self._rung_differing_by(_FIRST_STEP * 2 ** len(changes)))
            changes[rung] = sign * (await self._cost(rung) - before)
            if changes[rung] >= clear:
                far_enough = rung
            else:
                too_near = rung
        rung = far_enough if far_enough in changes else max(changes, key=changes.__getitem__)
        if changes[rung] < min(clear, _LEAST_LIVES):
            raise Refused(self._why_not())
        after = before + sign * changes[rung]
        return ChangedWave(self._coming.number, self._ids(rung), before, after)

    def _why_not(self) -> str:
        if self._direction == "gentler":
            return "No smaller wave cost fewer lives in simulated games."
        return "No wave of the free miniatures cost more lives in simulated games."

    def _rung_differing_by(self, share: float) -> int:
        """Return the first rung whose strength is this share off the wave's, or else the last."""
        own = strength(self._rungs[0])
        for index, rung in enumerate(self._rungs):
            if abs(strength(rung) - own) >= share * own:
                return index
        return len(self._rungs) - 1

    def _ids(self, rung: int) -> tuple[str, ...]:
        return tuple(foe.id for foe in self._rungs[rung])

    async def _cost(self, rung: int) -> float:
        """Return the lives that are lost on average, from now until this wave is over."""
        state = self._coming.replaced_by(self._ids(rung))
        costs = []
        for seed in range(_FIRST_SEED, _FIRST_SEED + GAMES):
            before = self._simulation.adopt(state, seed)
            playing = self._simulation.play_on(before, self._coming.number)
            after = await self._slicer.play(playing)
            costs.append(lives_lost(after.trial) - lives_lost(before.trial))
        return mean(costs)
