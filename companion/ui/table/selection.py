"""The selection: what a tap on a table screen means, given what has been chosen so far.

Two kinds of thing are chosen. What only changes the view, such as the selected tower or the open
tab, is an attribute of this device's selection. What the game is yet to be told, such as a creep at
the exit or half a roll, is a mark. Marks belong to the seat and live at the open game
(`session/marks.py`), so a selection keeps no copy: it reads `marks`, and changes them with `mark`.
The open game removes a mark once an action has used it. When a turn or a phase ends, it "counts"
the marks, which is to play the action that they stand for. A mark that no longer makes sense
"lapses", and is dropped. The seat's "news" is the sentences that tell it of either. Each refresh
begins with `catch_up`, which shows that news, and has the view `follow` the game.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.marks import BaseMarks
from companion.engine.rules.state import State
from companion.session.marks import News
from companion.ui.reactive.live import Tap
from companion.ui.table.log import open_log
from companion.ui.table.seat import Seat

Marks = TypeVar("Marks", bound=BaseMarks[Any])


class Primary(NamedTuple):
    """What the primary button says and does."""

    label: str
    tap: Tap


class GameChange(NamedTuple):
    """What has happened to the game since the selection last looked, on any device."""

    step: bool  # it is another turn or phase
    moment: bool  # it is another turn or phase, or the game asks another question
    undone: bool  # an action has just been undone


class BaseSelection(Generic[State, Marks]):
    """What is chosen on one device's table screen. Each game has a subclass."""

    def __init__(self, seat: Seat[State]) -> None:
        self.seat = seat
        self.device = seat.device
        self._last_moment = seat.open_game.moment
        self._last_played = seat.open_game.played
        self._last_news = News()

    def follow(self, change: GameChange) -> None:
        """Bring this device's own choices into line with the game and the seat's marks."""
        raise NotImplementedError

    def next_step(self) -> Primary:
        """Return the primary button, while the game is going."""
        raise NotImplementedError

    @property
    def game(self) -> State:
        return self.seat.game

    @property
    def marks(self) -> Marks:
        return cast(Marks, self.seat.open_game.marks.of(self.device.actor))

    @property
    def master(self) -> bool:
        """Whether this is the game master's device."""
        return self.seat.player is None

    def arrive(self) -> None:
        """Show the seat's news, even if it has been shown: the connection may have died first."""
        self._last_news = News()
        self._say_news()

    def catch_up(self) -> None:
        """Say any news of the seat's marks, and have the view follow what has happened."""
        open_game = self.seat.open_game
        moment = open_game.moment
        change = GameChange(
            step=moment.step != self._last_moment.step,
            moment=moment != self._last_moment,
            undone=open_game.played != self._last_played and bool(open_game.just_undone),
        )
        self._last_moment = moment
        self._last_played = open_game.played
        self._say_news()
        self.follow(change)

    def _say_news(self) -> None:
        news = self.seat.open_game.marks.news_for(self.device.actor)
        if news.sentences and news != self._last_news:
            self.device.say(" ".join(news.sentences))
        self._last_news = news

    async def mark(self, change: Callable[[Marks], Marks]) -> None:
        """Change the seat's marks. `change` is given them once every earlier tap is saved."""
        await self.seat.mark(change)

    async def send(self, action: Action) -> None:
        await self.seat.play(action)

    async def switch_dice(self) -> None:
        await self.seat.play(SwitchDice(app_dice=not self.game.app_dice))

    def primary(self) -> Primary:
        """Catch up with the game, and return the primary button."""
        self.catch_up()
        if not self.seat.open_game.is_over:
            return self.next_step()
        if self.master and (route := self.seat.campaign_route):
            return Primary("Back to the campaign", partial(self.device.go, route))
        if self.master:
            return Primary("Finish, and go home", partial(self.device.go, "/"))
        return Primary("Game over: see the log", partial(open_log, self.seat))
