"""Small changes to a measured draft, which may cure what it is likeliest to miss."""

from collections.abc import Iterator
from statistics import mean
from typing import Any

from companion.analysis.forecast import last_third
from companion.defence.tuning import Tuning
from .aims import ENOUGH_LIVES, lives_lost
from .draft import Draft
from .ladder import Rung, strength
from .verdict import Candidate

_NUDGE = 1.08  # a factor of the last wave's strength
_SHOVE = 1.25  # and the one that is meant to change the number of lives
_MONEY_NUDGE = 1.15
_NO_DOUBT = 0.08
_FULL_ENOUGH = 2  # creeps; no wave is thinned to fewer


def nudges(candidate: Candidate, tuning: Tuning[Any, Any]) -> Iterator[Draft]:
    """Yield the changed drafts that have miniatures enough, the likeliest to help first."""
    draft = candidate.draft
    verdict = candidate.verdict
    richer = draft._replace(scenario=tuning.richer(draft.scenario, _MONEY_NUDGE))
    poorer = draft._replace(scenario=tuning.richer(draft.scenario, 1 / _MONEY_NUDGE))
    miss = verdict.likeliest_miss
    has_few_lives = verdict.figures.lives < ENOUGH_LIVES
    if has_few_lives and (miss == "too easy" or verdict.doubt < _NO_DOUBT):
        changed = [_last_wave_by(draft, _SHOVE), poorer, _fuller_build_up(draft)]
    elif miss == "too easy":
        changed = [_last_wave_by(draft, _NUDGE), poorer, _fuller_build_up(draft)]
    elif miss == "too hard":
        changed = [_last_wave_by(draft, 1 / _NUDGE), richer, _thinner_start(candidate)]
    elif miss in ("early defeats", "early leaks"):
        stronger = _last_wave_by(draft, _SHOVE)
        changed = [stronger, _fuller_build_up(draft), _thinner_start(candidate), richer]
    elif miss == "lone turns":
        changed = [_fuller_build_up(draft), _fuller_start(draft), richer]
    else:
        changed = [richer, _last_wave_by(draft, 1 / _SHOVE)]
    return (nudged for nudged in changed if nudged.supply.is_enough_for(nudged.waves))


def _last_wave_by(draft: Draft, factor: float) -> Draft:
    """Return the draft with the next last wave that differs in strength by a factor, or the end."""
    aim = strength(draft.waves[-1]) * factor
    strengths = list(map(strength, draft.last_waves))
    if factor > 1:
        stronger = (rung for rung, found in enumerate(strengths) if found >= aim)
        return draft._replace(rung=min(stronger, default=len(strengths) - 1))
    weaker = (rung for rung, found in enumerate(strengths) if found <= aim)
    return draft._replace(rung=max(weaker, default=0))


def _fuller_build_up(draft: Draft) -> Draft:
    """Return the draft with its late waves before the last up to twice as large."""
    for number in last_third(len(draft.waves))[:-1]:
        for _ in draft.waves[number - 1]:
            draft = _with_one_more(draft, number)
    return draft


def _fuller_start(draft: Draft) -> Draft:
    """Return the draft with a creep more in each of its smallest early waves."""
    early_waves = draft.waves[: last_third(len(draft.waves)).start - 1]
    smallest = min(map(len, early_waves), default=0)
    for number, wave in enumerate(early_waves, 1):
        if len(wave) == smallest:
            draft = _with_one_more(draft, number)
    return draft


def _with_one_more(draft: Draft, number: int) -> Draft:
    """Return the draft with the weakest known creep that has a miniature added to one wave."""
    wave = draft.waves[number - 1]
    known = {foe for earlier in draft.waves[:number] for foe in earlier}
    for foe in sorted(known, key=lambda foe: (foe.strength, foe.id)):
        fuller = _with_wave(draft, number, (*wave, foe))
        is_below_the_last = strength(fuller.waves[number - 1]) <= strength(draft.waves[-1])
        if is_below_the_last and draft.supply.is_enough_for(fuller.waves):
            return fuller
    return draft


def _thinner_start(candidate: Candidate) -> Draft:
    """Return the draft with a creep fewer in the early wave that costs most lives.

    The last of a kind stays, so that each creep still has its entrance.
    """
    draft = candidate.draft

    def leaks(number: int) -> float:
        trials = candidate.trials
        return mean(lives_lost(trial, number) - lives_lost(trial, number - 1) for trial in trials)

    early = range(1, last_third(len(draft.waves)).start)
    for number in sorted(early, key=leaks, reverse=True):
        wave = list(draft.waves[number - 1])
        spare = [foe for foe in wave if wave.count(foe) > 1]
        if spare and len(wave) > _FULL_ENOUGH:
            wave.remove(max(spare, key=lambda foe: foe.strength))
            return _with_wave(draft, number, tuple(wave))
    return draft


def _with_wave(draft: Draft, number: int, wave: Rung) -> Draft:
    """Return the draft with another wave in place of one before the last."""
    waves = list(draft.earlier_waves)
    waves[number - 1] = wave
    return draft._replace(earlier_waves=tuple(waves))
