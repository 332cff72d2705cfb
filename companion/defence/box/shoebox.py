"""My miniatures: the miniatures that have a profile in either defence's own collection.

The *shoebox* is the code's name for that list. Each defence has an *own collection*, which the app
makes, with a profile for each miniature. A miniature gets its stats from a *role*, such as archer,
and its *gear*. It is *refined* in a game once the player has changed those stats there.
"""

from collections.abc import Collection, Mapping
from typing import Any, cast

from companion.defence.definition import AnyDefence
from companion.defence.scenario import DefencePack
from companion.engine.content import editing
from companion.engine.content.miniatures import (
    OWN_NAME,
    Miniature,
    MiniatureProfile,
    ReferringProfile,
    own_key_in,
    references,
    shoebox_key,
)
from companion.engine.content.roles import ROLES, Side
from companion.engine.errors import BadInput
from companion.engine.library.contents import Contents
from companion.engine.library.reach import Reached
from companion.engine.model import checked, clean_name
from companion.engine.numbering import free_id, name_apart
from companion.engine.words import fold, some


def kind_of(game: AnyDefence, side: Side) -> str:
    """Return the table of a game's pack that holds this side's profiles, such as "creeps"."""
    kind: str = "towers" if side == "defender" else game.scenario_type.wave_kind
    return kind


class Shoebox:
    """One version of the library, seen as a list of miniatures by id.

    Each change returns the library's next contents.
    """

    def __init__(
        self, games: Mapping[str, AnyDefence], contents: Contents, unreadable: Collection[str] = ()
    ) -> None:
        """`unreadable` are the keys of packs that a new collection must not replace."""
        self.games = games
        self._unreadable = unreadable
        self.contents = contents
        # By game id, the library's key for its own collection, or "" until that exists.
        self.keys = {key: own_key_in(contents.packs, key, game.name) for key, game in games.items()}
        self.packs = {
            game: cast(DefencePack, contents.packs[key]) for game, key in self.keys.items() if key
        }
        # By the miniature's id, and then by the game's.
        self._references: dict[str, dict[str, ReferringProfile]] = {}
        for game, pack in self.packs.items():
            for reference in references(pack):
                self._references.setdefault(reference.miniature, {})[game] = reference

    def ids(self, side: Side) -> list[str]:
        """Return the ids of the miniatures on one side."""
        return [key for key in self._references if self.side(key) == side]

    def references(self, key: str) -> Mapping[str, ReferringProfile]:
        """Return a miniature's profile in each game. The workshop may have deleted it from one."""
        return self._references.get(key, {})

    def miniature(self, key: str) -> Miniature:
        if key not in self._references:
            raise BadInput("That miniature has been deleted.")
        return self.contents.miniatures[key]

    def miniatures(self) -> list[Miniature]:
        return [self.miniature(key) for key in self._references]

    def side(self, key: str) -> Side:
        game, reference = next(iter(self._references[key].items()))
        return "defender" if reference.kind == kind_of(self.games[game], "defender") else "monster"

    def owned(self, side: Side) -> int:
        """Return how many models one side has. A miniature with no count adds none."""
        return sum(self.miniature(key).models or 0 for key in self.ids(side))

    def refined_in(self, key: str) -> list[str]:
        """List the games in which a miniature does not have the stats of its role and gear."""
        return [
            game
            for game, reference in self.references(key).items()
            if self.games[game].is_refined(reference.profile)
        ]

    def parents(self, key: str) -> list[str]:
        """Name the profiles that have this miniature as a child, or as an upgrade."""
        return [
            profile.name
            for game, reference in self.references(key).items()
            for profile in self.packs[game].of(reference.kind).values()
            if reference.key in profile.links
        ]

    def lacking_from(self, key: str) -> list[str]:
        """List the games in which a miniature has no profile."""
        return [game for game in self.games if game not in self.references(key)]

    def lacks_upgrades(self, key: str) -> bool:
        """Say whether a miniature is a defender that picking its role would give upgrades."""
        if self.side(key) != "defender":
            return False
        return any(
            self.packs[game].with_upgrades([reference.key]) != self.packs[game]
            for game, reference in self.references(key).items()
        )

    def lost_with(self, collection: str) -> list[Reached]:
        """Name the miniatures that would leave a defence if this collection were deleted."""
        for game, key in self.keys.items():
            if key != collection:
                continue
            names = [reference.profile.name for reference in references(self.packs[game])]
            if names:
                sentence = f"{self.games[game].name} loses {some(names, 8)}."
                return [Reached(OWN_NAME, OWN_NAME, sentence)]
        return []

    def lost_to(self, key: str, gear: tuple[str, ...]) -> list[Reached]:
        """List the player's own work that a miniature would lose to new stats with this gear."""
        name = self.miniature(key).name
        lost = []
        for game_id, reference in self.references(key).items():
            game = self.games[game_id]
            pack = self.packs[game_id]
            sentences = game.outfitting.losses(pack, reference, gear)
            if self._has_own_stats(game, reference.profile):
                sentences = [f"{name} loses the stats that you refined.", *sentences]
            lost += [Reached(pack.name, name, sentence) for sentence in sentences]
        return lost

    @staticmethod
    def _has_own_stats(game: AnyDefence, profile: MiniatureProfile) -> bool:
        """Say whether a profile's stats are the player's own work."""
        if profile.role is None:
            return game.role_with_stats_of(profile) is None
        return game.is_refined(profile)

    def require_free_name(self, key: str, name: str) -> None:
        """Refuse a name for the miniature at `key`, if another in the box has it."""
        name = clean_name(name)
        others = (self.miniature(other) for other in self._references if other != key)
        if any(fold(other.name) == fold(name) for other in others):
            raise BadInput(f"You already have a miniature called {name}.")

    def changed(self, key: str, **fields: Any) -> Contents:
        """Return the library with these fields of a miniature changed."""
        miniature = checked(self.miniature(key), **fields)
        return self.settled(self.contents.with_miniature(key, miniature))

    def outfitted(self, key: str, role: str, gear: tuple[str, ...]) -> Contents:
        """Give a miniature the stats of this role and gear in every defence.

        Its upgrades stay, and so do any children that did not come with gear that it gives up. A
        defender that lacks the upgrades which need no second miniature gets them.
        """
        miniature = self.miniature(key).outfitted(role, gear)
        packs = {}
        for game, reference in self.references(key).items():
            usual = self.games[game].outfitting.profile(miniature)
            profile = reference.profile.with_stats_of(usual)
            pack = editing.put(self.packs[game], reference.kind, reference.key, profile)
            if self.side(key) == "defender":
                pack = pack.with_upgrades([reference.key])
            packs[self.keys[game]] = pack
        contents = self.contents.with_packs(packs).with_miniature(key, miniature)
        return self.settled(self._in_every_game(contents, {key: miniature}))

    def with_added(self, miniatures: Mapping[str, Miniature]) -> Contents:
        """Give each miniature, by id, the profile of its role and gear in each defence.

        Each must have a role. One that is in the box already is added only where it is lacking.
        """
        return self.settled(self._in_every_game(self.contents, miniatures))

    def _in_every_game(self, contents: Contents, miniatures: Mapping[str, Miniature]) -> Contents:
        """Return `contents` with a profile of each miniature in each defence that lacks one."""
        for game_id, game in self.games.items():
            lacking = [key for key in miniatures if game_id not in self.references(key)]
            if not lacking:
                continue
            collection_key, pack = self.collection(game_id, contents)
            tables = {kind: dict(pack.of(kind)) for kind in pack.kinds}
            for key in lacking:
                miniature = miniatures[key]
                assert miniature.role
                table = tables[kind_of(game, ROLES[miniature.role].side)]
                miniature = miniature.outfitted(miniature.role, miniature.gear)
                profile = game.outfitting.profile(miniature).showing(miniature)
                table[free_id(key, table)] = profile.replace(miniature=key)
            new_towers = [key for key in tables["towers"] if key not in pack.of("towers")]
            pack = checked(pack, **tables).with_upgrades(new_towers)
            contents = contents.with_packs({collection_key: pack})
        return contents

    def settled(self, contents: Contents) -> Contents:
        """Return a changed library, with each game's links between miniatures kept in step."""
        for game_id, game in self.games.items():
            if key := own_key_in(contents.packs, game_id, game.name):
                pack = contents.packs[key]
                settled = game.outfitting.settled(self.packs.get(game_id), pack)
                if settled is not pack:
                    contents = contents.with_packs({key: settled})
        return contents

    def put_back(self, key: str) -> Contents:
        """Return a miniature to each defence that lacks it, and leave the others as they are."""
        miniature = self.miniature(key)
        if miniature.role is None:
            raise BadInput(f"Pick a role for {miniature.name} first.")
        return self.with_added({key: miniature})

    def without(self, key: str) -> Contents:
        """Return the library with a miniature deleted from both defences."""
        packs = {
            self.keys[game]: editing.delete(self.packs[game], reference.kind, reference.key)
            for game, reference in self.references(key).items()
        }
        return self.settled(self.contents.with_packs(packs))

    def collection(self, game_id: str, contents: Contents) -> tuple[str, DefencePack]:
        """Return the key and the pack of a game's own collection, which is new if it has none."""
        if key := self.keys[game_id]:
            return key, cast(DefencePack, contents.packs[key])
        game = self.games[game_id]
        titles = {fold(pack.name) for pack in contents.packs.values()}
        title = f"{OWN_NAME} ({game.name})" if fold(OWN_NAME) in titles else OWN_NAME
        key = free_id(shoebox_key(game.pack_type), {*contents.packs, *self._unreadable})
        return key, game.pack_type(name=name_apart(title, titles))
