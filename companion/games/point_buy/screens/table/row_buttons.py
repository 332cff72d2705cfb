"""The buttons in a creep's row, for all that people alone know about its move.

Once the enemy's half has closed, a report made here is put right as if it had come in time.
"""

from functools import partial
from typing import cast

import flet as ft

from companion.engine.distances import distance
from companion.engine.errors import Refused
from companion.ui.reactive.live import each
from companion.ui.table.sheet.model import Toggle
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, flow, in_rows
from ...content.catalogue import CREEP_STUN_NEED, Aura
from ...rules import actions, calculations
from ...rules.combat import auras
from ...rules.state import Creep, Explosion, Tower
from ...rules.turns import why_not_leak
from ...rules.variants import flags, paths
from ..wording import tower_title
from .junction import reach_junction
from .late import LATE_MENU_ITEM, open_late_reports
from .selection import Selection

_MOST_IN_A_NARROW_ROW = 2
_MOST_IN_A_WIDE_ROW = 4
_CROWD = 10  # with more creeps than this, a tablet's rows stand side by side


def _aura_toggles(selection: Selection, creep: Creep) -> list[Toggle]:
    offered = auras.offered(creep, selection.bearers)
    if isinstance(selection.game.question, Explosion):
        offered = tuple(aura for aura in offered if aura == "armour")
    if not offered:
        return []
    if selection.seat.forbids(actions.MarkAura(creep=creep.id, aura=offered[0], inside=True)):
        return []
    return [
        Toggle(aura, f"In {aura} aura", f"In\xa0aura: {aura}", on=aura in creep.auras)
        for aura in offered
    ]


def _may_have_stunned(selection: Selection, creep: Creep) -> bool:
    """Return whether the players roll a stun for this creep in this turn, or may have."""
    game = selection.game
    if game.app_dice or not game.towers or not game.profile_of(creep).stun_ranges:
        return False
    return game.phase == "defender" or not creep.loses_turn


def _toggles(selection: Selection, creep: Creep) -> list[Toggle]:
    """Return all of a creep's buttons. Those that come and go are first, so that no other moves."""
    game = selection.game
    in_auras = _aura_toggles(selection, creep)
    is_placed = creep.id in game.creeps
    if game.question or not is_placed:
        return in_auras
    if selection.seat.forbids(actions.ReportLeaks(creeps=(creep.id,))):
        return in_auras

    toggles = []
    has_arrived = creep.id in selection.arrived
    if has_arrived and flags.has_a_choice(game, creep):
        at_dropped = creep.id in selection.at_dropped
        toggles.append(Toggle("flag", "At a dropped flag", "Dropped flag", on=at_dropped))
    if game.phase == "enemy" and calculations.due_units(game, creep):
        words = "Skip summon" if "summoning" in creep.stock else "Skip unload"
        toggles.append(Toggle("hold", "Skip placing units", words, on=creep.holding))
    if paths.undecided(game, creep):
        toggles.append(Toggle("path", "At the junction", "At the junction", on=False))
    toggles += in_auras
    if _may_have_stunned(selection, creep):
        has_stunned = creep.id in selection.stunners
        toggles.append(Toggle("stun", "Stunned a tower", "Stunned a\xa0tower", on=has_stunned))
    if flags.errand(game, creep) == "take":
        toggles.append(Toggle("exit", "Reached a flag", "At a flag", on=has_arrived))
    else:
        toggles.append(Toggle("exit", "Got through", "Got through", on=has_arrived))
    return toggles


def that_fit(selection: Selection, creep: Creep) -> tuple[Toggle, ...]:
    """Return the buttons of a creep's row. If they are too many, the first opens a list of all."""
    toggles = _toggles(selection, creep)
    # Those that have left in this turn still count, so that no button moves when one dies.
    is_crowded = len(selection.creeps) + len(selection.game.freed) > _CROWD
    is_narrow = selection.device.is_small or is_crowded
    most = _MOST_IN_A_NARROW_ROW if is_narrow else _MOST_IN_A_WIDE_ROW
    if len(toggles) <= most:
        return tuple(toggles)
    return Toggle("more", "More", "More", on=False), *toggles[1 - most :]


async def tap(selection: Selection, creep_id: str, key: str) -> None:
    creep = selection.creep(creep_id)
    if key == "more":
        _open_all(selection, creep)
    elif key == "exit":
        await _report_arrival(selection, creep)
    elif key == "flag":
        await selection.flip_dropped(creep_id)
    elif key == "hold":
        await selection.report_move(actions.HoldBack(creep=creep_id, hold=not creep.holding))
    elif key == "path":
        await reach_junction(selection, creep_id)
    elif key == "stun":
        _ask_which_tower(selection, creep)
    else:
        await _flip_aura(selection, creep, cast(Aura, key))


async def _report_arrival(selection: Selection, creep: Creep) -> None:
    game = selection.game
    if game.phase == "enemy":
        if reason := why_not_leak(game, creep):
            raise Refused(f"{reason} For an earlier turn, choose {LATE_MENU_ITEM} in the menu.")
        await selection.flip_arrived(creep.id)
    elif flags.has_a_choice(game, creep):
        open_late_reports(selection)
    else:
        await selection.report_move(actions.ReportLeaks(creeps=(creep.id,)))


async def _flip_aura(selection: Selection, creep: Creep, aura: Aura) -> None:
    if creep.id not in selection.game.creeps:  # it is placed only as the enemy's half closes
        await selection.send(actions.EndEnemyTurn())
    inside = aura not in creep.auras
    await selection.send(actions.MarkAura(creep=creep.id, aura=aura, inside=inside))


def _while_in_this_turn(selection: Selection, creep: Creep) -> partial[bool]:
    """Return a test of whether it is still this moment, with this creep on the sheet."""
    open_game = selection.seat.open_game

    def holds(moment: object) -> bool:
        return open_game.moment == moment and creep.id in selection.creeps

    return partial(holds, open_game.moment)


def _open_all(selection: Selection, creep: Creep) -> None:
    """Open a list of all a creep's buttons, with their names."""

    def by_key() -> dict[tuple[str, str], Toggle]:
        toggles = _toggles(selection, selection.creep(creep.id))
        return {(one.key, one.name): one for one in toggles}

    def draw(key_and_name: tuple[str, str]) -> ft.Control:
        key, name = key_and_name
        flip = partial(tap, selection, creep.id, key)
        return toggle(name, lambda: by_key()[key_and_name].on, flip)

    selection.ask(
        selection.game.called(creep),
        lambda: each(flow(gap=6), lambda: list(by_key()), draw),
        while_=_while_in_this_turn(selection, creep),
    )


def _ask_which_tower(selection: Selection, creep: Creep) -> None:
    """Ask which tower a creep's stun hit. Choosing a marked one unmarks it."""
    game = selection.game

    async def choose(tower_id: str) -> None:
        selection.device.close()
        if selection.game.phase == "enemy":
            await selection.flip_stun(tower_id, by=creep.id)
        else:
            await selection.report_move(actions.EndEnemyTurn(stunned=(tower_id,)))

    def tower_button(tower: Tower) -> ft.Control:
        is_marked = tower.id in selection.stunned
        return button(
            tower_title(game, tower),
            partial(choose, tower.id),
            "solid" if is_marked else "plain",
            selected=is_marked,
            size=16,
            expand=True,
        )

    def content() -> ft.Control:
        reach = distance(max(game.profile_of(creep).stun_ranges))
        towers = [tower for tower in game.towers_in_order() if game.reaches(tower, creep.lane)]
        return column(
            note(f"On {CREEP_STUN_NEED}+ it stuns the nearest tower within {reach}.", size=15),
            *in_rows([tower_button(tower) for tower in towers], across=2),
        )

    title = f"Which tower did {game.called(creep)} stun?"
    selection.ask(title, content, while_=_while_in_this_turn(selection, creep))
