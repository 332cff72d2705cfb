"""Setting up a game. It opens ready to start; everything on it is optional."""

import secrets
from functools import partial
from typing import Any

import flet as ft

from companion.core import limits
from companion.core.errors import BadInput
from companion.core.model import clean_name
from companion.core.numbering import unused_name
from companion.core.words import count
from companion.games.point_buy.scenario import MOST_STARTING_DICE, SWITCHES, Pack, Scenario
from companion.games.point_buy.start import cheapest_tower, make_plan, new_game
from companion.ui.device import Device, Make
from companion.ui.live import Live, live, when
from companion.ui.point_buy.queue import profile_row
from companion.ui.scenarios import Offer, offers, scenario_list
from companion.ui.settings import DICE_CHOICES
from companion.ui.widgets.basics import caps, column, flow, grow, note, row, section
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.forms import ask_text, choice, labelled, stepper
from companion.ui.widgets.pages import page, side_by_side

_FIRST = "first-watch"
_MOST_MINIATURES = 999


class Draft:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.app_dice = device.shelf.settings.preferences.app_dice
        self.starting = False
        self.take(next(offer for offer in offers(device, Pack) if offer.id == _FIRST))

    def take(self, offer: Offer) -> None:
        assert isinstance(offer.pack, Pack) and isinstance(offer.scenario, Scenario)
        self.offer = offer
        self.pack: Pack = offer.pack
        self.scenario: Scenario = offer.scenario
        self.set_waves = offer.scenario.waves

    def set(self, field: str, value: object) -> None:
        self.scenario = self.scenario.but(**{field: value})

    def own(self, kind: str, key: str, models: int) -> None:
        profiles = getattr(self.pack, kind)
        changed = profiles[key].but(models=None if models < 0 else models)
        self.pack = self.pack.but(**{kind: {**profiles, key: changed}})

    async def start(self) -> None:
        if self.starting:  # a double tap must not make two games
            return
        self.starting = True
        try:
            shelf, seed = self.device.shelf, secrets.randbits(48)
            opening = new_game(self.pack, self.scenario, seed=seed, app_dice=self.app_dice)
            name = unused_name(self.scenario.name, {game.name for game in shelf.games()})
            table = await shelf.start("point-buy", name, opening)
        except Exception:
            self.starting = False
            raise
        await self.device.go(f"/game/{table.id}")

    async def keep(self, name: str) -> None:
        make_plan(self.pack, self.scenario)
        scenario = self.scenario.but(name=clean_name(name), description=f"With {self.pack.name}.")
        key = await self.device.shelf.library.save(self.pack.but(scenarios={"mine": scenario}))
        self.take(next(offer for offer in offers(self.device, Pack) if offer.library == key))


def _number(
    draft: Draft, label: str, field: str, detail: Live[str] = "", **more: Any
) -> ft.Control:
    change = stepper(
        draft.device,
        label.lower(),
        lambda: getattr(draft.scenario, field) or 0,
        lambda value: draft.set(field, value or (None if field == "wave_limit" else 0)),
        **more,
    )
    return labelled(label, change, detail)


def _cheapest(draft: Draft) -> str:
    try:
        cost = cheapest_tower(draft.pack, make_plan(draft.pack, draft.scenario))
    except BadInput:
        return "the cheapest tower"
    return f"the cheapest tower, {cost}"


def _start(draft: Draft) -> ft.Control:
    def points(rolled: bool) -> ft.Control:
        if rolled:
            plus = partial(_number, draft, "Dice", "points_dice", least=1, most=MOST_STARTING_DICE)
            return plus(detail=lambda: f"This many d6, plus {_cheapest(draft)}")
        least = partial(_number, draft, "Points", "points", step=5)
        return least(detail=lambda: f"Never less than {_cheapest(draft)}")

    def rolled() -> bool:
        return bool(draft.scenario.points_dice)

    return section(
        "The start",
        choice("Dice", DICE_CHOICES, lambda: draft.app_dice, partial(setattr, draft, "app_dice")),
        _number(draft, "Lives", "lives", least=1),
        choice(
            "Starting points",
            {False: "A set number", True: "Rolled"},
            rolled,
            lambda yes: draft.set("points_dice", (draft.scenario.points_dice or 6) * yes),
        ),
        live(rolled, points),
    )


def _waves(draft: Draft) -> ft.Control:
    def rolled() -> bool:
        return not draft.scenario.waves

    def source(waves: tuple[tuple[str, ...], ...]) -> ft.Control | None:
        def pick(roll: bool) -> None:
            draft.set("waves", () if roll else waves)
            draft.set("wave_limit", len(waves) if roll else None)

        choices = {False: f"The {count(len(waves), 'set wave')}", True: "Rolled"}
        return choice("", choices, rolled, pick) if waves else None

    def rolling() -> ft.Control:
        power = "A wave's power is this times its number"
        return column(
            _number(draft, "Scale", "scale", power, least=1, most=limits.WAVE_POWER),
            _number(draft, "Last wave", "wave_limit", shown=lambda n: str(n or "None")),
            gap=12,
        )

    owned = partial(draft.device.open, "Miniatures you own", partial(_miniatures, draft), 600)
    return section(
        "Waves",
        live(lambda: draft.set_waves, source),
        when(rolled, rolling),
        flow(button("Miniatures you own", owned, picture=ft.Icons.INVENTORY_2_OUTLINED)),
    )


def _miniatures(draft: Draft) -> ft.Control:
    def entry(kind: str, key: str) -> ft.Control:
        def owned() -> int:
            models: int | None = getattr(draft.pack, kind)[key].models
            return -1 if models is None else models

        profile = getattr(draft.pack, kind)[key]
        change = stepper(
            draft.device,
            f"miniatures of {profile.name}",
            owned,
            partial(draft.own, kind, key),
            *(-1, _MOST_MINIATURES),
            shown=lambda n: "Any" if n < 0 else str(n),
        )
        return row(grow(profile_row(profile)), change)

    pack, scenario = draft.pack, draft.scenario
    named = (*(scenario.creeps or pack.creeps), *(key for wave in scenario.waves for key in wave))
    return column(
        note("No more of a profile are ever on the table than you own. With 0 it is left out."),
        caps("Creeps"),
        *(entry("creeps", key) for key in pack.with_descendants(named)),
        caps("Towers"),
        *(entry("towers", key) for key in pack.towers),
        gap=10,
    )


def _house_rules(draft: Draft) -> ft.Control:
    def switch(field: str, question: str, choices: dict[str, str]) -> ft.Control:
        return choice(
            question,
            choices,
            lambda: getattr(draft.scenario.rules, field),
            lambda value: draft.set("rules", draft.scenario.rules.but(**{field: value})),
        )

    def keep() -> None:
        ask_text(
            draft.device, "Keep this set-up", "Name", f"My {draft.scenario.name}"[:80], draft.keep
        )

    return section(
        "House rules",
        *(switch(*house_rule) for house_rule in SWITCHES),
        flow(
            button("Keep this set-up for next time", keep, picture=ft.Icons.BOOKMARK_ADD_OUTLINED)
        ),
        gap=16,
    )


def _summary(draft: Draft) -> str:
    scenario = draft.scenario
    waves = count(scenario.last_wave, "wave") if scenario.last_wave else "endless waves"
    return f"{scenario.name}: {waves}, {count(scenario.lives, 'life', 'lives')}"


def setup_screen(device: Device) -> Make:
    draft = Draft(device)

    def make() -> ft.Control:
        scenarios = scenario_list(device, Pack, lambda: draft.offer, draft.take, _FIRST)
        right = [_start(draft), _waves(draft), _house_rules(draft)]
        phone = device.layout == "phone"
        start = primary("Start game", draft.start, width=180 if phone else 320)
        footer = row(
            note(partial(_summary, draft), 13 if phone else 16, lines=3, expand=True), start
        )
        body = side_by_side(device, [scenarios], right)
        return page(device, "New Point-Buy game", body, footer=footer, most=1140)

    return make
