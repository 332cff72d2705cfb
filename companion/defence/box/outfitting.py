"""What My miniatures asks of a tower defence, to turn a miniature into a profile."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from companion.engine.content.miniatures import Miniature, MiniatureProfile, ReferringProfile
from companion.engine.definition import Pack


@dataclass(frozen=True, kw_only=True)
class Outfitting(Generic[Pack]):
    """One game's way with roles and gear. Each pack here is its collection of My miniatures."""

    # Returns a profile with the stats of a miniature's role and gear. It must have a role.
    profile: Callable[[Miniature], MiniatureProfile]
    # Returns what a player should know of how a miniature's gear plays, as whole sentences.
    remarks: Callable[[Pack, ReferringProfile], list[str]]
    # Takes the pack before a change, if there was one, and after it. Returns the latter, with the
    # links that gear brings kept in step, or the very same object if they are so already.
    settled: Callable[[Pack | None, Pack], Pack] = lambda _before, after: after
    # Returns a sentence for each thing of the player's own, stats apart, that a miniature would
    # lose if it were given this gear.
    losses: Callable[[Pack, ReferringProfile, tuple[str, ...]], list[str]] = lambda *_: []
