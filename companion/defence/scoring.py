"""Who killed what, for the debrief of either tower defence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.defence.player_changes import TookOver
from companion.defence.purses import Reason
from companion.defence.towers import Source, Structure
from companion.engine.content.appearance import Appearance, BaseProfile
from companion.engine.debriefing import Cell, DebriefTable
from companion.engine.highlights import Portrait
from companion.engine.money import Amount
from companion.engine.words import count, fold

_BY_HAND = "Corrections"
_UNSEEN = Appearance("siege-tower", "grey")  # of a tower that no state has shown


@dataclass
class _TowerScore:
    """What one tower has done for one owner. A player's corrections count as a tower too."""

    name: str
    owner: str
    kills: int = 0
    damage: int = 0
    sold: bool = False
    by_hand: bool = False  # it is no tower, but the score of a player's corrections
    appearance: Appearance = _UNSEEN


@dataclass
class _PersonScore:
    """What one person has done, with whichever towers were theirs at the time."""

    kills: int = 0
    damage: int = 0


def _title(score: _TowerScore, seats: Mapping[str, Any]) -> str:
    """Return a tower's name. Brackets add its owner, if there are several players, and "sold"."""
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
        self.leaked: Counter[str] = Counter()  # the creeps that got through, by name
        self.paid: dict[Reason, Amount] = defaultdict(int)
        self._scores: dict[tuple[str, str], _TowerScore] = {}  # by the tower's id and its owner
        self._owners: dict[str, str] = {}  # each tower's latest, by its id
        self._seated: dict[str, _PersonScore] = defaultdict(_PersonScore)  # by the seat's id
        self._departed: list[tuple[str, _PersonScore]] = []  # by name, who gave up a seat
        self._names: Mapping[str, str] = {}  # of those who are seated, by the seat's id

    def credit(self, source: Source, kills: int = 0, damage: int = 0) -> None:
        """Add kills and damage to the score of whatever caused them."""
        if source.tower:
            blank = _TowerScore(source.name, source.owner)
        else:
            blank = _TowerScore(_BY_HAND, source.owner, by_hand=True)
        score = self._scores.setdefault((source.tower or "", source.owner), blank)
        score.kills += kills
        score.damage += damage
        person = self._seated[source.owner]
        person.kills += kills
        person.damage += damage

    def change_seat(self, took_over: TookOver) -> None:
        """Keep a seat's score so far under its last holder's name, and start the newcomer's."""
        self._departed.append((took_over.was, self._seated[took_over.player]))
        self._seated[took_over.player] = _PersonScore()
        self._names = {**self._names, took_over.player: took_over.name}

    def see_names(self, names: Mapping[str, str]) -> None:
        """Note who has each seat, so that scores in seats given up follow a change of name."""
        latest = {fold(self._names.get(seat, name)): name for seat, name in names.items()}
        self._departed = [(latest.get(fold(name), name), score) for name, score in self._departed]
        self._names = names

    def with_departed(self, names: Sequence[str]) -> list[str]:
        """Return the names of those who are seated, and then of those who gave up a seat."""
        departed = [name for name, _ in self._departed]
        return list(dict.fromkeys([*names, *departed]))

    def _by_person(self, seats: Mapping[str, Any]) -> dict[str, _PersonScore]:
        """Return each person's score by name, added up over all the seats that they have had."""
        seated = [(seats[player].name, self._seated[player]) for player in sorted(seats)]
        totals: dict[str, _PersonScore] = defaultdict(_PersonScore)
        for name, score in [*seated, *self._departed]:
            totals[name].kills += score.kills
            totals[name].damage += score.damage
        return totals

    def see_towers(
        self, towers: Mapping[str, Structure], profile_of: Callable[[Any], BaseProfile]
    ) -> None:
        """Note the towers' latest names, owners and looks, which they keep after they are sold."""
        for (key, _), score in self._scores.items():
            if tower := towers.get(key):
                score.name = tower.name
                score.appearance = profile_of(tower).appearance
                self._owners[key] = tower.owner

    def retire(self, source: Source, sold: bool) -> None:
        """Note that a tower has left the table."""
        for (tower, _), score in self._scores.items():
            if tower == source.tower:
                score.name = source.name
                score.sold = sold

    def _ranked(self) -> list[_TowerScore]:
        """Return the towers' scores, with the most kills first, and then the most damage.

        A tower that has changed hands has one score, under its latest owner.
        """
        whole: dict[tuple[str, str], _TowerScore] = {}
        for (tower, owner), score in self._scores.items():
            latest_owner = self._owners.get(tower, owner)
            blank = replace(score, owner=latest_owner, kills=0, damage=0)
            total = whole.setdefault((tower, latest_owner), blank)
            total.kills += score.kills
            total.damage += score.damage
        return sorted(whole.values(), key=lambda score: (-score.kills, -score.damage))

    def killers(self, seats: Mapping[str, Any]) -> list[Portrait]:
        """Return the towers that have killed, best first."""
        portraits = []
        for score in self._ranked():
            if score.kills and not score.by_hand:
                owner = seats[score.owner].name if len(seats) > 1 else ""
                deed = count(score.kills, "kill")
                portraits.append(Portrait(score.name, score.appearance, owner, deed))
        return portraits

    def best(self, seats: Mapping[str, Any]) -> tuple[str, int] | None:
        """Return the title and the kills of the tower that killed most, if any has killed."""
        for score in self._ranked():
            if score.kills and not score.by_hand:
                return _title(score, seats), score.kills
        return None

    def totals(
        self,
        killed_heading: str,
        leaked_heading: str,
        damage_heading: str,
        bounty_heading: str,
        spent_heading: str,
        overrun: int,
    ) -> Mapping[str, Cell]:
        """Return the game's totals, by their headings.

        Each `..._heading` is this game's wording for one total, such as "Creeps killed". `overrun`
        counts the leaks since the last life was lost.
        """
        totals: dict[str, Cell] = {
            killed_heading: self.killed.total(),
            leaked_heading: self.leaked.total(),
        }
        if overrun:
            totals["Past the last life"] = overrun
        totals[damage_heading] = sum(score.damage for score in self._scores.values())
        totals[bounty_heading] = self.paid["bounty"]
        totals["Income earned"] = self.paid["income"]
        totals[spent_heading] = -self.paid["purchase"] - self.paid["upgrade"]
        return totals

    def tables(
        self, seats: Mapping[str, Any], creep_heading: str, damage_heading: str
    ) -> list[DebriefTable]:
        """Return the debrief's tables. The headings are the game's words, such as "Wounds"."""
        by_tower: list[list[Cell]] = [
            [_title(score, seats), score.kills, score.damage] for score in self._ranked()
        ]
        by_player: list[list[Cell]] = [
            [name, own.kills, own.damage] for name, own in self._by_person(seats).items()
        ]
        leaks: list[list[Cell]] = [
            [name, leaked, self.killed[name]] for name, leaked in self.leaked.most_common()
        ]
        return [
            DebriefTable("By tower", ("Tower", "Kills", damage_heading), by_tower),
            DebriefTable("By player", ("Player", "Kills", damage_heading), by_player),
            DebriefTable(
                "Leaks", (creep_heading, "Leaks", "Killed"), leaks, "bad", "Nothing got through."
            ),
        ]
