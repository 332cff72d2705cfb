"""From a roster's records to a pack.

A row may name profiles that come further down, so there are two passes. The first makes an
`UnlinkedProfile` of every row and gives it an id. The second looks up the upgrades or children of
each, and makes its profile.

A profile also notes which of its fields the sheet "states", that is, has a column for. When the
user imports over a profile of the same name and chooses "Replace mine", only those fields change.
"""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from companion.engine.errors import BadInput
from companion.engine.model import clean_note
from companion.engine.numbering import free_id
from companion.engine.sheets.cells import is_blank, tick, whole_number
from companion.engine.sheets.reader import Reader, cause_of, names_an_unread_row
from companion.engine.sheets.rows import Record
from companion.engine.words import count, fold, for_search, some, unknown
from .. import catalogue, options
from ..profiles import PRICED, Brood, CreepProfile, Profile, TowerProfile
from ..roster import BadLinks
from ..scenario import Pack
from . import stats
from .columns import HEADINGS
from .drafts import UnlinkedProfile, read_draft
from .name_lists import listed_names

_MADE_UP_CHILD = "Spawn"
_POSITIONS = ("set", "random")
_BARE_PROFILES = {"tower": "an unarmed tower", "creep": "a plain creep, of value 1"}

# A setting among the names of a creep's children: "; rate=2", ", position = random".
_BROOD_SETTING = re.compile(r"(?:^|[;,])\s{0,9}(rate|position) ?= ?([^;,]*)", re.IGNORECASE)


def read_roster(records: Sequence[Record], reader: Reader, name: str) -> Pack:
    """Return a pack of this name, with a profile for each record."""
    roster = _Roster(reader)
    for record in records:
        with reader.noting_problems(record.place):
            roster.add(read_draft(record, reader))
    reader.stop_if_wrong()

    towers = {}
    for key, draft in roster.drafts["tower"].items():
        with reader.noting_problems(draft.record.place):
            towers[key] = roster.tower(draft)
    creeps = {}
    for key, draft in list(roster.drafts["creep"].items()):  # a child may be made up meanwhile
        with reader.noting_problems(draft.record.place):
            creeps[key] = roster.creep(draft)
    reader.stop_if_wrong()
    child = roster.default_child
    if child and child.key not in creeps:
        creeps[child.key] = CreepProfile(name=child.name)

    for kind, outcome in _BARE_PROFILES.items():
        bare = [draft.name for draft in roster.drafts[kind].values() if draft.is_bare]
        if bare and not reader.is_inventory:  # whose miniatures are given roles
            reader.warnings.append(
                f"{some(bare, 3)}: no options or value, so a new one is {outcome}"
            )
    try:
        return Pack(name=name, towers=towers, creeps=creeps)
    except ValidationError as error:
        refusal = cause_of(error)
        if isinstance(refusal, BadLinks):
            reader.problems[roster.drafts[refusal.kind][refusal.key].record.place] = refusal
        raise refusal from None


class _Roster:
    """The drafts of one roster, and the making of each into a profile."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.drafts: dict[str, dict[str, UnlinkedProfile]] = {
            "tower": {},
            "creep": {},
        }  # by kind, then id
        self.default_child: UnlinkedProfile | None = None  # chosen when a creep first needs it
        # These are keyed by a kind and a folded text.
        self._by_name: dict[tuple[str, str], list[UnlinkedProfile]] = {}
        self._by_plain_name: dict[tuple[str, str], list[UnlinkedProfile]] = {}
        self._by_stated_id: dict[tuple[str, str], UnlinkedProfile] = {}

    def add(self, draft: UnlinkedProfile) -> None:
        """Give a draft its id in the pack. One that repeats a name and has no Id is added up."""
        stated_id = fold(draft.record.text("id"))
        namesakes = self._by_name.setdefault((draft.kind, fold(draft.name)), [])
        if namesakes and not stated_id:
            first = namesakes[0]
            is_alike = first.plays_like(draft)
            first.models = self.reader.added_up(first.record, first.models, draft.record, is_alike)
            self.reader.profiles[draft.record.place] = (first.kind, first.key)
            return
        namesakes.append(draft)
        self._by_plain_name.setdefault((draft.kind, for_search(draft.name)), []).append(draft)
        if stated_id:
            self._by_stated_id[draft.kind, stated_id] = draft
        draft.key = free_id(stated_id or draft.name, self.drafts[draft.kind])
        self.drafts[draft.kind][draft.key] = draft
        self.reader.profiles[draft.record.place] = (draft.kind, draft.key)

    def tower(self, draft: UnlinkedProfile) -> TowerProfile:
        if not draft.is_childless:
            raise BadInput("a tower has no children; empty that cell, or make it a creep")
        for warning in options.pointless(draft.taken):
            self.reader.warn(draft.record.place, warning)
        upgrades = self._linked_ids(draft, draft.record.text("upgrades"))
        same_miniature = tick(draft.record.text("same_miniature"))
        if same_miniature is None:
            raise BadInput("write yes or no under 'Same miniature'")
        tower = TowerProfile(
            weapons=_options_among(draft, options.WEAPON_LIMITS),
            abilities=_options_among(draft, options.ABILITY_LIMITS),
            upgrades=tuple(dict.fromkeys(upgrades)),
            same_miniature=same_miniature,
            **self._common_fields(draft),
        )
        stated_cost = None if draft.stated_price == tower.cost else draft.stated_price
        return tower.replace(stated_cost=stated_cost).stating(_stated_fields(draft, tower))

    def creep(self, draft: UnlinkedProfile) -> CreepProfile:
        if not is_blank(draft.record.text("upgrades")):
            raise BadInput("a creep has no upgrades; empty that cell, or make it a tower")
        broods = {
            kind: self._brood(draft, kind, cell) for kind, cell in _brood_cells(draft).items()
        }
        fields = self._common_fields(draft) | broods
        creep = CreepProfile(traits=_options_among(draft, options.TRAIT_LIMITS), **fields)
        stated_value = None if draft.stated_price == creep.value else draft.stated_price
        return creep.replace(stated_value=stated_value).stating(_stated_fields(draft, creep))

    def _common_fields(self, draft: UnlinkedProfile) -> dict[str, Any]:
        """Return the fields that towers and creeps both have."""
        record = draft.record
        return {
            "name": draft.name,
            "models": draft.models,
            "scale": clean_note(record.text("scale")),
            **self.reader.looks(record),
        }

    def _drafts_called(self, kind: str, name: str) -> list[UnlinkedProfile]:
        """Return the draft whose row states this Id, or else all those of this name.

        Failing those, a name may differ as typing makes it differ, such as by a curly apostrophe.
        """
        key = (kind, fold(name))
        if key in self._by_stated_id:
            return [self._by_stated_id[key]]
        return self._by_name.get(key) or self._by_plain_name.get((kind, for_search(key[1])), [])

    def _linked_ids(self, draft: UnlinkedProfile, cell: str) -> tuple[str, ...]:
        """Return the ids of the profiles that one of a draft's cells lists."""
        if not cell:
            return ()
        kind = draft.kind
        keys = []
        for name in listed_names(cell, is_name=lambda text: bool(self._drafts_called(kind, text))):
            drafts = self._drafts_called(kind, name)
            if not drafts:
                raise BadInput(self._why_missing(kind, name))
            if len(drafts) > 1:
                raise BadInput(f"several {kind}s are called {name!r}; give the Id of one")
            keys.append(drafts[0].key)
            self.reader.named_by.setdefault(drafts[0].record.place, []).append(draft.record.place)
        return tuple(keys)

    def _why_missing(self, kind: str, name: str) -> str:
        if fold(name) in self.reader.unread_names:
            return names_an_unread_row(name)
        if len(self.reader.problems) > Reader.MOST_PROBLEMS:
            return unknown(kind, name, ())  # it is slow to seek the nearest name for every row
        return unknown(kind, name, {draft.name for draft in self.drafts[kind].values()})

    def _brood(self, draft: UnlinkedProfile, kind: str, cell: str) -> Brood | None:
        """Return the children that a creep brings in one way, such as "splitting", or None."""
        if not cell and kind not in draft.taken:  # as in most rows
            return None
        settings = _brood_settings(cell)
        units = self._linked_ids(draft, _BROOD_SETTING.sub("", cell))
        stated_count = draft.taken.get(kind, 0)  # as in "splitting=3"; 0 if it is not an option
        if not units and not stated_count:
            return None
        units_are_assumed = not units
        if units_are_assumed:
            child = self._choose_default_child()
            units = (child.key,)
            self.reader.warn(
                draft.record.place,
                f"{draft.name} names no children, so it brings {stated_count} × {child.name};"
                f" choose others in a {HEADINGS[kind][0]!r} column",
            )
        if stated_count > 1 and len(units) == 1:
            units *= stated_count
        if stated_count > 1 and len(units) != stated_count:
            raise BadInput(
                f"'{kind}={stated_count}' does not match the {count(len(units), 'unit')} named;"
                f" write '{kind}={len(units)}'"
            )
        brood = Brood(units=units, **settings)
        if units_are_assumed:
            # The units do not count as stated, so "Replace mine" keeps the existing children.
            return Brood.model_construct(set(settings), **dict(brood))
        return brood

    def _choose_default_child(self) -> UnlinkedProfile:
        """Return the cheapest creep with no children of its own, making one up if there is none."""
        if self.default_child:
            return self.default_child
        creeps = self.drafts["creep"]
        if childless := [draft for draft in creeps.values() if draft.is_childless]:
            self.default_child = min(childless, key=_value_of_creep)
        else:
            key = free_id(_MADE_UP_CHILD, creeps)
            name = key.replace("-", " ").capitalize()
            self.default_child = UnlinkedProfile(Record("", {}), "creep", name, taken={}, key=key)
            creeps[key] = self.default_child
        return self.default_child


def _value_of_creep(draft: UnlinkedProfile) -> int:
    return draft.stated_price or options.creep_value(draft.taken)


def _options_among(draft: UnlinkedProfile, of_sort: options.Counts) -> tuple[str, ...]:
    """Return those of a draft's options whose ids are in `of_sort`, as a profile stores them."""
    return options.write_options({key: n for key, n in draft.taken.items() if key in of_sort})


def _brood_cells(draft: UnlinkedProfile) -> dict[str, str]:
    """Return the cell that lists a creep's children, for each way of bringing them.

    A Children column serves the one way that is among its options and has no cell of its own.
    """
    cells: dict[str, str] = {kind: draft.record.text(kind) for kind in catalogue.BROODS}
    children = draft.record.text("children")
    if is_blank(children):
        return cells
    without_a_cell = [kind for kind, cell in cells.items() if kind in draft.taken and not cell]
    if len(without_a_cell) != 1:
        raise BadInput(
            "say how its children come, with just one of 'summoning', 'splitting' and"
            " 'transport' among its options"
        )
    cells[without_a_cell[0]] = children
    return cells


def _brood_settings(cell: str) -> dict[str, Any]:
    """Return the rate and the position, as far as a cell of children gives them."""
    settings: dict[str, Any] = {}
    for setting, value in _BROOD_SETTING.findall(cell):
        settings[setting.lower()] = fold(value)
    if "rate" in settings:
        settings["rate"] = whole_number(settings["rate"], "rate", least=1)
    if "position" in settings and settings["position"] not in _POSITIONS:
        raise BadInput(unknown("position", settings["position"], _POSITIONS))
    return settings


def _stated_fields(draft: UnlinkedProfile, profile: Profile) -> set[str]:
    """Return the names of what the sheet has columns for, which "Replace mine" may change.

    They are the profile's fields, `TICK` and the id of each option that has its own column, and
    `PRICED` if the row gives a price.
    """
    columns = {*draft.record.columns, *draft.record.cells}
    has_price = draft.stated_price is not None
    decided_options = stats.options_decided_by(columns)

    fields = columns - {"icon", "colour"}  # which count only where the row gives them
    fields |= profile.model_fields_set & {"name", "icon", "colour"}
    fields |= decided_options  # a brood is a field as well as an option
    if "options" in columns:
        fields |= {"weapons", "abilities", "traits", *catalogue.BROODS}
    if has_price or columns >= {"options", "value"}:
        fields |= {"stated_cost", "stated_value"}
    fields &= set(type(profile).model_fields)

    if draft.models is not None:  # which repeated rows give, even with no column for it
        fields.add("models")
    if has_price:
        fields.add(PRICED)
    return fields | {options.TICK + key for key in decided_options}
