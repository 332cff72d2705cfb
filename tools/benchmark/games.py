"""Tap times in Four-Phase and Township, for the benchmark."""

from statistics import median

from companion.games.township.rules import actions as do
from tests.support.browser.drive import Tablet
from tests.support.four_phase import fight, monster, tower
from tests.support.saved_games import save
from tools.benchmark.tapping import timed_tap
from tools.screenshots.township import midgame

TAPS = 30


def save_games(folder):
    towers = [tower(attacks=20, attack=attack) for attack in (3, 4)]
    siege = fight(towers, [monster(wounds=999)] * 20)
    return (
        save(folder, siege),
        [b.id for b in siege.game.buildings_in_order()],
        save(folder, midgame(app_dice=True), do.StartBattle()),
    )


def measure(report, chromium, server, saved, floor):
    siege, towers, town = saved
    tablet = Tablet(chromium).open(server.at(siege))
    tablet.expect("primary", "End combat")
    tablet.page.wait_for_timeout(2000)
    times = [
        (timed_tap(tablet, towers[n % 2]), timed_tap(tablet, f"creep-{n % 5 + 1}"))
        for n in range(TAPS)
    ]
    select, wound = map(median, zip(*times, strict=True))
    report("Four-Phase: a wound, saved, 20 monsters", wound, "ms", 3.5, floor)
    report("Four-Phase: selecting a tower, 20 monsters", select, "ms", 8, floor)

    tablet.open(server.at(town)).expect("primary", "End turn")
    tablet.page.wait_for_timeout(2000)
    # A battle ends by itself after ten quiet turns.
    steps = [timed_tap(tablet, "primary") for _ in range(16)]
    report("Township: ending a turn", median(steps[::2]), "ms", 8, floor)
    report("Township: rolling income in a battle", median(steps[1::2]), "ms", 8, floor)
    tablet.assert_healthy()
    tablet.context.close()
