"""Whether a game's waves have miniatures, where one wave may come before another is gone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from companion.defence.ground.board import FILE_GAP
from companion.defence.scenario import WaveScenario, scenario_map
from companion.defence.tuning import Foe, Tuning
from .ladder import Rung, fits, miniatures_for


class Supply:
    """The miniatures for one lane of a scenario. Every creep is taken to walk the whole route."""

    def __init__(
        self, tuning: Tuning[Any, Any], scenario: WaveScenario, foes: Iterable[Foe]
    ) -> None:
        """`foes` are all the creeps of the pack."""
        self._tuning = tuning
        self._scenario = scenario
        self._longest_route = max(route.length for route in scenario_map(scenario).routes)
        lanes = scenario.map_shape.lanes
        # By the id of each counted profile.
        self.owned = Counter(
            {foe.id: max(1, foe.creep.models // lanes) for foe in foes if foe.creep.models}
        )

    def waves_on_table(self, foe: Foe, wave_size: int) -> int:
        """Return for how many waves, its own included, a creep may hold its miniature."""
        # The last of a wave starts at the back of its file.
        inches = self._longest_route + (wave_size - 1) * FILE_GAP
        return self._tuning.waves_on_table(self._scenario, foe.move, inches)

    def in_use_after(self, waves: Sequence[Rung]) -> Counter[str]:
        """Return the miniatures that these waves may still hold when the next one comes."""
        return miniatures_for(
            foe
            for index, wave in enumerate(waves)
            for foe in wave
            if index + self.waves_on_table(foe, len(wave)) > len(waves)
        )

    def is_enough_for(self, waves: Sequence[Rung]) -> bool:
        """Return whether every creep of these waves has a miniature when its wave comes."""
        return all(
            fits(wave, self.owned - self.in_use_after(waves[:index]))
            for index, wave in enumerate(waves)
        )
