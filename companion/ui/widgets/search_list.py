"""A list that can be searched and sorted. It draws a page at a time, however long it is."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

import flet as ft

from companion.engine.reference import Term
from companion.engine.words import for_search
from companion.ui.reactive.live import Var, each, shared, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, text_field
from companion.ui.widgets.keywords import in_one_list, words_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column

T = TypeVar("T", bound=Hashable)
Source = TypeVar("Source")

PAGE = 24  # items that are drawn at first, and added by each "Show more"
_MOST_WITHOUT_SEARCH = 6


class _Search(Generic[Source, T]):
    """What has been typed and chosen in a `search_list`, and the items that match it."""

    def __init__(
        self,
        items: Callable[[Source], Iterable[T]],
        search_text: Callable[[T], str],
        sorts: Mapping[str, Callable[[T], Any]],
    ) -> None:
        self._items = items
        self._search_text = search_text
        self._sorts = sorts
        self.query = ""
        self.sort_label = Var(next(iter(sorts), ""))
        self.showing = PAGE
        self.total = 0  # of all the items, whether or not they match
        self._matches: list[T] = []
        # What those matches were worked out from.
        self._last_source: Source | None = None
        self._last_request: tuple[str, str] | None = None

    def set_query(self, typed: str) -> None:
        self.query = for_search(typed).strip()
        self.showing = PAGE

    def show_more(self) -> None:
        self.showing += PAGE

    def matches(self, source: Source) -> list[T]:
        """Return the items that hold every word of the query, in the chosen order."""
        request = (self.query, self.sort_label())
        if source is self._last_source and request == self._last_request:
            return self._matches
        self._last_source = source
        self._last_request = request
        items = list(self._items(source))
        self.total = len(items)
        for word in self.query.split():
            items = [item for item in items if word in self._folded_text(item)]
        sort_key = self._sorts[self.sort_label()] if self._sorts else self._folded_text
        self._matches = sorted(items, key=sort_key)
        return self._matches

    def _folded_text(self, item: T) -> str:
        return for_search(self._search_text(item))


def search_list(
    source: Callable[[], Source],
    items: Callable[[Source], Iterable[T]],
    words: Callable[[T], str],
    build: Callable[[T], ft.Control],
    *,
    sorts: Mapping[str, Callable[[T], Any]] | None = None,
    empty: str = "",
    label: str = "Search",
    only_when_asked: bool = False,
    tools: Callable[[Callable[[], Sequence[T]]], ft.Control] | None = None,
    terms: Callable[[T], Iterable[Term]] | None = None,
) -> ft.Control:
    """Return a list of `items(source())`, with a search field once it is long enough to need one.

    The items are listed again only when `source()` gives another object. `words` gives the text by
    which an item is searched for, and `build` draws it. `sorts` gives sort keys by their labels;
    with none, the items are sorted by that text. `empty` is said if there are no items. With
    `only_when_asked`, none is shown until something is typed. `tools` builds what stands above the
    list, and is given a function that returns the matches. `terms` gives an item's keywords, for a
    button that explains them.
    """
    sort_keys = sorts or {}
    search = _Search(items, words, sort_keys)

    def find() -> list[T]:
        matching = search.matches(source())  # even if none is shown, since it counts the items
        if only_when_asked and not search.query:
            return []
        return matching

    matches = shared(find)

    def needs_field() -> bool:
        return search.total > _MOST_WITHOUT_SEARCH or bool(search.query)

    def search_field() -> ft.Control:
        field = text_field(label, "", search.set_query)
        field.prefix_icon = ft.Icons.SEARCH
        return field

    def sort_choice() -> ft.Control:
        labels = {name: name for name in sort_keys}
        return choice("", labels, search.sort_label, search.sort_label.set)

    def why_empty() -> str:
        if matches():
            return ""
        return "Nothing matches." if search.query else empty

    def more_button() -> ft.Control:
        return button(lambda: f"Show more of {len(matches()):,}", search.show_more)

    def explanation(terms_of: Callable[[T], Iterable[Term]]) -> ft.Control:
        return when(matches, lambda: words_button(lambda: in_one_list(map(terms_of, matches()))))

    return column(
        when(needs_field, search_field, padding=ft.Padding.only(top=6)),
        when(lambda: len(sort_keys) > 1 and search.total > 1, sort_choice),
        tools(matches) if tools else None,
        explanation(terms) if terms else None,
        each(column(gap=6), lambda: matches()[: search.showing], build),
        when(why_empty, lambda: note(why_empty, 15)),
        when(lambda: len(matches()) > search.showing, more_button),
        gap=6,
    )
