"""Setting up a game. It opens ready to start; everything on it is optional.

An "offer" is a scenario that can be picked, together with its collection. A set-up holds the
`offer` that was picked from the list, and the players' `choices`, which are the fields that they
have changed. Its `pack` and `scenario` are that offer with those choices laid over it, and are what
the game starts from. Each game's set-up is a subclass of `BaseSetup`, and page.py draws it.
"""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple, cast
from uuid import uuid4

import flet as ft

from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.length import Length
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.model import Changes, Frozen, checked, clean_name
from companion.engine.needs import Needs
from companion.engine.numbering import free_id, unused_name
from companion.engine.rules.state import Outcome
from companion.session.open_game import OpenGame
from companion.storage.errors import SaveFailed
from companion.ui.device import Device
from companion.ui.drafts import DraftKeeper
from companion.ui.foresight.forecast import open_forecast
from companion.ui.foresight.minutes import Minutes
from companion.ui.reactive.live import Var
from companion.ui.reactive.once import once
from companion.ui.setup.choices import Choices, Fields, in_group
from companion.ui.setup.scenario_list import Offer, offers, scenario_list
from companion.ui.workshop.collections import P, in_step_with_box, is_preset, unused_title
from companion.ui.workshop.edits import apply_edit, reach_of
from companion.ui.workshop.scenario_parts import SWITCHED_OFF_NUMBERS, S, ScenarioDraft

DICE_CHOICES = {False: "We roll real dice", True: "The app rolls"}


def new_seed() -> int:
    return secrets.randbits(48)


async def save_new_game(
    device: Device, game: str, name: str, opening: Outcome[Any]
) -> OpenGame[Any]:
    """Save a new game under a name that no other has, and return it open."""
    names_in_use = {listing.name for listing in device.data_folder.games()}
    open_game = await device.data_folder.start(game, unused_name(name, names_in_use), opening)
    with suppress(SaveFailed):  # the game is saved, and only the order of the names is at stake
        await device.data_folder.settings.note_players(open_game.players.values())
    return open_game


async def open_new_game(device: Device, game: str, name: str, opening: Outcome[Any]) -> None:
    """Save a new game, and go to its table."""
    open_game = await save_new_game(device, game, name, opening)
    await device.go(f"/game/{open_game.id}")


def _offer_in_route(offered: list[Offer], address_parts: list[str]) -> Offer | None:
    """Return the first offer that a route names, by its collection and perhaps its scenario."""
    for offer in offered:
        if address_parts in ([offer.collection], [offer.collection, offer.id]):
            return offer
    return None


class _Keeping(NamedTuple):
    """The edit that keeps a set-up as a scenario, and where that scenario will be."""

    edit: Edit
    collection: str  # the key that it is saved at
    scenario: str  # the new scenario's id


class BaseSetup(ScenarioDraft[P, S]):
    """All that is entered on a game's set-up screen."""

    game: ClassVar[str]
    default_scenario: ClassVar[str]  # the id of the preset that is chosen to begin with
    forecasts: ClassVar[bool] = True  # whether the game can be simulated

    def __init__(self, device: Device, address_parts: list[str]) -> None:
        """Open on the scenario that the address names, or else on `default_scenario`.

        `address_parts` follow /new/GAME: a collection's key, and perhaps a scenario's id.
        """
        self.device = device
        self.start = once(self._start)
        self._chosen_dice: bool | None = None  # whether the app rolls; None to go by the usual
        self.choices = Choices()
        self.put_by = {}
        self.rules_open = Var(False)
        self.minutes = Minutes(device, self.game)
        offered = self.offers()
        if named_offer := _offer_in_route(offered, address_parts):
            self.way_back = f"/workshop/{named_offer.collection}"
            self.open_on(named_offer)
        else:
            self.way_back = "/"
            presets = [offer for offer in offered if is_preset(offer.collection)]
            self.open_on(next(offer for offer in presets if offer.id == self.default_scenario))
        self.draft_keeper = DraftKeeper(device, self, "set-up")
        self.draft_keeper.restore()

    def open_on(self, offer: Offer) -> None:
        """Take the offer that the screen opens on, before any draft is restored."""
        self.take(offer)

    @property
    def app_dice(self) -> bool:
        """Whether the app rolls: as chosen here, else as the scenario or the settings say."""
        return self._usual_dice() if self._chosen_dice is None else self._chosen_dice

    @app_dice.setter
    def app_dice(self, chosen: bool) -> None:
        self._chosen_dice = None if chosen == self._usual_dice() else chosen

    def _usual_dice(self) -> bool:
        """Return whether the app rolls by default: as the scenario says, or else the settings."""
        if self.scenario.app_dice is None:
            return self.device.data_folder.settings.preferences.app_dice
        return self.scenario.app_dice

    def entered(self) -> Mapping[str, object]:
        """Return what a draft of this set-up stores."""
        return {
            "offer": self.offer.key,
            "app_dice": self._chosen_dice,
            "choices": self.choices,
            "put_by": self.put_by,
        }

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore a draft. If its scenario is gone, the one on the screen stays."""
        self.choices = Choices(**stored["choices"])
        self._chosen_dice = None if stored["app_dice"] is None else bool(stored["app_dice"])
        self.put_by = SWITCHED_OFF_NUMBERS.validate_python(stored["put_by"])
        matching = (offer for offer in self.offers() if list(offer.key) == stored["offer"])
        self.take(next(matching, self.offer))

    def opening(self, seed: int) -> Outcome[Any]:
        """Return the game as it would start, or refuse a set-up that cannot be played."""
        raise NotImplementedError

    def fallback_scenario(self, pack: BasePack) -> S:
        """Return a scenario for a collection that has none, so that it can be played too."""
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        """Return every scenario that can be picked."""
        return offers(self.device, self.device.games[self.game].pack_type, self.fallback_scenario)

    def summary(self) -> str:
        """Return the line that stands beside Start game."""
        raise NotImplementedError

    def needs(self) -> Needs:
        """Return the miniatures, dice and markers that this game needs."""
        raise NotImplementedError

    def inputs(self) -> object:
        """Return the pack and scenario, whose change rebuilds the parts that are made from them."""
        return self.pack, self.scenario

    def length(self) -> Length | None:
        """Return how long the game should last, or None if it has no set length."""
        return self.minutes.length(self.pack, self.scenario)

    def as_set_up(self) -> Offer:
        """Return the chosen offer, with the players' choices laid over it."""
        return self.offer._replace(pack=self.pack, scenario=self.scenario)

    def to_keep(self) -> S:
        """Return the scenario that Keep this set-up saves."""
        return self.scenario

    def pick(self, offer: Offer) -> None:
        """Take an offer from the list, and close the list where it is a dialog."""
        self.turn_to(offer)
        self.device.close()

    def turn_to(self, offer: Offer) -> None:
        """Take an offer that the players have chosen in place of the present one."""
        self.take(offer)

    def chooser(self) -> ft.Control:
        """Return the control with which a scenario is picked."""
        return self.listing(self.offers)

    def listing(self, offered: Callable[[], list[Offer]]) -> ft.Control:
        """Return a list of these offers to pick from."""
        return scenario_list(
            self.device, offered, self.as_set_up, self.pick, self.default_scenario, self.minutes
        )

    def take(self, offer: Offer) -> None:
        """Make an offer the chosen one, and apply the players' choices to it where they fit."""
        self.offer = offer
        self.apply_choices()

    def apply_choices(self) -> None:
        """Work out the pack and the scenario afresh, from the chosen offer and the choices."""
        offer = self.offer
        self.pack = self.choices.in_pack(offer.collection, cast(P, offer.pack))
        usual = cast(S, offer.scenario)
        as_chosen = self.with_choices(usual, dict(self.choices.scenario))
        self.scenario = self.fitted(as_chosen, usual)

    def with_choices(self, scenario: S, chosen: Fields) -> S:
        """Return a scenario with the chosen fields and house rules in place of its own."""
        # Every game's scenario has house rules, of a type that BaseScenario does not know.
        own_rules: Frozen = cast(Any, scenario).rules
        rules = own_rules.model_dump() | in_group(chosen, "rules")
        return checked(scenario, **in_group(chosen, ""), rules=rules)

    def change(self, **changes: Changes[S]) -> None:
        """Change the scenario, and record that among the players' choices."""
        before = self.scenario
        super().change(**changes)
        self.choices = self.choices.noting(self.offer.scenario, before, self.scenario)

    def change_profile(self, kind: str, key: str, profile: Frozen) -> None:
        """Change a profile for this game only."""
        profiles = self.pack.of(kind)
        self.choices = self.choices.noting_profile(
            f"{self.offer.collection}/{kind}",
            key,
            usual=self.offer.pack.of(kind)[key],
            before=profiles[key],
            after=profile,
        )
        self.pack = self.pack.replace(**{kind: {**profiles, key: profile}})

    async def _start(self) -> None:
        opening = self.opening(new_seed())
        state = opening.state.replace(description=self.scenario.description)
        await open_new_game(
            self.device, self.game, self.scenario.name, opening._replace(state=state)
        )
        self.note_started()

    def note_started(self) -> None:
        """Write the drafts without this set-up's, since its game has begun."""
        self.draft_keeper.finish()

    def forecast(self) -> None:
        """Open the forecast of the game as it is set up."""
        open_forecast(self.device, self.pack, self.scenario)

    def other_changes_if_kept(self, offer: Offer) -> ft.Control:
        """Show what else would change if this offer were kept, such as a shared miniature."""

        def edit() -> Edit:
            pack = self.choices.in_pack(offer.collection, offer.pack)
            return self._keeping(offer, pack, offer.scenario).edit

        return reach_of(self.device, edit, "Your changes to profiles are saved with it.")

    def can_be_kept_in(self, offer: Offer) -> bool:
        """Return whether the set-up may be saved over the offer's collection.

        A preset cannot be saved over, and nor can a collection that has changed meanwhile.
        """
        return self.device.data_folder.library.packs.get(offer.collection) == offer.pack

    def _keeping(self, offer: Offer, pack: BasePack, scenario: BaseScenario) -> _Keeping:
        """Return the edit that saves `pack` with this scenario added, as the offer's collection."""
        library = self.device.data_folder.library
        pack_key = offer.collection
        if not self.can_be_kept_in(offer):  # it goes into a new collection
            pack = pack.replace(name=unused_title(self.device, pack.name), scenarios={})
            pack_key = uuid4().hex
        name = unused_name(scenario.name, {other.name for other in pack.scenarios.values()})
        key = free_id(name, pack.scenarios)
        pack = pack.replace(scenarios={**pack.scenarios, key: scenario.replace(name=name)})
        subject = Subject(pack_key, ("scenarios", key))
        edit = library.saving({pack_key: pack}, f"Kept {name}.", subject)
        return _Keeping(in_step_with_box(self.device, edit), collection=pack_key, scenario=key)

    async def keep(self, name: str) -> None:
        """Save all that is entered as a scenario of the player's own, and turn to it."""
        self.opening(seed=0)  # this refuses a set-up that cannot be played
        scenario = self.to_keep().replace(name=clean_name(name))
        if self._chosen_dice is not None:
            scenario = scenario.replace(app_dice=self._chosen_dice)
        keeping = self._keeping(self.offer, self.pack, scenario)
        await apply_edit(self.device, keeping.edit)
        # The scenario holds the choices now. If they stayed, they would also be laid over the
        # next scenario that is picked.
        self.choices = self.choices.for_other_collections(self.offer.collection)
        self._chosen_dice = None
        saved_at = (keeping.scenario, keeping.collection)
        self.take(next(offer for offer in self.offers() if offer.key == saved_at))


Setup = BaseSetup[Any, Any]
