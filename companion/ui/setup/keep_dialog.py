"""Asking for the name under which a set-up is kept, and naming what else keeping it changes."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.ui.kept import KeptDialog
from companion.ui.reactive.live import Var
from companion.ui.setup.new_game import Setup
from companion.ui.setup.scenario_list import Offer
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import focused, text_field
from companion.ui.widgets.layout import column
from companion.ui.widgets.overlays import pinned


def ask_to_keep(
    setup: Setup, offer: Offer, title: str, proposed: str, keep: Callable[[str], object]
) -> None:
    """Open the dialog. What was typed is kept if `keep` is refused, or the dialog closed."""
    device = setup.device
    typed = Var(proposed)
    kept = KeptDialog(device, "draft", f"{title}/{proposed}", typed=typed)

    def confirm(name: str) -> object:
        return kept.close_after(partial(keep, name))

    def make() -> ft.Control:
        field = text_field("Name", typed, typed.set, confirm)
        return column(
            kept.notice(),
            ft.Container(focused(device, field), padding=ft.Padding.only(top=8)),
            setup.keeping_reach(offer),
            pinned(button("Save", lambda: confirm(typed()), "solid"), needs=300),
        )

    device.open(title, make, 420)
