"""Who killed what, for the debrief of either tower defence."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.debriefing import Cell, Listing

_BY_HAND = "Corrections"


@dataclass
class _Record:
    name: str
    owner: str
    kills: int = 0
    damage: int = 0


class Scores:
    def __init__(self) -> None:
        self.killed: Counter[str] = Counter()  # by the creep's name
        self.leaked: Counter[str] = Counter()
        self._records: dict[tuple[str, str], _Record] = {}

    def credit(self, tower: str | None, name: str, owner: str, kills: int, damage: int) -> None:
        record = _Record(name if tower else _BY_HAND, owner)
        record = self._records.setdefault((tower or "", owner), record)
        record.kills += kills
        record.damage += damage

    def rename(self, names: Mapping[str, str]) -> None:
        """A tower goes by its latest name, through upgrades and after it is sold."""
        for (tower, _), record in self._records.items():
            record.name = names.get(tower, record.name)

    @property
    def damage(self) -> int:
        return sum(record.damage for record in self._records.values())

    def listings(self, players: Mapping[str, str], creep: str, damage: str) -> list[Listing]:
        records = sorted(self._records.values(), key=lambda r: (-r.kills, -r.damage))
        several = len(players) > 1
        by_tower: list[list[Cell]] = [
            [f"{r.name} ({players.get(r.owner, '?')})" if several else r.name, r.kills, r.damage]
            for r in records
        ]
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
