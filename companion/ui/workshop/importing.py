"""Importing a file or a pasted list: its preview, and then the library."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from uuid import uuid4

import flet as ft

from companion.engine.content.merging import Merger, OnClash
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.words import count, some
from companion.exchange import collecting, formats
from companion.exchange.formats import Preview
from companion.exchange.rosters import Choices, spreadsheets
from companion.ui.device import Device
from companion.ui.drafts import KeptDialog
from companion.ui.reactive.live import Var, bind, live
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, focused, text_field
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.collections import collection
from companion.ui.workshop.edits import carry_out, put_offer_away, reach_of
from companion.ui.workshop.files import file_button, remarks
from companion.ui.workshop.understood import column_buttons, merged_rows, profile_rows

_LONGEST_PASTE = 500_000
_CLASH_CHOICES: dict[OnClash, str] = {
    "keep-both": "Keep both",
    "skip": "Keep mine",
    "replace": "Replace mine",
}


def import_buttons(
    device: Device, into: str | None, likely_game: Callable[[], str] = str
) -> list[ft.Control]:
    """`into` is the key of the collection to add to. With None, what comes is a new one."""

    async def take(name: str, data: bytes | str, imported: Callable[[], object] = bool) -> None:
        pack = device.data_folder.library.packs.get(into or "")
        choices = Choices(into=pack, likely_game=likely_game())
        await _Import(device, name, data, into, imported).open(choices)

    return [
        file_button("Import a file", ft.Icons.FILE_OPEN_OUTLINED, take),
        button(
            "Paste a list", partial(_open_pasting, device, take), picture=ft.Icons.CONTENT_PASTE
        ),
    ]


def _open_pasting(
    device: Device, take: Callable[[str, str, Callable[[], object]], Awaitable[None]]
) -> None:
    """Ask for a list. It is kept until it is imported, so that a refused one can be put right."""
    typed = Var("")
    kept = KeptDialog(device, "list", text=typed)

    async def preview() -> None:
        if len(typed()) > _LONGEST_PASTE:
            raise BadInput("That is too long to paste. Import it as a file.")
        await take("Pasted list", typed(), kept.finish)

    def make() -> ft.Control:
        field = text_field("One miniature a line", typed, typed.set, most=_LONGEST_PASTE + 1)
        field.multiline = True
        field.min_lines = 6
        field.max_lines = 10
        return column(
            kept.notice(),
            note("Such as “12x Goblin” or “Ogre : 4”, or cells copied from a spreadsheet.", 14),
            focused(device, field),
            pinned(button("Preview", preview, "solid", size=17, height=54), needs=520),
            gap=12,
        )

    device.open("Paste a list", make)


class _Import:
    """It is read again whenever the user says something about it."""

    def __init__(
        self,
        device: Device,
        name: str,
        data: bytes | str,
        into: str | None,
        imported: Callable[[], object],
    ) -> None:
        self.imported = imported  # called once it is in the library
        self.device, self.library, self.into = device, device.data_folder.library, into
        self.key = into or uuid4().hex  # of the collection that it goes to
        self.preview = partial(formats.preview, device.games, name, data)
        self.on_clash = Var[OnClash]("keep-both")
        self.choices, self.found = Choices(), Preview(BadInput())
        self.readings = 0
        self.pack: BasePack | None = None  # if it can be imported
        self.said: list[str] = []
        self.clashes: list[str] = []
        self.summary = ""

    async def open(self, choices: Choices) -> None:
        await self.read(choices)
        put_offer_away(self.device)
        self.device.open(
            lambda: "Before you import" if self.pack else "This cannot be used", self.make
        )

    async def read(self, choices: Choices) -> None:
        self.choices, self.pack = choices, None
        found = await self.device.services.background(partial(self.preview, choices))
        if choices is not self.choices:  # the user has said more since
            return
        self.found, self.readings = found, self.readings + 1
        try:
            if isinstance(found.outcome, BadInput):
                raise found.outcome
            pack, self.said = found.outcome
            # Skipping adds the least, so it is the last to pass a limit.
            whole, self.clashes = self.outcome(pack, "skip")
        except BadInput as error:
            self.said = str(error).splitlines()
            return
        with suppress(BadInput):
            _, self.clashes = self.outcome(pack, "keep-both")
        where = f"to add to {whole.name}" if self.into else f"for a new collection, {whole.name}"
        photos = f", with {count(len(found.photos), 'photo')}," * bool(found.photos)
        self.pack, self.summary = pack, f"{pack.summary.capitalize()}{photos} {where}."

    def outcome(self, pack: BasePack, rule: OnClash) -> tuple[BasePack, list[str]]:
        """Worked out afresh each time: another device may have changed the library."""
        if self.into is None:
            return collecting.named_apart(pack, list(self.library.packs.values())), []
        if self.into not in self.library.packs:
            raise BadInput("That collection is not in the library.")
        return collecting.added(self.library.packs[self.into], pack, rule)

    def edit(self, pack: BasePack) -> Edit:
        """Return the edit that imports this pack by the rule that is chosen."""
        whole, _ = self.outcome(pack, self.on_clash())
        label = f"Imported {pack.name}."
        return self.library.saving({self.key: whole}, label, Subject(self.key), undoable=True)

    async def confirm(self) -> None:
        device = self.device
        if not self.pack:
            return
        async with device.data_folder.adding_photos(self.found.photos):
            await carry_out(device, self.edit(self.pack), "Undo import")
        self.imported()
        device.dialogs.clear()  # the collection's menu too, where the route stays the same
        await device.go(f"/workshop/{self.key}")

    def make(self) -> ft.Control:
        confirm = button("Import", once(self.confirm), "solid", size=17, height=54)
        return column(
            live(lambda: self.readings, lambda _: self.findings()),
            pinned(bind(confirm, visible=lambda: self.pack is not None)),
        )

    def findings(self) -> ft.Control:
        pack, games = self.pack, self.device.games
        game, target = self.found.game, self.choices.into
        able = {key: games[key].name for key in spreadsheets(games)}
        may_choose = game and (not target or (target.game in able and target.game != game))
        question = f"You already have {some(self.clashes, 5)}, with other details."
        return column(
            note(self.summary if pack else "Nothing has changed.", 15),
            choice("", able, lambda: game, self.choose_game) if may_choose else None,
            *remarks(
                [
                    sentence[:1].upper() + sentence[1:] if pack else sentence
                    for sentence in self.said
                ]
            ),
            column_buttons(self.device, self.found, self.choices.meanings, self.explain),
            choice(question, _CLASH_CHOICES, self.on_clash, self.on_clash.set)
            if pack and self.clashes
            else None,
            self.effects(pack) if pack else None,
            gap=12,
        )

    def effects(self, pack: BasePack) -> ft.Control:
        """Show what the import reaches in other collections, and then its own profiles."""
        if self.into is None:
            return profile_rows(pack, self.found.places)

        def rows(rule: OnClash) -> ft.Control:
            merger = Merger(rule)
            try:
                before = collection(self.device, self.key)
                after = collecting.added_by(merger, before, pack)
            except BadInput as error:  # Keep both can pass a limit
                return note(str(error), 15)
            return merged_rows(before, after, merger.ids, self.found.places)

        edit = partial(self.edit, pack)
        elsewhere = reach_of(self.device, edit, "This also changes:", self.on_clash)
        return column(elsewhere, live(self.on_clash, rows), gap=12)

    async def choose_game(self, game: str) -> None:
        await self.read(self.choices._replace(game=game, meanings={}))

    async def explain(self, heading: str, field: str) -> None:
        meanings = {**self.choices.meanings, heading: field}
        await self.read(self.choices._replace(game=self.found.game, meanings=meanings))
