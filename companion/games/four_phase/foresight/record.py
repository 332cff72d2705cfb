"""What the automatic player notes down about a game, beyond what the rules keep."""

from collections import Counter
from dataclasses import dataclass, field

from companion.defence.forecasting import Trial
from ..rules.state import Game


@dataclass
class Record:
    """One simulated game so far."""

    leaks: Counter[str] = field(default_factory=Counter)  # by the monster's name
    bought: set[str] = field(default_factory=set)  # the names of the buildings' profiles
    # Waves overlap, so a life is put down to the wave that brought the monster.
    wave_of: dict[str, int] = field(default_factory=dict)
    lives_lost: Counter[int] = field(default_factory=Counter)  # by wave
    held_up: frozenset[str] = frozenset()  # the monsters that a gate stopped in the last move
    busy_turns: int = 0  # in which more than one monster moved

    def copy(self) -> "Record":
        return Record(
            leaks=self.leaks.copy(),
            bought=self.bought.copy(),
            wave_of=self.wave_of.copy(),
            lives_lost=self.lives_lost.copy(),
            held_up=self.held_up,
            busy_turns=self.busy_turns,
        )

    def trial(self, game: Game, stalled: bool = False) -> Trial:
        """Return how the game has gone. It counts as won until it is lost or given up."""
        lives = [game.starting_lives]  # and then after each wave, until none is left
        for wave in range(1, game.wave + 1):
            if lives[-1]:
                lives.append(max(0, lives[-1] - self.lives_lost[wave]))
        return Trial(
            won=game.result != "defeat" and not stalled,
            lives=tuple(lives),
            turns=game.turn,
            lone_turns=game.turn - self.busy_turns,
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=stalled,
        )
