"""The honours board: each player's evenings, kills and hero, added up over a campaign's games.

A player is known by their folded name. One who is renamed in a game takes their record with them,
unless the new name is another player's, whose game it then is.
"""

from typing import Any, NamedTuple

from companion.defence.campaign.hero import Hero
from companion.defence.campaign.heroes import Participant
from companion.defence.definition import AnyDefence
from companion.defence.play import DefenceState
from companion.engine.content.appearance import Appearance
from companion.engine.words import fold


class KeptHero(NamedTuple):
    """A player's hero, as the latest game that had it left it."""

    hero: Hero
    appearance: Appearance
    rank: str  # what it is, such as "Archer, level 2"
    kept_in: DefenceState[Any]  # that game, which has its profile whatever the collection has lost


class Honour(NamedTuple):
    """One player's line on the honours board."""

    name: str
    evenings: int = 0  # those in which they took part
    kills: int = 0
    kept: KeptHero | None = None


class HonoursBoard:
    """Adds up a campaign's games, which it must be given from the first to the last."""

    def __init__(self, game: AnyDefence) -> None:
        self._rules = game.heroes
        self._honours: dict[str, Honour] = {}  # by the folded name

    @property
    def honours(self) -> tuple[Honour, ...]:
        """Everybody's line, with the most kills first."""

        def place(honour: Honour) -> tuple[int, int, str]:
            return -honour.kills, -honour.evenings, fold(honour.name)

        return tuple(sorted(self._honours.values(), key=place))

    def add(self, state: DefenceState[Any], is_settled: bool) -> None:
        """Count a game. Until it is settled, nobody gains a hero by it."""
        participants = self._rules.participants(state)
        for participant in participants:
            self._follow_renaming(participant)
        entrants = state.heroes.entrants if state.heroes else ()
        came_with_one = {entrant.began_as for entrant in entrants if entrant.came_with}
        counted: set[str] = set()
        for participant in participants:
            key = fold(participant.name)
            honour = self._honours.get(key, Honour(participant.name))
            kept = honour.kept
            if participant.hero and (is_settled or participant.began_as in came_with_one):
                kept = self._kept(participant.hero, state)
            # One person may have had two seats, one after the other.
            evenings = honour.evenings if key in counted else honour.evenings + 1
            counted.add(key)
            kills = honour.kills + participant.kills
            self._honours[key] = Honour(participant.name, evenings, kills, kept)

    def add_waiting_heroes(self, state: DefenceState[Any]) -> None:
        """Take the heroes of those who missed this game from its own copies of them.

        It stands in for the game before, if that has been deleted.
        """
        waiting = state.heroes.waiting if state.heroes else ()
        for hero in waiting:
            key = fold(hero.player)
            honour = self._honours.get(key, Honour(hero.player))
            self._honours[key] = honour._replace(kept=self._kept(hero, state))

    def _follow_renaming(self, participant: Participant) -> None:
        old = fold(participant.began_as)
        new = fold(participant.name)
        if old not in self._honours or new in self._honours:
            return
        honour = self._honours.pop(old)
        if kept := honour.kept:
            hero = kept.hero.replace(player=participant.name)
            honour = honour._replace(kept=kept._replace(hero=hero))
        self._honours[new] = honour

    def _kept(self, hero: Hero, state: DefenceState[Any]) -> KeptHero:
        appearance = self._rules.profile(state, hero.profile).appearance
        return KeptHero(hero, appearance, self._rules.rank(state, hero), state)
