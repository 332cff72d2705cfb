"""The position in which the next shot would land, once all that must count before it has.

Before a turn's first shot, every seat's marked arrivals and stuns count, and the enemy's half
closes. Before any shot, so does a blast that the same seat has marked.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.engine.errors import Refused
from companion.engine.rules.units import Who
from . import calculations
from .events import Entered
from .marks import Marks, Shot
from .ruleset import RULES
from .state import Game
from .whole_turn import after_moving


class Preview(NamedTuple):
    game: Game  # before any marked blast
    entering: Mapping[str, Entered]  # the creeps that are yet to be summoned or unloaded, by id
    # The position after the marked blast, or `game` if there is none. It is None if the blast must
    # be finished before anything else, because of what may come of it.
    after_blast: Game | None

    def unplaced(self) -> list[Who]:
        return [entered.creep for entered in self.entering.values()]


def preview(game: Game, own: Marks, others: Sequence[Marks]) -> Preview:
    """Return what a seat with its `own` marks is shooting into."""
    if game.question:
        return Preview(game, {}, game)
    for marks in (own, *others):
        meant = marks.still_meant(game) if marks.arrivals else marks
        if meant.arrivals:
            with suppress(Refused):  # marks that the rules refuse will lapse
                game = RULES.apply(game, meant.leaks()).state
    stunned = tuple(stun.tower for marks in (own, *others) for stun in marks.stuns)
    game, events, _ = after_moving(game, stunned)
    entering = {event.creep.id: event for event in events if isinstance(event, Entered)}
    after_blast = _after_blast(game, own.blast) if own.blast else game
    return Preview(game, entering, after_blast)


def _after_blast(game: Game, blast: Shot) -> Game | None:
    """Return the position after a blast, unless the players need to see that before going on.

    They do if the app has yet to roll it, if it sets off an explosion or leaves children, and if
    its tower has another shot.
    """
    if blast.app_dice:
        return None
    try:
        after = RULES.apply(game, blast.attack(game)).state
    except Refused:
        return None
    has_sequel = after.question or after.made != game.made
    if has_sequel or calculations.shots_left(after, after.towers[blast.tower]):
        return None
    return after
