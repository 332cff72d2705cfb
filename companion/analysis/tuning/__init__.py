"""Composes a game that is as hard as was asked, and has its climax at the end.

A *cast* is drawn from the collection (`box`, `cast`). For one map and one sum of money, a *draft*
is then composed wave by wave against a few simulated games, so that each wave meets the defence
that will stand by then (`composing`, `ladder`). If the draft falls short of the `aims`, another is
composed with other money or on another map (`drafting`, `settings`). The best is played whole with
lives to spare, which shows how many lives put it in its *band*, the range of win rates that its
difficulty allows. While there is a *doubt* that other games would find every target met, it is
changed a little, or another draft is tried (`verdict`, `nudging`). The best is confirmed on games
that the search never saw (`tuner`, `search`), and what it misses is told (`shortcomings`).

`fitting` moves a rated scenario to another table, and `next_wave` changes one wave of a real game.
All of it follows from seeds, and nothing from the clock or the number of cores.
"""

from companion.defence.campaign.evening import Difficulty
from .fitting import Fitter
from .next_wave import ChangedWave, changed_wave
from .search import CONFIRMATION
from .tuner import Tuner
from .wish import USUAL_WAVES, WAVES, Star, Tuned, Wish

__all__ = [
    "CONFIRMATION",
    "USUAL_WAVES",
    "WAVES",
    "ChangedWave",
    "Difficulty",
    "Fitter",
    "Star",
    "Tuned",
    "Tuner",
    "Wish",
    "changed_wave",
]
