"""Import, export, backup and restore."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial

import flet as ft

from companion.engine.errors import BadInput, CompanionError
from companion.engine.merging import OnClash
from companion.engine.packs import BasePack, Item
from companion.engine.words import count, some
from companion.exchange import backups, collecting, formats
from companion.storage.errors import SaveFailed
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, each, when
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, labelled
from companion.ui.widgets.labels import badge, icon, note, section, text
from companion.ui.widgets.layout import TOP, column, flow, grow, row
from companion.ui.workshop.files import download, file_button

_FIRST_LINES, _MORE_LINES = 6, 50
_CLASH_CHOICES: dict[OnClash, str] = {
    "keep-both": "Keep both",
    "skip": "Keep mine",
    "replace": "Replace mine",
}
_FORMATS = {
    "toml": ("Pack", "Everything, as text that you can edit"),
    "xlsx": ("Workbook", "A roster for Excel, Numbers or Sheets"),
    "csv": ("CSV", "A roster, with commas"),
    "tsv": ("TSV", "A roster, with tabs"),
    "txt": ("Text", "A roster, as plain text"),
}


def import_button(device: Device, into: str | None) -> ft.Control:
    """`into` is the key of the collection to add to. With None, the file becomes a new one."""

    async def take(name: str, data: bytes) -> None:
        _preview(
            device,
            await device.services.background(partial(formats.read, device.games, name, data)),
            into,
        )

    return file_button("Import a file", ft.Icons.FILE_OPEN_OUTLINED, _explaining(device, take))


def _preview(device: Device, reading: formats.Reading, into: str | None) -> None:
    library, pack = device.data_folder.library, reading.pack
    lines = pack.items()
    on_clash, shown = Var[OnClash]("keep-both"), Var(_FIRST_LINES)

    def outcome(rule: OnClash) -> tuple[BasePack, list[str]]:
        """Worked out afresh each time: another device may have changed the library."""
        if into is None:
            return collecting.named_apart(pack, list(library.packs.values())), []
        if into not in library.packs:
            raise BadInput("That collection is not in the library.")
        return collecting.added(library.packs[into], pack, rule)

    async def confirm() -> None:
        key = await library.save(outcome(on_clash())[0], into or "")
        device.dialogs.clear()  # the collection's menu too, where the route stays the same
        device.say(f"Imported {pack.name}.")
        await device.go(f"/workshop/{key}")

    # Skipping adds the least, so it is the last to pass a limit.
    whole, _ = outcome("skip")
    try:
        _, clashes = outcome("keep-both")
    except BadInput:
        _, clashes = outcome("skip")
    where = f"to add to {whole.name}" if into else f"for a new collection, {whole.name}"
    question = f"You already have {some(clashes, 5)}, with other details."
    only_once = once(confirm)

    def make() -> ft.Control:
        return column(
            note(f"{pack.summary.capitalize()} {where}.", 15),
            each(column(), lambda: range(min(shown(), len(lines))), lambda i: _line(lines[i])),
            when(
                lambda: shown() < len(lines),
                lambda: button(
                    lambda: f"Show more ({len(lines) - shown():,} left)",
                    lambda: shown.set(shown() + _MORE_LINES),
                ),
            ),
            *_remarks(reading.warnings),
            choice(question, _CLASH_CHOICES, on_clash, on_clash.set) if clashes else None,
            button("Import", only_once, "solid", size=17, height=54),
            gap=12,
        )

    device.open("Before you import", make)


def _line(item: Item) -> ft.Control:
    about = " · ".join([item.kind.capitalize(), *item.remarks])
    return row(
        badge(item.appearance, 36),
        grow(column(text(item.name, 16, lines=2), note(about, 13), gap=0)),
        text(item.price, 15, bold=True),
        gap=10,
    )


def open_export(device: Device, pack: BasePack) -> None:
    async def save(kind: str) -> None:
        data = await device.services.background(partial(formats.write, device.games, pack, kind))
        await download(pack.name, kind, data)
        device.close()

    def offer(kind: str) -> ft.Control:
        title, detail = _FORMATS[kind]
        name = f"Export as {kind.upper()}"
        control = button(
            f".{kind}", partial(save, kind), picture=ft.Icons.DOWNLOAD, name=name, width=104
        )
        return labelled(title, control, detail)

    def make() -> ft.Control:
        if not formats.fits_a_roster(device.games, pack):
            return offer("toml")
        why = formats.left_out_of_a_roster(pack)
        return column(*map(offer, _FORMATS), note(why) if why else None, gap=10)

    device.open(f"Export {pack.name}", make, 460)


async def back_up(device: Device) -> None:
    began, backup = time.time(), await device.data_folder.backup()
    data = await device.services.background(partial(backups.write, backup))
    await download(f"Companion backup {date.today()}", backups.EXTENSION, data)
    with suppress(SaveFailed):  # a full disk is just when a backup is wanted
        await device.data_folder.settings.change("backed_up", began)
    if backup.damaged:
        device.say(f"{count(len(backup.damaged), 'damaged file')} went in unrepaired.")


def backup_section(device: Device) -> ft.Control:
    data_folder = device.data_folder

    async def take(name: str, data: bytes) -> None:
        backup = await device.services.background(partial(backups.read, device.games, name, data))
        preview = await data_folder.plan_restore(backup)

        async def confirm() -> None:
            done = await data_folder.restore_backup(backup)
            device.close()
            device.say(f"Restored {done.adds}.")

        only_once = once(confirm)

        def make() -> ft.Control:
            if not (preview.games or preview.packs or preview.damaged):
                return text("Everything in this backup is already here.", 16)
            return column(
                text(f"This adds {preview.adds}. Nothing that you have is changed.", 16),
                *_remarks(preview.remarks),
                button("Restore", only_once, "solid", size=17, height=54),
                gap=12,
            )

        device.open("Before you restore", make)

    return section(
        "Backup",
        note("One file holds your library and every game, with its undo history."),
        flow(
            button("Save a backup", partial(back_up, device), picture=ft.Icons.DOWNLOAD),
            file_button("Restore a backup", ft.Icons.RESTORE, _explaining(device, take)),
        ),
    )


def _remarks(sentences: Sequence[str]) -> list[ft.Control]:
    return [
        row(
            icon(ft.Icons.INFO_OUTLINE, 20, theme.GOLD),
            text(sentence, 14, expand=True),
            vertical_alignment=TOP,
        )
        for sentence in sentences
    ]


def _explaining(
    device: Device, take: Callable[[str, bytes], Awaitable[None]]
) -> Callable[[str, bytes], Awaitable[None]]:
    """A file's problems stay on the screen, since they take a while to put right."""

    async def attempt(name: str, data: bytes) -> None:
        try:
            await take(name, data)
        except CompanionError as error:
            problems = str(error).splitlines()
            device.open(
                "This file cannot be used",
                lambda: column(*_remarks(problems), note("Nothing has changed."), gap=12),
            )

    return attempt
