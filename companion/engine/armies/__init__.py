"""Army lists, as the programs that build them write them out as text.

A list gives units and their numbers of miniatures. Its points belong to another game, so they only
help to tell a unit's line from the others. Each format has a small reader of its own, which says
of every line what it took it for.
"""

from companion.engine import limits
from companion.engine.armies import age_of_sigmar, army_forge, battlescribe, games_workshop
from companion.engine.armies.model import Army, ArmyLine, text_lines
from companion.engine.errors import OverLimit

__all__ = ["Army", "ArmyLine", "read_army"]

# Army Forge's title looks like BattleScribe's, so it is tried first.
_READERS = (army_forge.read, battlescribe.read, age_of_sigmar.read, games_workshop.read)
_ENOUGH_TO_RECOGNISE = 10_000  # characters


def read_army(text: str) -> Army | None:
    """Return the army in a text, or None if it is not in a format that is recognised."""
    if len(text) > limits.ARMY_TEXT:
        if read_army(text[:_ENOUGH_TO_RECOGNISE]):
            raise OverLimit(f"an army list can have at most {limits.ARMY_TEXT:,} characters")
        return None
    lines = text_lines(text)
    for read in _READERS:
        if army := read(lines):
            return army
    return None
