"""What the screens add when the app runs wholly in a browser: updates, installing and backups."""

import time
from contextlib import suppress
from datetime import datetime

import flet as ft

from companion.session.data_folder import DataFolder
from companion.storage.errors import SaveFailed
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import icon, note, section, text
from companion.ui.widgets.layout import column, flow, grow, panel, row
from companion.ui.workshop.backup import back_up
from companion.ui.workshop.files import download

_DAY = 24 * 3600
_REMIND_AFTER = 7 * _DAY
_PUT_OFF_FOR = _DAY
_SAFARI_ERASES = "Safari erases a site's games after seven days of browsing without it."
# How to install, by the kind of device that Safari is on.
_SAFARI_STEPS = {
    "ios": "To keep yours, tap Share, then Add to Home Screen, and always play from there.",
    "mac": "To keep yours, choose File, then Add to Dock, and always play from there.",
}
_STARTS_EMPTY = "That copy starts empty, so do it before you play."
_MOVE_BY_BACKUP = "That copy starts empty: save a backup here, and restore it in its Settings."


def _has_anything_to_lose(data_folder: DataFolder) -> bool:
    return bool(data_folder.library.packs or data_folder.games() or data_folder.campaigns.saved())


def _safari_advice(kind: str, data_folder: DataFolder) -> str:
    """Return how to keep games in Safari, on the kind of device that `WebApp.safari_tab` gives."""
    last = _MOVE_BY_BACKUP if _has_anything_to_lose(data_folder) else _STARTS_EMPTY
    return f"{_SAFARI_ERASES} {_SAFARI_STEPS[kind]} {last}"


async def note_if_empty(data_folder: DataFolder, now: float) -> None:
    """Record a start with nothing stored, since the library keeps no times of its own."""
    if not _has_anything_to_lose(data_folder):
        with suppress(SaveFailed):
            await data_folder.settings.change("last_empty", now)


def backup_is_due(data_folder: DataFolder, now: float) -> bool:
    """Return whether something has changed, and seven days have passed with no backup.

    They count from the last backup, or from when there was first anything to save. The library
    keeps no times, so one with anything in it counts as changed.
    """
    preferences = data_folder.settings.preferences
    times = [game.time for game in data_folder.games()]
    times += [saved.time for saved in data_folder.campaigns.saved()]
    times_changed = [changed for changed in times if changed > preferences.backed_up]
    if not (times_changed or data_folder.library.packs):
        return False
    unsaved_since = max(preferences.backed_up, preferences.last_empty)
    if unsaved_since == 0:  # neither has been recorded
        unsaved_since = min(times_changed, default=0)
    is_overdue = now > unsaved_since + _REMIND_AFTER
    is_put_off = now <= preferences.backup_put_off + _PUT_OFF_FOR
    return is_overdue and not is_put_off


def _banner(device: Device, picture: ft.IconData, message: str, *buttons: ft.Control) -> ft.Control:
    look = theme.LOOKS["info"]
    caption = row(icon(picture, 24, look.ink), grow(text(message, 15, look.ink)), gap=12)
    if device.layout == "phone":
        return panel(column(caption, flow(*buttons), gap=10), look.fill, pad=14)
    return panel(row(grow(caption), *buttons), look.fill, pad=14)


def banners(device: Device) -> list[ft.Control]:
    """Return the offers to update, install and back up, each of which shows only when it is due.

    They are for the home screen only, so that none of them interrupts a game.
    """
    web_app = device.services.web_app
    data_folder = device.data_folder
    if web_app is None:
        return []

    def update_banner() -> ft.Control:
        return _banner(
            device,
            ft.Icons.UPDATE,
            "A new version is ready. Your games and library carry over.",
            button("Update", web_app.update, "solid"),
        )

    def install_banner() -> ft.Control:
        return _banner(
            device,
            ft.Icons.INSTALL_MOBILE,
            "Put Companion on your home screen. It needs no network from now on.",
            button("Install", web_app.install, "solid"),
        )

    def safari_banner(has_anything: bool) -> ft.Control:
        advice = _safari_advice(web_app.safari_tab, data_folder)
        if not has_anything:
            return _banner(device, ft.Icons.IOS_SHARE, advice)
        save = button("Save a backup", lambda: back_up(device), "solid")
        return _banner(device, ft.Icons.IOS_SHARE, advice, save)

    def backup_banner() -> ft.Control:
        return _banner(
            device,
            ft.Icons.SAVE_ALT,
            "Your games are kept only in this browser, which may clear them. Keep a backup.",
            button("Later", lambda: data_folder.settings.change("backup_put_off", time.time())),
            button("Save a backup", lambda: back_up(device), "solid"),
        )

    update = when(lambda: web_app.has_update, update_banner)
    if web_app.safari_tab:  # this cannot be put off, since a week's pause would lose everything
        return [update, live(lambda: _has_anything_to_lose(data_folder), safari_banner)]
    return [
        update,
        when(lambda: web_app.can_install and not data_folder.games(), install_banner),
        when(lambda: backup_is_due(data_folder, time.time()), backup_banner),
    ]


def device_section(device: Device) -> ft.Control | None:
    """Return the settings' section about the browser, or None unless the app runs in one."""
    web_app = device.services.web_app
    if web_app is None:
        return None

    def safety_of_data() -> str:
        if web_app.safari_tab:
            return _safari_advice(web_app.safari_tab, device.data_folder)
        if web_app.keeps_data:
            return "The browser has agreed to keep your games, unless you clear its data."
        return (
            "The browser may clear your games if space runs short or the app goes unused."
            " That is less likely once Companion is on your home screen."
        )

    def last_backup() -> str:
        backed_up = device.data_folder.settings.preferences.backed_up
        if not backed_up:
            return "You have saved no backup from this device."
        day = datetime.fromtimestamp(backed_up)
        return f"You last saved a backup on {day.day} {day:%B %Y}."

    def save_log() -> object:
        return download("Companion log", "txt", web_app.log.encode())

    return section(
        "This device",
        note(safety_of_data),
        note(last_backup),
        when(
            lambda: web_app.can_install,
            lambda: flow(button("Install", web_app.install, picture=ft.Icons.INSTALL_MOBILE)),
        ),
        when(
            lambda: web_app.log,
            lambda: flow(button("Save the log file", save_log, picture=ft.Icons.DOWNLOAD)),
        ),
    )
