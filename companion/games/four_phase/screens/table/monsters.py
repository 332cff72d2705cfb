"""The monsters on the table: what each card shows."""

from functools import partial
from typing import NamedTuple, cast

import flet as ft

from companion.engine.distances import distance
from companion.engine.words import at_most
from companion.ui.foresight.table_odds import kill_tag
from companion.ui.reactive.live import shared
from companion.ui.table.unit_card import Face, Pill, Size, Taps, Toggle
from companion.ui.table.unit_grid import unit_grid
from companion.ui.theme import Tone
from ...content.effects import STATUSES
from ...content.profiles import Arms, EffectKind
from ...foresight.odds import kill_odds
from ...rules import attacks, calculations, monsters
from ...rules.state import Building, Game, Monster
from ..wording import monster_tags
from . import details
from .selection import Mode, Selection


class Aim(NamedTuple):
    """What is the same for every card."""

    mode: Mode
    building: Building | None
    arms: Arms | None
    splash: bool


def _aim(selection: Selection) -> Aim:
    game = selection.game
    if asked := game.question:
        tower = game.building(asked.tower)
        return Aim("splash", tower, game.arms(tower), True)
    return Aim(selection.mode, selection.building, selection.arms, selection.splashing)


def _move_pill(game: Game, monster: Monster, out: bool) -> Pill:
    """Only text: the exit has a control of its own."""
    inches, moving = calculations.move(game, monster), game.step == "movement"
    if out:
        return Pill("−1", "life: it got out", "got out", "bad")
    if moving and "knock-down" in monster.markers:
        # It fell during this step, so what matters is the move that it is going to lose.
        return Pill(distance(0), "its next move", "next", "bare")
    if not inches:
        words = ("stands up, no move", "stands") if moving else ("loses its next move", "stays")
        return Pill(distance(0), *words, "bare")
    return Pill(
        distance(inches), *(("its move", "move") if moving else ("next move", "next")), "bare"
    )


def _attack_pill(game: Game, aim: Aim, monster: Monster, marked: bool) -> Pill:
    assert aim.arms and aim.building
    hit, wound = calculations.strike(game.rules, aim.arms, game.profile_of(monster), aim.splash)
    if aim.mode == "splash":
        target = bool(game.question and game.question.target.id == monster.id)
        marked, barred = marked or (target and game.rules.splash == "all"), target
    elif aim.mode == "report":
        why_not = attacks.why_not_splash if aim.splash else attacks.why_not_wound
        barred = bool(why_not(game, aim.building, monster))
    else:
        barred = bool(attacks.why_not_attack(game, aim.building, monster))
    tone: Tone = "solid" if marked else "plain" if barred else "gold"
    if not hit:
        return Pill(f"{wound.need}+", "to wound", "wound", tone)
    words = ("splash: hit, wound", "splash") if aim.splash else ("to hit, to wound", "hit/wound")
    return Pill(f"{hit.need}+ {wound.need}+", *words, tone)


def _pill(game: Game, aim: Aim, monster: Monster, marked: bool, out: bool) -> Pill:
    if aim.arms:
        return _attack_pill(game, aim, monster, marked)
    if aim.mode == "gate" and aim.building:
        roll = calculations.against_gate(game, monster, aim.building)
        tone: Tone = "plain" if monsters.why_not_attack_gate(game, monster) else "bad"
        return Pill(f"{roll.need}+", "to wound the gate", "at gate", tone)
    if aim.mode == "poison" and "poison" in monster.markers:
        roll, tone = calculations.poison(game, monster), "plain" if monster.acted else "good"
        return Pill(f"{roll.need}+", "poison wounds", "poison", tone)
    if aim.mode == "resist" and calculations.to_shake_off(game, monster):
        resistance = game.profile_of(monster).resistance
        return Pill(at_most(resistance), "shakes it off", "resists", "info")
    return _move_pill(game, monster, out)


def _toggles(game: Game, aim: Aim, monster: Monster) -> tuple[Toggle, ...]:
    """Real dice only: an effect that landed, or which of two ended."""
    if aim.mode == "report" and aim.arms and aim.arms.effect:
        kind = aim.arms.effect.kind
        there = calculations.outdone(monster, aim.arms)
        return (
            Toggle(
                kind,
                f"{STATUSES[kind].name} lands",
                STATUSES[kind].icon,
                there,
            ),
        )
    due = (
        calculations.to_shake_off(game, monster)
        if aim.mode == "resist" and not game.app_dice
        else []
    )
    ends = (
        Toggle(
            kind,
            f"{STATUSES[kind].name} ends",
            STATUSES[kind].icon,
            False,
        )
        for kind in due
    )
    return tuple(ends) if len(due) > 1 else ()


def face(selection: Selection, aim: Aim, key: str) -> Face:
    game, marked = selection.game, key in selection.targets
    monster = game.monsters[key]
    if aim.mode == "report" and aim.splash:
        aim = aim._replace(splash=selection.splashes_on(monster))
    profile, tags = game.profile_of(monster), monster_tags(game, monster)
    if aim.building and aim.arms and not aim.splash and selection.device.preferences.odds:
        tags = (kill_tag(kill_odds(game, aim.building, monster)), *tags)
    out = key in selection.out
    leaves = (
        game.step == "movement"
        and (out or not aim.arms)
        and not monsters.why_not_leak(game, monster)
    )
    return Face(
        id=key,
        number=monster.number,
        name=profile.name,
        appearance=profile.appearance,
        health=monster.wounds,
        most=profile.wounds,
        tags=tags,
        pill=_pill(game, aim, monster, marked, out),
        meaning=(aim.mode, aim.building and aim.building.id, aim.splash),
        repeats=aim.mode in ("report", "roll")
        and bool(aim.arms)
        and (aim.splash or attacks.has_one_target(cast(Arms, aim.arms))),
        marked=marked or out,
        toggles=(
            *_toggles(game, aim, monster),
            *[Toggle("exit", "Reached the exit", "exit-door", out, "Exit")] * leaves,
        ),
        unit="wounds",
    )


def monster_grid(selection: Selection, room: Size) -> ft.Control:
    seat, aim = selection.seat, shared(partial(_aim, selection))
    return unit_grid(
        seat,
        room,
        lambda: {monster.number: monster.id for monster in seat.game.monsters.values()},
        lambda key: face(selection, aim(), key),
        # Between steps, or behind a dialog, no finger is on its way to a card.
        lambda: (seat.game.turn, seat.game.step, bool(seat.device.dialogs)),
        Taps(
            selection.tap_monster,
            partial(details.open_monster, seat),
            lambda key, which: (
                selection.tap_exit(key)
                if which == "exit"
                else selection.tap_effect(key, cast(EffectKind, which))
            ),
        ),
        "No monster is on the table.",
    )
