"""Players, profiles and statuses in a few words, and their colours and tags."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import floor

import flet as ft

from companion.defence.towers import letters
from companion.engine.content.appearance import Appearance
from companion.engine.distances import distance
from companion.engine.money import Amount, in_units, written
from companion.engine.words import count, fold, tallied, times
from companion.ui.table.markers import marker_tags
from companion.ui.table.tags import Tag, status_tag
from companion.ui.theme import BADGES
from ..content.catalogue import ABILITIES, BROODS, ICONS, TRAITS, Aura
from ..content.house import HOUSE_RULE_LABEL
from ..content.options import counted
from ..content.profiles import CreepProfile, TowerProfile
from ..content.roster import Roster
from ..content.statuses import STATUSES
from ..rules.combat.ways import Effect
from ..rules.state import LANE, Creep, Game, HeldStatus, Tower
from ..rules.variants import command, flags

AURA_ICONS: dict[Aura, ft.IconData] = {
    "speed": ft.Icons.SPEED,
    "stealth": ft.Icons.VISIBILITY_OFF,
    "armour": ft.Icons.SHIELD_OUTLINED,
}
TRAITS_SHOWN_BY_STATS = ("extra-health", "fast", "slow")  # a creep's health and move say it all
_IMMUNITIES = {status.immunity for status in STATUSES.values()}
_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")


def colour_of(game: Game, player_id: str) -> str:
    """Return the name of a player's colour."""
    place = sorted(game.players).index(player_id)
    return _colours(game.variant.players)[place]


@lru_cache(maxsize=64)
def _colours(player_names: tuple[str, ...]) -> list[str]:
    """Return a colour for each player. One who is named after a colour has that one."""
    names = [fold(name) for name in player_names]
    spare_colours = (colour for colour in _COLOURS if colour not in names)
    return [name if name in BADGES else next(spare_colours) for name in names]


def creep_appearance(game: Game, creep: Creep) -> Appearance:
    """Return how a creep looks: in its defender's colour, where each player has a lane."""
    appearance = game.profile_of(creep).appearance
    if len(game.lanes) > 1:
        return appearance.coloured(colour_of(game, game.keeper(creep.lane)))
    return appearance


def standing(game: Game, player_id: str) -> str:
    """Say what a player has: their points, and their lives if the lane is theirs alone."""
    player = game.players[player_id]
    lane = game.lanes[player.lane]
    if lane.out:
        return "Out of the game"
    purse = points(game.purses[player.purse])
    if len(game.lanes) > 1:
        return f"{game.variant.counted(lane.lives)} · {purse}"
    return purse


def flags_line(game: Game) -> str:
    """Say where the flags are, such as "2 home, 1 carried"."""
    whereabouts = flags.whereabouts(game, LANE)
    counts = {
        "home": whereabouts.home,
        "carried": whereabouts.carried,
        "dropped": whereabouts.dropped,
        "stolen": whereabouts.stolen,
    }
    return ", ".join(f"{number} {place}" for place, number in counts.items() if number)


def weapon_lines(profile: TowerProfile) -> list[str]:
    """Return a line for each weapon that the tower carries, in the order of `carried`."""
    lines = []
    for key, copies in profile.carried.items():
        weapon = profile.weapon(key)
        lines.append(f"{times(weapon.name, copies)}: {weapon.effect}")
    return lines


def ability_names(profile: TowerProfile) -> list[str]:
    """Name a tower's abilities, and then its house statuses."""
    abilities = counted(profile.abilities)
    published = [times(ABILITIES[key].name, copies) for key, copies in abilities.items()]
    return published + [f"{status.name} ({HOUSE_RULE_LABEL})" for status in profile.statuses]


def _equipment(profile: TowerProfile) -> Counter[tuple[str, str]]:
    """Count a tower's weapons, abilities and house statuses, each by its name and any stats."""
    equipment: Counter[tuple[str, str]] = Counter()
    for key, copies in profile.carried.items():
        weapon = profile.weapon(key)
        equipment[weapon.name, weapon.effect] += copies
    for key, copies in counted(profile.abilities).items():
        equipment[ABILITIES[key].name, ""] += copies
    for status in profile.statuses:
        equipment[f"{status.name} ({HOUSE_RULE_LABEL})", ""] += 1
    return equipment


def upgrade_lines(before: TowerProfile, after: TowerProfile) -> list[str]:
    """Return a line for each thing that a tower gains, loses or keeps by an upgrade."""
    old = _equipment(before)
    new = _equipment(after)
    lines = []
    for verb, equipment in (("Gains", new - old), ("Loses", old - new), ("Keeps", old & new)):
        for (name, stats), copies in equipment.items():
            line = f"{verb} {times(name, copies)}"
            lines.append(f"{line}: {stats}" if stats else line)
    return lines


def ability_effects(profile: TowerProfile) -> list[str]:
    """Return a line that explains each of a tower's abilities and house statuses."""
    lines = []
    for key, copies in counted(profile.abilities).items():
        lines.append(f"{times(ABILITIES[key].name, copies)}: {ABILITIES[key].effect}")
    return lines + [f"{status.name}: {status.effect}" for status in profile.statuses]


def trait_effects(profile: CreepProfile, roster: Roster) -> list[str]:
    """Return a line that explains each trait that a creep's stats do not, and each brood."""
    lines = []
    for key in counted(profile.traits):
        if key not in TRAITS_SHOWN_BY_STATS:
            lines.append(f"{TRAITS[key].name}: {TRAITS[key].effect}")
    return lines + [f"{line}." for line in brood_lines(profile, roster)]


def move_words(profile: CreepProfile) -> str:
    """Say how far a creep moves, and whether that is a house rule."""
    if profile.stated_move:
        return f"moves {distance(profile.move)} ({HOUSE_RULE_LABEL})"
    return f"moves {distance(profile.move)}"


def trait_tags(profile: CreepProfile) -> tuple[Tag, ...]:
    """Return a tag for each trait that health and move do not show, with immunities last."""
    labels = {}
    if profile.splitting:
        labels["splitting"] = f"Splits into {len(profile.splitting.units)}"
    for key in sorted(counted(profile.traits), key=lambda trait: trait in _IMMUNITIES):
        if key == "explode":
            labels[key] = f"Explodes {distance(profile.explosion)}"
        elif key not in TRAITS_SHOWN_BY_STATS:
            labels[key] = TRAITS[key].name
    # An immunity has no picture, since that alone would pass for a status that the creep has.
    return tuple(
        Tag(label, short="", picture=None if key in _IMMUNITIES else ICONS[key])
        for key, label in labels.items()
    )


def trait_names(profile: CreepProfile) -> tuple[str, ...]:
    return tuple(tag.label for tag in trait_tags(profile))


def brood_lines(profile: CreepProfile, roster: Roster) -> list[str]:
    """Return a line for each way in which a creep brings others, who are looked up in `roster`."""
    lines = []
    for kind, brood in profile.broods.items():
        units = tallied(roster.creeps[key].name for key in brood.units)
        if kind == "splitting":
            lines.append(f"{BROODS[kind].name}: {units}")
        else:
            lines.append(f"{BROODS[kind].name}: {units}, {brood.rate} a turn")
    return lines


def creep_line(profile: CreepProfile) -> str:
    """Describe a creep in one line: its health, move, traits and children."""
    facts = [f"{profile.health} health", move_words(profile)]
    facts += [name.lower() for name in trait_names(profile)]
    for kind, brood in profile.broods.items():
        if kind != "splitting":  # which is among the traits
            facts.append(f"{kind} {len(brood.units)}")
    return ", ".join(facts)


def _status_tag(game: Game, status: HeldStatus) -> Tag:
    if status.kind.counts_ticks or not status.kind.is_published:
        duration = f", {count(status.turns, 'turn')}"
    elif game.phase == "enemy":
        duration = " this turn"
    else:
        duration = " next turn"
    return status_tag(status.kind, duration, str(status.turns))


def creep_tags(game: Game, creep: Creep) -> tuple[Tag, ...]:
    """Return the tags of a creep on the table: what has happened to it, and then its traits."""
    tags = []
    if creep.flag:
        tags.append(Tag("Has a flag", short="Flag", tone="gold", picture=ft.Icons.FLAG))
    tags += [_status_tag(game, status) for status in creep.statuses_in_order()]
    tags += marker_tags(game, creep.id)
    if creep.path:
        tags.append(Tag(creep.path, short=creep.path[:6], tone="plain", picture=ft.Icons.ALT_ROUTE))
    if to_summon := creep.stock.get("summoning"):
        tags.append(Tag(f"{to_summon} to summon", short="", picture=ICONS["summoning"]))
    if aboard := creep.stock.get("transport"):
        tags.append(Tag(f"{aboard} aboard", short="", picture=ICONS["transport"]))
    tags += trait_tags(game.profile_of(creep))
    return tuple(tags)


def tower_title(game: Game, tower: Tower) -> str:
    """Return a tower's letter and name, such as "B: Archer"."""
    return f"{letters(game.towers)[tower.id]}: {tower.name}"


def effect_words(effect: Effect) -> tuple[str, ...]:
    """Say what a hit does, in several ways, the longest first."""
    if effect.kills:
        return ("kills",)
    statuses = [status.verb or status.name for status in effect.landed]
    statuses += [f"ends {status.cancels}" for status in effect.cancelled]
    if not effect.damage and not statuses:
        return "no damage", "0 dmg"
    if not effect.damage:
        return ", ".join(["no damage", *statuses]), ", ".join(statuses), statuses[0]
    in_full = ", ".join([f"{effect.damage} damage", *statuses])
    if not statuses:
        return in_full, f"{effect.damage} dmg"
    return (
        in_full,
        f"{effect.damage} dmg, {statuses[0]}",
        f"{effect.damage}, {statuses[0]}",
        f"{effect.damage} dmg+",
    )


def figure(amount: Amount) -> str:
    """Write an amount for a big counter, where "2/3" would read as two out of three.

    A fraction that has no character of its own becomes a decimal, and is never rounded up.

    >>> from fractions import Fraction
    >>> figure(7), figure(Fraction(25, 2)), figure(Fraction(5, 3))
    ('7', '12½', '1.6')
    """
    exact = written(amount)
    if "/" not in exact:
        return exact
    whole_tenths = floor(amount * 10)
    return str(whole_tenths / 10)


def points_picked(game: Game, wave: Sequence[str]) -> str:
    """Say how much of its allowance a commander's wave uses, such as "5 of 6 points"."""
    assert game.power is not None
    return f"{command.worth(game, wave)} of {count(game.power, 'point')}"


def points(amount: Amount) -> str:
    return in_units(amount, "point")
