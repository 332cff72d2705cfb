"""The packs that come with the app."""

import os
from functools import cache
from pathlib import Path

from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput
from companion.engine.words import unknown
from companion.exchange.formats import Reading, read_file
from companion.exchange.packs import parse_pack
from companion.exchange.rosters import UNSAID, RosterChoices


def preset_folder() -> Path:
    """Return the presets' folder: inside the package in a wheel, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "presets"
    return inside if inside.is_dir() else package.parent / "presets"


@cache
def presets(games: Games) -> dict[str, BasePack]:
    """Return every preset by its id, which is its file's name without the extension."""
    return {
        path.stem: parse_pack(games, path.read_text(encoding="utf-8"), path.stem)
        for path in sorted(preset_folder().glob("*.toml"))
    }


def find_reading(games: Games, name: str, choices: RosterChoices = UNSAID) -> Reading:
    """Return the pack that a name means: the path of a pack or a roster, or else a preset's id."""
    path = Path(name)
    if os.path.isfile(name):  # noqa: PTH113 (it never raises)
        return read_file(games, path, choices)
    if name in presets(games):
        return Reading(presets(games)[name], warnings=[])
    looks_like_an_id = not path.suffix and len(path.parts) <= 1
    if looks_like_an_id:
        raise BadInput(unknown("file or preset pack", name, presets(games)))
    return read_file(games, path, choices)  # which says why it cannot be opened
