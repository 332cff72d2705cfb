"""library.json: a table of miniatures, and a table of packs whose profiles refer to them."""

import logging
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from companion.engine.content.miniatures import Miniature, references
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.library.contents import Contents
from companion.storage.database import Documents

FORMAT = 2
# What reading a document raises if it is not as it was written.
MALFORMED = (KeyError, TypeError, AttributeError, ValidationError)

Document = dict[str, Any]

log = logging.getLogger(__name__)


def pack_document(pack: BasePack) -> Document:
    """Return a pack as it is stored, without the fields that its miniatures hold."""
    fields = pack.model_dump(mode="json")
    for reference in references(pack):
        for field in Miniature.model_fields:
            fields[reference.kind][reference.key].pop(field, None)
    return {"game": pack.game, "pack": fields}


def miniature_document(miniature: Miniature) -> Document:
    return miniature.model_dump(mode="json")


def read_pack(games: Games, document: Document, miniatures: Mapping[str, Document]) -> BasePack:
    """Read a stored pack, with each profile filled in from its miniature."""
    pack_type: type[BasePack] = games[document["game"]].pack_type
    fields = dict(document["pack"].items())
    for kind in fields.keys() & pack_type.kinds:
        fields[kind] = {
            key: _with_its_miniature(stored, miniatures) for key, stored in fields[kind].items()
        }
    return pack_type.model_validate(fields)


def _with_its_miniature(profile: Document, miniatures: Mapping[str, Document]) -> Document:
    if "miniature" not in profile:
        return profile
    miniature = Miniature.model_validate(miniatures[profile["miniature"]])
    return profile | dict(miniature)


def read_contents(
    games: Games, packs: Mapping[str, Document], miniatures: Mapping[str, Document]
) -> Contents:
    """Read both tables. A pack that cannot be read is left out."""
    readable = {}
    for key, document in packs.items():
        try:
            readable[key] = read_pack(games, document, miniatures)
        except MALFORMED:
            log.exception("Pack %s in the library cannot be read", key)
    used = {reference.miniature for pack in readable.values() for reference in references(pack)}
    return Contents({key: Miniature.model_validate(miniatures[key]) for key in used}, readable)


def readable_packs(games: Games, tables: Documents) -> set[str]:
    """Return the keys of the packs in a whole file that can be read."""
    contents = read_contents(games, tables.get("packs", {}), tables.get("miniatures", {}))
    return set(contents.packs)
