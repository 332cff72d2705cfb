"""The settings screen."""

from functools import partial

import flet as ft

from companion import __version__
from companion.app.quitting import quit_button
from companion.app.web_app import device_section
from companion.storage.settings import Preferences
from companion.ui.device import Device
from companion.ui.maps.table_size import TableSize
from companion.ui.setup.new_game import DICE_CHOICES
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column, flow
from companion.ui.widgets.pages import page
from companion.ui.workshop.backup import backup_section

_THEMES = {"dark": "Dark", "light": "Light", "system": "Automatic"}
_KEEP_AWAKE = {True: "Keep it awake", False: "Let it sleep"}
_TEXT_SIZES = {"normal": "Normal", "large": "Large", "largest": "Largest"}
_DISTANCES = {"inches": "Inches", "cm": "Centimetres", "small-cm": "Centimetres, small scale"}
_DISTANCES_ABOUT = {
    "inches": "As the rules are written.",
    "cm": "An inch becomes 2.5 cm, so a range of 24 inches is 60 cm.",
    "small-cm": "For small miniatures: a range of 24 inches is 24 cm.",
}
_CREDITS = (
    "Icons made by Lorc, Delapouite and the other artists of game-icons.net, under CC BY 3.0"
    " (creativecommons.org/licenses/by/3.0). Roboto and Roboto Slab are by Google, under the"
    " Apache licence."
)


def apply_theme(flet_page: ft.Page, preferences: Preferences) -> None:
    flet_page.theme_mode = ft.ThemeMode(preferences.theme)


def theme_choice(device: Device) -> ft.Control:
    """Return the choice of theme, which the menu of a game has too."""
    settings = device.data_folder.settings

    def theme_on_page() -> str:
        # Another open screen keeps its theme until it is loaded again, and the tick must match it.
        return ft.ThemeMode(device.page.theme_mode).value

    async def pick(theme: str) -> None:
        await settings.change("theme", theme)
        apply_theme(device.page, settings.preferences)
        device.page.update()

    return choice("Theme", _THEMES, theme_on_page, pick)


def _look_section(device: Device) -> ft.Control:
    settings = device.data_folder.settings
    text_size = choice(
        "Text size",
        _TEXT_SIZES,
        lambda: settings.preferences.text_size,
        partial(settings.change, "text_size"),
    )
    return section("Look", theme_choice(device), text_size, gap=16)


def _play_section(device: Device) -> ft.Control:
    settings = device.data_folder.settings
    distances = choice(
        "Distances, on screen and on paper",
        _DISTANCES,
        lambda: settings.preferences.distances,
        partial(settings.change, "distances"),
    )
    dice = choice(
        "Dice for a new game",
        DICE_CHOICES,
        lambda: settings.preferences.app_dice,
        partial(settings.change, "app_dice"),
    )
    keep_awake = choice(
        "The screen during a game",
        _KEEP_AWAKE,
        lambda: settings.preferences.keep_awake,
        partial(settings.change, "keep_awake"),
    )
    show_hints = button(
        "Show the hints again",
        partial(settings.change, "hints_read", []),
        enabled=lambda: bool(settings.preferences.hints_read),
    )
    return section(
        "Play",
        distances,
        note(lambda: _DISTANCES_ABOUT[settings.preferences.distances]),
        TableSize(device).setting(),
        dice,
        keep_awake,
        flow(show_hints),
        note("On a keyboard: Space is the gold button, Ctrl+Z undoes and Ctrl+Y redoes."),
        gap=16,
    )


def _about_section(device: Device) -> ft.Control:
    if device.services.web_app is None:
        privacy = "It has no accounts and never calls the internet."
    else:
        privacy = "It has no accounts and goes online only for new versions."
    notes = column(
        note(f"Companion {__version__}. {privacy}"),
        note(f"Your games are saved in {device.services.saved_in}"),
        note(_CREDITS),
    )
    quitting = quit_button(device)
    return section("About", notes, flow(quitting) if quitting else None)


def settings_screen(device: Device) -> ft.Control:
    return page(
        device,
        "Settings",
        _look_section(device),
        _play_section(device),
        backup_section(device),
        device_section(device),
        _about_section(device),
    )
