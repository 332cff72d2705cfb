"""The dialog that takes a number of damage, or of healing, in one tap."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.ui.reactive.live import Var
from companion.ui.widgets.buttons import button, tab_row
from companion.ui.widgets.forms import number_pad
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, in_rows
from ..rules import actions as do
from .selection import Selection

_AMOUNTS = range(1, 13)  # those that have a key of their own
_WAYS = {"damage": "Damage", "healing": "Heal"}


def open_damage(selection: Selection, unit_ids: tuple[str, ...]) -> None:
    """Open the keys that lower or raise these units' health, each by the same number."""
    device = selection.device
    way = Var("damage")

    def is_healing() -> bool:
        return way() == "healing"

    async def apply(amount: int) -> None:
        by = amount if is_healing() else -amount
        action = do.StepUnits(units=unit_ids, stat="health", by=by)
        await device.close_after(partial(selection.seat.play, action))

    def key(amount: int) -> ft.Control:
        return button(
            lambda: f"+{amount}" if is_healing() else f"−{amount}",
            partial(apply, amount),
            lambda: "good" if is_healing() else "bad",
            name=lambda: f"Heal {amount}" if is_healing() else f"{amount} damage",
            size=22,
            height=54,
            expand=True,
        )

    def ask_for_more() -> None:
        number_pad(device, way(), 0, apply, 0, limits.COUNTER)

    def about() -> str:
        if len(unit_ids) > 1:
            return "Each of them takes this much."
        unit = selection.game.unit(unit_ids[0])
        health = f"{unit.health} of {unit.kind.health} health"
        return f"{health} · {unit.kind.stats}" if unit.kind.stats else health

    def build() -> ft.Control:
        return column(
            note(about, 15),
            tab_row(_WAYS, way, way.set),
            *in_rows(map(key, _AMOUNTS), 6 if device.on_its_side else 4),
            button("Another number", ask_for_more),
        )

    selection.open_about(unit_ids, build, 420)
