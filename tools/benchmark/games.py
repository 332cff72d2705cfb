"""Tap times in Four-Phase and Township, for the benchmark."""

from statistics import median
from typing import NamedTuple

from companion.games.township.rules import actions as do
from tests.support.browser.drive import Tablet
from tests.support.four_phase import fight, monster, tower
from tests.support.saved_games import save
from tools.benchmark.tapping import timed_tap
from tools.screenshots.township import midgame

TAPS = 30
TOWNSHIP_TURNS = 8  # a battle ends by itself after ten quiet turns


class SavedGames(NamedTuple):
    four_phase: str  # a route
    towers: list[str]  # the ids of that game's two towers
    township: str  # a route


def save_games(folder):
    """Save a Combat phase of Four-Phase and a battle of Township."""
    towers = [tower(attacks=20, attack=attack) for attack in (3, 4)]
    siege = fight(towers, [monster(wounds=999)] * 20)
    return SavedGames(
        four_phase=save(folder, siege),
        towers=[building.id for building in siege.game.buildings_in_order()],
        township=save(folder, midgame(app_dice=True), do.StartBattle()),
    )


def measure(report, chromium, server, saved, floor):
    tablet = Tablet(chromium).open(server.at(saved.four_phase))
    tablet.expect("primary", "End combat")
    tablet.page.wait_for_timeout(2000)
    selections = []
    wounds = []
    for number in range(TAPS):
        place = (number + 1) % 2  # the first tower is in view already
        selections.append(timed_tap(tablet, saved.towers[place]))
        wounds.append(timed_tap(tablet, f"hit-{'AB'[place]}-{number % 5 + 1}"))
    report.ratio("Four-Phase: a wound, saved, 20 monsters", median(wounds), "ms", floor, most=3.5)
    what = "Four-Phase: selecting a tower, 20 monsters"
    report.ratio(what, median(selections), "ms", floor, most=8)

    tablet.open(server.at(saved.township)).expect("primary", "End turn")
    tablet.page.wait_for_timeout(2000)
    turn_ends = []
    incomes = []
    for _ in range(TOWNSHIP_TURNS):
        turn_ends.append(timed_tap(tablet, "primary"))
        incomes.append(timed_tap(tablet, "primary"))
    report.ratio("Township: ending a turn", median(turn_ends), "ms", floor, most=8)
    report.ratio("Township: rolling income in a battle", median(incomes), "ms", floor, most=8)
    tablet.assert_healthy()
    tablet.context.close()
