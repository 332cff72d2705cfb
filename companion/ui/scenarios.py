"""Choosing a scenario, from the presets or the library."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.core.packs import BasePack, BaseScenario
from companion.exchange.presets import presets
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.live import live
from companion.ui.widgets.basics import column, grow, icon, note, row, section, tag, text
from companion.ui.widgets.buttons import card_button, icon_button

_TONES: dict[str, theme.Tone] = {"easy": "good", "normal": "info", "hard": "bad"}


class Offer(NamedTuple):
    id: str
    library: str  # the pack's key in the library; empty for a preset
    pack: BasePack
    scenario: BaseScenario


def offers(device: Device, pack_type: type[BasePack]) -> list[Offer]:
    packs = [*device.shelf.library.packs.items(), *(("", pack) for pack in presets().values())]
    return [
        Offer(key, library, pack, scenario)
        for library, pack in packs
        if isinstance(pack, pack_type)
        for key, scenario in pack.list_scenarios().items()
    ]


def scenario_list(
    device: Device,
    pack_type: type[BasePack],
    chosen: Callable[[], Offer],
    pick: Callable[[Offer], object],
    first: str,
) -> ft.Control:
    library = device.shelf.library

    async def delete(offer: Offer) -> None:
        await library.delete(offer.library)
        undo = partial(library.save, offer.pack, offer.library)
        device.say(f"Deleted {offer.scenario.name}.", "Undo delete", undo)

    def card(offer: Offer) -> ft.Control:
        def is_chosen() -> bool:
            return chosen()[:2] == offer[:2]

        scenario = offer.scenario
        words = column(
            text(scenario.name, 17, bold=True, lines=2),
            note(scenario.description, 13.5),
            None
            if offer.library or offer.pack.name == scenario.name
            else note(offer.pack.name, 12),
            gap=2,
        )
        mark = icon(
            lambda: ft.Icons.CHECK_CIRCLE if is_chosen() else ft.Icons.RADIO_BUTTON_UNCHECKED,
            colour=lambda: theme.GOLD if is_chosen() else theme.DIM,
        )
        end = tag(scenario.difficulty.capitalize(), _TONES[scenario.difficulty], size=13)
        if offer.library:
            end = icon_button(
                ft.Icons.DELETE_OUTLINE, f"Delete {scenario.name}", partial(delete, offer)
            )
        return card_button(row(mark, grow(words), end, gap=12), partial(pick, offer), is_chosen)

    def order(offer: Offer) -> tuple[bool, bool, int]:
        return not offer.library, offer.id != first, list(_TONES).index(offer.scenario.difficulty)

    def make(_: object) -> ft.Control:
        return column(*map(card, sorted(offers(device, pack_type), key=order)), gap=6)

    return section("Scenario", live(lambda: library.packs, make))
