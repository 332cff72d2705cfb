"""Choosing creeps: a commander's wave, and creeps bought for a rival."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.words import count, tallied
from companion.ui import theme
from companion.ui.reactive.live import each, live, when
from companion.ui.table.shop_cards import Terms, shop_card, stock
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, pad, row, scrolling
from companion.ui.widgets.profiles import Listed
from ...rules import actions
from ...rules.variants import command
from ..wording import creep_line, points
from .selection import Selection


def _creeps(
    selection: Selection,
    width: float,
    verb: str,
    fits: Callable[[str], bool],
    tap: Callable[[str], object],
) -> ft.Control:
    profiles = selection.game.roster.creeps

    def card(item: Listed) -> ft.Control:
        def terms() -> Terms:
            return Terms(True, verb.lower()) if fits(item.key) else Terms(False, "not now")

        value = profiles[item.key].value
        return shop_card(item, verb, value, count(value, "point"), terms, partial(tap, item.key))

    offered = ((key, profiles[key]) for key in command.on_offer(selection.game))
    items = [Listed(key, b.name, creep_line(b), b.appearance) for key, b in offered]
    return stock(items, card, width)


def wave_picker(selection: Selection, width: float) -> ft.Control:
    seat = selection.seat

    def why_not(key: str) -> str:
        return command.why_not_pick(seat.game, (*selection.wave, key))

    def chip(place: tuple[int, str]) -> ft.Control:
        at, name = place[0], seat.game.roster.creeps[place[1]].name
        return button(
            name[:24],
            partial(selection.take_out_of_wave, at),
            "plain",
            picture=ft.Icons.CLOSE,
            name=f"Take out: {name}, place {at + 1}",
            size=14,
        )

    def title() -> str:
        game = seat.game
        return f"Wave {game.wave}: power {command.worth(game, selection.wave)} of {game.power}"

    roll = partial(seat.play, actions.RollWaveAgain())
    head = row(
        text(title, 17, bold=True, lines=1, expand=True),
        button("Roll it", roll, picture=ft.Icons.CASINO, name="Roll the wave instead"),
    )
    hint = partial(text, "Tap creeps in the order in which they are to enter.", 14, theme.GOLD)
    chosen = row(
        when(lambda: not selection.wave, hint),
        each(row(gap=4), lambda: list(enumerate(selection.wave)), chip),
        gap=0,
        scroll=ft.ScrollMode.AUTO,
        height=theme.TARGET,
    )
    offered = live(
        lambda: seat.game.plan.creeps,
        lambda _: _creeps(
            selection, width, "Pick", lambda key: not why_not(key), selection.add_to_wave
        ),
    )
    top = ft.Container(column(head, chosen, gap=4), padding=pad(4))
    return column(top, scrolling(offered), expand=True)


def open_sending(selection: Selection) -> None:
    seat, sender = selection.seat, selection.player_id
    rivals = {key: seat.game.players[key].name for key in command.targets(seat.game, sender)}
    chosen = list(rivals)[:1]

    def purse() -> str:
        player = seat.game.players[sender]
        return f"{player.name} has {points(seat.game.purses[player.purse])}."

    def affords(key: str) -> bool:
        return command.affords(seat.game, sender, key)

    def send(key: str) -> object:
        return seat.play(actions.SendCreep(profile=key, player=sender, rival=chosen[-1]))

    def so_far() -> str:
        game = seat.game
        sent = game.lanes[game.players[chosen[-1]].lane].sent
        names = tallied(game.roster.creeps[key].name for key in sent) or "nothing yet"
        return f"Joining the wave of {rivals[chosen[-1]]}: {names}."

    def make() -> ft.Control:
        return column(
            text(purse, 16, theme.GOLD, lines=1),
            choice("", rivals, lambda: chosen[-1], chosen.append) if len(rivals) > 1 else None,
            note(so_far, lines=2, height=40),
            _creeps(selection, 0, "Send", affords, send),
        )

    seat.device.open("Send creeps", make, while_=lambda: seat.game.phase == "setup")
