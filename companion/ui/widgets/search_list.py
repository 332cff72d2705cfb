"""A list that can be searched and sorted. It draws a page at a time, however long it is."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import flet as ft

from companion.ui.reactive.live import Var, each, shared, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, text_field
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column

T = TypeVar("T", bound=Hashable)
Source = TypeVar("Source")

PAGE = 24


@lru_cache(maxsize=16384)
def folded(words: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", words.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def search_list(
    source: Callable[[], Source],
    items: Callable[[Source], Iterable[T]],
    words: Callable[[T], str],
    make: Callable[[T], ft.Control],
    *,
    sorts: Mapping[str, Callable[[T], Any]] | None = None,
    empty: str = "",
    label: str = "Search",
    only_when_asked: bool = False,
    tools: Callable[[Callable[[], Sequence[T]]], ft.Control] | None = None,
) -> ft.Control:
    """The items are listed again only when `source()` gives another object.

    `tools` stand above the list, and can act on whatever has been found.
    """
    query, order, showing = Var(""), Var(next(iter(sorts or ()), "")), Var(PAGE)
    last: tuple[object, str, str] | None = None
    matches: list[T] = []
    total = 0

    def search(typed: str) -> None:
        query.set(folded(typed).strip())
        showing.set(PAGE)

    def find() -> list[T]:
        nonlocal last, matches, total
        held = source()
        if last is None or last[0] is not held or last[1:] != (query(), order()):
            last, every, parts = (held, query(), order()), list(items(held)), query().split()
            total = len(every)
            matches = [item for item in every if all(p in folded(words(item)) for p in parts)]
            matches.sort(key=sorts[order()] if sorts else lambda item: folded(words(item)))
        return [] if only_when_asked and not query() else matches

    found = shared(find)

    def field() -> ft.Control:
        box = text_field(label, "", search)
        box.prefix_icon = ft.Icons.SEARCH
        return box

    def orders() -> ft.Control:
        return choice("", {name: name for name in sorts or ()}, order, order.set)

    def nothing() -> str:
        return "" if found() else "Nothing matches." if query() else empty

    return column(
        when(lambda: total > 6 or query(), field, padding=ft.Padding.only(top=6)),
        when(lambda: len(sorts or ()) > 1 and total > 1, orders),
        tools(found) if tools else None,
        each(column(gap=6), lambda: found()[: showing()], make),
        when(nothing, lambda: note(nothing, 15)),
        when(
            lambda: len(found()) > showing(),
            lambda: button(
                lambda: f"Show more of {len(found()):,}", lambda: showing.set(showing() + PAGE)
            ),
        ),
        gap=6,
    )
