"""Naming people: with a tap on a remembered name, or by typing a new one.

A name is remembered once it has been typed here and accepted. So the names that a scenario or the
app supplies, such as "Player 2" or "Red", never fill the list.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

import flet as ft

from companion.engine.model import clean_name
from companion.engine.words import fold
from companion.storage.errors import SaveFailed
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Var, await_if_needed, each, live, when
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.forms import focused, text_field
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.overlays import pinned

Names = tuple[str, ...]

_LONGEST_LABEL = 23  # in letters, which fit a button on a phone


def short_name(name: str) -> str:
    """Return a name, cut short if it is too long for a button."""
    if len(name) <= _LONGEST_LABEL:
        return name
    return f"{name[: _LONGEST_LABEL - 1]}…"


def _without(names: Iterable[str], others: Iterable[str]) -> Names:
    folded = {fold(other) for other in others}
    return tuple(name for name in names if fold(name) not in folded)


def remembered_names(device: Device, besides: Iterable[str] = ()) -> Names:
    """Return the remembered names, the latest first, other than these."""
    return _without(device.preferences.names, besides)


def name_buttons(names: Callable[[], Names], pick: Callable[[str], object]) -> ft.Control:
    """Return a button for each name, which picks it."""

    def name_button(name: str) -> ft.Control:
        tap = partial(pick, name)
        return button(short_name(name), tap, picture=ft.Icons.PERSON_ADD_ALT, name=f"Pick {name}")

    return each(flow(gap=6), names, name_button)


def ask_name(
    device: Device,
    title: str,
    save: Callable[[str], object],
    start: str = "",
    taken: Sequence[str] = (),
    about: str = "",
) -> None:
    """Ask for one person's name. Remembered names that are not `taken` are picked with a tap.

    `save` is given the name, and may refuse it. `about` is to be read before choosing.
    """
    typed = Var(start)
    draft = DialogDraftKeeper(device, "draft", f"{title}/{start}", typed=typed)
    offered = partial(remembered_names, device, (*taken, start))

    async def save_and_remember(name: str) -> None:
        name = clean_name(name)
        await await_if_needed(save(name))
        with suppress(SaveFailed):  # the name has been taken, and must not seem refused
            await device.data_folder.settings.remember_name(name)

    def confirm(name: str) -> object:
        return draft.close_after(partial(save_and_remember, name))

    def forget_button() -> ft.Control:
        return flow(button("Forget a name", partial(_open_forgetting, device), "bare", size=14))

    def build() -> ft.Control:
        field = text_field("Name", typed, typed.set, submit=confirm)
        if not offered():  # a soft keyboard would cover the names
            focused(device, field)
        return column(
            draft.notice(),
            note(about, 15) if about else None,
            name_buttons(offered, confirm),
            ft.Container(field, padding=ft.Padding.only(top=8)),
            when(lambda: device.preferences.names, forget_button),
            pinned(button("Save", lambda: confirm(typed()), "solid"), needs=560),
        )

    device.open(title, build, width=420)


def _open_forgetting(device: Device) -> None:
    """Open the list of remembered names, each with a button that forgets it."""

    def name_row(name: str) -> ft.Control:
        forget = partial(device.data_folder.settings.forget_name, name)
        return row(
            text(name, 16, lines=2, expand=True),
            icon_button(ft.Icons.DELETE_OUTLINE, f"Forget {name}", forget),
        )

    def build() -> ft.Control:
        return column(
            note("A name that you forget stays in its games."),
            each(column(gap=0), lambda: device.preferences.names, name_row),
        )

    device.open("Remembered names", build, width=420, while_=lambda: device.preferences.names)


def people_picker(
    device: Device,
    chosen: Callable[[], Names],
    change: Callable[[Names], object],
    regulars: Sequence[str] = (),
) -> ft.Control:
    """Return a toggle for each known person, and a button that adds someone new.

    `regulars` come first, and then the remembered names. `change` is given all who are chosen. It
    is for the caller to refuse too many or too few.
    """
    # A toggle stays where it is, though it is switched off or its name is remembered afresh.
    listed = list(regulars)

    def everyone() -> Names:
        listed.extend(_without(chosen(), listed))
        listed.extend(remembered_names(device, besides=listed))
        wanted = {fold(name) for name in (*regulars, *chosen(), *device.preferences.names)}
        return tuple(name for name in listed if fold(name) in wanted)

    def is_chosen(name: str) -> bool:
        return fold(name) in map(fold, chosen())

    def flip(name: str) -> object:
        if is_chosen(name):
            return change(_without(chosen(), [name]))
        return change((*chosen(), name))

    def add(name: str) -> object:
        if is_chosen(name):
            return None
        usual_spellings = {fold(known): known for known in everyone()}
        return change((*chosen(), usual_spellings.get(fold(name), name)))

    def ask() -> None:
        ask_name(device, "Add a player", add, taken=everyone())

    def toggles(names: Names) -> ft.Control:
        people = [
            toggle(short_name(name), partial(is_chosen, name), partial(flip, name), name=name)
            for name in names
        ]
        return flow(*people, button("Add a player", ask, "plain", picture=ft.Icons.ADD), gap=6)

    return live(everyone, toggles)
