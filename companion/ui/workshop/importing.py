"""Importing a file: its preview, and then the library."""

from functools import partial

import flet as ft

from companion.engine.errors import BadInput
from companion.engine.merging import OnClash
from companion.engine.packs import BasePack, Item
from companion.engine.words import some
from companion.exchange import collecting, formats
from companion.ui.device import Device
from companion.ui.reactive.live import Var, each, when
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import column, grow, row
from companion.ui.workshop.collections import undo_change
from companion.ui.workshop.files import explaining, file_button, remarks

_FIRST_LINES, _MORE_LINES = 6, 50
_CLASH_CHOICES: dict[OnClash, str] = {
    "keep-both": "Keep both",
    "skip": "Keep mine",
    "replace": "Replace mine",
}


def import_button(device: Device, into: str | None) -> ft.Control:
    """`into` is the key of the collection to add to. With None, the file becomes a new one."""

    async def take(name: str, data: bytes) -> None:
        _preview(
            device,
            await device.services.background(partial(formats.read, device.games, name, data)),
            into,
        )

    return file_button("Import a file", ft.Icons.FILE_OPEN_OUTLINED, explaining(device, take))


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
        before, after = library.packs.get(into or ""), outcome(on_clash())[0]
        key = await library.save(after, into or "")
        device.dialogs.clear()  # the collection's menu too, where the route stays the same
        device.say(
            f"Imported {pack.name}.",
            "Undo import",
            partial(undo_change, device, key, before, after),
        )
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
            *remarks(reading.warnings),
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
