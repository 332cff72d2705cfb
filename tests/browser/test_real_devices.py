"""Sleep, outages, old browsers and other scripts, on plain http."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.drive import PHONE, ROOT, Tablet, browser, by_name
from tests.support.browser.several_devices import Relay, invite
from tests.support.point_buy import fight
from tests.support.power import COMPUTER, SCREEN, desktop, needs_a_desktop
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

POLICY = "content-security-policy"


@needs_a_desktop
def test_screen_and_computer_stay_awake_while_a_game_is_open(tmp_path, serve, monkeypatch):
    route = save(tmp_path, fight([], [""]))
    with desktop(tmp_path, monkeypatch) as power, browser(headless=False) as chromium:
        ui = Tablet(chromium, PHONE).open(by_name(serve().at(route)))
        assert not ui.page.evaluate("isSecureContext || 'wakeLock' in navigator")
        ui.expect("turn", "Turn 1")
        power.expect(SCREEN, "chrom")  # with no tap yet, as on a display
        power.expect(COMPUTER, "wakepy")
        assert not ui.has(ui.part("message"))
        ui.go("/")
        ui.see("Play Point-Buy")
        power.expect(SCREEN, "chrom", held=False)
        power.expect(COMPUTER, "wakepy", held=False)
        ui.assert_healthy()


def says(ui, words):
    expect(ui.page.locator("#cover:not([hidden])")).to_contain_text(words, timeout=60_000)


def test_outages_and_being_shut_out(tmp_path, serve, device, guest):
    master = device(serve().at(save(tmp_path, fight([], [""]))))
    address, code = invite(master)
    with Relay(address) as wifi:
        phone = guest(PHONE, wifi.address, code, "Display")
        phone.expect("turn", "Turn 1")
        master.tap("Close")
        asked, sockets = [], []
        phone.page.on("request", lambda request: asked.append(request.url))
        phone.page.on("websocket", sockets.append)

        wifi.cut()
        says(phone, "Reconnecting")
        asked.clear()
        phone.wait_until("five tries at reconnecting", lambda: len(asked) >= 5)
        assert not sockets, "a failed websocket makes both Flet and the browser wait longer"
        wifi.mend()
        phone.page.locator("#cover").wait_for(state="hidden")
        assert len(sockets) == 1

        wifi.lose()  # the phone's socket seems open, and never hears another word
        master.primary("End turn")
        wifi.mend()
        phone.expect("turn", "Turn 2")

        wifi.cut()
        invite(master)
        master.tap("Remove Device 1")
        master.tap("Remove it")
        wifi.mend()
        says(phone, "This device has been removed")
        phone.page.get_by_role("button", name="Join again").click()
        phone.page.get_by_label("Type the code").wait_for()
        phone.assert_healthy()


def test_a_start_that_cannot_work_says_why(serve, chromium):
    link, ui = by_name(serve().link), Tablet(chromium, PHONE)
    with ui.context:
        for lost in ("flutter_bootstrap.js", "main.dart.*"):
            ui.page.route(f"**/{lost}", lambda route: route.abort())
            ui.page.goto(link)
            says(ui, "could not start")
            ui.page.unroute_all()
        ui.page.get_by_role("button", name="Try again").click()
        ui.page.locator("#cover").wait_for(state="hidden", timeout=90_000)

        # Safari 15 passes over this word of the policy.
        def as_safari_15(route):
            page = ui.context.request.get(link.replace("laptop.test", "127.0.0.1"))
            policy = page.headers[POLICY].replace("'wasm-unsafe-eval'", "")
            route.fulfill(body=page.body(), content_type="text/html", headers={POLICY: policy})

        ui.page.route("**/old", as_safari_15)
        ui.page.goto(link.partition("?")[0] + "old")
        ui.page.wait_for_timeout(1000)  # the errors that follow must not replace it
        says(ui, "Safari or iOS 16,")


@pytest.mark.parametrize(
    ("version", "address", "trusted"),
    [("17.5", "laptop.test", False), ("18.3", "127.0.0.1", False), ("18.4", "127.0.0.1", True)],
)
def test_an_ipads_lock_is_doubted_once_where_it_may_not_hold(chromium, version, address, trusted):
    script = next((ROOT / "companion/app/assets").rglob("no_sleep.js"))
    with chromium.new_context(user_agent=f"Version/{version} Safari/605.1.15") as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.fulfill(body="<body>", content_type="text/html"))
        page.goto(f"http://{address}/")
        page.evaluate("""() => {
          Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
          navigator.standalone = isSecureContext;
          (navigator.wakeLock ?? {}).request = async () => ({ released: false });
        }""")
        page.add_script_tag(path=script)
        ask = "Wakelock.toggle(true).then(Wakelock.enabled)"
        assert [page.evaluate(ask), page.evaluate(ask)] == [trusted, True]
