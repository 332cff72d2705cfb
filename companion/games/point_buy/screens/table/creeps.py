"""The creeps on the table: what each card shows."""

from functools import partial
from typing import cast

import flet as ft

from companion.engine.distances import distance
from companion.ui.foresight.table_odds import kill_tag
from companion.ui.reactive.live import finish, shared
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

_ARRIVED: dict[flags.Errand, Pill] = {
    "leak": Pill("−1", "life: it got through", "through", "bad"),
    "take": Pill("Flag", "it takes a flag", "takes it", "bad"),
    "steal": Pill("−1", "flag: it got away", "stolen", "bad"),
    "leave": Pill("Gone", "it leaves with no flag", "no flag", "info"),
}
_BOUND: dict[flags.Errand, tuple[str, str]] = {
    "leak": ("its move", "move"),
    "take": ("to the nearest loose flag", "to a flag"),
    "steal": ("to the exit", "to exit"),
    "leave": ("to the exit", "to exit"),
}
_EXITS: dict[flags.Errand, Toggle] = {
    "leak": Toggle("exit", "Reached the exit", "exit-door", False, "Exit"),
    "take": Toggle("exit", "Reached a flag", "flag", False, "Flag"),
    "steal": Toggle("exit", "Reached the exit", "exit-door", False, "Exit"),
    "leave": Toggle("exit", "Reached the exit", "exit-door", False, "Exit"),
}


def _harm(dealt: int, creep: Creep) -> tuple[str, str]:
    if dealt >= creep.health:
        return "kills", "kills"
    return (f"{dealt} damage", f"{dealt} dmg") if dealt else ("no damage", "0 dmg")


def _shot_pill(selection: Selection, game: Game, tower: Tower, weapon: str, creep: Creep) -> Pill:
    tower_profile, creep_profile = game.profile_of(tower), game.profile_of(creep)
    need = calculations.need(game, tower, weapon, creep)
    damage = calculations.damage(tower_profile, weapon, creep_profile, creep.auras, selection.close)
    caption, short = _harm(damage.value, creep)
    effects, brief = [], short
    if damage.value < creep.health:
        statuses = calculations.statuses_of_hit(
            tower_profile, selection.element, damage.value, game.rules
        )
        for status in statuses:
            landing = calculations.landing_of(status, creep_profile, creep)
            if landing == "landed":
                effects.append(status.verb or status.name)
            elif landing == "cancelled":
                effects.append(f"ends {status.cancels}")
    caption, short = ", ".join((caption, *effects)), ", ".join((short, *effects[:1]))
    caught = selection.caught
    if not caught:
        return Pill(f"{need.value}+", caption, short, "gold" if damage.value else "bad", brief)
    if creep.id == caught[0]:
        return Pill(f"{need.value}+", f"target: {caption}", "target", "solid")
    return _caught_pill(creep.id in caught, caption, short)


def _caught_pill(caught: bool, caption: str, short: str) -> Pill:
    return (
        Pill("Hit", caption, short, "solid")
        if caught
        else Pill("Safe", "tap if caught", "tap if hit", "plain")
    )


def _move_pill(selection: Selection, game: Game, creep: Creep) -> Pill:
    """Only text: the exit has a control of its own."""
    if creep.loses_turn:
        return Pill(distance(0), "loses its turn", "stays", "bare")
    inches, errand = distance(calculations.move(game, creep).value), flags.errand(game, creep)
    if game.phase != "enemy" or game.question:
        return Pill(inches, "next move", "next", "bare")
    if creep.id in selection.out:
        return _ARRIVED[errand]
    if creep.heading and not creep.flag:
        clock = f"{creep.heading} o'clock"
        return Pill(inches, f"move at {clock}", clock, "bare", f"at {creep.heading}")
    if game.rules.heading == "random" and not creep.flag:
        return Pill(inches, "roll d12 for direction", "roll d12", "bare", "d12")
    return Pill(inches, *_BOUND[errand], "bare")


def _toggles(
    selection: Selection, game: Game, creep: Creep, givers: auras.Bearers
) -> tuple[Toggle, ...]:
    """Only the marks that matter in this phase."""
    moving = game.phase == "enemy" and not game.question
    matter = ("armour",) if isinstance(game.question, Explosion) else ("stealth", "armour")
    toggles = [
        Toggle(aura, f"In {aura} aura", AURA_ICONS[aura], aura in creep.auras)
        for aura in auras.offered(creep, givers)
        if aura in (("speed",) if moving else matter)
    ]
    if toggles and selection.seat.forbids(
        actions.MarkAura(creep=creep.id, aura="speed", inside=True)
    ):
        return ()
    if (
        not moving
        or creep.loses_turn
        or selection.seat.forbids(actions.ReportLeaks(creeps=(creep.id,)))
    ):
        return tuple(toggles[-2:])
    if calculations.due_units(game, creep):
        toggles.append(Toggle("hold", "Skip placing units", ft.Icons.GROUP_OFF, creep.holding))
    if paths.undecided(game, creep):
        toggles.append(Toggle("path", "At the junction", ft.Icons.ALT_ROUTE, False))
    if (out := creep.id in selection.out) and selection.has_a_choice_of_flag(creep.id):
        there = creep.id in selection.at_dropped
        toggles.append(Toggle("flag", "At a dropped flag", ft.Icons.OUTLINED_FLAG, there))
    # A small card holds two. The aura gives way, since the creep's details have it too.
    return *toggles[-1:], _EXITS[flags.errand(game, creep)]._replace(on=out)


def face(selection: Selection, weapon: str | None, givers: auras.Bearers, creep_id: str) -> Face:
    game, tower = selection.game, selection.tower
    creep = game.creeps[creep_id]
    profile, tags = game.profile_of(creep), creep_tags(game, creep)
    odds = selection.device.preferences.odds
    if tower and selection.weapon and odds and game.reaches(tower, creep.lane):
        melee = game.profile_of(tower).weapon(selection.weapon).melee
        tags = (
            kill_tag(kill_odds(game, tower, creep, melee, selection.close, selection.element)),
            *tags,
        )
    side, asked = game.side(creep.lane), game.question
    if isinstance(asked, Explosion) and game.one_map(asked.lane, creep.lane):
        damage = calculations.through_armour(1, profile, creep.auras)
        pill = _caught_pill(creep_id in selection.caught, *_harm(damage.value, creep))
    elif tower and weapon and not game.reaches(tower, creep.lane):
        pill = Pill("–", "on another map", "other map", "bare")
    elif tower and weapon:
        pill = _shot_pill(selection, game, tower, weapon, creep)
    else:
        pill = _move_pill(selection, game, creep)
    return Face(
        id=creep_id,
        number=creep.number,
        name=profile.name,
        appearance=creep_appearance(game, creep),
        health=creep.health,
        most=profile.health,
        tags=(*[Tag(side[:12], side[:5])] * bool(side), *tags),
        pill=pill,
        meaning=(selection.tower_id, weapon, selection.caught[:1] == (creep_id,)),
        repeats=bool(selection.weapon) and not selection.blasting,
        marked=creep_id in selection.caught or creep_id in selection.out,
        toggles=_toggles(selection, game, creep, givers),
    )


def creep_grid(selection: Selection, room: Size) -> ft.Control:
    seat = selection.seat
    weapon, givers = shared(lambda: selection.aimed), shared(lambda: auras.bearers(seat.game))

    async def flip(creep_id: str, key: str) -> None:
        creep = seat.game.unit(creep_id)
        if key == "hold":
            await seat.play(actions.HoldBack(creep=creep_id, hold=not creep.holding))
        elif key == "exit":
            await selection.tap_exit(creep_id)
        elif key == "path":
            await finish(reach_junction(seat, creep_id))
        elif key == "flag":
            await selection.flip_dropped(creep_id)
        else:
            aura = cast(Aura, key)
            await seat.play(
                actions.MarkAura(creep=creep_id, aura=aura, inside=aura not in creep.auras)
            )

    return unit_grid(
        seat,
        room,
        lambda: {creep.number: creep.id for creep in seat.game.creeps.values()},
        lambda creep_id: face(selection, weapon(), givers(), creep_id),
        # Between turns, or behind a dialog, no finger is on its way to a card.
        lambda: (seat.game.turn, seat.game.phase, bool(seat.device.dialogs)),
        Taps(selection.tap_creep, partial(details.open_creep, seat), flip),
        "No creep is on the table.",
    )
