"""Screenshots of the stand-alone build."""

import tempfile
from pathlib import Path

from tests.support.browser.drive import PHONE
from tests.support.browser.static_site import Site, begun_days_ago, build_in, put_games, tablet
from tests.support.saved_games import save
from tools.screenshots import scenes

SCREENS = ("standalone-start", "standalone-install", "standalone-backup")


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as folder_name:
        folder = Path(folder_name)
        save(folder / "data", scenes.skirmish(), name="Border War")
        with Site(build_in(folder / "site")) as site, tablet(chromium, folder / "profile") as ui:
            ui.page.goto(site.at())
            ui.cover_says("Setting up on this device")
            camera.take(ui, "standalone-start-tablet", settle_ms=3000)
            ui.wait_for_app().see("Put Companion on your home screen")
            camera.take(ui, "standalone-install-tablet", settle_ms=2000)
            put_games(ui, site, folder / "data")
            begun_days_ago(ui, site, 8)
            ui.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})  # the app is closed
            ui.open(site.at()).see("Keep a backup")
            camera.take(ui, "standalone-backup-phone", settle_ms=2000)
