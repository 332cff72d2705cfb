"""A debrief's summary and log, as CSV and as Markdown."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from companion.analysis.debrief import Debrief
from companion.engine.debriefing import Cell, Listing
from companion.exchange import delimited

_LOG_HEADER = ("Step", "When", "By", "Action", "Event")
# Whatever could begin markup, a link or a mention in the common dialects.
_MARKUP = re.compile(r"([\\`*_\[\]<>|~#&$@]|:(?=//)|(?<=www)\.)")


def _tables(debrief: Debrief) -> list[Listing]:
    last = debrief.readings[-1].gauges
    lines = [(title, name) for title in last for name in last[title]]
    header = [title if len(last[title]) == 1 else f"{title}: {name}" for title, name in lines]
    over_time: list[Sequence[Cell]] = [
        [reading.when, *(reading.gauges.get(title, {}).get(name, 0) for title, name in lines)]
        for reading in debrief.readings
    ]
    return [
        Listing("Totals", ("Total", "Value"), list(debrief.figures.items())),
        *debrief.listings,
        Listing("Over time", ("When", *header), over_time),
    ]


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    # A spreadsheet would take 7/2 for a date.
    def plain(cell: Cell) -> str | int:
        if not isinstance(cell, Fraction):
            return cell
        return int(cell) if cell.denominator == 1 else f"{float(cell):.4f}".rstrip("0")

    return delimited.write(([plain(cell) for cell in row] for row in rows), ",")


def summary_csv(debrief: Debrief) -> bytes:
    """One table under another, each with its title and header."""
    rows: list[Sequence[Cell]] = [(debrief.name, debrief.game, debrief.progress)]
    for table in _tables(debrief):
        rows += [(), (table.title,), table.header, *table.rows]
    return _csv(rows)


def log_csv(debrief: Debrief) -> bytes:
    return _csv([_LOG_HEADER, *debrief.log])


def _escaped(cell: Cell) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(str(cell).split()))


def _markdown(debrief: Debrief, tables: Iterable[Listing]) -> bytes:
    def line(cells: Sequence[Cell]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    lines = [f"# {_escaped(debrief.name)}", "", _escaped(f"{debrief.game}. {debrief.progress}.")]
    for table in tables:
        rule = "|---" * len(table.header) + "|"
        body = [line(table.header), rule, *map(line, table.rows)] if table.rows else [table.empty]
        lines += ["", f"## {_escaped(table.title)}", "", *body]
    return "\n".join([*lines, ""]).encode()


def summary_markdown(debrief: Debrief) -> bytes:
    return _markdown(debrief, _tables(debrief))


def log_markdown(debrief: Debrief) -> bytes:
    return _markdown(debrief, [Listing("Log", _LOG_HEADER, debrief.log)])
