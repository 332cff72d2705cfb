"""A pack declares its kinds of profile, and is counted, checked, pinned and merged by them.

A *profile* is the stats of one sort of tower, creep or unit, and its *kind* is the field that holds
it, such as "towers". A *roster* is profiles alone; a *pack* adds a name and scenarios. A scenario
is *pinned* when it lists its profiles by id, rather than meaning all that the pack has.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, StrictBool, model_validator

from companion.engine import limits
from companion.engine.content.appearance import Appearance
from companion.engine.content.links import Ids, follow
from companion.engine.content.merging import Merger
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Frozen, Named, Note, checked
from companion.engine.words import count, listed, unknown


def _check_id(word: str) -> str:
    if not word.strip() or len(word) > 80:
        raise BadInput("an id has from 1 to 80 characters")
    return word


Id = Annotated[str, AfterValidator(_check_id)]


class Item(NamedTuple):
    """A profile, for a look at a pack before it is imported."""

    kind: str
    name: str
    appearance: Appearance
    price: str
    remarks: Sequence[str]
    facts: Mapping[str, object]  # what `companion check --json` prints of it
    details: Sequence[str] = ()  # its options or its stats


def singular(kind: str) -> str:
    """Return the word for one profile of a kind, such as "tower" for "towers"."""
    return kind.removesuffix("s")


class BaseRoster(Frozen):
    """Profiles by id, in one field for each kind."""

    kinds: ClassVar[tuple[str, ...]]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        self.check_size()
        return self

    def check_size(self) -> None:
        if sum(len(self.of(kind)) for kind in self.kinds) > limits.PROFILES:
            raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")

    def of(self, kind: str) -> Mapping[str, Any]:
        """Return the profiles of one kind, by id."""
        profiles: Mapping[str, Any] = getattr(self, kind)
        return profiles

    def bases(self, kind: str) -> Mapping[str, str]:
        """Return, by id, each upgrade that keeps another profile's miniature, and that one's id."""
        return {}

    def is_ready_made(self, kind: str, key: str) -> bool:
        """Say whether a profile is such an upgrade as the app makes, with no work of a player's."""
        return False

    def with_profiles(self, kind: str, profiles: Mapping[str, Any]) -> Self:
        """Return the roster with these profiles added or replaced, by id. It is not validated."""
        return self.replace(**{kind: {**self.of(kind), **profiles}})

    @property
    def photos(self) -> set[str]:
        """The id of every photo that a profile shows."""
        profiles = (profile for kind in self.kinds for profile in self.of(kind).values())
        return {look.photo for profile in profiles for look in profile.appearances if look.photo}


class BaseScenario(Named):
    """A game's set-up.

    It has a field for each kind of profile: the ids that play, or None for all of them.
    """

    description: Note = ""
    difficulty: Literal["easy", "normal", "hard"] | None = None  # None is unrated
    # Who rolls the dice. None leaves that to the settings, and is not stored.
    app_dice: Annotated[StrictBool | None, Field(exclude_if=lambda chosen: chosen is None)] = None

    def chosen(self, roster: BaseRoster, kind: str) -> tuple[str, ...]:
        """Return the ids of the profiles of one kind that play."""
        keys = getattr(self, kind)
        return tuple(roster.of(kind) if keys is None else keys)

    def ids_listed(self, kind: str) -> list[str]:
        """Return every id of that kind that the scenario spells out, in any field."""
        return list(getattr(self, kind) or ())

    def relinked(self, kind: str, ids: Ids) -> Self:
        """Return the scenario with its ids of one kind following any that moved or went."""
        keys = getattr(self, kind)
        return self.replace(**{kind: None if keys is None else follow(keys, ids)})

    def pinned(self, roster: BaseRoster) -> Self:
        """Return the scenario with "all profiles" spelled out as this roster's ids."""
        return self.replace(**{kind: self.chosen(roster, kind) for kind in roster.kinds})

    def check(self, roster: BaseRoster) -> None:
        """Refuse a scenario that names a profile which the roster lacks."""
        for kind in roster.kinds:
            self.require(singular(kind), self.ids_listed(kind), roster.of(kind))

    def require(self, what: str, keys: Iterable[str], known: Mapping[str, object]) -> None:
        """Refuse the first of these ids that is not known. `what` is the word for one."""
        for key in keys:
            if key not in known:
                raise BadInput(f"scenario {self.name!r}: {unknown(what, key, known)}")


class BasePack(Named, BaseRoster):
    """Profiles and scenarios for one game."""

    game: ClassVar[str]  # the game's id

    description: Note = ""
    # Each game declares this itself, for its type and its place at the end of a written pack.
    if TYPE_CHECKING:
        scenarios: Mapping[str, BaseScenario] = {}

    @model_validator(mode="after")
    def _scenarios_fit(self) -> Self:
        for scenario in self.scenarios.values():
            scenario.check(self)
        return self

    @classmethod
    def from_written(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Return a pack's fields from those of a file, which may refer to a thing by its id."""
        return fields

    def written(self) -> dict[str, Any]:
        """Return what `from_written` reads, with only what differs from the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def beyond_a_roster(self) -> list[str]:
        """Name what this pack holds and a spreadsheet cannot, such as "2 scenarios"."""
        if not self.scenarios:
            return []
        return [count(len(self.scenarios), "scenario")]

    def item(self, kind: str, profile: Any) -> Item:
        """Describe one profile for a preview. Here `kind` is in the singular."""
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        """Describe every profile for a preview."""
        return [
            self.item(singular(kind), profile)
            for kind in self.kinds
            for profile in self.of(kind).values()
        ]

    @property
    def summary(self) -> str:
        """What the pack holds, such as "3 towers and 1 scenario"."""
        sizes = {}
        for kind in (*self.kinds, "scenarios"):
            upgrades = len(self.bases(kind))
            sizes[singular(kind)] = len(self.of(kind)) - upgrades
            if upgrades:
                sizes["upgrade"] = upgrades
        return listed(count(size, kind) for kind, size in sizes.items() if size) or "nothing"

    def pinned(self) -> Self:
        """Return the pack with every scenario pinned, to play the same in a larger pack."""
        scenarios = {key: scenario.pinned(self) for key, scenario in self.scenarios.items()}
        return self.replace(scenarios=scenarios)

    def without_profile(self, kind: str, key: str) -> Self:
        """Delete a profile, and every mention of it in the others and in the scenarios."""
        gone = {key: None}
        remaining = {
            other: profile.relinked(gone).without_repeats()
            for other, profile in self.of(kind).items()
            if other != key
        }
        scenarios = {
            scenario_id: scenario.relinked(kind, gone)
            for scenario_id, scenario in self.scenarios.items()
        }
        return checked(self, **{kind: remaining}, scenarios=scenarios)

    def merged(self, theirs: Self, merger: Merger) -> Self:
        """Return this pack with all that the other holds, validated."""
        whole = self
        for kind in self.kinds:
            profiles, merger.ids[kind] = merger.add(
                self.of(kind),
                theirs.of(kind),
                links=lambda profile: profile.links,
                relink=lambda profile, ids: [profile.relinked(ids)],
                update=lambda mine, profile, ids: mine.updated(profile, ids),
            )
            whole = whole.replace(**{kind: profiles})

        def forms(written: BaseScenario, _: Ids) -> list[BaseScenario]:
            pinned = written.pinned(theirs)
            for kind, ids in merger.ids.items():
                written = written.relinked(kind, ids)
                pinned = pinned.relinked(kind, ids)
            return whole.scenario_forms(theirs, written, pinned)

        scenarios, _ = merger.add(self.scenarios, theirs.scenarios, relink=forms)
        return self.model_validate({**dict(whole), "scenarios": scenarios})

    def scenario_forms(
        self, source: BaseRoster, written: BaseScenario, pinned: BaseScenario
    ) -> list[BaseScenario]:
        """Return the form in which to store a scenario from `source`, then an equal one.

        It is stored pinned, unless this pack has no other profiles that "all" would bring in.
        """
        has_no_others = all(len(self.of(kind)) == len(source.of(kind)) for kind in self.kinds)
        return [written, pinned] if has_no_others else [pinned, written]
