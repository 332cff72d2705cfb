"""The wave in large portraits, to be ticked off as they go on the table."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.app.rolling.roller import WaveRoller
from companion.engine import limits
from companion.engine.content.packs import singular
from companion.engine.words import count, tallied
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.reactive.live import bind, each, live, when
from companion.ui.widgets.buttons import button, card_button, primary, tab_row
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import badge, icon, note, section, text, titled
from companion.ui.widgets.layout import CENTRED, MIDDLE, TOP, column, flow, group, grow, row
from companion.ui.widgets.pages import ASIDE, is_compact, margin, page
from companion.ui.widgets.paging import Pager
from companion.ui.widgets.profiles import Listed, pick_listed
from companion.ui.workshop.rollable import rollable

_WIDEST, _GAP = 1140, 8


def _entrant(roller: WaveRoller, index: int, width: float) -> ft.Control:
    profile = roller.profiles[roller.run.wave.entrants[index].profile]

    def placed() -> bool:
        return roller.run.wave.entrants[index].placed

    mark = icon(
        lambda: ft.Icons.CHECK_CIRCLE if placed() else ft.Icons.RADIO_BUTTON_UNCHECKED,
        20,
        lambda: theme.GOLD if placed() else theme.DIM,
    )
    state = note(
        lambda: "Placed" if placed() else f"No. {index + 1}",
        semantics_label=lambda: f"number {index + 1}" + ", placed" * placed(),
    )
    name = text(
        profile.name, 16, bold=True, lines=2, centred=True, semantics_label=f"{profile.name},"
    )
    portrait = bind(badge(profile.appearance, width - 20), opacity=lambda: 0.3 if placed() else 1)
    foot = row(mark, state, gap=4, alignment=MIDDLE)
    face = column(portrait, name, foot, gap=4, horizontal_alignment=CENTRED)
    return card_button(face, partial(roller.tick, index), placed, padding=8, width=width)


def _wave(roller: WaveRoller, room: float) -> ft.Control:
    device, wave = roller.device, roller.run.wave
    unit = singular(roller.game.scenario_type.wave_kind)
    across = max(2, int(room // (112 if is_compact(device) else 170)))
    width = (room - _GAP * (across - 1)) // across

    def progress() -> str:
        placed = sum(entrant.placed for entrant in roller.run.wave.entrants)
        return f"Power {wave.power:,} · {placed} of {count(len(wave.entrants), unit)} placed"

    def cards(shown: Callable[[], Sequence[int]]) -> ft.Control:
        holder = flow(gap=_GAP, vertical_alignment=TOP)
        return each(holder, shown, lambda index: _entrant(roller, index, width))

    title = group(text(f"Wave {roller.run.at + 1}", 30, display=True), identifier="wave")
    again = button("Roll again", roller.roll_again, picture=ft.Icons.REFRESH)
    why = roller.warning
    return column(
        row(grow(column(title, note(progress, 15), gap=0)), again),
        text(why, 14, theme.BAD) if why else None,
        Pager(f"{unit}s", 60).whole(lambda: range(len(wave.entrants)), cards),
        gap=10,
    )


def _settings(roller: WaveRoller) -> ft.Control:
    device = roller.device

    def choose() -> None:
        kind = roller.game.scenario_type.wave_kind
        offered = [
            Listed(key, pack.name, pack.summary, next(iter(pack.of(kind).values())).appearance)
            for key, pack in rollable(device, roller.game).items()
        ]
        pick_listed(device, "Roll from", offered, partial(roller.turn_to, roller.game.id))

    def following() -> str:
        index = len(roller.run.waves)
        return f"Wave {index + 1} will have power {roller.run.power(index):,}"

    change = button("Change", choose, name="Change the collection")
    scale = stepper(
        device, "scale", lambda: roller.run.scale, roller.set_scale, 1, limits.WAVE_POWER
    )
    return section(
        "Rolled from",
        labelled(lambda: roller.pack.name, change),
        labelled("Scale", scale, following),
    )


def _waves(roller: WaveRoller) -> ft.Control:
    def entry(index: int) -> ft.Control:
        def names() -> str:
            entrants = roller.run.waves[index].entrants
            return tallied(roller.profiles[entrant.profile].name for entrant in entrants)

        words = titled(f"Wave {index + 1}", names)
        return card_button(words, partial(roller.go_to, index), lambda: roller.run.at == index)

    rows = Pager("waves", 10).rows(lambda: range(len(roller.run.waves))[::-1], entry)
    return section("Waves so far", rows, button("Start again", roller.start_again))


def roll_screen(device: Device) -> Make:
    roller = WaveRoller(device)

    def in_hand() -> object:
        wave = roller.run.wave
        return roller.key, roller.run.at, wave.power, [each.profile for each in wave.entrants]

    def make() -> ft.Control:
        wide = device.layout == "wide"
        room = device.width - 2 * margin(device, _WIDEST) - (ASIDE + 12) * wide
        names = {key: game.name for key, game in roller.games.items()}
        so_far = when(lambda: len(roller.run.waves) > 1, partial(_waves, roller))
        rest = column(_settings(roller), so_far, gap=12)
        return page(
            device,
            "Roll a wave",
            tab_row(names, lambda: roller.game.id, roller.turn_to, 16),
            live(in_hand, lambda _: _wave(roller, room)),
            None if wide else rest,
            aside=rest if wide else None,
            footer=row(primary("Next wave", lambda: roller.go_to(roller.run.at + 1), expand=True)),
            most=_WIDEST,
        )

    return make
