"""The Building phase: buying buildings and levels, and a look at what is coming."""

from functools import partial
from typing import cast

import flet as ft

from companion.engine.rules.events import Event
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.banner import Banner, banner, banner_height
from companion.ui.table.shop_cards import Terms, dealings_head, shop_card, stock, wave_bar
from companion.ui.table.unit_card import Size
from companion.ui.table.wave_report import wave_report
from companion.ui.widgets.buttons import button, tab_row, toggle
from companion.ui.widgets.hints import hint
from companion.ui.widgets.labels import facts, note
from companion.ui.widgets.layout import column, flow, row, scrolling
from companion.ui.widgets.profiles import Listed
from ...content.profiles import BUILDINGS, BuildingKind
from ...content.wording import improvements, stat_lines
from ...rules import actions, calculations
from ...rules.events import CounterMoved
from ...rules.state import Game
from ..terrain import terrain_map
from ..wording import names, next_wave, portraits, unbroken
from . import details
from .monsters import monster_grid
from .selection import Selection


def _terms(game: Game, player: str, price: int) -> Terms:
    short = price - game.players[player].gold
    return Terms(short <= 0, f"{short} short" if short > 0 else "buy")


def _buyers(selection: Selection) -> ft.Control | None:
    def buyer(key: str) -> ft.Control:
        def label() -> str:
            player = selection.game.players[key]
            name = player.name if len(player.name) < 28 else f"{player.name[:26]}…"
            return f"{name}: {player.gold}"

        return toggle(
            label,
            lambda: selection.player == key,
            partial(selection.pick, "player", key),
            name=lambda: f"{selection.game.players[key].name} buys",
            size=14,
        )

    players = sorted(selection.game.players)
    return None if selection.seat.player or len(players) == 1 else flow(*map(buyer, players), gap=4)


def _for_sale(selection: Selection, width: float) -> ft.Control:
    seat, roster = selection.seat, selection.game.roster

    def card(item: Listed) -> ft.Control:
        kind, _, key = item.key.partition("/")
        among, price = cast(BuildingKind, kind), roster.of(cast(BuildingKind, kind))[key].price

        def terms() -> Terms:
            if calculations.spare_miniatures(seat.game, kind, key) == 0:
                return Terms(False, "none left")
            return _terms(seat.game, selection.player, price)

        return shop_card(
            item,
            "Buy",
            price,
            f"{price} gold",
            terms,
            lambda: seat.play(actions.Buy(among=among, profile=key, player=selection.player)),
        )

    items = [
        Listed(
            f"{kind}/{key}",
            profile.name,
            unbroken("\n".join(stat_lines(profile))),
            profile.appearance,
        )
        for kind in BUILDINGS
        for key, profile in sorted(
            ((key, roster.of(kind)[key]) for key in seat.game.plan.profiles[kind]),
            key=lambda pair: (pair[1].price, pair[1].name),
        )
    ]

    def placed() -> str:
        game = seat.game
        return f"Before wave {game.wave} came" * (game.counter == 1 and game.wave > 1)

    def is_end(event: Event) -> bool:
        return isinstance(event, CounterMoved) and event.counter == 1

    return column(
        hint(seat.device, "table"),
        _buyers(selection),
        wave_report(seat, placed, is_end),
        stock(items, card, width),
    )


def _next_level(selection: Selection, key: str) -> ft.Control | None:
    seat, game = selection.seat, selection.game
    tower = game.buildings[key]
    level, price = calculations.next_level(game, tower), calculations.level_price(game, tower)
    if level is None or price is None:
        return note("It is at its top level.") if tower.kind == "towers" else None
    profile = game.roster.towers[tower.profile]
    about = (
        f"{str(improvements(profile, level)).capitalize()}\n"
        f"{calculations.level_working(game, tower)}"
    )
    item = Listed(key, f"Level {tower.level + 1}", about, profile.appearance)
    buy = partial(seat.play, actions.BuyLevel(building=key))
    terms = partial(_terms, game, tower.owner, price)
    return row(shop_card(item, "Buy", price, f"{price} gold", terms, buy))


def _dealings(selection: Selection, key: str) -> ft.Control:
    seat = selection.seat
    building = seat.game.buildings[key]
    more = partial(details.open_building, seat, key)
    sell = button(
        f"Sell for {calculations.sale_price(seat.game, building)}",
        partial(seat.play, actions.Sell(building=key)),
        "bad",
        picture=ft.Icons.SELL_OUTLINED,
    )
    return column(
        dealings_head(building.name, "building", partial(selection.select, None), more),
        _next_level(selection, key),
        facts(lambda: details.building_facts(seat.game, seat.game.buildings[key])),
        row(sell) if seat.game.rules.selling == "half" else None,
        gap=10,
    )


def _coming(selection: Selection, width: float) -> ft.Control:
    seat = selection.seat
    return wave_bar(
        width,
        lambda: next_wave(seat.game),
        lambda: names(seat.game.roster, seat.game.coming) or "Clear the table to win.",
        lambda: portraits(seat.game),
        lambda: seat.game.more_waves and not seat.player,
        partial(seat.play, actions.RollWaveAgain()),
        partial(details.open_coming, seat),
    )


def shop(selection: Selection, room: Size) -> ft.Control:
    seat, terrain = selection.seat, selection.game.terrain
    below = Size(room.width, room.height - theme.TARGET - banner_height(seat.device, True) - 12)

    def shown() -> object:
        building = selection.building if selection.view == "shop" else None
        return selection.view, building, building and seat.game.players[building.owner].gold

    def make(_: object) -> ft.Control:
        if selection.view == "monsters":
            grid = monster_grid(selection, Size(below.width, below.height - 80))
            return column(_coming(selection, room.width), grid, gap=6, expand=True)
        if selection.view == "map" and terrain:
            return scrolling(terrain_map(terrain, below.width, below.height - 80))
        if selection.building:
            return scrolling(_dealings(selection, selection.building.id))
        return scrolling(_for_sale(selection, room.width))

    views = {"shop": "Buy", "monsters": "Monsters", **({"map": "Map"} if terrain else {})}
    tabs = tab_row(views, lambda: selection.view, partial(selection.pick, "view"))

    def heading() -> Banner:
        return Banner(
            "Building", "building", f"Tap to buy, or a tower for a level. {next_wave(seat.game)}."
        )

    return column(
        banner(seat.device, heading, room.width, slim=True),
        tabs,
        live(shown, make, expand=True),
        gap=6,
        expand=True,
    )
