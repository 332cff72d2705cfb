"""A shared collection's file: a zip of its pack and its photos."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import OverLimit
from companion.exchange import packs, photos
from companion.exchange.archives import (
    Folder,
    is_zip_with,
    most_once_zipped_again,
    unpacking,
    zipped,
)
from companion.storage.photos import photo_name

EXTENSION = "companion"
FILE_BYTES = limits.UPLOAD_BYTES

_PACK = "pack.toml"
_MOST_MEMBERS = most_once_zipped_again(limits.PHOTOS + 1)
_DAMAGED = "this is not a shared collection, or it is damaged; ask for it again"


class Shared(NamedTuple):
    """What a shared collection's file holds."""

    pack: bytes  # a pack's file
    photos: Mapping[str, bytes]  # by id


def is_shared(data: bytes) -> bool:
    """Return whether this is a shared collection. A phone may have put .zip or .txt on its name."""
    return is_zip_with(data, _PACK) and not is_zip_with(data, "backup.json")


def write(pack: BasePack, jpegs: Mapping[str, bytes]) -> bytes:
    """Return a pack as a shared file, with those of `jpegs` that it shows."""
    source = packs.write_pack(pack).encode()
    if len(source) > limits.FILE_BYTES:
        most = limits.FILE_BYTES // 2**20
        raise OverLimit(f"{pack.name} is over {most} MB without its photos. Share it in parts.")
    members = {photo_name(key): jpegs[key] for key in sorted(pack.photos & jpegs.keys())}
    return zipped({_PACK: source, **members})


def read(data: bytes) -> Shared:
    """Return what a shared file holds. Its pack has yet to be parsed."""
    if len(data) > FILE_BYTES:
        raise OverLimit(f"a shared collection can be at most {FILE_BYTES // 2**20} MB")
    with unpacking(data, FILE_BYTES, _MOST_MEMBERS, _DAMAGED) as archive:
        folder = Folder(archive, _PACK, _DAMAGED)
        if folder.sizes[_PACK] > limits.FILE_BYTES:
            raise OverLimit(f"its pack can be at most {limits.FILE_BYTES // 2**20} MB")
        return Shared(folder.read(_PACK), photos.from_zip(folder))
