"""The dialog "Make me a game", which searches for a scenario to suit the players.

Their "wish" is a difficulty, a number of waves, who plays and on what table. A `Tuner`
(`analysis/tuning`) simulates games until it has composed a scenario that meets the wish. That then
takes the place of the form, to be looked over and played or kept.
"""

from functools import partial
from typing import Any

import flet as ft

from companion.analysis.tuning import WAVES, Difficulty, Tuned, Tuner, Wish
from companion.defence.definition import as_defence
from companion.defence.maps.model import Map
from companion.defence.maps.shape import Shape
from companion.defence.scenario import WaveScenario
from companion.engine.errors import BadInput
from companion.engine.words import fold
from companion.ui import theme
from companion.ui.foresight.progress import Work
from companion.ui.maps.table_size import TableSize
from companion.ui.reactive.live import live
from companion.ui.reactive.once import OneAtATime
from companion.ui.setup.cast_setup import CastSetup
from companion.ui.setup.made_game import (
    difficulty_tabs,
    progress_card,
    status_card,
    verdict_card,
    waves_and_map,
)
from companion.ui.setup.new_game import new_seed
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.threats import answer_button
from companion.ui.widgets.buttons import button, card_button, toggle
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.labels import text, titled
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.names import Names
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.players import player_names

TITLE = "Make me a game"

_WIDTH = 800
_GAP = 12


class Search(Work[Tuned]):
    """The search for a scenario that suits a wish.

    Any change drops the result, so that what is on screen belongs to the wish that is on screen.
    """

    def __init__(self, setup: CastSetup[Any, Any]) -> None:
        super().__init__(setup.device)
        self.setup = setup
        self.source = setup.offer  # its collection supplies the towers and creeps
        self.wish = Wish(players=setup.seated())
        self.surprise = False  # whether the waves are to be hidden until they come
        self.tuner: Tuner | None = None  # None if the wish cannot be met
        self.refusal = ""  # why it cannot
        self.reset()

    def _picked_map(self) -> Map | None:
        """Return the map that the players picked at set-up, if a made game can be played on it."""
        picked = self.setup.picked_map
        if picked and picked.shape == Shape() and picked.table == self.setup.table:
            return picked
        return None

    def reset(self) -> None:
        """Drop the search and its result, and make ready for another game to the same wish."""
        self.wish = self.wish._replace(
            seed=new_seed(), table=self.setup.table, map=self._picked_map()
        )
        self.cancel()
        self.result = None
        self.tuner = None
        self.refusal = ""
        self.pack = self.setup.pack_to_compose_from(self.source)
        game = as_defence(self.device.games[self.setup.game])
        try:
            self.tuner = Tuner(game, self.pack, self.wish, self.setup.scenario.rules)
        except BadInput as error:
            self.refusal = str(error)

    def set_difficulty(self, difficulty: Difficulty) -> None:
        self.wish = self.wish._replace(difficulty=difficulty)
        self.reset()

    def set_waves(self, waves: int) -> None:
        self.wish = self.wish._replace(waves=waves)
        self.reset()

    def set_players(self, names: Names) -> None:
        if len({fold(name) for name in names}) < len(names):
            raise BadInput("Two players have the same name.")
        self.wish = self.wish._replace(players=names)
        self.reset()

    def follow_table(self) -> None:
        self.setup.follow_table()
        self.reset()

    def flip_surprise(self) -> None:
        self.surprise = not self.surprise

    def pick_source(self, source: Offer) -> None:
        """Draw on another collection, and close the list of collections."""
        self.source = source
        self.reset()
        self.device.close()

    def start(self) -> None:
        """Start searching, for another game than any that was found before."""
        self.reset()
        if self.tuner:
            self.begin(partial(self.tuner.run, self.device.services.forecaster))

    def scenario_of(self, tuned: Tuned) -> WaveScenario:
        return tuned.scenario.replace(surprise=self.surprise)

    def _adopt(self, tuned: Tuned) -> None:
        """Make the scenario that was found the set-up's own. It is not stored, so it has no id."""
        self.setup.adopt(self.source._replace(id="", scenario=self.scenario_of(tuned)))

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

    def minutes() -> str:
        best_estimate = search.result or search.tuner
        return search.setup.minutes.about(best_estimate.length if best_estimate else None)

    open_collections = partial(device.open, "Collection", partial(_collection_list, search))
    change_collection = button("Change", open_collections, name="Change the collection")
    waves = stepper(device, "waves", lambda: search.wish.waves, search.set_waves, *WAVES)
    players = player_names(
        device, lambda: search.wish.players, search.set_players, "Who defend together"
    )
    surprise = toggle(
        "Keep the waves a surprise", lambda: search.surprise, search.flip_surprise, size=14
    )
    table = TableSize(device, search.follow_table)
    return [
        live(
            lambda: device.preferences.table is not None,
            lambda is_known: table.setting() if is_known else table.question(),
        ),
        labelled(lambda: search.source.pack.name, change_collection, "The collection"),
        difficulty_tabs(lambda: search.wish.difficulty, search.set_difficulty),
        labelled("Waves", waves, minutes),
        players,
        flow(surprise),
    ]


def _answer(search: Search) -> ft.Control | None:
    return answer_button(search.device, search.setup.game, search.source.collection)


def _status(search: Search) -> ft.Control | None:
    """Show the refusal or the progress, or else what the search will leave out."""
    tuner = search.tuner
    if not tuner:
        return status_card(text(search.refusal, 15, theme.BAD), _answer(search))
    if search.running:
        return progress_card(tuner)
    if tuner.left_out:
        return status_card(text(tuner.left_out, 15, theme.GOLD), _answer(search))
    return None


def _made_game(search: Search, tuned: Tuned) -> ft.Control:
    """Show the game that was made: how hard it is, its waves and its map."""
    device = search.device
    left_out = search.tuner.left_out if search.tuner else ""
    answer = _answer(search) if left_out else None
    change = button("Ask for something else", search.reset, picture=ft.Icons.TUNE)
    room = min(_WIDTH, device.width - 16) - 32  # inside a dialog's margins and its padding
    return column(
        verdict_card(tuned, search.setup.minutes, left_out, answer),
        waves_and_map(device, search.pack, search.scenario_of(tuned), room, under_map=change),
        gap=_GAP,
    )


def _buttons(search: Search) -> ft.Control:
    wide_button = partial(button, height=54, expand=True)
    if search.running:
        return row(wide_button("Cancel", search.cancel))
    tuned = search.result
    if not tuned:
        return row(wide_button("Make it", search.start, "solid", enabled=search.tuner is not None))
    play = OneAtATime(partial(search.play, tuned))
    return row(
        wide_button("Another game", search.start),
        wide_button("Keep it", partial(search.keep, tuned)),
        wide_button("Play it", play.tap, "solid"),
    )


def _dialog_body(search: Search) -> ft.Control:
    def stage() -> object:
        return search.tuner, search.refusal, search.running, search.result is None

    def form_or_game(_: object) -> ft.Control:
        if search.result:
            return _made_game(search, search.result)
        return column(*_wish_form(search), gap=_GAP)

    def status_and_buttons(_: object) -> ft.Control:
        return column(None if search.result else _status(search), _buttons(search))

    contents = live(lambda: (search.result is None, search.device.width), form_or_game)
    # The status is pinned too, so that the progress is in sight on any screen.
    return column(contents, pinned(live(stage, status_and_buttons)), gap=_GAP)


def _open_search(setup: CastSetup[Any, Any]) -> None:
    search = Search(setup)
    setup.device.open(TITLE, partial(_dialog_body, search), width=_WIDTH)
    search.dialog = setup.device.dialogs[-1]


def make_game_button(setup: CastSetup[Any, Any]) -> ft.Control:
    """Return the button that opens Make me a game over this set-up."""
    return button(TITLE, partial(_open_search, setup), "gold", picture=ft.Icons.AUTO_FIX_HIGH)
