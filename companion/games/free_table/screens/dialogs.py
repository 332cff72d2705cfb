"""The Free table's dialogs: adding units, rolling a wave, the queue, and rolling dice."""

from functools import partial

import flet as ft

from companion.defence.definition import defences
from companion.defence.roller.wave_run import RolledWave
from companion.engine import limits
from companion.engine.content.lending import PlainUnit
from companion.engine.rules.dice import Roller
from companion.engine.rules.events import Rolled
from companion.ui.reactive.live import Var, live
from companion.ui.rolling.cards import WaveCards, arrange_button
from companion.ui.rolling.source import RollSource, source_row, sources
from companion.ui.widgets.buttons import button
from companion.ui.widgets.dice import roll_result
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, group, in_rows, row
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.paging import Pager
from ..rules import actions as do
from ..rules.handlers import DICE, MOST_DICE
from ..rules.ruleset import side_effects
from .owners import has_owners, owner_choice
from .part_dialogs import Destination, edit_unit
from .picking import BRING, open_warbands, unit_list
from .selection import Selection

_POWER_STEP = 3  # how much more power a wave is offered with than the last one had
_WAVE_DIALOG_WIDTH = 500
_CARDS_PER_PAGE = 12


def open_add(selection: Selection) -> None:
    seat = selection.seat
    device = selection.device
    copies = Var(1)

    def owner() -> str:
        """Return the chosen owner, unless their joining has been undone since."""
        return selection.owner() if selection.owner() in seat.game.players else ""

    def adding(*units: PlainUnit, typed: bool = False) -> do.AddUnits:
        return do.AddUnits(units=units, typed=typed, owner=owner())

    def copies_of(unit: PlainUnit, typed: bool = False) -> do.AddUnits:
        return adding(*[unit] * copies(), typed=typed)

    def send(action: do.AddUnits) -> object:
        return device.close_after(partial(seat.play, action))

    def type_a_name() -> None:
        destination = Destination[PlainUnit](
            save=lambda unit: send(copies_of(unit, typed=True)),
            side_effects=lambda unit: side_effects(seat.game, copies_of(unit, typed=True)),
        )
        edit_unit(device, None, destination)

    def bring_a_warband() -> None:
        whose = seat.game.players.get(owner(), "nobody")
        about = f"Its units are placed at full health, and belong to {whose}."
        open_warbands(device, about, lambda units: send(adding(*units)))

    def build() -> ft.Control:
        owners = None
        bring = None
        if has_owners(seat.game):
            owners = owner_choice(
                seat,
                is_chosen=lambda player: player == owner(),
                pick=selection.owner.set,
                action_for=lambda player: do.AddUnits(units=(), owner=player),
            )
            bring = button(BRING, bring_a_warband, expand=True)
        return column(
            owners,
            labelled("How many", stepper(device, "how many", copies, copies.set, 1, 99)),
            row(
                bring,
                button("Type a name", type_a_name, picture=ft.Icons.EDIT_OUTLINED, expand=True),
            ),
            unit_list(device, seat.game.table, lambda unit: send(copies_of(unit))),
        )

    device.open("Add units", build)


class _WaveDialog:
    """The dialog that rolls a wave from a tower defence's creeps, and queues or places it."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        self._device = selection.device
        self._game = selection.game
        self._sources: dict[str, RollSource] = {}
        for defence in defences(self._device.games):
            self._sources |= sources(self._device, defence)
        self._source = self._sources.get(selection.collection()) or next(
            iter(self._sources.values())
        )
        self._wave = Var(RolledWave(power=min(limits.WAVE_POWER, self._game.power + _POWER_STEP)))
        self._arranging = Var(False)  # whether the cards show their tools for editing the wave
        self._rerolls = 0
        self._roll(self._wave().power)

    def _roll(self, power: int) -> None:
        # The dice follow from the game's seed, so closing and opening the dialog changes nothing.
        stream = f"{self._game.wave} {(self._source.key, power, self._rerolls)}"
        roll = partial(Roller(self._game.dice.seed).roll, stream)
        self._wave.set(self._wave().rolled(self._source.pool(), power, roll))

    def _roll_again(self) -> None:
        self._rerolls += 1
        self._roll(self._wave().power)

    def _choose(self, source: RollSource) -> None:
        self._selection.collection.set(source.key)
        self._source = source
        power = self._wave().power
        self._wave.set(RolledWave(power=power))  # no creep is kept from another collection
        self._roll(power)

    async def _send(self, *, queue: bool) -> None:
        by_id: dict[str, PlainUnit] = {}
        for key, unit in self._source.pack.plain_units():
            by_id.setdefault(key, unit)  # creeps come first, and a tower may share an id with one
        wave = self._wave()
        units = tuple(by_id[key] for key in wave.profiles)
        action = do.AddUnits(units=units, queue=queue, power=wave.power)
        await self._device.close_after(partial(self._selection.seat.play, action))

    def _cards(self, _source_key: str) -> ft.Control:
        cards = WaveCards(
            device=self._device,
            source=self._source,
            pool=self._source.pool,
            wave=self._wave,
            set_wave=self._wave.set,
            shows_tools=self._arranging,
            can_tick=False,
            pager=Pager(f"{self._source.noun}s", _CARDS_PER_PAGE),
        )
        dialog_width = min(self._device.width - 16, _WAVE_DIALOG_WIDTH)  # 16 is the margins
        inner_width = dialog_width - 32  # less the padding
        return column(cards.warning(), cards.grid(room=inner_width), cards.words())

    def build(self) -> ft.Control:
        device = self._device
        power = stepper(
            device, "power", lambda: self._wave().power, self._roll, 1, limits.WAVE_POWER
        )
        return column(
            source_row(device, lambda: self._source, lambda: self._sources, self._choose),
            labelled("Power", power, "The values in the wave, added up"),
            row(
                button("Into the queue", partial(self._send, queue=True), "gold", expand=True),
                button("Onto the table", partial(self._send, queue=False), "solid", expand=True),
            ),
            row(
                button("Roll again", self._roll_again, picture=ft.Icons.REFRESH, expand=True),
                arrange_button(self._arranging),
            ),
            text(lambda: self._source.names(self._wave().profiles), 16, lines=4),
            live(lambda: self._source.key, self._cards),
        )


def open_wave(selection: Selection) -> None:
    selection.device.open(
        f"Wave {selection.game.wave + 1}", _WaveDialog(selection).build, _WAVE_DIALOG_WIDTH
    )


def open_queue(selection: Selection) -> None:
    seat = selection.seat
    device = selection.device

    def build() -> ft.Control:
        place_all = partial(seat.play, do.Enter(many=limits.CREEPS_ON_TABLE))
        buttons = row(
            button("Empty it", partial(seat.play, do.ClearQueue()), "bad", expand=True),
            button("Place them all", place_all, "solid", expand=True),
        )
        return column(
            text(lambda: ", ".join(unit.name for unit in seat.game.queue), 16), pinned(buttons, 500)
        )

    device.open("The queue", build, 420, lambda: seat.game.queue)


def open_dice(selection: Selection) -> None:
    seat = selection.seat
    device = selection.device
    dice_count = selection.dice
    line_at_opening = seat.open_game.played

    def die(sides: int) -> ft.Control:
        def roll() -> object:
            return seat.play(do.Roll(many=dice_count(), sides=sides))

        return button(
            f"d{sides}",
            roll,
            "gold",
            name=lambda: f"Roll {dice_count()}d{sides}",
            size=22,
            height=60,
            expand=True,
        )

    def latest() -> Rolled | None:
        """Return the last step's roll, if it was made since this dialog opened."""
        step = seat.open_game.to_undo
        if step is None or step.number <= line_at_opening:
            return None
        return next((event for event in step.events if isinstance(event, Rolled)), None)

    def result(rolled: Rolled | None) -> ft.Control | None:
        if rolled is None:
            return None
        return group(roll_result(rolled, 26), identifier="rolled", live_region=True)

    def build() -> ft.Control:
        return column(
            labelled("How many", stepper(device, "dice", dice_count, dice_count.set, 1, MOST_DICE)),
            *in_rows(map(die, DICE), 6 if device.on_its_side else 3),
            live(latest, result),
        )

    device.open("Roll dice", build, 480)
