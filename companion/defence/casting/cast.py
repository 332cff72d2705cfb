"""A scenario with the player's own miniatures in its parts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.defence.casting.choosing import AS_WRITTEN, ON_ORIGINAL, Choices, Chooser
from companion.defence.casting.parts import Box, CastingRules, Part, part_id
from companion.defence.casting.resemblance import share_of_name
from companion.defence.casting.retelling import Names, retold, true_sentences
from companion.defence.casting.sharing import shares
from companion.defence.ratings import rating_holds, with_rating_moved_to
from companion.defence.scenario import WaveScenario
from companion.engine import limits
from companion.engine.content.appearance import COLOURS
from companion.engine.content.miniatures import Miniature, MiniatureProfile
from companion.engine.content.packs import BasePack
from companion.engine.errors import OverLimit
from companion.engine.numbering import name_apart
from companion.engine.words import fold

MOST_PARTS = 100


class Played(NamedTuple):
    """A part, and who plays it."""

    part: Part
    choice: str  # a miniature's id, `AS_WRITTEN` or `ON_ORIGINAL`
    profile: MiniatureProfile  # as the table shows it
    miniature: Miniature | None  # None if the part is as it is written
    keeps_miniature: bool  # whether it is an upgrade that uses up a model of its tower's

    @property
    def models(self) -> int | None:
        """How many models it has to itself, or None if they are not counted."""
        return self.profile.models

    @property
    def is_short(self) -> bool:
        """Whether it has fewer models than it needs at once."""
        return self.models is not None and self.models < self.part.wanted

    @property
    def is_held_back(self) -> bool:
        """Whether its count could make a game go otherwise than as it is written."""
        if self.keeps_miniature:
            return self.part.limit is not None
        if self.models is None:
            return False
        return self.part.enough is None or self.models < self.part.enough


class Cast(NamedTuple):
    """A game as it is played with the box. Its pack has no tower or creep that is not a part."""

    pack: Any
    scenario: Any
    played: tuple[Played, ...]
    names: Names  # what each part is called in the scenario's words
    is_same_game: bool  # whether only names and portraits tell it from the game as it is written


class Casting:
    """The casting of one scenario from one box, to which the players may add their own picks.

    It can also be laid over a scenario that was made or fitted for it, which then has the very
    counts with which it was worked out.
    """

    def __init__(
        self, rules: CastingRules, pack: BasePack, parts: Sequence[Part], box: Box
    ) -> None:
        """`parts` are the scenario's. Raises `OverLimit` if there are too many to cast."""
        self._rules = rules
        self._pack = pack
        self.all_parts = list(parts)
        self.box = box
        # A profile with no models is left out on purpose, and some upgrades have none of their own.
        self._parts = {
            part.id: part
            for part in parts
            if part.profile.models != 0 and part.key not in pack.bases(part.kind)
        }
        if len(self._parts) > MOST_PARTS:
            raise OverLimit(
                f"Your miniatures can play at most {MOST_PARTS} parts,"
                f" and this scenario has {len(self._parts):,}."
            )
        self.chooser = Chooser(rules, list(self._parts.values()), box)

    def is_of(self, pack: BasePack, parts: Sequence[Part], box: Box) -> bool:
        return (self._pack, self.all_parts, self.box) == (pack, list(parts), box)

    def cast(self, scenario: WaveScenario, picks: Choices, spoken_of: Names | None = None) -> Cast:
        """Return the game with the box's miniatures in it.

        `spoken_of` is what the scenario's words call the parts, if not by their written names.
        """
        choices = self.chooser.choose(picks)
        miniatures = {key: self._miniature_of(key, choices) for key in self._parts}
        keeping = self._upgrades_short_of_models(choices, miniatures)
        bare_pack, bare_scenario = self._without_other_profiles(scenario)
        pack = self._rules.with_same_miniature(bare_pack, [self._parts[key].key for key in keeping])
        own = {key: miniature for key, miniature in miniatures.items() if key not in keeping}
        pack = self._with_miniatures(pack, own)

        # The scenario may need other numbers than the one that the miniatures were chosen for.
        parts = self._rules.parts(bare_pack, bare_scenario)
        played = tuple(
            Played(
                part,
                choices[part.id] if miniatures[part.id] else AS_WRITTEN,
                pack.of(part.kind)[part.key],
                self.box[miniatures[part.id]].miniature if miniatures[part.id] else None,
                keeps_miniature=part.id in keeping,
            )
            for part in parts
            if part.id in self._parts
        )
        lacks_no_part = len(parts) == len(self._rules.parts(self._pack, scenario))
        is_same_game = lacks_no_part and not any(
            one.is_held_back for one in played if one.miniature
        )

        written = {part.id: part.profile.name for part in self.all_parts}
        names = written | {
            key: self.box[miniature].miniature.name
            for key, miniature in miniatures.items()
            if miniature and self._parts[key].side == "monster"
        }
        names |= {one.part.id: one.profile.name for one in played if one.part.side == "defender"}
        told = retold(self._rules, pack, bare_scenario, spoken_of or written, names)
        if is_same_game and rating_holds(self._pack, scenario):
            told = with_rating_moved_to(pack, told)
        about = true_sentences(pack.description, written_names(self._pack), names)
        return Cast(pack.replace(description=about), told, played, names, is_same_game)

    def _miniature_of(self, key: str, choices: Choices) -> str:
        """Return the id of the miniature that plays a part, or "" if none does."""
        while choices.get(key) == ON_ORIGINAL:
            key = self._parts[key].original
        return choices.get(key, AS_WRITTEN)

    def _upgrades_short_of_models(self, choices: Choices, miniatures: Choices) -> list[str]:
        """Return the upgrades on their towers' miniatures that cannot have models to themselves.

        With models to spare an upgrade takes some, and can then be bought just as it is written.
        """
        keeping = []
        for miniature, parts in self._parts_by_miniature(miniatures).items():
            models = self.box[miniature].miniature.models
            if models is not None and models < sum(part.enough or models for part in parts):
                keeping += [part.id for part in parts if choices[part.id] == ON_ORIGINAL]
        return keeping

    def _parts_by_miniature(self, miniatures: Choices) -> dict[str, list[Part]]:
        by_miniature = defaultdict(list)
        for key, miniature in miniatures.items():
            if miniature:
                by_miniature[miniature].append(self._parts[key])
        return {key: self.chooser.most_alike_first(key, by_miniature[key]) for key in by_miniature}

    def _without_other_profiles(self, scenario: WaveScenario) -> tuple[BasePack, WaveScenario]:
        """Drop the towers and creeps that are not parts, so that no later roll calls for them."""
        in_play = {part.id for part in self.all_parts}
        pack = self._pack.replace(scenarios={})
        for kind in ("towers", scenario.wave_kind):
            gone = {key: None for key in pack.of(kind) if part_id(kind, key) not in in_play}
            remaining = {
                key: profile.relinked(gone)
                for key, profile in pack.of(kind).items()
                if key not in gone
            }
            pack = pack.replace(**{kind: remaining})
            scenario = scenario.relinked(kind, gone)
        return pack, scenario

    def _with_miniatures(self, pack: BasePack, miniatures: Choices) -> BasePack:
        """Return the pack with these parts played by these miniatures, under different names."""
        profiles = {kind: dict(pack.of(kind)) for kind in pack.kinds}
        taken = {fold(self._parts[key].profile.name) for key in miniatures if not miniatures[key]}

        def put(kind: str, key: str, profile: MiniatureProfile, miniature: str) -> None:
            name = name_apart(profile.name, taken)
            taken.add(fold(name))
            boxed = self.box[miniature]
            profile = self._rules.resembling(profile.replace(name=name), boxed.profile)
            # Only a profile that is the whole miniature can follow later changes to it.
            is_whole = profile.as_miniature() == boxed.miniature
            profiles[kind][key] = profile.replace(miniature=miniature if is_whole else None)

        for miniature, parts in self._parts_by_miniature(miniatures).items():
            shown = _shown_as(self.box[miniature].miniature, parts)
            for part in parts:
                profile = profiles[part.kind][part.key].showing(shown[part.id])
                put(part.kind, part.key, profile.replace(note=""), miniature)
        for key, base_key in pack.bases("towers").items():
            if miniature := miniatures.get(part_id("towers", base_key), ""):
                upgrade = profiles["towers"][key]
                base = profiles["towers"][base_key]
                name = _labelled(self.box[miniature].miniature.name, upgrade.name)
                profile = upgrade.replace(name=name, note="", **base.appearance._asdict())
                put("towers", key, profile, miniature)
        return pack.replace(**profiles)


def written_names(pack: BasePack) -> dict[str, str]:
    """Return the name of each of a pack's profiles, by the id that it would have as a part."""
    return {
        part_id(kind, key): profile.name
        for kind in pack.kinds
        for key, profile in pack.of(kind).items()
    }


def _shown_as(miniature: Miniature, parts: Sequence[Part]) -> Mapping[str, Miniature]:
    """Return how a miniature is shown in each of its parts, by the part's id.

    In the first it is itself. In each other it has a label and a colour to be told apart by. A
    tower with no weapon always has its label, or a cannon would seem to have lost its shot.
    """
    counts: Sequence[int | None] = [part.limit for part in parts]
    if miniature.models is not None:
        counts = shares(miniature.models, parts)
    first, *others = parts
    shown = {first.id: miniature.replace(models=counts[0])}
    is_namesake = share_of_name(miniature.name, first.profile.name) > 0
    if first.conduct.role is None and not is_namesake:
        name = _labelled(miniature.name, first.profile.name)
        shown[first.id] = shown[first.id].replace(name=name)
    labels = set(first.conduct.labels)
    own_colour = COLOURS.index(miniature.colour)
    for place, part in enumerate(others, start=1):
        unused = (label for label in part.conduct.labels if label not in labels)
        # A tower's name says what it does, but a creep's would name a creature that is not there.
        last_resort = part.profile.name if part.side == "defender" else f"type {place + 1}"
        label = next(unused, last_resort)
        labels.add(label)
        # Steps of three give far-apart hues, and come to every one of the ten colours.
        colour = COLOURS[(own_colour + 3 * place) % len(COLOURS)]
        name = _labelled(miniature.name, label)
        shown[part.id] = miniature.replace(name=name, colour=colour, models=counts[place])
    return shown


def _labelled(name: str, label: str) -> str:
    """Return a name with a label after it, cutting both short if that is too long for a name.

    >>> _labelled("Goblin", "fast")
    'Goblin (fast)'
    """
    ending = f" ({label[: limits.NAME_LENGTH // 2].rstrip()})"
    return name[: limits.NAME_LENGTH - len(ending)].rstrip() + ending
