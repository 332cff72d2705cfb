"""Set-up in a real browser: what is in sight, and the browser's own Back and reload."""

from tests.support.browser.drive import PHONE
from tests.support.browser.usability import assert_usable


def test_the_dice_are_in_sight_and_a_set_up_outlasts_back_and_a_reload(serve, device):
    ui = device(serve().link, (320, 568))
    ui.tap("Play Point-Buy")
    ui.tap("Change the scenario")
    ui.tap_start("Harvest Raid")
    for width, height in ((320, 568), (844, 390)):
        ui.expect("scenario", "Harvest Raid")
        ui.resize((width, height))
        dice, start = ui.box(ui.button("The app rolls")), ui.box(ui.part("primary"))
        assert dice["height"] >= 48
        assert dice["y"] + dice["height"] <= start["y"] <= height - start["height"]
    assert_usable(ui)
    ui.page.go_back()
    ui.tap("Play Point-Buy")
    ui.see("Your set-up is as you left it.")
    ui.reload().expect("scenario", "Harvest Raid")
    ui.tap("Discard this set-up")
    ui.expect("scenario", "First Watch")


def test_a_map_is_chosen_by_its_picture_for_the_users_table_and_seen_in_play(serve, device):
    ui = device(serve().link, PHONE)
    ui.tap("Play Point-Buy")
    ui.tap('36" × 24"')
    ui.gone("How big is your table?")
    ui.tap("Choose a map")
    assert_usable(ui)
    ui.tap_start("The Horseshoe")
    ui.see('Map of The Horseshoe: 36" × 24" table')
    ui.primary("Start game")
    ui.tap("Menu")
    ui.tap("Map")
    ui.see('Map of The Horseshoe: 36" × 24" table')
    assert_usable(ui)
