"""A defence's set-up that can be played with the player's own miniatures.

The players' choices are made to the game *as it is written*. The cast is laid over that after each
one, and gives the `pack` and `scenario` that are shown, forecast, kept and played.

Starting a game notes whether its collection was cast, and how. That collection's set-up next opens
in the same way, so a series of scenarios is cast only once.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, ClassVar, NamedTuple

import flet as ft
from pydantic import TypeAdapter, ValidationError

from companion.analysis.tuning import Difficulty
from companion.defence.casting.cast import Cast, Casting, written_names
from companion.defence.casting.choosing import Choices
from companion.defence.casting.parts import Box, CastingRules, box_for
from companion.defence.casting.retelling import Names, retold
from companion.defence.maps.model import Map
from companion.defence.ratings import is_rated_on_map, rating_holds, with_rating_moved_to
from companion.defence.scenario import WaveScenario
from companion.engine.content.packs import BasePack
from companion.engine.errors import OverLimit
from companion.engine.library.contents import Contents
from companion.engine.model import Changes, Frozen
from companion.ui.setup.scenario_list import Offer
from companion.ui.setup.wave_setup import WaveSetup
from companion.ui.widgets.labels import note
from companion.ui.workshop.collections import P, shoebox
from companion.ui.workshop.scenario_parts import W

_PICKS = TypeAdapter(dict[str, dict[str, str]])
_NAMES = TypeAdapter(dict[str, str] | None)


class _WorkedOutWith(NamedTuple):
    """The cast with which an adopted scenario was made, fitted or measured."""

    cast_for: WaveScenario  # the miniatures stay as they were chosen for this, or a rating would go
    spoken_of: Names | None  # what its words call the parts, if not by their written names


class _ReadBox(NamedTuple):
    contents: Contents  # the version of the library that it was read from
    box: Box
    collection: str  # the key of the box's own collection in this game


class CastSetup(WaveSetup[P, W]):
    """The set-up of a tower defence, with My miniatures to cast it from."""

    casting_rules: ClassVar[CastingRules]

    uses_box = False
    picks: Mapping[str, Choices] = {}  # the players' own, by collection
    casting: Casting | None = None
    cast: Cast | None = None  # None while the game is as it is written
    _written: tuple[P, W] | None = None
    _worked_out_with: _WorkedOutWith | None = None
    _read_box: _ReadBox | None = None

    @property
    def _last_casts_key(self) -> str:
        """Where the drafts hold the picks of each collection whose last game was cast."""
        return f"/new/{self.game}#cast"

    def _last_casts(self) -> dict[str, dict[str, str]]:
        try:
            return _PICKS.validate_python(self.device.data_folder.drafts.get(self._last_casts_key))
        except ValidationError:
            return {}

    def open_on(self, offer: Offer) -> None:
        self.picks = self._last_casts()
        self.uses_box = offer.collection in self.picks
        super().open_on(offer)

    def note_started(self) -> None:
        last_casts: dict[str, Choices] = dict(self._last_casts())
        collection = self.offer.collection
        if self.cast:
            last_casts[collection] = self.picks.get(collection, {})
        else:
            last_casts.pop(collection, None)
        self.device.data_folder.drafts.put(self._last_casts_key, last_casts)
        super().note_started()

    def _box(self) -> _ReadBox:
        """Return the box as the library holds it now."""
        contents = self.device.data_folder.library.contents
        if not self._read_box or self._read_box.contents is not contents:
            miniatures = shoebox(self.device)
            box = box_for(miniatures, self.game)
            self._read_box = _ReadBox(contents, box, miniatures.keys[self.game])
        return self._read_box

    def can_cast(self) -> bool:
        """Return whether there are miniatures, and the chosen collection is not made of them."""
        read = self._box()
        return bool(read.box) and self.offer.collection != read.collection

    def start_casting(self) -> None:
        """Cast the scenario from the box, or refuse one with too many parts."""
        with self._as_written():
            self._casting_of_written()
            self.uses_box = True

    def stop_casting(self) -> None:
        """Go back to the game as it is written. The players' picks wait for another casting."""
        with self._as_written():
            self.uses_box = False

    def pick_for(self, part: str, choice: str) -> None:
        """Give a part to a miniature. Earlier picks give way if it has no model left."""
        picks = dict(self.picks.get(self.offer.collection, {}))
        picks.pop(part, None)
        boxed = self._box().box.get(choice)
        if boxed and boxed.miniature.models is not None:
            others = sorted(key for key in picks if picks[key] == choice)
            for key in others[boxed.miniature.models - 1 :]:
                del picks[key]
        with self._as_written():
            self.picks = {**self.picks, self.offer.collection: {**picks, part: choice}}

    @contextmanager
    def _as_written(self) -> Iterator[None]:
        """Take the cast off for a change to the pack or the scenario, and then lay it on afresh."""
        if self._written:
            self.pack, self.scenario = self._written
        try:
            yield
        finally:
            self._written = self.pack, self.scenario
            self._lay_cast_on()

    def _adopted_with(self) -> _WorkedOutWith | None:
        return self._worked_out_with if self.offer is self._adopted else None

    def _casting_of_written(self) -> Casting:
        """Return the casting, which is chosen anew only if the parts or the box have changed."""
        adopted_with = self._adopted_with()
        cast_for = adopted_with.cast_for if adopted_with else self.scenario
        parts = self.casting_rules.parts(self.pack, cast_for)
        box = self._box().box
        if not self.casting or not self.casting.is_of(self.pack, parts, box):
            self.casting = Casting(self.casting_rules, self.pack, parts, box)
        return self.casting

    def _lay_cast_on(self) -> None:
        adopted_with = self._adopted_with()
        spoken_of = adopted_with.spoken_of if adopted_with else None
        self.cast = None
        if self.uses_box and self.can_cast():
            picks = self.picks.get(self.offer.collection, {})
            with suppress(OverLimit):  # it stays as written, and a tap on the button says why
                self.cast = self._casting_of_written().cast(self.scenario, picks, spoken_of)
        if self.cast:
            self.pack = self.cast.pack
            self.scenario = self.cast.scenario
        elif spoken_of:
            names = written_names(self.pack)
            self.scenario = retold(self.casting_rules, self.pack, self.scenario, spoken_of, names)

    def apply_choices(self) -> None:
        with self._as_written():
            super().apply_choices()

    def change(self, **changes: Changes[W]) -> None:
        with self._as_written():
            super().change(**changes)

    def change_profile(self, kind: str, key: str, profile: Frozen) -> None:
        with self._as_written():
            super().change_profile(kind, key, profile)

    def pick_map(self, map: Map) -> None:
        with self._as_written():
            super().pick_map(map)

    def follow_table(self) -> None:
        with self._as_written():
            super().follow_table()

    def as_set_up(self) -> Offer:
        """Return the offer as it is set up. A cast that changes no game changes no difficulty."""
        if self.cast and self.cast.is_same_game and self._written:
            pack, scenario = self._written
            return self.offer._replace(pack=pack, scenario=scenario)
        return super().as_set_up()._replace(caveat=self._caveat())

    def _caveat(self) -> str:
        """Say how the game is rated as it is written, if only the cast has voided that."""
        if not self.cast or not self._written or not rating_holds(*self._written):
            return ""
        if rating_holds(self.pack, self.scenario):
            return ""
        level = (self.scenario.difficulty or "rated").capitalize()
        return f"{level} as written. Your numbers of models may make it harder or easier."

    def lost_difficulty(self) -> Difficulty | None:
        """Return the difficulty that the scenario came with, if the cast may have changed that."""
        if not self.cast or self.cast.is_same_game:
            return None
        adopted_with = self._adopted_with()
        if adopted_with and adopted_with.spoken_of:  # it was made for these miniatures
            return None
        original = adopted_with.cast_for if adopted_with else self.offered
        is_as_hard = self.scenario.difficulty == original.difficulty
        if not original.rating or (is_as_hard and rating_holds(self.pack, self.scenario)):
            return None
        return original.difficulty

    def pack_to_compose_from(self, source: Offer) -> BasePack:
        """Return the profiles of an offer's collection, as Make me a game is to use them."""
        if self.cast and source.collection == self.offer.collection:
            return self.pack
        return self.choices.in_pack(source.collection, source.pack)

    def adopt(self, offer: Offer) -> None:
        if not self.cast or offer.collection != self.offer.collection:
            # It was worked out with the profiles as they are written.
            self.uses_box = False
            self._worked_out_with = None
            super().adopt(offer)
            return
        assert self._written and isinstance(offer.scenario, WaveScenario)
        pack, written = self._written
        earlier = self._adopted_with() or _WorkedOutWith(written, spoken_of=None)
        scenario = offer.scenario
        if _words(scenario) == _words(self.scenario):
            scenario = scenario.replace(
                description=written.description, wave_names=written.wave_names
            )
            self._worked_out_with = earlier
        else:
            self._worked_out_with = earlier._replace(spoken_of=self.cast.names)
        super().adopt(offer._replace(scenario=scenario))
        if self.cast.is_same_game and rating_holds(self.pack, self.scenario):
            # The rating is then as true of the game as it is written, so it outlasts the cast.
            super().adopt(offer._replace(scenario=with_rating_moved_to(pack, scenario)))

    def lacks_measuring(self) -> bool:
        if not self.cast:
            return super().lacks_measuring()
        has_lost_rating = bool(self.offered.rating) and not self.cast.is_same_game
        return has_lost_rating and not is_rated_on_map(self.pack, self.scenario)

    def other_changes_if_kept(self, offer: Offer) -> ft.Control:
        if self.cast and offer.collection == self.offer.collection:
            return note("It goes into a new collection, with your miniatures in their parts.")
        return super().other_changes_if_kept(offer)

    def can_be_kept_in(self, offer: Offer) -> bool:
        return not self.cast and super().can_be_kept_in(offer)

    async def keep(self, name: str) -> None:
        await super().keep(name)
        self.stop_casting()  # the collection that was kept holds the cast

    def entered(self) -> Mapping[str, object]:
        adopted_with = self._adopted_with()
        return {
            **super().entered(),
            "uses_box": self.uses_box,
            "picks": self.picks,
            "cast_for": adopted_with.cast_for.model_dump(mode="json") if adopted_with else None,
            "spoken_of": adopted_with.spoken_of if adopted_with else None,
        }

    def enter(self, stored: Mapping[str, Any]) -> None:
        self.uses_box = bool(stored["uses_box"])
        self.picks = _PICKS.validate_python(stored["picks"])
        self._adopted = None
        self._worked_out_with = None
        if stored["cast_for"]:
            cast_for = self.scenario_type.model_validate(stored["cast_for"])
            spoken_of = _NAMES.validate_python(stored["spoken_of"])
            self._worked_out_with = _WorkedOutWith(cast_for, spoken_of)
        super().enter(stored)


def _words(scenario: WaveScenario) -> tuple[str, tuple[str, ...]]:
    return scenario.description, scenario.wave_names
