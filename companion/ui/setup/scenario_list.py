"""Choosing a scenario, from the presets or the library."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.defence.ratings import basis, rating_line, rating_of
from companion.engine.content.packs import BasePack, BaseScenario
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.minutes import Minutes
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import icon, note, tag, text
from companion.ui.widgets.layout import column, grow, row
from companion.ui.workshop.collections import collections, is_preset

_TONES: dict[str, theme.Tone] = {"easy": "good", "normal": "info", "hard": "bad"}


class Offer(NamedTuple):
    id: str
    collection: str
    pack: BasePack
    scenario: BaseScenario


def offers(
    device: Device, pack_type: type[BasePack], stand_in: Callable[[BasePack], BaseScenario]
) -> list[Offer]:
    return [
        Offer(key, pack_key, pack, scenario)
        for pack_key, pack in collections(device).items()
        if isinstance(pack, pack_type)
        for key, scenario in (pack.scenarios or {"": stand_in(pack)}).items()
    ]


def _tag(offer: Offer, set_up: Offer) -> ft.Control | None:
    """Mark the user's own scenario, or give a preset's difficulty unless set-up has changed it."""
    if not is_preset(offer.collection):
        return tag("Yours", "gold", size=13)
    level = offer.scenario.difficulty
    if not level:
        return None
    if set_up != offer and basis(set_up.pack, set_up.scenario) != basis(offer.pack, offer.scenario):
        return None
    return tag(level.capitalize(), _TONES[level], size=13)


def _rating(offer: Offer) -> ft.Control:
    return note(rating_line(offer.pack, offer.scenario), 13.5)


def scenario_list(
    device: Device,
    offered: Callable[[], list[Offer]],
    chosen: Callable[[], Offer],
    pick: Callable[[Offer], object],
    first: str,
    minutes: Minutes,
) -> ft.Control:
    """List the offers. `chosen` gives the one that is picked, with what set-up has changed."""

    def card(offer: Offer) -> ft.Control:
        def is_chosen() -> bool:
            return chosen()[:2] == offer[:2]

        def as_set_up() -> Offer:
            return chosen() if is_chosen() else offer

        scenario = offer.scenario
        length = minutes.length(offer.pack, scenario)
        source = "" if offer.pack.name == scenario.name else offer.pack.name

        def small_print() -> str:
            return ". ".join(filter(None, (minutes.about(length), source)))

        name = text(scenario.name, 17, display=True, lines=2, expand=True)
        words = column(
            row(name, live(as_set_up, partial(_tag, offer))),
            note(scenario.description, 13.5, lines=3),
            live(as_set_up, _rating) if rating_of(scenario) else None,
            note(small_print, 12) if length or source else None,
            gap=2,
        )
        mark = icon(
            lambda: ft.Icons.CHECK_CIRCLE if is_chosen() else ft.Icons.RADIO_BUTTON_UNCHECKED,
            colour=lambda: theme.GOLD if is_chosen() else theme.DIM,
        )
        return card_button(row(mark, grow(words), gap=10), partial(pick, offer), is_chosen)

    def order(offer: Offer) -> tuple[bool, bool, int]:
        return (
            is_preset(offer.collection),
            offer.id != first,
            [*_TONES, None].index(offer.scenario.difficulty),
        )

    def make(_: object) -> ft.Control:
        return column(*map(card, sorted(offered(), key=order)), gap=6)

    return live(lambda: device.data_folder.library.packs, make)
