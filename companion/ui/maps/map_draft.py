"""The map of a defence's scenario that is being set up or edited.

The scenario holds the map that was picked here, or else its own, for as long as that has the routes
that the variant needs. If neither has, it holds a stand-in for the "wanted" one, the first of the
two. So it never has a map that cannot be played, and putting the variant back brings the map back.
A scenario with no map at all is shown on the usual layout for the user's table.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from companion.defence.maps.geometry import Size
from companion.defence.maps.model import Map
from companion.defence.maps.refitting import refitted
from companion.defence.ratings import rating_holds
from companion.defence.scenario import scenario_map
from companion.engine.errors import BadInput
from companion.engine.model import Changes
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_parts import ScenarioDraft, W


class MapDraft(ScenarioDraft[P, W]):
    """A scenario that is being changed, and whose map follows its variant."""

    picked_map: Map | None = None

    @property
    def own_map(self) -> Map | None:
        """The map that the scenario came with."""
        raise NotImplementedError

    def lacks_measuring(self) -> bool:
        """Return whether to offer to measure the scenario's difficulty on its map."""
        raise NotImplementedError

    def take_fitted(self, scenario: W) -> None:
        """Go on with this scenario, which has been fitted to the user's table."""
        raise NotImplementedError

    async def take_measured(self, scenario: W) -> bool:
        """Go on with this scenario, which has a new rating. Return whether that has been saved."""
        self.take_fitted(scenario)
        return False

    @property
    def table(self) -> Size:
        return self.device.preferences.table_size

    @property
    def wanted_map(self) -> Map | None:
        return self.picked_map or self.own_map

    def on_its_map(self) -> W:
        """Return the scenario with the map that is on show, or refuse a table that is too small."""
        return self.scenario.replace(map=scenario_map(self.scenario, self.table))

    def on_any_map(self) -> W:
        """Return the scenario with the map that is on show, or with none if there is none."""
        with suppress(BadInput):
            return self.on_its_map()
        return self.scenario

    def pick_map(self, map: Map) -> None:
        self.picked_map = None if map == self.own_map else map
        self.scenario = self._with_suitable_map(self.scenario)

    def refit_map(self) -> None:
        """Take the like of the map for the user's table, and change nothing else."""
        on_show = scenario_map(self.scenario, self.table)
        self.pick_map(refitted(on_show, self.table, self.scenario.map_shape))

    def has_own_map_refitted(self) -> bool:
        """Return whether the picked map is only the scenario's own, redrawn for another table."""
        picked = self.picked_map
        if not picked or not self.own_map or picked.table == self.own_map.table:
            return False
        with suppress(BadInput):  # a hand-written map may have no like
            return picked == refitted(self.own_map, picked.table, picked.shape)
        return False

    def follow_table(self) -> None:
        """Redraw a picked map for a new size of table. A map that was rated waits to be fitted."""
        picked = self.picked_map
        if picked and not rating_holds(self.pack, self.scenario):
            with suppress(BadInput):  # it stays as it is, if the table has no room for its like
                self.picked_map = refitted(picked, self.table, picked.shape)
        self.scenario = self._with_suitable_map(self.scenario)

    def change(self, **changes: Changes[W]) -> None:
        super().change(**changes)
        self.scenario = self._with_suitable_map(self.scenario)

    def fitted(self, scenario: W, usual: W) -> W:
        return super().fitted(self._with_suitable_map(scenario), usual)

    def _with_suitable_map(self, scenario: W) -> W:
        """Return a scenario with a map that suits it, or none if the table is too small."""
        for map in (self.picked_map, self.own_map):
            if map and map.shape == scenario.map_shape:
                return scenario.replace(map=map)
        wanted = self.wanted_map
        if not wanted:
            return scenario.replace(map=None)
        with suppress(BadInput):
            return scenario.replace(map=refitted(wanted, self.table, scenario.map_shape))
        return scenario.replace(map=None)

    def entered_map(self) -> Mapping[str, object]:
        """Return what a draft stores of the map."""
        return {"map": self.picked_map.model_dump(mode="json") if self.picked_map else None}

    def enter_map(self, stored: Mapping[str, Any], scenario_fields: dict[str, Any]) -> None:
        """Restore what `entered_map` returned.

        Some stored drafts have the map among the scenario's fields, as "terrain". It is taken out.
        """
        picked = scenario_fields.pop("terrain", stored["map"])
        self.picked_map = Map.model_validate(picked) if picked else None
