"""Screenshots that need only the game master's device. They share one server and one page.

The other modules that take part each name their `SCREENS`. Their `stage(folder)`, if they need
games, saves these before the server starts. Their `shoot_all` then taps its way to each screen,
and calls `shoot(screen)` there, which is `_shoot` below.
"""

import tempfile
from functools import partial
from pathlib import Path

from tests.support.browser.drive import DESKTOP, PHONE, TABLET, UPRIGHT, Server, Tablet
from tests.support.saved_games import save
from tools.screenshots import foresight, four_phase, free_table, played, scenes, township, workshop

_STARTING_SCREENS = ("home", "rules", "setup", "lesson", "building")
_POINT_BUY_SCREENS = ("table", "corrections", "result", "crowd")
SCREENS = (
    *_STARTING_SCREENS,
    *workshop.SCREENS,
    *four_phase.SCREENS,
    *foresight.SCREENS,
    *township.SCREENS,
    *free_table.SCREENS,
    *_POINT_BUY_SCREENS,
)


def _shoot(ui, camera, screen, **other_sizes):
    """Take the screen on a phone, at any other sizes by their devices' names, and on a tablet."""
    assert screen in SCREENS, f"add {screen} to its module's SCREENS"
    ui.page.wait_for_timeout(1500)
    for device, size in {"phone": PHONE, **other_sizes}.items():
        picture = f"{screen}-{device}"
        if camera.wants(picture):
            ui.resize(size)
            camera.take(ui, picture)
    ui.resize(TABLET)  # even if this picture is not wanted: the taps that follow expect a tablet
    camera.take(ui, f"{screen}-tablet")


def _shoot_starting(ui, server, shoot):
    ui.open(server.link).see("Continue")
    ui.page.wait_for_timeout(6000)  # a new browser's first picture comes long after its text
    shoot("home")
    ui.tap("Rules of Point-Buy")
    shoot("rules")
    ui.tap("Back")
    ui.tap("Play Point-Buy")
    shoot("setup")
    ui.tap("Start game")
    shoot("lesson")
    ui.tap("No lessons")
    ui.tap_start("Buy Archer")
    ui.tap_start("Buy Apprentice")
    shoot("building")


def _shoot_point_buy(ui, server, shoot, routes):
    ui.open(server.at(routes["usual"]))
    played.report_a_hit(ui)
    shoot("table", upright=UPRIGHT, desktop=DESKTOP)
    first_row = ui.page.locator('[flt-semantics-identifier^="creep-"]').first
    ui.hold(first_row.get_attribute("flt-semantics-identifier"))
    shoot("corrections")
    ui.open(server.at(routes["victory"])).see("Victory")
    shoot("result")

    ui.open(server.at("/settings")).tap("Light")
    ui.page.wait_for_timeout(500)
    ui.open(server.at(routes["crowd"])).part("primary").wait_for()
    shoot("crowd", upright=UPRIGHT)


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as folder_name:
        folder = Path(folder_name)
        # The home screen shows the games that were saved last, so the order matters.
        point_buy_routes = {"victory": save(folder, scenes.victory(), name="First Watch")}
        routes_by_part = {
            part: part.stage(folder) for part in (four_phase, township, foresight, free_table)
        }
        point_buy_routes["crowd"] = played.save_moment(folder, played.last_wave())
        point_buy_routes["usual"] = played.save_moment(folder, played.border_war())
        with Server(folder, lessons=True) as server:
            ui = Tablet(chromium)
            shoot = partial(_shoot, ui, camera)
            _shoot_starting(ui, server, shoot)  # always, since it turns the lessons off
            if camera.visits(workshop.SCREENS):
                workshop.shoot_all(ui, server, shoot)
            for part in (four_phase, foresight, township, free_table):
                if camera.visits(part.SCREENS):
                    part.shoot_all(ui, server, shoot, routes_by_part[part])
            if camera.visits(_POINT_BUY_SCREENS):  # last, since it changes the theme
                _shoot_point_buy(ui, server, shoot, point_buy_routes)
            ui.assert_healthy()
            ui.context.close()
