"""A game master, two phones and a display play a co-operative game to its end."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.drive import PHONE
from tests.support.browser.several_devices import TELEVISION, Relay, invite, stalled, tap_together
from tests.support.point_buy_variants import BLUE, CO_OP, RED, game_of
from tests.support.saved_games import save

pytestmark = pytest.mark.slow


def test_a_dropped_connection_a_stalled_one_and_a_killed_server(tmp_path, serve, device, guest):
    # Each player has 50 points and buys a tower for 20. Two creeps have 3 health and 3 bounty.
    position = game_of(
        {**CO_OP, "bounty": "even"},
        "extra-health=2",
        "pistol=2",
        points=100,
        wave_limit=1,
        waves=(("c1", "c1"),),
    )
    route = save(tmp_path, position)
    server = serve()
    master = device(server.at(route))
    address, code = invite(master)
    with Relay(address) as wifi:
        red = guest(PHONE, wifi.address, code, "Red")
        blue = guest(PHONE, address, code, "Blue")
        display = guest(TELEVISION, address, code, "Display")
        everyone = master, red, blue, display
        master.tap("Close")

        def agree(turn, points, health):
            for tablet in everyone:
                tablet.expect("turn", f"Turn {turn}")
                tablet.expect("lives", "Lives 10")
                for number, has in health.items():
                    tablet.expect(f"creep-{number}", f"{has} of 3 health")
                cards = tablet.page.locator('[flt-semantics-identifier^="creep-"]')
                expect(cards).to_have_count(len(health))
            for tablet in (master, red, blue):
                tablet.expect("gold", points)
            for player in (RED, BLUE):
                display.expect(f"gold-{player}", points)

        for phone in (red, blue):
            phone.tap_start("Buy Tower")
            phone.expect("gold", "30")
        master.primary("Start wave 1")
        red.hit("A", 1)
        agree(1, "30", {1: 2})

        wifi.cut()
        blue.hit("B", 1)
        display.expect("creep-1", "1 of 3")
        wifi.mend()
        agree(1, "30", {1: 1})

        with stalled(red, wifi):
            red.primary("End turn")  # it will arrive after Blue's
            blue.hit("B", 1)
            display.expect("latest", "Blue: ")
            blue.expect("gold", "31½")
            blue.primary("End turn")
            master.expect("turn", "Turn 2")
        red.expect("message", "it did not count")
        agree(2, "31½", {1: 3})
        red.see("Undo (Blue): End turn")

        invite(master)
        server.kill()
        server.start()
        master.gone("Invite a device")  # the dialog went with the old server
        assert invite(master) == (address, code)
        for number in (1, 2, 3):
            master.see(f"Device {number}, connected")
        master.tap("Close")
        agree(2, "31½", {1: 3})

        red.reload().expect("hit-A-1", "4+")
        blue.expect("hit-B-1", "4+")
        tap_together((red, "hit-A-1"), (blue, "hit-B-1"))  # each is the turn's first hit
        display.expect("headline", "Defender turn")
        agree(2, "31½", {1: 1})
        red.hit("A", 1)
        red.primary("End wave 1")
        for tablet in everyone:
            tablet.see("Victory")
        agree(2, "33", {})

        master.tap("Menu")
        master.tap("Invite a device")
        master.tap("Remove Device 2")
        master.tap("Remove it")
        blue.see("This device has been removed")
        assert blue.page.reload().status == 403
        for tablet in everyone:
            tablet.assert_healthy()
