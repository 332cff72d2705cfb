"""The changes that either tower defence accepts to its next wave."""

from collections.abc import Iterator

from companion.defence.next_wave import ChangeWave, NextWave


def wave_changes(wave: NextWave) -> Iterator[ChangeWave]:
    """Yield the wave without its first creep, and with that creep twice, where each is allowed."""
    gentler = wave.creeps[1:]
    fiercer = wave.creeps[:1] + wave.creeps
    for direction, creeps in (("gentler", gentler), ("fiercer", fiercer)):
        if not wave.why_not(creeps):
            yield ChangeWave(
                matchup=wave.matchup, direction=direction, creeps=creeps, name=wave.name
            )
