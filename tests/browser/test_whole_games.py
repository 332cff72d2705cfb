"""Whole games of Point-Buy. Every figure here is worked out from the rules and the pack."""

from itertools import count

import pytest

from companion.engine.rules.dice import Roller
from tests.support.browser.drive import PHONE
from tests.support.point_buy import three_small_waves
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

# The first Archer becomes the Venom Archer after wave 1, and a second is then built.
LETTERS = {"Venom Archer": "A", "Archer": "C"}


def lucky_seed():
    """One miss, ten hits on 4+, and then a hit on 5+."""
    wanted = [range(1, 4), *[range(4, 7)] * 10, range(5, 7)]
    for seed in count():
        roller = Roller(seed)
        if all(roller.roll("combat", 6) in faces for faces in wanted):
            return seed
    return None


def hit(ui, tower, creep, need="4+"):
    letter = LETTERS[tower]
    ui.expect(f"hit-{letter}-{creep}", need)
    with ui.costs(1):
        ui.hit(letter, creep)
    ui.see(f"Undo: {tower} hit #{creep}")


def blast(ui, target, caught, app_dice):
    """Mark a blast. With real dice it counts with the next tap, and the app's must be rolled."""
    with ui.costs(2):
        ui.hit("B", target)
        ui.hit("B", caught)
    if app_dice:
        ui.primary("Roll blast at 2 creeps")
    else:
        ui.expect("primary", "blasting 2 creeps")


def next_turn(ui, entering):
    with ui.costs(1):
        ui.primary("End turn")
    ui.expect("orders", f"Place {entering}")


def start_wave(ui, wave):
    ui.primary(f"Start wave {wave}")
    ui.expect("primary", "End turn")


@pytest.mark.parametrize(
    "app_dice",
    [pytest.param(False, marks=pytest.mark.unpatched), True],
    ids=["real dice", "app dice"],
)
def test_a_three_wave_victory(tmp_path, serve, device, app_dice):
    save(tmp_path, three_small_waves(lucky_seed(), app_dice))
    ui = device(serve().link)
    ui.tap("Continue")
    ui.expect("orders", "No tower can hurt")
    with ui.costs(1):
        ui.tap_start("Buy Archer")
    ui.tap_start("Buy Apprentice")
    ui.expect("gold", "30")

    start_wave(ui, 1)
    if app_dice:  # with real dice, a miss costs nothing
        ui.hit("A", 1)
        ui.expect("orders", "Needed 4+, miss")
        ui.expect("orders", "Rolled")
    next_turn(ui, "Goblin #2")
    blast(ui, 1, 2, app_dice)
    next_turn(ui, "Goblin #1")
    ui.expect("gold", "32")
    ui.tap("Undo: End turn")
    with ui.costs(1):
        ui.tap("Undo: Apprentice hit #1")
    ui.expect("gold", "30")
    ui.expect("orders", "Place Goblin #2")
    ui.tap_start("Redo")
    ui.expect("gold", "32")
    next_turn(ui, "Goblin #1")
    ui.hit("A", 1)
    ui.primary("End wave 1")

    ui.expect("wave", "Wave 2")
    with ui.costs(2):
        ui.tower("Archer")
        ui.tap_start("Upgrade to Venom Archer")
    ui.expect("gold", "23")
    ui.tap("Back to the shop")
    ui.tap_start("Buy Archer")
    start_wave(ui, 2)
    hit(ui, "Venom Archer", 1)
    ui.expect("creep-1", "Poisoned, 3 turns")
    with ui.costs(1):
        ui.primary("End turn, deal poison damage")
    ui.expect("orders", "Remove Orc #1 Killed by Venom Archer, +2 points")
    with ui.costs(2):
        ui.leak(2)
        ui.primary("End turn, lose 1 life")
    ui.expect("lives", "Lives 9")
    ui.expect("orders", "Place Wolf Rider #1")
    hit(ui, "Archer", 1)
    next_turn(ui, "Goblin #1")
    hit(ui, "Archer", 1)
    ui.primary("End wave 2")

    start_wave(ui, 3)
    hit(ui, "Venom Archer", 1)
    hit(ui, "Archer", 1)
    ui.expect("orders", 'Slimeling #3 Within 3" of Slime #1')
    blast(ui, 2, 3, app_dice)
    next_turn(ui, "Powder Keg #1")
    ui.expect("gold", "15")
    next_turn(ui, "Goblin #2")
    hit(ui, "Venom Archer", 1)
    hit(ui, "Archer", 1)
    ui.hit("explosion", 2)
    ui.primary("Explosion catches 1 creep")
    next_turn(ui, "Sneak #1")
    ui.hold("hit-C-1")
    ui.expect("dialog", "5+ (normally 4, stealthy +1)")
    ui.tap("Close")
    hit(ui, "Archer", 1, need="5+")
    ui.primary("End wave 3")

    ui.expect("result", "Victory You held all 3 waves, with 9 lives left.")
    ui.expect("gold", "19")
    ui.primary("Finish")
    ui.see("Wave 3 of 3, 9 lives")


def test_the_first_tower_is_three_taps_from_home(serve, device):
    ui = device(serve().link)
    ui.tap("Play Point-Buy")
    ui.tap("Start game")
    ui.tap_start("Buy Archer")
    ui.expect("gold", "59")
    assert ui.taps <= 3


def test_a_defeat_on_a_phone_and_playing_on(serve, device):
    ui = device(serve().link, PHONE)
    ui.tap("Play Point-Buy")
    ui.tap("Start game")
    ui.press(ui.part("lives"))
    ui.tap("2")
    ui.tap("Set to 2")
    start_wave(ui, 1)
    ui.primary("End turn")
    ui.expect("turn", "Turn 2")
    with ui.costs(3):
        ui.leak(1)
        ui.leak(2)
        ui.primary("lose 2 lives")
    ui.expect("result", "Defeat The last life fell in wave 1, turn 2.")
    ui.tap("Play on")
    ui.expect("primary", "End turn")
