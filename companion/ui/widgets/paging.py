"""Long lists, a page at a time, so that thousands of profiles cost no more than a dozen."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import flet as ft

from companion.ui.reactive.live import each, shared, when
from companion.ui.widgets.buttons import icon_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row

Key = TypeVar("Key", bound=Hashable)


class Pager:
    """Made outside a screen's `make`, it keeps its page when the device is turned."""

    def __init__(self, what: str, size: int) -> None:
        self.what, self.size, self.page = what, size, 0

    def show(self, index: int) -> None:
        self.page = index // self.size

    def rows(
        self, keys: Callable[[], Sequence[Key]], make: Callable[[Key], ft.Control]
    ) -> ft.Control:
        return self.whole(keys, lambda shown: each(column(gap=4), shown, make))

    def whole(
        self,
        keys: Callable[[], Sequence[Key]],
        make: Callable[[Callable[[], Sequence[Key]]], ft.Control],
    ) -> ft.Control:
        """`make` draws a page as one control, given what is on it."""
        every = shared(keys)

        def first() -> int:
            return min(self.page, max(0, len(every()) - 1) // self.size) * self.size

        def end() -> int:
            return min(first() + self.size, len(every()))

        def turner() -> ft.Control:
            return row(
                icon_button(
                    ft.Icons.CHEVRON_LEFT,
                    f"Previous {self.what}",
                    lambda: self.show(max(0, first() - 1)),
                    "plain",
                    enabled=lambda: first() > 0,
                    repeats=True,
                ),
                note(
                    lambda: f"{first() + 1:,} to {end():,} of {len(every()):,}",
                    centred=True,
                    expand=True,
                ),
                icon_button(
                    ft.Icons.CHEVRON_RIGHT,
                    f"Next {self.what}",
                    lambda: self.show(end()),
                    "plain",
                    enabled=lambda: end() < len(every()),
                    repeats=True,
                ),
            )

        return column(
            make(lambda: every()[first() : end()]),
            when(lambda: len(every()) > self.size, turner),
        )
