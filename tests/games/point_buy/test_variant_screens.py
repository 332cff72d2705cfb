"""The variants on screen, from the game master's device and from each seat."""

import logging
import random

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import LANE
from companion.games.point_buy.rules.variants import flags
from companion.games.point_buy.screens.table.details import shots_at
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, GAME_MASTER
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.headless import Headless, words
from tests.support.point_buy import creep, preset
from tests.support.point_buy_random import VARIED, legal_move, random_start
from tests.support.point_buy_variants import (
    BLUE,
    CO_OP,
    COMMAND,
    FLAGS,
    RED,
    SCORE,
    TWIN,
    arrive,
    duel,
    game_of,
)
from tests.support.saved_games import play, start
from tests.support.sheet import hit


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


async def seated(position, *seats, size=TABLET):
    """Start a game at this position. Return it, and then a device for each seat."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, position)
    devices = [await sit(data_folder, open_game, actor, size) for actor in seats]
    return open_game, *devices


async def sit(data_folder, open_game, actor, size):
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", size, actor=actor)
    await ui.settle()
    return ui


def shown(ui):
    return " | ".join(words(ui.page.controls[0], spoken=True))


def button_names(ui):
    return [ui.name(button) for button in ui.buttons()]


async def test_the_game_master_buys_for_whoever_is_chosen_and_a_player_for_themselves():
    at = preset("river-forts", "two-banks", points=100)
    open_game, master, blue = await seated(at, GAME_MASTER, BLUE)
    await master.tap("Buy Musketeer")
    await blue.tap("Buy Lookout")
    await master.tap("Blue 35 points")
    await master.tap("Buy Grenadier")
    game = open_game.state
    assert [(t.profile, t.owner) for t in game.towers_in_order()] == [
        ("musketeer", RED),
        ("lookout", BLUE),
        ("grenadier", BLUE),
    ]
    assert (game.purses["purse-1"], game.purses["purse-2"]) == (30, 10)
    await blue.tap("Tower A Musketeer")
    assert "It belongs to Red." in shown(blue) and button_names(blue) == [
        "Close",
        "What the words mean",
    ]


async def test_a_split_bounty_shows_on_every_device():
    at = duel({**CO_OP, "bounty": "even"}, "extra-health=2 ")
    _, red, blue, display = await seated(at, RED, BLUE, DISPLAY)
    for _ in range(3):
        await hit(red, "A", 2)
    assert "Blue (you) | 1½ points | Red | 1½ points" in shown(blue)
    assert "Red's points | 1½ |  | Blue's points | 1½" in shown(display)
    await blue.tap("Points")
    assert "Only the game master can correct" in shown(blue) and not blue.device.dialogs


async def test_a_commander_picks_the_wave_while_the_defence_waits():
    ogre = {"ogre": creep("extra-health=3", "Ogre")}
    open_game, red, black = await seated(game_of(COMMAND, creeps=ogre, scale=6), RED, "commander")
    assert "Waiting for Black" in button_names(red)
    for name in ("Creep", "Ogre", "Ogre"):
        await black.tap(f"Pick {name}")
    assert "worth 9, and its power is 6" in shown(black)
    await black.tap("Take out: Creep")
    await black.tap("Pick Creep")
    await black.tap("Send wave 1: 5 of 6 points")
    assert open_game.state.lanes[LANE].queue == ("ogre", "c1")
    assert "Waiting for the defence" in button_names(black)
    await red.tap("Start wave 1")
    assert "Got through, #1" not in button_names(red)
    await black.tap("Got through, #1")
    await black.tap("Got through:")
    assert open_game.state.lanes[LANE].lives == 9


async def test_one_tablet_is_handed_to_the_commander_and_back():
    open_game, master = await seated(game_of(COMMAND), GAME_MASTER)
    for name in ("Black picks wave 1", "Pick Creep", "Send wave 1", "Buy Tower", "Start wave 1"):
        await master.tap(name)
    assert (open_game.state.phase, len(open_game.state.towers)) == ("enemy", 1)


async def test_creeps_are_bought_into_a_rivals_wave():
    open_game, red, blue = await seated(preset("river-forts", "hired-blades"), RED, BLUE)
    for name in ("Send creeps", "Send Brute", "Send Brute"):
        await red.tap(name)
    assert "Red has 64 points." in shown(red)
    await blue.tap("Finish building")
    assert "Wave 1, worth 3 points, 6 sent" in shown(blue) and not red.device.dialogs
    assert open_game.state.lanes["lane-2"].sent == ("brute", "brute")


async def test_a_flag_is_taken_from_where_the_players_say():
    at = duel(FLAGS, phase="enemy", lives=2).play(do.AddCreep(profile="c1"))
    arrive(at, 1).play(do.EndEnemyTurn()).hit(1, 1).play(do.EndTurn())
    open_game, ui = await seated(at, GAME_MASTER)
    assert "1 home, 1 dropped" in shown(ui)
    await ui.tap("Reached a flag, #2")
    await ui.tap("At a dropped flag, #2")
    await ui.tap("End turn, 1 flag taken")
    assert flags.whereabouts(open_game.state, LANE) == (1, 1, 0, 0) and "Has a flag" in shown(ui)
    await ui.tap("Got through, #2")
    await ui.tap("End wave 1, 1 flag stolen")
    assert flags.whereabouts(open_game.state, LANE) == (1, 0, 0, 1)


async def test_a_path_is_a_die_face_with_real_dice_and_one_tap_with_the_apps():
    at = duel({"paths": [{"name": "Bridge"}, {"name": "Ford"}]}, phase="enemy")
    open_game, ui = await seated(at.play(do.AddCreep(profile="c1")), GAME_MASTER)
    for name in ("At the junction, #1", "4–6: Ford", "Dice: we roll", "At the junction, #2"):
        await ui.tap(name)
    first, second = open_game.state.units_in_order()
    assert first.path == "Ford" and second.path in ("Bridge", "Ford")


async def test_a_rival_waits_out_an_explosion_that_is_not_theirs():
    open_game, red, blue = await seated(duel(SCORE, "explode"), RED, BLUE)
    await hit(red, "A", 1)
    await hit(blue, "explosion", 2)
    assert "Waiting for Red." in shown(blue) and "That question is for Red." in shown(blue)
    await hit(red, "explosion", 2)
    await red.tap("Explosion catches 1 creep")
    assert [player.bounty for player in open_game.state.players.values()] == [2, 0]


async def test_the_result_names_the_winner_everywhere():
    at = arrive(duel(TWIN, phase="enemy", lives=1), 1).play(do.EndEnemyTurn())
    _, *devices = await seated(at, GAME_MASTER, RED, DISPLAY)
    assert all("Blue wins" in shown(ui) for ui in devices)
    assert "fell in wave 1, turn 1" in shown(devices[1])
    assert ["Play on" in button_names(ui) for ui in devices] == [True, False, False]


async def test_set_up_offers_only_what_works_and_starts_it():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/new/point-buy", TABLET)
    assert "Compete for score" not in button_names(ui)
    for name in ("Your flags", "By an escape route", "Add a player", "Everyone, evenly"):
        await ui.tap(name)
    await ui.tap("Compete to survive")
    assert not {"Your flags", "Everyone, evenly", "One map"} & set(button_names(ui))
    for name in ("Opposite ends", "Buy creeps for rivals", "Add a player", "Add alternate paths"):
        await ui.tap(name)
    for name in ("Creeps on Right", "Goblin", "Close", "Start game"):
        await ui.tap(name)
    game = (await data_folder.game(data_folder.games()[0].id)).state
    assert game.variant.model_dump(exclude_defaults=True) == {
        "players": ("Red", "Blue", "Green"),
        "contest": "survival",
        "lanes": "twin",
        "sending": True,
        "paths": ({"name": "Left"}, {"name": "Right", "creeps": ("goblin",)}),
    }
    assert [lane.lives for lane in game.lanes.values()] == [10] * 3


async def test_the_scenario_editor_saves_a_variant():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/workshop/preset-river-forts/scenarios", TABLET)
    for name in ("Shooting Match", "Add an enemy commander", "Your flags", "Save in a copy"):
        await ui.tap(name)
    (pack,) = data_folder.library.packs.values()
    saved = pack.scenarios["shooting-match"]
    assert (saved.variant.commander, saved.variant.goal, saved.lives) == ("Warlord", "flags", 3)


@pytest.mark.parametrize("seed", [VARIED[n] for n in (7, 9, 12, 14)])
@pytest.mark.slow
async def test_random_taps_from_every_seat(seed):
    chance = random.Random(seed)
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, random_start(seed)[1])
    seats = [GAME_MASTER, *open_game.players]
    devices = []
    for seat in seats:
        size = chance.choice([PHONE, UPRIGHT, TABLET])
        devices.append(await sit(data_folder, open_game, seat, size))
    display = await sit(data_folder, open_game, DISPLAY, TABLET)
    for _ in range(40):
        await play(open_game, legal_move(chance, open_game.state))
        ui = chance.choice(devices)
        await ui.settle()
        leaving = ("Home", "Finish, and", "New game", "Print")
        staying = [button for button in ui.buttons() if not ui.name(button).startswith(leaving)]
        await ui.click(chance.choice(staying))
    assert open_game.journal.next_seq > 40 and f"Wave | {open_game.state.wave}" in shown(display)


def test_a_creep_is_not_said_to_face_no_weapon_when_the_armed_towers_are_on_another_map():
    at = duel(TWIN)
    reds_creep, blues_creep = at.game.units_in_order()
    reds_tower, _ = at.game.towers_in_order()
    game = at.game.replace(towers={reds_tower.id: reds_tower})
    assert "Pistol: 4+" in shots_at(game, reds_creep)
    assert shots_at(game, blues_creep) == "No armed tower can reach it."
