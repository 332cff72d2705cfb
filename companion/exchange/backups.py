"""A backup's file: a zip of the library and of every game's journal."""

import io
import json
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.packs import BasePack
from companion.exchange.archives import unpacking
from companion.storage.errors import NewerFormat
from companion.storage.library import from_stored, to_stored

FORMAT = 1
EXTENSION = "zip"
# Above the limits of other files, since a backup holds years of games.
FILE_BYTES, UNPACKED_BYTES = 50 * 2**20, 250 * 2**20

_CONTENTS = "backup.json"
_DAMAGED = "this is not a Companion backup, or it is damaged; try another copy"


class Backup(NamedTuple):
    packs: dict[str, BasePack]
    games: dict[str, bytes]  # journals, by id
    damaged: list[bytes]  # what could not be read, carried along as it was


def write(backup: Backup) -> bytes:
    packs = {key: to_stored(pack) for key, pack in backup.packs.items()}
    contents = {"format": FORMAT, "packs": packs, "games": list(backup.games)}
    members = {
        _CONTENTS: json.dumps(contents, indent=1).encode(),
        **{f"games/{key}.journal": data for key, data in backup.games.items()},
        **{f"damaged/{number}": data for number, data in enumerate(backup.damaged, 1)},
    }
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    if out.tell() > FILE_BYTES or sum(map(len, members.values())) > UNPACKED_BYTES:
        raise OverLimit(
            f"A backup can be at most {FILE_BYTES // 2**20} MB ({UNPACKED_BYTES // 2**20} MB"
            " unpacked). Delete old games, or copy the data folder instead."
        )
    return out.getvalue()


def read(games: Games, file_name: str, data: bytes) -> Backup:
    try:
        if len(data) > FILE_BYTES:
            raise OverLimit(f"a backup can be at most {FILE_BYTES // 2**20} MB")
        with unpacking(data, UNPACKED_BYTES, _DAMAGED) as archive:
            contents = json.loads(archive.read(_CONTENTS))
            if contents["format"] > FORMAT:
                raise NewerFormat("This backup")
            return Backup(
                {key: from_stored(games, stored) for key, stored in contents["packs"].items()},
                {str(key): archive.read(f"games/{key}.journal") for key in set(contents["games"])},
                [archive.read(n) for n in set(archive.namelist()) if n.startswith("damaged/")],
            )
    except BadInput as error:
        raise type(error)(f"{file_name}: {error}") from None
