"""What the scenarios of both tower defences have in common: their waves and their map."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from companion.defence.campaign.hero import Hero
from companion.defence.maps.geometry import Size
from companion.defence.maps.layouts import layout
from companion.defence.maps.model import USUAL_TABLE, Map
from companion.defence.maps.shape import Shape
from companion.defence.maps.words import MapWords
from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.content.lending import Lender
from companion.engine.content.links import Ids, follow
from companion.engine.content.packs import BasePack, BaseRoster, BaseScenario
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import IF_ANY, Frozen, Name, Positive
from companion.engine.words import count, fold

Scale = Annotated[int, Field(ge=1, le=limits.WAVE_POWER, strict=True)]

# How files from before the `rating` field hold one, in a scenario's description.
_DESCRIBED_RATING = re.compile(
    r" ?The automatic player won (>?)(\d\d?|100)% of 200 simulated games\."
)


class Rating(Frozen):
    """How the automatic player fared in a scenario. `defence.ratings` says if that still holds."""

    win_rate: Annotated[float, Field(ge=0, le=1)]
    games: Positive
    # The digest of the scenario that was rated (`ratings.basis`), or "" if it is not known.
    basis: Annotated[str, Field(max_length=64)] = ""
    on_map: Annotated[bool, IF_ANY] = False  # it was measured on the map, not on a straight lane


class WaveScenario(BaseScenario):
    """A scenario whose waves are set, or else rolled with a power of `scale` times their number."""

    wave_kind: ClassVar[str]  # the kind of profile that waves are made of

    scale: Scale = 3
    wave_limit: Positive | None = None  # the most waves that are played; None sets no limit
    # The set waves, each as its profiles' ids. With none, waves are rolled.
    waves: tuple[Annotated[tuple[str, ...], Field(min_length=1)], ...] = ()
    # The set waves' names, from the first. A wave with no name has "", or lies past the end.
    wave_names: Annotated[tuple[Name | Literal[""], ...], IF_ANY] = ()
    surprise: Annotated[bool, IF_ANY] = False  # whether its set waves are hidden until they come
    map: Annotated[Map | None, IF_ANY] = None  # `scenario_map` gives one to a scenario with none
    # Towers that stand from the start. That of somebody who is not playing waits for them.
    heroes: Annotated[tuple[Hero, ...], IF_ANY] = ()
    rating: Annotated[Rating | None, IF_ANY] = None

    @model_validator(mode="before")
    @classmethod
    def _migrate_described_rating(cls, fields: Any) -> Any:
        """Move an older file's rating out of its description, where it could never be voided."""
        if not isinstance(fields, dict) or "rating" in fields:
            return fields
        description = fields.get("description")
        match = _DESCRIBED_RATING.search(description) if isinstance(description, str) else None
        if not match:
            return fields
        all_but_one, percent_won = match.groups()  # ">99%" of 200 games can only be 199
        rating = Rating(win_rate=199 / 200 if all_but_one else int(percent_won) / 100, games=200)
        return {**fields, "description": match.string.replace(match[0], ""), "rating": rating}

    @model_validator(mode="after")
    def _names_only_its_waves(self) -> Self:
        if len(self.wave_names) > len(self.waves):
            raise BadInput(
                f"it has {count(len(self.wave_names), 'wave name')},"
                f" but {count(len(self.waves), 'set wave')}"
            )
        return self

    @model_validator(mode="after")
    def _one_hero_each(self) -> Self:
        players: set[str] = set()
        for hero in self.heroes:
            if fold(hero.player) in players:
                raise BadInput(f"{hero.player} has two heroes, and a player can have only one")
            players.add(fold(hero.player))
        return self

    @property
    def defenders(self) -> Sequence[str]:
        """The names of the players who build towers, in the order of their seats."""
        raise NotImplementedError

    def heroes_by_seat(self) -> dict[int, Hero]:
        """Return the heroes of those who are playing, by their seats' numbers from 1."""
        by_player = {fold(hero.player): hero for hero in self.heroes}
        seats = enumerate(map(fold, self.defenders), 1)
        return {seat: by_player[name] for seat, name in seats if name in by_player}

    @property
    def last_wave(self) -> int | None:
        """The number of the wave after which the game is won, or None if it is endless."""
        ends = [end for end in (self.wave_limit, len(self.waves)) if end]
        return min(ends, default=None)

    def wave_title(self, number: int) -> str:
        """Return a set wave's number, and its name if it has one, such as "3. Wolf Pack"."""
        name = self.wave_names[number - 1] if number <= len(self.wave_names) else ""
        return f"{number}. {name}" if name else str(number)

    @property
    def map_shape(self) -> Shape:
        """The routes that its map must have."""
        return Shape()

    @property
    def map_words(self) -> MapWords:
        """What the things on its map are called."""
        return MapWords()

    def check(self, roster: BaseRoster) -> None:
        super().check(roster)
        self.check_map()

    def check_map(self) -> None:
        """Refuse a scenario whose map has other routes than it needs."""
        if self.map and self.map.shape != self.map_shape:
            raise BadInput(
                f"Scenario {self.name!r} needs a map with {self.map_shape.description},"
                f" but {self.map.name!r} has {self.map.shape.description}."
            )

    def check_power(self, power_of: Callable[[str], int]) -> None:
        """Refuse a scenario whose strongest wave is past the limit.

        `power_of` returns the value of the creep with an id.
        """
        powers = (sum(map(power_of, wave)) for wave in self.waves)
        strongest = max(powers, default=self.scale * (self.wave_limit or 1))
        if strongest > limits.WAVE_POWER:
            raise OverLimit(
                f"Scenario {self.name!r} has a wave of power {strongest:,};"
                f" the limit is {limits.WAVE_POWER:,}."
            )

    def ids_listed(self, kind: str) -> list[str]:
        keys = super().ids_listed(kind)
        if kind == self.wave_kind:
            keys += [key for wave in self.waves for key in wave]
        if kind == "towers":
            keys += [hero.profile for hero in self.heroes]
        return keys

    def relinked(self, kind: str, ids: Ids) -> Self:
        """Return the scenario with its waves and heroes following the profiles that moved or went.

        A wave that is left empty goes, with its name. If none is left, as many are rolled instead.
        """
        waves = self.waves
        names = self.wave_names
        if kind == self.wave_kind:
            followed = [follow(wave, ids) for wave in waves]
            waves = tuple(wave for wave in followed if wave)
            names = tuple(name for name, wave in zip(names, followed, strict=False) if wave)
        limit = self.wave_limit if waves else self.last_wave
        heroes = _heroes_following(self.heroes, ids) if kind == "towers" else self.heroes
        scenario = super().relinked(kind, ids)
        return scenario.replace(waves=waves, wave_names=names, wave_limit=limit, heroes=heroes)

    def rolled_from(
        self, roster: BaseRoster, usable: Callable[[str], object] = lambda key: True
    ) -> tuple[str, ...]:
        """Return the ids of the profiles from which a wave is rolled.

        They are the creeps that the scenario has chosen. If `usable` accepts none of those ids,
        they are the creeps of its set waves instead.
        """
        chosen = self.chosen(roster, self.wave_kind)
        if self.waves and not any(usable(key) for key in chosen):
            chosen = tuple(key for wave in self.waves for key in wave)
        if not chosen and roster.of(self.wave_kind):
            raise BadInput(
                f"{self.name} has no set wave, and no {self.wave_kind} to roll one from."
            )
        return tuple(dict.fromkeys(chosen))


def _heroes_following(heroes: Iterable[Hero], ids: Ids) -> tuple[Hero, ...]:
    """Return the heroes with their profiles' new ids, without those whose profiles have gone."""
    return tuple(
        hero.replace(profile=key) for hero in heroes for key in follow([hero.profile], ids)
    )


def scenario_map(scenario: WaveScenario, table: Size = USUAL_TABLE) -> Map:
    """Return the map on which a scenario is played: its own, or the usual layout for this table.

    Raises `BadInput` if its own does not suit it, or if it has none and the table is too small.
    """
    scenario.check_map()
    return scenario.map or layout(table, scenario.map_shape)


class DefencePack(BasePack, Lender):
    """A tower defence's pack, from whose creeps waves can be rolled."""

    def wave_candidates(self) -> Sequence[Candidate]:
        raise NotImplementedError

    def with_upgrades(self, towers: Iterable[str]) -> Self:
        """Give the towers with these ids upgrades that need no second miniature.

        A defence whose towers hold their own levels has nothing to add.
        """
        return self


def wave_candidates(pack: BasePack) -> Sequence[Candidate]:
    """Return what a wave may be rolled from, which is nothing in a game without waves."""
    return pack.wave_candidates() if isinstance(pack, DefencePack) else ()
