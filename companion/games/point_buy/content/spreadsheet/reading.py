"""From a roster's rows to a pack."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from companion.engine.errors import BadInput
from companion.engine.model import clean_note
from companion.engine.numbering import free_id
from companion.engine.sheets.cells import is_blank, models_owned, one_number, whole_number
from companion.engine.sheets.reader import Reader, cause_of, name_in
from companion.engine.sheets.rows import Record
from companion.engine.words import count, fold, listed, some, unknown
from .. import catalogue, options
from ..profiles import PRICED, Brood, CreepProfile, Profile, TowerProfile
from ..scenario import Pack
from . import cells, stats
from .cells import CREEP_OPTIONS, TOWER_OPTIONS
from .columns import HEADINGS

SPAWN = "Spawn"

_SETTING = re.compile(r"(?:^|[;,])\s{0,9}(rate|position) ?= ?([^;,]*)", re.I)


@dataclass
class _Draft:
    record: Record
    kind: str
    name: str
    taken: dict[str, int]
    stated: int | None
    key: str = ""
    is_bare: bool = False  # nothing says what it can do, or what it is worth

    @property
    def is_childless(self) -> bool:
        links = (self.record.text(column) for column in (*catalogue.BROODS, "children"))
        return all(map(is_blank, links)) and not self.taken.keys() & catalogue.BROODS.keys()


@dataclass
class _Roster:
    reader: Reader
    drafts: dict[str, dict[str, _Draft]] = field(default_factory=lambda: {"tower": {}, "creep": {}})
    named: dict[tuple[str, str], list[_Draft]] = field(default_factory=dict)
    by_id: dict[tuple[str, str], _Draft] = field(default_factory=dict)
    spawn: _Draft | None = None

    def add(self, draft: _Draft) -> _Draft:
        stated_id = fold(draft.record.text("id"))
        namesakes = self.named.setdefault((draft.kind, fold(draft.name)), [])
        if namesakes and not stated_id:
            raise BadInput(f"{draft.name!r} is also in {namesakes[0].record.place}; rename one")
        namesakes.append(draft)
        if stated_id:
            self.by_id[draft.kind, stated_id] = draft
        draft.key = free_id(stated_id or draft.name, self.drafts[draft.kind])
        self.drafts[draft.kind][draft.key] = draft
        self.reader.places[draft.kind, draft.key] = draft.record.place
        return draft

    def links(self, kind: str, cell: str) -> tuple[str, ...]:
        def find(name: str) -> list[_Draft]:
            key = kind, fold(name)
            return [self.by_id[key]] if key in self.by_id else self.named.get(key, [])

        keys = []
        for name in cells.listed_names(cell, lambda name: bool(find(name))) if cell else ():
            if not (found := find(name)):
                raise BadInput(unknown(kind, name, {d.name for d in self.drafts[kind].values()}))
            if len(found) > 1:
                raise BadInput(f"several {kind}s are called {name!r}; give the Id of one")
            keys.append(found[0].key)
        return tuple(keys)

    def shared_fields(self, draft: _Draft) -> dict[str, Any]:
        record = draft.record
        return {
            "name": draft.name,
            "models": models_owned(record.cells.get("models", ())),
            "scale": clean_note(record.text("scale")),
            **self.reader.looks(record),
        }

    def tower(self, draft: _Draft) -> TowerProfile:
        if not draft.is_childless:
            raise BadInput("a tower has no children; empty that cell, or make it a creep")
        self.reader.warnings += [
            f"{draft.record.place}: {why}" for why in options.pointless(draft.taken)
        ]
        tower = TowerProfile(
            weapons=_among(draft.taken, options.WEAPON_LIMITS),
            abilities=_among(draft.taken, options.ABILITY_LIMITS),
            upgrades=tuple(dict.fromkeys(self.links("tower", draft.record.text("upgrades")))),
            **self.shared_fields(draft),
        )
        stated = None if draft.stated == tower.cost else draft.stated
        return tower.replace(stated_cost=stated).stating(_stated_fields(draft, tower))

    def creep(self, draft: _Draft) -> CreepProfile:
        record = draft.record
        if not is_blank(record.text("upgrades")):
            raise BadInput("a creep has no upgrades; empty that cell, or make it a tower")
        lists = {kind: record.text(kind) for kind in catalogue.BROODS}
        if not is_blank(children := record.text("children")):
            wanting = [kind for kind in lists if kind in draft.taken and not lists[kind]]
            if len(wanting) != 1:
                raise BadInput(
                    "say how its children come, with just one of 'summoning', 'splitting' and"
                    " 'transport' among its options"
                )
            lists[wanting[0]] = children
        broods = {str(kind): self.brood(draft, kind, cell) for kind, cell in lists.items()}
        fields = {**self.shared_fields(draft), **broods}
        creep = CreepProfile(traits=_among(draft.taken, options.TRAIT_LIMITS), **fields)
        stated = None if draft.stated == creep.value else draft.stated
        return creep.replace(stated_value=stated).stating(_stated_fields(draft, creep))

    def brood(self, draft: _Draft, kind: str, cell: str) -> Brood | None:
        if not cell and kind not in draft.taken:  # as in most rows
            return None
        settings: dict[str, Any] = {k.lower(): fold(v) for k, v in _SETTING.findall(cell)}
        if "rate" in settings:
            settings["rate"] = whole_number(settings["rate"], "rate", 1)
        if settings.get("position", "set") not in ("set", "random"):
            raise BadInput(unknown("position", settings["position"], ("set", "random")))
        units, wanted = self.links("creep", _SETTING.sub("", cell)), draft.taken.get(kind, 0)
        if not units and not wanted:
            return None
        if assumed := not units:
            child = self.plainest()
            units = (child.key,)
            self.reader.warnings.append(
                f"{draft.record.place}: {draft.name} names no children, so it brings"
                f" {wanted} × {child.name}; choose others in a {HEADINGS[kind][0]!r} column"
            )
        if len(units) == 1:
            units *= max(1, wanted)
        if wanted > 1 and len(units) != wanted:
            raise BadInput(
                f"'{kind}={wanted}' does not match the {count(len(units), 'unit')} named;"
                f" write '{kind}={len(units)}'"
            )
        brood = Brood(units=units, **settings)
        return Brood.model_construct(set(settings), **dict(brood)) if assumed else brood

    def plainest(self) -> _Draft:
        """The cheapest creep with no children of its own. One is made up if there is none."""
        if self.spawn is None:
            plain = [draft for draft in self.drafts["creep"].values() if draft.is_childless]
            self.spawn = min(
                plain, key=lambda d: d.stated or options.creep_value(d.taken), default=None
            )
        if self.spawn is None:
            creeps = self.drafts["creep"]
            key = free_id(SPAWN, creeps)
            name = key.replace("-", " ").capitalize()
            self.spawn = creeps[key] = _Draft(Record("", {}), "creep", name, {}, None, key)
        return self.spawn


def read_roster(records: Sequence[Record], reader: Reader, name: str) -> Pack:
    roster = _Roster(reader)
    for record in records:
        with reader.at(record.place):
            roster.add(_draft(record, reader))
    reader.stop_if_wrong()
    towers, creeps = {}, {}
    for key, draft in roster.drafts["tower"].items():
        with reader.at(draft.record.place):
            towers[key] = roster.tower(draft)
    for key, draft in list(roster.drafts["creep"].items()):
        with reader.at(draft.record.place):
            creeps[key] = roster.creep(draft)
    reader.stop_if_wrong()
    if roster.spawn and roster.spawn.key not in creeps:
        creeps[roster.spawn.key] = CreepProfile(name=roster.spawn.name)
    for kind, usual in (("tower", "an unarmed tower"), ("creep", "a plain creep, of value 1")):
        if bare := [draft.name for draft in roster.drafts[kind].values() if draft.is_bare]:
            reader.warnings.append(f"{some(bare, 3)}: no options or value, so a new one is {usual}")
    try:
        return Pack(name=name, towers=towers, creeps=creeps)
    except ValidationError as error:
        cause = cause_of(error)
        # A circle, or too many descendants: the message names the first profile by its id.
        blamed = re.match(r"a (\w+) cannot be its own \w+: (\S+)|(creep) '(.+?)'", str(cause))
        kind, key = filter(None, blamed.groups()) if blamed else ("creep", "")
        culprit = roster.drafts[kind].get(key)
        raise type(cause)(f"{culprit.record.place}: {cause}" if culprit else cause) from None


def _stated_fields(draft: _Draft, profile: Profile) -> set[str]:
    """Those that the sheet has columns for: all that "Replace mine" may change."""
    columns = {*draft.record.columns, *draft.record.cells}
    fields = columns - {"icon", "colour"} | profile.model_fields_set & {"name", "icon", "colour"}
    if "options" in columns:
        fields |= {"weapons", "abilities", "traits", *catalogue.BROODS}
    if draft.stated is not None or columns >= {"options", "value"}:
        fields |= {"stated_cost", "stated_value"}
    ticked = stats.covered(columns)
    fields = (fields | ticked) & type(profile).model_fields.keys()
    if draft.stated is not None:
        fields.add(PRICED)
    return fields | {options.TICK + key for key in ticked}


def _draft(record: Record, reader: Reader) -> _Draft:
    name, stated = name_in(record), one_number(record.cells.get("value", ()), "value", 1)
    words = _option_words(record, stated, reader)
    ticks = stats.ticked(record, record.cells.keys() - stats.STATS.keys())
    keys = [word.partition("=")[0] for word in words] + [key for key in ticks if ticks[key]]
    kind = _kind(record, keys, reader)
    if kind == "creep":
        ticks = stats.agreed(ticks, stats.ticked(record, stats.STATS))
    elif unused := [stat for stat in stats.STATS if not is_blank(record.text(stat))]:
        reader.warn(record.place, f"a tower has no {listed(unused, 'or')}, so that is left out")
    what, most = (
        ("trait", CREEP_OPTIONS) if kind == "creep" else ("weapon or ability", TOWER_OPTIONS)
    )
    counts = stats.agreed(options.read_options(words, what, most), ticks)
    order = [key for key in (*dict.fromkeys(keys), *most) if counts.get(key)]
    taken = options.read_options(options.write_options({k: counts[k] for k in order}), what, most)
    if not (taken or ticks or stated or record.cells.keys() & {"kind", *catalogue.BROODS}):
        if "value" in record.columns:
            raise BadInput(f"{name!r} needs options or a value; a plain creep's value is 1")
        return _Draft(record, kind, name, taken, stated, is_bare=True)
    return _Draft(record, kind, name, taken, stated)


def _option_words(record: Record, stated: int | None, reader: Reader) -> list[str]:
    cell = "\n".join(record.cells.get("options", ()))
    words = cells.option_words(cell)
    for doubt in cells.doubts(cell):
        reader.warn(record.place, doubt)
    if not (found := cells.SNIPER_RIFLE.search(cell)):
        return words
    # One weapon as people say it, or two as ids, which older exports wrote with no comma.
    one = cells.option_words(cells.SNIPER_RIFLE.sub(r"\1", cell))
    costs = [
        options.tower_cost(options.read_options(w, "weapon or ability", TOWER_OPTIONS))
        for w in (one, words)
    ]
    if stated == costs[1]:
        return words
    is_two = (
        found[0] == "sniper rifle" and stated not in (None, costs[0]) and "kind" in record.cells
    )
    reader.warn(
        record.place,
        f"{found[0]!r} is taken as {'two weapons' if is_two else 'one weapon'};"
        " write 'sniper' for one, or 'sniper, rifle' for two",
    )
    return words if is_two else one


def _kind(record: Record, keys: Sequence[str], reader: Reader) -> str:
    owned = {"tower": TOWER_OPTIONS, "creep": CREEP_OPTIONS}
    implied = [(kind, key) for key in keys for kind in owned if key in owned[kind]]
    if stated := reader.stated_kind(record):
        kind = stated
    elif implied:
        kind = implied[0][0]
        if record.listed_as not in ("", kind):
            why = f"it is listed as a {record.listed_as}, but {implied[0][1]!r} makes it a {kind}"
            reader.warn(record.place, why)
    elif keys and (guess := unknown("option", keys[0], {**TOWER_OPTIONS, **CREEP_OPTIONS})):
        # Only for the sake of the message: 'pistl' was meant for a tower.
        kind = "tower" if guess.rpartition(" ")[2].strip("'?") in TOWER_OPTIONS else "creep"
    elif not is_blank(record.text("upgrades")):
        kind = "tower"
    elif not all(is_blank(record.text(column)) for column in catalogue.BROODS):
        kind = "creep"
    else:
        kind = reader.likely_kind(record) or "creep"
    for other, key in implied:
        if other != kind:
            raise BadInput(f"{key!r} is for a {other}, but this is a {kind}; take it out")
    return kind


def _among(taken: options.Counts, wanted: options.Counts) -> tuple[str, ...]:
    return options.write_options({key: n for key, n in taken.items() if key in wanted})
