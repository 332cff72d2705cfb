"""The Players dialog, in which people join, sit out, return and hand over in mid-game.

It sends the actions of `engine/rules/player_changes.py`, and knows no game's rules. A game says
what is its own in a subclass of `PlayersDialog`. A player's device gets only the buttons of its own
seat.
"""

from collections.abc import Callable
from functools import partial
from typing import Generic

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.rules import player_changes
from companion.engine.rules.state import State
from companion.ui import theme
from companion.ui.reactive.live import Tap, Var, each, live
from companion.ui.table.frame import MenuItem
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, icon_button, toggle
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import column, flow, group, grow, panel, row
from companion.ui.widgets.names import ask_name, short_name
from companion.ui.widgets.overlays import pinned

TITLE = "Players"
SITTING_OUT = "Sitting out"


class PlayersDialog(Generic[State]):
    """The dialog, as one device sees it."""

    def __init__(self, seat: Seat[State]) -> None:
        self.seat = seat
        self.device = seat.device

    def appearance(self, player: str) -> Appearance | None:
        """Return the badge beside a player's name, or None if the game gives players none."""
        return None

    def about(self, player: str) -> str:
        """Return the line under a player's name."""
        raise NotImplementedError

    def counters(self, player: str) -> ft.Control | None:
        """Return the steppers with which the game master corrects a player's numbers, if any."""
        return None

    def welcome(self) -> str:
        """Return the sentence that says what a newcomer starts with."""
        raise NotImplementedError

    def terms_of_take_over(self, player: str) -> str:
        """Return what a newcomer is told who would take over this player's seat."""
        return f"They play on from the seat of {self._names[player]}, with all that belongs to it."

    def why_nobody_joins(self) -> str:
        """Return why a newcomer can have no seat of their own, or "" if they can."""
        return ""

    def can_be_taken_over(self, player: str) -> bool:
        """Return whether a newcomer is offered this player's seat."""
        return False

    def is_a_player(self, seat_id: str) -> bool:
        """Return whether a seat can sit out and own miniatures, as an enemy commander cannot."""
        return True

    def miniatures(self, player: str) -> str:
        """Return what a player could hand over, such as "3 towers", or "" if there is none."""
        raise NotImplementedError

    def purse(self, player: str) -> str:
        """Return the money that a player could hand over, such as "20 gold", or "" if none."""
        return ""

    def menu_item(self) -> MenuItem:
        return MenuItem(TITLE, ft.Icons.GROUP_OUTLINED, self.open)

    def open(self) -> None:
        self.device.open(TITLE, self._build)

    @property
    def _names(self) -> dict[str, str]:
        return self.seat.open_game.players

    def _is_away(self, player: str) -> bool:
        return player in self.seat.open_game.sitting_out

    def _others_present(self, player: str) -> list[str]:
        others = (key for key in self._names if key != player and self.is_a_player(key))
        return [key for key in others if not self._is_away(key)]

    def _build(self) -> ft.Control:
        cards = each(column(gap=8), lambda: list(self._names.items()), self._card)
        if not self.device.is_master:
            return cards
        # On a tall screen the button follows a short list, and is pinned under a long one.
        height = 120 + 220 * len(self._names)
        return column(cards, pinned(live(self.why_nobody_joins, self._joining), needs=height))

    def _joining(self, why_not: str) -> ft.Control:
        if why_not:
            return note(why_not)
        return button("Add a player", self._ask_who_joins, "solid", picture=ft.Icons.ADD)

    def _card(self, id_and_name: tuple[str, str]) -> ft.Control:
        player, name = id_and_name
        is_master = self.device.is_master
        appearance = self.appearance(player)
        caption = column(
            text(name, 17, bold=True, lines=2),
            text(SITTING_OUT, 14, theme.GOLD, bold=True, visible=partial(self._is_away, player)),
            note(partial(self.about, player), 13),
            gap=1,
        )
        rename = partial(self._ask_new_name, player)
        heading = row(
            badge(appearance, size=32) if appearance else None,
            grow(group(caption)),
            icon_button(ft.Icons.EDIT_OUTLINED, f"Rename {name}", rename) if is_master else None,
        )
        buttons = self._buttons(player) if self.seat.player in (None, player) else None
        counters = self.counters(player) if is_master else None
        return panel(column(heading, counters, buttons, gap=6), theme.CARD, pad=10)

    def _buttons(self, player: str) -> ft.Control:
        """Return the buttons of a player's card. Each shows only while it can be used."""

        def action_button(label: str, tap: Tap, visible: Callable[[], bool]) -> ft.Control:
            return button(label, tap, name=f"{label}: {name}", size=14, visible=visible)

        def can_sit_out() -> bool:
            is_present = self.is_a_player(player) and not self._is_away(player)
            return is_present and bool(self._others_present(player))

        def can_hand_over() -> bool:
            return self._has_something(player) and bool(self._others_present(player))

        def can_be_taken_over() -> bool:
            return self.device.is_master and self.can_be_taken_over(player)

        name = self._names[player]
        come_back = partial(self.seat.play, player_changes.ReturnToGame(player=player))
        sit_out = partial(self.seat.play, player_changes.SitOut(player=player))
        return flow(
            action_button("Return", come_back, partial(self._is_away, player)),
            action_button("Sit out", sit_out, can_sit_out),
            action_button("Hand over", partial(self._ask_who_receives, player), can_hand_over),
            action_button(
                "Take over", partial(self._ask_who_takes_over, player), can_be_taken_over
            ),
            gap=6,
        )

    def _has_something(self, player: str) -> bool:
        """Return whether a player is still in the game, and has anything to hand over."""
        return player in self._names and bool(self.miniatures(player) or self.purse(player))

    def _ask_who_joins(self) -> None:
        def join(name: str) -> object:
            return self.seat.play(player_changes.JoinGame(name=name))

        taken = list(self._names.values())
        ask_name(self.device, "Who joins?", join, taken=taken, about=self.welcome())

    def _ask_new_name(self, player: str) -> None:
        def rename(name: str) -> object:
            return self.seat.play(player_changes.RenamePlayer(player=player, name=name))

        taken = list(self._names.values())
        ask_name(self.device, "Rename player", rename, start=self._names[player], taken=taken)

    def _ask_who_takes_over(self, player: str) -> None:
        def take_over(name: str) -> object:
            return self.seat.play(player_changes.TakeOver(player=player, name=name))

        about = self.terms_of_take_over(player)
        taken = list(self._names.values())
        ask_name(self.device, "Who takes over?", take_over, taken=taken, about=about)

    def _ask_who_receives(self, player: str) -> None:
        """Open the choice of who gets a player's miniatures, and whether the purse goes too."""
        purse_too = Var(self._is_away(player))

        def hand_over(receiver: str) -> object:
            with_purse = purse_too() or not self.miniatures(player)
            action = player_changes.HandOver(player=player, to=receiver, purse=with_purse)
            self.device.close()  # first, as it would close by itself once nothing is left to give
            return self.seat.play(action)

        def receiver_button(receiver: str) -> ft.Control:
            name = self._names[receiver]
            return button(f"To {short_name(name)}", partial(hand_over, receiver), name=f"To {name}")

        def holdings(miniatures_and_purse: tuple[str, str]) -> ft.Control:
            miniatures, purse = miniatures_and_purse
            question = text(f"Who gets {miniatures or purse} from {self._names[player]}?", 16)
            if not (miniatures and purse):
                return question
            flip = toggle(f"And {purse}", purse_too, lambda: purse_too.set(not purse_too()))
            return column(question, flow(flip))

        def build() -> ft.Control:
            return column(
                live(lambda: (self.miniatures(player), self.purse(player)), holdings),
                each(column(gap=6), partial(self._others_present, player), receiver_button),
                gap=12,
            )

        self.device.open("Hand over", build, width=420, while_=partial(self._has_something, player))
