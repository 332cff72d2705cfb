"""Reading what was written before miniatures had a table: libraries, backups and packs.

There, a miniature was a profile in each collection, known only by the form of its id, and each
held its own copy of the name, count and portrait.
"""

import re
from collections.abc import Mapping

from companion.defence.definition import DefenceDefinition, defences
from companion.engine.content.miniatures import MiniatureProfile, own_key_in
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.library.contents import Contents
from companion.storage.database import Documents
from companion.storage.formats.library_format import (
    miniature_document,
    pack_document,
    read_contents,
)

_OLD_ID = re.compile(r"miniature-[0-9a-f]{12}")


def to_format_2(games: Games, tables: Documents) -> Documents:
    """Move the miniatures of a library of format 1 into their own table.

    A pack that cannot be read stays as it is.
    """
    old_contents = read_contents(games, tables.get("packs", {}), miniatures={})
    contents = gathered(games, old_contents.packs)
    miniatures = {
        key: miniature_document(miniature) for key, miniature in contents.miniatures.items()
    }
    migrated = {**tables, "miniatures": tables.get("miniatures", {}) | miniatures}
    if contents.packs:
        packs = {key: pack_document(pack) for key, pack in contents.packs.items()}
        migrated["packs"] = tables["packs"] | packs
    return migrated


def gathered(games: Games, packs: Mapping[str, BasePack]) -> Contents:
    """Make a library of packs that each hold their own copy of a miniature.

    Where the copies differ, each version becomes a miniature of its own. My miniatures goes
    first, so that its version is the one that keeps the id.
    """
    own_keys = [own_key_in(packs, game.id, game.name) for game in defences(games)]
    ordered_keys = [key for key in own_keys if key]
    ordered_keys += sorted(packs.keys() - set(ordered_keys))
    contents = Contents().with_packs({key: identified(games, packs[key]) for key in ordered_keys})
    return Contents(contents.miniatures, {key: contents.packs[key] for key in packs})


def identified(games: Games, pack: BasePack) -> BasePack:
    """Return the pack with each profile whose id is an old miniature's linked to that miniature.

    Such a profile is also given the role, if any, whose usual stats it has.
    """
    game = games[pack.game]
    if not isinstance(game, DefenceDefinition):
        return pack
    for kind in pack.kinds:
        referring = {
            key: profile.replace(miniature=key, role=game.role_with_stats_of(profile))
            for key, profile in pack.of(kind).items()
            if _OLD_ID.fullmatch(key)
            if isinstance(profile, MiniatureProfile) and not profile.miniature
        }
        pack = pack.replace(**{kind: {**pack.of(kind), **referring}})
    return pack
