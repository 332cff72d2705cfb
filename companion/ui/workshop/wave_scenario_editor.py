"""What the scenario editor of a tower defence adds: its map, and its named waves."""

from collections.abc import Collection, Mapping
from typing import Any

import flet as ft

from companion.defence.maps.model import Map
from companion.defence.ratings import is_rated_on_map
from companion.defence.scenario import WaveScenario
from companion.ui.maps.map_draft import MapDraft
from companion.ui.maps.section import map_section
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_editor import ScenarioEditor
from companion.ui.workshop.scenario_parts import W

# Part of one device's edit to these, with part of another's, would be something that nobody made.
_INSEPARABLE = (("waves", "wave_names"), ("map",), ("rating", "difficulty"))


def _values(scenario: WaveScenario, fields: Collection[str]) -> dict[str, Any]:
    return {field: value for field, value in scenario if field in fields}


class WaveScenarioEditor(MapDraft[P, W], ScenarioEditor[P, W]):
    """A tower defence's scenario in its editor."""

    @property
    def own_map(self) -> Map | None:
        return self.opening.map

    def lacks_measuring(self) -> bool:
        return not is_rated_on_map(self.pack, self.scenario)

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
        """Merge two edits, taking each group of `_INSEPARABLE` fields whole from one of them."""
        if not as_opened or not as_stored:
            return super().merged(as_opened, mine, as_stored)
        overruled_a_group = False
        for fields in _INSEPARABLE:
            opened = _values(as_opened, fields)
            my_values = _values(mine, fields)
            if my_values == opened:
                continue
            if _values(as_stored, fields) not in (opened, my_values):
                overruled_a_group = True
            as_stored = as_stored.replace(**my_values)
        scenario, overruled = super().merged(as_opened, mine, as_stored)
        return scenario, overruled or overruled_a_group

    async def save(self) -> None:
        if self.wanted_map:
            self.on_its_map()  # this refuses a table with no room for it, or it would be lost
        await super().save()

    def map_section(self) -> ft.Control:
        """Return the section "The map", as wide as a column of the editor."""
        return map_section(self, self.column_width())
