"""Choosing a miniature for each part.

A casting is scored as a whole: likeness counts for it, and against it count models that are
lacking, a miniature with several parts, and a part with none. First each part is matched with a
miniature of its own, in the best way that there is. Then parts are moved and swapped for as long as
that raises the score, which is how a small box comes to play several parts with one miniature.

The players' own *picks* are laid over the result, so that one change does not upset the others.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, permutations
from math import log2
from statistics import fmean

from companion.defence.casting.matching import best_matching
from companion.defence.casting.parts import Box, CastingRules, Part
from companion.defence.casting.resemblance import look_of_miniature, look_of_part, resemblance
from companion.defence.casting.sharing import shares

# A choice is a miniature's id, or one of these. No id is empty or a space.
AS_WRITTEN = ""  # the part stays as the scenario has it
ON_ORIGINAL = " "  # an upgrade keeps the miniature of the tower that it is made from

Choices = Mapping[str, str]  # by the part's id

# These are in the points of `resemblance`.
_UNPLAYED = 40
_EXTRA_PART = 3  # for each part after a miniature's first
_ALL_LACKING = {"monster": 12, "defender": 4}  # a part that lacks some models loses that share
_EACH_LACKING = 0.3
_TWICE_TOO_MANY = 0.3  # so that, other things being equal, a horde is not spent on a boss
_OWN_MODEL = 6  # the likeness from which an upgrade is better off on a miniature of its own
_UPGRADE_WEIGHT = 0.6  # since a tower is on the table before its upgrade, and more often
_UPGRADES_SHARE = 0.4  # of their likeness, which counts for their tower

_IMPOSSIBLE = -1e6
_LEAST_GAIN = 1e-6
_FAVOURITES = 5  # the unused miniatures that a part is tried on


class Chooser:
    """Chooses miniatures for one list of parts, from a box that is not empty."""

    def __init__(self, rules: CastingRules, parts: Sequence[Part], box: Box) -> None:
        self._parts = {part.id: part for part in parts}
        self._box = box
        # In order of name, so that ties do not depend on the order of the box.
        self._miniatures = sorted(box, key=lambda key: (box[key].miniature.name, key))
        looks = {key: look_of_miniature(rules, box[key]) for key in self._miniatures}
        self._likeness: dict[str, dict[str, float]] = {}
        for part in parts:
            look = look_of_part(part)
            self._likeness[part.id] = {key: resemblance(look, looks[key]) for key in looks}
        self._count_upgrades_in()
        self._scores: dict[tuple[str, frozenset[str]], float] = {}
        self._ranked = {key: self._rank(key) for key in self._parts}
        self._own_choices = self._completed({})

    def _count_upgrades_in(self) -> None:
        """Make a miniature more like a tower if it is like the upgrades that it may play too."""
        upgrades = defaultdict(list)
        for part in self._parts.values():
            upgrades[part.original].append(self._likeness[part.id])
        for key, part in self._parts.items():
            if part.original or not upgrades[key]:
                continue
            for miniature in self._miniatures:
                # One that is more alike than this should play the upgrade, and not the tower.
                usual = fmean(min(likeness[miniature], _OWN_MODEL) for likeness in upgrades[key])
                self._likeness[key][miniature] += _UPGRADES_SHARE * usual

    def ranked(self, part: str) -> list[str]:
        """Return every miniature, from the best for a part to the worst."""
        return self._ranked[part]

    def most_alike_first(self, miniature: str, parts: Sequence[Part]) -> list[Part]:
        """Return parts in the order in which a miniature is like them, with upgrades last.

        Of two that it is equally like, the plainer comes first.
        """

        def order(part: Part) -> tuple[bool, float, int, str]:
            likeness = self._likeness[part.id][miniature]
            return bool(part.original), -likeness, len(part.conduct.gear), part.id

        return sorted(parts, key=order)

    def choose(self, picks: Choices) -> dict[str, str]:
        """Return a choice for every part, following those of the picks that can be followed.

        A part whose models have gone to a pick is cast afresh, and no other is.
        """
        settled: dict[str, str] = {}
        for key, part in self._parts.items():
            if key in picks and self._can_take(part, picks[key], settled):
                settled[key] = picks[key]
        taken = {choice for key, choice in settled.items() if choice != self._own_choices[key]}
        for key, choice in self._own_choices.items():
            if key not in settled and not (choice in taken and self._is_too_few(choice, settled)):
                settled[key] = choice
        return self._completed(settled)

    def _can_take(self, part: Part, choice: str, settled: Choices) -> bool:
        """Return whether a choice is open to a part, beside those that are settled."""
        if choice == AS_WRITTEN:
            return True
        if choice == ON_ORIGINAL:
            return bool(part.original)
        if choice not in self._box:
            return False
        models = self._box[choice].miniature.models
        return models is None or list(settled.values()).count(choice) < models

    def _is_too_few(self, choice: str, settled: Choices) -> bool:
        """Return whether a miniature lacks models for its parts, once the picks are added."""
        if choice not in self._box:
            return False
        choices = {**self._own_choices, **settled}
        needed = sum(part.wanted for key, part in self._parts.items() if choices[key] == choice)
        models = self._box[choice].miniature.models
        return models is not None and models < needed

    def _rank(self, part: str) -> list[str]:
        side = self._parts[part].side

        def order(key: str) -> tuple[bool, float]:
            return self._box[key].side != side, -self._score(key, frozenset([part]))

        return sorted(self._miniatures, key=order)

    def _without_miniature(self, part: str) -> str:
        return ON_ORIGINAL if self._parts[part].original else AS_WRITTEN

    def _score(self, choice: str, parts: frozenset[str]) -> float:
        """Return what it is worth that just these parts have this choice."""
        if (choice, parts) not in self._scores:
            playing = [self._parts[key] for key in sorted(parts)]
            self._scores[choice, parts] = self._work_out_score(choice, playing)
        return self._scores[choice, parts]

    def _work_out_score(self, choice: str, parts: Sequence[Part]) -> float:
        if not parts or choice == ON_ORIGINAL:
            return 0
        if choice == AS_WRITTEN:
            return -_UNPLAYED * len(parts)
        models = self._box[choice].miniature.models
        if models is not None and models < len(parts):
            return _IMPOSSIBLE
        score = -_EXTRA_PART * (len(parts) - 1.0)
        given = [part.wanted for part in parts] if models is None else shares(models, parts)
        for part, share in zip(parts, given, strict=True):
            points = self._likeness[part.id][choice]
            lacking = max(0, part.wanted - share)
            points -= _ALL_LACKING[part.side] * lacking / part.wanted + _EACH_LACKING * lacking
            points = max(points, _EXTRA_PART + 1 - _UNPLAYED)  # any model is better than none
            if part.original:
                # It gains nothing by sharing, since it can have its tower's models for nothing.
                gain = points - _OWN_MODEL if len(parts) == 1 else 0
                points = gain * _UPGRADE_WEIGHT
            score += points
        needed = sum(part.wanted for part in parts)
        if models and models > needed and parts[0].side == "monster":
            score -= _TWICE_TOO_MANY * log2(models / needed)
        return score

    def _is_open_to(self, part: str, choice: str) -> bool:
        """Return whether the app may make this choice. Only the players cast across the sides."""
        if choice in self._box:
            return self._box[choice].side == self._parts[part].side
        return choice == self._without_miniature(part)

    def _completed(self, settled: Choices) -> dict[str, str]:
        """Return these choices, with the best that is left for every other part."""
        free = [key for key in self._parts if key not in settled]
        in_use = set(settled.values())
        unused = [key for key in self._miniatures if key not in in_use]
        choices = {**settled, **self._matched(free, unused)}
        self._improve(choices, free)
        return {key: choices[key] for key in self._parts}

    def _matched(self, parts: Sequence[str], miniatures: Sequence[str]) -> dict[str, str]:
        """Return the best choices in which no miniature has two parts."""
        table = []
        for part in parts:
            alone = frozenset([part])
            scores = [
                self._score(key, alone) if self._is_open_to(part, key) else _IMPOSSIBLE
                for key in miniatures
            ]
            # Further columns let every part go without.
            scores += [self._score(self._without_miniature(part), alone)] * len(parts)
            table.append(scores)
        return {
            part: miniatures[column] if column < len(miniatures) else self._without_miniature(part)
            for part, column in zip(parts, best_matching(table), strict=True)
        }

    def _improve(self, choices: dict[str, str], free: Sequence[str]) -> None:
        """Move and swap the free parts in `choices`, until no such change raises the score."""
        playing: defaultdict[str, frozenset[str]] = defaultdict(frozenset)  # parts, by choice
        for key, choice in choices.items():
            playing[choice] |= {key}

        def change_if_better(change: Choices) -> bool:
            if not all(self._is_open_to(key, choice) for key, choice in change.items()):
                return False
            touched = sorted({*change.values(), *(choices[key] for key in change)})
            after = {choice: playing[choice].difference(change) for choice in touched}
            for key, choice in change.items():
                after[choice] |= {key}
            gain = sum(
                self._score(choice, after[choice]) - self._score(choice, playing[choice])
                for choice in touched
            )
            if gain < _LEAST_GAIN:
                return False
            playing.update(after)
            choices.update(change)
            return True

        has_improved = True
        while has_improved:
            has_improved = False
            for change in self._changes_to_try(choices, free):
                has_improved |= change_if_better(change)

    def _changes_to_try(self, choices: Choices, free: Sequence[str]) -> Iterator[Choices]:
        """Yield small changes to the free parts. `choices` may change between one and the next."""
        for key in free:
            in_use = sorted(set(choices.values()))
            unused = (choice for choice in self._ranked[key] if choice not in in_use)
            for choice in (*islice(unused, _FAVOURITES), *in_use, self._without_miniature(key)):
                yield {key: choice}
        for one, other in combinations(free, 2):
            if choices[one] != choices[other]:
                yield {one: choices[other], other: choices[one]}
        # A part takes its favourite from another, which goes elsewhere.
        for one, other in permutations(free, 2):
            favourite = self._ranked[one][0]
            if choices[other] == favourite != choices[one]:
                for choice in sorted(set(choices.values())):
                    yield {one: favourite, other: choice}
