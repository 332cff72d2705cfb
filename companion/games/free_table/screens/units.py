"""The units' cards, and the keys (buttons) that change units.

A tap on a card marks its unit, and the keys above the cards then act on all the marked units.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.rules.statuses import Status
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import each, live
from companion.ui.table.step_tile import stepping
from companion.ui.table.tags import Tag
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import stepper
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import Size, column, flow, row
from ..rules import actions as do
from ..rules.ruleset import side_effects
from ..rules.state import Count, FreeUnit, Game
from . import statuses
from .part_dialogs import Destination, edit_status, edit_unit
from .selection import Selection
from .unit_card import Face, Taps
from .unit_grid import NARROWEST, unit_grid

UnitIds = Callable[[], tuple[str, ...]]  # of the units that a control acts on
_FOUR_KEYS_WIDTH = 4 * theme.TARGET + 6
_LETTERS_ON_A_ROOMY_KEY = 9
_LETTERS_IN_PLACE_OF_A_PICTURE = 3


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


def _step_key(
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


def _minus_and_plus(
    selection: Selection, unit_ids: UnitIds, stat: do.Stat, whose: str
) -> list[ft.Control]:
    return [_step_key(selection, unit_ids, stat, direction, whose) for direction in (-1, 1)]


class _Payment(NamedTuple):
    """A count that can take some units' bounty, and how much of it would fit."""

    purse: Count  # the count that would be paid
    fits: int  # how much of the bounty it has room for
    bounty: int  # of all the units together

    @property
    def label(self) -> str:
        if self.fits < self.bounty:
            return f"{signed(self.fits)} of {self.bounty} {self.purse.name}"
        return f"{signed(self.fits)} {self.purse.name}"


def _payments(selection: Selection, unit_ids: Sequence[str]) -> list[_Payment]:
    """List the ways in which this device can pay the units' bounty."""
    game = selection.game
    bounty = sum(game.units[key].kind.bounty for key in unit_ids if key in game.units)
    if not bounty:
        return []
    return [
        _Payment(count, min(bounty, game.room_in(count)), bounty)
        for count in game.counts
        if count.counter.bounties
        and not selection.seat.forbids(do.Remove(units=(), paid_to=count.key))
    ]


def _remove(selection: Selection, unit_ids: tuple[str, ...], at_once: bool = False) -> object:
    """Remove units, asking first which count takes their bounty, if any can.

    With `at_once`, a bounty that only one count can take is paid without asking.
    """

    def send(paid_to: str) -> object:
        return selection.send(do.Remove(units=unit_ids, paid_to=paid_to))

    payments = _payments(selection, unit_ids)
    if not payments:
        return send("")
    if at_once and len(payments) == 1:
        return send(payments[0].purse.key)

    def choices(payments: list[_Payment]) -> ft.Control:
        payment_buttons = (
            button(payment.label, partial(send, payment.purse.key), "gold") for payment in payments
        )
        return column(*payment_buttons, button("No bounty", partial(send, "")))

    selection.device.open(
        "Remove, with a bounty?",
        lambda: live(partial(_payments, selection, unit_ids), choices),
        380,
        lambda: set(unit_ids) <= selection.game.units.keys(),
    )
    return None


def _status_key(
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


def _countdown_row(selection: Selection, unit_id: str, name: str) -> ft.Control:
    """Return the stepper for the turns that one unit's status has left, and its delete key."""
    seat = selection.seat

    def status() -> Status:
        return next(own for own in seat.game.unit(unit_id).statuses if own.name == name)

    def change_turns(turns: int) -> object:
        return seat.play(do.SetCountdown(unit=unit_id, status=name, turns=turns))

    def take_off() -> object:
        return seat.play(do.SetStatus(units=(unit_id,), status=status(), on=False))

    def waits() -> bool:
        return status().turns > 0 and seat.game.unit(unit_id).waits_a_turn(status())

    turns = stepper(
        selection.device,
        f"turns of {name}",
        lambda: status().turns,
        change_turns,
        0,
        limits.MARKER_TURNS,
        shown=lambda turns: str(turns) if turns else "No end",
    )
    delete = icon_button(ft.Icons.DELETE_OUTLINE, f"Take off {name}", take_off)
    # The name has a line of its own, since on a phone the keys leave it no room.
    return column(
        text(name, 16),
        row(turns, delete, gap=0),
        note("It counts down from the next turn.", visible=waits),
        gap=0,
    )


def _open_new_status(selection: Selection, unit_ids: tuple[str, ...]) -> None:
    def giving(status: Status) -> do.SetStatus:
        return do.SetStatus(units=unit_ids, status=status, typed=True)

    destination = Destination[Status](
        save=lambda status: selection.send(giving(status)),
        side_effects=lambda status: side_effects(selection.game, giving(status)),
    )
    edit_status(selection.device, None, destination)


def _open_unit_editor(selection: Selection, unit_id: str) -> None:
    def changing(kind: PlainUnit) -> do.ChangeUnit:
        return do.ChangeUnit(unit=unit_id, kind=kind)

    destination = Destination[PlainUnit](
        save=lambda kind: selection.send(changing(kind)),
        side_effects=lambda kind: side_effects(selection.game, changing(kind)),
    )
    edit_unit(selection.device, selection.game.unit(unit_id).kind, destination, draft_key=unit_id)


def _open_details(selection: Selection, *unit_ids: str) -> None:
    """Open the statuses of one unit or of several. One alone can be edited there too."""
    first_unit = selection.game.unit(unit_ids[0])
    is_alone = len(unit_ids) == 1

    def own_statuses() -> list[str]:
        if not is_alone:
            return []
        return [status.name for status in selection.game.unit(first_unit.id).statuses]

    def unit_note() -> str:
        return selection.game.unit(first_unit.id).kind.note if is_alone else ""

    def content() -> ft.Control:
        edit = None
        if selection.master and is_alone:
            open_editor = partial(_open_unit_editor, selection, first_unit.id)
            edit = button("Change this unit", open_editor, picture=ft.Icons.EDIT_OUTLINED)
        status_key = partial(_status_key, selection, lambda: unit_ids)
        new_status = partial(_open_new_status, selection, unit_ids)
        return column(
            note(unit_note, 15, visible=lambda: bool(unit_note())),
            edit,
            caps("Statuses", size=14),
            each(flow(gap=6), partial(statuses.on_offer, selection), status_key),
            flow(button("New status", new_status, picture=ft.Icons.ADD)),
            each(column(), own_statuses, partial(_countdown_row, selection, first_unit.id)),
        )

    title = selection.game.called(first_unit) if is_alone else f"{len(unit_ids)} units"
    selection.device.open(title, content, 480, lambda: set(unit_ids) <= selection.game.units.keys())


def marked_keys(selection: Selection, width: float) -> ft.Control:
    """Return the two rows of keys that act on all the marked units."""
    roomy = width >= 600
    key_width = 108 * selection.device.scale if roomy else theme.TARGET + 2
    statuses_that_fit = int((width + 2) // key_width) - 1  # the last place is for More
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
        *_minus_and_plus(selection, marked, "health", "the marked"),
        *_minus_and_plus(selection, marked, "xp", "the marked"),
        tool("Remove", "death-skull", lambda: _remove(selection, marked()), "gold"),
        gap=2,
    )
    status_keys = each(
        row(gap=2, expand=True),
        lambda: statuses.on_offer(selection)[:statuses_that_fit],
        partial(_status_key, selection, marked, letters=letters, expand=True, fixed=True),
    )
    more = tool("More", ft.Icons.MORE_HORIZ, lambda: _open_details(selection, *marked()), "outline")
    return column(top, row(status_keys, more, gap=2), gap=4)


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
    )


def _stepping_keys(selection: Selection, unit: FreeUnit, width: float) -> ft.Control:
    """Return a card's keys for health and for XP. A narrow card has only one pair of them."""
    minus_and_plus = partial(_minus_and_plus, selection, lambda: (unit.id,))
    keys = []
    if unit.kind.health:
        keys += minus_and_plus("health", f"#{unit.number}")
    if width >= _FOUR_KEYS_WIDTH or not unit.kind.health:
        keys += minus_and_plus("xp", f"#{unit.number}")
    return row(*keys, gap=2)


def _removing_keys(
    selection: Selection, unit: FreeUnit, payments: list[_Payment], width: float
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
    tap = partial(_remove, selection, (unit.id,), at_once=True)
    heal = _step_key(selection, lambda: (unit.id,), "health", 1, f"#{unit.number}")
    heal_box = ft.Container(row(heal), width=theme.TARGET)
    remove = button(label, tap, "solid", name=name, size=14, expand=True, fixed=True)
    return row(remove, heal_box, gap=2)


def _card_keys(selection: Selection, unit_id: str, width: float) -> ft.Control:
    unit = selection.game.units[unit_id]

    def payments_if_down() -> list[_Payment] | None:
        """Return the ways to pay its bounty, or None unless its health has run out."""
        return _payments(selection, [unit_id]) if selection.game.units[unit_id].is_down else None

    def keys(payments: list[_Payment] | None) -> ft.Control:
        if payments is None:
            return _stepping_keys(selection, unit, width)
        return _removing_keys(selection, unit, payments, width)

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
        for unit in seat.game.units.values():
            if unit.kind.health and (unit.xp or unit.kind.levels):
                return _FOUR_KEYS_WIDTH + 20
        return NARROWEST

    def sized_for() -> object:
        """Return what the cards' size depends on, so that it is worked out anew on a change."""
        return seat.game.turn, seat.game.made, least_width()

    details = partial(_open_details, selection)
    taps = Taps(selection.flip_mark, details, keys=partial(_card_keys, selection))
    empty = "No unit is on the table yet."
    return unit_grid(seat, room, places, face, sized_for, taps, empty, least_width)
