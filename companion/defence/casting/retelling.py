"""A scenario's words, made true of the miniatures that play it.

Nothing is known of what a text means. So a sentence that names something which has gone is left
out, and a wave whose newcomers are played by other creatures is named after those instead.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from companion.defence.casting.parts import CastingRules, Conduct, part_id
from companion.defence.casting.resemblance import Word, has_word, share_of_name, telling_words
from companion.defence.scenario import WaveScenario, wave_candidates
from companion.engine.content.packs import BasePack
from companion.engine.words import some

Names = Mapping[str, str]  # by the part's id
Told = TypeVar("Told", bound=WaveScenario)

_LONGEST_NAME = 28  # a longer one would make a wave's name too long to show
# In these, "{}" is a miniature's name, which is never made plural or given an article.
_WAVE_OF = {  # by a role or a piece of gear
    "boss": "{} Unleashed",
    "summons": "{} Brood",
    "splits": "{} Brood",
    "carries": "{} Convoy",
    "armour": "{} Phalanx",
    "stealth": "{} Ambush",
    "speed": "{} Onrush",
    "brute": "{} Rampage",
}
_ANY_WAVE = ("{} Raid", "{} Foray", "{} Assault", "{} Incursion")


def retold(
    rules: CastingRules, pack: BasePack, scenario: Told, before: Names, after: Names
) -> Told:
    """Return a scenario that spoke of parts by the names `before`, in words that suit `after`."""
    values = {creep.id: creep.value for creep in wave_candidates(pack)}
    gone = _words_gone(before, after)
    description = true_sentences(scenario.description, before, after)
    if scenario.description and not description:
        keys = (part_id(scenario.wave_kind, key) for key in values)
        creeps = dict.fromkeys(after[key][:_LONGEST_NAME] for key in keys if key in after)
        description = f"A defence against {some(list(creeps), 5)}."

    names = list(scenario.wave_names)
    met: set[str] = set()
    for index, wave in enumerate(scenario.waves[: len(names)]):
        stars = [key for key in wave if key not in met] or list(wave)
        met.update(wave)
        parts = [part_id(scenario.wave_kind, key) for key in stars]
        is_recast = any(_is_another_creature(key, before, after) for key in parts)
        if not names[index] or not (is_recast or _speaks_of(names[index], gone)):
            continue
        star = max(stars, key=values.__getitem__)
        conduct = rules.conduct(pack.of(scenario.wave_kind)[star])
        name = after.get(part_id(scenario.wave_kind, star), "")
        names[index] = _wave_name(name, conduct, taken=names[:index])
    return scenario.replace(description=description, wave_names=tuple(names))


def _wave_name(star: str, conduct: Conduct, taken: Sequence[str]) -> str:
    """Return a name for the wave that a creep marks, or "" to call it by its number."""
    if not star or len(star) > _LONGEST_NAME:
        return ""
    marks = {conduct.role, *conduct.gear}
    patterns = [pattern for mark, pattern in _WAVE_OF.items() if mark in marks]
    names = (pattern.format(star) for pattern in (*patterns, *_ANY_WAVE))
    return next((name for name in names if name not in taken), "")


def true_sentences(text: str, before: Names, after: Names) -> str:
    """Return a text without the sentences that name what has gone, or their ends after a colon.

    >>> true_sentences("Hold out: slimes split. Be quick.", {"a": "Slime"}, {"a": "Spider"})
    'Hold out. Be quick.'
    """
    gone = _words_gone(before, after)
    sentences = []
    for sentence in re.split(r"(?<=[.!?]) ", text):
        beginning, _, _ = sentence.partition(": ")
        if not _speaks_of(sentence, gone):
            sentences.append(sentence)
        elif not _speaks_of(beginning, gone):
            sentences.append(f"{beginning}.")
    return " ".join(sentences)


def _is_another_creature(part: str, before: Names, after: Names) -> bool:
    if part not in before or part not in after or before[part] == after[part]:
        return False
    return share_of_name(before[part], after[part]) == 0


def _words_gone(before: Names, after: Names) -> list[Word]:
    """Return the words of the old names that no part has kept."""
    kept = []
    lost = []
    for key, name in before.items():
        for word in telling_words(name):
            if has_word(after.get(key, ""), word):
                kept.append(word)
            else:
                lost.append(word)
    return [word for word in lost if word not in kept]


def _speaks_of(text: str, words: Sequence[Word]) -> bool:
    return any(has_word(text, word) for word in words)
