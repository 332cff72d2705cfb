"""The form that changes a table: at set-up, in the workshop and in mid-game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic

import flet as ft

from companion.engine.model import checked, clean_name
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, each, live
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, card_button, icon_button, toggle
from companion.ui.widgets.forms import ask_text, labelled
from companion.ui.widgets.labels import section
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.players import player_names
from companion.ui.widgets.profiles import listed_row
from ..content.table import Table
from ..rules.actions import ChangeTable
from ..rules.ruleset import side_effects
from ..rules.state import Game
from .part_dialogs import Destination, Part, edit_counter, edit_status, edit_unit
from .part_rows import listed
from .warbands import WarbandsForm


class TableForm:
    """The sections in which a table is edited.

    `table` returns the table as it stands. `change` is called with the changed fields as keyword
    arguments. `game` returns the game in progress, and is None at set-up and in the workshop.
    """

    def __init__(
        self,
        device: Device,
        table: Callable[[], Table],
        change: Callable[..., object],
        game: Callable[[], Game] | None = None,
    ) -> None:
        self.device = device
        self.table = table
        self.change = change
        self._game = game
        self.counters = _PartList(self, "counters", lambda: table().counters, edit_counter)
        self._statuses = _PartList(self, "statuses", lambda: table().statuses, edit_status)
        self._roster = _PartList(self, "roster", lambda: table().roster, edit_unit)

    @classmethod
    def in_game(cls, seat: Seat[Game]) -> "TableForm":
        """Return the form of a game in progress, in which each change is an action."""

        def change(**changes: Any) -> object:
            return seat.play(ChangeTable(table=checked(seat.game.table, **changes)))

        return cls(seat.device, lambda: seat.game.table, change, lambda: seat.game)

    def side_effects(self, **changes: Any) -> list[str]:
        """Return a sentence for each thing in the game that these changes would alter."""
        if self._game is None:
            return []
        table = checked(self.table(), **changes)
        if table == self.table():
            return []
        return side_effects(self._game(), ChangeTable(table=table))

    def sections(self) -> list[ft.Control]:
        new_phase = partial(ask_text, self.device, "New phase", "Name", "", self._add_phase)
        return [
            section("Counters", self.counters.build(), _adding("Add a counter", self.counters.add)),
            section("On the table", *self._on_the_table(), self._roster.build()),
            section(
                "Phases of a turn",
                live(self._phases_and_warnings, self._phases),
                _adding("Add a phase", new_phase),
            ),
            section(
                "Your own statuses",
                self._statuses.build(),
                _adding("Add a status", self._statuses.add),
            ),
        ]

    def _on_the_table(self) -> list[ft.Control]:
        """Return the switches, and before a game, its players and their warbands too."""
        if self._game:
            return [self._switches()]
        players = player_names(
            self.device,
            lambda: self.table().players,
            lambda names: self.change(players=names),
            "Each has a seat",
        )
        warbands = WarbandsForm(self.device, self.table, self.change)
        return [players, self._switches(), warbands.build()]

    def _switches(self) -> ft.Control:
        table = self.table
        change = self.change
        return flow(
            toggle("Units", lambda: table().units, lambda: change(units=not table().units)),
            toggle(
                "Activations",
                lambda: table().activations,
                lambda: change(activations=not table().activations),
                visible=lambda: table().units,
            ),
            toggle(
                "An abacus each", lambda: table().abacus, lambda: change(abacus=not table().abacus)
            ),
            toggle(
                "Counters face their seats",
                lambda: table().facing,
                lambda: change(facing=not table().facing),
            ),
        )

    def _add_phase(self, name: str) -> object:
        return self.change(phases=(*self.table().phases, clean_name(name)))

    def _phases_without(self, at: int) -> tuple[str, ...]:
        phases = self.table().phases
        return (*phases[:at], *phases[at + 1 :])

    def _phases_and_warnings(self) -> list[tuple[str, list[str]]]:
        """Return each phase's name, with what deleting it would alter."""
        return [
            (name, self.side_effects(phases=self._phases_without(at)))
            for at, name in enumerate(self.table().phases)
        ]

    def _phases(self, phases: Sequence[tuple[str, list[str]]]) -> ft.Control:
        rows = []
        for at, (name, warnings) in enumerate(phases):
            delete = partial(self.change, phases=self._phases_without(at))
            about = " ".join(["If you delete it:", *warnings]) if warnings else ""
            key = icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {name}", delete)
            rows.append(labelled(f"{at + 1}. {name}", key, about))
        return column(*rows, gap=0)


class _PartList(Generic[Part]):
    """A list of a table's parts: its counters, statuses or typed units. A tap edits one.

    `field` names the list in `Table`. `edit` opens the dialog for a part, or with None for a new
    one.
    """

    def __init__(
        self,
        form: TableForm,
        field: str,
        parts: Callable[[], tuple[Part, ...]],
        edit: Callable[[Device, Part | None, Destination[Part]], None],
    ) -> None:
        self._form = form
        self._field = field
        self._parts = parts
        self._edit = edit

    def build(self) -> ft.Control:
        def entry(part: Part) -> ft.Control:
            return card_button(listed_row(listed(part)), partial(self._open, part))

        return each(column(gap=6), self._parts, entry)

    def add(self) -> None:
        self._open(None)

    def _open(self, old: Part | None) -> None:
        """Open the dialog that edits a part, or with None, adds one."""
        form = self._form

        def changes(*new: Part) -> dict[str, tuple[Part, ...]]:
            """Return the table's field with `new` in the old part's place, or at the end."""
            parts = self._parts()
            at = parts.index(old) if old in parts else len(parts)
            return {self._field: (*parts[:at], *new, *parts[at + 1 :])}

        def delete() -> object:
            return form.change(**changes())

        destination = Destination[Part](
            save=lambda part: form.change(**changes(part)),
            side_effects=lambda part: form.side_effects(**changes(part)),
            delete=delete if old else None,
            side_effects_of_deleting=lambda: form.side_effects(**changes()),
        )
        self._edit(form.device, old, destination)


def _adding(label: str, tap: Tap) -> ft.Control:
    return flow(button(label, tap, picture=ft.Icons.ADD))
