"""Showing a faction, and editing its names and multipliers."""

from collections.abc import Callable, Mapping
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
    Faction,
    Role,
    as_typed,
    figure,
    from_typed,
    role_name,
)
from .wording import STATS


def faction_units(faction: Faction) -> str:
    def unit(role: Role) -> str:
        pair = "/".join(f"×{figure(faction.multiplier(role, stat))}" for stat in STATS)
        return faction.unit(role).name + f" {pair}" * (role in FIGHTERS)

    return ", ".join(map(unit, ROLES))


def faction_row(faction: Faction) -> ft.Control:
    words = titled(faction.name, faction_units(faction))
    return row(badge(faction.appearance), grow(words), gap=10)


class FactionForm:
    """It holds what was typed, so that a refusal loses nothing."""

    def __init__(self, faction: Faction) -> None:
        self.typed = as_typed(faction)
        self._picked = {role for role in ROLES if faction.unit(role).icon}

    def faction(self) -> Faction:
        return from_typed(self.typed)

    def entered(self) -> Mapping[str, object]:
        return {"typed": self.typed}

    def enter(self, parts: Mapping[str, Any]) -> None:
        self.typed = {key: str(parts["typed"].get(key, was)) for key, was in self.typed.items()}
        icons = {role: self.typed[f"{role}.icon"] for role in ROLES}
        self._picked |= {r for r in ROLES if icons[r] not in ("", suggest_icon(self.typed[r]))}

    def _field(self, key: str, label: str) -> ft.TextField:
        return text_field(label, self.typed[key], partial(self.typed.__setitem__, key))

    def _name(self, device: Device, role: Role) -> ft.Control:
        key, photo = f"{role}.icon", f"{role}.photo"

        def appearance() -> Appearance:
            icon = self.typed[key] or ROLE_ICONS[role]
            return Appearance(icon, self.typed["colour"], self.typed[photo])

        def rename(name: str) -> None:
            self.typed[role] = name
            if role not in self._picked:
                self.typed[key] = suggest_icon(name) or ""

        def pick(icon: str) -> None:
            self.typed[key] = icon
            self._picked.add(role)

        label = role_name(role)
        portrait = portrait_button(
            device,
            f"Icon of {label.lower()}",
            appearance,
            pick,
            pick_photo=lambda picked: self.typed.update({photo: picked}),
        )
        field = text_field(label, self.typed[role], rename)
        return row(portrait, grow(field), vertical_alignment=TOP)

    def _unit(self, device: Device, role: Role, narrow: bool) -> ft.Control:
        name = self._name(device, role)
        if role == "spellcaster":
            return name

        def multiplier(stat: str) -> ft.Control:
            field = self._field(f"{role}.{stat}", f"{stat.capitalize()} ×")
            field.keyboard_type = ft.KeyboardType.NUMBER
            named = ft.Semantics(
                content=field, label=f"{role_name(role)} multiplier", container=True
            )
            return grow(named) if narrow else ft.Container(named, width=124)

        both = [multiplier(stat) for stat in STATS]
        return (
            column(name, row(*both), gap=10)
            if narrow
            else row(grow(name), *both, vertical_alignment=TOP)
        )

    def make(self, device: Device) -> ft.Control:
        narrow = device.layout == "phone"

        def colour(value: str) -> ft.Control:
            pick: Callable[[], object] = partial(self.typed.__setitem__, "colour", value)
            key = card_button(
                badge(Appearance("flag", value), 40),
                pick,
                lambda: self.typed["colour"] == value,
                padding=2,
            )
            return bind(key, label=f"{value.capitalize()} colour")

        return column(
            ft.Container(self._field("name", "Faction"), padding=ft.Padding.only(top=8)),
            flow(*map(colour, COLOURS), gap=4),
            note("A multiplier is from 0 to 10, such as 1.5 or 4/3."),
            *(self._unit(device, role, narrow) for role in ROLES),
            gap=18 if narrow else 12,
        )
