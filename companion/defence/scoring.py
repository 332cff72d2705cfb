"""Who killed what, for the debrief of either tower defence."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.defence.purses import Reason
from companion.defence.towers import Source
from companion.engine.debriefing import Cell, Listing
from companion.engine.money import Amount

_BY_HAND = "Corrections"


@dataclass
class _TowerScore:
    """What one tower has done for one owner. A player's corrections count as a tower too."""

    name: str
    owner: str
    kills: int = 0
    damage: int = 0
    sold: bool = False
    by_hand: bool = False


def _title(score: _TowerScore, seats: Mapping[str, Any]) -> str:
    """Return a tower's name, with its owner if there are several players, and if it was sold."""
    remarks = []
    if len(seats) > 1:
        remarks.append(seats[score.owner].name)
    if score.sold:
        remarks.append("sold")
    return f"{score.name} ({', '.join(remarks)})" if remarks else score.name


class Scores:
    """The running totals of a game. Where a method takes `seats`, they are its players, by id."""

    def __init__(self) -> None:
        self.killed: Counter[str] = Counter()  # by the creep's name
        self.leaked: Counter[str] = Counter()
        self.paid: dict[Reason, Amount] = defaultdict(int)
        self._scores: dict[tuple[str, str], _TowerScore] = {}  # by the tower's id and its owner

    def credit(self, source: Source, kills: int = 0, damage: int = 0) -> None:
        """Add kills and damage to the score of whatever caused them."""
        if source.tower:
            blank = _TowerScore(source.name, source.owner)
        else:
            blank = _TowerScore(_BY_HAND, source.owner, by_hand=True)
        score = self._scores.setdefault((source.tower or "", source.owner), blank)
        score.kills += kills
        score.damage += damage

    def rename(self, names: Mapping[str, str]) -> None:
        """Give the towers their latest names, by id, which they keep after they are sold."""
        for (tower, _), score in self._scores.items():
            score.name = names.get(tower, score.name)

    def retire(self, source: Source, sold: bool) -> None:
        """Note that a tower has left the table."""
        for (tower, _), score in self._scores.items():
            if tower == source.tower:
                score.name = source.name
                score.sold = sold

    def _ranked(self) -> list[_TowerScore]:
        """Return the scores with the most kills first, and then the most damage."""
        return sorted(self._scores.values(), key=lambda score: (-score.kills, -score.damage))

    def best(self, seats: Mapping[str, Any]) -> tuple[str, int] | None:
        """Return the title and the kills of the tower that killed most, if any has killed."""
        for score in self._ranked():
            if score.kills and not score.by_hand:
                return _title(score, seats), score.kills
        return None

    def totals(
        self, killed: str, leaked: str, damage: str, bounty: str, spent: str, overrun: int
    ) -> Mapping[str, Cell]:
        """Return the game's totals by their headings, for which the texts are the game's words."""
        totals: dict[str, Cell] = {killed: self.killed.total(), leaked: self.leaked.total()}
        if overrun:
            totals["Past the last life"] = overrun
        totals[damage] = sum(score.damage for score in self._scores.values())
        totals[bounty] = self.paid["bounty"]
        totals["Income earned"] = self.paid["income"]
        totals[spent] = -self.paid["purchase"] - self.paid["upgrade"]
        return totals

    def tables(self, seats: Mapping[str, Any], creep: str, damage: str) -> list[Listing]:
        """Return the debrief's tables. `creep` and `damage` are the game's column headings."""
        by_tower: list[list[Cell]] = [
            [_title(score, seats), score.kills, score.damage] for score in self._ranked()
        ]
        by_player: list[list[Cell]] = []
        for player in sorted(seats):
            own = [score for score in self._scores.values() if score.owner == player]
            kills = sum(score.kills for score in own)
            by_player.append([seats[player].name, kills, sum(score.damage for score in own)])
        leaks: list[list[Cell]] = [
            [name, leaks, self.killed[name]] for name, leaks in self.leaked.most_common()
        ]
        return [
            Listing("By tower", ("Tower", "Kills", damage), by_tower),
            Listing("By player", ("Player", "Kills", damage), by_player),
            Listing("Leaks", (creep, "Leaks", "Killed"), leaks, "bad", "Nothing got through."),
        ]
