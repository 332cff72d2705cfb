"""What the scenario editor of a tower defence adds: its map, and its named waves."""

from collections.abc import Mapping
from typing import Any

import flet as ft

from companion.defence.maps.model import Map
from companion.defence.named_waves import named_waves, with_waves
from companion.defence.ratings import rating_holds
from companion.ui.maps.map_draft import MapDraft
from companion.ui.maps.section import map_section
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.scenario_parts import W


class WaveScenarioEditor(MapDraft[P, W], ScenarioEditor[P, W]):
    """A tower defence's scenario in its editor."""

    @property
    def own_map(self) -> Map | None:
        return self.opening.map

    def lacks_measuring(self) -> bool:
        rating = self.scenario.rating
        return not (rating and rating.on_map and rating_holds(self.pack, self.scenario))

    def take_fitted(self, scenario: W) -> None:
        self.scenario = scenario
        self.picked_map = scenario.map

    def entered(self) -> Mapping[str, object]:
        # The scenario's map is worked out from the picked one, so only that is stored.
        without_map = self.scenario.replace(map=None)
        return {**super().entered(), "scenario": without_map, **self.entered_map()}

    def enter(self, stored: Mapping[str, Any]) -> None:
        fields = dict(stored["scenario"])
        self.enter_map(stored, fields)
        # A draft holds only what it changed, so its waves may be fewer than the names saved since.
        fields["wave_names"] = fields["wave_names"][: len(fields["waves"])]
        super().enter({**stored, "scenario": fields})

    def merged(self, as_opened: W | None, mine: W, as_stored: W | None) -> tuple[W, bool]:
        """Merge two edits. The waves and their names both come from one, so that they match."""
        scenario, overruled = super().merged(as_opened, mine, as_stored)
        if not as_opened or not as_stored:
            return scenario, overruled
        my_waves = named_waves(mine)
        if my_waves == named_waves(as_opened):
            return scenario, overruled
        they_changed_waves = named_waves(as_stored) not in (named_waves(as_opened), my_waves)
        return with_waves(scenario, my_waves), overruled or they_changed_waves

    async def save(self) -> None:
        if self.wanted_map:
            self.on_its_map()  # this refuses a table with no room for it, or it would be lost
        await super().save()

    def map_section(self) -> ft.Control:
        """Return the section "The map", as wide as a column of the editor."""
        return map_section(self, self.column_width())
