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
from companion.ui.drafts import Kept
from companion.ui.foresight.forecast import forecast_button, open_forecast
from companion.ui.widgets.buttons import primary
from companion.ui.widgets.layout import row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.workshop.collections import P, collection, is_preset, pack_at, save_or_copy
from companion.ui.workshop.scenario_parts import PUT_BY, Draft, S


class ScenarioEditor(Draft[P, S]):
    def __init__(
        self,
        device: Device,
        pack_key: str,
        key: str,
        pack_type: type[P],
        blank: S,
        check: Callable[[P, S], object],
    ) -> None:
        """With no key it starts from `blank`. `check` refuses what cannot be played."""
        pack = pack_at(device, pack_key, pack_type)
        if key and key not in pack.scenarios:
            raise BadInput("That scenario is not in this collection.")
        super().__init__(device, pack, cast(S, pack.scenarios.get(key, blank)))
        self.pack_key, self.key, self.check = pack_key, key, check
        self.opening = self.scenario
        self.kept = Kept(device, self)
        self.kept.restore()

    def entered(self) -> Mapping[str, object]:
        return {"scenario": self.scenario, "put_by": self.put_by}

    def enter(self, parts: Mapping[str, Any]) -> None:
        fields = parts["scenario"]
        # The name is as typed, and may be empty.
        scenario = self.opening.model_validate({**fields, "name": self.opening.name})
        self.scenario = self.fitted(scenario, self.opening).replace(name=str(fields["name"]))
        self.put_by = PUT_BY.validate_python(parts["put_by"])

    async def save(self) -> None:
        now = cast(P, collection(self.device, self.pack_key))
        opening, theirs = (cast(S | None, p.scenarios.get(self.key)) for p in (self.pack, now))
        scenario, overruled = with_both_changes(opening, checked(self.scenario), theirs)
        self.check(now, scenario)
        self.key = self.key or free_id(scenario.name, now.scenarios)
        now = checked(now, scenarios={**now.scenarios, self.key: scenario})
        saved = await save_or_copy(self.device, self.pack_key, now, overruled)
        self.kept.finish()
        await self.device.go(f"/workshop/{saved}/scenarios")

    def page(
        self, left: list[ft.Control], right: list[ft.Control], forecasts: bool = True
    ) -> ft.Control:
        device = self.device
        forecast = forecast_button(device, lambda: open_forecast(device, self.pack, self.scenario))
        label = "Save in a copy of this preset" if is_preset(self.pack_key) else "Save scenario"
        return page(
            device,
            f"Scenario for {self.pack.name}",
            side_by_side(device, left, right),
            footer=row(forecast if forecasts else None, primary(label, self.save, expand=True)),
            back=partial(device.go, f"/workshop/{self.pack_key}/scenarios"),
            most=1140,
            kept=self.kept,
        )
