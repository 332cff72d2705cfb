"""The Building phase: buying buildings and levels, and a look at what is coming."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.defence.campaign.claims import is_hero
from companion.engine.rules.events import Event
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.view import sheet_view
from companion.ui.table.shop_cards import Availability, shop_card, shop_page_heading, stock
from companion.ui.table.wave_report import wave_report
from companion.ui.widgets.buttons import button, tab_row, toggle
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import facts, note, text
from companion.ui.widgets.layout import Size, column, flow, row, scrolling
from companion.ui.widgets.profiles import ListedProfile
from ...content.keywords import terms_of
from ...content.profiles import BUILDINGS, BuildingKind
from ...content.wording import improvements, stat_lines
from ...rules import actions, calculations
from ...rules.events import CounterMoved, Entered
from ...rules.state import Building, Game
from ..wording import monster_names, next_wave, unbroken
from . import details
from .monsters import monster_sheet
from .selection import Selection

_LONGEST_NAME = 27  # on a buyer's toggle
_GAP = 6
_SHORTEST_PAGE = 280  # with less height than this, the tabs scroll away to make room


class _Offer(NamedTuple):
    """A building that is on sale."""

    kind: BuildingKind
    profile_id: str
    price: int


def _availability(game: Game, player_id: str, price: int) -> Availability:
    """Return whether the player can pay this price, and the word that a shop card shows for it."""
    shortfall = price - game.players[player_id].gold
    if shortfall > 0:
        return Availability(possible=False, word=f"{shortfall} short")
    return Availability(possible=True, word="buy")


def _buyer_toggle(selection: Selection, player_id: str) -> ft.Control:
    def label() -> str:
        player = selection.game.players[player_id]
        name = player.name
        if len(name) > _LONGEST_NAME:
            name = f"{name[: _LONGEST_NAME - 1]}…"
        return f"{name}: {player.gold}"

    return toggle(
        label,
        lambda: selection.player_id == player_id,
        partial(selection.choose_player, player_id),
        name=lambda: f"{selection.game.players[player_id].name} buys",
        size=14,
    )


def _buyers(selection: Selection) -> list[ft.Control]:
    """Return the game master's choice of who buys. It is empty where there is no choice."""
    player_ids = sorted(selection.game.players)
    if not selection.master or len(player_ids) == 1:
        return []
    return [_buyer_toggle(selection, player_id) for player_id in player_ids]


def _offer_card(selection: Selection, offer: _Offer, item: ListedProfile) -> ft.Control:
    def availability() -> Availability:
        if calculations.spare_miniatures(selection.game, offer.kind, offer.profile_id) == 0:
            return Availability(possible=False, word="none left")
        return _availability(selection.game, selection.player_id, offer.price)

    def buy() -> object:
        action = actions.Buy(among=offer.kind, profile=offer.profile_id, player=selection.player_id)
        return selection.seat.play(action)

    def explanation() -> list[str]:
        profile = selection.game.roster.of(offer.kind)[offer.profile_id]
        lines = stat_lines(profile)
        return [*lines, profile.note] if profile.note else lines

    return shop_card(
        item, "Buy", offer.price, f"{offer.price} gold", availability, buy, explanation
    )


def _stock(selection: Selection, width: float) -> ft.Control:
    """Return a card for each building on sale: kind by kind, and the cheapest first."""
    game = selection.game
    items = []
    offers = {}
    for kind in BUILDINGS:
        on_sale = [(key, game.roster.of(kind)[key]) for key in game.plan.profiles[kind]]
        on_sale.sort(key=lambda pair: (pair[1].price, pair[1].name))
        for profile_id, profile in on_sale:
            about = unbroken("\n".join(stat_lines(profile)))
            key = f"{kind}/{profile_id}"
            item = ListedProfile(key, profile.name, about, profile.appearance, terms_of(profile))
            items.append(item)
            offers[item.key] = _Offer(kind, profile_id, profile.price)
    return stock(items, lambda item: _offer_card(selection, offers[item.key], item), width)


def _report_title(seat: Seat[Game]) -> str:
    """Return the title of the report on the previous wave, or "" if no monsters have just come."""
    if seat.game.counter != 1:
        return ""
    for step in seat.open_game.history():
        if any(map(_ends_a_wave, step.events)):
            # The counter goes on returning to 1 after the last wave, with nobody to place.
            have_come = any(isinstance(event, Entered) for event in step.events)
            return "Before the new monsters came" if have_come else ""
    return ""


def _ends_a_wave(event: Event) -> bool:
    return isinstance(event, CounterMoved) and event.counter == 1


def _for_sale(selection: Selection, width: float, buyers: ft.Control | None) -> ft.Control:
    seat = selection.seat
    report = wave_report(seat, partial(_report_title, seat), _ends_a_wave)
    if seat.device.is_small:  # what is for sale must be in sight
        return column(buyers, _stock(selection, width), report)
    return column(buyers, report, _stock(selection, width))


def _next_level(selection: Selection, building: Building) -> ft.Control | None:
    """Return the card that buys a tower's next level, or None for a trap or a gate."""
    if building.kind != "towers":
        return None
    game = selection.game
    level = calculations.next_level(game, building)
    price = calculations.level_price(game, building)
    if level is None or price is None:
        return note("It is at its top level.")
    profile = game.roster.towers[building.profile]
    gains = str(improvements(profile, level)).capitalize()
    about = f"{gains}\n{calculations.level_working(game, building)}"
    name = f"Level {building.level + 1}"
    item = ListedProfile(building.id, name, about, profile.appearance, terms_of(profile))
    buy = partial(selection.seat.play, actions.BuyLevel(building=building.id))
    availability = partial(_availability, game, building.owner, price)
    return row(shop_card(item, "Buy", price, f"{price} gold", availability, buy))


def _selling(selection: Selection, building: Building) -> ft.Control | None:
    game = selection.game
    if game.rules.selling == "never":
        return None
    if is_hero(game, building.id):
        return note("A hero cannot be sold.")
    sell = partial(selection.seat.play, actions.Sell(building=building.id))
    label = f"Sell for {calculations.sale_price(game, building)}"
    return row(button(label, sell, "bad", picture=ft.Icons.SELL_OUTLINED))


def _building_page(selection: Selection, building: Building) -> ft.Control:
    """Return the shop's page for the selected building: its next level, its facts, and selling."""
    seat = selection.seat
    back_to_shop = selection.close_building
    open_details = partial(details.open_building, seat, building.id)
    return column(
        shop_page_heading(building.name, "building", back_to_shop, open_details),
        _next_level(selection, building),
        facts(lambda: details.building_facts(seat.game, seat.game.buildings[building.id])),
        words_button(lambda: terms_of(seat.game.profile_of(building))),
        _selling(selection, building),
        gap=10,
    )


def _monsters_page(selection: Selection, room: Size) -> ft.Control:
    """Return the monsters on the table. A phone has no other place for what is coming."""
    seat = selection.seat
    device = seat.device

    def coming() -> str:
        names = monster_names(seat.game.roster, seat.game.coming) or "clear the table to win"
        return f"{next_wave(seat.game)}: {names}"

    heading = text(coming, 14, lines=2) if device.is_small else None
    sheet = monster_sheet(selection)
    places = Places(sheet, room, device.scale)
    return column(heading, sheet_view(seat, sheet, places), gap=_GAP, expand=True)


def _page_key(selection: Selection) -> object:
    """Return all that the open tab's page is built from. It is built anew when this changes."""
    building = selection.building
    if selection.tab != "shop" or not building:
        return selection.tab
    return building, selection.game.players[building.owner].gold


def _tabs(selection: Selection) -> ft.Control:
    tabs = {"shop": "Buy", "monsters": "Monsters"}
    return tab_row(tabs, lambda: selection.tab, selection.choose_tab)


def _page(selection: Selection, room: Size, tabs: ft.Control | None) -> ft.Control:
    """Return the open tab's page, under any `tabs` that are to scroll away with it."""
    if selection.tab == "monsters":
        return column(tabs, _monsters_page(selection, room), gap=_GAP, expand=True)
    if selection.building:
        return scrolling(_building_page(selection, selection.building))
    buyers = _buyers(selection)
    if tabs and buyers:  # they share a line, which leaves room for a whole card
        monsters = button("Monsters", partial(selection.choose_tab, "monsters"), "plain", size=14)
        above = row(*buyers, monsters, gap=4, scroll=ft.ScrollMode.AUTO)
        return scrolling(_for_sale(selection, room.width, above))
    choice_of_buyer = flow(*buyers, gap=4) if buyers else None
    return scrolling(tabs, _for_sale(selection, room.width, choice_of_buyer), gap=_GAP)


def shop(selection: Selection, room: Size) -> ft.Control:
    """Return the middle of the screen for the Building phase: tabs and a page."""
    page_room = Size(room.width, room.height - theme.TARGET - _GAP)
    tabs_stay = page_room.height >= _SHORTEST_PAGE

    def page(_: object) -> ft.Control:
        return _page(selection, page_room, None if tabs_stay else _tabs(selection))

    return column(
        _tabs(selection) if tabs_stay else None,
        live(partial(_page_key, selection), page, expand=True),
        gap=_GAP,
        expand=True,
    )
