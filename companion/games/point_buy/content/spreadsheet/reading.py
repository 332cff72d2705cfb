"""From a roster's rows to a pack."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from companion.engine import limits
from companion.engine.appearance import COLOURS
from companion.engine.errors import BadInput, OverLimit
from companion.engine.icons import ICONS
from companion.engine.model import clean_name, clean_note
from companion.engine.numbering import free_id
from companion.engine.spreadsheet import Row
from companion.engine.words import count, fold, unknown
from .. import catalogue, options
from ..profiles import Brood, CreepProfile, Profile, TowerProfile
from ..scenario import Pack
from . import cells
from .cells import CREEP_OPTIONS, TOWER_OPTIONS
from .columns import HEADINGS, KINDS, Record, records

SPAWN = "Spawn"

_MOST_PROBLEMS = 5
_UNLIMITED = {"unlimited", "any", "∞"}
_SETTING = re.compile(r"(?:^|[;,])\s{0,9}(rate|position) ?= ?([^;,]*)", re.I)


@dataclass
class _Draft:
    record: Record
    kind: str
    name: str
    taken: dict[str, int]
    stated: int | None
    key: str = ""

    @property
    def is_childless(self) -> bool:
        links = (self.record.text(column) for column in (*catalogue.BROODS, "children"))
        return all(map(cells.is_blank, links)) and not self.taken.keys() & catalogue.BROODS.keys()


@dataclass
class _Reader:
    warnings: list[str] = field(default_factory=list)
    problems: list[BadInput] = field(default_factory=list)
    drafts: dict[str, dict[str, _Draft]] = field(default_factory=lambda: {"tower": {}, "creep": {}})
    named: dict[tuple[str, str], list[_Draft]] = field(default_factory=dict)
    by_id: dict[tuple[str, str], _Draft] = field(default_factory=dict)
    spawn: _Draft | None = None

    @contextmanager
    def at(self, record: Record) -> Iterator[None]:
        """Notes a row's problem and goes on, so that several can be put right at once."""
        try:
            yield
        except (BadInput, ValidationError) as error:
            cause = _cause(error)
            self.problems.append(type(cause)(f"{record.place}: {cause}"))
            if len(self.problems) >= _MOST_PROBLEMS:
                self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        if self.problems:
            raise type(self.problems[0])("\n".join(map(str, self.problems)))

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
        return draft

    def links(self, kind: str, cell: str) -> tuple[str, ...]:
        def find(name: str) -> list[_Draft]:
            key = kind, fold(name)
            return [self.by_id[key]] if key in self.by_id else self.named.get(key, [])

        keys = []
        for name in cells.listed_names(cell, lambda name: bool(find(name))):
            if not (found := find(name)):
                raise BadInput(unknown(kind, name, {d.name for d in self.drafts[kind].values()}))
            if len(found) > 1:
                raise BadInput(f"several {kind}s are called {name!r}; give the Id of one")
            keys.append(found[0].key)
        return tuple(keys)

    def shared_fields(self, draft: _Draft) -> dict[str, Any]:
        record = draft.record
        owned = [c for c in record.cells.get("models", ()) if fold(c) not in _UNLIMITED]
        fields = {
            "name": draft.name,
            "models": _number(owned, "number of models", 0),
            "scale": clean_note(record.text("scale")),
            "note": clean_note(" ".join(record.cells.get("note", ()))),
        }
        # A sheet may have its own use for a Colour column, so a strange one stops nothing.
        for look, choices in (("icon", ICONS), ("colour", COLOURS)):
            if (word := fold(record.text(look)).replace("gray", "grey")) in choices:
                fields[look] = word
            elif not cells.is_blank(word):
                self.warnings.append(f"{record.place}: {unknown(look, word, choices)} (left out)")
        return fields

    def tower(self, draft: _Draft) -> TowerProfile:
        if not draft.is_childless:
            raise BadInput("a tower has no children; empty that cell, or make it a creep")
        self.warnings += [f"{draft.record.place}: {why}" for why in options.pointless(draft.taken)]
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
        if not cells.is_blank(record.text("upgrades")):
            raise BadInput("a creep has no upgrades; empty that cell, or make it a tower")
        lists = {kind: record.text(kind) for kind in catalogue.BROODS}
        if not cells.is_blank(children := record.text("children")):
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
        settings: dict[str, Any] = {k.lower(): fold(v) for k, v in _SETTING.findall(cell)}
        if "rate" in settings:
            settings["rate"] = cells.whole_number(settings["rate"], "rate", 1)
        if settings.get("position", "set") not in ("set", "random"):
            raise BadInput(unknown("position", settings["position"], ("set", "random")))
        units, wanted = self.links("creep", _SETTING.sub("", cell)), draft.taken.get(kind, 0)
        if not units and not wanted:
            return None
        if assumed := not units:
            child = self.plainest()
            units = (child.key,)
            self.warnings.append(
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


def read_roster(sheets: Sequence[Sequence[Row]], name: str) -> tuple[Pack, list[str]]:
    """The pack, and a sentence for everything that was assumed or left out."""
    reader = _Reader()
    found = [record for rows in sheets for record in records(rows, reader.warnings)]
    if not found:
        raise BadInput("there are no profiles in it; add a row such as 'Goblin : 1'")
    if len(found) > limits.PROFILES:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
    for record in found:
        with reader.at(record):
            reader.add(_draft(record))
    reader.stop_if_wrong()
    towers, creeps = {}, {}
    for key, draft in reader.drafts["tower"].items():
        with reader.at(draft.record):
            towers[key] = reader.tower(draft)
    for key, draft in list(reader.drafts["creep"].items()):
        with reader.at(draft.record):
            creeps[key] = reader.creep(draft)
    reader.stop_if_wrong()
    if reader.spawn and reader.spawn.key not in creeps:
        creeps[reader.spawn.key] = CreepProfile(name=reader.spawn.name)
    try:
        return Pack(name=name, towers=towers, creeps=creeps), reader.warnings
    except ValidationError as error:
        cause = _cause(error)
        # A circle, or too many descendants: the message names the first profile by its id.
        blamed = re.match(r"a (\w+) cannot be its own \w+: (\S+)|(creep) '(.+?)'", str(cause))
        kind, key = filter(None, blamed.groups()) if blamed else ("creep", "")
        culprit = reader.drafts[kind].get(key)
        raise type(cause)(f"{culprit.record.place}: {cause}" if culprit else cause) from None


def _stated_fields(draft: _Draft, profile: Profile) -> set[str]:
    """Those that the sheet has columns for: all that "Replace mine" may change."""
    columns = {*draft.record.columns, *draft.record.cells}
    fields = columns - {"icon", "colour"} | profile.model_fields_set & {"name", "icon", "colour"}
    if "options" in columns:
        fields |= {"weapons", "abilities", "traits", *catalogue.BROODS}
    if draft.stated is not None or columns >= {"options", "value"}:
        fields |= {"stated_cost", "stated_value"}
    return fields & type(profile).model_fields.keys()


def _draft(record: Record) -> _Draft:
    if not record.text("name"):
        raise BadInput("it has no name; give it one, or delete the row")
    name = clean_name(record.text("name"))
    words = cells.option_words("\n".join(record.cells.get("options", ())))
    stated = _number(record.cells.get("value", ()), "value", 1)
    kind = _kind(record, [word.partition("=")[0] for word in words])
    if not words and stated is None and not record.cells.keys() & {"kind", *catalogue.BROODS}:
        raise BadInput(f"{name!r} needs options or a value; a plain creep's value is 1")
    if kind == "tower":
        taken = options.read_options(words, "weapon or ability", TOWER_OPTIONS)
    else:
        taken = options.read_options(words, "trait", CREEP_OPTIONS)
    return _Draft(record, kind, name, taken, stated)


def _kind(record: Record, keys: Sequence[str]) -> str:
    owned = {"tower": TOWER_OPTIONS, "creep": CREEP_OPTIONS}
    implied = [(kind, key) for key in keys for kind in owned if key in owned[kind]]
    if not cells.is_blank(stated := fold(record.text("kind"))):
        if stated not in KINDS:
            raise BadInput(unknown("kind", stated, owned))
        kind = KINDS[stated]
    elif implied:
        kind = implied[0][0]
    elif keys and (guess := unknown("option", keys[0], {**TOWER_OPTIONS, **CREEP_OPTIONS})):
        # Only for the sake of the message: 'pistl' was meant for a tower.
        kind = "tower" if guess.rpartition(" ")[2].strip("'?") in TOWER_OPTIONS else "creep"
    else:
        kind = "creep" if cells.is_blank(record.text("upgrades")) else "tower"
    for other, key in implied:
        if other != kind:
            raise BadInput(f"{key!r} is for a {other}, but this is a {kind}; take it out")
    return kind


def _number(written: Sequence[str], what: str, least: int) -> int | None:
    numbers = {cells.whole_number(c, what, least) for c in written if not cells.is_blank(c)}
    if len(numbers) > 1:
        raise BadInput(
            f"two columns give the {what}, as {min(numbers)} and {max(numbers)}; keep one"
        )
    return min(numbers, default=None)


def _among(taken: options.Counts, wanted: options.Counts) -> tuple[str, ...]:
    return options.write_options({key: n for key, n in taken.items() if key in wanted})


def _cause(error: BadInput | ValidationError) -> BadInput:
    if isinstance(error, BadInput):
        return error
    first = error.errors()[0]
    cause = first.get("ctx", {}).get("error")
    return cause if isinstance(cause, BadInput) else BadInput(first["msg"])
