"""Exporting a collection, and sharing one."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.content.packs import BasePack
from companion.exchange import formats, photos, sharing
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.workshop.files import download


class _Format(NamedTuple):
    extension: str
    title: str
    detail: str


_PACK = _Format("toml", "Pack", "Everything, as text that you can edit")
_PACK_WITHOUT_PHOTOS = _Format("toml", "Pack", "All but the photos, as text that you can edit")
_ROSTERS = (
    _Format("xlsx", "Workbook", "A roster for Excel, Numbers or Sheets"),
    _Format("csv", "CSV", "A roster, with commas"),
    _Format("tsv", "TSV", "A roster, with tabs"),
    _Format("txt", "Text", "A roster, as plain text"),
)


async def share(device: Device, pack: BasePack) -> None:
    """Download a collection with its photos, as one file for a friend."""
    jpegs = await device.data_folder.photos.read(pack.photos)
    data = await device.services.background(partial(sharing.write, pack, jpegs))
    await download(pack.name, sharing.EXTENSION, data)
    device.close()
    advice = "Send that file to a friend, who opens it with Import a file, in the workshop."
    warnings = photos.lacking(len(pack.photos) - len(jpegs))
    device.say(" ".join([advice, *warnings]))


def open_export(device: Device, pack: BasePack) -> None:
    """Open the list of formats that a collection can be downloaded in."""

    async def save(extension: str) -> None:
        write = partial(formats.write, device.games, pack, extension)
        data = await device.services.background(write)
        await download(pack.name, extension, data)
        device.close()

    def format_row(file_format: _Format) -> ft.Control:
        extension = file_format.extension
        save_button = button(
            f".{extension}",
            partial(save, extension),
            picture=ft.Icons.DOWNLOAD,
            name=f"Export as {extension.upper()}",
            width=104,
        )
        return labelled(file_format.title, save_button, file_format.detail)

    def format_list() -> ft.Control:
        as_pack = format_row(_PACK_WITHOUT_PHOTOS if pack.photos else _PACK)
        if not formats.fits_a_roster(device.games, pack):
            return as_pack
        as_rosters = [format_row(roster) for roster in _ROSTERS]
        left_out = formats.left_out_of_a_roster(pack)
        return column(as_pack, *as_rosters, note(left_out) if left_out else None, gap=10)

    device.open(f"Export {pack.name}", format_list, width=460)
