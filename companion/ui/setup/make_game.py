"""The dialog "Make me a game", which searches for a scenario to suit the players.

Their "wish" is a difficulty, a number of waves and who plays. A `Tuner` (`analysis/tuning.py`)
simulates games until it has a scenario that meets the wish, which can then be played or kept.
"""

from functools import partial
from typing import Any, cast, get_args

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
    """The search for a scenario that suits a wish.

    Any change drops the result, so that what is on screen belongs to the wish that is on screen.
    """

    def __init__(self, setup: WaveSetup[Any, Any]) -> None:
        super().__init__(setup.device)
        self.setup = setup
        self.source = setup.offer  # its collection supplies the towers and creeps
        self.wish = Wish(players=setup.seated())
        self.tuner: Tuner | None = None  # None if the wish cannot be met
        self.refusal = ""  # why it cannot
        self._reset()

    def _reset(self) -> None:
        """Drop the search and its result, and make ready for the wish as it stands."""
        self.cancel()
        self.result = None
        self.tuner = None
        self.refusal = ""
        pack = self.setup.choices.in_pack(self.source.collection, self.source.pack)
        game = as_defence(self.device.games[self.setup.game])
        try:
            self.tuner = Tuner(game, pack, self.wish, self.setup.scenario.rules)
        except BadInput as error:
            self.refusal = str(error)

    def set_difficulty(self, difficulty: str) -> None:
        self.wish = self.wish._replace(difficulty=cast(Difficulty, difficulty))
        self._reset()

    def set_waves(self, waves: int) -> None:
        self.wish = self.wish._replace(waves=waves)
        self._reset()

    def set_players(self, how_many: int) -> None:
        self.wish = self.wish._replace(players=seating(self.setup.seated(), how_many))
        self._reset()

    def pick_source(self, source: Offer) -> None:
        """Draw on another collection, and close the list of collections."""
        self.source = source
        self._reset()
        self.device.close()

    def start(self) -> None:
        """Start searching. A second try takes the next seed, or it would find the same game."""
        if self.result:
            self.wish = self.wish._replace(seed=self.wish.seed + 1)
        self._reset()
        if self.tuner:
            self.begin(partial(self.tuner.run, self.device.services.forecaster))

    def _adopt(self, tuned: Tuned) -> None:
        """Make the scenario that was found the set-up's own. It is not stored, so it has no id."""
        self.setup.adopt(self.source._replace(id="", scenario=tuned.scenario))

    async def play(self, tuned: Tuned) -> None:
        self._adopt(tuned)
        await self.setup.start()

    def keep(self, tuned: Tuned) -> None:
        """Ask for a name, and save the scenario under it."""

        async def save(name: str) -> None:
            self._adopt(tuned)
            await self.setup.keep(name)
            self.device.dialogs = [
                dialog for dialog in self.device.dialogs if dialog is not self.dialog
            ]

        reach = partial(self.setup.other_changes_if_kept, self.source)
        ask_text(self.device, "Keep this game", "Name", tuned.scenario.name, save, below=reach)


def _collection_list(search: Search) -> ft.Control:
    def card(offer: Offer) -> ft.Control:
        is_chosen = offer.collection == search.source.collection
        contents = offer.pack.replace(scenarios={}).summary
        pick = partial(search.pick_source, offer)
        return card_button(titled(offer.pack.name, contents), pick, is_chosen)

    by_collection = {offer.collection: offer for offer in search.setup.offers()}
    return column(*map(card, by_collection.values()), gap=6)


def _wish_form(search: Search) -> list[ft.Control]:
    device = search.device

    def win_rates() -> str:
        least, most = BANDS[search.wish.difficulty]
        return f"An automatic player wins {percent(least)} to {percent(most)} of games."

    def minutes() -> str:
        best_estimate = search.result or search.tuner
        return search.setup.minutes.about(best_estimate.length if best_estimate else None)

    open_collections = partial(device.open, "Collection", partial(_collection_list, search))
    change_collection = button("Change", open_collections, name="Change the collection")
    levels = {level: level.capitalize() for level in get_args(Difficulty)}
    waves = stepper(device, "waves", lambda: search.wish.waves, search.set_waves, *WAVES)
    players = stepper(
        device,
        "players",
        lambda: len(search.wish.players),
        search.set_players,
        least=1,
        most=limits.PLAYERS,
    )
    return [
        labelled(lambda: search.source.pack.name, change_collection, "The collection"),
        column(
            tab_row(levels, lambda: search.wish.difficulty, search.set_difficulty),
            note(win_rates, 13),
            gap=4,
        ),
        labelled("Waves", waves, minutes),
        labelled("Players", players, "Who defend together"),
    ]


def _outcome(search: Search) -> ft.Control | None:
    """Show the refusal, the progress or the result, or else what the search will leave out."""
    tuner = search.tuner
    tuned = search.result
    lines: list[ft.Control | None]
    if not tuner:
        lines = [text(search.refusal, 15, theme.BAD)]
    elif search.running:
        lines = [
            text(lambda: f"Played {count(tuner.played, 'game')}", 17, bold=True),
            progress_bar(lambda: tuner.progress),
            note(lambda: tuner.doing, 13),
        ]
    elif tuned:
        forecast = tuned.forecast
        evidence = (
            f"It won {percent(forecast.win_rate)} of {forecast.games} fresh simulated games."
            " Your own table will differ."
        )
        lines = [
            text(tuned.why_not, 15, theme.BAD) if tuned.why_not else None,
            text(forecast.sentence, 17, bold=True),
            text(f"{tuned.stakes}.", 15),
            text(tuner.left_out, 15, theme.GOLD) if tuner.left_out else None,
            note(evidence, 13),
        ]
    elif tuner.left_out:
        lines = [text(tuner.left_out, 15, theme.GOLD)]
    else:
        return None
    return group(panel(column(*lines, gap=6), theme.CARD, 14), identifier="made")


def _buttons(search: Search) -> ft.Control:
    wide_button = partial(button, height=54, expand=True)
    if search.running:
        return row(wide_button("Cancel", search.cancel))
    tuned = search.result
    if not tuned:
        return row(wide_button("Make it", search.start, "solid", enabled=search.tuner is not None))
    play = OneAtATime(partial(search.play, tuned))
    return row(
        wide_button("Try again", search.start) if tuned.why_not else None,
        wide_button("Keep it", partial(search.keep, tuned)),
        wide_button("Play it", play.tap, "solid"),
    )


def _dialog_body(search: Search) -> ft.Control:
    def stage() -> object:
        return search.tuner, search.refusal, search.running, search.result is None

    outcome = live(stage, lambda _: _outcome(search))
    buttons = live(stage, lambda _: _buttons(search))
    return column(*_wish_form(search), outcome, pinned(buttons, needs=700), gap=12)


def _open_search(setup: WaveSetup[Any, Any]) -> None:
    search = Search(setup)
    setup.device.open(TITLE, partial(_dialog_body, search), width=560)
    search.dialog = setup.device.dialogs[-1]


def make_game_button(setup: WaveSetup[Any, Any]) -> ft.Control:
    """Return the button that opens Make me a game over this set-up."""
    return button(TITLE, partial(_open_search, setup), "gold", picture=ft.Icons.AUTO_FIX_HIGH)
