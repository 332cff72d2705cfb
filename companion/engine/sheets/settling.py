"""From a roster's entries to its pack, and to a result for every line.

The user's say is applied first. The game then reads the records of the profiles, and may refuse
some. Unless unclear lines are to be skipped, that refuses the file. Otherwise those lines are set
aside and the game reads the rest again, since a line may name one that has now gone.
"""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.content.roles import Side
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets.cells import models_owned, tick
from companion.engine.sheets.entries import Entry
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.reader import Reader, names_an_unread_row
from companion.engine.sheets.results import LineChoice, LineResult, TakenFor
from companion.engine.sheets.rows import COSMETIC_FIELDS, Record
from companion.engine.sheets.spreadsheet import Spreadsheet
from companion.engine.words import fold, some

_MOST_READINGS = 10
_NOTHING_SAID = LineChoice()
_READ_IN_PART = "only its name and any number of miniatures are read"


class Settlement:
    """A roster's lines, which change as the user and the game have their say."""

    def __init__(
        self, entries: Iterable[Entry], reader: Reader, choices: Mapping[str, LineChoice]
    ) -> None:
        self.reader = reader
        self.choices = choices
        self.entries = {entry.place: self._as_chosen(entry) for entry in entries}

    def pack(self, spreadsheet: Spreadsheet[Any], name: str) -> BasePack:
        """Return the pack that the lines make, or raise their refusal."""
        reader = self.reader
        warnings_of_columns = list(reader.warnings)
        for _ in range(_MOST_READINGS):
            unread = [*self._taken_for(TakenFor.UNCLEAR), *self._taken_for(TakenFor.LEFT_OUT)]
            reader.begin_again(
                [*warnings_of_columns, *self._warnings()],
                unread_names={fold(entry.record.text("name")) for entry in unread},
            )
            records = self._records()
            pack: BasePack | None = None
            try:
                pack = spreadsheet.read(records, reader, name)
            except BadInput:
                if not reader.problems:  # no one line is at fault
                    raise
                self._set_aside_refused()
            if self._taken_for(TakenFor.UNCLEAR) and not reader.skips_unclear:
                break
            if pack is not None:
                return pack
        raise self._refusal()

    def results(self) -> list[LineResult]:
        """Return what each line has come to, in the order of the file."""
        return [self._result(entry) for entry in self.entries.values()]

    def _taken_for(self, taken_for: TakenFor) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.taken_for is taken_for]

    def _is_kept(self, place: str) -> bool:
        choice = self.choices.get(place, _NOTHING_SAID)
        if choice.keep is None:
            return bool(choice.name) or choice.models is not None
        return choice.keep

    def _as_chosen(self, entry: Entry) -> Entry:
        """Return an entry as the user has corrected it, kept it or left it out."""
        choice = self.choices.get(entry.place, _NOTHING_SAID)
        layout = self.reader.layout
        entry = entry._replace(record=_corrected(entry.record, choice, layout))
        if choice.keep is False:
            return entry.taken_as(TakenFor.LEFT_OUT)
        if self._is_kept(entry.place):
            if entry.taken_for is TakenFor.UNCLEAR:
                entry = _kept_in_part(entry, layout)
            elif entry.taken_for is not TakenFor.PROFILE:
                entry = entry.taken_as(TakenFor.PROFILE)
        if self.reader.is_inventory and not entry.record.has_stats:
            return entry._replace(record=_without_stats(entry.record, layout))
        return entry

    def _set_aside_refused(self) -> None:
        """Set aside each line that the game refused, and in turn each that names one now gone."""
        causes = {place: str(problem) for place, problem in self.reader.problems.items()}
        waiting = deque(causes)
        while waiting:
            place = waiting.popleft()
            entry = self._refused(self.entries[place], causes[place])
            self.entries[place] = entry
            if entry.taken_for is not TakenFor.UNCLEAR:
                continue
            for naming in self.reader.named_by.get(place, ()):
                if naming not in causes:
                    causes[naming] = names_an_unread_row(entry.record.text("name"))
                    waiting.append(naming)

    def _refused(self, entry: Entry, cause: str) -> Entry:
        """Return a line as unclear, or with less of it read if it is to be kept."""
        in_part = _kept_in_part(entry, self.reader.layout)
        if self._is_kept(entry.place) and in_part.record != entry.record:
            return in_part
        if self.reader.is_inventory and entry.record.has_stats:
            record = _without_stats(entry.record, self.reader.layout)
            return entry._replace(record=record, warning=f"{_READ_IN_PART}; {cause}")
        return entry.unclear(cause)

    def _records(self) -> list[Record]:
        records = [entry.record for entry in self._taken_for(TakenFor.PROFILE)]
        if len(records) > limits.PROFILES:
            raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
        if not records:
            raise self._refusal()
        return records

    def _refusal(self) -> BadInput:
        """Return the refusal that names the first few unclear lines, each with its cause."""
        unclear = self._taken_for(TakenFor.UNCLEAR)
        if not unclear:
            return BadInput("there are no profiles in it; add a row such as 'Goblin : 1'")
        causes: dict[str, str] = {}  # each once, with the first line that has it
        for entry in unclear:
            causes.setdefault(entry.cause, f"{entry.place}: {entry.cause}")
        message = "\n".join(list(causes.values())[: Reader.MOST_PROBLEMS])
        if isinstance(self.reader.problems.get(unclear[0].place), OverLimit):
            return OverLimit(message)
        return BadInput(message)

    def _warnings(self) -> list[str]:
        """Return what was assumed of single lines. The remarks, which may be many, share one."""
        if self.reader.skips_unclear:
            return []  # the user is shown every line
        entries = self.entries.values()
        warnings = [f"{entry.place}: {entry.warning}" for entry in entries if entry.warning]
        remarks = [
            f"{entry.text[:40]!r} ({entry.place})" for entry in self._taken_for(TakenFor.REMARK)
        ]
        if remarks:
            warnings.append(f"left out, as no profile is seen there: {some(remarks, 3)}")
        return warnings

    def _result(self, entry: Entry) -> LineResult:
        record = entry.record
        taken_for = entry.taken_for
        kind, key = self.reader.profiles.get(entry.place, ("", ""))
        is_only_an_upgrade = self.reader.is_inventory and tick(record.text("same_miniature"))
        if kind and is_only_an_upgrade and not self._is_kept(entry.place):
            taken_for = TakenFor.PART
        return LineResult(
            place=entry.place,
            text=entry.text[: limits.NOTE_LENGTH],
            taken_for=taken_for,
            name=" ".join(record.text("name")[: limits.NAME_LENGTH].split()),
            models=_models_in(record),
            kind=kind,
            key=key,
            side=_side_of(record, kind, self.reader.layout),
            weapons=entry.weapons,
            section=entry.section[: limits.NAME_LENGTH],
            cause=entry.cause,
            doubt=entry.warning,
            has_stats=bool(kind) and record.has_stats,
            has_bare_number=entry.has_bare_number,
        )


def _corrected(record: Record, choice: LineChoice, layout: Layout) -> Record:
    """Return a record with the name, the count and the side that the user has given it."""
    cells = dict(record.cells)
    if choice.name:
        cells["name"] = [choice.name]
    if choice.models is not None:
        cells["models"] = [str(choice.models)]
    if choice.side:
        kind = _kind_given(record, layout)
        if not kind or layout.side_of(kind) != choice.side:  # a trap is a defender already
            kind = layout.kind_named(choice.side)
        cells["kind"] = [kind]
    return record._replace(cells=cells)


def _kept_in_part(entry: Entry, layout: Layout) -> Entry:
    """Return an unclear line as a profile that has its name, and its count if that is clear."""
    fields = {"name"} if _models_in(entry.record) is None else {"name", "models"}
    record = _with_only(fields, entry.record, layout)
    return entry.taken_as(TakenFor.PROFILE, _READ_IN_PART)._replace(record=record)


def _without_stats(record: Record, layout: Layout) -> Record:
    return _with_only({"name", "models", *COSMETIC_FIELDS}, record, layout)


def _with_only(fields: set[str], record: Record, layout: Layout) -> Record:
    """Return a record with no more than these fields, and the kind that it is listed as."""
    cells = {field: record.cells[field] for field in record.cells.keys() & fields}
    return Record(record.place, cells, listed_as=_kind_given(record, layout))


def _kind_given(record: Record, layout: Layout) -> str:
    return layout.kind_named(record.text("kind")) or record.listed_as


def _models_in(record: Record) -> int | None:
    """Return a record's number of miniatures, or None if it has none that can be read."""
    try:
        return models_owned(record.cells.get("models", ()))
    except BadInput:
        return None


def _side_of(record: Record, kind: str, layout: Layout) -> Side | None:
    """Return a line's side, or None if it is a monster only for want of any sign."""
    if kind and (layout.side_of(kind) == "defender" or "options" in record.cells):
        return layout.side_of(kind)
    given = _kind_given(record, layout)
    return layout.side_of(given) if given else None
