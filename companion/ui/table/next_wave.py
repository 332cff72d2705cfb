"""The game master's way to have the next wave made gentler or fiercer.

Asking opens a dialog, behind which simulated games are played. It then shows the new wave, and the
game changes only if that is taken.
"""

from collections import Counter
from functools import partial
from typing import Any, get_args

import flet as ft

from companion.analysis.tuning import ChangedWave, changed_wave
from companion.defence.definition import as_defence
from companion.defence.next_wave import OUT_OF_DATE, Direction, NextWave
from companion.engine.errors import Refused
from companion.engine.words import tallied
from companion.ui import theme
from companion.ui.foresight.progress import Work, progress_bar
from companion.ui.reactive.live import live, when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, panel, row

_PICTURES: dict[Direction, ft.IconData] = {
    "gentler": ft.Icons.TRENDING_DOWN,
    "fiercer": ft.Icons.TRENDING_UP,
}


def _changeable_wave(seat: Seat[Any]) -> NextWave | None:
    """Return the next wave, or None if this device cannot change it now."""
    if not seat.device.is_master:
        return None
    try:
        return as_defence(seat.open_game.definition).tuning.coming_wave(seat.game).wave
    except Refused:
        return None


class _Request(Work[ChangedWave | str]):
    """One request for another wave. Its result is that wave, or the reason why there is none."""

    def __init__(self, seat: Seat[Any], direction: Direction) -> None:
        super().__init__(seat.device)
        self.seat = seat
        self.direction = direction
        self.share = 0.0  # of the work that is done
        self.wave: NextWave  # as it was when the request was made
        self.ask()

    def ask(self) -> None:
        """Begin to work out the wave, for the game as it stands."""
        game = as_defence(self.seat.open_game.definition)
        state = self.seat.game
        self.wave = game.tuning.coming_wave(state).wave
        self.share = 0

        def report(share: float) -> None:
            self.share = share

        async def search() -> ChangedWave | str:
            try:
                return await changed_wave(game, state, self.direction, report)
            except Refused as reason:
                return str(reason)

        self.begin(search)

    def answer(self) -> ChangedWave | str | None:
        """Return the result, or that it is out of date. It is None until there is one."""
        present = _changeable_wave(self.seat)
        if present is None or present.matchup != self.wave.matchup:
            return OUT_OF_DATE
        return self.result

    async def take(self, changed: ChangedWave) -> None:
        await self.seat.play(changed.action)
        self.device.dialogs = [each for each in self.device.dialogs if each is not self.dialog]


def gentler_or_fiercer(seat: Seat[Any]) -> ft.Control:
    """Return the two buttons, which are there only while this device can change the next wave."""

    def asking_for(direction: Direction) -> ft.Control:
        ask = partial(_open_request, seat, direction)
        return button(direction.capitalize(), ask, picture=_PICTURES[direction], expand=True)

    def buttons() -> ft.Control:
        return row(*map(asking_for, get_args(Direction)))

    return when(lambda: _changeable_wave(seat), buttons)


def _open_request(seat: Seat[Any], direction: Direction) -> None:
    request = _Request(seat, direction)

    def is_still_to_come() -> bool:
        wave = _changeable_wave(seat)
        return wave is not None and wave.number == request.wave.number

    seat.device.open(
        f"Make wave {request.wave.number} {direction}",
        lambda: live(request.answer, partial(_draw_answer, request)),
        while_=is_still_to_come,
    )
    request.dialog = seat.device.dialogs[-1]


def _draw_answer(request: _Request, answer: ChangedWave | str | None) -> ft.Control:
    close = request.device.close
    if answer is None:
        return column(
            text("Playing simulated games against the towers that stand…"),
            progress_bar(lambda: request.share),
            button("Cancel", close),
            gap=16,
        )
    if isinstance(answer, ChangedWave):
        return _proposal(request, answer)
    if answer is OUT_OF_DATE:
        return column(text(answer), button("Ask again", request.ask, "solid"), gap=16)
    return column(text(answer), button("Leave it as it is", close), gap=16)


def _proposal(request: _Request, changed: ChangedWave) -> ft.Control:
    """Draw the new wave, how it differs, and what each wave costs."""
    wave = request.wave
    action = changed.action

    def difference(label: str, creeps: Counter[str]) -> ft.Control | None:
        if not creeps:
            return None
        names = tallied(wave.candidates[key].name for key in creeps.elements())
        return text(f"{label}: {names}", 17, bold=True)

    before = Counter(wave.creeps)
    after = Counter(action.creeps)
    new_name = text(f"Its new name: {action.name}") if action.name != wave.name else None
    new_wave = column(caps("The new wave"), text(wave.in_words(action.creeps)), new_name, gap=4)
    cost = (
        f"Lost in simulated games, on average: {changed.lives_after:.1f} {changed.lives_word},"
        f" in place of {changed.lives_before:.1f}."
    )
    return column(
        difference("Take out", before - after),
        difference("Add", after - before),
        panel(new_wave, theme.CARD),
        text(cost),
        note("That is with the towers that stand now, well placed, and nothing more bought."),
        row(
            button("Leave it", request.device.close, expand=True),
            button("Use this wave", partial(request.take, changed), "solid", expand=True),
        ),
        gap=12,
    )
