"""What the scenarios of both tower defences have in common: their waves."""

from collections.abc import Callable, Sequence
from typing import Annotated, Self

from pydantic import Field

from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.engine.model import Positive
from companion.engine.packs import BasePack, BaseScenario

Scale = Annotated[int, Field(ge=1, le=limits.WAVE_POWER, strict=True)]


def without(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key)


class WaveScenario(BaseScenario):
    scale: Scale = 3
    wave_limit: Positive | None = None
    waves: tuple[Annotated[tuple[str, ...], Field(min_length=1)], ...] = ()

    @property
    def last_wave(self) -> int | None:
        return min((end for end in (self.wave_limit, len(self.waves)) if end), default=None)

    def check_power(self, power_of: Callable[[str], int]) -> None:
        powers = (sum(map(power_of, wave)) for wave in self.waves)
        strongest = max(powers, default=self.scale * (self.wave_limit or 1))
        if strongest > limits.WAVE_POWER:
            raise OverLimit(
                f"Scenario {self.name!r} has a wave of power {strongest:,};"
                f" the limit is {limits.WAVE_POWER:,}."
            )

    def dropping(self, field: str, key: str, from_waves: bool) -> Self:
        """Without one profile. `field` is a list of profiles, or None for all of them."""
        chosen = getattr(self, field)
        waves = (without(wave, key) if from_waves else wave for wave in self.waves)
        return self.replace(
            **{field: chosen and without(chosen, key)}, waves=tuple(filter(None, waves))
        )


class DefencePack(BasePack):
    def wave_candidates(self) -> Sequence[Candidate]:
        raise NotImplementedError


def wave_candidates(pack: BasePack) -> Sequence[Candidate]:
    """What a wave may be rolled from; nothing, in a game without waves."""
    return pack.wave_candidates() if isinstance(pack, DefencePack) else ()
