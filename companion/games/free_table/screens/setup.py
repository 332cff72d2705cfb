"""Choosing a template and changing it, before a game or in the workshop."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

import flet as ft

from companion.engine.content.packs import BasePack
from companion.engine.model import checked, clean_name
from companion.engine.numbering import free_id, unused_name
from companion.engine.rules.state import Outcome
from companion.engine.words import count, fold, listed
from companion.ui.device import Build, Device
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.reactive.live import Var
from companion.ui.setup.choices import Choices, Fields
from companion.ui.setup.new_game import BaseSetup
from companion.ui.setup.scenario_list import Offer
from companion.ui.widgets.buttons import button, primary, toggle
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import art, note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.workshop.collections import own_key, own_title, pack_at
from companion.ui.workshop.declaration import Workshop
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.scenario_parts import ScenarioDraft, about
from ..content.table import Pack, Table
from ..rules import start
from ..rules.state import Game
from .forms import TableForm

EMBLEM = Emblem("quill-ink", "#942f4e")
_TEMPLATES = "My templates"
_LONGEST_SUGGESTED_NAME = 80


def keep_as_template(
    device: Device, old_name: str, table: Callable[[], Table], below: Build | None = None
) -> None:
    """Ask for a name, and store the table among the player's own templates.

    `below` builds any further question, whose answer `table` takes into account. That is
    called only on saving, since it may refuse.
    """

    async def keep(typed: str) -> None:
        key = own_key(device, Pack, _TEMPLATES)
        pack = pack_at(device, key, Pack) if key else Pack(name=own_title(device, Pack, _TEMPLATES))
        name = unused_name(clean_name(typed), {other.name for other in pack.scenarios.values()})

        template = {free_id(name, pack.scenarios): table().replace(name=name, description="")}
        await device.data_folder.library.save(
            pack.replace(scenarios=pack.scenarios | template), key
        )
        device.say(f"{name} is now among the templates.")

    suggested_name = f"My {old_name.lower().removeprefix('my ')}"[:_LONGEST_SUGGESTED_NAME]
    ask_text(device, "Keep as a template", "Name", suggested_name, keep, below=below)


def keep_game_as_template(device: Device, game: Game) -> None:
    """Keep a game's table as a template, with its units if the player wants them."""
    has_warbands = any(start.warband_in_play(game, player) for player in game.players)
    keeps_units = Var(has_warbands or bool(game.table.warbands))

    def table() -> Table:
        return start.with_units(game) if keeps_units() else start.without_units(game)

    def question() -> ft.Control:
        units = count(len(game.units) + len(game.casualties), "unit")
        switch = toggle(
            f"Keep its {units}", keeps_units, lambda: keeps_units.set(not keeps_units())
        )
        about = "They begin each game at full health."
        if game.casualties:
            about = "They begin each game at full health, with those that the players have lost."
        return column(flow(switch), note(about, visible=keeps_units))

    has_had_units = game.units or game.casualties
    keep_as_template(device, game.table.name, table, question if has_had_units else None)


def _form(draft: ScenarioDraft[Pack, Table]) -> list[ft.Control]:
    """Return the sections that edit a draft's table."""

    def change(**changes: Any) -> None:
        # The draft's name may be half typed, so the changes are checked under another.
        checked_fields = dict(checked(draft.scenario, name="Unnamed", **changes))
        draft.change(**{field: checked_fields[field] for field in changes})

    return TableForm(draft.device, lambda: draft.scenario, change).sections()


def _key(offer: Offer) -> str:
    return f"{offer.collection}/{offer.id}"


class Setup(BaseSetup[Pack, Table]):
    """The choices made so far for a new Free table: a template, and the changes to it."""

    game = "free-table"
    default_scenario = "tower-defence"

    def __init__(self, device: Device, address_parts: list[str]) -> None:
        # The changes made to each template that the user has switched away from, by its `_key`.
        self.set_aside: dict[str, Fields] = {}
        super().__init__(device, address_parts)

    def entered(self) -> Mapping[str, object]:
        """Return what a draft of this set-up stores."""
        return {**super().entered(), "set_aside": self.set_aside}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore a draft, from the parts that `entered` returned."""
        self.set_aside = dict(stored["set_aside"])
        super().enter(stored)

    def opening(self, seed: int) -> Outcome[Game]:
        return start.new_game(self.scenario, seed=seed)

    def fallback_scenario(self, pack: BasePack) -> Table:
        """Return the blank table to offer for a pack that has no template."""
        return Table(name=pack.name)

    def with_choices(self, scenario: Table, chosen: Fields) -> Table:
        return checked(scenario, **chosen)

    def pick(self, offer: Offer) -> None:
        if _key(offer) != _key(self.offer):
            self._leave_for(offer)
        super().pick(offer)

    def _leave_for(self, offer: Offer) -> None:
        """Prepare to switch to another template.

        The players, and any statuses that the user has made, go along to the new template. Other
        changes are set aside, and come back if the old template is picked again.
        """
        old_template = cast(Table, self.offer.scenario)
        new_template = cast(Table, offer.scenario)
        changes = dict(self.choices.scenario)
        table = checked(new_template, **self.set_aside.get(_key(offer), {}))
        players = {"players": changes.pop("players")} if "players" in changes else {}

        own_statuses = [
            status for status in self.scenario.statuses if status not in old_template.statuses
        ]
        statuses = {fold(status.name): status for status in (*table.statuses, *own_statuses)}
        replaced = [old.name for old in table.statuses if old not in statuses.values()]
        table = checked(table, statuses=tuple(statuses.values()))

        set_aside = {**self.set_aside, _key(self.offer): changes, _key(offer): {}}
        self.set_aside = {key: fields for key, fields in set_aside.items() if fields}
        self.choices = Choices(scenario=players).noting(new_template, new_template, table)

        news = []
        if changes.keys() - {"statuses"}:
            news.append(f"Your changes to {old_template.name} are kept for when you pick it again.")
        if replaced:
            news.append(f"This table has your own version of {listed(replaced)}.")
        if news:
            self.device.say(" ".join(news))

    def build(self) -> ft.Control:
        device = self.device
        wide = device.layout == "wide"
        form = _form(self)
        heading = column(
            text(lambda: self.scenario.name, 28, BANNER_INK, display=True, lines=2),
            text(lambda: self.scenario.description, 15, BANNER_INK),
            gap=2,
        )
        keep = button(
            "Keep as a template",
            lambda: keep_as_template(device, self.scenario.name, lambda: self.scenario),
        )
        return page(
            device,
            "New Free table",
            EMBLEM.banner(
                row(grow(heading), art(EMBLEM.icon, 72, BANNER_INK)), padding=16, border_radius=14
            ),
            None if wide else section("Templates", self.chooser()),
            side_by_side(device, form[::2], [*form[1::2], keep]),
            aside=self.chooser() if wide else None,
            aside_first=True,
            footer=row(primary("Start game", self.start, expand=True)),
            back=partial(device.go, self.way_back),
            most=1240,
            draft_keeper=self.draft_keeper,
        )


def setup_screen(device: Device, address_parts: list[str]) -> Build:
    """Return the set-up screen. `address_parts` may name a collection, and then a template."""
    return Setup(device, address_parts).build


def _editor(device: Device, pack_key: str, key: str) -> Build:
    draft = ScenarioEditor(device, pack_key, key, Pack, Table(name="New template"), lambda *_: None)
    return lambda: draft.page([about(draft)], _form(draft), forecasts=False)


WORKSHOP = Workshop[None](
    pack_type=Pack,
    kinds=(),  # so it has no profile to list or to edit
    shortcuts={},
    when_empty="",
    row=lambda _: ft.Container(),
    words=str,
    menu=lambda *_: None,
    editor=lambda *_: None,
    scenario_editor=_editor,
)
