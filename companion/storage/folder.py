"""Finding the data folder."""

import sys
from pathlib import Path

from platformdirs import user_data_path

from companion.engine.errors import BadInput
from companion.storage.microsoft_store import clear_of_the_store


def find(chosen: Path | None) -> Path:
    """Return the chosen folder, or else the platform's own for user data."""
    try:
        folder = chosen or user_data_path("Companion", appauthor=False)
        if not chosen and sys.platform == "win32":
            folder = clear_of_the_store(folder, Path.home() / "Companion data")
        return folder.expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise BadInput(f"Cannot keep data in {chosen or 'the usual folder'}: {error}") from None
