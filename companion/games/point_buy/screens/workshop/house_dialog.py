"""The dialog in which a house weapon or status is defined, changed or deleted."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.model import checked, clean_name
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Var
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import labelled, stepper, text_field
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import TOP, column, flow, grow, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.appearance import portrait_button
from ...content.house import (
    MOST_DAMAGE,
    MOST_INCHES,
    MOST_SHOTS,
    MOST_TURNS,
    HouseStatus,
    HouseWeapon,
)
from .profile_draft import HouseDefinition, ProfileDraft

_NEW_WEAPON = HouseWeapon(name="New", cost=5, range=12, damage=1)
_NEW_STATUS = HouseStatus(name="New", cost=0)


def open_new_weapon(draft: ProfileDraft) -> None:
    _HouseDialog(draft, _NEW_WEAPON, old=None).open()


def open_new_status(draft: ProfileDraft) -> None:
    _HouseDialog(draft, _NEW_STATUS, old=None).open()


def open_definition(draft: ProfileDraft, definition: HouseDefinition) -> None:
    _HouseDialog(draft, definition, old=definition).open()


class _HouseDialog:
    """Edits the figures of `start`. Keeping them replaces `old`, which is None for a new one."""

    def __init__(
        self, draft: ProfileDraft, start: HouseDefinition, old: HouseDefinition | None
    ) -> None:
        self.draft = draft
        self.device = draft.device
        self.old = old
        self.is_weapon = isinstance(start, HouseWeapon)
        self.noun = "weapon" if self.is_weapon else "status"
        self.figures: Var[HouseDefinition] = Var(start)
        self.name = Var(old.name if old else "")
        self.half_filled = DialogDraftKeeper(
            self.device, self.noun, self.name(), figures=self.figures, name=self.name
        )

    @property
    def weapon(self) -> HouseWeapon:
        weapon = self.figures()
        assert isinstance(weapon, HouseWeapon)
        return weapon

    @property
    def status(self) -> HouseStatus:
        status = self.figures()
        assert isinstance(status, HouseStatus)
        return status

    def open(self) -> None:
        self.device.open(f"House {self.noun}", self._content, width=440)

    def _content(self) -> ft.Control:
        others = self.draft.others_with(self.old) if self.old else ""
        delete = partial(self._finish, None)
        return column(
            self.half_filled.notice(),
            self._heading(),
            note(f"Saving the tower also changes this for {others}.", size=14) if others else None,
            *(self._weapon_fields() if self.is_weapon else self._status_fields()),
            self._cost_row(),
            flow(button(f"Delete this {self.noun}", delete, "bad")) if self.old else None,
            pinned(button(f"Keep this {self.noun}", self._keep, "solid")),
        )

    def _heading(self) -> ft.Control:
        """Return the field for the name, after a status's icon."""
        portrait = None
        if not self.is_weapon:
            portrait = portrait_button(
                self.device,
                "Status icon",
                lambda: Appearance(self.status.icon, "pink"),
                lambda icon: self._change(icon=icon),
            )
        name_field = grow(text_field(f"Name of the {self.noun}", self.name(), self.name.set))
        heading = row(portrait, name_field, vertical_alignment=TOP)
        return ft.Container(heading, padding=ft.Padding.only(top=8))

    def _weapon_fields(self) -> list[ft.Control]:
        return [
            flow(toggle("Melee", lambda: self.weapon.melee, self._flip_melee)),
            self._distance_row(
                "Range",
                lambda: self.weapon.range,
                lambda inches: self._change(range=inches),
                least=1,
            ),
            self._number_row(
                "Damage",
                lambda: self.weapon.damage,
                lambda damage: self._change(damage=damage),
                least=1,
                most=MOST_DAMAGE,
            ),
            self._number_row(
                "Shots",
                lambda: self.weapon.shots,
                lambda shots: self._change(shots=shots),
                least=1,
                most=MOST_SHOTS,
            ),
            self._distance_row(
                "Blast", lambda: self.weapon.blast, lambda inches: self._change(blast=inches)
            ),
        ]

    def _status_fields(self) -> list[ft.Control]:
        def flip_loses_turn() -> None:
            self._change(loses_turn=not self.status.loses_turn)

        return [
            flow(toggle("Loses its turn", lambda: self.status.loses_turn, flip_loses_turn)),
            self._number_row(
                "Turns",
                lambda: self.status.turns,
                lambda turns: self._change(turns=turns),
                least=1,
                most=MOST_TURNS,
            ),
            self._number_row(
                "Damage a turn",
                lambda: self.status.damage,
                lambda damage: self._change(damage=damage),
                least=0,
                most=MOST_DAMAGE,
            ),
            self._move_rows(),
        ]

    def _move_rows(self) -> ft.Control:
        """Return two steppers for the one change of move, which is negative if it slows."""
        slower = self._distance_row(
            "Slower by",
            lambda: max(0, -self.status.move),
            lambda inches: self._change(move=-inches),
        )
        faster = self._distance_row(
            "Faster by", lambda: max(0, self.status.move), lambda inches: self._change(move=inches)
        )
        return column(slower, faster)

    def _cost_row(self) -> ft.Control:
        def set_cost(cost: int) -> None:
            self.figures.set(checked(self.figures(), cost=cost))

        cost = stepper(
            self.device, "cost", lambda: self.figures().cost, set_cost, most=limits.COUNTER
        )
        return labelled("Cost", cost, lambda: f"Suggested: {self.figures().suggested_cost}")

    def _number_row(
        self,
        label: str,
        value: Callable[[], int],
        change: Callable[[int], None],
        least: int,
        most: int,
    ) -> ft.Control:
        return labelled(label, stepper(self.device, label.lower(), value, change, least, most))

    def _distance_row(
        self, label: str, inches: Callable[[], int], change: Callable[[int], None], least: int = 0
    ) -> ft.Control:
        control = stepper(
            self.device, label.lower(), inches, change, least, MOST_INCHES, shown=distance
        )
        return labelled(label, control)

    def _flip_melee(self) -> None:
        if self.weapon.melee:
            self._change(melee=False, range=_NEW_WEAPON.range)
        else:
            self._change(melee=True, range=1)

    def _change(self, **changes: object) -> None:
        """Change some figures. The cost follows the suggestion unless it was set apart from it."""
        before = self.figures()
        after = checked(before, **changes)
        if before.cost == before.suggested_cost:
            after = after.replace(cost=after.suggested_cost)
        self.figures.set(after)

    def _keep(self) -> None:
        self._finish(self.figures().replace(name=clean_name(self.name())))

    def _finish(self, new: HouseDefinition | None) -> None:
        """Put this in the old one's place, or delete the old one if it is None, and close."""
        self.draft.define(self.old, new)
        self.half_filled.finish()
        self.device.close()
