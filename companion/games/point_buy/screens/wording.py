"""Profiles and statuses in a few words."""

from functools import lru_cache

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.money import Amount, in_units, written
from companion.engine.words import count, fold, times
from companion.ui.table.markers import marker_tags
from companion.ui.table.unit_card import Tag, status_tag
from companion.ui.theme import BADGES
from ..content.catalogue import ABILITIES, ICONS, TRAITS, Aura
from ..content.house import MARK
from ..content.options import counted
from ..content.profiles import CreepProfile, TowerProfile
from ..content.statuses import STATUSES
from ..rules.state import LANE, Creep, Game, HeldStatus
from ..rules.variants import flags

AURA_ICONS: dict[Aura, ft.IconData] = {
    "speed": ft.Icons.SPEED,
    "stealth": ft.Icons.VISIBILITY_OFF,
    "armour": ft.Icons.SHIELD_OUTLINED,
}
_IMMUNITIES = {status.immunity for status in STATUSES.values()}
_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")


def colour_of(game: Game, player: str) -> str:
    return _colours(game.variant.players)[sorted(game.players).index(player)]


@lru_cache(maxsize=64)
def _colours(players: tuple[str, ...]) -> list[str]:
    """A player who is named after a colour has that one."""
    names = [fold(name) for name in players]
    spare = (colour for colour in _COLOURS if colour not in names)
    return [name if name in BADGES else next(spare) for name in names]


def creep_appearance(game: Game, creep: Creep) -> Appearance:
    """In its player's colour, where each has a lane."""
    own = game.profile_of(creep).appearance
    return own.coloured(colour_of(game, game.keeper(creep.lane))) if len(game.lanes) > 1 else own


def standing(game: Game, key: str) -> str:
    player = game.players[key]
    held, lane = points(game.purses[player.purse]), game.lanes[player.lane]
    if lane.out:
        return "Out of the game"
    return f"{game.variant.counted(lane.lives)} · {held}" if len(game.lanes) > 1 else held


def flags_line(game: Game) -> str:
    places = flags.whereabouts(game, LANE)._asdict().items()
    return ", ".join(f"{n} {place}" for place, n in places if n)


def weapon_lines(profile: TowerProfile) -> list[str]:
    weapons = ((profile.weapon(key), n) for key, n in profile.carried.items())
    return [f"{times(weapon.name, n)}: {weapon.effect}" for weapon, n in weapons]


def ability_names(profile: TowerProfile) -> list[str]:
    published = [times(ABILITIES[key].name, n) for key, n in counted(profile.abilities).items()]
    return published + [f"{one.name} ({MARK})" for one in profile.statuses]


def move_words(profile: CreepProfile) -> str:
    return f"moves {distance(profile.move)}" + f" ({MARK})" * bool(profile.stated_move)


def trait_tags(profile: CreepProfile) -> tuple[Tag, ...]:
    """Leaves out those that health and move already show."""
    names = (
        {"splitting": f"Splits into {len(profile.splitting.units)}"} if profile.splitting else {}
    )
    names |= {
        key: f"Explodes {distance(profile.explosion)}" if key == "explode" else TRAITS[key].name
        for key in sorted(counted(profile.traits), key=_IMMUNITIES.__contains__)
        if key not in ("extra-health", "fast", "slow")
    }
    return tuple(Tag(name, "", picture=ICONS[key]) for key, name in names.items())


def trait_names(profile: CreepProfile) -> tuple[str, ...]:
    return tuple(tag.label for tag in trait_tags(profile))


def creep_line(profile: CreepProfile) -> str:
    brings = [f"{kind} {len(b.units)}" for kind, b in profile.broods.items() if kind != "splitting"]
    traits = [name.lower() for name in trait_names(profile)]
    return ", ".join((f"{profile.health} health", move_words(profile), *traits, *brings))


def _status_chip(game: Game, held: HeldStatus) -> Tag:
    if held.kind.counts_ticks:
        lasts = f", {count(held.turns, 'tick')}"
    elif not held.kind.is_published:
        lasts = f", {count(held.turns, 'turn')}"
    elif game.phase == "enemy":
        lasts = " this turn"
    else:
        lasts = " next turn"
    return status_tag(held.kind, lasts, str(held.turns))


def creep_tags(game: Game, creep: Creep) -> tuple[Tag, ...]:
    tags = [Tag("Has a flag", "Flag", "gold", ft.Icons.FLAG)] * creep.flag
    tags += [_status_chip(game, held) for held in creep.statuses_in_order()]
    tags += marker_tags(game, creep.id)
    if creep.path:
        tags.append(Tag(creep.path, creep.path[:6], "plain", ft.Icons.ALT_ROUTE))
    if left := creep.stock.get("summoning"):
        tags.append(Tag(f"{left} to summon", "", picture=ICONS["summoning"]))
    if left := creep.stock.get("transport"):
        tags.append(Tag(f"{left} aboard", "", picture=ICONS["transport"]))
    return (*tags, *trait_tags(game.profile_of(creep)))


def figure(amount: Amount) -> str:
    """For a big counter, where "2/3" would read as two out of three. It never rounds up.

    >>> from fractions import Fraction
    >>> figure(7), figure(Fraction(25, 2)), figure(Fraction(5, 3))
    ('7', '12½', '1.6')
    """
    exact = written(amount)
    return f"{amount * 10 // 1 / 10}" if "/" in exact else exact


def points(amount: Amount) -> str:
    return in_units(amount, "point")
