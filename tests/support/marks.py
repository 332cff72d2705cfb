"""Positions in which marks and second taps matter."""

from tests.support import four_phase


def poisoned_and_slowed():
    """Return Four-Phase's resistance step, with real dice and a monster with two effects."""
    position = four_phase.fight([], [four_phase.monster(resistance=3)], step="building")
    return position.mark("poison").mark("slow").until("resistance")
