"""Screenshots of inviting, joining and the shared display."""

import tempfile
from pathlib import Path

from tests.support.browser.drive import PHONE, TABLET, Server, Tablet
from tests.support.browser.several_devices import TELEVISION, invite, join, user_agent
from tools.screenshots import played

SCREENS = ("join-code", "join-seats", "join-player", "display", "invite")


def _shoot_joining_phone(chromium, camera, address, code):
    """Join a phone to the game as the defender, taking each step, and return the phone."""
    phone = Tablet(chromium, PHONE, user_agent=user_agent(PHONE))
    phone.page.goto(f"http://{address}/")
    camera.take(phone, "join-code-phone")
    join(phone, address, code)
    camera.take(phone, "join-seats-phone", settle_ms=2000)
    phone.tap_start("Defender")
    phone.expect("primary", "End turn")
    camera.take(phone, "join-player-phone", settle_ms=2000)
    return phone


def shoot_all(chromium, camera):
    with tempfile.TemporaryDirectory() as folder:
        route = played.save_moment(Path(folder), played.border_war())
        with Server(folder) as server:
            master = Tablet(chromium).open(server.at(route))
            played.report_a_hit(master)
            address, code = invite(master)

            phone = _shoot_joining_phone(chromium, camera, address, code)
            display = Tablet(chromium, TELEVISION, user_agent=user_agent(TELEVISION))
            join(display, address, code, "Display").expect("lives", "Lives")
            camera.take(display, "display-television", settle_ms=2000)

            # The invitation comes last, so that it lists the devices that have joined.
            for device, size in {"tablet": TABLET, "phone": PHONE}.items():
                master.resize(size)
                camera.take(master, f"invite-{device}")
            for ui in (master, phone, display):
                ui.assert_healthy()
                ui.context.close()
