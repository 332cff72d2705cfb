"""What is asked for, and what is given back."""

from typing import NamedTuple

from companion.analysis.forecast import Forecast, Job
from companion.defence.campaign.evening import Difficulty
from companion.defence.maps.model import Map
from companion.defence.scenario import WaveScenario
from companion.engine.length import Length

WAVES = (1, 20)  # the fewest and the most that can be asked for
USUAL_WAVES = 6


class Star(NamedTuple):
    """The creep that a campaign's story has promised for an evening. It leads the last wave."""

    id: str
    is_boss: bool  # if so, a second comes only when nothing else makes the wave strong enough


class Wish(NamedTuple):
    """The game that was asked for."""

    difficulty: Difficulty = "normal"
    waves: int = USUAL_WAVES
    players: tuple[str, ...] = ("Player 1",)
    seed: int = 1
    table: tuple[int, int] = (48, 36)  # width and depth, in inches
    map: Map | None = None  # None lets the composer pick one of the table's layouts
    star: Star | None = None  # None leaves the last wave to the dearest creep


class Tuned(NamedTuple):
    """The game that was made or fitted, and what is known about it."""

    scenario: WaveScenario  # its `difficulty` is None if the band was not reached
    forecast: Forecast  # of games that the search never saw
    job: Job  # the job that would play the forecast's games again
    stakes: str  # its lives, money and waves, in words
    length: Length
    games: int  # how many were simulated in all, search included
    why_not: str  # why the band was not reached, or "" if it was
    shortcomings: str = ""  # the other targets that a made game misses, and what would help
    changes: str = ""  # what fitting changed, in a sentence
    hardening: int = 1  # how many times their health the creeps have in the job's pack
