import sys

import pytest

from tests.support.browser.drive import by_name
from tests.support.point_buy import fight
from tests.support.saved_games import save

pytestmark = pytest.mark.slow


def test_a_reload_and_a_killed_server_mid_turn(tmp_path, serve, device):
    route = save(tmp_path, fight(["machine-rifle"], ["extra-health explode", "extra-health=4"]))
    server = serve()
    ui = device(server.at(route))
    with ui.costs(1):
        ui.hit("A", 1)
    ui.expect("creep-1", "1 of 2 health")

    ui.reload().expect("tower-1", "1 shot left")
    ui.hit("A", 1)
    ui.expect("orders", "Creep #1 explodes")
    ui.hit("explosion", 2)
    ui.expect("primary", "Explosion catches 1 creep")

    assert not ui.has(ui.button("On the table"))
    server.kill()
    cover = ui.page.locator("#cover")
    cover.get_by_text("Reconnecting").wait_for()
    server.start()
    cover.wait_for(state="hidden")
    ui.button("On the table").wait_for()  # so this is the new server's screen
    ui.primary("Explosion catches 1 creep")  # the mark was kept
    ui.expect("creep-2", "4 of 5 health")
    ui.tap("Undo: Tower 1 hit #1")
    ui.expect("creep-1", "1 of 2 health")
    ui.tap("Undo: Tower 1 hit #1")
    ui.expect("creep-1", "2 of 2 health")


def test_two_devices_stay_in_step(tmp_path, serve, device):
    route = save(tmp_path, fight(["machine-rifle"], ["extra-health=4"]))
    server = serve()
    one, other = device(server.at(route)), device(by_name(server.at(route)))
    assert not other.page.evaluate("isSecureContext")
    other.expect("creep-1", "5 of 5")
    one.hit("A", 1)
    with one.costs(1):
        one.hit("A", 1)
    other.expect("creep-1", "3 of 5")
    other.primary("End turn")
    one.expect("turn", "Turn 2")


def test_the_app_survives_errors_while_drawing(tmp_path, serve, device):
    route = save(tmp_path, fight(["pistol"], [""] * 5, phase="enemy"))
    server = serve(
        expect_errors=True, program=(sys.executable, "-m", "tests.support.browser.faulty_server")
    )
    ui = device(server.at(route))

    ui.tap("Lower lives")  # 9 lives: the rows cannot be worked out
    ui.expect("message", "Something went wrong, but your game is saved")
    ui.expect("lives", "Lives 9")
    ui.press(ui.part("lives"))
    ui.tap("8")
    ui.tap("Set to 8")  # 8 lives: the screen cannot be built anew
    ui.expect("lives", "Lives 8")
    ui.resize((1100, 800))
    ui.see("This screen could not be drawn")
    ui.tap("Undo the last action")
    ui.expect("lives", "Lives 9")
    ui.press(ui.part("lives"))
    ui.tap("7")
    ui.tap("Set to 7")  # 7 lives: Flet itself refuses
    ui.see("This screen could not be drawn")
    ui.tap("Undo the last action")
    ui.expect("lives", "Lives 9")
    ui.tap_start("Undo")
    ui.expect("lives", "Lives 10")
    ui.hit("A", 1)
    ui.expect("creep-5", "next move")
    assert "ZeroDivisionError: planted" in server.log
    assert "Cannot serialize" in server.log


def test_a_failed_save_is_said_and_nothing_changes(tmp_path, serve, device):
    route = save(tmp_path, fight([], [""]))
    ui = device(serve().at(route))
    ui.expect("turn", "Turn 1")
    (journal,) = (tmp_path / "games").glob("*.journal")
    journal.unlink()
    journal.mkdir()
    ui.primary("End turn")
    ui.expect("message", "Could not save, so nothing changed")
    ui.expect("turn", "Turn 1")
    journal.rmdir()
    ui.primary("End turn")
    ui.expect("turn", "Turn 2")
    assert journal.read_bytes().count(b"\n") == 2
