"""The scenario editor's opening, frame and saving."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

import flet as ft

from companion.engine.content.editing import with_both_changes
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.numbering import free_id
from companion.ui.device import Device
from companion.ui.drafts import DraftKeeper
from companion.ui.foresight.forecast import forecast_button, open_forecast
from companion.ui.widgets.buttons import primary
from companion.ui.widgets.layout import row
from companion.ui.widgets.pages import margin, page, side_by_side
from companion.ui.workshop.collections import P, collection, is_preset, pack_at, save_or_copy
from companion.ui.workshop.scenario_parts import SWITCHED_OFF_NUMBERS, S, ScenarioDraft

_WIDEST = 1140


class ScenarioEditor(ScenarioDraft[P, S]):
    """A scenario in its editor. Each game draws its own fields, and gives them to `page`."""

    def __init__(
        self,
        device: Device,
        pack_key: str,
        key: str,
        pack_type: type[P],
        blank: S,
        check: Callable[[P, S], object],
    ) -> None:
        """Open the scenario with the id `key`, or start from `blank` if `key` is "".

        `check` is called before saving, and raises an error if the scenario cannot be played.
        """
        pack = pack_at(device, pack_key, pack_type)
        if key and key not in pack.scenarios:
            raise BadInput("That scenario is not in this collection.")
        super().__init__(device, pack, cast(S, pack.scenarios.get(key, blank)))
        self.pack_key = pack_key
        self.key = key
        self.check = check
        self.opening = self.scenario  # as it was before any edit
        self.draft_keeper = DraftKeeper(device, self)
        self.draft_keeper.restore()

    def entered(self) -> Mapping[str, object]:
        """Return what is stored of this draft until it is saved."""
        return {"scenario": self.scenario, "put_by": self.put_by}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore what `entered` returned."""
        fields = stored["scenario"]
        # The name is as typed and may be empty, so it is left out of the validation.
        scenario = self.opening.model_validate({**fields, "name": self.opening.name})
        self.scenario = self.fitted(scenario, self.opening).replace(name=str(fields["name"]))
        self.put_by = SWITCHED_OFF_NUMBERS.validate_python(stored["put_by"])

    def merged(self, as_opened: S | None, mine: S, as_stored: S | None) -> tuple[S, bool]:
        """Return this edit together with any other, and whether this one overruled that."""
        return with_both_changes(as_opened, mine, as_stored)

    async def save(self) -> None:
        """Save the scenario, merged with what other devices have changed meanwhile, and leave."""
        pack_now = cast(P, collection(self.device, self.pack_key))
        as_opened = cast(S | None, self.pack.scenarios.get(self.key))
        as_stored = cast(S | None, pack_now.scenarios.get(self.key))
        scenario, overruled = self.merged(as_opened, checked(self.scenario), as_stored)
        self.check(pack_now, scenario)
        if not self.key:
            self.key = free_id(scenario.name, pack_now.scenarios)
        pack = checked(pack_now, scenarios={**pack_now.scenarios, self.key: scenario})
        saved_at = await save_or_copy(self.device, self.pack_key, pack, overruled)
        self.draft_keeper.finish()
        await self.device.go(f"/workshop/{saved_at}/scenarios")

    def column_width(self) -> float:
        """Return the room inside one section of the editor."""
        width = self.device.width - 2 * margin(self.device, _WIDEST)
        if self.device.layout == "wide":  # the sections are in two columns, 12 apart
            width = (width - 12) / 2
        return width - 32  # a section's padding

    def page(
        self, left: list[ft.Control], right: list[ft.Control], forecasts: bool = True
    ) -> ft.Control:
        """Return the editor's screen, with these two columns of fields."""
        device = self.device
        forecast = forecast_button(device, lambda: open_forecast(device, self.pack, self.scenario))
        label = "Save in a copy of this preset" if is_preset(self.pack_key) else "Save scenario"
        return page(
            device,
            f"Scenario for {self.pack.name}",
            side_by_side(device, left, right),
            footer=row(forecast if forecasts else None, primary(label, self.save, expand=True)),
            back=partial(device.go, f"/workshop/{self.pack_key}/scenarios"),
            most=_WIDEST,
            draft_keeper=self.draft_keeper,
        )
