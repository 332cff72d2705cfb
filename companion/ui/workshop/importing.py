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
from companion.exchange.rosters import RosterChoices, spreadsheets
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Tap, Var, bind, live
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, focused, text_field
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.collections import collection
from companion.ui.workshop.edits import apply_edit, clear_undo_offer, reach_of
from companion.ui.workshop.files import file_button, remarks
from companion.ui.workshop.import_preview import column_buttons, merged_rows, profile_rows

_LONGEST_PASTE = 500_000  # characters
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

    async def take(name: str, data: bytes | str, on_imported: Tap | None = None) -> None:
        pack = device.data_folder.library.packs.get(into) if into else None
        choices = RosterChoices(into=pack, likely_game=likely_game())
        await _Import(device, name, data, into, on_imported).open(choices)

    paste = partial(_open_pasting, device, take)
    return [
        file_button("Import a file", ft.Icons.FILE_OPEN_OUTLINED, take),
        button("Paste a list", paste, picture=ft.Icons.CONTENT_PASTE),
    ]


def _open_pasting(device: Device, take: Callable[[str, str, Tap], Awaitable[None]]) -> None:
    """Ask for a list. It is kept until it is imported, so that a refused one can be put right.

    `take` is given a name for the list, its text, and what to call once it is imported.
    """
    typed = Var("")
    draft = DialogDraftKeeper(device, "list", text=typed)

    async def preview() -> None:
        if len(typed()) > _LONGEST_PASTE:
            raise BadInput("That is too long to paste. Import it as a file.")
        await take("Pasted list", typed(), draft.finish)

    def form() -> ft.Control:
        field = text_field("One miniature a line", typed, typed.set, most=_LONGEST_PASTE + 1)
        field.multiline = True
        field.min_lines = 6
        field.max_lines = 10
        return column(
            draft.notice(),
            note("Such as “12x Goblin” or “Ogre : 4”, or cells copied from a spreadsheet.", 14),
            focused(device, field),
            pinned(button("Preview", preview, "solid", size=17, height=54), needs=520),
            gap=12,
        )

    device.open("Paste a list", form)


class _Import:
    """The dialog that previews one file, and then imports it.

    The file is read again whenever the user says which game it is for, or what a column means.
    """

    def __init__(
        self,
        device: Device,
        name: str,
        data: bytes | str,
        into: str | None,
        on_imported: Tap | None,
    ) -> None:
        self.device = device
        self.library = device.data_folder.library
        self.into = into  # the key of the collection to add to, or None for a new one
        self.key = into or uuid4().hex  # of the collection that it goes to
        self.on_imported = on_imported  # called once it is in the library
        self.read_file = partial(formats.preview, device.games, name, data)
        self.on_clash = Var[OnClash]("keep-both")
        self.choices = RosterChoices()

        # What the latest reading came to.
        self.readings = 0  # how many there have been; each has the dialog drawn again
        self.preview = Preview(BadInput())  # a placeholder until the first reading
        self.pack: BasePack | None = None  # None unless it can be imported
        self.remarks: list[str] = []  # its warnings, or why it cannot be imported
        self.clashes: list[str] = []  # the names that the collection has, with other details
        self.summary = ""

    async def open(self, choices: RosterChoices) -> None:
        await self.read(choices)
        clear_undo_offer(self.device)
        self.device.open(
            lambda: "Before you import" if self.pack else "This cannot be used", self.draw
        )

    async def read(self, choices: RosterChoices) -> None:
        """Read the file with these choices, and work out what importing it would do."""
        self.choices = choices
        self.pack = None
        preview = await self.device.services.background(partial(self.read_file, choices))
        if choices is not self.choices:  # the user has said more since
            return
        self.preview = preview
        self.readings += 1
        try:
            if isinstance(preview.outcome, BadInput):
                raise preview.outcome
            pack, self.remarks = preview.outcome
            # Skipping clashes adds the least. If even that is over a limit, so is every rule.
            merged, self.clashes = self.merge(pack, "skip")
        except BadInput as error:
            self.remarks = str(error).splitlines()
            return
        with suppress(BadInput):
            _, self.clashes = self.merge(pack, "keep-both")
        self.pack = pack
        self.summary = self.summarise(pack, merged.name)

    def summarise(self, pack: BasePack, collection_name: str) -> str:
        """Return the sentence that says what the file holds, and where it will go."""
        contents = pack.summary.capitalize()
        if self.preview.photos:
            contents = f"{contents}, with {count(len(self.preview.photos), 'photo')},"
        if self.into:
            return f"{contents} to add to {collection_name}."
        return f"{contents} for a new collection, {collection_name}."

    def merge(self, pack: BasePack, rule: OnClash) -> tuple[BasePack, list[str]]:
        """Return the collection as it would be after the import, and the names that clash.

        It is worked out afresh each time, since another device may have changed the library.
        """
        if self.into is None:
            return collecting.named_apart(pack, list(self.library.packs.values())), []
        if self.into not in self.library.packs:
            raise BadInput("That collection is not in the library.")
        return collecting.added(self.library.packs[self.into], pack, rule)

    def edit(self, pack: BasePack) -> Edit:
        """Return the edit that imports this pack by the rule that is chosen."""
        merged, _ = self.merge(pack, self.on_clash())
        label = f"Imported {pack.name}."
        return self.library.saving({self.key: merged}, label, Subject(self.key), undoable=True)

    async def confirm(self) -> None:
        """Import the file, and open the collection that it went to."""
        device = self.device
        if not self.pack:
            return
        async with device.data_folder.adding_photos(self.preview.photos):
            await apply_edit(device, self.edit(self.pack), "Undo import")
        if self.on_imported:
            self.on_imported()
        device.dialogs.clear()  # the collection's menu too, where the route stays the same
        await device.go(f"/workshop/{self.key}")

    def draw(self) -> ft.Control:
        confirm = button("Import", once(self.confirm), "solid", size=17, height=54)
        return column(
            live(lambda: self.readings, lambda _: self.findings()),
            pinned(bind(confirm, visible=lambda: self.pack is not None)),
        )

    def findings(self) -> ft.Control:
        """Show what the latest reading came to, with the ways to correct it."""
        pack = self.pack
        sentences = self.remarks
        if pack:
            sentences = [sentence[:1].upper() + sentence[1:] for sentence in sentences]
        return column(
            note(self.summary if pack else "Nothing has changed.", 15),
            self.game_choice(),
            *remarks(sentences),
            column_buttons(self.device, self.preview, self.choices.meanings, self.explain_column),
            self.clash_choice() if pack and self.clashes else None,
            self.effects(pack) if pack else None,
            gap=12,
        )

    def game_choice(self) -> ft.Control | None:
        """Ask which game a roster is for, unless the collection that it goes into settles that."""
        read_as = self.preview.game
        if not read_as:
            return None
        games = self.device.games
        names = {game: games[game].name for game in spreadsheets(games)}
        target = self.choices.into
        if target and (target.game == read_as or target.game not in names):
            return None
        return choice("", names, lambda: read_as, self.choose_game)

    def clash_choice(self) -> ft.Control:
        question = f"You already have {some(self.clashes, 5)}, with other details."
        return choice(question, _CLASH_CHOICES, self.on_clash, self.on_clash.set)

    def effects(self, pack: BasePack) -> ft.Control:
        """Show what the import reaches in other collections, and then its own profiles."""
        if self.into is None:
            return profile_rows(pack, self.preview.places)

        def rows(rule: OnClash) -> ft.Control:
            merger = Merger(rule)
            try:
                before = collection(self.device, self.key)
                after = collecting.added_by(merger, before, pack)
            except BadInput as error:  # Keep both can go over a limit
                return note(str(error), 15)
            return merged_rows(before, after, merger.ids, self.preview.places)

        edit = partial(self.edit, pack)
        elsewhere = reach_of(self.device, edit, "This also changes:", given=self.on_clash)
        return column(elsewhere, live(self.on_clash, rows), gap=12)

    async def choose_game(self, game: str) -> None:
        await self.read(self.choices._replace(game=game, meanings={}))

    async def explain_column(self, heading: str, field: str) -> None:
        """Read the file again, taking the column with this heading to hold this field."""
        meanings = {**self.choices.meanings, heading: field}
        await self.read(self.choices._replace(game=self.preview.game, meanings=meanings))
