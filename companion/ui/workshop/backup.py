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
from companion.ui.reactive.live import Tap
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow
from companion.ui.workshop.files import download, explaining, file_button, remarks


async def back_up(device: Device) -> None:
    """Download a backup, in parts if it is large, and note when it was made."""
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
    warnings = backups.in_several_files(len(files)) + backup.warnings
    if warnings:
        device.open("About this backup", lambda: column(*remarks(warnings), gap=12))


async def _undo_restore(device: Device, restored: Plan) -> None:
    changed_since = await device.data_folder.undo_restore(restored)
    sentences = ["The restore is undone."]
    if restored.campaigns:
        sentences.append("Its campaigns and games are in the bin.")
    elif restored.games:
        sentences.append("Its games are in the bin.")
    if changed_since:
        sentences.append(f"Changed since, and left here: {changed_since}.")
    device.say(" ".join(sentences))


def _restore_preview(plan: Plan, restore: Tap) -> ft.Control:
    adds_something = any((plan.games, plan.campaigns, plan.packs, plan.damaged, plan.photos))
    if adds_something:
        return column(
            text(f"This adds {plan.adds}. Nothing that you have is changed.", 16),
            *remarks(plan.remarks),
            button("Restore", restore, "solid", size=17, height=54),
            gap=12,
        )
    lines: list[ft.Control] = [text("Everything in this backup is already here.", 16)]
    if plan.lacks or plan.photos_lost:
        lines += remarks(plan.remarks)
    return column(*lines, gap=12)


async def _offer_restore(device: Device, file_name: str, data: bytes) -> None:
    """Read a backup, and show what restoring it would add."""
    backup = await device.services.background(partial(backups.read, device.games, file_name, data))
    plan = await device.data_folder.plan_restore(backup)

    @once
    async def restore() -> None:
        restored = await device.data_folder.restore_backup(backup)
        device.close()
        undo = partial(_undo_restore, device, restored)
        device.say(f"Restored {restored.adds}.", "Undo restore", undo)

    device.open("Before you restore", partial(_restore_preview, plan, restore))


def backup_section(device: Device) -> ft.Control:
    """Show the buttons that save a backup and restore one."""
    take_file = explaining(device, partial(_offer_restore, device))
    return section(
        "Backup",
        note(
            "One file holds your library, its photos, your campaigns and every game, with its"
            " undo history."
        ),
        flow(
            button("Save a backup", partial(back_up, device), picture=ft.Icons.DOWNLOAD),
            file_button("Restore a backup", ft.Icons.RESTORE, take_file),
        ),
    )
