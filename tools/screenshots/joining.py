"""Screenshots of inviting, joining and the shared display."""

import tempfile
from pathlib import Path

from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join, user_agent
from tests.support.saved_games import save
from tools.screenshots import scenes


def shoot_joining(chromium, out):
    with tempfile.TemporaryDirectory() as name:
        route = save(Path(name), scenes.skirmish(), name="Border War")
        with Server(name) as server:
            master = Tablet(chromium).open(server.at(route))
            address, code = invite(master)
            phone = Tablet(chromium, PHONE, user_agent=user_agent(PHONE))
            phone.page.goto(f"http://{address}/")
            phone.shot(out / "join-code-phone.png")
            join(phone, address, code).shot(out / "join-seats-phone.png", 2000)
            phone.tap_start("Defender")
            phone.expect("primary", "End turn")
            phone.shot(out / "join-player-phone.png", 2000)
            display = Tablet(chromium, TELEVISION, user_agent=user_agent(TELEVISION))
            join(display, address, code, "Display").expect("lives", "Lives")
            display.shot(out / "display-television.png", 2000)
            for device, size in {"tablet": TABLET, "phone": PHONE}.items():
                master.resize(size)
                master.shot(out / f"invite-{device}.png")
            for tablet in (master, phone, display):
                tablet.assert_healthy()
                tablet.context.close()
