"""The units' cards, and the keys that change all the marked ones."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine import limits
from companion.engine.content.lending import Lender, PlainUnit
from companion.engine.rules.statuses import Status
from companion.engine.words import count, fold, signed
from companion.ui import theme
from companion.ui.reactive.live import each, live
from companion.ui.table.step_tile import stepping
from companion.ui.table.unit_card import Face, Pill, Size, Tag, Taps
from companion.ui.table.unit_grid import NARROWEST, unit_grid
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import caps, note
from companion.ui.widgets.layout import column, flow, row
from ..rules import actions as do
from ..rules.ruleset import side_effects
from ..rules.state import Count, FreeUnit
from .part_dialogs import Destination, edit_status, edit_unit
from .selection import Selection

Keys = Callable[[], tuple[str, ...]]  # the units that a control acts on
_FOUR_KEYS = 4 * theme.TARGET + 6


def tags(unit: FreeUnit) -> tuple[Tag, ...]:
    level = f", level {unit.level}" * bool(unit.kind.levels)
    xp = Tag(f"{unit.xp} XP{level}", str(unit.xp), "gold", "round-star")
    statuses = (
        Tag(
            s.name + f", {count(s.turns, 'turn')}" * bool(s.turns),
            str(s.turns or s.name[:5]),
            "bad" if s.damage else "info",
            s.icon,
        )
        for s in unit.statuses
    )
    return *[xp] * bool(unit.xp or level or not unit.kind.health), *statuses


def _steps(selection: Selection, keys: Keys, stat: do.Stat, whose: str) -> list[ft.Control]:
    word, picture = ("XP", None) if stat == "xp" else ("health", "hearts")

    def key(verb: str, sign: str, way: int) -> ft.Control:
        steps = stepping(
            selection.seat, lambda by: do.StepUnits(units=keys(), stat=stat, by=by), way
        )
        label, name = sign if picture else sign + word, f"{verb} {word} of {whose}"
        tone: theme.Tone = "plain" if not picture else "good" if way > 0 else "bad"
        return button(
            label,
            tone=tone,
            picture=picture,
            name=name,
            size=20 if picture else 14,
            inset=1,
            expand=True,
            meaning=keys,
            **steps,
        )

    return [key("Lower", "−", -1), key("Raise", "+", 1)]


class _Payment(NamedTuple):
    """A count that can take some units' bounty, and how much of it would fit."""

    purse: Count
    fits: int
    bounty: int

    @property
    def label(self) -> str:
        if self.fits < self.bounty:
            return f"{signed(self.fits)} of {self.bounty} {self.purse.name}"
        return f"{signed(self.fits)} {self.purse.name}"


def _payments(selection: Selection, keys: Sequence[str]) -> list[_Payment]:
    """List the ways in which this device can pay the units' bounty."""
    game = selection.game
    bounty = sum(game.units[key].kind.bounty for key in keys if key in game.units)
    if not bounty:
        return []
    return [
        _Payment(count, min(bounty, game.room_in(count)), bounty)
        for count in game.counts
        if count.counter.bounties
        and not selection.seat.forbids(do.Remove(units=(), paid_to=count.key))
    ]


def _remove(selection: Selection, keys: tuple[str, ...], at_once: bool = False) -> object:
    """Remove units, asking who takes their bounty. `at_once` does not ask if only one count can."""

    def send(paid_to: str) -> object:
        return selection.send(do.Remove(units=keys, paid_to=paid_to))

    payments = _payments(selection, keys)
    if not payments:
        return send("")
    if at_once and len(payments) == 1:
        return send(payments[0].purse.key)

    def choices(payments: list[_Payment]) -> ft.Control:
        paid = (button(one.label, partial(send, one.purse.key), "gold") for one in payments)
        return column(*paid, button("No bounty", partial(send, "")))

    selection.device.open(
        "Remove, with a bounty?",
        lambda: live(partial(_payments, selection, keys), choices),
        380,
        lambda: {*keys} <= {*selection.game.units},
    )
    return None


def _statuses(selection: Selection) -> list[Status]:
    """The table's own, then the other games'. Those that share a name or a picture are one."""
    found = list(selection.game.table.statuses)
    for game in selection.device.games:
        for status in game.pack_type.plain_statuses() if issubclass(game.pack_type, Lender) else ():
            if not any(fold(s.name) == fold(status.name) or s.icon == status.icon for s in found):
                found.append(status)
    return found


def _status_key(
    selection: Selection, keys: Keys, status: Status, worded: bool = True, **more: Any
) -> ft.Control:
    def held() -> bool:
        units = (selection.game.units.get(key) for key in keys())
        return all(unit and status.name in [s.name for s in unit.statuses] for unit in units)

    def tap() -> object:
        return selection.set_status(do.SetStatus(units=keys(), status=status, on=not held()))

    return button(
        status.name[:20] * worded,
        tap,
        lambda: "solid" if held() else "info",
        picture=lambda: ft.Icons.CHECK if held() else status.icon,
        name=status.name,
        selected=held,
        meaning=lambda: (keys(), held()),
        size=14,
        **more,
    )


def _open_details(selection: Selection, *keys: str) -> None:
    seat = selection.seat
    device = selection.device
    first = selection.game.unit(keys[0])
    several = len(keys) > 1

    def held() -> dict[str, Status]:
        return {} if several else {s.name: s for s in seat.game.unit(first.id).statuses}

    def countdown(name: str) -> ft.Control:
        def change_turns(turns: int) -> object:
            return seat.play(do.SetCountdown(unit=first.id, status=name, turns=turns))

        def take_off() -> object:
            return seat.play(do.SetStatus(units=keys, status=held()[name], on=False))

        def waits() -> bool:
            status = held()[name]
            return bool(status.turns) and seat.game.unit(first.id).waits_a_turn(status)

        turns = stepper(
            device,
            f"turns of {name}",
            lambda: held()[name].turns,
            change_turns,
            0,
            limits.MARKER_TURNS,
            shown=lambda n: str(n or "No end"),
        )
        off = icon_button(ft.Icons.DELETE_OUTLINE, f"Take off {name}", take_off)
        return column(
            labelled(name, row(turns, off, gap=0, tight=True)),
            note("It counts down from the next turn.", visible=waits),
            gap=0,
        )

    def typed_in(status: Status) -> do.SetStatus:
        return do.SetStatus(units=keys, status=status, typed=True)

    def new_status() -> None:
        destination = Destination[Status](
            save=lambda status: selection.set_status(typed_in(status)),
            side_effects=lambda status: side_effects(seat.game, typed_in(status)),
        )
        edit_status(device, None, destination)

    def changed_to(kind: PlainUnit) -> do.ChangeUnit:
        return do.ChangeUnit(unit=first.id, kind=kind)

    def change() -> None:
        destination = Destination[PlainUnit](
            save=lambda kind: seat.play(changed_to(kind)),
            side_effects=lambda kind: side_effects(seat.game, changed_to(kind)),
        )
        edit_unit(device, seat.game.unit(first.id).kind, destination, which=first.id)

    def make() -> ft.Control:
        return column(
            button("Name, health, bounty and levels", change, picture=ft.Icons.EDIT_OUTLINED)
            if selection.master and not several
            else None,
            caps("Statuses", size=14),
            each(
                flow(gap=6),
                partial(_statuses, selection),
                partial(_status_key, selection, lambda: keys),
            ),
            flow(button("New status", new_status, picture=ft.Icons.ADD)),
            each(column(), lambda: list(held()), countdown),
        )

    title = f"{len(keys)} units" if several else seat.game.called(first)
    device.open(title, make, 480, lambda: {*keys} <= {*seat.game.units})


def marked_keys(selection: Selection, width: float) -> ft.Control:
    roomy = width >= 600
    slot = 108 * selection.device.scale if roomy else theme.TARGET + 2

    def keys() -> tuple[str, ...]:
        return selection.marked

    def tool(
        label: str, picture: theme.Picture, tap: Callable[[], object], tone: theme.Tone
    ) -> ft.Control:
        return button(
            label * roomy, tap, tone, picture=picture, name=label, size=14, meaning=keys, fixed=True
        )

    top = row(
        tool("Unmark", ft.Icons.CLOSE, selection.unmark, "outline"),
        *_steps(selection, keys, "health", "the marked"),
        *_steps(selection, keys, "xp", "the marked"),
        tool("Remove", "death-skull", lambda: _remove(selection, keys()), "gold"),
        gap=2,
    )
    status = partial(_status_key, selection, keys, worded=roomy, expand=True, fixed=True)
    shown = each(
        row(gap=2, expand=True),
        lambda: _statuses(selection)[: int((width + 2) // slot) - 1],
        status,
    )
    more = tool("More", ft.Icons.MORE_HORIZ, lambda: _open_details(selection, *keys()), "outline")
    return column(top, row(shown, more, gap=2), gap=4)


def cards(selection: Selection, room: Size) -> ft.Control:
    seat = selection.seat

    def places() -> dict[int, str]:
        """A card is drawn anew when its unit is changed."""
        return {u.number: f"{key} {hash(u.kind)}" for key, u in seat.game.units.items()}

    def face(place: str) -> Face:
        unit = seat.game.units[place.split()[0]]
        kind, changes = (
            unit.kind,
            (selection.changes.get(f"{unit.id}/{s}") for s in ("health", "xp")),
        )
        running = (Tag(signed(change), signed(change), "solid") for change in changes if change)
        marked, no_pill = unit.id in selection.marked, Pill("", "", "", "bare")
        shown = *running, *tags(unit)
        return Face(
            unit.id,
            unit.number,
            kind.name,
            kind.appearance,
            unit.health,
            kind.health,
            shown,
            no_pill,
            marked,
            marked=marked,
        )

    def keys(key: str, width: float) -> ft.Control:
        unit = seat.game.units[key]
        steps = partial(_steps, selection, lambda: (key,), whose=f"#{unit.number}")

        def payments_if_down() -> list[_Payment] | None:
            return _payments(selection, [key]) if seat.game.units[key].is_down else None

        def make(payments: list[_Payment] | None) -> ft.Control:
            if payments is None:
                health = steps(stat="health") if unit.kind.health else []
                return row(
                    *health, *(steps(stat="xp") if width >= _FOUR_KEYS or not health else ()), gap=2
                )
            label = "Remove"
            name = f"Remove #{unit.number}"
            if len(payments) == 1:
                (payment,) = payments
                name = f"{name}, {payment.label}"
                if width >= _FOUR_KEYS:
                    label = f"Remove, {signed(payment.fits)} {payment.purse.name}"
                else:
                    label = f"Remove {signed(payment.fits)}"
            tap = partial(_remove, selection, (key,), at_once=True)
            back = ft.Container(row(steps(stat="health")[1]), width=theme.TARGET)
            return row(
                button(label, tap, "solid", name=name, size=14, expand=True, fixed=True),
                back,
                gap=2,
            )

        return live(payments_if_down, make)

    def narrowest() -> int:
        both = any(u.kind.health and (u.xp or u.kind.levels) for u in seat.game.units.values())
        return _FOUR_KEYS + 20 if both else NARROWEST

    def sized_for() -> object:
        return seat.game.turn, seat.game.made, narrowest()

    taps = Taps(selection.flip_mark, partial(_open_details, selection), keys=keys)
    return unit_grid(
        seat, room, places, face, sized_for, taps, "No unit is on the table yet.", narrowest
    )
