"""The steps of a journal that are in effect: its story, without what was undone or amended.

A step is the entries of an action and of the answers to its questions. An amendment's line (see
`engine/rules/amending.py`) says how many of the steps before it it `replaces`, and holds those that
take their place as its `replay`. Played in order, the story's patches lead to the present state.
"""

from collections.abc import Iterator, Sequence

from companion.storage.journal import Journal
from companion.storage.lines import Entry


def steps_in_effect(journal: Journal) -> Iterator[Sequence[Entry]]:
    """Yield the steps of a game's story, newest first. The header is not one of them."""
    replaced = 0  # how many of the next steps have been replaced by later ones
    for group in reversed(journal.timeline.done):
        entries = [journal.entry(seq) for seq in group]
        for step in reversed(_steps_of(entries)):
            if replaced:
                replaced -= 1
            else:
                yield step
        replaced += entries[0].get("replaces", 0)


def _steps_of(group: list[Entry]) -> list[list[Entry]]:
    """Return the steps that one undo group adds to the story, oldest first."""
    first = group[0]
    if "replay" not in first:
        return [group]
    seq = first["seq"]
    replayed = [[{**entry, "seq": seq} for entry in step] for step in first["replay"]]
    # The replay's patches make the whole change, which leaves the amendment only its words.
    return [*replayed, [{**first, "patch": []}]]
