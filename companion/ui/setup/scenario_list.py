"""Choosing a scenario, from the presets or the library."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.defence.ratings import basis, rating_line, rating_of, unmeasured_line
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
_EASIEST_FIRST = ("easy", "normal", "hard", None)


class Offer(NamedTuple):
    """A scenario that can be picked, with the collection that it belongs to."""

    id: str  # "" for a scenario that is not stored in the collection
    collection: str
    pack: BasePack
    scenario: BaseScenario
    caveat: str = ""  # said in place of its rating, if a set-up knows why that does not apply

    @property
    def key(self) -> tuple[str, str]:
        """What tells this offer from every other. Drafts store it."""
        return self.id, self.collection


def offers(
    device: Device, pack_type: type[BasePack], fallback_scenario: Callable[[BasePack], BaseScenario]
) -> list[Offer]:
    """Return one game's scenarios. A collection that has none gets `fallback_scenario`."""
    offered = []
    for pack_key, pack in collections(device).items():
        if not isinstance(pack, pack_type):
            continue
        scenarios = pack.scenarios or {"": fallback_scenario(pack)}
        offered += [Offer(key, pack_key, pack, scenario) for key, scenario in scenarios.items()]
    return offered


def _tag(offer: Offer, set_up: Offer) -> ft.Control | None:
    """Return the tag "Yours" for the user's own scenario, or else a preset's difficulty.

    `set_up` is the offer with the players' changes. If they bear on its difficulty, it has no tag.
    """
    if not is_preset(offer.collection):
        return tag("Yours", "gold", size=13)
    level = offer.scenario.difficulty
    if not level:
        return None
    if set_up != offer and basis(set_up.pack, set_up.scenario) != basis(offer.pack, offer.scenario):
        return None
    return tag(level.capitalize(), _TONES[level], size=13)


def difficulty_line(offer: Offer) -> str:
    """Say how hard a scenario is and what that rests on, or nothing if that is not known."""
    if offer.caveat:
        return offer.caveat
    if offer.scenario.difficulty and not rating_of(offer.scenario):
        return "" if is_preset(offer.collection) else unmeasured_line(offer.scenario)
    return rating_line(offer.pack, offer.scenario)


def _rating(offer: Offer) -> ft.Control | None:
    line = difficulty_line(offer)
    return note(line, 13.5) if line else None


def _card(
    offer: Offer, chosen: Callable[[], Offer], pick: Callable[[Offer], object], minutes: Minutes
) -> ft.Control:
    scenario = offer.scenario
    length = minutes.length(offer.pack, scenario)
    source = "" if offer.pack.name == scenario.name else offer.pack.name

    def is_chosen() -> bool:
        return chosen().key == offer.key

    def as_set_up() -> Offer:
        return chosen() if is_chosen() else offer

    def small_print() -> str:
        return ". ".join(part for part in (minutes.about(length), source) if part)

    name = text(scenario.name, 17, display=True, lines=2, expand=True)
    details = column(
        row(name, live(as_set_up, partial(_tag, offer))),
        note(scenario.description, 13.5, lines=3),
        live(as_set_up, _rating),
        note(small_print, 12) if length or source else None,
        gap=2,
    )
    mark = icon(
        lambda: ft.Icons.CHECK_CIRCLE if is_chosen() else ft.Icons.RADIO_BUTTON_UNCHECKED,
        colour=lambda: theme.GOLD if is_chosen() else theme.DIM,
    )
    return card_button(row(mark, grow(details), gap=10), partial(pick, offer), is_chosen)


def _place_in_list(first_id: str, offer: Offer) -> tuple[bool, bool, int]:
    """Sort the user's own before the presets; within each, `first_id` and then the easiest."""
    difficulty = _EASIEST_FIRST.index(offer.scenario.difficulty)
    return is_preset(offer.collection), offer.id != first_id, difficulty


def scenario_list(
    device: Device,
    offered: Callable[[], list[Offer]],
    chosen: Callable[[], Offer],
    pick: Callable[[Offer], object],
    first_id: str,
    minutes: Minutes,
) -> ft.Control:
    """List the offers, with the scenario `first_id` at the head of the presets.

    `chosen` gives the offer that is picked, with the changes that the players have made to it.
    """

    def cards(_: object) -> ft.Control:
        in_order = sorted(offered(), key=partial(_place_in_list, first_id))
        return column(*(_card(offer, chosen, pick, minutes) for offer in in_order), gap=6)

    return live(lambda: device.data_folder.library.packs, cards)
