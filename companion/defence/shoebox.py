"""My miniatures: a collection for each defence, seen as one list."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from companion.defence.definition import AnyDefence
from companion.engine import editing
from companion.engine.errors import BadInput
from companion.engine.miniatures import SHARED, is_miniature
from companion.engine.model import checked, clean_name
from companion.engine.packs import BasePack
from companion.engine.roles import ROLES, Side
from companion.engine.words import fold


def kind_of(game: AnyDefence, side: Side) -> str:
    kind: str = "towers" if side == "defender" else game.scenario_type.wave_kind
    return kind


def _rules(profile: Any) -> object:
    """A new name, picture or note, or a weapon's new name, refines nothing."""
    return profile.model_dump(exclude={*SHARED, "note", "weapon_names"})


class Miniature(NamedTuple):
    id: str
    side: Side


class Shoebox(NamedTuple):
    """Each change gives a new one."""

    games: Mapping[str, AnyDefence]
    packs: Mapping[str, BasePack]  # by game

    def _places(self, side: Side) -> Iterator[tuple[str, BasePack, str]]:
        for game, pack in self.packs.items():
            yield game, pack, kind_of(self.games[game], side)

    def miniatures(self, side: Side) -> list[Miniature]:
        keys = (key for _, pack, kind in self._places(side) for key in pack.of(kind))
        return [Miniature(key, side) for key in dict.fromkeys(filter(is_miniature, keys))]

    def profiles(self, which: Miniature) -> dict[str, Any]:
        """By game. The workshop may have deleted it from one."""
        held = ((game, pack.of(kind)) for game, pack, kind in self._places(which.side))
        return {game: known[which.id] for game, known in held if which.id in known}

    def profile(self, which: Miniature) -> Any:
        """Any of them, for what they share."""
        if not (profiles := self.profiles(which)):
            raise BadInput("That miniature has been deleted.")
        return next(iter(profiles.values()))

    def owned(self, side: Side) -> int:
        return sum(self.profile(each).models or 0 for each in self.miniatures(side))

    def roles(self, which: Miniature) -> dict[str, str | None]:
        """By game, the role whose profile it has; None once that has been refined."""

        def role(game: str, profile: Any) -> str | None:
            roles = self.games[game].roles.items()
            return next((key for key, usual in roles if _rules(usual) == _rules(profile)), None)

        return {game: role(game, profile) for game, profile in self.profiles(which).items()}

    def names(self, but: str = "") -> list[str]:
        every = (*self.miniatures("defender"), *self.miniatures("monster"))
        return [self.profile(each).name for each in every if each.id != but]

    def with_profiles(self, which: Miniature, profiles: Mapping[str, Any]) -> "Shoebox":
        packs = {
            game: editing.put(pack, kind, which.id, profiles[game]) if game in profiles else pack
            for game, pack, kind in self._places(which.side)
        }
        return self._replace(packs=packs)

    def added(self, key: str, role: str, **shared: Any) -> "Shoebox":
        self._require_free(shared["name"], key)
        fresh = {game: checked(self.games[game].roles[role], **shared) for game in self.packs}
        return self.with_profiles(Miniature(key, ROLES[role].side), fresh)

    def changed(self, which: Miniature, **shared: Any) -> "Shoebox":
        if "name" in shared:
            self._require_free(shared["name"], which.id)
        held = self.profiles(which).items()
        return self.with_profiles(which, {game: checked(p, **shared) for game, p in held})

    def in_role(self, which: Miniature, role: str) -> "Shoebox":
        """In every defence. Its notes stay."""
        held, any_one = self.profiles(which), self.profile(which)
        fresh = {
            game: self.games[game]
            .roles[role]
            .replace(**{f: getattr(held.get(game, any_one), f) for f in (*SHARED, "note")})
            for game in self.packs
        }
        return self.with_profiles(which, fresh)

    def without(self, which: Miniature) -> "Shoebox":
        places = self._places(which.side)
        return self._replace(packs={g: editing.delete(p, kind, which.id) for g, p, kind in places})

    def _require_free(self, name: str, key: str) -> None:
        if fold(name := clean_name(name)) in map(fold, self.names(but=key)):
            raise BadInput(f"You already have a miniature called {name}.")
