"""The cards of a first game: how they come and go, and who sees them."""

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules.state import PLAYER
from tests.support import four_phase, point_buy, township
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.controls import children
from tests.support.headless import words
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, double_tap

pytestmark = pytest.mark.usefixtures("with_lessons")

SMALLEST = (320, 568)
ON_ITS_SIDE = (844, 390)


def first_watch():
    return point_buy.preset("greenskin-tide", "first-watch")


FIRST_GAMES = {
    "point-buy": first_watch,
    "four-phase": lambda: four_phase.preset("first-raid"),
    "township": township.Town,
}


def parts(node, identifier):
    """Yield each visible part at or under `node` that has this identifier."""
    if getattr(node, "identifier", None) == identifier:
        yield node
    for child in children(node):
        if child.visible:
            yield from parts(child, identifier)


def card(ui):
    """Return the words of the one card that is showing, or "" if there is none."""
    cards = list(parts(ui.page.controls[0], "lesson"))
    assert len(cards) <= 1
    return " ".join(words(cards[0])) if cards else ""


async def read_all(ui):
    while card(ui):
        await ui.tap("Got it")


@pytest.mark.parametrize("size", [SMALLEST, ON_ITS_SIDE, UPRIGHT, TABLET])
@pytest.mark.parametrize("game", FIRST_GAMES)
async def test_a_game_begins_with_its_idea_which_one_tap_ends_for_good(game, size):
    table = await Table.of(FIRST_GAMES[game]().opening)
    ui = await table.device(size=size)
    assert GAMES[game].reference.about in card(ui)
    assert not ui.device.dialogs
    await double_tap(ui, "Got it", "Got it")
    assert "bottle tops" in card(ui)
    await table.restart()
    assert "bottle tops" in card(await table.device(size=size))


async def test_a_card_that_play_overtakes_stays_until_it_is_read():
    ui = await (await Table.of(first_watch().opening)).device()
    await ui.tap("Buy Archer")
    await read_all(ui)
    await ui.tap("Start wave 1")
    assert "Move the creeps" in card(ui)
    await ui.tap("A at #1")
    assert "Move the creeps" in card(ui)
    await ui.tap("Got it")
    assert "bounty" in card(ui)
    for name in ("Got it", "End turn"):
        await ui.tap(name)
    assert "Roll to hit" in card(ui)  # its first moment passed before it was shown


@pytest.mark.parametrize(("size", "is_told"), [(PHONE, True), (TABLET, False)])
async def test_only_a_phone_is_told_to_pick_a_tower(size, is_told):
    ui = await (await Table.of(first_watch().opening)).device(size=size)
    for name in ("Buy Archer", "Buy Apprentice", "Start wave 1", "End turn"):
        await ui.tap(name)
        await read_all(ui)
    await ui.tap("End turn")  # the third creep enters
    assert ("another tower" in card(ui)) == is_told


@pytest.mark.parametrize("size", [SMALLEST, PHONE, TABLET])
async def test_reading_the_cards_leaves_the_sheet_as_it_is(size):
    ui = await (await Table.of(first_watch().opening)).device(size=size)
    for name in ("Buy Archer", "Start wave 1"):
        await ui.tap(name)
    cell = ui.find("A at #1")
    assert card(ui)
    await read_all(ui)
    assert ui.find("A at #1") is cell


async def test_a_crowded_fight_has_the_whole_screen():
    ui = await (await Table.of(point_buy.fight(["pistol"], [""] * 11).opening)).device()
    assert not card(ui)


async def test_one_tap_turns_off_every_game_s_lessons_until_they_are_asked_for():
    table = await Table.of(first_watch().opening)
    ui = await table.device()
    await ui.tap("No lessons")
    assert not card(ui)
    town = await table.data_folder.start("township", "Town", township.Town().opening)
    await ui.browse_to(f"/game/{town.id}")
    assert not card(ui)
    for name in ("Menu", "How to play"):
        await ui.tap(name)
    assert "Make the board" in shown(ui) and "Spells" in shown(ui)
    await ui.tap("Show these again")
    assert GAMES["township"].reference.about in card(ui)


async def test_starting_again_forgets_only_this_game_s_lessons():
    table = await Table.of(first_watch().opening)
    settings = table.data_folder.settings
    await settings.change("hints_read", ["table", "workshop", "township/idea"])
    ui = await table.device()
    await read_all(ui)
    for name in ("Menu", "How to play", "Show these again"):
        await ui.tap(name)
    assert settings.preferences.hints_read == ("table", "workshop", "township/idea")
    assert GAMES["point-buy"].reference.about in card(ui)


async def test_a_card_s_picture_opens_it_with_keywords_that_explain_themselves():
    ui = await (await Table.of(first_watch().opening)).device(size=PHONE)
    for name in ("Enlarge the picture", "Explain Creep"):
        await ui.tap(name)
    assert GAMES["point-buy"].reference.terms["creep"].text in shown(ui)


async def test_a_player_gets_no_card_unasked_but_can_read_them_all():
    ui = await (await Table.of(first_watch().opening)).device(actor=PLAYER, size=PHONE)
    assert not card(ui)
    for name in ("Menu", "How to play"):
        await ui.tap(name)
    assert "Roll to hit" in shown(ui)
    assert "Show these again" not in shown(ui)
