"""Reading a roster: which game it is for, and then its rows as that game's profiles."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.engine.armies import Army
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput
from companion.engine.sheets import armies, lines, tables
from companion.engine.sheets.entries import Entry, passed_over
from companion.engine.sheets.layout import Claim, heading_key
from companion.engine.sheets.reader import Column, Reader
from companion.engine.sheets.results import BareNumbers, LineChoice, LineResult, TakenFor
from companion.engine.sheets.rows import MOST_COLUMNS, HeaderScore, Sheet, find_header
from companion.engine.sheets.settling import Settlement
from companion.engine.sheets.spreadsheet import Spreadsheet
from companion.engine.words import fold

# Returns a file's sheets. It is told what counts as a header, since that decides where text is
# divided into cells.
Source = Callable[[HeaderScore], Sequence[Sheet]]


class RosterChoices(NamedTuple):
    """What the user has said about a roster."""

    game: str = ""  # the game to read it for, or "" to let its columns decide
    meanings: Mapping[str, str] = {}  # the field for a heading, or "" to leave it out
    into: BasePack | None = None  # the collection that it is to join, or None for a new one
    likely_game: str = ""  # for a roster whose columns do not tell
    lines: Mapping[str, LineChoice] = {}  # by place
    bare_numbers: BareNumbers = ""
    # Whether to read on without the lines that are unclear. Otherwise they refuse the file.
    # It is for a caller that shows every line, so no warning repeats what a line's result says.
    skips_unclear: bool = False
    # Whether names and counts are all that is needed. If so, a number that could be a count is one
    # unless the user says otherwise, a price with no stats beside it is not read, and stats that
    # cannot be read do not make a line unclear.
    is_inventory: bool = False

    @property
    def expected_game(self) -> str:
        """The game of the collection that the roster is to join, or else the likely one."""
        return self.into.game if self.into else self.likely_game


UNSAID = RosterChoices()  # the user has chosen nothing, so the file alone decides


class Attempt(NamedTuple):
    """A reading of a roster for one game, and the pack or the refusal that came of it."""

    game: str
    reader: Reader
    outcome: BasePack | BadInput
    lines: Sequence[LineResult] = ()


def spreadsheets(games: Games) -> dict[str, Spreadsheet[Any]]:
    """Return, by id, the games that have rosters, each with its way of reading and writing them."""
    return {game.id: game.spreadsheet for game in games if game.spreadsheet}


def read(games: Games, source: Source, name: str, choices: RosterChoices) -> Attempt:
    """Read a roster for the game that the user chose, or else for the one that its header suits."""
    by_game = spreadsheets(games)

    def attempt_for(game: str) -> Attempt:
        return _attempt(game, by_game[game], source, name, choices)

    if choices.game:
        return attempt_for(choices.game)
    readers = {game: Reader(spreadsheet.layout) for game, spreadsheet in by_game.items()}
    headings = _headings(source, list(readers.values()))
    heading_keys = {heading_key(heading) for heading in headings}
    # A game's claim is how strongly these headings suggest that the roster is for it.
    claims = {game: by_game[game].layout.claim(heading_keys) for game in by_game}
    # The strongest claim comes first. Among equal claims, the expected game does.
    chosen, *others = sorted(
        by_game, key=lambda game: (-claims[game], game != choices.expected_game)
    )
    attempt = attempt_for(chosen)

    rivals = [game for game in others if claims[game] >= Claim.LIKELY]
    if not rivals:
        return attempt
    rival = rivals[0]
    rival_knows_more = readers[rival].header_score(headings) > readers[chosen].header_score(
        headings
    )
    if rival_knows_more and isinstance(attempt.outcome, BadInput):
        chosen, rival = rival, chosen
        attempt = attempt_for(chosen)
    warning = f"it is read for {games[chosen].name}, but has {games[rival].name} columns too"
    attempt.reader.warnings.insert(0, warning)
    return attempt


def from_army(games: Games, army: Army, name: str, choices: RosterChoices) -> Attempt:
    """Read an army list's units as plain profiles, for the game that is chosen or likely."""
    by_game = spreadsheets(games)
    game = choices.game or choices.expected_game
    if game not in by_game:
        game = next(iter(by_game))
    reader = _reader(game, by_game[game], choices)
    reader.warnings.append(
        f"it is read as an army list from {army.program}, so only its units and their numbers of"
        " miniatures are taken"
    )
    return _settled(game, by_game[game], list(armies.entries(army)), reader, name, choices)


def _headings(source: Source, readers: Sequence[Reader]) -> list[str]:
    """Return the cells of each sheet's first row that any of these readers takes for a header."""

    def best_score(cells: Sequence[str]) -> int:
        return max(reader.header_score(cells) for reader in readers)

    headings: list[str] = []
    for sheet in source(best_score):
        header = find_header(sheet.rows, best_score)
        if header is not None:
            headings += sheet.rows[header].cells[:MOST_COLUMNS]
    return headings


def _attempt(
    game: str, spreadsheet: Spreadsheet[Any], source: Source, name: str, choices: RosterChoices
) -> Attempt:
    """Read a roster for one game. If no header is found, try again with a looser test for one."""
    reader = _reader(game, spreadsheet, choices)
    try:
        entries = _entries(source, reader)
        if any(entry.lacks_a_header for entry in entries):
            lenient = _reader(game, spreadsheet, choices)
            lenient.lenient = True
            if _has_a_likely_header(source, lenient):
                reader = lenient
                entries = _entries(source, reader)
            else:
                _offer_first_row_as_header(source, reader)
    except BadInput as error:
        return Attempt(game, reader, error)
    return _settled(game, spreadsheet, entries, reader, name, choices)


def _reader(game: str, spreadsheet: Spreadsheet[Any], choices: RosterChoices) -> Reader:
    known_kinds = {}
    if choices.into and choices.into.game == game:
        known_kinds = _kinds_by_name(choices.into)
    return Reader(
        spreadsheet.layout,
        choices.meanings,
        known_kinds,
        bare_numbers=choices.bare_numbers,
        skips_unclear=choices.skips_unclear,
        is_inventory=choices.is_inventory,
    )


def _settled(
    game: str,
    spreadsheet: Spreadsheet[Any],
    entries: Sequence[Entry],
    reader: Reader,
    name: str,
    choices: RosterChoices,
) -> Attempt:
    """Return what a roster's entries come to, once the user and the game have had their say."""
    settlement = Settlement(entries, reader, choices.lines)
    outcome: BasePack | BadInput
    try:
        outcome = settlement.pack(spreadsheet, name)
    except BadInput as error:
        outcome = error
    return Attempt(game, reader, outcome, settlement.results())


def _has_a_likely_header(source: Source, reader: Reader) -> bool:
    """Return whether a lenient reader finds a header. A lone "Tower" lower down is a profile."""
    for sheet in source(reader.header_score):
        header = find_header(sheet.rows, reader.header_score)
        if header is not None and (header == 0 or len(sheet.rows[header].filled) > 1):
            return True
    return False


def _kinds_by_name(pack: BasePack) -> dict[str, str]:
    """Return the kind of each profile, by its folded name. A name that is shared has ""."""
    kinds: dict[str, str] = {}
    for item in pack.items():
        name = fold(item.name)
        kinds[name] = "" if name in kinds else item.kind
    return kinds


def _offer_first_row_as_header(source: Source, reader: Reader) -> None:
    """List the first row's cells among the reader's columns, so that the user can explain them.

    Nothing is listed if that row has a digit, or if there is no row below it.
    """
    with suppress(BadInput, ValueError):
        first_sheet = source(_count_filled)[0]
        first_row, second_row = [row for row in first_sheet.rows if not row.is_prose][:2]
        if any(map(str.isdecimal, "".join(first_row.cells))):
            return
        for index, heading in enumerate(first_row.cells[:MOST_COLUMNS]):
            if heading:
                example = second_row.cell(index)[:40]
                reader.columns[heading] = Column(heading, example, reader.field_under(heading))


def _count_filled(cells: Sequence[str]) -> int:
    return len([cell for cell in cells if cell])


def _entries(source: Source, reader: Reader) -> list[Entry]:
    """Return an entry for each row. If any sheet has a header, the others hold no profiles."""
    sheets = source(reader.header_score)
    headers = [find_header(sheet.rows, reader.header_score) for sheet in sheets]
    has_tables = any(header is not None for header in headers)
    entries: list[Entry] = []
    for sheet, header in zip(sheets, headers, strict=True):
        if header is not None:
            entries += tables.entries(sheet, header, reader)
        elif has_tables:
            reader.warnings.append(f"sheet {sheet.title!r} has no header, so it is left out")
            entries += [passed_over(row, TakenFor.REMARK, reader.layout) for row in sheet.rows]
        else:
            entries += lines.entries(sheet, reader)
    return entries
