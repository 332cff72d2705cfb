"""The best of a game at the Free table, for its picture. It claims only what the table counted."""

from collections.abc import Sequence

from companion.engine.debriefing import CounterReading, turn_by_turn
from companion.engine.highlights import (
    Feat,
    Gallery,
    Highlights,
    Portrait,
    Trend,
    Verdict,
    still_in_play,
)
from companion.engine.words import count, listed
from ..rules.state import FreeUnit, Game

_MOST_SHOWN = 8
_MOST_TOTALS = 3


def highlights_of(game: Game, readings: Sequence[CounterReading], removed: int) -> Highlights:
    """Return a table's highlights. `removed` counts the units that have been taken off."""
    standing = [unit for unit in game.units_in_order() if not unit.is_down]
    feats = [_most_xp(game), _closest_call(game, standing)]
    return Highlights(
        verdict=_verdict(game),
        players=list(game.players.values()),
        gallery=_survivors(game, standing),
        feats=[feat for feat in feats if feat],
        trend=_trend(readings),
        totals=_totals(game, removed),
    )


def _verdict(game: Game) -> Verdict:
    """Return the ending, with each player's count of the first counter that they all have."""
    progress = f"After {count(game.turn, 'turn')}"
    names = set()
    counts = [each for each in game.all_counts if each.player]
    if counts:
        names = set(game.players.values())
        counter = counts[0].counter
        scores = [
            f"{game.players[each.player]} {game.value(each):,}"
            for each in counts
            if each.counter == counter
        ]
        progress = f"{counter.name} after {count(game.turn, 'turn')}: {listed(scores)}"
    if not game.ending:
        return still_in_play(progress, names)
    return Verdict(game.verdict, f"{progress}.", lost=game.ending == "lost", names=names)


def _survivors(game: Game, standing: Sequence[FreeUnit]) -> Gallery:
    """Return the units that still stand. The winner's come first, and then those with most XP."""

    def rank(unit: FreeUnit) -> tuple[bool, int]:
        is_the_winners = bool(unit.owner) and unit.owner == game.ending
        return not is_the_winners, -unit.xp

    portraits = []
    for unit in sorted(standing, key=rank)[:_MOST_SHOWN]:
        owner = game.players.get(unit.owner, "")
        deed = f"{unit.xp:,} XP" if unit.xp else ""
        portraits.append(Portrait(unit.kind.name, unit.kind.appearance, owner, deed))
    title = "Still standing"
    if len(standing) > _MOST_SHOWN:
        title = f"{_MOST_SHOWN} of the {len(standing)} still standing"
    return Gallery(title, portraits)


def _with_owner(game: Game, unit: FreeUnit) -> str:
    if not unit.owner:
        return unit.kind.name
    return f"{unit.kind.name} ({game.players[unit.owner]})"


def _most_xp(game: Game) -> Feat | None:
    """Return the unit on the table that has most XP, if any has some."""
    veterans = [unit for unit in game.units_in_order() if unit.xp]
    if not veterans:
        return None
    best = max(veterans, key=lambda unit: unit.xp)
    name = _with_owner(game, best)
    xp = f"{best.xp:,} XP"
    sentence = f"Best unit on the table: {name}, with {xp}."
    return Feat("Best unit on the table", best.kind.appearance, name, xp, sentence)


def _is_nearly_down(unit: FreeUnit) -> bool:
    """Return whether a unit is wounded, and has only its last point or a third of its health."""
    is_wounded = unit.health < unit.kind.health
    return is_wounded and unit.health <= max(1, unit.kind.health / 3)


def _closest_call(game: Game, standing: Sequence[FreeUnit]) -> Feat | None:
    """Return the unit that stands with the least share of its health, if any is nearly down."""
    nearly_down = [unit for unit in standing if _is_nearly_down(unit)]
    if not nearly_down:
        return None
    unit = min(nearly_down, key=lambda unit: unit.health / unit.kind.health)
    name = _with_owner(game, unit)
    deed = f"still stands, with {unit.health} of its {unit.kind.health} health"
    return Feat("Closest call", unit.kind.appearance, name, deed, f"Closest call: {name} {deed}.")


def _trend(readings: Sequence[CounterReading]) -> Trend | None:
    """Return the first counter that ever moved, turn by turn."""
    for title in readings[-1].gauges:
        trend = turn_by_turn(readings, title)
        if any(len(set(line)) > 1 for line in trend.lines.values()):
            return trend
    return None


def _totals(game: Game, removed: int) -> list[str]:
    """Return the table's own counts, its waves and its removed units, or the first few of them."""
    shared = [each for each in game.all_counts if not each.player]
    totals = [f"{each.title}: {game.value(each):,}" for each in shared]
    if game.wave:
        totals.append(count(game.wave, "wave"))
    if removed:
        totals.append(f"{count(removed, 'unit')} removed")
    return totals[:_MOST_TOTALS]
