"""The set-up phase: the coming wave, and buying, upgrading and selling."""

from functools import partial

import flet as ft

from companion.engine.money import written
from companion.engine.words import count, tallied
from companion.ui.reactive.live import Tap, live, when
from companion.ui.table.banner import Banner, banner
from companion.ui.table.shop_cards import (
    Terms,
    dealings_head,
    shop_card,
    shop_grid,
    stock,
    wave_bar,
)
from companion.ui.table.wave_report import wave_report
from companion.ui.widgets.buttons import button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.hints import hint
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, flow, row, scrolling
from companion.ui.widgets.profiles import Listed
from ...rules import actions, towers
from ...rules.events import WaveCleared
from ...rules.state import Game, StartingRoll
from ...rules.variants import command
from ..wording import ability_names, weapon_lines
from . import details
from .command import open_sending
from .queue import open_queue, portraits, queue_rows
from .selection import Selection

_SOON = "You will learn it when you finish building."


def _item(game: Game, key: str) -> Listed:
    profile = game.roster.towers[key]
    about = "\n".join((*weapon_lines(profile), ", ".join(ability_names(profile)))).strip()
    return Listed(key, profile.name, about, profile.appearance)


def _offer(selection: Selection, item: Listed, price: int, verb: str, tap: Tap) -> ft.Control:
    def terms() -> Terms:
        game = selection.game
        spare = towers.spare_miniatures(game, item.key)
        short = price - game.purses[selection.player.purse]
        if spare == 0:
            return Terms(False, "none left")
        if short > 0:
            return Terms(False, f"{written(short)} short")
        possible = not towers.obstacle(game, selection.player_id, item.key, price)
        return Terms(possible, verb.split()[0].lower() if spare is None else f"{spare} left")

    return shop_card(item, verb, price, count(price, "point"), terms, tap)


def _for_sale(selection: Selection, width: float) -> ft.Control:
    seat = selection.seat

    def buy(key: str) -> object:
        return seat.play(actions.BuyTower(profile=key, player=selection.player_id))

    def offer(item: Listed) -> ft.Control:
        cost = seat.game.roster.towers[item.key].cost
        return _offer(selection, item, cost, "Buy", partial(buy, item.key))

    def items(on_sale: tuple[str, ...]) -> ft.Control:
        profiles = seat.game.roster.towers
        keys = sorted(on_sale, key=lambda key: (profiles[key].cost, profiles[key].name))
        return stock([_item(seat.game, key) for key in keys], offer, width)

    send = when(
        lambda: command.targets(seat.game, selection.player_id),
        lambda: button("Send creeps", partial(open_sending, selection), picture=ft.Icons.SEND),
    )

    def cleared() -> str:
        if seat.game.wave == 1:
            return ""
        return f"How wave {seat.game.wave - 1} went"

    return column(
        hint(seat.device, "table"),
        wave_report(seat, cleared, lambda event: isinstance(event, WaveCleared)),
        _wave_bar(selection, width),
        send,
        live(lambda: seat.game.plan.towers, items),
    )


def _dealings(selection: Selection, tower_id: str, width: float) -> ft.Control:
    seat = selection.seat
    tower = seat.game.towers[tower_id]
    profile = seat.game.profile_of(tower)

    def upgrade(key: str) -> object:
        return seat.play(actions.UpgradeTower(tower=tower_id, profile=key))

    cards = [
        _offer(selection, _item(seat.game, key), price, "Upgrade to", partial(upgrade, key))
        for key, price in towers.upgrades(seat.game, tower).items()
    ]
    sell = partial(seat.play, actions.SellTower(tower=tower_id))
    back, more = partial(selection.select, None), partial(details.open_tower, seat, tower_id)
    return column(
        dealings_head(lambda: seat.game.towers[tower_id].name, "tower", back, more),
        note("\n".join((*weapon_lines(profile), *ability_names(profile))) or "No weapon"),
        caps("Upgrades"),
        shop_grid(cards, width) if cards else note("This tower has no further upgrade."),
        row(button(f"Sell for {profile.sale_price}", sell, "bad", picture=ft.Icons.SELL_OUTLINED)),
        gap=10,
    )


def _wave_bar(selection: Selection, width: float) -> ft.Control:
    seat = selection.seat

    def title() -> str:
        game = seat.game
        if game.power is None:
            return "Wave 1"
        if game.picking:
            return f"Wave {game.wave}, power up to {game.power}"
        total, sent = (
            command.worth(game, keys) for keys in (selection.lane.queue, selection.lane.sent)
        )
        short = f" of {game.power}" * (total != game.power)
        return f"Wave {game.wave}, power {total}{short}" + f", {sent} sent" * bool(sent)

    def creeps() -> str:
        game = seat.game
        if game.power is None:
            return (
                "It comes when the defence has finished building."
                if selection.commanding
                else _SOON
            )
        if game.picking:
            return f"{game.variant.commander} has yet to pick it."
        return tallied(game.roster.creeps[key].name for key in selection.lane.coming) or "Empty"

    def changeable() -> bool:
        return selection.master and seat.game.power is not None and not seat.game.picking

    again = partial(seat.play, actions.RollWaveAgain())
    return wave_bar(
        width,
        title,
        creeps,
        partial(portraits, selection),
        changeable,
        again,
        partial(open_queue, selection),
    )


def shop(selection: Selection, width: float) -> ft.Control:
    def items(chosen: tuple[str, str] | None) -> ft.Control:
        content = _dealings(selection, chosen[0], width) if chosen else _for_sale(selection, width)
        return scrolling(content)

    def chosen() -> tuple[str, str] | None:
        return (tower.id, tower.profile) if (tower := selection.tower) else None

    def how() -> str:
        if selection.master and len(selection.game.players) > 1:
            return f"Buying for {selection.player.name}. Tap a name for another."
        return "Tap to buy. Tap one of your towers to upgrade or sell it."

    top = banner(selection.device, lambda: Banner("Build", "building", how()), width, slim=True)
    return column(top, live(chosen, items, expand=True), gap=6, expand=True)


def muster(selection: Selection, width: float) -> ft.Control:
    def known() -> bool:
        return selection.game.power is not None and not selection.game.picking

    rows = when(known, partial(queue_rows, selection, editable=False))
    coming = Banner("The wave", "between", "Fetch these miniatures. They enter one a turn.")
    top = banner(selection.device, lambda: coming, width, slim=True)
    return column(top, scrolling(_wave_bar(selection, width), rows), expand=True)


def starting_roll(selection: Selection, question: StartingRoll) -> ft.Control:
    def so_far(faces: tuple[int, ...]) -> ft.Control:
        return column(
            note(f"{len(faces)} of {question.dice} so far"),
            flow(*map(die, faces), gap=4),
            row(button("Take the last die back", selection.take_die_back, enabled=bool(faces))),
        )

    variant = selection.game.variant
    sharing = len(variant.players) > 1 and variant.lanes == "shared"
    gain = "You each get an equal share of" if sharing else "You get"
    content = scrolling(
        text(f"Roll {question.dice}d6 for your starting points", 20, bold=True),
        note(f"Tap each face. {gain} their total, plus {question.bonus} for the cheapest tower."),
        die_pad(6, selection.tap_die, 50),
        live(lambda: selection.faces, so_far),
        gap=14,
    )
    return ft.Container(content, padding=8)
