"""Who earned what in a seat that has changed hands.

A player's `kills` and `bounty` are those of the seat, whoever has had it.
"""

from typing import Any, NamedTuple, Protocol

from companion.defence.play import DefenceState, Predecessor
from companion.engine.money import Amount


class Defender(Protocol):
    """What both defences know of a player."""

    @property
    def name(self) -> str: ...
    @property
    def kills(self) -> int: ...
    @property
    def bounty(self) -> Amount: ...


class Earnings(NamedTuple):
    """What one person has earned in one seat."""

    name: str
    kills: int
    bounty: Amount


def _predecessors(game: DefenceState[Any], seat: str) -> list[Predecessor]:
    return [each for each in game.predecessors if each.seat == seat]


def since_sitting_down(game: DefenceState[Any], seat: str, holder: Defender) -> Earnings:
    """Return what a seat has earned since its holder last took it."""
    earlier = _predecessors(game, seat)
    kills = holder.kills - sum(each.kills for each in earlier)
    bounty = holder.bounty - sum(each.bounty for each in earlier)
    return Earnings(holder.name, kills, max(0, bounty))  # a score can be corrected downwards


def earnings(game: DefenceState[Any], seat: str, holder: Defender) -> list[Earnings]:
    """Return what each person has earned in a seat, with its present holder first."""
    totals = {holder.name: since_sitting_down(game, seat, holder)}
    for each in _predecessors(game, seat):
        total = totals.get(each.name, Earnings(each.name, 0, 0))
        totals[each.name] = Earnings(
            each.name, total.kills + each.kills, total.bounty + each.bounty
        )
    return list(totals.values())


def holders(game: DefenceState[Any], seat: str, holder: Defender) -> str:
    """Name all who have had a seat, as in "Ada, then Cy"."""
    names = [each.name for each in _predecessors(game, seat)]
    return ", then ".join([*names, holder.name])
