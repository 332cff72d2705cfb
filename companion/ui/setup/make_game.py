"""Make me a game: the wish, the search with its progress, and the scenario that came of it."""

from functools import partial
from typing import Any, get_args

import flet as ft

from companion.analysis.forecast import BANDS
from companion.analysis.tuning import WAVES, Difficulty, Tuned, Tuner, Wish
from companion.defence.definition import as_defence
from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.engine.odds import percent
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.progress import Work, progress_bar
from companion.ui.reactive.live import live
from companion.ui.reactive.once import OneAtATime
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.wave_setup import WaveSetup
from companion.ui.widgets.buttons import button, card_button, tab_row
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.labels import note, text, titled
from companion.ui.widgets.layout import column, group, panel, row
from companion.ui.widgets.overlays import pinned

TITLE = "Make me a game"


class Search(Work[Tuned]):
    """What is on screen always belongs to the wish that is on screen."""

    def __init__(self, setup: WaveSetup[Any, Any]) -> None:
        super().__init__(setup.device)
        self.setup, self.source, self.wish = setup, setup.offer, Wish(players=setup.seated())
        self.change()

    def change(self, **changes: Any) -> None:
        self.cancel()
        setup, self.wish, self.result = self.setup, self.wish._replace(**changes), None
        self.tuner: Tuner | None = None
        self.refusal = ""
        pack = setup.choices.in_pack(self.source.collection, self.source.pack)
        game = as_defence(self.device.games[setup.game])
        try:
            self.tuner = Tuner(game, pack, self.wish, setup.get("rules"))
        except BadInput as error:
            self.refusal = str(error)

    def seat(self, many: int) -> None:
        self.change(players=seating(self.setup.seated(), many))

    def draw_on(self, source: Offer) -> None:
        self.source = source
        self.change()
        self.device.close()

    def start(self) -> None:
        self.change(seed=self.wish.seed + bool(self.result))
        if self.tuner:
            self.begin(partial(self.tuner.run, self.device.services.forecaster))

    def _adopt(self, tuned: Tuned) -> None:
        self.setup.adopt(self.source._replace(id="", scenario=tuned.scenario))

    async def play(self, tuned: Tuned) -> None:
        self._adopt(tuned)
        await self.setup.start()

    def keep(self, tuned: Tuned) -> None:
        async def save(name: str) -> None:
            self._adopt(tuned)
            await self.setup.keep(name)
            self.device.dialogs = [d for d in self.device.dialogs if d is not self.dialog]

        reach = partial(self.setup.keeping_reach, self.source)
        ask_text(self.device, "Keep this game", "Name", tuned.scenario.name, save, below=reach)


def _collections(search: Search) -> ft.Control:
    def card(offer: Offer) -> ft.Control:
        chosen = offer.collection == search.source.collection
        words = titled(offer.pack.name, offer.pack.replace(scenarios={}).summary)
        return card_button(words, partial(search.draw_on, offer), chosen)

    return column(*map(card, {o.collection: o for o in search.setup.offers()}.values()), gap=6)


def _wish(search: Search) -> list[ft.Control]:
    device = search.device

    def band() -> str:
        least, most = map(percent, BANDS[search.wish.difficulty])
        return f"An automatic player wins {least} to {most} of games."

    def minutes() -> str:
        found = search.result or search.tuner
        return search.setup.minutes.about(found.length if found else None)

    pick = partial(device.open, "Collection", partial(_collections, search))
    levels = {level: level.capitalize() for level in get_args(Difficulty)}
    waves = stepper(
        device, "waves", lambda: search.wish.waves, lambda n: search.change(waves=n), *WAVES
    )
    players = stepper(
        device, "players", lambda: len(search.wish.players), search.seat, 1, limits.PLAYERS
    )
    return [
        labelled(
            lambda: search.source.pack.name,
            button("Change", pick, name="Change the collection"),
            "The collection",
        ),
        column(
            tab_row(levels, lambda: search.wish.difficulty, lambda d: search.change(difficulty=d)),
            note(band, 13),
            gap=4,
        ),
        labelled("Waves", waves, minutes),
        labelled("Players", players, "Who defend together"),
    ]


def _outcome(search: Search) -> ft.Control | None:
    tuner, tuned = search.tuner, search.result
    if not tuner:
        parts: list[ft.Control | None] = [text(search.refusal, 15, theme.BAD)]
    elif search.running:
        parts = [
            text(lambda: f"Played {count(tuner.played, 'game')}", 17, bold=True),
            progress_bar(lambda: tuner.progress),
            note(lambda: tuner.doing, 13),
        ]
    elif tuned:
        won = f"{percent(tuned.forecast.win_rate)} of {tuned.forecast.games} fresh simulated games"
        parts = [
            text(tuned.why_not, 15, theme.BAD) if tuned.why_not else None,
            text(tuned.forecast.sentence, 17, bold=True),
            text(f"{tuned.stakes}.", 15),
            text(tuner.left_out, 15, theme.GOLD) if tuner.left_out else None,
            note(f"It won {won}. Your own table will differ.", 13),
        ]
    elif tuner.left_out:
        parts = [text(tuner.left_out, 15, theme.GOLD)]
    else:
        return None
    return group(panel(column(*parts, gap=6), theme.CARD, 14), identifier="made")


def _buttons(search: Search) -> ft.Control:
    wide = partial(button, height=54, expand=True)
    if search.running:
        return row(wide("Cancel", search.cancel))
    if not (tuned := search.result):
        return row(wide("Make it", search.start, "solid", enabled=bool(search.tuner)))
    return row(
        wide("Try again", search.start) if tuned.why_not else None,
        wide("Keep it", partial(search.keep, tuned)),
        wide("Play it", OneAtATime(partial(search.play, tuned)).tap, "solid"),
    )


def make_game_button(setup: WaveSetup[Any, Any]) -> ft.Control:
    def show() -> None:
        search = Search(setup)

        def stage() -> object:
            return search.tuner, search.refusal, search.running, search.result is None

        def make() -> ft.Control:
            outcome = live(stage, lambda _: _outcome(search))
            buttons = live(stage, lambda _: _buttons(search))
            return column(*_wish(search), outcome, pinned(buttons, needs=700), gap=12)

        setup.device.open(TITLE, make, 560)
        search.dialog = setup.device.dialogs[-1]

    return button(TITLE, show, "gold", picture=ft.Icons.AUTO_FIX_HIGH)
