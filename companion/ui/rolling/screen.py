"""The wave roller's screen, at `/roll` and at `/workshop/COLLECTION/roll`."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.defence.definition import as_defence
from companion.defence.fetching import Fetch
from companion.defence.scenario import DefencePack
from companion.engine import limits
from companion.engine.reference import Term
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.reactive.live import Tap, Var, live, when
from companion.ui.rolling.cards import WaveCards, arrange_button
from companion.ui.rolling.dialogs import open_dice_table, open_picking
from companion.ui.rolling.roller import WaveRoller
from companion.ui.rolling.source import RollSource, source_row, sources
from companion.ui.widgets.buttons import button, card_button, primary, tab_row, toggle
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.keywords import meaning
from companion.ui.widgets.labels import badge, note, section, text, titled
from companion.ui.widgets.layout import column, group, grow, row
from companion.ui.widgets.pages import ASIDE, is_compact, margin, page
from companion.ui.widgets.paging import Pager
from companion.ui.workshop.collections import collection, game_at, library_key

_WIDEST = 1140


def roll_screen(device: Device) -> Build:
    """Open the roller where it was left."""
    return _RollerScreen(WaveRoller(device), back_to="/").build


def collection_roll_screen(device: Device, key: str) -> Build:
    """Open the roller on a defence's collection, from its page in the workshop."""
    game = as_defence(device.games[game_at(device, key)])
    key = library_key(device, key, game.pack_type)
    pack = collection(device, key)
    assert isinstance(pack, DefencePack)
    source = RollSource(game, key, pack)
    return _RollerScreen(WaveRoller(device, source), back_to=f"/workshop/{key}").build


class _RollerScreen:
    def __init__(self, roller: WaveRoller, back_to: str) -> None:
        self._roller = roller
        self._device = roller.device
        self._back_to = back_to
        self._arranging = Var(False)

    def build(self) -> ft.Control:
        roller = self._roller
        device = self._device
        room = device.width - 2 * margin(device, _WIDEST)
        has_aside = device.layout == "wide"
        if has_aside:
            room -= ASIDE + 12
        game_names = {game.id: game.name for game in roller.games.values()}
        tabs = tab_row(game_names, lambda: roller.source.game.id, roller.turn_to_game, 16)
        wave = live(lambda: (roller.source.key, roller.run.at), lambda _: self._wave(room))
        uses = _uses(roller)
        reference = live(
            lambda: (roller.source.key, roller.wave.profiles),
            lambda _: _reference(roller.source, roller.wave.profiles),
        )
        settings = live(lambda: roller.source.key, lambda _: _settings(roller))
        so_far = _waves_so_far(roller)
        if has_aside:
            body = [tabs, wave, reference]
            aside = column(uses, settings, so_far, gap=12)
        else:
            body = [tabs, wave, uses, reference, settings, so_far]
            aside = None
        return page(
            device,
            "Roll a wave",
            *body,
            aside=aside,
            footer=_footer(roller),
            back=partial(device.go, self._back_to),
            most=_WIDEST,
        )

    def _wave(self, room: float) -> ft.Control:
        """Return the wave in hand: its heading, any warning, and its cards."""
        roller = self._roller
        compact = is_compact(self._device)
        noun = roller.source.noun
        cards = WaveCards(
            device=self._device,
            source=roller.source,
            pool=lambda: roller.pool,
            wave=lambda: roller.wave,
            set_wave=roller.set_wave,
            shows_tools=self._arranging,
            can_tick=True,
            pager=Pager(f"{noun}s", 24),
        )

        def hint() -> str:
            if not roller.wave.entrants:
                return f"This wave has no {noun}s. Tap Roll again."
            if self._arranging():
                return f"A {noun} that you keep stays when you roll again."
            return f"Tap a {noun} once it is on the table."

        title = text(lambda: f"Wave {roller.wave.number}", 26 if compact else 30, display=True)
        progress = note(partial(_progress, roller), 14 if compact else 15)
        heading = group(column(title, progress, gap=0), identifier="wave", live_region=True)
        return column(
            row(grow(heading), arrange_button(self._arranging)),
            when(partial(_power_changed, roller), partial(_power_changed_note, roller)),
            cards.warning(),
            cards.grid(room),
            note(hint, 13),
            cards.words(),
            gap=10,
        )


def _footer(roller: WaveRoller) -> ft.Control:
    roll_again = button(
        "Roll again",
        roller.roll_again,
        picture=ft.Icons.REFRESH,
        size=16,
        height=56,
        radius=28,
        expand=True,
    )
    return row(roll_again, primary("Next wave", roller.next_wave, expand=True))


def _progress(roller: WaveRoller) -> str:
    wave = roller.wave
    placed = sum(1 for entrant in wave.entrants if entrant.placed)
    creeps = count(len(wave.entrants), roller.source.noun)
    return f"Power {wave.power:,} · {placed} of {creeps} placed"


def _power_changed(roller: WaveRoller) -> bool:
    """Return whether the settings ask for another power than the wave in hand was rolled at."""
    return roller.run.power(roller.wave.number) != roller.wave.power


def _power_changed_note(roller: WaveRoller) -> ft.Control:
    def words() -> str:
        return f"Roll again to make this wave at power {roller.run.power(roller.wave.number):,}."

    return text(words, 14, theme.GOLD)


def _reference(source: RollSource, profiles: Sequence[str]) -> ft.Control | None:
    """Return the miniatures that a wave needs, and what their traits do."""
    if not profiles:
        return None
    to_fetch = source.game.rolling.to_fetch(source.pack, profiles)
    traits: dict[Term, None] = {}
    for fetch in to_fetch:
        traits |= dict.fromkeys(trait.term for trait in source.facts(fetch.id).traits)

    def fetch_row(fetch: Fetch) -> ft.Control:
        name = source.creeps[fetch.id].name
        lines = [text(f"{fetch.miniatures} × {name}", bold=True, lines=3)]
        if fetch.remark:
            lines.append(note(fetch.remark, 13))
        if fetch.id not in profiles:
            # A child has no card of its own.
            lines.append(note(source.facts(fetch.id).in_one_line, 13))
        return row(badge(source.appearance(fetch.id), 44), grow(column(*lines, gap=0)), gap=10)

    fetch_rows = Pager("miniatures", 20).rows(lambda: to_fetch, fetch_row)
    sections = [section("Miniatures to fetch", group(fetch_rows, identifier="fetch"))]
    if traits:
        trait_rows = Pager("traits", 20).rows(lambda: list(traits), meaning)
        sections.insert(0, section("Traits", trait_rows))
    return column(*sections, gap=12)


def _uses(roller: WaveRoller) -> ft.Control:
    """Return the buttons that take the wave elsewhere: into a game, onto paper, to real dice."""

    def has_creeps() -> bool:
        return bool(roller.wave.entrants)

    def use(label: str, tap: Tap, picture: ft.IconData) -> ft.Control:
        return button(label, tap, picture=picture, enabled=has_creeps, size=14, expand=True)

    real_dice = button(
        "Table for real dice",
        partial(open_dice_table, roller),
        picture=ft.Icons.CASINO_OUTLINED,
        size=14,
        expand=True,
    )
    return section(
        "This wave",
        row(
            use("Play this wave", roller.play, ft.Icons.PLAY_ARROW),
            use("Print", roller.print, ft.Icons.PRINT_OUTLINED),
        ),
        row(real_dice),
        gap=8,
    )


def _settings(roller: WaveRoller) -> ft.Control:
    device = roller.device
    source = roller.source

    def picked() -> str:
        return f"{len(roller.pool.picked):,} of {len(source.creeps):,} picked"

    def flip_fit() -> None:
        roller.set_run(roller.run.replace(fit=not roller.pool.fit))

    def set_by_scale(by_scale: bool) -> None:
        roller.set_run(roller.run.replace(by_scale=by_scale))

    pick = button(f"Pick {source.noun}s", partial(open_picking, roller))
    fit = toggle(
        "Fit the miniatures owned", lambda: roller.pool.fit, flip_fit, size=14, expand=True
    )
    ways = {True: "Strength × wave", False: "A set power"}
    number = stepper(
        device, "wave number", lambda: roller.wave.number, roller.go_to_number, 1, limits.WAVE_POWER
    )
    return section(
        "What to roll",
        source_row(device, lambda: source, partial(sources, device, source.game), roller.choose),
        labelled(f"{source.noun.capitalize()}s", pick, picked),
        row(fit),
        choice("", ways, lambda: roller.run.by_scale, set_by_scale),
        when(lambda: roller.run.by_scale, partial(_scale, roller)),
        when(lambda: not roller.run.by_scale, partial(_set_power, roller)),
        labelled("Wave number", number),
        gap=8,
    )


def _scale(roller: WaveRoller) -> ft.Control:
    def change(scale: int) -> None:
        roller.set_run(roller.run.replace(scale=scale))

    def next_power() -> str:
        number = max(wave.number for wave in roller.run.waves) + 1
        return f"Wave {number} will have power {roller.run.power(number):,}"

    scale = stepper(
        roller.device, "wave strength", lambda: roller.run.scale, change, 1, limits.WAVE_POWER
    )
    return labelled("Wave strength", scale, next_power)


def _set_power(roller: WaveRoller) -> ft.Control:
    def change(power: int) -> None:
        roller.set_run(roller.run.replace(set_power=power))

    power = stepper(
        roller.device, "power", lambda: roller.run.set_power, change, 1, limits.WAVE_POWER
    )
    return labelled("Power", power, "The values in the wave, added up")


def _waves_so_far(roller: WaveRoller) -> ft.Control:
    def highest_first() -> list[int]:
        """Return the waves' indexes in the run."""
        waves = roller.run.waves
        return sorted(range(len(waves)), key=lambda index: waves[index].number, reverse=True)

    def wave_row(index: int) -> ft.Control:
        summary = titled(
            lambda: f"Wave {roller.run.waves[index].number}",
            lambda: roller.source.names(roller.run.waves[index].profiles),
        )
        return card_button(
            summary,
            lambda: roller.set_run(roller.run.replace(at=index)),
            lambda: roller.run.at == index,
        )

    def build() -> ft.Control:
        rows = Pager("waves", 10).rows(highest_first, wave_row)
        return section("Waves so far", rows, button("Start again", roller.start_again))

    return when(lambda: len(roller.run.waves) > 1, build)
