"""The screen at `/roll`."""

from companion.ui.rolling.screen import roll_screen

__all__ = ["roll_screen"]
