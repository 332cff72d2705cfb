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
class _Record:
    name: str
    owner: str
    kills: int = 0
    damage: int = 0
    sold: bool = False
    by_hand: bool = False


class Scores:
    def __init__(self) -> None:
        self.killed: Counter[str] = Counter()  # by the creep's name
        self.leaked: Counter[str] = Counter()
        self.paid: dict[Reason, Amount] = defaultdict(int)
        self._records: dict[tuple[str, str], _Record] = {}

    def credit(self, source: Source, kills: int = 0, damage: int = 0) -> None:
        record = _Record(
            source.name if source.tower else _BY_HAND, source.owner, by_hand=not source.tower
        )
        record = self._records.setdefault((source.tower or "", source.owner), record)
        record.kills += kills
        record.damage += damage

    def rename(self, names: Mapping[str, str]) -> None:
        """A tower goes by its latest name, through upgrades and after it is sold."""
        for (tower, _), record in self._records.items():
            record.name = names.get(tower, record.name)

    def retire(self, source: Source, sold: bool) -> None:
        for (tower, _), record in self._records.items():
            if tower == source.tower:
                record.name, record.sold = source.name, sold

    def _ranked(self, seats: Mapping[str, Any]) -> list[tuple[str, _Record]]:
        def title(record: _Record) -> str:
            remarks = [seats[record.owner].name] * (len(seats) > 1) + ["sold"] * record.sold
            return f"{record.name} ({', '.join(remarks)})" if remarks else record.name

        records = sorted(self._records.values(), key=lambda r: (-r.kills, -r.damage))
        return [(title(record), record) for record in records]

    def best(self, seats: Mapping[str, Any]) -> tuple[str, int] | None:
        """The first tower of "By tower" and its kills, if it has any."""
        ranked = self._ranked(seats)
        return next(((title, r.kills) for title, r in ranked if r.kills and not r.by_hand), None)

    def totals(
        self, killed: str, leaked: str, damage: str, bounty: str, spent: str, overrun: int
    ) -> Mapping[str, Cell]:
        """Under the game's own words."""
        return {
            killed: self.killed.total(),
            leaked: self.leaked.total(),
            **({"Past the last life": overrun} if overrun else {}),
            damage: sum(record.damage for record in self._records.values()),
            bounty: self.paid["bounty"],
            "Income earned": self.paid["income"],
            spent: -self.paid["purchase"] - self.paid["upgrade"],
        }

    def tables(self, seats: Mapping[str, Any], creep: str, damage: str) -> list[Listing]:
        players = {key: seats[key].name for key in sorted(seats)}
        records = self._records.values()
        by_tower: list[list[Cell]] = [[name, r.kills, r.damage] for name, r in self._ranked(seats)]
        by_player: list[list[Cell]] = [
            [
                name,
                sum(r.kills for r in records if r.owner == key),
                sum(r.damage for r in records if r.owner == key),
            ]
            for key, name in players.items()
        ]
        leaks: list[list[Cell]] = [
            [name, n, self.killed[name]] for name, n in self.leaked.most_common()
        ]
        return [
            Listing("By tower", ("Tower", "Kills", damage), by_tower),
            Listing("By player", ("Player", "Kills", damage), by_player),
            Listing("Leaks", (creep, "Leaks", "Killed"), leaks, "bad", "Nothing got through."),
        ]
