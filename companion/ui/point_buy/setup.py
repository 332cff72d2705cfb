"""Setting up a game. It opens ready to start; everything on it is optional."""

import secrets
from functools import partial

import flet as ft

from companion.core.model import clean_name
from companion.core.numbering import free_id, unused_name
from companion.core.words import count
from companion.games.point_buy import editing
from companion.games.point_buy.scenario import Pack, Scenario
from companion.games.point_buy.start import make_plan, new_game
from companion.ui.device import Device, Make
from companion.ui.foresight.forecast import forecast_button, open_forecast
from companion.ui.live import live, when
from companion.ui.point_buy import scenario_form as form
from companion.ui.point_buy.profiles import KINDS, Entry, entries, profile_row, search_words
from companion.ui.point_buy.variant_form import map_section, players_section
from companion.ui.scenarios import Offer, offers, scenario_list
from companion.ui.settings import DICE_CHOICES
from companion.ui.widgets.basics import column, flow, grow, note, row, section
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.finder import finder
from companion.ui.widgets.forms import ask_text, choice, owned_stepper
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.workshop.collections import is_preset, unused_title

_FIRST = "first-watch"
_MODES = {"solo": "Solo", "co-op": "Co-operative", "versus": "Competitive"}


def _offers(device: Device) -> list[Offer]:
    """A collection with no scenario can be played too."""
    free = "Six rolled waves, with all that this collection holds."
    return offers(
        device, Pack, lambda pack: Scenario(name=pack.name, description=free, wave_limit=6)
    )


class Setup(form.Draft):
    def __init__(self, device: Device, wanted: list[str]) -> None:
        self.device, self.starting = device, False
        self.app_dice = device.shelf.settings.preferences.app_dice
        every = _offers(device)
        asked = [o for o in every if wanted and [o.collection, o.id][: len(wanted)] == wanted]
        self.take((asked or [o for o in every if o.id == _FIRST and is_preset(o.collection)])[0])

    def take(self, offer: Offer) -> None:
        assert isinstance(offer.pack, Pack) and isinstance(offer.scenario, Scenario)
        self.offer, self.pack, self.scenario = offer, offer.pack, offer.scenario
        self.set_waves = offer.scenario.waves

    def own(self, entry: Entry, models: int | None) -> None:
        known = editing.profiles(self.pack, entry.kind)
        changed = known[entry.key].but(models=models)
        self.pack = self.pack.but(**{entry.kind: {**known, entry.key: changed}})

    async def start(self) -> None:
        if self.starting:  # a double tap must not make two games
            return
        self.starting = True
        try:
            await start_game(self.device, self.pack, self.scenario, self.app_dice)
        except Exception:
            self.starting = False
            raise

    async def keep(self, name: str) -> None:
        make_plan(self.pack, self.scenario)
        pack, home = self.pack, self.offer.collection
        # Where the collection has changed elsewhere meanwhile, a new one spares those changes.
        if self.device.shelf.library.packs.get(home) != self.offer.pack:
            pack, home = pack.but(name=unused_title(self.device, pack.name), scenarios={}), ""
        key = free_id(name, pack.scenarios)
        scenarios = {**pack.scenarios, key: self.scenario.but(name=clean_name(name))}
        home = await self.device.shelf.library.save(pack.but(scenarios=scenarios), home)
        self.take(next(offer for offer in _offers(self.device) if offer[:2] == (key, home)))


async def start_game(device: Device, pack: Pack, scenario: Scenario, app_dice: bool) -> None:
    opening = new_game(pack, scenario, seed=secrets.randbits(48), app_dice=app_dice)
    name = unused_name(scenario.name, {game.name for game in device.shelf.games()})
    table = await device.shelf.start("point-buy", name, opening)
    await device.go(f"/game/{table.id}")


def _mode(offer: Offer) -> str:
    assert isinstance(offer.scenario, Scenario)
    variant = offer.scenario.variant
    if variant.rivals or variant.commander:
        return "versus"
    return "co-op" if len(variant.players) > 1 else "solo"


def _scenarios(setup: Setup) -> list[ft.Control]:
    def offered(mode: str) -> list[Offer]:
        return [offer for offer in _offers(setup.device) if _mode(offer) == mode]

    def pick(mode: str) -> None:
        if mode != _mode(setup.offer):
            presets = (offer for offer in offered(mode) if is_preset(offer.collection))
            setup.take(min(presets, key=lambda offer: offer.id != _FIRST))

    def listing(mode: str) -> ft.Control:
        listed = partial(offered, mode)
        return scenario_list(setup.device, listed, lambda: setup.offer, setup.take, _FIRST)

    def tab(mode: str) -> ft.Control:
        return button(
            _MODES[mode],
            partial(pick, mode),
            lambda: "gold" if _mode(setup.offer) == mode else "outline",
            selected=lambda: _mode(setup.offer) == mode,
            expand=True,
        )

    return [row(*map(tab, _MODES)), live(lambda: _mode(setup.offer), listing)]


def _waves(setup: Setup) -> ft.Control:
    def rolled() -> bool:
        return not setup.scenario.waves

    def source(waves: tuple[tuple[str, ...], ...]) -> ft.Control | None:
        def pick(roll: bool) -> None:
            setup.set("waves", () if roll else waves)
            setup.set("wave_limit", len(waves) if roll else None)

        choices = {False: f"The {count(len(waves), 'set wave')}", True: "Rolled"}
        return choice("", choices, rolled, pick) if waves else None

    owned = partial(setup.device.open, "Miniatures you own", partial(_miniatures, setup), 600)
    return section(
        "Waves",
        live(lambda: setup.set_waves, source),
        when(rolled, partial(form.rolled_waves, setup)),
        flow(button("Miniatures you own", owned, picture=ft.Icons.INVENTORY_2_OUTLINED)),
    )


def _miniatures(setup: Setup) -> ft.Control:
    def entry_row(entry: Entry) -> ft.Control:
        change = owned_stepper(
            setup.device,
            f"miniatures of {entry.profile.name}",
            lambda: editing.profiles(setup.pack, entry.kind)[entry.key].models,
            partial(setup.own, entry),
        )
        return row(grow(profile_row(entry.profile)), change)

    pack, scenario = setup.pack, setup.scenario
    named = (*(scenario.creeps or pack.creeps), *(key for wave in scenario.waves for key in wave))
    met = set(pack.with_descendants(named))
    listed = [entry for entry in entries(pack, KINDS) if entry.kind == "towers" or entry.key in met]
    order = {"": lambda entry: (entry.kind, entry.profile.name)}
    return column(
        note("No more of a profile are ever on the table than you own. With 0 it is left out."),
        finder(lambda: listed, list, search_words, entry_row, sorts=order),
    )


def _summary(setup: Setup) -> str:
    scenario = setup.scenario
    waves = count(scenario.last_wave, "wave") if scenario.last_wave else "endless waves"
    words = ("flag", "flags") if scenario.variant.goal == "flags" else ("life", "lives")
    people = len(scenario.variant.names)
    players = f", {people} players" if people > 1 else ""
    return f"{scenario.name}: {waves}, {count(scenario.lives, *words)}{players}"


def setup_screen(device: Device, wanted: list[str]) -> Make:
    """`wanted` may name a collection, and then one of its scenarios."""
    setup = Setup(device, wanted)

    def keep() -> None:
        ask_text(device, "Keep this set-up", "Name", f"My {setup.scenario.name}"[:80], setup.keep)

    def make() -> ft.Control:
        dice = choice(
            "Dice", DICE_CHOICES, lambda: setup.app_dice, partial(setattr, setup, "app_dice")
        )
        keeper = button(
            "Keep this set-up for next time", keep, picture=ft.Icons.BOOKMARK_ADD_OUTLINED
        )
        right = [
            section("The start", dice, *form.start(setup)),
            players_section(setup),
            map_section(setup),
            _waves(setup),
            section("House rules", *form.house_rules(setup), flow(keeper), gap=16),
        ]
        phone = device.layout == "phone"
        start = primary("Start game", setup.start, width=180 if phone else 320)
        forecast = forecast_button(
            device, lambda: open_forecast(device, setup.pack, setup.scenario)
        )
        footer = row(
            note(partial(_summary, setup), 13 if phone else 16, lines=3, expand=True),
            forecast,
            start,
        )
        body = side_by_side(device, _scenarios(setup), right)
        return page(device, "New Point-Buy game", body, footer=footer, most=1140)

    return make
