"""Whole games of Township, and its layouts."""

import pytest

from companion.games.township.content.factions import FIGHTERS
from companion.games.township.rules import actions as do
from companion.games.township.rules import calculations
from companion.games.township.rules.events import Boosted, Launched, Revived
from companion.games.township.rules.state import opponent
from tests.support.browser.drive import DESKTOP, PHONE, TABLET, UPRIGHT
from tests.support.browser.township import roll
from tests.support.browser.usability import assert_usable
from tests.support.legal import legal_actions
from tests.support.saved_games import save
from tests.support.township import FIENDS, Town
from tools.screenshots import township as scenes

pytestmark = pytest.mark.slow
SEED = 16  # a short game that has all three spells


def attack(ui, unit, target):
    ui.press(ui.part(f"attacker-{unit}"))
    ui.press(ui.part(f"target-{target}"))
    ui.primary("Attack")


@pytest.mark.unpatched
def test_a_whole_game_with_real_dice(serve, device):
    ui = device(serve().link)
    ui.tap("Play Township")
    ui.tap("Start game")
    roll(ui, "Who goes first?", 5, 2)
    with ui.costs(3):
        roll(ui, "Income: Light", 1, 1, 6)
    ui.expect("orders", "Light, row 1 red, L1: 6 beads (was 0)")
    ui.expect("cell-one-1-1", "L1 offence: 6, changed by +6")

    ui.tap_start("Positioning")
    roll(ui, "Target positions", 3, 7, 14, 18)
    ui.expect("position-14", "target")
    ui.tap("Step from leaf to leaf")
    ui.expect("prompt", "2 actions left")
    ui.primary("Targets filled")
    roll(ui, "The reward", 2)
    ui.expect("tally", "2 of 2 beads")
    for cell in ("3-3", "4-4"):
        ui.press(ui.part(f"cell-one-{cell}"))
    ui.expect("cell-one-4-4", "1 picked")
    ui.primary("Place 2 beads")

    roll(ui, "Income: Fiends", 3, 3, 3)
    ui.tap_start("Resource gathering")
    roll(ui, "Resource gathering", 2, 1, 3, 1)
    ui.expect("orders", "(2 + 1 − 3) / 1 = 0: even")
    ui.primary("Take 1 bead")
    ui.expect("cell-one-3-3", "spell: 2")

    roll(ui, "Income: Light", 1, 1, 4)
    ui.tap_start("Battle")
    ui.tap_start("1. Move")
    ui.tap("Move Celestial Reaver")
    ui.expect("orders", "row 4 green, L4: 0 beads (was 1)")
    ui.primary("Done moving")
    for name, spell, then in (
        ("Fiends", "attack of Celestial Reaver", (2, 2, 3)),
        ("Light", "defence of Ironheart Bastion", (4, 4, 1)),
    ):
        ui.tap_start("2. Spell")
        roll(ui, "Roll for a spell", 3)
        ui.tap(f"Boost the {spell}")
        ui.primary("End turn")
        roll(ui, f"Income: {name}", *then)
    attack(ui, "attacker_1", "defender_2")
    roll(ui, "Attack: Celestial Reaver", 1, 6)
    ui.expect("prompt", "The attack is 6")
    ui.tap("Wrong die")
    ui.expect("prompt", "d6 for the attack beads")
    roll(ui, "Attack: Celestial Reaver", 3)
    roll(ui, "Defence: Ironheart Bastion", 2, 3)
    ui.expect("orders", "3 × 3 (boosted) = 9 beats Ironheart Bastion 3 × 2.5 (boosted) = 7.5")
    ui.expect("unit-two-defender_2", "dead")

    for kills, target in ((1, "defender_2"), (2, "attacker_1"), (3, "attacker_2")):
        ui.expect("kills-one", f"{kills} /4")
        roll(ui, "Income: Fiends", 4, 1, 1)
        ui.tap_start("Battle")
        if kills == 1:
            ui.tap_start("2. Spell")
            roll(ui, "Roll for a spell", 3)
            ui.tap("Revive Ironheart Bastion")
            ui.expect("orders", "Ironheart Bastion is face up")
        ui.primary("End turn")
        roll(ui, "Income: Light", 4, 4, 1)
        attack(ui, "attacker_2", target)
        roll(ui, "Attack: Cosmic Raider", 1, 1)
        roll(ui, "Defence:", 9)
    ui.expect("result", "Light beat Fiends, by 4 kills to 0")


def eager_game(seed):
    """Each mission and each spell as soon as it can be had, and an attack whenever it may be."""
    town, played = Town(seed=seed, app_dice=True, starting_rolls=30), []
    wanted = [do.RollTrade(), do.RollTargets()]
    spells = ["revive", "attack", "defence"]
    while not (game := town.game).winner:
        legal = legal_actions(game)
        casts = [a for a in legal if isinstance(a, do.CastSpell) and a.spell in spells]
        action = legal[0]
        if game.phase == "mission":
            action = wanted.pop(0) if wanted else do.StartBattle()
        elif casts:
            action = min(casts, key=lambda cast: spells.index(cast.spell))
            spells.remove(action.spell)
        elif game.battle and game.question:
            action = do.ForgoSpell()
        elif game.phase == "battle":
            unit = next(unit for unit in FIGHTERS if unit in game.side.living)
            enemy = opponent(game.active)
            targets = [unit for unit in FIGHTERS if unit in game.sides[enemy].living]
            target = min(targets, key=lambda t: calculations.multiplier(game, enemy, t, "defence"))
            cast = spells and do.RollSpell() in legal
            action = do.RollSpell() if cast else do.Attack(unit=unit, target=target)
        played.append((game, action, town.play(action).events))
    return played, town.game


def test_a_whole_game_with_app_dice_on_a_phone(tmp_path, serve, device):
    played, end = eager_game(SEED)
    happened = [event for *_, events in played for event in events]
    assert len({event.mission for event in happened if isinstance(event, Launched)}) == 3
    assert len({event.stat for event in happened if type(event) is Boosted}) == 2
    assert any(isinstance(event, Revived) for event in happened)

    route = save(tmp_path, Town(seed=SEED, app_dice=True, starting_rolls=30))
    ui = device(serve().at(route), PHONE)
    primaries = {
        do.RollStartingIncome: "Roll starting income",
        do.RollOff: "Roll off",
        do.RollIncome: "Roll income",
        do.RollTrade: "Gather resources",
        do.TakeBeads: "Take",
        do.ReportSuccess: "Targets filled",
        do.PlaceReward: "Place",
        do.ForgoSpell: "Cast no spell",
    }
    buttons = {do.RollTargets: "Positioning", do.StartBattle: "Battle", do.RollSpell: "2. Spell"}
    for game, action, _ in played:
        ui.expect("turn", f"Turn {game.turn}")
        if type(action) in primaries:
            ui.primary(primaries[type(action)])
        elif type(action) in buttons:
            ui.tap_start(buttons[type(action)])
        elif isinstance(action, do.CastSpell):
            verb = "Revive" if action.spell == "revive" else f"Boost the {action.spell} of"
            ui.tap(f"{verb} {game.side.faction.unit(action.unit).name}")
        else:
            with ui.costs(3):
                attack(ui, action.unit, action.target)
    won, lost = end.sides[end.winner], end.sides[opponent(end.winner)]
    ui.expect("result", f"{won.name} beat {lost.name}, by 4 kills to {lost.kills}")


def test_every_size_with_long_names_and_face_to_face(tmp_path, serve, device):
    route = save(tmp_path, scenes.long_names(), do.SitAcross(player=FIENDS), do.StartBattle())
    ui = device(serve().at(route))
    for size in (UPRIGHT, DESKTOP, PHONE, TABLET):
        ui.resize(size)
        ui.expect("target-spellcaster", "Defence 0")
        assert_usable(ui)
    first, last = (ui.box(ui.part(f"cell-two-{row}-1")) for row in (1, 10))
    assert last["y"] < first["y"]
    ui.page.mouse.click(last["x"] + 20, last["y"] + 20)
    ui.expect("dialog", "row 10 White, L1 offence")


def test_a_fights_slides_are_whole_and_in_sight_on_a_phone(tmp_path, serve, device):
    town = scenes.a_turn_earlier(scenes.midgame())
    ui = device(serve().at(save(tmp_path, town, *scenes.LEAD_IN, *scenes.KILL)), (390, 720))
    ui.expect("orders", "Light, row 4 green, L1: ")
    ui.expect("orders", "Fiends, row 6 blue, L2: ")
    assert_usable(ui)
    box, key = ui.box(ui.part("orders")), ui.box(ui.button("Die shows 6"))
    assert key["y"] + key["height"] <= box["y"] and box["height"] >= 7 * 18
