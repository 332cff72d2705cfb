"""From a pack to a roster's rows."""

from companion.engine.content.packs import singular
from companion.engine.sheets.rows import SheetCell
from companion.engine.words import fold
from ..profiles import Roster
from . import cells
from .columns import HEADINGS


def roster_rows(roster: Roster) -> list[list[SheetCell]]:
    """Return a header, then a row for each profile. A column is there only if it is used."""
    rows: list[dict[str, SheetCell]] = []
    for kind in roster.kinds:
        profiles = roster.of(kind).values()
        has_namesakes = len({fold(profile.name) for profile in profiles}) < len(profiles)
        for profile in profiles:
            row = {field: cells.write(value) for field, value in profile if field in HEADINGS}
            row["kind"] = singular(kind)
            # The reader refuses two profiles with one name, unless an Id tells them apart.
            row["id"] = len(rows) + 1 if has_namesakes else None
            rows.append(row)
    used = [field for field in HEADINGS if any(row.get(field) not in (None, "") for row in rows)]
    header: list[SheetCell] = [HEADINGS[field][0] for field in used]
    body = [[row.get(field) for field in used] for row in rows]
    return [header, *body]
