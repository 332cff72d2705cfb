"""Exporting a collection, and sharing one."""

from functools import partial

import flet as ft

from companion.engine.content.packs import BasePack
from companion.exchange import formats, photos, sharing
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.workshop.files import download

_FORMATS = {
    "toml": ("Pack", "Everything, as text that you can edit"),
    "xlsx": ("Workbook", "A roster for Excel, Numbers or Sheets"),
    "csv": ("CSV", "A roster, with commas"),
    "tsv": ("TSV", "A roster, with tabs"),
    "txt": ("Text", "A roster, as plain text"),
}


async def share(device: Device, pack: BasePack) -> None:
    jpegs = await device.data_folder.photos.read(pack.photos)
    data = await device.services.background(partial(sharing.write, pack, jpegs))
    await download(pack.name, sharing.EXTENSION, data)
    device.close()
    said = "Send that file to a friend, who opens it with Import a file, in the workshop."
    device.say(" ".join([said, *photos.lacking(len(pack.photos) - len(jpegs))]))


def open_export(device: Device, pack: BasePack) -> None:
    async def save(kind: str) -> None:
        data = await device.services.background(partial(formats.write, device.games, pack, kind))
        await download(pack.name, kind, data)
        device.close()

    def offer(kind: str) -> ft.Control:
        title, detail = _FORMATS[kind]
        if pack.photos:
            detail = detail.replace("Everything", "All but the photos")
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
