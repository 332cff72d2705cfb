"""The set-up phase: the coming wave, and buying, upgrading and selling."""

from functools import partial

import flet as ft

from companion.core.ruleset import Action
from companion.core.words import count, tallied
from companion.games.point_buy import actions, towers
from companion.games.point_buy.state import LANE, PLAYER, Game, StartingRoll
from companion.ui import theme
from companion.ui.live import live, shared, when
from companion.ui.play.seat import Seat
from companion.ui.point_buy import details
from companion.ui.point_buy.picks import Picks
from companion.ui.point_buy.queue import open_queue, queue_rows
from companion.ui.point_buy.wording import ability_names, weapon_lines
from companion.ui.widgets.basics import (
    badge,
    caps,
    column,
    flow,
    grow,
    note,
    pad,
    row,
    scrolling,
    text,
)
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.finder import PAGE, finder


def _offer(seat: Seat[Game], profile: str, price: int, verb: str, action: Action) -> ft.Control:
    build = seat.game.roster.towers[profile]
    refusal = shared(lambda: towers.obstacle(seat.game, PLAYER, profile, price) is not None)

    def stock() -> str:
        spare = towers.spare_miniatures(seat.game, profile)
        short = price - seat.game.purses[seat.game.players[PLAYER].purse]
        if spare == 0:
            return "none free"
        return f"{short} short" if short > 0 else verb if spare is None else f"{spare} free"

    def ink() -> str:
        return theme.DIM if refusal() else theme.GOLD

    name = text(
        build.name,
        16,
        lambda: theme.DIM if refusal() else theme.INK,
        bold=True,
        lines=2,
        semantics_label=f"{verb.capitalize()}{' to' * (verb == 'upgrade')} {build.name}",
    )
    about = note("\n".join((*weapon_lines(build), ", ".join(ability_names(build)))).strip(), 12.5)
    cost = column(
        text(str(price), 24, ink, bold=True, semantics_label=count(price, "point")),
        text(stock, 11, ink, lines=1),
        gap=0,
        width=56,
        horizontal_alignment=ft.CrossAxisAlignment.END,
    )
    content = row(badge(build.icon, build.colour), grow(column(name, about, gap=1)), cost, gap=10)
    return card_button(content, partial(seat.play, action), padding=pad(8, 8), expand=True)


def _grid(cards: list[ft.Control], width: float) -> ft.Control:
    across = max(1, int(width // 290))
    cards = [*cards, *(grow() for _ in range(-len(cards) % across))]
    stretch = {"vertical_alignment": ft.CrossAxisAlignment.STRETCH, "intrinsic_height": True}
    rows = (row(*cards[at : at + across], gap=6, **stretch) for at in range(0, len(cards), across))
    return column(*rows, gap=6)


def _for_sale(seat: Seat[Game], width: float) -> ft.Control:
    def offer(key: str) -> ft.Control:
        return _offer(
            seat, key, seat.game.roster.towers[key].cost, "buy", actions.BuyTower(profile=key)
        )

    def stock(on_sale: tuple[str, ...]) -> ft.Control:
        builds = seat.game.roster.towers
        keys = sorted(on_sale, key=lambda key: (builds[key].cost, builds[key].name))
        if len(keys) <= PAGE:
            return _grid([offer(key) for key in keys], width)
        order = {"": lambda key: builds[key].cost}
        return finder(
            lambda: keys,
            list,
            lambda key: builds[key].name,
            lambda key: row(offer(key)),
            sorts=order,
        )

    hint = "Tap a tower here to buy it. Tap one of yours to upgrade or sell it."
    wares = live(lambda: seat.game.plan.towers, stock)
    return column(ft.Container(text(hint, 14, theme.GOLD), padding=pad(4)), wares)


def _dealings(picks: Picks, tower_id: str, width: float) -> ft.Control:
    seat = picks.seat
    tower = seat.game.towers[tower_id]
    build = seat.game.build(tower)
    cards = [
        _offer(seat, key, price, "upgrade", actions.UpgradeTower(tower=tower_id, profile=key))
        for key, price in towers.upgrades(seat.game, tower).items()
    ]
    sell = partial(seat.play, actions.SellTower(tower=tower_id))
    return column(
        row(
            icon_button(
                ft.Icons.ARROW_BACK, "Back to the shop", partial(picks.select, None), "plain"
            ),
            text(lambda: seat.game.towers[tower_id].name, 19, bold=True, lines=2, expand=True),
            icon_button(
                ft.Icons.MORE_VERT,
                "Details of this tower",
                partial(details.open_tower, seat, tower_id),
            ),
        ),
        note("\n".join((*weapon_lines(build), *ability_names(build))) or "No weapon"),
        caps("Upgrades"),
        _grid(cards, width) if cards else note("This tower has no further upgrade."),
        row(button(f"Sell for {build.sale_price}", sell, "bad", picture=ft.Icons.SELL_OUTLINED)),
        gap=10,
    )


def _wave_bar(seat: Seat[Game]) -> ft.Control:
    def title() -> str:
        game = seat.game
        if game.power is None:
            return "Wave 1"
        total = sum(game.roster.creeps[key].value for key in game.lanes[LANE].queue)
        return f"Wave {game.wave}, power {total}" + (f" of {game.power}" * (total != game.power))

    def creeps() -> str:
        game = seat.game
        if game.power is None:
            return "You will learn it when you finish building."
        return tallied(game.roster.creeps[key].name for key in game.lanes[LANE].queue) or "Empty"

    def changes() -> ft.Control:
        phone = seat.device.layout == "phone"
        again = partial(seat.play, actions.RollWaveAgain())
        edit = partial(open_queue, seat)
        return row(
            button(
                "" if phone else "Roll again", again, picture=ft.Icons.REFRESH, name="Roll again"
            ),
            button("" if phone else "Edit", edit, picture=ft.Icons.EDIT_OUTLINED, name="Edit wave"),
            gap=6,
        )

    words = column(text(title, 15, bold=True, lines=1), note(creeps, 13, lines=2), gap=0)
    bar = row(grow(words), when(lambda: seat.game.power is not None, changes))
    return ft.Container(bar, height=60, padding=pad(4))


def shop(picks: Picks, width: float) -> ft.Control:
    def wares(chosen: tuple[str, str] | None) -> ft.Control:
        content = _dealings(picks, chosen[0], width) if chosen else _for_sale(picks.seat, width)
        return scrolling(content)

    def chosen() -> tuple[str, str] | None:
        return (tower.id, tower.profile) if (tower := picks.tower) else None

    line = ft.Container(height=1, bgcolor=theme.LINE)
    return column(_wave_bar(picks.seat), line, live(chosen, wares, expand=True), expand=True)


def muster(seat: Seat[Game]) -> ft.Control:
    return column(_wave_bar(seat), scrolling(queue_rows(seat, editable=False)), expand=True)


def starting_roll(picks: Picks, question: StartingRoll) -> ft.Control:
    def so_far(faces: tuple[int, ...]) -> ft.Control:
        take_back = partial(picks.pick, "faces", faces[:-1])
        return column(
            note(f"{len(faces)} of {question.dice} so far"),
            flow(*map(die, faces), gap=4),
            row(button("Take the last die back", take_back, enabled=bool(faces))),
        )

    content = scrolling(
        text(f"Roll {question.dice}d6 for your starting points", 20, bold=True),
        note(f"Tap each face. You get their total, plus {question.bonus} for the cheapest tower."),
        die_pad(6, picks.tap_die, 50),
        live(lambda: picks.faces, so_far),
        gap=14,
    )
    return ft.Container(content, padding=8)
