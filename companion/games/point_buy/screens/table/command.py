"""Choosing creeps: a commander's wave, and creeps bought for a rival."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.engine.words import count, tallied
from companion.ui import theme
from companion.ui.reactive.live import Var, each, live, when
from companion.ui.table.shop_cards import Availability, shop_card, stock
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, pad, row, scrolling
from companion.ui.widgets.profiles import ListedProfile
from ...content.keywords import terms_of
from ...rules import actions
from ...rules.state import Game
from ...rules.variants import command
from ..wording import brood_lines, creep_line, points, points_picked
from .selection import Selection


def _creeps_on_offer(
    game: Game,
    width: float,
    verb: Literal["pick", "send"],
    is_possible: Callable[[str], bool],
    tap: Callable[[str], object],
) -> ft.Control:
    """Return a card for each creep on offer. `is_possible` and `tap` are given its profile id."""
    profiles = game.roster.creeps

    def availability(profile_id: str) -> Availability:
        if is_possible(profile_id):
            return Availability(possible=True, word=verb)
        return Availability(possible=False, word="not now")

    def card(item: ListedProfile) -> ft.Control:
        profile = profiles[item.key]
        value = profile.value
        return shop_card(
            item,
            verb.capitalize(),
            value,
            count(value, "point"),
            partial(availability, item.key),
            partial(tap, item.key),
            lambda: [creep_line(profile), *brood_lines(profile, game.roster)],
        )

    items = []
    for profile_id in command.on_offer(game):
        profile = profiles[profile_id]
        items.append(
            ListedProfile(
                profile_id, profile.name, creep_line(profile), profile.appearance, terms_of(profile)
            )
        )
    return stock(items, card, width)


def _picked_so_far(selection: Selection) -> ft.Control:
    """Return the row of picked creeps. A tap on one takes it out of the wave."""

    def chip(pick: tuple[int, str]) -> ft.Control:
        place, profile_id = pick
        name = selection.game.roster.creeps[profile_id].name
        return button(
            name[:24],
            partial(selection.take_out_of_wave, place),
            "plain",
            picture=ft.Icons.CLOSE,
            name=f"Take out: {name}, place {place + 1}",
            size=14,
        )

    hint = "Tap creeps in the order in which they are to enter."
    return row(
        when(lambda: not selection.picked_wave, lambda: text(hint, size=14, colour=theme.GOLD)),
        each(row(gap=4), lambda: list(enumerate(selection.picked_wave)), chip),
        gap=0,
        scroll=ft.ScrollMode.AUTO,
        height=theme.TARGET,
    )


def wave_picker(selection: Selection, width: float) -> ft.Control:
    """Return the middle of the screen for a commander who is picking a wave."""
    seat = selection.seat

    def title() -> str:
        game = seat.game
        return f"Wave {game.wave}: {points_picked(game, selection.picked_wave)}"

    def fits_in_wave(profile_id: str) -> bool:
        return not command.why_not_pick(seat.game, (*selection.picked_wave, profile_id))

    roll = partial(seat.play, actions.RollWaveAgain())
    heading = row(
        text(title, size=17, bold=True, lines=1, expand=True),
        button("Roll it", roll, picture=ft.Icons.CASINO, name="Roll the wave instead"),
    )
    top = ft.Container(column(heading, _picked_so_far(selection), gap=4), padding=pad(4))
    cards = live(
        lambda: seat.game.plan.creeps,
        lambda _: _creeps_on_offer(seat.game, width, "pick", fits_in_wave, selection.add_to_wave),
    )
    return column(top, scrolling(cards), expand=True)


def open_sending(selection: Selection) -> None:
    """Open the dialog in which the player on show buys creeps for a rival's wave."""
    seat = selection.seat
    sender = selection.player_id
    rival_names = {key: seat.game.players[key].name for key in command.targets(seat.game, sender)}
    rival = Var(next(iter(rival_names), ""))

    def purse_line() -> str:
        player = seat.game.players[sender]
        return f"{player.name} has {points(seat.game.purses[player.purse])}."

    def sent_line() -> str:
        game = seat.game
        lane = game.lanes[game.players[rival()].lane]
        names = tallied(game.roster.creeps[key].name for key in lane.sent) or "nothing yet"
        return f"Joining the wave of {rival_names[rival()]}: {names}."

    def affords(profile_id: str) -> bool:
        return command.affords(seat.game, sender, profile_id)

    def send(profile_id: str) -> object:
        return seat.play(actions.SendCreep(profile=profile_id, player=sender, rival=rival()))

    def content() -> ft.Control:
        return column(
            text(purse_line, size=16, colour=theme.GOLD, lines=1),
            choice("", rival_names, rival, rival.set) if len(rival_names) > 1 else None,
            note(sent_line, lines=2, height=40),
            # A width of 0 gives one column of cards.
            _creeps_on_offer(seat.game, width=0, verb="send", is_possible=affords, tap=send),
        )

    seat.device.open("Send creeps", content, while_=lambda: seat.game.phase == "setup")
