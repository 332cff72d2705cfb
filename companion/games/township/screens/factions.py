"""Showing a faction, and editing its names and multipliers."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.appearance import COLOURS, Appearance
from companion.engine.content.icon_search import suggest_icon
from companion.ui.device import Device
from companion.ui.reactive.live import bind
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import badge, note, titled
from companion.ui.widgets.layout import TOP, column, flow, grow, row
from companion.ui.workshop.appearance import portrait_button
from ..content.factions import (
    FIGHTERS,
    ROLE_ICONS,
    ROLES,
    STATS,
    Faction,
    Role,
    Stat,
    as_typed,
    figure,
    from_typed,
    role_name,
)


def _unit_summary(faction: Faction, role: Role) -> str:
    name = faction.unit(role).name
    if role not in FIGHTERS:
        return name
    attack = figure(faction.multiplier(role, "attack"))
    defence = figure(faction.multiplier(role, "defence"))
    return f"{name} ×{attack}/×{defence}"


def faction_units(faction: Faction) -> str:
    """Return a line that lists a faction's units, each fighter with its multipliers."""
    return ", ".join(_unit_summary(faction, role) for role in ROLES)


def faction_row(faction: Faction) -> ft.Control:
    description = titled(faction.name, faction_units(faction))
    return row(badge(faction.appearance), grow(description), gap=10)


class FactionForm:
    """The fields of a faction. It holds what was typed, so that a refusal loses nothing.

    `typed` has the keys that `as_typed` describes. A unit's icon follows its name as that is
    typed, until the user picks one.
    """

    def __init__(self, faction: Faction) -> None:
        self.typed = as_typed(faction)
        self._roles_with_picked_icon = {role for role in ROLES if faction.unit(role).icon}

    def faction(self) -> Faction:
        """Return the faction as typed, or raise BadInput naming the field that is wrong."""
        return from_typed(self.typed)

    def entered(self) -> Mapping[str, object]:
        """Return what a draft keeps of this form."""
        return {"typed": self.typed}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Fill in the form from a draft. Any field that the draft lacks stays as it is."""
        draft = stored["typed"]
        self.typed = {key: str(draft.get(key, current)) for key, current in self.typed.items()}
        for role in ROLES:
            icon = self.typed[f"{role}.icon"]
            if icon and icon != suggest_icon(self.typed[role]):
                self._roles_with_picked_icon.add(role)

    def fields(self, device: Device) -> ft.Control:
        """Return the form's controls, laid out for this device."""
        narrow = device.layout == "phone"
        return column(
            ft.Container(self._text_field("name", "Faction"), padding=ft.Padding.only(top=8)),
            flow(*map(self._colour_button, COLOURS), gap=4),
            note("A multiplier is from 0 to 10, such as 1.5 or 4/3."),
            *(self._unit_fields(device, role, narrow=narrow) for role in ROLES),
            gap=18 if narrow else 12,
        )

    def _set(self, key: str, value: str) -> None:
        self.typed[key] = value

    def _rename_unit(self, role: Role, name: str) -> None:
        self.typed[role] = name
        if role not in self._roles_with_picked_icon:
            self.typed[f"{role}.icon"] = suggest_icon(name) or ""

    def _pick_icon(self, role: Role, icon: str) -> None:
        self.typed[f"{role}.icon"] = icon
        self._roles_with_picked_icon.add(role)

    def _appearance(self, role: Role) -> Appearance:
        icon = self.typed[f"{role}.icon"] or ROLE_ICONS[role]
        return Appearance(icon, self.typed["colour"], self.typed[f"{role}.photo"])

    def _text_field(self, key: str, label: str) -> ft.TextField:
        return text_field(label, self.typed[key], partial(self._set, key))

    def _colour_button(self, colour: str) -> ft.Control:
        button = card_button(
            badge(Appearance("flag", colour), 40),
            partial(self._set, "colour", colour),
            chosen=lambda: self.typed["colour"] == colour,
            padding=2,
        )
        return bind(button, label=f"{colour.capitalize()} colour")

    def _portrait_and_name(self, device: Device, role: Role) -> ft.Control:
        label = role_name(role)
        portrait = portrait_button(
            device,
            f"Icon of {label.lower()}",
            partial(self._appearance, role),
            partial(self._pick_icon, role),
            pick_photo=partial(self._set, f"{role}.photo"),
        )
        field = text_field(label, self.typed[role], partial(self._rename_unit, role))
        return row(portrait, grow(field), vertical_alignment=TOP)

    def _multiplier_field(self, role: Role, stat: Stat) -> ft.Control:
        # It has the whole keyboard, since a phone's keypad for numbers has no "/" for a fraction.
        field = self._text_field(f"{role}.{stat}", f"{stat.capitalize()} ×")
        return ft.Semantics(content=field, label=f"{role_name(role)} multiplier", container=True)

    def _unit_fields(self, device: Device, role: Role, *, narrow: bool) -> ft.Control:
        name = self._portrait_and_name(device, role)
        if role == "spellcaster":
            return name
        multipliers = [self._multiplier_field(role, stat) for stat in STATS]
        if narrow:
            return column(name, row(*map(grow, multipliers)), gap=10)
        boxes = [ft.Container(field, width=124) for field in multipliers]
        return row(grow(name), *boxes, vertical_alignment=TOP)
