"""The keys (buttons) that change units, whether one on its card or all that are marked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.rules.statuses import Status
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.step_tile import stepping
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import column
from ..rules import actions as do
from ..rules.state import Count
from . import statuses
from .damage import open_damage
from .selection import Selection

UnitIds = Callable[[], tuple[str, ...]]  # of the units that a control acts on
_LETTERS_IN_PLACE_OF_A_PICTURE = 3


def step_key(
    selection: Selection, unit_ids: UnitIds, stat: do.Stat, direction: int, whose: str
) -> ft.Control:
    """Return the key that lowers (-1) or raises (1) the health or the XP of these units."""
    sign = "+" if direction > 0 else "−"
    verb = "Raise" if direction > 0 else "Lower"
    taps = stepping(
        selection.seat, lambda by: do.StepUnits(units=unit_ids(), stat=stat, by=by), direction
    )
    common: dict[str, Any] = {"inset": 1, "expand": True, "meaning": unit_ids, **taps}
    if stat == "xp":
        return button(f"{sign}XP", tone="plain", name=f"{verb} XP of {whose}", size=14, **common)
    tone: theme.Tone = "good" if direction > 0 else "bad"
    name = f"{verb} health of {whose}"
    return button(sign, tone=tone, picture="hearts", name=name, size=20, **common)


def minus_and_plus(
    selection: Selection, unit_ids: UnitIds, stat: do.Stat, whose: str
) -> list[ft.Control]:
    return [step_key(selection, unit_ids, stat, direction, whose) for direction in (-1, 1)]


class Payment(NamedTuple):
    """A count that can take some units' bounty, and how much of it would fit."""

    purse: Count  # the count that would be paid
    fits: int  # how much of the bounty it has room for
    bounty: int  # of all the units together

    @property
    def label(self) -> str:
        if self.fits < self.bounty:
            return f"{signed(self.fits)} of {self.bounty} {self.purse.name}"
        return f"{signed(self.fits)} {self.purse.name}"


def ways_to_pay(selection: Selection, unit_ids: Sequence[str]) -> list[Payment]:
    """List the ways in which this device can pay the units' bounty."""
    game = selection.game
    bounty = sum(game.units[key].kind.bounty for key in unit_ids if key in game.units)
    if not bounty:
        return []
    return [
        Payment(count, min(bounty, game.room_in(count)), bounty)
        for count in game.counts
        if count.counter.bounties
        and not selection.seat.forbids(do.Remove(units=(), paid_to=count.key))
    ]


def remove_units(selection: Selection, unit_ids: tuple[str, ...], at_once: bool = False) -> object:
    """Remove units, asking first which count takes their bounty, if any can.

    With `at_once`, a bounty that only one count can take is paid without asking.
    """

    def send(paid_to: str) -> object:
        return selection.send(do.Remove(units=unit_ids, paid_to=paid_to))

    payments = ways_to_pay(selection, unit_ids)
    if not payments:
        return send("")
    if at_once and len(payments) == 1:
        return send(payments[0].purse.key)

    def choices(payments: list[Payment]) -> ft.Control:
        payment_buttons = (
            button(payment.label, partial(send, payment.purse.key), "gold") for payment in payments
        )
        return column(*payment_buttons, button("No bounty", partial(send, "")))

    selection.device.open(
        "Remove, with a bounty?",
        lambda: live(partial(ways_to_pay, selection, unit_ids), choices),
        380,
        lambda: set(unit_ids) <= selection.game.units.keys(),
    )
    return None


def status_key(
    selection: Selection,
    unit_ids: UnitIds,
    status: Status,
    letters: int = 18,
    **button_options: Any,
) -> ft.Control:
    """Return the key that gives these units a status, or takes it off if they all have it.

    It has room for so many `letters` a line beside its picture, which may be none.
    """

    def has_it(unit_id: str) -> bool:
        unit = selection.game.units.get(unit_id)
        return unit is not None and any(own.name == status.name for own in unit.statuses)

    def all_have_it() -> bool:
        return all(has_it(unit_id) for unit_id in unit_ids())

    def tap() -> object:
        return selection.send(do.SetStatus(units=unit_ids(), status=status, on=not all_have_it()))

    def picture() -> theme.Picture:
        return ft.Icons.CHECK if all_have_it() else status.icon

    game = selection.game
    label = statuses.name_on_a_key(game, status, letters) if letters else ""
    letters_for_picture = not letters and statuses.shares_its_icon(game, status)
    if letters_for_picture:
        label = statuses.short_name(game, status, _LETTERS_IN_PLACE_OF_A_PICTURE)
        button_options["inset"] = 0
    return button(
        label,
        tap,
        lambda: "solid" if all_have_it() else "info",
        picture=None if letters_for_picture else picture,
        name=status.name,
        selected=all_have_it,
        meaning=lambda: (unit_ids(), all_have_it()),
        size=14,
        **button_options,
    )


def damage_key(selection: Selection, unit_ids: UnitIds, whose: str, label: str = "") -> ft.Control:
    """Return the key that asks for a number of damage."""
    return button(
        label,
        lambda: open_damage(selection, unit_ids()),
        "bad",
        picture=ft.Icons.DIALPAD,
        name=f"Damage {whose}",
        size=14,
        expand=True,
        meaning=unit_ids,
        fixed=True,
    )


def activation_key(
    selection: Selection, unit_ids: UnitIds, whose: str, label: str = ""
) -> ft.Control:
    """Return the key that marks these units as activated, or takes that back if they all are."""

    def all_activated() -> bool:
        units = selection.game.units
        return all(units[key].activated for key in unit_ids() if key in units)

    def action() -> do.Activate:
        return do.Activate(units=unit_ids(), on=not all_activated())

    def tone() -> theme.Tone:
        if all_activated():
            return "gold"
        return "off" if selection.seat.forbids(action()) else "plain"

    return button(
        label,
        lambda: selection.send(action()),
        tone,
        picture=lambda: ft.Icons.CHECK_CIRCLE if all_activated() else ft.Icons.CHECK,
        name=f"Activate {whose}",
        size=14,
        expand=True,
        selected=all_activated,
        meaning=lambda: (unit_ids(), all_activated()),
        fixed=True,
    )
