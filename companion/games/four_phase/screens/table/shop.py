"""The Building phase: buying buildings and levels, and a look at what is coming."""

from functools import partial
from typing import cast

import flet as ft

from companion.games.four_phase.content.profiles import BUILDINGS, BuildingKind
from companion.games.four_phase.content.wording import improvements, stat_lines
from companion.games.four_phase.rules import actions
from companion.games.four_phase.rules import calculations as sums
from companion.games.four_phase.rules.state import Game
from companion.games.four_phase.screens.table import details
from companion.games.four_phase.screens.table.monsters import monster_grid
from companion.games.four_phase.screens.table.selection import Picks
from companion.games.four_phase.screens.terrain import terrain_map
from companion.games.four_phase.screens.wording import names, next_wave, unbroken
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.shop_cards import Terms, stock, ware_card, wave_bar
from companion.ui.table.unit_card import Size
from companion.ui.widgets.basics import column, facts, flow, note, pad, row, scrolling, text
from companion.ui.widgets.buttons import button, icon_button, tab_row, toggle
from companion.ui.widgets.hints import hint
from companion.ui.widgets.profiles import Listed


def _terms(game: Game, player: str, price: int) -> Terms:
    short = price - game.players[player].gold
    return Terms(short <= 0, f"{short} short" if short > 0 else "buy")


def _buyers(picks: Picks) -> ft.Control | None:
    def buyer(key: str) -> ft.Control:
        def label() -> str:
            player = picks.seat.game.players[key]
            name = player.name if len(player.name) < 16 else f"{player.name[:14]}…"
            return f"{name}: {player.gold}"

        return toggle(
            label,
            lambda: picks.player == key,
            partial(picks.pick, "player", key),
            name=lambda: f"{picks.seat.game.players[key].name} buys",
            size=14,
        )

    players = sorted(picks.seat.game.players)
    return None if picks.seat.player or len(players) == 1 else flow(*map(buyer, players), gap=4)


def _for_sale(picks: Picks, width: float) -> ft.Control:
    seat, roster = picks.seat, picks.seat.game.roster

    def card(ware: Listed) -> ft.Control:
        kind, _, key = ware.key.partition("/")
        among, price = cast(BuildingKind, kind), roster.of(cast(BuildingKind, kind))[key].price
        return ware_card(
            ware,
            "Buy",
            price,
            f"{price} gold",
            lambda: _terms(seat.game, picks.player, price),
            lambda: seat.play(actions.Buy(among=among, profile=key, player=picks.player)),
        )

    wares = [
        Listed(
            f"{kind}/{key}",
            design.name,
            unbroken("\n".join(stat_lines(design))),
            design.icon,
            design.colour,
        )
        for kind in BUILDINGS
        for key, design in sorted(
            ((key, roster.of(kind)[key]) for key in seat.game.plan.profiles[kind]),
            key=lambda pair: (pair[1].price, pair[1].name),
        )
    ]
    how = "Tap a building to buy it. Tap one of your towers to buy a level."
    return column(
        hint(seat.device, "table"),
        _buyers(picks),
        ft.Container(text(how, 14, theme.GOLD), padding=pad(4)),
        stock(wares, card, width),
    )


def _next_level(picks: Picks, key: str) -> ft.Control | None:
    seat, game = picks.seat, picks.seat.game
    tower = game.buildings[key]
    level, price = sums.next_level(game, tower), sums.level_price(game, tower)
    if level is None or price is None:
        return note("It is at its top level.") if tower.kind == "towers" else None
    design = game.roster.towers[tower.profile]
    about = f"{improvements(design, level).capitalize()}\n{sums.level_working(game, tower)}"
    ware = Listed(key, f"Level {tower.level + 1}", about, design.icon, design.colour)
    buy = partial(seat.play, actions.BuyLevel(building=key))
    terms = partial(_terms, game, tower.owner, price)
    return row(ware_card(ware, "Buy", price, f"{price} gold", terms, buy))


def _dealings(picks: Picks, key: str) -> ft.Control:
    seat = picks.seat
    building = seat.game.buildings[key]
    back = icon_button(
        ft.Icons.ARROW_BACK, "Back to the shop", partial(picks.select, None), "plain"
    )
    more = partial(details.open_building, seat, key)
    sell = button(
        f"Sell for {sums.sale_price(seat.game, building)}",
        partial(seat.play, actions.Sell(building=key)),
        "bad",
        picture=ft.Icons.SELL_OUTLINED,
    )
    return column(
        row(
            back,
            text(building.name, 19, bold=True, lines=2, expand=True),
            icon_button(ft.Icons.MORE_VERT, "Details of this building", more),
        ),
        _next_level(picks, key),
        facts(lambda: details.building_facts(seat.game, seat.game.buildings[key])),
        row(sell) if seat.game.rules.selling == "half" else None,
        gap=10,
    )


def _coming(picks: Picks) -> ft.Control:
    seat = picks.seat
    return wave_bar(
        seat.device.layout == "phone",
        lambda: next_wave(seat.game),
        lambda: names(seat.game.roster, seat.game.coming) or "Clear the table to win.",
        lambda: seat.game.more_waves and not seat.player,
        partial(seat.play, actions.RollWaveAgain()),
        partial(details.open_coming, seat),
    )


def shop(picks: Picks, room: Size) -> ft.Control:
    seat, terrain = picks.seat, picks.seat.game.terrain
    below = Size(room.width, room.height - theme.TARGET - 6)

    def shown() -> object:
        building = picks.building if picks.view == "shop" else None
        return picks.view, building, building and seat.game.players[building.owner].gold

    def make(_: object) -> ft.Control:
        if picks.view == "monsters":
            grid = monster_grid(picks, Size(below.width, below.height - 66))
            return column(_coming(picks), grid, gap=6, expand=True)
        if picks.view == "map" and terrain:
            return scrolling(terrain_map(terrain, below.width, below.height - 80))
        if picks.building:
            return scrolling(_dealings(picks, picks.building.id))
        return scrolling(_for_sale(picks, room.width))

    views = {"shop": "Buy", "monsters": "Monsters", **({"map": "Map"} if terrain else {})}
    tabs = tab_row(views, lambda: picks.view, partial(picks.pick, "view"))
    return column(tabs, live(shown, make, expand=True), gap=6, expand=True)
