"""Keeping and naming a hero on the result screen."""

import flet as ft
import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from companion.storage.records import MemoryRecords
from companion.ui.game_screens import screens_of
from tests.support.browser.drive import PHONE, TABLET
from tests.support.controls import controls
from tests.support.forms import fields
from tests.support.headless import Headless, words
from tests.support.heroes import ADA, BO, DEFENCES, first_tower, hero, lost
from tests.support.saved_games import start


@pytest.fixture(params=DEFENCES)
def defence(request):
    return DEFENCES[request.param]


def played(defence):
    """Return a game in which Ada has her hero and a cannon, Bo an archer, and Cy nothing."""
    at = defence.begin(hero(kills=7), players=("Ada", "Bo", "Cy"))
    defence.with_tower(at, first_tower(at).id, kills=2)
    defence.build(at, "cannon", ADA, kills=3)
    defence.build(at, "archer", BO, kills=1)
    return at


async def seated(at, actor=GAME_MASTER, size=TABLET):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, at)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", size, actor=actor)
    await ui.settle()
    if ui.device.dialogs:  # the evening's story, with which a campaign's game opens
        await ui.tap("To the table")
    return ui


def part(ui, identifier):
    everything = controls(ui.page.controls[0], ft.Semantics)
    return next(each for each in everything if each.identifier == identifier)


def card(ui, player):
    return " | ".join(words(part(ui, f"hero-{player}"), signs=False))


async def test_a_new_hero_is_chosen_named_and_undone(defence):
    ui = await seated(lost(played(defence)))
    result = part(ui, "result")
    assert "Ada keeps | Old Faithful | Archer · 9 kills" in card(ui, ADA)
    assert "Bo keeps | Bo's Archer | Archer · 1 kill" in card(ui, BO)
    assert "Cy has no tower to keep." in " ".join(words(result))

    await ui.tap("Keep another for Ada")
    assert "Taking a new hero retires Old Faithful." in words(ui.page.controls[0])
    await ui.click(next(b for b in ui.buttons() if "Ada's Cannon" in ui.name(b)))
    await ui.tap("Name Ada's hero")
    field = fields(ui)["Name"]
    field.value = "Bertha"
    await ui.session.dispatch_event(field._i, "change", "Bertha")
    await ui.tap("Save")
    assert "Ada keeps | Bertha | Cannon · 3 kills | Old Faithful retires." in card(ui, ADA)
    assert part(ui, "result") is result, "a result that is built anew scrolls back to its top"

    await ui.tap("Undo")
    await ui.tap("Undo")
    assert "Old Faithful | Archer · 9 kills" in card(ui, ADA)
    assert "retires" not in card(ui, ADA)


async def test_a_phone_chooses_only_for_its_own_player(defence):
    ui = await seated(lost(played(defence)), BO, PHONE)
    names = [ui.name(button) for button in ui.buttons(part(ui, "result"))]
    assert [name for name in names if "hero" in name or "Keep" in name] == ["Name Bo's hero"]
    assert "Old Faithful" in card(ui, ADA)


async def test_the_buttons_come_before_the_heroes_and_one_line_names_all_who_have_none(defence):
    ui = await seated(lost(defence.begin(hero(), players=("Ada", "Bo", "Cy"))))
    names = [ui.name(button) for button in ui.buttons(part(ui, "result"))]
    assert names[-3:] == ["Picture to post", "Debrief", "Name Ada's hero"]
    assert "Bo and Cy have no tower to keep." in " ".join(words(part(ui, "result")))


async def test_the_line_up_crowns_the_heroes_that_are_kept(defence):
    def crowned():
        spoken = words(part(ui, "result"), spoken=True)
        return [each.removesuffix(", a hero") for each in spoken if each.endswith(", a hero")]

    ui = await seated(lost(played(defence)))
    assert crowned() == ["Old Faithful", "Archer"]
    await ui.tap("Keep another for Ada")
    await ui.click(next(b for b in ui.buttons() if "Ada's Cannon" in ui.name(b)))
    assert crowned() == ["Cannon", "Archer"]


def test_the_display_crowns_the_heroes_that_are_kept(defence):
    game = lost(played(defence)).game.replace(**{f"{defence.game.rules.state_type.unit_word}s": {}})
    (side,) = screens_of(defence.game).board(game).sides
    assert [unit.mark for unit in side.units if unit.is_hero] == ["A", "C"]


async def test_a_game_of_no_campaign_keeps_no_hero(defence):
    at = lost(played(defence))
    at.game = at.game.replace(evening=None)
    ui = await seated(at)
    assert "Ada keeps" not in words(ui.page.controls[0])


async def test_the_table_marks_a_hero_and_gives_its_kills_in_all_games(defence):
    at = played(defence)
    ui = await seated(at)
    spoken = words(ui.page.controls[0], spoken=True)
    assert [each for each in spoken if each.endswith(", a hero")] == ["Tower A, a hero"]
    await ui.hold(next(ui.buttons(part(ui, first_tower(at).id))))
    assert "Ada's hero, with 9 kills in all games." in "\n".join(words(ui.page.controls[0]))


async def test_the_story_says_who_is_put_on_equal_terms(defence):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, defence.begin(hero()))
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", PHONE)
    await ui.settle()
    unit = "points" if defence.game.id == "point-buy" else "gold"
    assert (
        f"Equal terms: Bo gets 20 {unit}. That makes up for the best hero, worth 20 {unit}."
        in words(ui.page.controls[0])
    )
