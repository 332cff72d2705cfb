"""Why a wave that was rolled earlier does not add up to its power."""

from collections.abc import Sequence

from companion.defence.waves import Candidate, roll_wave, shortfall


def why_power_is_missed(
    power: int, total: int, pool: Sequence[Candidate], *, fit: bool, unit: str = "creep"
) -> str:
    """Return the reason, or nothing if the total is the power.

    Values and counts may have changed since the wave was rolled, so the pool is blamed only
    if rolling from it today would give the same total.
    """
    if total == power:
        return ""
    if any(creep.models != 0 for creep in pool):
        # The dice decide which creeps come, not what they add up to.
        fresh = roll_wave(pool, power, lambda _sides: 1, fit=fit)
        if fresh.total == total:
            return shortfall(power, total, unit)
    return f"With the {unit}s as they are now, this wave comes to {total}, not {power}."
