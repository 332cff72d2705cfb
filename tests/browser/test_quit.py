from tests.support.browser.drive import PHONE, by_name
from tests.support.browser.several_devices import invite
from tests.support.point_buy import fight
from tests.support.saved_games import save


def test_quit_tells_every_page_and_a_new_start_carries_on(tmp_path, serve, device):
    route = save(tmp_path, fight(["machine-rifle"], ["extra-health=4"]))
    server = serve()
    table = device(by_name(server.at(route)), PHONE)
    invite(table)
    table.key("Escape")
    laptop = device(server.at("/"))
    laptop.tap("Quit")
    laptop.tap("Quit Companion")
    assert server.process.wait(30) == 0
    assert server.log == ""

    for ui in (laptop, table):
        for _ in range(2):  # by the second, the page has acted on a failed try at reconnecting
            ui.page.wait_for_event("requestfailed")
        cover = ui.page.locator("#cover").inner_text()
        assert "Companion has closed" in cover and "Everything is saved" in cover

    server.kill()
    server.start()
    assert "Joining is still open" not in server.said
    table.page.locator("#cover").wait_for(state="hidden")
    table.expect("creep-1", "5 of 5 health")
