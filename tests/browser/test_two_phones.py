"""Hurried fingers and crossed taps, with the guard at its real third of a second."""

import contextlib

import pytest

from companion.engine.errors import MOVED_ON
from companion.games.point_buy.rules import actions as do
from tests.support.browser.drive import PHONE
from tests.support.browser.several_devices import Relay, invite, stalled, tap_together
from tests.support.point_buy import begin, creep, fight, tower
from tests.support.point_buy_variants import CO_OP, FLAGS, duel
from tests.support.saved_games import save

pytestmark = pytest.mark.slow


@pytest.fixture
def phones(tmp_path, serve, device, guest):
    """Gives Red's phone, Blue's, and Red's Wi-Fi."""
    with contextlib.ExitStack() as stack:

        def seat(position):
            route = save(tmp_path, position)
            master = device(serve(hurried=False).at(route))
            address, code = invite(master)
            master.page.goto("about:blank")
            wifi = stack.enter_context(Relay(address))
            both = guest(PHONE, wifi.address, code, "Red"), guest(PHONE, address, code, "Blue")
            for phone in both:
                stack.callback(phone.assert_healthy)
            return *both, wifi

        yield seat


@contextlib.contextmanager
def held_up(phone, wifi):
    """What the phone taps meanwhile arrives at the end, and is refused with a word."""
    phone.gone(MOVED_ON)
    with stalled(phone, wifi):
        yield
    phone.expect("message", MOVED_ON)


def test_two_players_mark_one_creep_at_a_flag(phones):
    at = duel({**CO_OP, **FLAGS}, phase="enemy", lives=5)
    red, blue, wifi = phones(at.play(do.AddCreep(profile="c1")))

    def both_mark(number):
        for phone in (red, blue):
            phone.tap(f"Reached a flag, #{number}")
            phone.expect("primary", "Arrived: 1 flag taken")

    def one_pick_up(number):
        for phone in (red, blue):
            phone.expect("flags", f"{5 - number} home, {number} carried")
            phone.rest()
            phone.expect("primary", "End turn")
            phone.expect("lives", "Flags 5")
            phone.expect(f"creep-{number}", "to the exit")

    both_mark(1)  # one after the other
    blue.primary("Arrived")
    red.expect("message", "something that you tapped no longer holds")
    one_pick_up(1)

    both_mark(2)  # the second confirms before hearing of the first
    with held_up(red, wifi):
        red.primary("Arrived")
        blue.primary("Arrived")
    one_pick_up(2)

    both_mark(3)  # together
    red.gone(MOVED_ON)
    tap_together((red, "primary"), (blue, "primary"))
    one_pick_up(3)
    assert sum(phone.has(phone.part("message")) for phone in (red, blue)) == 1, "the second is told"


def test_two_players_shoot(phones):
    others = {"keg": creep("explode", "Keg"), "ogre": creep("extra-health=9", "Ogre")}
    at = duel(CO_OP, creeps=others).play(*(do.AddCreep(profile=key) for key in others))
    red, blue, wifi = phones(at)

    red.hit("A", 1)
    blue.hit("B", 2)
    for phone in (red, blue):
        phone.expect("orders", "Remove Creep #2")
        phone.expect("orders", "Remove Creep #1")
    red.press(red.part("orders"))
    red.tap_start("Remove Creep #1")
    blue.gone("Remove Creep #1")
    blue.expect("orders", "Remove Creep #2")
    red.tap("Close")

    with held_up(red, wifi):  # a kill that explodes
        red.hit("A", 4)
        blue.hit("B", 3)
        blue.expect("primary", "Explosion catches nobody")
    red.expect("creep-4", "10 of 10 health")
    red.expect("hit-explosion-4", "Safe")
    red.primary("Explosion catches nobody")

    red.expect("hit-A-4", "4+")
    with held_up(red, wifi):  # the end of the turn
        red.hit("A", 4)
        blue.primary("End turn")
        blue.expect("turn", "Turn 2")
    for phone in (red, blue):
        phone.expect("primary", "End turn")  # and not "Got through"
        phone.expect("creep-4", "10 of 10 health")
        phone.expect("lives", "Lives 10")
        assert not phone.has(phone.part("dialog"))


def test_a_double_click_buys_once_and_sells_once(tmp_path, serve, device):
    # Each costs 15 and sells for 7. They fill the shop, so one comes to lie where Sell was.
    stock = {name: tower("pistol", name) for name in ("Ash", "Birch", "Cedar", "Elm", "Fir", "Oak")}
    route = save(tmp_path, begin(stock, points=100))
    ui = device(serve(hurried=False).at(route), PHONE)
    ui.double_click(ui.starting("Buy Ash"))
    ui.expect("gold", "Points 85")
    ui.tap_start("Buy Ash")
    ui.expect("gold", "Points 70")

    ui.tower("Ash")
    sell = ui.box(ui.button("Sell for 7"))
    ui.double_click(ui.button("Sell for 7"))
    ui.expect("gold", "Points 77")
    assert not ui.has(ui.part("message"))
    ui.page.mouse.click(sell["x"] + sell["width"] / 2, sell["y"] + sell["height"] / 2)
    ui.expect("gold", "Points 62")  # which the second click would have done


def test_back_closes_a_dialog_before_it_leaves_the_game(tmp_path, serve, device):
    route = save(tmp_path, fight(["pistol"], [""]))
    ui = device(serve(hurried=False).link, PHONE)
    ui.tap("Continue")
    for _ in range(2):
        ui.tap("Menu")
        ui.see("Rename game")
        ui.page.evaluate("history.back()")
        ui.gone("Rename game")
        ui.rest()
        ui.expect("turn", "Turn 1")
        assert route in ui.page.url
    ui.primary("End turn")
    ui.expect("turn", "Turn 2")
    ui.page.evaluate("history.back()")
    ui.see("Play Point-Buy")


def test_back_from_a_game_opened_by_its_address_loses_nothing(tmp_path, serve, device):
    """The app has no earlier page of its own there, so the browser leaves it, dialog and all."""
    route = save(tmp_path, fight(["pistol"], [""], phase="enemy"))
    ui = device(serve(hurried=False).at(route), PHONE)
    ui.leak(1)
    ui.tap("Menu")
    ui.see("Rename game")
    ui.page.go_back()
    assert route not in ui.page.url
    ui.page.go_forward()
    ui.enable_semantics().tap("Close")
    ui.expect("primary", "End wave 1, lose 1 life")
