"""Saving a backup, and restoring one."""

import time
from contextlib import suppress
from datetime import date
from functools import partial

import flet as ft

from companion.exchange import backups
from companion.exchange.restoring import Plan
from companion.storage.errors import SaveFailed
from companion.ui.device import Device
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow
from companion.ui.workshop.files import download, explaining, file_button, remarks


async def back_up(device: Device) -> None:
    began = time.time()
    backup = await device.data_folder.backup()
    files = await device.services.background(partial(backups.write_files, backup))
    for number, data in enumerate(files, 1):
        title = f"Companion backup {date.today()}"
        if len(files) > 1:
            title += f" part {number} of {len(files)}"
        await download(title, backups.EXTENSION, data)
    with suppress(SaveFailed):  # a full disk is just when a backup is wanted
        await device.data_folder.settings.change("backed_up", began)
    if warnings := backups.in_several_files(len(files)) + backup.warnings:
        device.open("About this backup", lambda: column(*remarks(warnings), gap=12))


def backup_section(device: Device) -> ft.Control:
    data_folder = device.data_folder

    async def undo(done: Plan) -> None:
        left = await data_folder.undo_restore(done)
        said = "The restore is undone." + " Its games are in the bin." * bool(done.games)
        device.say(said + f" Changed since, and left here: {left}." * bool(left))

    async def take(name: str, data: bytes) -> None:
        backup = await device.services.background(partial(backups.read, device.games, name, data))
        preview = await data_folder.plan_restore(backup)

        async def confirm() -> None:
            done = await data_folder.restore_backup(backup)
            device.close()
            device.say(f"Restored {done.adds}.", "Undo restore", partial(undo, done))

        only_once = once(confirm)

        def make() -> ft.Control:
            if not (preview.games or preview.packs or preview.damaged or preview.photos):
                said = text("Everything in this backup is already here.", 16)
                return column(
                    said,
                    *remarks(preview.remarks if preview.lacks or preview.photos_lost else ()),
                    gap=12,
                )
            return column(
                text(f"This adds {preview.adds}. Nothing that you have is changed.", 16),
                *remarks(preview.remarks),
                button("Restore", only_once, "solid", size=17, height=54),
                gap=12,
            )

        device.open("Before you restore", make)

    return section(
        "Backup",
        note("One file holds your library, its photos and every game, with its undo history."),
        flow(
            button("Save a backup", partial(back_up, device), picture=ft.Icons.DOWNLOAD),
            file_button("Restore a backup", ft.Icons.RESTORE, explaining(device, take)),
        ),
    )
