"""What setting up a tower defence adds: its waves and its map.

"Set" waves are listed in the scenario, creep by creep. "Rolled" waves are made up during play.
An "adopted" scenario was made, fitted or measured on this screen, and is in no collection yet.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any, cast

import flet as ft

from companion.defence.maps.model import Map
from companion.defence.ratings import basis, is_rated_on_map
from companion.engine.content.packs import BasePack
from companion.engine.length import Length
from companion.engine.library.reach import Subject
from companion.engine.words import count
from companion.ui.game_screens import screens_of
from companion.ui.maps.map_draft import MapDraft
from companion.ui.reactive.live import live, when
from companion.ui.setup.choices import Fields
from companion.ui.setup.new_game import BaseSetup
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.wave_list import house_rule_mark, wave_list
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import section
from companion.ui.workshop.collections import P, is_preset
from companion.ui.workshop.edits import apply_edit
from companion.ui.workshop.scenario_parts import W, rolled_waves


class WaveSetup(MapDraft[P, W], BaseSetup[P, W]):
    """The set-up of a tower defence."""

    scenario_type: type[W]
    _adopted: Offer | None = None  # the latest, whether or not it is still the chosen offer

    def fallback_scenario(self, pack: BasePack) -> W:
        about = "Six rolled waves, with all that this collection holds. Not balanced."
        return self.scenario_type(name=pack.name, description=about, wave_limit=6)

    def summary(self) -> str:
        last_wave = self.scenario.last_wave
        waves = count(last_wave, "wave") if last_wave else "endless waves"
        return f"{self.scenario.name}: {waves}, {self.stakes()}"

    def stakes(self) -> str:
        """Return the end of the summary, which says what the players have to lose."""
        raise NotImplementedError

    def seated(self) -> tuple[str, ...]:
        """Return the names of those who defend."""
        raise NotImplementedError

    @property
    def offered(self) -> W:
        """The chosen scenario, without the players' choices."""
        return cast(W, self.offer.scenario)

    @property
    def own_map(self) -> Map | None:
        return self.offered.map

    def inputs(self) -> object:
        return self.pack, self.scenario, self.table

    def length(self) -> Length | None:
        return self.minutes.length(self.pack, self.on_any_map())

    def to_keep(self) -> W:
        return self.on_its_map()

    def turn_to(self, offer: Offer) -> None:
        # Fitting one scenario's map to the table is no choice of map for another. It would void
        # that one's rating, and with it the offer to fit that to the table.
        if offer.key != self.offer.key and self.has_own_map_refitted():
            self.picked_map = None
        super().turn_to(offer)

    async def keep(self, name: str) -> None:
        await super().keep(name)
        self.picked_map = None  # the scenario holds it

    def entered(self) -> Mapping[str, object]:
        adopted = None
        if self.offer is self._adopted:
            adopted = self.offered.model_dump(mode="json")
        return {**super().entered(), **self.entered_map(), "adopted": adopted}

    def enter(self, stored: Mapping[str, Any]) -> None:
        chosen = dict(stored["choices"]["scenario"])
        self.enter_map(stored, chosen)
        super().enter({**stored, "choices": {**stored["choices"], "scenario": chosen}})
        if stored["adopted"]:
            self._enter_adopted(stored["offer"], stored["adopted"])

    def _enter_adopted(self, key: list[str], fields: Mapping[str, Any]) -> None:
        """Restore an adopted scenario, or raise an error if its collection cannot play it."""
        scenario_id, collection = key
        pack = {offer.collection: offer.pack for offer in self.offers()}[collection]
        scenario = self.scenario_type.model_validate(fields)
        scenario.check(pack)
        self._adopted = Offer(scenario_id, collection, pack, scenario)
        self.take(self._adopted)

    def adopt(self, offer: Offer) -> None:
        """Take a scenario that was worked out here, in place of the last one and its changes."""
        self.choices = self.choices.replace(scenario={})
        self.picked_map = None
        self._adopted = offer
        self.take(offer)

    def take_fitted(self, scenario: W) -> None:
        self.adopt(self.offer._replace(scenario=scenario))

    def lacks_measuring(self) -> bool:
        # This goes by the offer, so that no button comes and goes as the players try choices.
        scenario = self.offered
        if scenario.rating:
            # An adopted scenario was measured with the players' changes to profiles.
            packs = (self.offer.pack, self.pack)
            return not any(is_rated_on_map(pack, scenario) for pack in packs)
        return bool(scenario.difficulty) and not is_preset(self.offer.collection)

    async def take_measured(self, scenario: W) -> bool:
        """Save the rating too, if it is that of one of the user's scenarios, as it is stored."""
        offer = self.offer
        stored_pack = self.device.data_folder.library.packs.get(offer.collection)
        is_stored = stored_pack == offer.pack and offer.pack.scenarios.get(offer.id) == self.offered
        as_stored = self.offered.replace(map=self.own_map or scenario.map)
        is_unchanged = basis(offer.pack, as_stored) == basis(self.pack, scenario)
        if not is_stored or not is_unchanged or self.picked_map:
            return await super().take_measured(scenario)
        await self._save_in_place(
            as_stored.replace(rating=scenario.rating, difficulty=scenario.difficulty)
        )
        return True

    async def _save_in_place(self, scenario: W) -> None:
        """Save a scenario over the chosen one, and go on with it."""
        offer = self.offer
        pack = offer.pack.replace(scenarios={**offer.pack.scenarios, offer.id: scenario})
        subject = Subject(offer.collection, ("scenarios", offer.id))
        library = self.device.data_folder.library
        edit = library.saving({offer.collection: pack}, f"Measured {scenario.name}.", subject)
        await apply_edit(self.device, edit)
        self.take(next(saved for saved in self.offers() if saved.key == offer.key))

    def with_choices(self, scenario: W, chosen: Fields) -> W:
        """Lay the choices over a scenario, keeping a chosen last wave for rolled waves only."""
        # Only what differs from the scenario is a choice, and set waves can only be turned off.
        chose_rolled_waves = "waves" in chosen
        if scenario.waves and chose_rolled_waves:
            scenario = scenario.replace(wave_names=())
            # There are as many as were set, unless the players chose a last wave too.
            chosen.setdefault("wave_limit", scenario.last_wave)
        elif scenario.waves:
            chosen.pop("wave_limit", None)
        return super().with_choices(scenario, chosen)


def waves_section(setup: WaveSetup[P, W]) -> ft.Control:
    """Show the set waves or the settings of rolled ones, and the choice between the two."""

    def are_rolled() -> bool:
        return not setup.scenario.waves

    def set_or_rolled(set_waves: tuple[tuple[str, ...], ...]) -> ft.Control | None:
        if not set_waves:
            return None

        def pick(rolled: bool) -> None:
            setup.change(waves=() if rolled else set_waves)
            setup.apply_choices()  # the last wave depends on whether the waves are rolled

        labels = {False: f"The {count(len(set_waves), 'set wave')}", True: "Rolled"}
        return choice("", labels, are_rolled, pick)

    def list_depends_on() -> object:
        scenario = setup.scenario
        return (
            setup.pack,
            scenario.waves,
            scenario.wave_names,
            scenario.last_wave,
            scenario.surprise,
        )

    house_rule_in = screens_of(setup.device.games[setup.game]).house_rule_in
    return section(
        "Waves",
        live(lambda: setup.offered.waves, set_or_rolled),
        when(are_rolled, partial(rolled_waves, setup)),
        live(list_depends_on, lambda _: wave_list(setup.pack, setup.scenario)),
        live(lambda: house_rule_in(setup.scenario), house_rule_mark),
    )
