"""Setting up a game. It opens ready to start; everything on it is optional."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, cast
from uuid import uuid4

import flet as ft

from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.model import Changes, Frozen, checked, clean_name
from companion.engine.needs import Needs
from companion.engine.numbering import free_id, unused_name
from companion.engine.rules.state import Outcome
from companion.ui.device import Device
from companion.ui.drafts import Kept
from companion.ui.foresight.forecast import open_forecast
from companion.ui.foresight.minutes import Minutes
from companion.ui.reactive.live import Var
from companion.ui.reactive.once import once
from companion.ui.setup.choices import Choices, Fields, in_group
from companion.ui.setup.scenario_list import Offer, offers, scenario_list
from companion.ui.workshop.collections import P, is_preset, unused_title
from companion.ui.workshop.edits import carry_out, reach_of
from companion.ui.workshop.scenario_parts import PUT_BY, Draft, S

DICE_CHOICES = {False: "We roll real dice", True: "The app rolls"}


def new_seed() -> int:
    return secrets.randbits(48)


async def open_new_game(device: Device, game: str, name: str, opening: Outcome[Any]) -> None:
    name = unused_name(name, {listing.name for listing in device.data_folder.games()})
    open_game = await device.data_folder.start(game, name, opening)
    await device.go(f"/game/{open_game.id}")


class _Keeping(NamedTuple):
    edit: Edit
    collection: str  # the key that it is saved at
    scenario: str  # the new scenario's id


class BaseSetup(Draft[P, S]):
    game: ClassVar[str]
    first: ClassVar[str]  # the preset scenario that is chosen to begin with
    forecasts: ClassVar[bool] = True  # whether the game can be simulated

    def __init__(self, device: Device, wanted: list[str]) -> None:
        """`wanted` may name a collection, and then one of its scenarios."""
        self.device, self.start = device, once(self._start)
        self._chosen_dice: bool | None = None  # None while they are the usual ones
        self.choices, self.put_by = Choices(), {}
        self.rules_open, self.minutes = Var(False), Minutes(device, self.game)
        every = self.offers()
        asked = [o for o in every if wanted and [o.collection, o.id][: len(wanted)] == wanted]
        self.way_back = f"/workshop/{asked[0].collection}" if asked else "/"
        self.take(
            (asked or [o for o in every if o.id == self.first and is_preset(o.collection)])[0]
        )
        self.kept = Kept(device, self, "set-up")
        self.kept.restore()

    @property
    def app_dice(self) -> bool:
        """Whether the app rolls: as chosen here, else as the scenario or the settings say."""
        return self._usual_dice() if self._chosen_dice is None else self._chosen_dice

    @app_dice.setter
    def app_dice(self, chosen: bool) -> None:
        self._chosen_dice = None if chosen == self._usual_dice() else chosen

    def _usual_dice(self) -> bool:
        if self.scenario.app_dice is None:
            return self.device.data_folder.settings.preferences.app_dice
        return self.scenario.app_dice

    def entered(self) -> Mapping[str, object]:
        return {
            "offer": self.offer[:2],
            "app_dice": self._chosen_dice,
            "choices": self.choices,
            "put_by": self.put_by,
        }

    def enter(self, parts: Mapping[str, Any]) -> None:
        self.choices = Choices(**parts["choices"])
        self._chosen_dice = None if parts["app_dice"] is None else bool(parts["app_dice"])
        self.put_by = PUT_BY.validate_python(parts["put_by"])
        self.take(next((o for o in self.offers() if [*o[:2]] == parts["offer"]), self.offer))

    def opening(self, seed: int) -> Outcome[Any]:
        """The game as it would start. It refuses a set-up that cannot be played."""
        raise NotImplementedError

    def stand_in(self, pack: BasePack) -> S:
        """A collection with no scenario can be played too."""
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        return offers(self.device, self.device.games[self.game].pack_type, self.stand_in)

    def summary(self) -> str:
        raise NotImplementedError

    def needs(self) -> Needs:
        raise NotImplementedError

    def given(self) -> object:
        """All that `needs` depends on."""
        return self.pack, self.scenario

    def pick(self, offer: Offer) -> None:
        """From the list, which on a narrow screen is a dialog."""
        self.take(offer)
        self.device.close()

    def chooser(self) -> ft.Control:
        return self.listing(self.offers)

    def listing(self, offered: Callable[[], list[Offer]]) -> ft.Control:
        def as_set_up() -> Offer:
            return self.offer._replace(pack=self.pack, scenario=self.scenario)

        return scenario_list(self.device, offered, as_set_up, self.pick, self.first, self.minutes)

    def take(self, offer: Offer) -> None:
        """What the players have chosen stands, as far as this scenario allows."""
        self.offer, usual = offer, cast(S, offer.scenario)
        self.pack = self.choices.in_pack(offer.collection, cast(P, offer.pack))
        self.scenario = self.fitted(self.with_choices(usual, dict(self.choices.scenario)), usual)

    def with_choices(self, scenario: S, chosen: Fields) -> S:
        rules = dict(scenario)["rules"].model_dump() | in_group(chosen, "rules")
        return checked(scenario, **in_group(chosen, ""), rules=rules)

    def change(self, **changes: Changes[S]) -> None:
        before = self.scenario
        super().change(**changes)
        self.choices = self.choices.noting(self.offer.scenario, before, self.scenario)

    def change_profile(self, kind: str, key: str, profile: Frozen) -> None:
        """For this game only."""
        known, usual = self.pack.of(kind), self.offer.pack.of(kind)[key]
        place = f"{self.offer.collection}/{kind}"
        self.choices = self.choices.noting_profile(place, key, usual, known[key], profile)
        self.pack = self.pack.replace(**{kind: {**known, key: profile}})

    async def _start(self) -> None:
        await open_new_game(self.device, self.game, self.scenario.name, self.opening(new_seed()))
        self.kept.finish()

    def forecast(self) -> None:
        open_forecast(self.device, self.pack, self.scenario)

    def keeping_reach(self, offer: Offer) -> ft.Control:
        """Name what else keeping this offer would change, such as a count that others rely on."""

        def edit() -> Edit:
            pack = self.choices.in_pack(offer.collection, offer.pack)
            return self._keeping(offer, pack, offer.scenario).edit

        return reach_of(self.device, edit, "Your changes to profiles are saved with it.")

    def _keeping(self, offer: Offer, pack: BasePack, scenario: BaseScenario) -> _Keeping:
        """Return the edit that adds a scenario to the offer's collection, as `pack` has that."""
        library = self.device.data_folder.library
        pack_key = offer.collection
        # Where the collection has changed elsewhere meanwhile, a new one spares those changes.
        if library.packs.get(pack_key) != offer.pack:
            pack = pack.replace(name=unused_title(self.device, pack.name), scenarios={})
            pack_key = uuid4().hex
        name = unused_name(scenario.name, {other.name for other in pack.scenarios.values()})
        key = free_id(name, pack.scenarios)
        pack = pack.replace(scenarios={**pack.scenarios, key: scenario.replace(name=name)})
        subject = Subject(pack_key, ("scenarios", key))
        return _Keeping(library.saving({pack_key: pack}, f"Kept {name}.", subject), pack_key, key)

    async def keep(self, name: str) -> None:
        """Save all that is entered as a scenario of the player's own, and turn to it."""
        self.opening(0)
        scenario = self.scenario.replace(name=clean_name(name))
        if self._chosen_dice is not None:
            scenario = scenario.replace(app_dice=self._chosen_dice)
        edit, pack_key, key = self._keeping(self.offer, self.pack, scenario)
        await carry_out(self.device, edit)
        # The scenario holds the choices now. Left standing, they would overrule other kept ones.
        self.choices = self.choices.without_those_for(self.offer.collection)
        self._chosen_dice = None
        self.take(next(offer for offer in self.offers() if offer[:2] == (key, pack_key)))


Setup = BaseSetup[Any, Any]
