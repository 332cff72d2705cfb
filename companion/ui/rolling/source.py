"""The collections that a wave can be rolled from, and choosing one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import flet as ft

from companion.defence.definition import AnyDefence
from companion.defence.roller.rolling import CreepFacts
from companion.defence.roller.wave_run import Pool
from companion.defence.scenario import DefencePack
from companion.defence.waves import Candidate
from companion.engine.content.appearance import Appearance
from companion.engine.content.packs import singular
from companion.engine.words import tallied
from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled
from companion.ui.widgets.profiles import ListedProfile, pick_listed
from companion.ui.workshop.collections import collections, is_preset, own_key


@dataclass(frozen=True)
class RollSource:
    """A collection to roll from, and the defence that it is for."""

    game: AnyDefence
    key: str
    pack: DefencePack

    @property
    def noun(self) -> str:
        """What the game calls one member of a wave: "creep" or "monster"."""
        return singular(self.game.scenario_type.wave_kind)

    @cached_property
    def creeps(self) -> Mapping[str, Candidate]:
        """Its creeps by id."""
        return {creep.id: creep for creep in self.pack.wave_candidates()}

    def pool(self, left_out: Collection[str] = (), fit: bool | None = None) -> Pool:
        """Return its creeps to roll from. Unless `fit` says, only a player's own are fitted."""
        if fit is None:
            fit = not is_preset(self.key)
        return Pool(creeps=self.creeps, left_out=frozenset(left_out), fit=fit, noun=self.noun)

    def appearance(self, profile: str) -> Appearance:
        appearance: Appearance = self.pack.of(self.game.scenario_type.wave_kind)[profile].appearance
        return appearance

    def facts(self, profile: str) -> CreepFacts:
        return self.game.rolling.facts(self.pack, profile)

    def names(self, profiles: Sequence[str]) -> str:
        """Return a wave in one line, with each name once."""
        return tallied(self.creeps[profile].name for profile in profiles)


def sources(device: Device, game: AnyDefence) -> dict[str, RollSource]:
    """Return the game's collections that have a creep with a miniature, by key.

    The likeliest comes first: My miniatures, the player's others, and then the fullest preset.
    """
    my_miniatures = own_key(device, game.pack_type)
    of_this_game = [
        RollSource(game, key, pack)
        for key, pack in collections(device).items()
        if isinstance(pack, game.pack_type)
    ]

    def rank(source: RollSource) -> tuple[bool, bool, int]:
        return source.key != my_miniatures, is_preset(source.key), -len(source.creeps)

    return {source.key: source for source in sorted(of_this_game, key=rank) if source.pool().owned}


def source_row(
    device: Device,
    chosen: Callable[[], RollSource],
    offered: Callable[[], Mapping[str, RollSource]],
    choose: Callable[[RollSource], object],
) -> ft.Control:
    """Return the chosen collection's name, with a button that offers the others."""

    def listed(source: RollSource) -> ListedProfile:
        portrait = source.appearance(next(iter(source.creeps)))
        return ListedProfile(source.key, source.pack.name, source.pack.summary, portrait)

    def open_choice() -> None:
        by_key = offered()
        rows = [listed(source) for source in by_key.values()]
        pick_listed(device, "Roll from", rows, lambda key: choose(by_key[key]))

    change = button("Change", open_choice, name="Change the collection")
    return labelled(lambda: chosen().pack.name, change)
