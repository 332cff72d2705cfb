"""Two players, from the first purchase to the result, with each kind of dice."""

import re

import pytest

from tests.support.browser.drive import PHONE
from tests.support.four_phase import begin, gate, monster, tower, trap
from tests.support.saved_games import save

pytestmark = pytest.mark.slow

POISON = {"kind": "poison", "amount": 4, "difficulty": 5}
BUILDINGS = [
    tower("Bow", price=10, attacks=2, attack=4, levels=[{"xp": 1, "attacks": 1}, {"xp": 2}]),
    tower("Venom", price=10, effect=POISON, element="poison", splash={"attack": 2}),
    trap("Log", price=10, once=True, strength=5, effect={"kind": "knock-down"}),
    gate("Gate", price=10, wounds=1),
]


def buy(ui):
    for name in ("Buy Bow", "Buy Gate", "Player 2 buys", "Buy Venom", "Buy Log"):
        ui.tap_start(name)
    ui.expect("gold", "Player 2's gold 30")


@pytest.mark.unpatched
def test_real_dice_on_a_tablet(tmp_path, serve, device):
    troll = monster("Troll", wounds=4, toughness=5, gold=9, elements={"poison": -1})
    waves = [("m1", "m2", "m1"), ("m1",)]
    at = begin(BUILDINGS, [monster("Goblin"), troll], players=2, waves=waves)
    route = save(tmp_path, at)
    ui = device(serve().at(route))
    ui.expect("orders", "Place Goblin #1, Troll #2 and Goblin #3")
    buy(ui)
    ui.primary("End building")
    ui.expect("creep-1", '6" move')
    ui.expect("hit-B-2", "5+ wounds the gate")
    ui.hit("B", 2)
    ui.expect("orders", "Remove Gate (B)")
    ui.expect("hit-D-2", "3+ wounds")
    ui.hit("D", 2)
    ui.hit("D", 2, "effect")
    ui.expect("orders", "Troll #2 is on its back")
    ui.primary("End movement")
    ui.expect("orders", "Log (D)")

    ui.expect("primary", "End combat")
    ui.expect("hit-A-2", "2+ 5+")
    with ui.costs(1):
        ui.hit("A", 1)
    ui.expect("purses", "Player 1 32 gold")
    ui.expect("creep-2", "Poison −1")
    ui.expect("hit-C-2", "3+ 4+")
    ui.hold("hit-C-2")
    ui.expect("dialog", "strength 3 against toughness 5, poison −1")
    ui.tap("Close")
    ui.expect("creep-2", "3 of 4 wounds")
    ui.hit("C", 2, "effect")
    ui.expect("creep-2", "Poisoned 4")
    ui.primary("End combat")
    ui.expect("orders", "Bow (A) is level 2")
    ui.expect("counter", "2")
    ui.primary("Start turn 2")

    ui.expect("purses", "Player 1 42 gold Player 2 40 gold")
    ui.tower("Bow")
    ui.tap_start("Buy Level 3")
    ui.expect("purses", "Player 1 32 gold")
    ui.expect("gold", "Player 1's gold 32")
    ui.primary("End building")
    ui.expect("hit-poison-2", "3+ wounds")
    ui.hit("poison", 2)
    ui.expect("creep-2", "2 of 4 wounds")
    ui.primary("End poison rolls")
    ui.expect("hit-resistance-2", "1–2 poison ends")
    ui.hit("resistance", 2)
    ui.expect("orders", "No longer poisoned")
    ui.primary("End resistance rolls")
    ui.expect("creep-2", '0" stands up')
    ui.tap("Got through, #3")
    ui.primary("Got through: lose 1 life")
    ui.expect("lives", "4")
    ui.tap_start("Undo: #3 got through")
    ui.expect("orders", "Place Goblin #3")
    ui.primary("End movement")
    ui.expect("primary", "End combat")
    with ui.costs(3):
        for number in (2, 2, 3):
            ui.hit("A", number)
    ui.expect("purses", "Player 1 43 gold")
    ui.primary("End combat")
    ui.expect("orders", "Place Goblin #1")
    for step in ("Start turn 3", "End building", "End movement"):
        ui.primary(step)
    ui.expect("primary", "End combat")
    ui.hit("C", 1)
    ui.expect("result", "Victory You held all 2 waves, with 5 lives left.")
    ui.expect("result", "Player 1: 3 kills, 13 gold. Player 2: 1 kill, 2 gold.")


def test_app_dice_on_a_phone(tmp_path, serve, device):
    """The dice are seeded. Each tower fires at the lowest number, and all left get out."""
    ogre = monster("Ogre", wounds=3, resistance=1)
    at = begin(
        BUILDINGS, [ogre], 2, {"interval": 1}, app_dice=True, waves=[("m1",) * 3] * 2, lives=9
    )
    route = save(tmp_path, at)
    ui, seen = device(serve().at(route), PHONE), set()
    buy(ui)

    def present():
        return [n for n in range(1, 8) if ui.has(ui.part(f"creep-{n}"))]

    def shown():
        return ui.button(re.compile("^Undo")).text_content(), ui.says("primary")

    def changing(tap):
        before = shown()
        tap()
        assert shown() != before
        if not ui.has(ui.part("result")):
            dice = ui.says("orders")
            seen.update(re.findall(r"\d (to hit|to wound|to resist|for \w+)", dice))

    def move_on():
        seen.add(ui.says("primary").partition(",")[0])
        changing(lambda: ui.press(ui.part("primary")))

    move_on()
    ui.hit("D", 1)
    ui.tap("All")
    ui.expect("primary", "Roll at 3 monsters")
    move_on()
    for _ in range(20):
        if ui.has(ui.part("result")):
            break
        if "End movement" in ui.says("primary") and ui.says("turn").endswith("3"):
            for number in present():
                ui.tap(f"Got through, #{number}")
            ui.expect("primary", "Got through")
        for letter in "CA" if "End combat" in ui.says("primary") else ():
            changing(lambda: ui.hit(letter, present()[letter == "A"]))  # noqa: B023
            if "Roll splash" in ui.says("primary"):
                ui.tap("All")
                ui.expect("primary", "other")
                move_on()
        move_on()
    ui.expect("result", "Victory")
    assert seen >= {"Roll all poison", "Roll all resistance", "Roll splash"}
    assert seen >= {"to hit", "to wound", "to resist", "for poison"}


def test_set_up_and_a_monster_of_our_own(serve, device):
    ui = device(serve().link)
    ui.tap("Open the workshop")
    ui.tap("Four-Phase")
    ui.tap("Build a monster")
    ui.fill("Name", "Yeti")
    ui.tap_start("Set defence")
    for digit in "11":
        ui.tap(digit)
    ui.see("From 1 to 10")
    ui.tap("Close")
    ui.tap("Raise wounds")
    ui.expect("profile-card", "Wounds 2")
    ui.primary("Save monster")
    ui.tap("Towers")
    ui.primary("Build a tower")
    ui.primary("Save tower")
    ui.tap("Play")
    ui.tap("Raise players")
    ui.tap("Choose a map")
    ui.tap("Random terrain")
    ui.see("Map of Random terrain")
    ui.primary("Start game")
    ui.expect("orders", "Place Yeti #1, Yeti #2, Yeti #3 and Yeti #4")
    ui.tap("Menu")
    ui.tap("Map")
    ui.see("from the top left corner")
