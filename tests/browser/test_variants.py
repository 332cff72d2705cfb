"""Point-Buy's variants on one device."""

import pytest

from companion.games.point_buy.rules import actions as do
from tests.support.browser.drive import PHONE, TABLET
from tests.support.browser.usability import assert_usable
from tests.support.point_buy import creep
from tests.support.point_buy_variants import duel
from tests.support.saved_games import save
from tools.screenshots.scenes import LONG

pytestmark = pytest.mark.slow


def test_a_commander_steals_the_flag_down_a_path_on_one_tablet(serve, device):
    ui = device(serve().at("/new/point-buy"))
    ui.tap("Competitive")
    ui.tap_start("The Raider King")
    ui.scroll(2000, (600, 500))
    ui.tap("Your flags")
    ui.tap("Add alternate paths")
    ui.see("Rename Right")
    ui.tap("Start game")
    ui.expect("lives", "Flags 3")
    ui.tap_start("Buy Musketeer")
    ui.primary("Finish building")
    ui.tap_start("Pick Outrider")
    ui.primary("Send wave 1: 2 of 4 points")
    ui.primary("Start wave 1")
    ui.tap("At the junction, #1")
    ui.tap("4–6: Right")
    ui.expect("creep-1", "Right")
    with ui.costs(2):
        ui.tap("Reached a flag, #1")
        ui.primary("End turn, 1 flag taken")
    ui.expect("flags", "2 home, 1 carried")
    ui.expect("creep-1", "to the exit")
    ui.leak(1)
    ui.primary("1 flag stolen")
    ui.expect("lives", "Flags 2")


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_every_mark_at_once_with_eight_long_names(size, tmp_path, serve, device):
    names = [f"{n} {LONG}" for n in range(8)]
    paths = [{"name": name} for name in names[:6]]
    variant = {"players": names, "bounty": "double", "goal": "flags", "paths": paths}
    busy = creep("buffs-speed", LONG, summoning={"units": ["imp"]})
    at = duel(variant, phase="enemy", creeps={"c1": busy, "imp": creep()})
    at.play(do.TakePath(creep=at.creep(2).id), do.RemoveCreep(creep=at.creep(8).id, killed=True))
    ui = device(serve().at(save(tmp_path, at)), size)
    ui.expect("gold", "0.6")
    ui.expect("player-1", "2/3 point")
    assert_usable(ui)
    ui.tap("More, #1")  # with those that they summon, the creeps are a crowd at either size
    assert_usable(ui)
    ui.tap_start("At the junction")
    ui.see("Roll for me")
    assert_usable(ui)
