"""What a game declares. Everything below `games/` knows a game only through this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.engine.content.packs import BasePack
from companion.engine.debriefing import Tally
from companion.engine.length import Timing
from companion.engine.printout import PrintOrder, Printout
from companion.engine.reference import Reference
from companion.engine.rules.marks import BaseMarks
from companion.engine.rules.ruleset import Ruleset
from companion.engine.rules.state import State
from companion.engine.sheets.spreadsheet import Spreadsheet

Pack = TypeVar("Pack", bound=BasePack)


@dataclass(frozen=True, kw_only=True)
class GameDefinition(Generic[State, Pack]):
    """One game's content, rules and printouts, as the rest of the app sees them."""

    pack_type: type[Pack]
    rules: Ruleset[State, Any]
    # What a player can select before confirming it; see `rules/marks.py`.
    marks: type[BaseMarks[State]]
    reference: Reference
    printout: Callable[[Pack, PrintOrder], Printout]
    tally: Callable[[], Tally[State]]  # makes what adds a game up for its debrief
    spreadsheet: Spreadsheet[Pack] | None = None  # None if the game has no rosters
    timing: Timing | None = None  # None if its scenarios have no length to estimate
    screens: str  # the module that holds its `SCREENS`; commands and forecasts never load it

    @property
    def id(self) -> str:
        return self.pack_type.game

    @property
    def name(self) -> str:
        """The short name, as in "Play Point-Buy"."""
        return self.rules.name

    @property
    def title(self) -> str:
        """The full name, such as "Point-Buy Tower Defence"."""
        return self.reference.title


AnyGame = GameDefinition[Any, Any]


class Games:
    """The definitions, by id. The first is meant where a file or an address names none."""

    def __init__(self, *definitions: AnyGame) -> None:
        self._by_id = {definition.id: definition for definition in definitions}
        self.first = definitions[0]

    def __getitem__(self, game: str) -> AnyGame:
        return self._by_id[game]

    def __contains__(self, game: object) -> bool:
        return game in self._by_id

    def __iter__(self) -> Iterator[AnyGame]:
        return iter(self._by_id.values())

    @property
    def ids(self) -> list[str]:
        return list(self._by_id)
