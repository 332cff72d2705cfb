"""What the tallies of both defences keep for the picture of a game, and what they make of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from companion.defence.campaign.heroes import Participant
from companion.defence.close_calls import Nouns, Siege
from companion.defence.play import DefenceState
from companion.defence.scoring import Scores
from companion.engine.highlights import (
    MOST_TOP_UNITS,
    Feat,
    Gallery,
    Portrait,
    Verdict,
    still_in_play,
)
from companion.engine.words import count

S = TypeVar("S", bound=DefenceState[Any])


def all_waves(waves: int) -> str:
    """Return "the wave" or "all 3 waves", for the sentence that says which waves were held."""
    return "the wave" if waves == 1 else f"all {waves} waves"


class DefenceTally(Scores, Generic[S]):
    """The scores of a defence, with its siege and the state in which it first ended."""

    def __init__(self) -> None:
        super().__init__()
        self.siege = Siege()
        self._at_ending: S | None = None

    def note_ending(self, state: S) -> None:
        """Keep this state if the game's first result stands in it."""
        if not state.first_ending:
            self._at_ending = state if state.result else None

    def verdict(self, state: S, wave: int, judge: Callable[[S], Verdict]) -> Verdict:
        """Return the game's first result, which is the one that counts, and any play after it.

        `wave` is the one that the game has reached. `judge` words the result of an ended game.
        """
        if self._at_ending is None:
            return still_in_play(f"The game has reached wave {max(1, wave)}")
        verdict = judge(self._at_ending)
        if state.first_ending:
            return verdict._replace(sentence=f"{verdict.sentence} Play went on to wave {wave}.")
        return verdict

    def gallery(
        self, seats: Mapping[str, Any], word: str, participants: Sequence[Participant]
    ) -> Gallery:
        """Return the players' heroes, or else the top towers. `word` is what the game calls one."""
        heroes = []
        for player in participants:
            if player.hero and player.appearance:
                kills = count(player.hero.kills, "kill")
                heroes.append(Portrait(player.hero.name, player.appearance, player.name, kills))
        if heroes:
            return Gallery("Heroes, and all their kills so far", heroes)
        return Gallery(f"Top {word}s", self.killers(seats)[:MOST_TOP_UNITS])

    def feats(
        self, seats: Mapping[str, Any], word: str, sides: Mapping[str, str], nouns: Nouns
    ) -> list[Feat]:
        """Return the best tower and the closest call, or as many of them as there are."""
        feats = [
            _best_of(self.killers(seats), self.killed.total(), word),
            self.siege.closest_call(sides, nouns),
        ]
        return [feat for feat in feats if feat]

    def totals_in_words(self, foe: str) -> list[str]:
        """Return how many foes were killed and got through. `foe` is what the game calls one."""
        killed = f"{count(self.killed.total(), foe)} killed"
        return [killed, f"{self.leaked.total() or 'none'} got through"]


def _best_of(killers: Sequence[Portrait], kills: int, word: str) -> Feat | None:
    """Return the first of the towers as a feat. `kills` are those of the whole game."""
    if not killers:
        return None
    best = killers[0]
    title = f"Best {word}"
    name = f"{best.name} ({best.owner})" if best.owner else best.name
    detail = f"{best.deed} of the game's {kills}"
    return Feat(title, best.appearance, name, detail, f"{title}: {name}, with {best.deed}.")
