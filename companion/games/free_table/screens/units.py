"""The units' cards, and the rows of keys (buttons) on them and above them.

A tap on a card marks its unit, and the keys above the cards then act on all the marked units.
"""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import each, live, shared
from companion.ui.table.tags import Tag
from companion.ui.widgets.buttons import button
from companion.ui.widgets.layout import Size, column, row
from ..rules.state import FreeUnit, Game
from . import statuses
from .owners import owner_label
from .selection import Selection
from .unit_card import Caption, Face, Taps
from .unit_details import open_details
from .unit_grid import NARROWEST, unit_grid
from .unit_keys import (
    Payment,
    activation_key,
    damage_key,
    minus_and_plus,
    remove_units,
    status_key,
    step_key,
    ways_to_pay,
)

_THREE_KEYS_WIDTH = 3 * theme.TARGET + 4
_FOUR_KEYS_WIDTH = 4 * theme.TARGET + 6
_CARD_MARGINS = 20  # the most that a card is wider than its keys
_LETTERS_ON_A_ROOMY_KEY = 9


def tags(game: Game, unit: FreeUnit) -> tuple[Tag, ...]:
    """Return the chips of a unit's card: its XP, where that matters, and its statuses."""
    chips = []
    if unit.kind.levels:
        chips.append(
            Tag(
                f"{unit.xp} XP, level {unit.level}",
                short=str(unit.xp),
                tone="gold",
                picture="round-star",
            )
        )
    elif unit.xp or not unit.kind.health:
        chips.append(Tag(f"{unit.xp} XP", short=str(unit.xp), tone="gold", picture="round-star"))
    chips += [statuses.status_tag(game, status) for status in unit.statuses]
    return tuple(chips)


def marked_keys(selection: Selection, width: float) -> ft.Control:
    """Return the two rows of keys that act on all the marked units."""
    roomy = width >= 600
    key_width = 108 * selection.device.scale if roomy else theme.TARGET + 2
    letters = _LETTERS_ON_A_ROOMY_KEY if roomy else 0

    def marked() -> tuple[str, ...]:
        return selection.marked

    def tool(
        name: str, picture: theme.Picture, tap: Callable[[], object], tone: theme.Tone
    ) -> ft.Control:
        label = name if roomy else ""
        return button(
            label, tap, tone, picture=picture, name=name, size=14, meaning=marked, fixed=True
        )

    top = row(
        tool("Unmark", ft.Icons.CLOSE, selection.unmark, "outline"),
        *minus_and_plus(selection, marked, "health", "the marked"),
        *minus_and_plus(selection, marked, "xp", "the marked"),
        tool("Remove", "death-skull", lambda: remove_units(selection, marked()), "gold"),
        gap=2,
    )
    first_keys = [damage_key(selection, marked, "the marked", "Damage" if roomy else "")]
    if selection.game.table.activations:
        label = "Activate" if roomy else ""
        first_keys.append(activation_key(selection, marked, "the marked", label))
    first_boxes = [ft.Container(row(key), width=key_width - 2) for key in first_keys]
    places = int((width + 2) // key_width)
    statuses_that_fit = places - len(first_keys) - 1  # the last place is for More
    status_keys = each(
        row(gap=2, expand=True),
        lambda: statuses.on_offer(selection)[:statuses_that_fit],
        partial(status_key, selection, marked, letters=letters, expand=True, fixed=True),
    )
    more = tool("More", ft.Icons.MORE_HORIZ, lambda: open_details(selection, *marked()), "outline")
    return column(top, row(*first_boxes, status_keys, more, gap=2), gap=4)


def _face(selection: Selection, unit: FreeUnit) -> Face:
    """Return what a unit's card shows, with how far its health or XP has just moved."""
    change_tags = []
    for stat in ("health", "xp"):
        if change := selection.changes.get(f"{unit.id}/{stat}"):
            change_tags.append(Tag(signed(change), short=signed(change), tone="solid"))
    note_tags = []
    if unit.kind.note:
        note_tags.append(Tag(unit.kind.note, short="Note", picture=ft.Icons.NOTES))
    is_marked = unit.id in selection.marked
    return Face(
        unit.id,
        unit.number,
        unit.kind.name,
        unit.kind.appearance,
        unit.health,
        unit.kind.health,
        (*change_tags, *tags(selection.game, unit), *note_tags),
        is_marked,
        marked=is_marked,
        owner=owner_label(selection.game, unit.owner),
        stats=unit.kind.stats,
        activated=unit.activated and selection.game.table.activations,
    )


def _stepping_keys(selection: Selection, unit: FreeUnit, width: float) -> ft.Control:
    """Return a card's keys for health and for XP. A narrow card has only one pair of them."""
    pair = partial(minus_and_plus, selection, lambda: (unit.id,))
    keys = []
    if unit.kind.health:
        keys += pair("health", f"#{unit.number}")
    if width >= _FOUR_KEYS_WIDTH or not unit.kind.health:
        keys += pair("xp", f"#{unit.number}")
    return row(*keys, gap=2)


def _fighting_keys(selection: Selection, unit: FreeUnit, width: float) -> ft.Control:
    """Return a card's keys at a table with activations.

    There is always room for three. Healing and XP get keys if there is room for more.
    """

    def unit_ids() -> tuple[str, ...]:
        return (unit.id,)

    whose = f"#{unit.number}"
    places = int((width + 2) // (theme.TARGET + 2)) - 1  # the last place is for activating
    keys = []
    if unit.kind.health:
        keys.append(step_key(selection, unit_ids, "health", -1, whose))
        keys.append(damage_key(selection, unit_ids, whose))
        if places > len(keys):
            keys.append(step_key(selection, unit_ids, "health", 1, whose))
    counts_xp = unit.kind.levels or not unit.kind.health
    if counts_xp and places >= len(keys) + 2:
        keys += minus_and_plus(selection, unit_ids, "xp", whose)
    return row(*keys, activation_key(selection, unit_ids, whose), gap=2)


def _removing_keys(
    selection: Selection, unit: FreeUnit, payments: list[Payment], width: float
) -> ft.Control:
    """Return the keys of a unit with no health left: one removes it, and one heals it."""
    label = "Remove"
    name = f"Remove #{unit.number}"
    if len(payments) == 1:
        (payment,) = payments
        name = f"{name}, {payment.label}"
        if width >= _FOUR_KEYS_WIDTH:
            label = f"Remove, {signed(payment.fits)} {payment.purse.name}"
        else:
            label = f"Remove {signed(payment.fits)}"
    tap = partial(remove_units, selection, (unit.id,), at_once=True)
    heal = step_key(selection, lambda: (unit.id,), "health", 1, f"#{unit.number}")
    heal_box = ft.Container(row(heal), width=theme.TARGET)
    remove = button(label, tap, "solid", name=name, size=14, expand=True, fixed=True)
    return row(remove, heal_box, gap=2)


def _card_keys(selection: Selection, unit_id: str, width: float) -> ft.Control:
    unit = selection.game.units[unit_id]

    def payments_if_down() -> list[Payment] | None:
        """Return the ways to pay its bounty, or None unless its health has run out."""
        return ways_to_pay(selection, [unit_id]) if selection.game.units[unit_id].is_down else None

    def keys(payments: list[Payment] | None) -> ft.Control:
        if payments is not None:
            return _removing_keys(selection, unit, payments, width)
        if selection.game.table.activations:
            return _fighting_keys(selection, unit, width)
        return _stepping_keys(selection, unit, width)

    return live(payments_if_down, keys)


def cards(selection: Selection, room: Size) -> ft.Control:
    """Return the grid of the units' cards."""
    seat = selection.seat

    def places() -> dict[int, str]:
        # The kind's hash follows the id, so that a card is drawn anew when its unit is edited.
        return {unit.number: f"{unit.id} {hash(unit.kind)}" for unit in seat.game.units.values()}

    def face(place: str) -> Face:
        unit_id, _ = place.split()
        return _face(selection, seat.game.units[unit_id])

    def least_width() -> int:
        if seat.game.table.activations:
            return _THREE_KEYS_WIDTH + _CARD_MARGINS
        for unit in seat.game.units.values():
            if unit.kind.health and (unit.xp or unit.kind.levels):
                return _FOUR_KEYS_WIDTH + _CARD_MARGINS
        return NARROWEST

    def captions() -> set[Caption]:
        game = seat.game
        return {
            Caption(owner_label(game, unit.owner), unit.kind.stats) for unit in game.units.values()
        }

    def sized_for() -> object:
        """Return what the cards' size depends on, so that it is worked out anew on a change."""
        return seat.game.turn, seat.game.made, least_width()

    details = partial(open_details, selection)
    taps = Taps(selection.flip_mark, details, keys=partial(_card_keys, selection))
    empty = "No unit is on the table yet."
    return unit_grid(
        seat, room, places, face, sized_for, taps, empty, least_width, shared(captions)
    )
