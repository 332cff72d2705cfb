"""Waves rolled one after another with no game, and how far each has been placed."""

from collections.abc import Callable, Container, Sequence
from typing import Self

from companion.defence.scenario import Scale
from companion.defence.waves import Candidate, roll_wave
from companion.engine import limits
from companion.engine.model import Count, Frozen


class Entrant(Frozen):
    profile: str
    placed: bool = False


class RolledWave(Frozen):
    power: Scale
    entrants: tuple[Entrant, ...]  # in their order of entry

    def ticked(self, index: int) -> Self:
        entrants = list(self.entrants)
        entrants[index] = entrants[index].replace(placed=not entrants[index].placed)
        return self.replace(entrants=tuple(entrants))


class WaveRun(Frozen):
    scale: Scale
    waves: tuple[RolledWave, ...] = ()
    at: Count = 0  # the index of the wave in hand; one past the last is still to be rolled

    @property
    def wave(self) -> RolledWave:
        return self.waves[self.at]

    def power(self, index: int) -> int:
        return min(self.scale * (index + 1), limits.WAVE_POWER)

    def with_wave(self, wave: RolledWave) -> Self:
        return self.replace(waves=(*self.waves[: self.at], wave, *self.waves[self.at + 1 :]))

    def rolled(self, pool: Sequence[Candidate], roll: Callable[[int], int], fit: bool) -> Self:
        wave = roll_wave(pool, self.power(self.at), roll, fit=fit)
        entrants = tuple(Entrant(profile=creep.id) for creep in wave.creeps)
        return self.with_wave(RolledWave(power=wave.power, entrants=entrants))

    def among(self, known: Container[str]) -> Self:
        """Without the profiles that have been deleted."""
        waves = tuple(
            wave.replace(entrants=tuple(e for e in wave.entrants if e.profile in known))
            for wave in self.waves
        )
        return self.replace(waves=waves, at=min(self.at, len(waves)))
