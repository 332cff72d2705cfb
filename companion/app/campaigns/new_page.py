"""Starting a campaign. The page opens ready to begin, and everything on it is optional."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from uuid import uuid4

import flet as ft
from pydantic import TypeAdapter

from companion.analysis.campaigns import new_campaign, suggested_name
from companion.app.campaigns.campaign_page import WIDEST, footer_row
from companion.defence.campaign.evening import Difficulty
from companion.defence.campaign.model import EVENINGS
from companion.defence.definition import as_defence, defences
from companion.engine.content.packs import BasePack
from companion.engine.numbering import unused_name
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.drafts import DraftKeeper
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import Var, live
from companion.ui.reactive.once import once
from companion.ui.setup.made_game import difficulty_tabs
from companion.ui.setup.new_game import new_seed
from companion.ui.widgets.buttons import card_button, primary, tab_row
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import icon, section, text, titled
from companion.ui.widgets.layout import column, grow, row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.widgets.paging import Pager
from companion.ui.workshop.collections import collection, collections, is_preset

_USUAL_EVENINGS = 4
_DIFFICULTY: TypeAdapter[Difficulty] = TypeAdapter(Difficulty)


class _Form:
    """All that is entered for a new campaign."""

    def __init__(self, device: Device) -> None:
        self.device = device
        names_in_use = {saved.name for saved in device.data_folder.campaigns.saved()}
        # A draft keeps only what was changed, so the same name must be suggested each time.
        self.name = Var(unused_name(suggested_name(len(names_in_use)), names_in_use))
        self.collection = Var(self._fullest_preset())
        self.evenings = Var(_USUAL_EVENINGS)
        self.difficulty = Var[Difficulty]("normal")
        self.begin = once(self._save, then=self._open)
        self.draft_keeper = DraftKeeper(device, self, "campaign")
        self.draft_keeper.restore()
        self.pager = Pager("collections", size=10)
        self.pager.show(list(self.offered()).index(self.collection()))

    def offered(self) -> dict[str, BasePack]:
        """Return the collections of either defence by key, the user's own first."""
        games = [game.id for game in defences(self.device.games)]
        return {key: pack for key, pack in collections(self.device).items() if pack.game in games}

    def _fullest_preset(self) -> str:
        """Return the key of the preset that has most profiles, and so most to tell of."""
        sizes = {
            key: sum(len(pack.of(kind)) for kind in pack.kinds)
            for key, pack in self.offered().items()
            if is_preset(key)
        }
        return max(sorted(sizes), key=sizes.__getitem__)

    def entered(self) -> Mapping[str, object]:
        return {
            "name": self.name(),
            "collection": self.collection(),
            "evenings": self.evenings(),
            "difficulty": self.difficulty(),
        }

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore a draft. If its collection is gone, the one on the screen stays."""
        self.name.set(str(stored["name"]))
        self.evenings.set(int(stored["evenings"]))
        self.difficulty.set(_DIFFICULTY.validate_python(stored["difficulty"]))
        if stored["collection"] in self.offered():
            self.collection.set(stored["collection"])

    async def _save(self) -> str:
        pack = collection(self.device, self.collection())
        campaign = new_campaign(
            as_defence(self.device.games[pack.game]),
            pack,
            id=uuid4().hex,
            name=self.name(),
            collection=self.collection(),
            evenings=self.evenings(),
            difficulty=self.difficulty(),
            seed=new_seed(),
        )
        await self.device.data_folder.campaigns.add(campaign)
        return campaign.id

    async def _open(self, campaign_id: str) -> None:
        self.draft_keeper.finish()
        await self.device.go(f"/campaigns/{campaign_id}")


def _collection_card(form: _Form, key: str, pack: BasePack) -> ft.Control:
    game = form.device.games[pack.game]

    def is_chosen() -> bool:
        return form.collection() == key

    mark = icon(
        lambda: ft.Icons.CHECK_CIRCLE if is_chosen() else ft.Icons.RADIO_BUTTON_UNCHECKED,
        colour=lambda: theme.GOLD if is_chosen() else theme.DIM,
    )
    caption = titled(pack.name, f"{game.name} · {pack.replace(scenarios={}).summary}")
    content = row(screens_of(game).emblem.badge(44), grow(caption), mark, gap=10)
    return card_button(content, partial(form.collection.set, key), is_chosen)


def _collection_list(form: _Form) -> ft.Control:
    def cards(offered: dict[str, BasePack]) -> ft.Control:
        keys = list(offered)
        return form.pager.rows(lambda: keys, lambda key: _collection_card(form, key, offered[key]))

    return section("Played with", live(form.offered, cards))


def _story_section(form: _Form) -> ft.Control:
    fewest, most = EVENINGS
    lengths = {str(number): str(number) for number in range(fewest, most + 1)}
    evenings = tab_row(
        lengths, lambda: str(form.evenings()), lambda number: form.evenings.set(int(number)), 16
    )
    return section(
        "The story",
        text_field("Name", form.name, form.name.set),
        column(text("How many evenings?", 16), evenings),
        column(text("How hard?", 16), difficulty_tabs(form.difficulty, form.difficulty.set)),
        gap=16,
    )


def new_campaign_screen(device: Device) -> Build:
    form = _Form(device)

    def build() -> ft.Control:
        return page(
            device,
            "New campaign",
            side_by_side(device, [_story_section(form)], [_collection_list(form)]),
            footer=footer_row(device, primary("Begin the campaign", form.begin)),
            back=partial(device.go, "/campaigns"),
            most=WIDEST,
            draft_keeper=form.draft_keeper,
        )

    return build
