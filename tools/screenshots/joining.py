"""Screenshots of inviting, joining and the shared display."""

import tempfile
from pathlib import Path

from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join, user_agent
from tests.support.saved_games import save
from tools.screenshots import scenes

SCREENS = ("join-code", "join-seats", "join-player", "display", "invite")


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as name:
        route = save(Path(name), scenes.skirmish(), name="Border War")
        with Server(name) as server:
            master = Tablet(chromium).open(server.at(route))
            master.tap("Tick all orders")
            master.tap_start("Tower A")
            master.creep(3)
            address, code = invite(master)
            phone = Tablet(chromium, PHONE, user_agent=user_agent(PHONE))
            phone.page.goto(f"http://{address}/")
            camera.take(phone, "join-code-phone")
            camera.take(join(phone, address, code), "join-seats-phone", 2000)
            phone.tap_start("Defender")
            phone.expect("primary", "End turn")
            camera.take(phone, "join-player-phone", 2000)
            display = Tablet(chromium, TELEVISION, user_agent=user_agent(TELEVISION))
            join(display, address, code, "Display").expect("lives", "Lives")
            camera.take(display, "display-television", 2000)
            for device, size in {"tablet": TABLET, "phone": PHONE}.items():
                master.resize(size)
                camera.take(master, f"invite-{device}")
            for tablet in (master, phone, display):
                tablet.assert_healthy()
                tablet.context.close()
