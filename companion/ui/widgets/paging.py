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
    """Shows a list `size` items at a time. `what` names the items, as in "Next games".

    Create it outside the function that builds a screen, and it keeps its page when the device is
    turned.
    """

    def __init__(self, what: str, size: int) -> None:
        self.what = what
        self.size = size
        self.page = 0  # may lie beyond the end of a list that has shrunk

    def show(self, index: int) -> None:
        """Turn to the page that holds the item at this index."""
        self.page = index // self.size

    def rows(
        self, keys: Callable[[], Sequence[Key]], build: Callable[[Key], ft.Control]
    ) -> ft.Control:
        """Return a row for each key on the page, over the buttons that turn it."""
        return self.whole(keys, lambda keys_on_page: each(column(gap=4), keys_on_page, build))

    def whole(
        self,
        keys: Callable[[], Sequence[Key]],
        build: Callable[[Callable[[], Sequence[Key]]], ft.Control],
    ) -> ft.Control:
        """Return the page as one control, over the buttons that turn it.

        `build` is given a function that returns the keys on the page.
        """
        all_keys = shared(keys)

        def total() -> int:
            return len(all_keys())

        def keys_on_page() -> Sequence[Key]:
            indexes = self._indexes(total())
            return all_keys()[indexes.start : indexes.stop]

        return column(
            build(keys_on_page), when(lambda: total() > self.size, lambda: self._buttons(total))
        )

    def _indexes(self, total: int) -> range:
        """Return the indexes on this page of a list of that length, or else on its last page."""
        last_page = max(0, total - 1) // self.size
        start = min(self.page, last_page) * self.size
        return range(start, min(start + self.size, total))

    def _buttons(self, total: Callable[[], int]) -> ft.Control:
        """Return Previous and Next, on either side of the place in the list."""

        def start() -> int:
            return self._indexes(total()).start

        def stop() -> int:
            return self._indexes(total()).stop

        return row(
            icon_button(
                ft.Icons.CHEVRON_LEFT,
                f"Previous {self.what}",
                lambda: self.show(max(0, start() - 1)),
                "plain",
                enabled=lambda: start() > 0,
                repeats=True,
            ),
            note(
                lambda: f"{start() + 1:,} to {stop():,} of {total():,}", centred=True, expand=True
            ),
            icon_button(
                ft.Icons.CHEVRON_RIGHT,
                f"Next {self.what}",
                lambda: self.show(stop()),
                "plain",
                enabled=lambda: stop() < total(),
                repeats=True,
            ),
        )
