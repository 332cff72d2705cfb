"""BattleScribe's text, and New Recruit's plain text, which follows it.

    + Infantry +
    Sleet Raiders [180pts]
    . 5x Sleet Raider: 5x Hook
    . Raider Chief: Long hook

A unit's *selections* follow its colon, or have lines of their own. The text does not say which of
them are models and which are equipment, so that is told from their names, and where the names do
not settle it the unit comes with a doubt.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest

from companion.engine.armies.model import (
    Army,
    ArmyLine,
    Item,
    Size,
    TextLine,
    in_blocks,
    is_named_after,
    item,
    items,
    shares_a_word,
    without_asides,
)
from companion.engine.words import some

_FORCE = re.compile(r"(?:# )?\+{2,3} ?(?P<name>[^+].*?) ?\+{2,3}(?: \[.*\])?")
_SECTION = re.compile(r"\+ (.+) \+|## (.+)")
_PRICED = re.compile(r"(?P<name>.{1,200}?) \[(?P<cost>-?\d[^\[\]]*)\](?:: ?(?P<selections>.*))?")
_UNPRICED = re.compile(r"(?P<name>[^:]+)(?:: ?(?P<selections>.*))?")
_FOOTER = re.compile(r"(?i)created with (?:battlescribe|newrecruit).*")
# Sections that hold an army's settings, and costs that only a setting has.
_SETTINGS = {"configuration", "stratagems", "allegiance", "game options", "no force org slot"}
_SETTINGS_COST = re.compile(r"-?\d+ ?(?:CP|Detachment Points?)")
_BENEATH = re.compile(r"(?P<marks>(?:[.•] ?)+)(?P<text>.*)")
# Lines beneath a unit that describe it, in the longest form of the text.
_LABELS = {"categories", "rules", "profiles", "abilities", "unit", "weapon", "selections"}
# Some games sell models in batches, each of which is one selection: "10 Raiders".
_BATCH = re.compile(r"(\d{1,3}) (.+)")
_MOST_OF_ONE_WEAPON = 2  # that a single model is taken to have without a doubt
_NOT_SHOWN = "the list does not show which of its parts are miniatures"


def read(lines: Sequence[TextLine]) -> Army | None:
    """Return the army, or None if the list has no force with a cost or a section."""
    if not any(_FORCE.fullmatch(line.text) for line in lines):
        return None
    has_costs = any(_is_priced_unit(line) for line in lines)
    if not has_costs and not any(_SECTION.fullmatch(line.text) for line in lines):
        return None
    title = ""
    section = None  # until the first force; then its latest section's name, or ""
    read_lines: list[ArmyLine] = []
    for head, *body in in_blocks(lines, _belongs_to_a_unit):
        if force := _FORCE.fullmatch(head.text):
            section = ""
            read_lines.append(head.taken_for("remark" if title else "title"))
            title = title or without_asides(force["name"])
        elif heading := _SECTION.fullmatch(head.text):
            section = without_asides(heading[1] or heading[2]).lower()
            read_lines.append(head.taken_for("section"))
        elif section is not None and _is_a_unit(head, section, has_costs):
            read_lines.append(_unit(head, body))
        else:
            read_lines.append(head.taken_for("remark"))
        read_lines += [line.taken_for("part") for line in body]
    return Army("BattleScribe or New Recruit", title, tuple(read_lines))


def size_from_names(unit: str, selections: Sequence[Item]) -> int:
    """Add up the selections that are named after a unit, such as "16x Marksman". It may be 0."""
    return sum(models_in(part) for part in selections if is_named_after(part.name, unit))


def models_in(selection: Item) -> int:
    """Return how many miniatures a selection of models comes to.

    >>> models_in(Item("Raider", 3)), models_in(Item("10 Raiders", 3))
    (3, 30)
    """
    batch = _BATCH.fullmatch(selection.name)
    return selection.number * int(batch[1]) if batch else selection.number


def _belongs_to_a_unit(line: TextLine) -> bool:
    label, colon, _ = line.text.partition(":")
    return bool(_BENEATH.fullmatch(line.text)) or (bool(colon) and label.lower() in _LABELS)


def _is_priced_unit(line: TextLine) -> bool:
    if _FORCE.fullmatch(line.text) or _SECTION.fullmatch(line.text):
        return False
    priced = _PRICED.fullmatch(line.text)
    return priced is not None and not _SETTINGS_COST.fullmatch(priced["cost"])


def _is_a_unit(line: TextLine, section: str, has_costs: bool) -> bool:
    """Return whether a line in this section is a unit. Some games have no costs to tell by."""
    if has_costs:
        return section != "configuration" and _is_priced_unit(line)
    return bool(section) and section not in _SETTINGS and not _FOOTER.fullmatch(line.text)


def _unit(head: TextLine, body: Sequence[TextLine]) -> ArmyLine:
    parts = _PRICED.fullmatch(head.text) or _UNPRICED.fullmatch(head.text)
    if not parts:
        return head.taken_for("unclear", "it has no name")
    unit = item(parts["name"])
    equipment = items(parts["selections"] or "")
    inline = list(equipment)
    equipped: list[Item] = []  # selections with lines of their own, and equipment
    bare: list[Item] = []  # those with lines of their own, and no equipment
    for line, below in zip_longest(body, body[1:]):
        beneath = _BENEATH.fullmatch(line.text)
        label, _, listed = without_asides(beneath["text"] if beneath else line.text).partition(":")
        if label.lower() == "selections":
            inline += items(listed)
        elif label.lower() in _LABELS:
            continue
        elif _depth(line) == 1 and line.indent <= head.indent:
            if listed or (below and _is_equipment_beneath(below)):
                equipped.append(item(label))
            else:
                bare.append(item(label))
        equipment += items(listed or label)
    size = (
        Size(unit.stated_count) if unit.stated_count else _size(unit.name, inline, equipped, bare)
    )
    return head.as_unit(unit.name, size, (piece.name for piece in equipment))


def _depth(line: TextLine) -> int:
    """Return how many marks stand before a line, as two do in ". . Hook"."""
    beneath = _BENEATH.fullmatch(line.text)
    return len(beneath["marks"].replace(" ", "")) if beneath else 0


def _is_equipment_beneath(line: TextLine) -> bool:
    """Return whether a line is a selection's own selection, as against a description of it."""
    label, _, _ = line.text.lstrip(".• ").partition(":")
    return _depth(line) > 1 and label.lower() not in _LABELS


def _size(unit: str, inline: list[Item], equipped: list[Item], bare: list[Item]) -> Size:
    """Count a unit's models.

    `inline` are the selections on its own line. The others have lines of their own, where those
    that are `equipped` have selections in turn.
    """
    sure = [selection for selection in equipped if _is_surely_a_model(selection, unit)]
    unsure = [selection for selection in equipped if not _is_surely_a_model(selection, unit)]
    if sure:
        namesakes = [selection for selection in bare if shares_a_word(selection.name, unit)]
        strangers = [selection for selection in bare if not shares_a_word(selection.name, unit)]
        models = sum(map(models_in, sure + unsure + namesakes))
        models += size_from_names(unit, inline)
        return Size(models, _doubt(unsure, "counted") or _doubt(strangers, "left out"))
    if models := size_from_names(unit, inline + bare):
        return Size(models, _doubt(unsure, "left out"))
    numerous = [other for other in inline + bare if other.number > _MOST_OF_ONE_WEAPON]
    could_be_a_squad = numerous or (unsure and len(equipped + bare) > 1)
    return Size(None, _NOT_SHOWN) if could_be_a_squad else Size(1)


def _is_surely_a_model(selection: Item, unit: str) -> bool:
    """Return whether a selection with equipment has a count, or a word of its unit's name."""
    return selection.stated_count is not None or shares_a_word(selection.name, unit)


def _doubt(selections: Sequence[Item], treatment: str) -> str:
    """Say that these selections, which were "counted" or "left out", may or may not be models."""
    if not selections:
        return ""
    names = some([selection.name for selection in selections], 3)
    return f"{_NOT_SHOWN}; its count has {names} {treatment}"
