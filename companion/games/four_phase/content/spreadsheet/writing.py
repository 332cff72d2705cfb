"""From a pack to a roster's rows."""

from companion.engine.content.packs import singular
from companion.engine.sheets.rows import SheetCell
from companion.engine.words import fold
from ..profiles import Roster
from . import cells
from .columns import HEADINGS


def roster_rows(roster: Roster) -> list[list[SheetCell]]:
    """A header, then a row a profile. A column is there only if it is used."""
    rows: list[dict[str, SheetCell]] = []
    for kind in roster.kinds:
        profiles = roster.of(kind).values()
        has_namesakes = len({fold(profile.name) for profile in profiles}) < len(profiles)
        for profile in profiles:
            row = {field: cells.write(value) for field, value in profile}
            rows.append(
                row | {"kind": singular(kind), "id": len(rows) + 1 if has_namesakes else None}
            )
    used = [f for f in HEADINGS if any(row.get(f) not in (None, "") for row in rows)]
    return [[HEADINGS[f][0] for f in used], *([row.get(f) for f in used] for row in rows)]
