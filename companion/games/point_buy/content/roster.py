"""The roster, which ties profiles together by their upgrades and children."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Self

from pydantic import field_validator, model_validator

from companion.defence.waves import Candidate, Need
from companion.engine import limits
from companion.engine.content.links import circle
from companion.engine.content.packs import BaseRoster, Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import derived
from companion.engine.rules.statuses import Status
from companion.engine.words import unknown
from . import same_miniature
from .house import HouseStatus
from .profiles import CreepProfile, TowerProfile
from .statuses import STATUSES


class BadLinks(BadInput):
    """A roster is refused for the upgrades or children of one profile.

    `kind` is "tower" or "creep", and `key` is that profile's id. Both are "" in a copy that is
    made from the message alone, as when a file's name is put before it.
    """

    def __init__(self, message: str, *, kind: str = "", key: str = "") -> None:
        super().__init__(message)
        self.kind = kind
        self.key = key


class TooManyDescendants(BadLinks, OverLimit):
    """A creep brings more others, over all generations, than the limit allows."""


class Roster(BaseRoster):
    """Profiles by id. Every upgrade and child that one names is here too."""

    kinds = ("towers", "creeps")

    towers: dict[Id, TowerProfile] = {}
    creeps: dict[Id, CreepProfile] = {}

    @field_validator("towers")
    @classmethod
    def _upgrades_show_their_miniatures(
        cls, towers: dict[str, TowerProfile]
    ) -> dict[str, TowerProfile]:
        return same_miniature.settled(towers)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        upgrades = {key: tower.upgrades for key, tower in self.towers.items()}
        _leaves_first("tower", "upgrade", upgrades)  # only for its checks
        children = {key: creep.children for key, creep in self.creeps.items()}
        descendants: dict[str, int] = {}
        for key in _leaves_first("creep", "child", children):
            descendants[key] = sum(1 + descendants[child] for child in children[key])
            if descendants[key] > limits.DESCENDANTS:
                raise TooManyDescendants(
                    f"creep {key!r} brings {descendants[key]:,} others in all;"
                    f" the limit is {limits.DESCENDANTS}",
                    kind="creep",
                    key=key,
                )
        return self

    def bases(self, kind: str) -> Mapping[str, str]:
        return self._bases if kind == "towers" else {}

    @derived
    def _bases(self) -> Mapping[str, str]:
        return same_miniature.bases(self.towers)

    def miniature_of(self, tower: str) -> str:
        """Return the id of the tower whose miniature this one uses, which is mostly its own."""
        return self._bases.get(tower, tower)

    def house_statuses(self) -> list[HouseStatus]:
        """Return the house statuses that its towers bring, one of each name, in order of name."""
        by_name = {}
        for key in sorted(self.towers):
            for status in self.towers[key].statuses:
                by_name[status.name] = status
        return [by_name[name] for name in sorted(by_name)]

    def statuses_in_play(self) -> list[Status]:
        """Return every status that its creeps can be given: published ones, then house ones."""
        return [*STATUSES.values(), *self.house_statuses()]

    def candidates(self, creep_ids: Iterable[str]) -> list[Candidate]:
        """Return the creeps with these ids, as the wave roller takes them."""
        candidates = self._candidates
        return [candidates[key] for key in creep_ids]

    @derived
    def _candidates(self) -> Mapping[str, Candidate]:
        return {
            key: Candidate(key, creep.name, creep.value, creep.models, self._descendant_needs(key))
            for key, creep in self.creeps.items()
        }

    def _descendant_needs(self, key: str) -> tuple[Need, ...]:
        """Return the miniatures that a creep's descendants take, where any are counted as owned."""
        if not self.creeps[key].broods:
            return ()
        needs = []
        for descendant, copies in self.brought_by({key: 1}).items():
            if owned := self.creeps[descendant].models:
                needs.append(Need(descendant, copies, owned))
        return tuple(needs)

    def brought_by(self, parents: Mapping[str, int]) -> Counter[str]:
        """Count the descendants of these creeps. `parents` says how many there are of each.

        A creep with no miniature is left out of a wave, so it brings none.
        """
        brought: Counter[str] = Counter()
        while parents:
            children: Counter[str] = Counter()
            for key, copies in parents.items():
                parent = self.creeps[key]
                if parent.models == 0:
                    continue
                for child in parent.children:
                    children[child] += copies
            brought.update(children)
            parents = children
        return brought

    def with_descendants(self, creeps: Iterable[str]) -> list[str]:
        """Return these ids and then those of all their descendants, each once."""
        return _reached(creeps, lambda key: self.creeps[key].children)

    def with_all_they_become(self, towers: Iterable[str]) -> list[str]:
        """Return these ids and then those of all the upgrades that they lead to, each once."""
        return _reached(towers, lambda key: self.towers[key].upgrades)


def _reached(starts: Iterable[str], links_of: Callable[[str], Iterable[str]]) -> list[str]:
    """Return these ids and all that their links lead to, each once and the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for key in found:  # The list grows as it is read.
        for link in links_of(key):
            if link not in seen:
                seen.add(link)
                found.append(link)
    return found


def _leaves_first(kind: str, link: str, links: Mapping[str, Iterable[str]]) -> list[str]:
    """Return the ids, each after all that it links to.

    Raises `BadInput` for a link to nothing, or for a circle. `kind` and `link` are the words for
    a profile and its link, such as "tower" and "upgrade".
    """
    for key, targets in links.items():
        for target in targets:
            if target not in links:
                raise BadInput(f"{link} of {key!r}: {unknown(kind, target, links)}")
    try:
        return list(TopologicalSorter(links).static_order())
    except CycleError as error:
        steps = error.args[1][::-1]  # graphlib lists them against the direction of the links
        message = f"a {kind} cannot be its own {link}: {circle(steps)}"
        raise BadLinks(message, kind=kind, key=steps[0]) from None
