"""Adding units, rolling a wave, and rolling dice."""

from functools import partial

import flet as ft

from companion.defence.definition import defences
from companion.defence.waves import roll_wave, shortfall
from companion.engine import limits
from companion.engine.content.lending import Lender, PlainUnit
from companion.engine.content.miniatures import references
from companion.engine.rules.dice import Roller
from companion.engine.rules.events import Rolled
from companion.engine.words import tallied
from companion.exchange.presets import presets
from companion.ui.reactive.live import Var, live
from companion.ui.table.defence import portrait_queue
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.dice import roll_result
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, group, in_rows, row
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.profiles import Listed, listed_row, pick_listed
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.collections import collections, is_preset, shoebox
from companion.ui.workshop.rollable import rollable
from ..rules import actions as do
from ..rules.handlers import DICE, MOST_DICE
from ..rules.ruleset import side_effects
from . import forms
from .part_dialogs import Destination, edit_unit
from .selection import Selection

_SCALE = 3  # a wave's power over the last one's, unless it is changed


def _offered(selection: Selection) -> dict[PlainUnit, str]:
    """List the units that can be added, each with the name of where it comes from.

    The table's own come first, then My miniatures. A player's device has no library.
    """
    device = selection.device
    packs = dict(presets(device.games))
    if selection.master:
        every = collections(device)
        packs = {key: every[key] for key in shoebox(device).keys.values() if key} | every
    offered = dict.fromkeys(selection.seat.game.table.roster, "This table")
    seen: set[str] = (
        set()
    )  # a miniature has a profile in each defence, and only its first is listed
    for pack in packs.values():
        if not isinstance(pack, Lender):
            continue
        miniatures = {reference.key: reference.miniature for reference in references(pack)}
        for key, unit in pack.plain_units():
            if miniatures.get(key) not in seen:
                offered.setdefault(unit, pack.name)
        seen.update(miniatures.values())
    return offered


def open_add(selection: Selection) -> None:
    seat = selection.seat
    device = selection.device
    many = Var(1)
    offered = _offered(selection)
    order = {unit: at for at, unit in enumerate(offered)}

    def add(unit: PlainUnit) -> object:
        return device.close_after(partial(seat.play, do.AddUnits(units=(unit,) * many())))

    def typed_in(unit: PlainUnit) -> do.AddUnits:
        return do.AddUnits(units=(unit,) * many(), typed=True)

    def type_a_name() -> None:
        destination = Destination[PlainUnit](
            save=lambda unit: device.close_after(partial(seat.play, typed_in(unit))),
            side_effects=lambda unit: side_effects(seat.game, typed_in(unit)),
        )
        edit_unit(device, None, destination)

    def entry(unit: PlainUnit) -> ft.Control:
        return card_button(listed_row(forms.listed(unit, offered[unit])), partial(add, unit))

    def make() -> ft.Control:
        return column(
            labelled("How many", stepper(device, "how many", many, many.set, 1, 99)),
            button("Type a name", type_a_name, picture=ft.Icons.EDIT_OUTLINED),
            search_list(
                lambda: offered,
                list,
                lambda u: f"{u.name} {offered[u]}",
                entry,
                sorts={"": order.get},
            ),
        )

    device.open("Add units", make)


def open_wave(selection: Selection) -> None:
    seat, device, game = selection.seat, selection.device, selection.game
    packs = {k: p for each in defences(device.games) for k, p in rollable(device, each).items()}
    power, again = Var(min(limits.WAVE_POWER, game.power + _SCALE)), Var(0)

    def key() -> str:
        return selection.collection() if selection.collection() in packs else next(iter(packs))

    def choose() -> None:
        looks = {k: next(iter(p.plain_units()))[1].appearance for k, p in packs.items()}
        offered = [Listed(k, pack.name, pack.summary, looks[k]) for k, pack in packs.items()]
        pick_listed(device, "Roll from", offered, selection.collection.set)

    def rolled(asked: object) -> ft.Control:
        pack, roll = packs[key()], partial(Roller(game.dice.seed).roll, f"{game.wave} {asked}")
        wave = roll_wave(pack.wave_candidates(), power(), roll, fit=not is_preset(key()))
        known = dict(reversed([*pack.plain_units()]))  # a creep's id may be a tower's too
        units = tuple(known[creep.id] for creep in wave.creeps)

        def send(label: str, queue: bool) -> ft.Control:
            action = do.AddUnits(units=units, queue=queue, power=wave.power)
            tap = partial(device.close_after, partial(seat.play, action))
            return button(label, tap, "gold" if queue else "solid", expand=True)

        why = shortfall(wave.power, wave.total)
        return column(
            row(send("Into the queue", True), send("Onto the table", False)),
            portrait_queue(lambda: [u.appearance for u in units], min(device.width, 500) - 60, 56),
            text(tallied(unit.name for unit in units), 16, lines=4),
            note(why) if why else None,
        )

    def make() -> ft.Control:
        return column(
            labelled(
                lambda: packs[key()].name, button("Change", choose, name="Change the collection")
            ),
            labelled("Power", stepper(device, "power", power, power.set, 1, limits.WAVE_POWER)),
            live(lambda: (key(), power(), again()), rolled),
            button("Roll again", lambda: again.set(again() + 1), picture=ft.Icons.REFRESH),
        )

    device.open(f"Wave {game.wave + 1}", make, 500)


def open_queue(selection: Selection) -> None:
    seat, device = selection.seat, selection.device

    def make() -> ft.Control:
        every = partial(seat.play, do.Enter(many=limits.CREEPS_ON_TABLE))
        keys = row(
            button("Empty it", partial(seat.play, do.ClearQueue()), "bad", expand=True),
            button("Place them all", every, "solid", expand=True),
        )
        return column(
            text(lambda: ", ".join(u.name for u in seat.game.queue), 16), pinned(keys, 500)
        )

    device.open("The queue", make, 420, lambda: seat.game.queue)


def open_dice(selection: Selection) -> None:
    seat, device, many = selection.seat, selection.device, selection.dice
    opened = seat.open_game.played

    def die(sides: int) -> ft.Control:
        def roll() -> object:
            return seat.play(do.Roll(many=many(), sides=sides))

        return button(
            f"d{sides}",
            roll,
            "gold",
            name=lambda: f"Roll {many()}d{sides}",
            size=22,
            height=60,
            expand=True,
        )

    def latest() -> Rolled | None:
        step = seat.open_game.to_undo
        events = step.events if step and step.number > opened else []
        return next((event for event in events if isinstance(event, Rolled)), None)

    def result(rolled: Rolled | None) -> ft.Control | None:
        return (
            group(roll_result(rolled, 26), identifier="rolled", live_region=True)
            if rolled
            else None
        )

    def make() -> ft.Control:
        return column(
            labelled("How many", stepper(device, "dice", many, many.set, 1, MOST_DICE)),
            *in_rows(map(die, DICE), 6 if device.on_its_side else 3),
            live(latest, result),
        )

    device.open("Roll dice", make, 480)
