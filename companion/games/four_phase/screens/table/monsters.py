"""The monsters on the table: what each card shows.

A card's pill is the figure in its lower row: the roll needed, or the move. `selection.py` says
what it means for a monster to be marked.
"""

from functools import partial
from typing import NamedTuple, cast

import flet as ft

from companion.engine.distances import distance
from companion.engine.words import at_most
from companion.ui.foresight.table_odds import kill_tag
from companion.ui.reactive.live import shared
from companion.ui.table.unit_card import Face, Pill, Size, Tag, Taps, Toggle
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

_EXIT_KEY = "exit"  # every other toggle's key is a kind of effect


class _Aim(NamedTuple):
    """What a tap on a monster would do, and with what. It is worked out once for all the cards."""

    mode: Mode
    building: Building | None  # the selected one, or the tower whose splash is asked about
    arms: Arms | None  # None unless the building may attack now
    splash: bool  # the attack is the tower's splash


def _aim(selection: Selection) -> _Aim:
    game = selection.game
    if question := game.question:
        tower = game.building(question.tower)
        return _Aim("splash", tower, game.arms(tower), splash=True)
    return _Aim(selection.mode, selection.building, selection.arms, selection.splashing)


def _move_pill(game: Game, monster: Monster, at_exit: bool) -> Pill:
    """Return the pill that gives the monster's move. It is only text: the exit has a toggle."""
    if at_exit:
        return Pill("−1", "life: it got out", "got out", "bad")
    inches = calculations.move(game, monster)
    if game.step != "movement":
        if inches:
            return Pill(distance(inches), "next move", "next", "bare")
        return Pill(distance(0), "loses its next move", "stays", "bare")
    if "knock-down" in monster.markers:
        # It fell during this step, so what matters is the move that it is going to lose.
        return Pill(distance(0), "its next move", "next", "bare")
    if inches:
        return Pill(distance(inches), "its move", "move", "bare")
    return Pill(distance(0), "stands up, no move", "stands", "bare")


def _attack_tone(game: Game, aim: _Aim, monster: Monster, marked: bool) -> Tone:
    """Return "solid" if the monster is to be rolled for, "gold" if it can be, or else "plain"."""
    assert aim.building
    if marked:
        return "solid"
    if aim.mode == "splash":
        is_target = game.question is not None and game.question.target.id == monster.id
        if not is_target:
            return "gold"
        return "solid" if game.rules.splash == "all" else "plain"
    if aim.mode != "report":
        why_not = attacks.why_not_attack(game, aim.building, monster)
    elif aim.splash:
        why_not = attacks.why_not_splash(game, aim.building, monster)
    else:
        why_not = attacks.why_not_wound(game, aim.building, monster)
    return "plain" if why_not else "gold"


def _attack_pill(game: Game, aim: _Aim, monster: Monster, marked: bool) -> Pill:
    assert aim.arms
    hit, wound = calculations.strike(game.rules, aim.arms, game.profile_of(monster), aim.splash)
    tone = _attack_tone(game, aim, monster, marked)
    if not hit:
        return Pill(f"{wound.need}+", "to wound", "wound", tone)
    needs = f"{hit.need}+ {wound.need}+"
    if aim.splash:
        return Pill(needs, "splash: hit, wound", "splash", tone)
    return Pill(needs, "to hit, to wound", "hit/wound", tone)


def _pill(game: Game, aim: _Aim, monster: Monster, marked: bool, at_exit: bool) -> Pill:
    tone: Tone
    if aim.arms:
        return _attack_pill(game, aim, monster, marked)
    if aim.mode == "gate" and aim.building:
        roll = calculations.against_gate(game, monster, aim.building)
        tone = "plain" if monsters.why_not_attack_gate(game, monster) else "bad"
        return Pill(f"{roll.need}+", "to wound the gate", "at gate", tone)
    if aim.mode == "poison" and "poison" in monster.markers:
        roll = calculations.poison(game, monster)
        tone = "plain" if monster.acted else "good"
        return Pill(f"{roll.need}+", "poison wounds", "poison", tone)
    if aim.mode == "resist" and calculations.to_shake_off(game, monster):
        resistance = game.profile_of(monster).resistance
        return Pill(at_most(resistance), "shakes it off", "resists", "info")
    return _move_pill(game, monster, at_exit)


def _effect_toggles(game: Game, aim: _Aim, monster: Monster) -> list[Toggle]:
    """Return the toggles that report, with real dice, an effect that landed or one that ended."""
    effect = aim.arms.effect if aim.arms else None
    if aim.mode == "report" and effect:
        assert aim.arms
        status = STATUSES[effect.kind]
        has_it_already = calculations.outdone(monster, aim.arms)
        return [Toggle(effect.kind, f"{status.name} lands", status.icon, on=has_it_already)]
    if aim.mode != "resist" or game.app_dice:
        return []
    may_end = calculations.to_shake_off(game, monster)
    if len(may_end) < 2:  # a tap on the card itself ends a lone effect
        return []
    return [
        Toggle(kind, f"{STATUSES[kind].name} ends", STATUSES[kind].icon, on=False)
        for kind in may_end
    ]


def _offers_exit(game: Game, aim: _Aim, monster: Monster, at_exit: bool) -> bool:
    """Return whether the card has an Exit toggle. With a trap selected, only a marked card does."""
    if game.step != "movement":
        return False
    if aim.arms and not at_exit:
        return False
    return not monsters.why_not_leak(game, monster)


def _each_tap_is_a_shot(aim: _Aim) -> bool:
    """Return whether a second tap on the same monster is a second attack, and so is no slip."""
    if aim.mode not in ("report", "roll") or not aim.arms:
        return False
    return aim.splash or attacks.has_one_target(aim.arms)


def _tags(selection: Selection, aim: _Aim, monster: Monster) -> tuple[Tag, ...]:
    """Return the monster's tags, after the odds of killing it if this device shows those."""
    game = selection.game
    tags = monster_tags(game, monster)
    is_direct_attack = aim.arms is not None and not aim.splash
    wants_odds = is_direct_attack and selection.device.preferences.odds
    if aim.building and wants_odds:
        return (kill_tag(kill_odds(game, aim.building, monster)), *tags)
    return tags


def _face(selection: Selection, aim: _Aim, monster_id: str) -> Face:
    game = selection.game
    monster = game.monsters[monster_id]
    profile = game.profile_of(monster)
    marked = monster_id in selection.targets
    at_exit = monster_id in selection.at_exit
    if aim.mode == "report" and aim.splash:
        aim = aim._replace(splash=selection.splashes_on(monster))
    toggles = _effect_toggles(game, aim, monster)
    if _offers_exit(game, aim, monster, at_exit):
        toggles.append(Toggle(_EXIT_KEY, "Reached the exit", "exit-door", on=at_exit, word="Exit"))
    building_id = aim.building.id if aim.building else None
    return Face(
        id=monster_id,
        number=monster.number,
        name=profile.name,
        appearance=profile.appearance,
        health=monster.wounds,
        most=profile.wounds,
        tags=_tags(selection, aim, monster),
        pill=_pill(game, aim, monster, marked, at_exit),
        meaning=(aim.mode, building_id, aim.splash),
        repeats=_each_tap_is_a_shot(aim),
        marked=marked or at_exit,
        toggles=tuple(toggles),
        unit="wounds",
    )


def monster_grid(selection: Selection, room: Size) -> ft.Control:
    """Return a card for each monster on the table, to fit this room."""
    seat = selection.seat
    aim = shared(partial(_aim, selection))

    def tap_toggle(monster_id: str, toggle_key: str) -> object:
        if toggle_key == _EXIT_KEY:
            return selection.tap_exit(monster_id)
        return selection.tap_effect(monster_id, cast(EffectKind, toggle_key))

    return unit_grid(
        seat,
        room,
        units=lambda: {monster.number: monster.id for monster in seat.game.monsters.values()},
        face_of=lambda monster_id: _face(selection, aim(), monster_id),
        # Cards may change size only when this changes, so that none moves as it is being tapped.
        may_resize=lambda: (seat.game.turn, seat.game.step, bool(seat.device.dialogs)),
        taps=Taps(
            card=selection.tap_monster,
            details=partial(details.open_monster, seat),
            toggle=tap_toggle,
        ),
        empty="No monster is on the table.",
    )
