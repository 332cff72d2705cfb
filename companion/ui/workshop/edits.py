"""Making an edit to the library: naming what it reaches first, and undoing it afterwards.

An edit "reaches" whatever it changes besides its subject, such as a scenario that lists a deleted
profile, or another collection that shares a miniature. A campaign that draws on what it deletes is
named in the same way.
"""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from functools import partial
from itertools import groupby

import flet as ft

from companion.engine.errors import BadInput
from companion.engine.library.history import Edit
from companion.engine.library.reach import Reached
from companion.engine.words import some
from companion.session.campaign_reach import campaigns_reached
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, await_if_needed, each, live, when
from companion.ui.reactive.once import once
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, pad, panel, row
from companion.ui.widgets.overlays import pinned

_MOST_LINES = 30


def _reach_panel(reached: Sequence[Reached]) -> ft.Control:
    """List what an edit reaches, by collection."""
    look = theme.LOOKS["info"]
    lines: list[ft.Control] = []
    for collection, things in groupby(reached[:_MOST_LINES], lambda thing: thing.collection):
        lines.append(text(f"In {collection}", 15, look.ink, bold=True, lines=2))
        lines += [text(thing.sentence, 15, look.ink) for thing in things]
    if len(reached) > _MOST_LINES:
        lines.append(text(f"And {len(reached) - _MOST_LINES:,} more.", 15, look.ink))
    return panel(column(*lines, gap=4), look.fill, pad(14, 10))


def _reach(device: Device, edit: Edit) -> list[Reached]:
    """List the campaigns that an edit bears on, and then what it reaches in the library."""
    contents = device.data_folder.library.contents
    prepared = edit.prepared_for(contents)
    campaigns = campaigns_reached(device.data_folder, prepared.change(contents))
    return campaigns + prepared.reach(contents)


def reach_of(device: Device, edit: Callable[[], Edit], heading: str) -> ft.Control:
    """Show what an edit would reach, under `heading`, within a dialog that leads to that edit.

    It is worked out again when the library changes.
    """
    library = device.data_folder.library

    def listing(_: object) -> ft.Control | None:
        try:
            reached = _reach(device, edit())
        except BadInput:  # the edit itself gives the reason, if it is tried
            return None
        if not reached:
            return None
        return column(text(heading, 16), _reach_panel(reached), gap=6)

    return live(lambda: library.contents, listing)


async def name_reach_first(device: Device, edit: Edit, confirm: str, go_ahead: Tap) -> None:
    """Call `go_ahead` at once, unless the edit reaches other things.

    If it does, list them in a dialog first, whose button labelled `confirm` goes ahead.
    """
    if not _reach(device, edit):
        await await_if_needed(go_ahead())
        return
    listing = partial(reach_of, device, lambda: edit, "It also does this, which you can undo:")
    ask_first(device, "This changes more", listing, confirm, go_ahead)


def clear_undo_offer(device: Device) -> None:
    """Clear an earlier edit's Undo, which would cover a dialog. It stays in Recent changes."""
    tap = device.message.tap if device.message else None
    if isinstance(tap, partial) and tap.func is undo:
        device.clear_message()


def ask_first(
    device: Device, title: str, body: Callable[[], ft.Control], confirm: str, go_ahead: Tap
) -> None:
    """Open a dialog with Cancel, and a button labelled `confirm` that closes it and goes ahead."""

    @once
    async def agree() -> None:
        device.close()
        await await_if_needed(go_ahead())

    def question() -> ft.Control:
        answers = row(
            button("Cancel", device.close, height=54, expand=True),
            button(confirm, agree, "solid", height=54, expand=True),
        )
        return column(body(), pinned(answers, needs=640), gap=12)

    clear_undo_offer(device)
    device.open(title, question, width=460)


async def apply_edit(device: Device, edit: Edit, undo_label: str = "Undo") -> None:
    """Make an edit. If it is undoable or reaches other things, say so and offer to undo it."""
    library = device.data_folder.library
    reached = edit.reach(library.contents)
    if reached:
        edit = edit.as_undoable()
    async with _leaving_if_gone(device, edit.change(library.contents).packs):
        await library.apply(edit)
        if edit.undoable:
            device.say(_outcome(edit, reached), undo_label, partial(undo, device, edit))


def _outcome(edit: Edit, reached: Sequence[Reached]) -> str:
    """Return the message that follows an edit, which names what else it changed."""
    names = [thing.name for thing in reached if thing not in edit.losses]
    if not names:
        return edit.label
    distinct_names = list(dict.fromkeys(names))
    return f"{edit.label} That also changed {some(distinct_names, 4)}."


async def undo(device: Device, edit: Edit) -> None:
    """Take back an edit. If later ones cannot stand without it, name them first.

    So too for any campaign that draws on what would go.
    """
    library = device.data_folder.library
    undoing = library.history.without(edit)
    dependent = undoing.dependent
    campaigns = campaigns_reached(device.data_folder, undoing.contents)

    async def go_ahead() -> None:
        async with _leaving_if_gone(device, library.history.without(edit).contents.packs):
            await library.undo(edit)
            device.clear_message()

    def later_edits() -> ft.Control:
        lines = (text(later.label, 15) for later in dependent[:_MOST_LINES])
        return column(
            text("These came later and depend on it, so they go too:", 16),
            *lines,
            _reach_panel(campaigns) if campaigns else None,
        )

    if dependent:
        ask_first(device, "This undoes more", later_edits, "Undo them all", go_ahead)
    elif campaigns:
        listing = partial(_reach_panel, campaigns)
        ask_first(device, "A campaign uses this", listing, "Undo anyway", go_ahead)
    else:
        await go_ahead()


@asynccontextmanager
async def _leaving_if_gone(device: Device, staying: Collection[str]) -> AsyncIterator[None]:
    """Wrap a change after which only the collections with the keys in `staying` are left.

    If the screen shows any other, blank it during the change, and then go to the workshop.
    """
    going = device.data_folder.library.packs.keys() - set(staying)
    is_shown = any(part in going for part in device.page.route.split("/"))
    if is_shown:
        device.show(device.screen._replace(build=ft.Container))  # it has nothing left to draw
    try:
        yield
    finally:
        if is_shown:
            await device.go("/workshop")


def _recent_changes(device: Device) -> ft.Control:
    library = device.data_folder.library

    def edit_row(edit: Edit) -> ft.Control:
        undo_button = button("Undo", partial(undo, device, edit), name=f"Undo: {edit.label}")
        return row(text(edit.label, 16, expand=True), undo_button)

    return column(
        note("Undo any of these, in any order. The list lasts until Companion closes."),
        each(column(), lambda: library.history.undoable, edit_row),
        row(button("Clear this list", library.forget_history, "plain", size=14)),
        gap=12,
    )


def recent_changes_button(device: Device) -> ft.Control:
    """Return the way to every edit that can be undone. It is hidden while there is none."""

    def has_changes() -> bool:
        return bool(device.data_folder.library.history.undoable)

    def open_list() -> None:
        clear_undo_offer(device)
        listing = partial(_recent_changes, device)
        device.open("Recent changes", listing, width=480, while_=has_changes)

    def opener() -> ft.Control:
        label = "" if device.layout == "phone" else "Recent changes"
        return button(label, open_list, picture=ft.Icons.UNDO, name="Recent changes", size=14)

    return when(has_changes, opener)
