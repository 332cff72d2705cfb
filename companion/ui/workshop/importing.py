"""Importing a file or a pasted list: its preview, and then the library."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple
from uuid import uuid4

import flet as ft

from companion.defence.arrivals.suggesting import side_of_kind
from companion.defence.definition import as_defence
from companion.engine.content.merging import Merger, OnClash
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.sheets.results import LineResult
from companion.engine.words import count, some
from companion.exchange import collecting
from companion.exchange.rosters import RosterChoices, spreadsheets
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, Var, bind, live, when
from companion.ui.reactive.once import once
from companion.ui.reactive.remembered import remembered
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.edits import apply_edit, clear_undo_offer, reach_of
from companion.ui.workshop.import_preview import Landing, item_notes, other_profiles
from companion.ui.workshop.lists.correcting import Outcome
from companion.ui.workshop.lists.lines import LineList
from companion.ui.workshop.lists.pasting import list_buttons
from companion.ui.workshop.lists.questions import (
    columns_question,
    game_choice,
    list_remarks,
    numbers_question,
)
from companion.ui.workshop.lists.reading import ListReading

_CLASH_CHOICES: dict[OnClash, str] = {
    "keep-both": "Keep both",
    "skip": "Keep mine",
    "replace": "Replace mine",
}


def import_buttons(
    device: Device, into: str | None, likely_game: Callable[[], str] = lambda: ""
) -> list[ft.Control]:
    """Return the buttons that import a file and a pasted list.

    `into` is the key of the collection to add to, or None for a new one. `likely_game` gives the
    id of the game to assume where a roster does not show its own, or "" to assume none.
    """

    async def take(name: str, data: bytes | str, on_imported: Tap) -> None:
        pack = device.data_folder.library.packs.get(into) if into else None
        choices = RosterChoices(into=pack, likely_game=likely_game())
        await _Import(device, name, data, choices, into, on_imported).open()

    return list_buttons(device, take)


class _Plan(NamedTuple):
    """What importing the latest reading would do, by the rule that is chosen for a clash."""

    remarks: Sequence[str]  # its warnings, or why it cannot be imported
    pack: BasePack | None = None  # None unless it can be imported
    landing: Landing | None = None
    summary: str = ""  # what it holds and where that goes
    clashes: Sequence[str] = ()  # the names that the collection has, with other details


class _Import:
    """The dialog that previews one file, and then imports it."""

    def __init__(
        self,
        device: Device,
        name: str,
        data: bytes | str,
        choices: RosterChoices,
        into: str | None,
        on_imported: Tap,
    ) -> None:
        self.device = device
        self.library = device.data_folder.library
        self.into = into  # the key of the collection to add to, or None for a new one
        self.key = into or uuid4().hex  # of the collection that it goes to
        self.on_imported = on_imported  # called once it is in the library
        self.on_clash = Var[OnClash]("keep-both")
        self.reading = ListReading(device, name, data, choices, on_clash=self.on_clash)
        self.lines = LineList(self.reading, self.outcome_of)
        self.plan = remembered(self.work_out_plan, given=self.plan_depends_on)

    async def open(self) -> None:
        await self.reading.read()
        clear_undo_offer(self.device)
        self.device.open(self.title, self.draw)

    def title(self) -> str:
        if self.plan().pack or self.reading.lines:
            return "Before you import"
        return "This cannot be used"

    def plan_depends_on(self) -> object:
        return self.reading.readings, self.on_clash(), self.library.contents

    def work_out_plan(self) -> _Plan:
        pack = self.reading.pack
        remarks = self.reading.remarks
        if pack is None:
            return _Plan(remarks)
        merged_by = cache(partial(self.merge, pack))
        try:
            # Skipping clashes adds the least. If even that is over a limit, so is every rule.
            landing, clashes = merged_by("skip")
        except BadInput as error:
            return _Plan(str(error).splitlines())
        with suppress(BadInput):
            _, clashes = merged_by("keep-both")
        try:
            landing, _ = merged_by(self.on_clash())
        except BadInput as error:  # Keep both can go over a limit
            remarks = [*remarks, str(error)]
        return _Plan(remarks, pack, landing, self.summarise(pack, landing.after.name), clashes)

    def merge(self, pack: BasePack, rule: OnClash) -> tuple[Landing, list[str]]:
        """Return the collection before and after the import, and the names that clash.

        It is worked out afresh each time, since another device may have changed the library.
        """
        if self.into is None:
            named = collecting.named_apart(pack, list(self.library.packs.values()))
            return Landing.as_new(named), []
        if self.into not in self.library.packs:
            raise BadInput("That collection is not in the library.")
        merger = Merger(rule)
        before = self.library.packs[self.into]
        after = collecting.added_by(merger, before, pack)
        return Landing(before, after, merger.ids), merger.clashes

    def outcome_of(self, line: LineResult) -> Outcome | None:
        """Describe a line's profile as the collection will hold it."""
        landing = self.plan().landing
        item = landing.item(line.kind, line.key) if landing and line.key else None
        if landing is None or item is None:
            return None
        source = line.place
        if line.models is not None and self.reading.is_repeated(line):
            source = f"{line.models:,} in {line.place}"
        side = side_of_kind(as_defence(self.device.games[landing.after.game]), line.kind)
        role = self.reading.corrections().roles.get(line.place)
        why_fixed = "" if side else f"A {line.kind} has no side or role."
        notes = item_notes(item, source)
        return Outcome(
            item.appearance, item.name, notes, item.price, side, role, why_fixed=why_fixed
        )

    def summarise(self, pack: BasePack, collection_name: str) -> str:
        """Return the sentence that says what the file holds, and where it will go."""
        contents = pack.summary.capitalize()
        if self.reading.preview.photos:
            contents = f"{contents}, with {count(len(self.reading.preview.photos), 'photo')},"
        if self.into:
            return f"{contents} to add to {collection_name}."
        return f"{contents} for a new collection, {collection_name}."

    def edit(self, pack: BasePack) -> Edit:
        """Return the edit that imports this pack by the rule that is chosen."""
        landing, _ = self.merge(pack, self.on_clash())
        label = f"Imported {pack.name}."
        packs = {self.key: landing.after}
        return self.library.saving(packs, label, Subject(self.key), undoable=True)

    async def confirm(self) -> None:
        """Import the file, and open the collection that it went to."""
        device = self.device
        await self.reading.read()
        pack = self.plan().pack
        if not pack:
            raise BadInput("There is nothing to import.")
        async with device.data_folder.adding_photos(self.reading.preview.photos):
            await apply_edit(device, self.edit(pack), "Undo import")
        self.reading.draft.finish()
        self.on_imported()
        device.dialogs.clear()  # the collection's menu too, where the route stays the same
        await device.go(f"/workshop/{self.key}")

    def confirm_label(self) -> str:
        pack = self.plan().pack
        if not pack or not self.reading.lines:
            return "Import"
        profiles = sum(len(pack.of(kind)) for kind in pack.kinds)
        return f"Import {count(profiles, 'profile')}"

    def draw(self) -> ft.Control:
        reading = self.reading
        confirm = once(self.confirm)

        def confirm_button() -> ft.Control:
            control = button(self.confirm_label, confirm, "solid", size=17, height=54)
            return bind(control, visible=lambda: self.plan().pack is not None)

        return column(
            reading.draft.notice(),
            note(lambda: self.plan().summary or reading.why_nothing_comes, 15),
            when(self.asks_for_the_game, partial(game_choice, reading)),
            numbers_question(reading),
            list_remarks(lambda: self.plan().remarks),
            columns_question(reading),
            live(lambda: self.plan().clashes, self.clash_choice),
            live(self.plan_depends_on, lambda _: self.other_effects()),
            when(lambda: reading.shows_lines, self.lines.draw),
            pinned(self.lines.footer(confirm_button)),
            gap=12,
        )

    def asks_for_the_game(self) -> bool:
        """Return whether it is a roster whose game is not settled by the collection it joins."""
        read_as = self.reading.preview.game
        target = self.reading.choices.into
        if not read_as or not target:
            return bool(read_as)
        return target.game != read_as and target.game in spreadsheets(self.device.games)

    def clash_choice(self, clashes: Sequence[str]) -> ft.Control | None:
        if not clashes:
            return None
        question = f"You already have {some(clashes, 5)}, with other details."
        return choice(question, _CLASH_CHOICES, self.on_clash, self.on_clash.set)

    def other_effects(self) -> ft.Control | None:
        """Show what the import reaches in other collections, and the profiles that have no line."""
        plan = self.plan()
        if not plan.pack or not plan.landing:
            return None
        profiles = other_profiles(plan.landing, self.reading.lines.values())
        if self.into is None:
            return profiles
        elsewhere = reach_of(self.device, partial(self.edit, plan.pack), "This also changes:")
        return column(elsewhere, profiles, gap=12)
