"""An army list as a roster: each unit is a plain profile, with its number of miniatures."""

from collections.abc import Iterator

from companion.engine.armies import Army
from companion.engine.sheets.entries import Entry
from companion.engine.sheets.results import TakenFor
from companion.engine.sheets.rows import Record

_TAKEN_FOR = {
    "unit": TakenFor.PROFILE,
    "title": TakenFor.TITLE,
    "section": TakenFor.SECTION,
    "part": TakenFor.PART,
    "remark": TakenFor.REMARK,
    "unclear": TakenFor.UNCLEAR,
}


def entries(army: Army) -> Iterator[Entry]:
    """Yield an entry for each line. No record has a price or options, which are another game's."""
    section = ""
    for line in army.lines:
        taken_for = _TAKEN_FOR[line.taken_for]
        words = line.text.strip("+#=-.•◦ ")
        if taken_for is TakenFor.SECTION:
            section = words
        cells = {"name": [line.name or words]}
        if line.models is not None:
            cells["models"] = [str(line.models)]
        entry = Entry(Record(line.place, cells), line.text, taken_for, section, line.weapons)
        if taken_for is TakenFor.UNCLEAR:
            yield entry.unclear(f"{line.text[:80]!r} is not clear: {line.doubt}")
        else:
            yield entry._replace(warning=line.doubt)
