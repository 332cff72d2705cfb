"""Whether a scenario is still the one that was rated.

A rating holds a digest of everything that it rests on: the scenario's settings, its map, and the
profiles that can come into play. Wherever a rating is shown, the digest is worked out again and
compared. So no edit has to know about ratings, and undoing an edit brings the rating back.

Names, portraits, ids and the order of profiles are left out of the digest, because they do not
change a game, and because importing a pack may alter them. So are fields at their defaults, so
that a field which a later version adds does not void every rating.

A rating that is not `on_map` was measured on a straight lane. Its digest has no map in it, except
for the rows of a Four-Phase map, which gave the lane its length.
"""

import hashlib
import json
from collections.abc import Collection, Iterable
from graphlib import TopologicalSorter
from typing import Any, TypeVar

from companion.defence.maps.layouts import is_usual
from companion.defence.maps.rows import rows_of
from companion.defence.scenario import Rating, WaveScenario
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.model import Frozen
from companion.engine.odds import percent

# The fields that do not bear on play, at any depth: `_LOOKS` in a profile, `_LABELS` in a scenario.
_LOOKS = frozenset(
    {"name", "icon", "colour", "photo", "note", "scale", "weapon_names"}
    | {"miniature", "role", "gear", "played_by"}  # what My miniatures knows of it
)
_LABELS = frozenset(
    {"name", "description", "difficulty", "rating", "app_dice", "wave_names", "surprise"}
    | {"heroes"}  # `_settings` puts back what counts of them
)

_ON_A_LANE = "That was on a straight lane, not on its map."

Rated = TypeVar("Rated", bound=WaveScenario)


def basis(pack: BasePack, scenario: BaseScenario) -> str:
    """Return a digest of all that decides how hard the scenario is."""
    return _digest(_settings(pack, scenario))


def _lane_basis(pack: BasePack, scenario: WaveScenario) -> str:
    """Return the digest that a rating from a straight lane has, if the scenario is unchanged."""
    settings = _settings(pack, scenario)
    if scenario.map and (rows := rows_of(scenario.map)):
        del settings["map"]
        settings["terrain"] = {"rows": rows}
    elif scenario.map and is_usual(scenario.map):
        del settings["map"]  # it is what a scenario with no map is played on
    return _digest(settings)


def _settings(pack: BasePack, scenario: BaseScenario) -> dict[str, Any]:
    """Return the scenario's fields that bear on play, with digests in place of profiles' ids."""
    scenario = scenario.pinned(pack)
    for kind in pack.kinds:
        digests = _profile_digests(pack, kind, scenario.ids_listed(kind))
        chosen = tuple(sorted(digests[key] for key in scenario.chosen(pack, kind)))
        scenario = scenario.relinked(kind, digests).replace(**{kind: chosen})
    settings = _fields(scenario, _LABELS)
    if isinstance(scenario, WaveScenario) and (heroes := scenario.heroes_by_seat()):
        # Only what stands on the table counts: no name, no kills, and no hero that waits.
        settings["heroes"] = {
            seat: [hero.profile, hero.level, hero.xp] for seat, hero in heroes.items()
        }
    return settings


def rated(pack: BasePack, scenario: Rated, win_rate: float, games: int) -> Rated:
    """Return the scenario with the rating that was measured on its map, which it must have."""
    if not scenario.map:
        raise ValueError("a rating belongs to a scenario on its map")
    rating = Rating(win_rate=win_rate, games=games, basis=basis(pack, scenario), on_map=True)
    return scenario.replace(rating=rating)


def rating_holds(pack: BasePack, scenario: BaseScenario) -> bool:
    """Return whether the scenario has a rating, and is unchanged since that was measured."""
    if not isinstance(scenario, WaveScenario) or not scenario.rating:
        return False
    return scenario.rating.basis == _basis_for(scenario.rating, pack, scenario)


def with_rating_moved_to(pack: BasePack, scenario: Rated) -> Rated:
    """Return the scenario with its rating resting on this pack.

    The caller must know that it plays the same there as with the pack that it was measured with.
    """
    if not scenario.rating:
        return scenario
    digest = _basis_for(scenario.rating, pack, scenario)
    return scenario.replace(rating=scenario.rating.replace(basis=digest))


def _basis_for(rating: Rating, pack: BasePack, scenario: WaveScenario) -> str:
    return basis(pack, scenario) if rating.on_map else _lane_basis(pack, scenario)


def is_rated_on_map(pack: BasePack, scenario: WaveScenario) -> bool:
    """Return whether the scenario has a rating that holds, and was measured on its map."""
    return bool(scenario.rating and scenario.rating.on_map) and rating_holds(pack, scenario)


def rating_line(pack: BasePack, scenario: BaseScenario) -> str:
    """Say how the scenario was rated, or why that is void. Say nothing if it was never measured."""
    rating = rating_of(scenario)
    if not rating:
        return ""
    won = percent(rating.win_rate)
    if not rating.basis:
        return f"Unrated. It may have changed since it was measured at {won}. {_ON_A_LANE}"
    if not rating_holds(pack, scenario):
        # This is as long as the sentence below, so the screen does not jump when an edit voids it.
        return "Unrated. It has changed since the automatic player tried it."
    measured = f"The automatic player won {won} of {rating.games} simulated games."
    if not rating.on_map:
        measured = f"{measured} {_ON_A_LANE}"
    return f"{scenario.difficulty.capitalize()}. {measured}" if scenario.difficulty else measured


def unmeasured_line(scenario: BaseScenario) -> str:
    """Say what a user's own scenario's difficulty is worth, if no rating stands behind it."""
    if not isinstance(scenario, WaveScenario) or scenario.rating or not scenario.difficulty:
        return ""
    level = scenario.difficulty.capitalize()
    return f"{level}, by its author's judgement or on a straight lane. Not measured on its map."


def rating_of(scenario: BaseScenario) -> Rating | None:
    """Return what was measured of the scenario, whether or not that still holds."""
    return scenario.rating if isinstance(scenario, WaveScenario) else None


def _profile_digests(pack: BasePack, kind: str, keys: Iterable[str]) -> dict[str, str]:
    """Return a digest, by id, of these profiles and of the upgrades or children that they name."""
    profiles = pack.of(kind)
    links: dict[str, list[str]] = {}
    unvisited = list(keys)
    while unvisited:
        key = unvisited.pop()
        if key not in links:
            links[key] = list(profiles[key].links)
            unvisited += links[key]
    digests: dict[str, str] = {}
    for key in TopologicalSorter(links).static_order():
        digests[key] = _digest(_fields(profiles[key].relinked(digests), _LOOKS))
    return digests


def _fields(model: Frozen, ignored: Collection[str]) -> dict[str, Any]:
    dumped = model.model_dump(mode="json", exclude_defaults=True)
    fields: dict[str, Any] = _essentials(dumped, ignored)
    return fields


def _digest(fields: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]


def _essentials(value: Any, ignored: Collection[str]) -> Any:
    """Return dumped fields without the ignored ones, and with players counted, not named."""
    if isinstance(value, list):
        return [_essentials(item, ignored) for item in value]
    if not isinstance(value, dict):
        return value
    essentials: dict[str, Any] = {}
    for field, inner in value.items():
        if field == "players":
            if len(inner) > 1:  # one is the default, under any name
                essentials[field] = len(inner)
        elif field not in ignored:
            remainder = _essentials(inner, ignored)
            if remainder != {}:
                essentials[field] = remainder
    return essentials
