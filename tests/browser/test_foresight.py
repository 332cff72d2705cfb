"""A forecast while another device plays, the odds switch, and a debrief's export."""

import re

import pytest

from tests.support.browser.drive import PHONE
from tests.support.point_buy import fight
from tests.support.saved_games import save

pytestmark = pytest.mark.slow


def played(ui):
    return int(re.search(r"Played ([\d,]+) of", ui.says("progress"))[1].replace(",", ""))


def test_a_forecast_runs_and_is_cancelled_while_another_device_plays(tmp_path, serve, device):
    route = save(tmp_path, fight(["pistol=2"], ["extra-health", ""]))
    server = serve()
    player = device(server.at(route), PHONE)
    master = device(server.at("/new/point-buy/preset-commissar"))
    master.tap("Forecast")
    master.tap_start("How sure is it?")
    master.tap_start("Set games")
    for key in (*"5000", "Set to 5000"):
        master.tap(key)
    master.expect("progress", "of 5,000 games")
    master.gone("Played 0 of")
    before = played(master)

    player.tap("Menu")
    player.tap("Show odds")
    player.expect("hit-A-1", "25% to kill")
    player.expect("hit-A-2", "75% to kill")
    player.hit("A", 1)
    player.expect("hit-A-1", "50% to kill")
    player.hit("A", 1)
    player.expect("gold", "Points 2")
    master.gone(f"Played {before:,} of")
    assert before < played(master) < 5000, "the forecast went on meanwhile"

    master.tap("Cancel")
    master.expect("progress", "Cancelled")
    master.tap_start("Set games")
    for key in (*"100", "Set to 100"):
        master.tap(key)
    master.see("From 100 simulated games")
    master.see("Chart. Average: from 3 to")
    master.see("The games are played on")

    player.tap("Menu")
    player.tap("Debrief")
    player.see("Kills 1, damage 2")
    player.scroll(2000)
    name, data = player.download("Summary as CSV")
    assert name == "Test summary.csv" and "Tower 1,1,2" in data.decode("utf-8-sig")
