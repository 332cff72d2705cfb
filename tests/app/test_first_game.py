"""What a new game master meets: refusals, pickers and the way back to a game."""

import logging

import flet as ft
import pytest

from companion.games.four_phase.content.scenario import Pack as FourPhasePack
from companion.games.four_phase.rules.actions import Buy
from companion.games.point_buy.content.scenario import Pack
from companion.games.township.rules.actions import CorrectKills
from tests.support import four_phase, township
from tests.support.browser.drive import PHONE, TABLET
from tests.support.headless import words
from tests.support.host_and_guests import evening, part, shown
from tests.support.point_buy import three_small_waves
from tests.support.saved_games import play
from tests.support.sheet import hit
from tests.support.workshop import HIVE, opened
from tools.screenshots import scenes

SHORT_TABLET = (1024, 700)


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


async def at_table(position, game="point-buy", size=TABLET):
    at = await evening(position.opening, game)
    return at, await at.device(None, f"/game/{at.open_game.id}", size)


async def search(ui, words):
    field = next(c for c in ui.session.index.values() if isinstance(c, ft.TextField) and c.page)
    field.value = words
    await ui.session.dispatch_event(field._i, "change", words)
    await ui.settle()


async def test_a_refusal_goes_with_the_next_tap():
    _, ui = await at_table(three_small_waves())
    for name in ("Buy Ranger", "Buy Ranger"):
        await ui.tap(name)
    assert "Ranger costs 45 points, and you have 25." in shown(ui)
    await ui.tap("Buy Archer")
    assert ui.device.message is None


async def test_home_does_not_offer_to_continue_a_finished_game():
    at, _ = await at_table(scenes.victory())
    ui = await at.device(None)
    assert "Continue" not in shown(ui)
    await ui.tap("See the result")
    await ui.settle()
    assert "You held all 3 waves" in shown(ui)


@pytest.mark.parametrize("size", [(360, 640), SHORT_TABLET])
async def test_township_units_do_not_scroll_away_on_a_short_screen(size):
    _, ui = await at_table(township.at_income(), "township", size)
    if ui.device.layout == "phone":
        await ui.tap("Abacus of Light")

    def scrolls_with_the_abacus(control):
        while control and getattr(control, "scroll", None) != ft.ScrollMode.ALWAYS:
            control = control.parent
        return control is not None

    assert scrolls_with_the_abacus(part(ui, "cell-one-10-1"))
    assert not scrolls_with_the_abacus(part(ui, "unit-one-spellcaster"))


async def test_the_coming_wave_is_edited_as_in_the_workshop():
    at, ui = await at_table(three_small_waves())
    await ui.tap("Menu")
    await ui.tap("Still to come")
    taps = "Add to the wave|Orc|Send sooner: Orc|One more: Orc|Take out: Goblin, place 1"
    for name in taps.split("|"):
        await ui.tap(name)
    (lane,) = at.open_game.state.lanes.values()
    assert lane.queue == ("goblin", "orc", "orc", "goblin")


async def test_pick_all_and_none_act_on_what_the_search_found():
    _, _, ui = await opened(HIVE, "/roll")
    for name in ("Pick creeps", "Pick none"):
        await ui.tap(name)
    await search(ui, "hive")  # the Warden and the Queen
    for name in ("Pick all", "Done"):
        await ui.tap(name)
    assert f"2 of {len(HIVE.creeps)} picked" in shown(ui)


async def test_gold_is_named_as_points_are():
    _, ui = await at_table(four_phase.preset("first-raid", players=("Anna", "Ben")), "four-phase")
    assert "Anna's gold" in ui.name(part(ui, "gold"))


async def test_township_ends_with_the_same_ways_on_as_the_other_games():
    town, ui = await at_table(township.at_income(), "township")
    await play(town.open_game, CorrectKills(player="one", value=4))
    for ended in (ui, (await at_table(scenes.victory()))[1]):
        await ended.settle()
        assert ended.name(part(ended, "primary")) == "Finish, and go home"
        assert ended.find("New game") and ended.find("Debrief")


async def test_a_bare_button_gains_no_outline_while_it_is_off():
    _, ui = await at_table(three_small_waves())
    await ui.tap("Still to come")
    label = "Send sooner: Goblin, place 1"
    off = next(c for c in ui.session.index.values() if getattr(c, "label", "") == label)
    assert off.disabled and off.content.border == ui.find("Take out").border


async def test_an_area_tower_that_has_fired_does_not_point_to_the_button_that_ends_combat():
    position = four_phase.preset("first-raid", app_dice=True)
    position.play(Buy(among="towers", profile="ice-tower"))
    position.until("combat")
    _, ui = await at_table(position, "four-phase")
    await hit(ui, "A", 1)
    assert "then the gold button" in shown(ui)
    await ui.tap("Roll at")
    assert "Fired" in shown(ui) and "then the gold button" not in shown(ui)


@pytest.mark.parametrize(("mode", "contest"), [("Co-operative", "none"), ("Competitive", "score")])
async def test_your_own_collection_can_be_played_in_every_mode(mode, contest):
    data_folder, _, ui = await opened(HIVE.replace(name="Kitchen Table"))
    for name in ("Play", mode, "Start game"):
        await ui.tap(name)
    game = (await data_folder.game(data_folder.games()[0].id)).state
    assert (len(game.players), game.variant.contest) == (2, contest)
    assert "queen" in game.roster.creeps


async def test_set_up_goes_back_to_the_collection_that_it_came_from():
    _, key, ui = await opened(HIVE)
    for name in ("Play", "Back"):
        await ui.tap(name)
    assert ui.page.route == f"/workshop/{key}"


@pytest.mark.parametrize(("pack", "kind"), [(Pack, "creeps"), (FourPhasePack, "monsters")])
async def test_new_profiles_differ_in_colour(pack, kind):
    data_folder, key, ui = await opened(pack(name="Box"), f"/{kind}")
    for _ in range(6):  # build and save, three times
        await ui.click(part(ui, "primary"))
        await ui.settle()
    assert len({new.colour for new in getattr(data_folder.library.packs[key], kind).values()}) == 3


async def test_a_phone_tells_two_towers_apart_by_a_letter_that_is_never_cut():
    _, ui = await at_table(three_small_waves(), size=PHONE)
    for _ in range(2):
        await ui.tap("Buy Venom Archer")
    assert [words(part(ui, f"tower-{n}"))[0] for n in (1, 2)] == ["A", "B"]
