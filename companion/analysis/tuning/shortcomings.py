"""What a made game has missed, in sentences that say what would help."""

from companion.analysis.forecast import Forecast
from companion.engine.odds import percent
from .aims import LATE_DEFEATS, LATE_LIVES, LONE_TURNS, MOST_LIVES, Aims, figures_of, most_turns
from .box import Box
from .draft import Draft
from .verdict import Candidate


def why_not_in_band(
    difficulty: str, aims: Aims, box: Box, nearest: Candidate, forecast: Forecast
) -> str:
    """Say why the band was not reached, or return "" if it was."""
    if aims.is_in_band(forecast.win_rate):
        return ""
    least, most = aims.band
    word = box.creep_word
    band = f"{difficulty} ({percent(least)} to {percent(most)} won)"
    if figures_of(nearest.trials, aims.waves, lives=1).win_rate > most:
        return (
            f"This collection cannot make a game that is {band}: the towers stop"
            f" {box.all_creeps} even with one life and little money."
            f" Add more {word}s, or tougher ones."
        )
    if figures_of(nearest.trials, aims.waves, MOST_LIVES).win_rate < least:
        worst = next(iter(forecast.leaks), word)
        return (
            f"This collection cannot make a game that is {band}: {box.all_towers} cannot"
            f" stop the {worst}, even with {MOST_LIVES} lives and the weakest waves."
            " Add more towers, or stronger ones."
        )
    return (
        f"No game that was tried came out {band}: one life more or less jumps past it,"
        " or the dice did. Try again, or with another number of waves."
    )


def shortcomings(aims: Aims, box: Box, draft: Draft, forecast: Forecast) -> str:
    """Say which targets besides the band a game has missed, or return "" if it has met them."""
    word = box.creep_word
    sentences = []
    if not draft.supply.is_enough_for(draft.waves):
        sentences.append(
            f"A {word} may have to wait for its miniature, even with the waves as far apart as"
            f" they can be. More {word}s would help."
        )
    has_early_defeats = forecast.late_defeats is not None and forecast.late_defeats < LATE_DEFEATS
    has_early_leaks = forecast.late_lives_lost is not None and forecast.late_lives_lost < LATE_LIVES
    if has_early_defeats or has_early_leaks:
        sentences.append(
            "This game has little climax: its early waves do much of the harm. More weak"
            f" {word}s to open with, or more tough ones to end with, would help."
        )
    if aims.paced and forecast.lone_turns > LONE_TURNS:
        sentences.append(
            f"The table is often nearly empty: {percent(forecast.lone_turns)} of the turns have"
            f" one {word} at most. More miniatures of weak {word}s would help."
        )
    if aims.paced and forecast.turns.mean > most_turns(aims.waves):
        sentences.append(
            f"This game is slow, at about {forecast.turns.mean:.0f} turns."
            " More towers, or stronger ones, would help."
        )
    return " ".join(sentences)
