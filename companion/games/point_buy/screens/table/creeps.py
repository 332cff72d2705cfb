"""The creeps on the table: what each card shows, and what its toggles do.

A card's "pill" is its one large figure with a caption. It shows what the players need now: the
roll and damage of the selected weapon, whether a blast or an explosion catches the creep, or else
how far it moves. Each text comes in a full and a short form, and the card uses the one that fits.
"""

from functools import partial
from typing import NamedTuple, cast

import flet as ft

from companion.engine.distances import distance
from companion.ui.foresight.table_odds import kill_tag
from companion.ui.reactive.live import shared
from companion.ui.table.unit_card import Face, Pill, Size, Tag, Taps, Toggle
from companion.ui.table.unit_grid import unit_grid
from ...content.catalogue import Aura
from ...foresight.odds import kill_odds
from ...rules import actions, calculations
from ...rules.combat import auras
from ...rules.state import Creep, Explosion, Game, Tower
from ...rules.variants import flags, paths
from ..wording import AURA_ICONS, creep_appearance, creep_tags
from . import details
from .junction import reach_junction
from .selection import Selection


class _Caption(NamedTuple):
    full: str
    short: str


_ARRIVED_PILLS: dict[flags.Errand, Pill] = {
    "leak": Pill("−1", "life: it got through", "through", "bad"),
    "take": Pill("Flag", "it takes a flag", "takes it", "bad"),
    "steal": Pill("−1", "flag: it got away", "stolen", "bad"),
    "leave": Pill("Gone", "it leaves with no flag", "no flag", "info"),
}
_DESTINATIONS: dict[flags.Errand, _Caption] = {
    "leak": _Caption("its move", "move"),
    "take": _Caption("to the nearest loose flag", "to a flag"),
    "steal": _Caption("to the exit", "to exit"),
    "leave": _Caption("to the exit", "to exit"),
}


def _harm(damage: int, creep: Creep) -> _Caption:
    if damage >= creep.health:
        return _Caption("kills", "kills")
    if not damage:
        return _Caption("no damage", "0 dmg")
    return _Caption(f"{damage} damage", f"{damage} dmg")


def _side_effects(selection: Selection, tower: Tower, creep: Creep, damage: int) -> list[str]:
    """Name what a hit would do to the creep's statuses. A hit that kills does nothing to them."""
    if damage >= creep.health:
        return []
    game = selection.game
    creep_profile = game.profile_of(creep)
    statuses = calculations.statuses_of_hit(
        game.profile_of(tower), selection.element, damage, game.rules
    )
    effects = []
    for status in statuses:
        landing = calculations.landing_of(status, creep_profile, creep)
        if landing == "landed":
            effects.append(status.verb or status.name)
        elif landing == "cancelled":
            effects.append(f"ends {status.cancels}")
    return effects


def _shot_pill(selection: Selection, tower: Tower, weapon: str, creep: Creep) -> Pill:
    """Return the pill that says what the weapon needs to hit the creep, and what a hit does."""
    game = selection.game
    roll = f"{calculations.need(game, tower, weapon, creep).value}+"
    damage = calculations.damage(
        game.profile_of(tower), weapon, game.profile_of(creep), creep.auras, selection.close
    ).value
    harm = _harm(damage, creep)
    effects = _side_effects(selection, tower, creep, damage)
    outcome = _Caption(
        full=", ".join([harm.full, *effects]), short=", ".join([harm.short, *effects[:1]])
    )
    under_blast = selection.caught
    if not under_blast:
        return Pill(roll, outcome.full, outcome.short, "gold" if damage else "bad", harm.short)
    if creep.id == under_blast[0]:
        return Pill(roll, f"target: {outcome.full}", "target", "solid")
    return _caught_pill(outcome, caught=creep.id in under_blast)


def _caught_pill(outcome: _Caption, caught: bool) -> Pill:
    if caught:
        return Pill("Hit", outcome.full, outcome.short, "solid")
    return Pill("Safe", "tap if caught", "tap if hit", "plain")


def _move_pill(selection: Selection, creep: Creep) -> Pill:
    """Return the pill that says how the creep moves. It is only text: the exit has a toggle."""
    game = selection.game
    if creep.loses_turn:
        return Pill(distance(0), "loses its turn", "stays", "bare")
    move = distance(calculations.move(game, creep).value)
    if game.phase != "enemy" or game.question:
        return Pill(move, "next move", "next", "bare")
    errand = flags.errand(game, creep)
    if creep.id in selection.arrived:
        return _ARRIVED_PILLS[errand]
    if creep.heading and not creep.flag:
        clock = f"{creep.heading} o'clock"
        return Pill(move, f"move at {clock}", clock, "bare", brief=f"at {creep.heading}")
    if game.rules.heading == "random" and not creep.flag:
        return Pill(move, "roll d12 for direction", "roll d12", "bare", brief="d12")
    destination = _DESTINATIONS[errand]
    return Pill(move, destination.full, destination.short, "bare")


def _pill(selection: Selection, weapon: str | None, creep: Creep) -> Pill:
    game = selection.game
    question = game.question
    if isinstance(question, Explosion) and game.one_map(question.lane, creep.lane):
        damage = calculations.through_armour(1, game.profile_of(creep), creep.auras)
        return _caught_pill(_harm(damage.value, creep), caught=creep.id in selection.caught)
    tower = selection.tower
    if not tower or not weapon:
        return _move_pill(selection, creep)
    if not game.reaches(tower, creep.lane):
        return Pill("–", "on another map", "other map", "bare")
    return _shot_pill(selection, tower, weapon, creep)


def _auras_that_matter(game: Game) -> tuple[Aura, ...]:
    """Return the auras that bear on what is being done now: moving, exploding or shooting."""
    if game.phase == "enemy" and not game.question:
        return ("speed",)
    if isinstance(game.question, Explosion):
        return ("armour",)
    return ("stealth", "armour")


def _toggles(selection: Selection, creep: Creep, bearers: auras.Bearers) -> tuple[Toggle, ...]:
    """Return the card's toggles: only those that matter in this phase, and two at most."""
    seat = selection.seat
    game = selection.game
    relevant = _auras_that_matter(game)
    toggles = [
        Toggle(aura, f"In {aura} aura", AURA_ICONS[aura], on=aura in creep.auras)
        for aura in auras.offered(creep, bearers)
        if aura in relevant
    ]
    if toggles and seat.forbids(actions.MarkAura(creep=creep.id, aura="speed", inside=True)):
        return ()
    is_moving = game.phase == "enemy" and not game.question and not creep.loses_turn
    if not is_moving or seat.forbids(actions.ReportLeaks(creeps=(creep.id,))):
        return tuple(toggles[-2:])

    if calculations.due_units(game, creep):
        toggles.append(Toggle("hold", "Skip placing units", ft.Icons.GROUP_OFF, on=creep.holding))
    if paths.undecided(game, creep):
        toggles.append(Toggle("path", "At the junction", ft.Icons.ALT_ROUTE, on=False))
    has_arrived = creep.id in selection.arrived
    if has_arrived and selection.has_a_choice_of_flag(creep.id):
        at_dropped = creep.id in selection.at_dropped
        toggles.append(Toggle("flag", "At a dropped flag", ft.Icons.OUTLINED_FLAG, on=at_dropped))
    if flags.errand(game, creep) == "take":
        arrival = Toggle("exit", "Reached a flag", "flag", on=has_arrived, word="Flag")
    else:
        arrival = Toggle("exit", "Reached the exit", "exit-door", on=has_arrived, word="Exit")
    # A small card holds two. The aura gives way, since the creep's details have it too.
    return (*toggles[-1:], arrival)


def _tags(selection: Selection, creep: Creep) -> tuple[Tag, ...]:
    """Return the creep's tags, after whose side it is on and the odds of killing it."""
    game = selection.game
    tags = []
    if side := game.side(creep.lane):
        tags.append(Tag(side[:12], short=side[:5]))
    tower = selection.tower
    if tower and selection.device.preferences.odds:
        weapon = selection.weapon_stats
        if weapon and game.reaches(tower, creep.lane):
            odds = kill_odds(game, tower, creep, weapon.melee, selection.close, selection.element)
            tags.append(kill_tag(odds))
    return (*tags, *creep_tags(game, creep))


def face(selection: Selection, weapon: str | None, bearers: auras.Bearers, creep_id: str) -> Face:
    """Return all that a creep's card shows. `weapon` is the one whose rolls are on show, if any."""
    game = selection.game
    creep = game.creeps[creep_id]
    profile = game.profile_of(creep)
    caught = selection.caught
    is_first_caught = bool(caught) and caught[0] == creep_id
    return Face(
        id=creep_id,
        number=creep.number,
        name=profile.name,
        appearance=creep_appearance(game, creep),
        health=creep.health,
        most=profile.health,
        tags=_tags(selection, creep),
        pill=_pill(selection, weapon, creep),
        # What decides the effect of a tap. The tap guard notices when it changes.
        meaning=(selection.tower_id, weapon, is_first_caught),
        repeats=bool(selection.weapon) and not selection.blasting,
        marked=creep_id in caught or creep_id in selection.arrived,
        toggles=_toggles(selection, creep, bearers),
    )


async def _flip_toggle(selection: Selection, creep_id: str, toggle_key: str) -> None:
    seat = selection.seat
    creep = seat.game.unit(creep_id)
    if toggle_key == "hold":
        await seat.play(actions.HoldBack(creep=creep_id, hold=not creep.holding))
    elif toggle_key == "exit":
        await selection.tap_exit(creep_id)
    elif toggle_key == "path":
        await reach_junction(seat, creep_id)
    elif toggle_key == "flag":
        await selection.flip_dropped(creep_id)
    else:
        aura = cast(Aura, toggle_key)
        await seat.play(actions.MarkAura(creep=creep_id, aura=aura, inside=aura not in creep.auras))


def creep_grid(selection: Selection, room: Size) -> ft.Control:
    seat = selection.seat
    weapon = shared(lambda: selection.aimed)
    bearers = shared(lambda: auras.bearers(seat.game))
    return unit_grid(
        seat,
        room,
        lambda: {creep.number: creep.id for creep in seat.game.creeps.values()},
        lambda creep_id: face(selection, weapon(), bearers(), creep_id),
        # Between turns, or behind a dialog, no finger is on its way to a card.
        lambda: (seat.game.turn, seat.game.phase, bool(seat.device.dialogs)),
        Taps(
            selection.tap_creep, partial(details.open_creep, seat), partial(_flip_toggle, selection)
        ),
        "No creep is on the table.",
    )
