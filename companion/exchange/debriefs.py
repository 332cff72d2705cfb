"""A debrief's summary and log, as CSV and as Markdown."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from companion.analysis.debrief import Debrief
from companion.engine.debriefing import Cell, DebriefTable
from companion.exchange import delimited

_LOG_HEADER = ("Step", "When", "By", "Action", "Event")
# Whatever could begin markup, a link or a mention in the common dialects.
_MARKUP = re.compile(r"([\\`*_\[\]<>|~#&$@]|:(?=//)|(?<=www)\.)")


def summary_csv(debrief: Debrief) -> bytes:
    """Return the summary's tables one under another, each with its title and header."""
    rows: list[Sequence[Cell]] = [(debrief.name, debrief.game, debrief.progress)]
    for table in _summary_tables(debrief):
        rows += [(), (table.title,), table.header, *table.rows]
    return _csv(rows)


def log_csv(debrief: Debrief) -> bytes:
    return _csv([_LOG_HEADER, *debrief.log])


def summary_markdown(debrief: Debrief) -> bytes:
    return _markdown(debrief, _summary_tables(debrief))


def log_markdown(debrief: Debrief) -> bytes:
    return _markdown(debrief, [DebriefTable("Log", _LOG_HEADER, debrief.log)])


def _summary_tables(debrief: Debrief) -> list[DebriefTable]:
    totals = DebriefTable("Totals", ("Total", "Value"), list(debrief.figures.items()))
    return [totals, *debrief.listings, _over_time(debrief)]


def _over_time(debrief: Debrief) -> DebriefTable:
    """Return a row for each reading, with a column for each line of the last reading's gauges."""
    header = ["When"]
    columns = []
    for gauge, lines in debrief.readings[-1].gauges.items():
        for line in lines:
            header.append(gauge if len(lines) == 1 else f"{gauge}: {line}")
            columns.append((gauge, line))
    rows: list[Sequence[Cell]] = []
    for reading in debrief.readings:
        values = [reading.gauges.get(gauge, {}).get(line, 0) for gauge, line in columns]
        rows.append([reading.when, *values])
    return DebriefTable("Over time", tuple(header), rows)


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    plain_rows = ([_without_fraction(cell) for cell in row] for row in rows)
    return delimited.write(plain_rows, separator=",")


def _without_fraction(cell: Cell) -> str | int:
    """Return a cell with any fraction as a decimal, as a spreadsheet would take 7/2 for a date."""
    if not isinstance(cell, Fraction):
        return cell
    if cell.denominator == 1:
        return int(cell)
    return f"{float(cell):.4f}".rstrip("0")


def _markdown(debrief: Debrief, tables: Iterable[DebriefTable]) -> bytes:
    lines = [f"# {_escaped(debrief.name)}", "", _escaped(f"{debrief.game}. {debrief.progress}.")]
    for table in tables:
        lines += ["", f"## {_escaped(table.title)}", ""]
        if table.rows:
            lines.append(_markdown_row(table.header))
            lines.append("|---" * len(table.header) + "|")
            lines += [_markdown_row(row) for row in table.rows]
        else:
            lines.append(table.empty)
    return "".join(f"{line}\n" for line in lines).encode()


def _markdown_row(cells: Sequence[Cell]) -> str:
    joined = " | ".join(_escaped(cell) for cell in cells)
    return f"| {joined} |"


def _escaped(cell: Cell) -> str:
    """Return a cell on one line, with a backslash before whatever could be read as markup."""
    one_line = " ".join(str(cell).split())
    return _MARKUP.sub(r"\\\1", one_line)
