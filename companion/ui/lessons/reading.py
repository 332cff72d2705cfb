"""Which lessons have been read. The settings keep that, among the hints that have been."""

from typing import Any

from companion.ui.table.seat import Seat

NO_LESSONS = "lessons"  # among the hints read, it stands for every lesson of every game


def _prefix(seat: Seat[Any]) -> str:
    return f"{seat.open_game.definition.id}/"


def wants_lessons(seat: Seat[Any]) -> bool:
    """Say whether cards come to this device unasked. Only the game master's can remember them."""
    return seat.device.is_master and NO_LESSONS not in seat.device.preferences.hints_read


def lessons_read(seat: Seat[Any]) -> set[str]:
    """Return the ids of the lessons that have been read, in any game of this kind."""
    prefix = _prefix(seat)
    hints_read = seat.device.preferences.hints_read
    return {key.removeprefix(prefix) for key in hints_read if key.startswith(prefix)}


async def _store(seat: Seat[Any], hints_read: list[str]) -> None:
    await seat.device.data_folder.settings.change("hints_read", hints_read)


async def mark_read(seat: Seat[Any], lesson_id: str) -> None:
    await _store(seat, [*seat.device.preferences.hints_read, _prefix(seat) + lesson_id])


async def turn_off(seat: Seat[Any]) -> None:
    """Stop the lessons of every game."""
    await _store(seat, [*seat.device.preferences.hints_read, NO_LESSONS])


async def start_again(seat: Seat[Any]) -> None:
    """Turn lessons on, and forget which of this game's have been read."""
    hints_read = seat.device.preferences.hints_read
    others = [key for key in hints_read if not key.startswith(_prefix(seat))]
    await _store(seat, [key for key in others if key != NO_LESSONS])
