"""The wave roller's dialogs: picking creeps, swapping one, and the table for real dice."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.defence.roller.dice_table import TableRow, cheapest_first, dice_table
from companion.defence.roller.wave_run import Pool, RolledWave
from companion.defence.waves import Candidate
from companion.engine.reference import Term
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.rolling.roller import WaveRoller
from companion.ui.rolling.source import RollSource
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, group, pad, panel, row
from companion.ui.widgets.paging import Pager
from companion.ui.widgets.profiles import ListedProfile, listed_row, pick_one, tick_list


def _name(creep: Candidate) -> str:
    return creep.name


def _creep_row(source: RollSource, creep: Candidate) -> ft.Control:
    about = f"Worth {creep.value} · {source.facts(creep.id).in_one_line}"
    return listed_row(ListedProfile(creep.id, creep.name, about, source.appearance(creep.id)))


def _terms(source: RollSource, creep: Candidate) -> Sequence[Term]:
    return source.facts(creep.id).terms


def open_picking(roller: WaveRoller) -> None:
    """Ask which of the collection's creeps may be rolled."""
    source = roller.source

    def title() -> str:
        return f"{count(len(roller.pool.picked), source.noun)} picked"

    def is_picked(creep: Candidate) -> bool:
        return creep.id not in roller.run.left_out

    def set_picked(creeps: Sequence[Candidate], picked: bool) -> None:
        keys = {creep.id for creep in creeps}
        left_out = set(roller.run.left_out)
        left_out = left_out - keys if picked else left_out | keys
        roller.set_run(roller.run.replace(left_out=tuple(sorted(left_out))))

    def build() -> ft.Control:
        owned = cheapest_first(roller.pool.owned)
        creep_row = partial(_creep_row, source)
        return tick_list(
            roller.device, owned, _name, creep_row, is_picked, set_picked, partial(_terms, source)
        )

    roller.device.open(title, build)


def open_swap(
    device: Device,
    source: RollSource,
    pool: Pool,
    wave: RolledWave,
    index: int,
    set_wave: Callable[[RolledWave], object],
) -> None:
    """Ask which creep is to take the place at `index`."""
    offered = wave.swaps(index, pool)
    rank = {creep: position for position, creep in enumerate(offered)}
    leaving = pool.creeps[wave.entrants[index].profile]

    def swap(creep: Candidate) -> None:
        set_wave(wave.swapped(index, creep.id))

    title = f"Swap {leaving.name} for"
    creep_row = partial(_creep_row, source)
    pick_one(device, title, offered, _name, creep_row, swap, rank.get, partial(_terms, source))


def open_dice_table(roller: WaveRoller) -> None:
    """Show how to roll the wave in hand with real dice."""
    noun = roller.source.noun
    table = dice_table(roller.pool.picked)
    power = roller.run.power(roller.wave.number)
    pager = Pager("rows", 21)
    faces_width = 56 if table.sides < 1000 else 100

    def table_row(line: TableRow) -> ft.Control:
        faces = text(line.faces, 17, theme.GOLD, bold=True, width=faces_width)
        name = text(line.creep.name if line.creep else "Roll again", lines=3, expand=True)
        worth = note(f"Worth {line.creep.value}") if line.creep else None
        return group(panel(row(faces, name, worth), theme.CARD, pad(10, 8)))

    def build() -> ft.Control:
        if not table.rows:
            return note(f"Pick at least one {noun} first.")
        instructions = note(f"The power is {power}. {table.instructions(noun)}")
        return column(instructions, pager.rows(lambda: table.rows, table_row))

    roller.device.open(f"Roll with a d{table.sides}", build)
