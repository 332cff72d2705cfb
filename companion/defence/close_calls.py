"""The lives of either defence wave by wave, and its closest call.

The app cannot see how near to the exit a foe came, so the closest call is the first of these that
the game has:

1. The fewest lives with which a side that still stands ended a wave, if it had lost any.
2. If a side fell: the wounded foe that got through with least health, or else the one that took
   the last life.
3. The latest foe to be stopped while it carried a flag.
4. The foe that lasted most turns before it was killed, and so had longest to walk.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.highlights import Feat, Trend
from companion.engine.words import count

_TITLE = "Closest call"


class Nouns(NamedTuple):
    """What a defence calls things, each as a singular and a plural."""

    life: tuple[str, str] = ("life", "lives")
    health: tuple[str, str] = ("health", "health")


class SeenFoe(NamedTuple):
    """A creep or a monster, as it stood on the table."""

    name: str
    appearance: Appearance
    health: int
    full_health: int
    has_flag: bool = False


class _Fate(NamedTuple):
    """How a foe left the table."""

    foe: SeenFoe
    wave: int
    turns: int  # in which it was on the move
    killer: str = ""  # the tower's name, or "" if it got through
    took_last_life: bool = False


class Siege:
    """Follows the lives and the foes. It is told an action's events, and then shown the table."""

    def __init__(self) -> None:
        self._lives: dict[int, dict[str, int]] = {}  # by wave, 0 being the start, and then by lane
        self._wave = 0
        self._turn = 0
        self._foes: dict[str, SeenFoe] = {}
        self._first_turns: dict[str, int] = {}  # by the foe's id
        self._kills: list[_Fate] = []
        self._leaks: list[_Fate] = []

    def see(self, wave: int, turn: int, lives: Mapping[str, int], foes: dict[str, SeenFoe]) -> None:
        """Note how the table stands.

        `wave` is the latest to have begun, and `turn` the one in which a new foe first moves.
        `lives` are by lane, and `foes` by id.
        """
        self._wave = wave
        self._turn = turn
        self._lives.setdefault(0, dict(lives))
        self._lives[wave] = dict(lives)
        self._foes = foes
        self._first_turns = {key: self._first_turns.get(key, turn) for key in foes}

    def wounded(self, key: str, health: int) -> None:
        if key in self._foes:
            self._foes[key] = self._foes[key]._replace(health=health)

    def killed(self, key: str, killer: str) -> None:
        if key in self._foes:
            self._kills.append(self._fate_of(key)._replace(killer=killer))

    def leaked(self, key: str, lane: str, lives_left: int) -> None:
        """Note that a foe got through. Once no life is left, that costs nothing and is ignored."""
        if key not in self._foes or not self._lives[self._wave][lane]:
            return
        # The same action may go on to begin the next wave.
        self._lives[self._wave][lane] = lives_left
        self._leaks.append(self._fate_of(key)._replace(took_last_life=not lives_left))

    def _fate_of(self, key: str) -> _Fate:
        turns = self._turn - self._first_turns[key] + 1
        return _Fate(self._foes[key], self._wave, turns)

    def _lives_by_lane(self) -> dict[str, list[int]]:
        """Return each lane's lives at the start, and after each wave that has begun."""
        by_lane = {}
        for lane in sorted(self._lives[self._wave]):
            known = {wave: lives[lane] for wave, lives in self._lives.items() if lane in lives}
            latest = known[min(known)]
            line = []
            for wave in range(self._wave + 1):
                latest = known.get(wave, latest)  # a correction can skip a wave
                line.append(latest)
            by_lane[lane] = line
        return by_lane

    def trend(self, sides: Mapping[str, str], nouns: Nouns) -> Trend | None:
        """Return the lives wave by wave, or None before the first. `sides` names each lane."""
        if not self._wave:
            return None
        _, lives = nouns.life
        marks = ["Start", *map(str, range(1, self._wave + 1))]
        lines = {sides[lane]: line for lane, line in self._lives_by_lane().items()}
        return Trend(f"{lives.capitalize()}, wave by wave", marks, lines, at_stake=True)

    def closest_call(self, sides: Mapping[str, str], nouns: Nouns) -> Feat | None:
        """Return the closest call, or None if nothing has been lost or killed."""
        return (
            self._lowest_ebb(sides, nouns)
            or self._costliest_leak(nouns)
            or self._flag_saved()
            or self._longest_walk()
        )

    def _lowest_ebb(self, sides: Mapping[str, str], nouns: Nouns) -> Feat | None:
        ebbs = []
        for lane, line in self._lives_by_lane().items():
            lowest = min(line)
            if 0 < lowest < line[0]:
                wave = line.index(lowest)
                ebbs.append((lowest, wave, lane, line[wave - 1] - lowest))
        if not ebbs:
            return None
        lowest, wave, lane, lost = min(ebbs)
        left = count(lowest, *nouns.life)
        who = sides[lane] or "the defence"
        cost = count(lost, *nouns.life)
        return Feat(
            _TITLE,
            Appearance("broken-heart", "red"),
            f"Down to {left}",
            f"Wave {wave} cost {who} {cost}" if sides[lane] else f"Wave {wave} cost {cost}",
            f"Closest call: wave {wave} left {who} with {left}.",
        )

    def _costliest_leak(self, nouns: Nouns) -> Feat | None:
        if all(self._lives[self._wave].values()):
            return None
        newest_first = self._leaks[::-1]
        wounded = [leak for leak in newest_first if leak.foe.health < leak.foe.full_health]
        if wounded:
            leak = min(wounded, key=lambda leak: leak.foe.health)
            health = count(leak.foe.health, *nouns.health)
            return _call_by(leak, f"got through wave {leak.wave} with only {health} left")
        life, _ = nouns.life
        for leak in newest_first:
            if leak.took_last_life:
                return _call_by(leak, f"took the last {life} in wave {leak.wave}")
        return None

    def _flag_saved(self) -> Feat | None:
        for kill in reversed(self._kills):
            if kill.foe.has_flag:
                deed = f"had a flag in wave {kill.wave}, until {kill.killer} stopped it"
                return _call_by(kill, deed)
        return None

    def _longest_walk(self) -> Feat | None:
        if not self._kills:
            return None
        kill = max(reversed(self._kills), key=lambda kill: kill.turns)
        turns = count(max(1, kill.turns), "turn")
        return _call_by(kill, f"lasted {turns} in wave {kill.wave}, until {kill.killer} stopped it")


def _call_by(fate: _Fate, deed: str) -> Feat:
    """Return the closest call that a foe gave. `deed` is what follows its name in a sentence."""
    foe = fate.foe
    return Feat(_TITLE, foe.appearance, foe.name, deed, f"Closest call: {foe.name} {deed}.")
