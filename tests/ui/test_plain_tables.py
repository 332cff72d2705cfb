"""What the screens of both defences say, where a beginner could take it two ways."""

import flet as ft
import pytest

from companion.games.four_phase.rules import actions as four_phase_actions
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.screens.wording import trait_tags, upgrade_lines
from companion.session.open_game import GAME_MASTER
from companion.ui.table.sheet.plan import Load, steady_plan
from companion.ui.widgets.layout import Size
from tests.support import four_phase
from tests.support.browser.drive import PHONE, TABLET
from tests.support.headless import children
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table
from tests.support.point_buy import begin, creep, fight, tower
from tests.support.saved_games import play
from tests.support.sheet import hit

BLOB = {"blob": creep("", "Blob")}
SLIME = creep("", "Slime", splitting={"units": ["blob"] * 2})
TABLET_ROOM = Size(1164, 574)


async def at_table(position, **device):
    table = await Table.of(position.opening)
    return table, await table.device(**device)


def identifiers(ui, beginning):
    found = [button.parent.identifier or "" for button in ui.buttons()]
    return [identifier for identifier in found if identifier.startswith(beginning)]


def with_details(node):
    """Yield the texts under a control, with the spans that follow them on a phone."""
    if isinstance(node, ft.Text):
        yield node.value
        yield from (span.text for span in node.spans or ())
    for child in children(node):
        yield from with_details(child)


def test_an_upgrade_says_what_is_gained_lost_and_kept():
    before = tower("pistol light-melee slows")
    after = tower("light-melee light-melee melee-training slows")
    assert upgrade_lines(before, after) == [
        'Gains Light melee: 1", damage 1',
        "Gains Melee training",
        'Loses Pistol: 12", damage 1',
        'Keeps Light melee: 1", damage 1',
        "Keeps Slows",
    ]


async def test_an_upgrades_card_names_the_weapon_that_is_lost():
    towers = {"militia": tower("pistol", upgrades=["sword"]), "sword": tower("heavy-melee")}
    _, ui = await at_table(begin(towers).play(do.AddTower(profile="militia")))
    await ui.tap("Tower A")
    assert 'Loses Pistol: 12", damage 1' in ui.name(ui.find("Upgrade to"))


async def test_the_order_to_place_a_creep_goes_once_it_has_been_shot_at():
    position = begin(creeps={"orc": creep("extra-health")}, waves=[["orc"] * 2])
    table, ui = await at_table(position.play(do.AddTower(profile="pistol")))
    await ui.tap("Start wave 1")
    assert "Place Creep #1" in table.to_do
    await hit(ui, "A", 1)
    assert "Place Creep #1" not in table.to_do
    await ui.tap("Undo")
    assert "Place Creep #1" in table.to_do


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_creep_that_splits_is_to_be_measured_from_however_many_orders_there_are(size):
    _, ui = await at_table(fight(["rifle"] * 2, [SLIME, "", "", "", ""], also=BLOB), size=size)
    await hit(ui, "A", 1)
    await hit(ui, "B", 2)
    assert any("Measure from it first" in line for line in with_details(ui.page.controls[0]))
    assert any('Within 3" of' in line for line in with_details(ui.page.controls[0]))


async def test_a_newcomer_takes_the_place_of_the_dead_if_the_end_is_out_of_sight():
    _, ui = await at_table(fight(["rifle"] * 3, [SLIME, "", ""], also=BLOB))
    survivor = part(ui, "hit-C-3")
    await hit(ui, "A", 2)
    await hit(ui, "B", 1)
    assert identifiers(ui, "creep-")[-1] == "creep-3" and len(identifiers(ui, "creep-")) == 3
    assert part(ui, "hit-C-3") is survivor


def test_rows_keep_their_size_while_a_few_creeps_and_a_lesson_come_and_go():
    def plan(creeps, lesson):
        return steady_plan(TABLET_ROOM, Load(creeps, (1,) * 4, 1, 2), scale=1, kept_free=lesson)

    assert plan(1, 0) == plan(2, 0) == plan(3, 0) == plan(1, 140) == plan(2, 140)
    for creeps in range(1, 7):
        assert plan(creeps, 140).height(creeps) <= TABLET_ROOM.height - 140


def test_an_immunity_is_never_a_picture_alone():
    (tag,) = trait_tags(creep("immune-poison"))
    assert tag.label == "Immune to poison" and tag.picture is None


async def test_the_banner_of_a_won_game_gives_no_order():
    table, ui = await at_table(begin(waves=[["grunt"]]).play(do.AddTower(profile="pistol")))
    await ui.tap("Start wave 1")
    await hit(ui, "A", 1)
    await ui.click(part(ui, "primary"))
    assert table.open_game.is_over
    assert "The game is over." in shown(ui) and "Fetch" not in shown(ui)


async def test_towers_are_listed_by_letter_after_one_is_sold_and_another_bought():
    position = begin().play(*[do.AddTower(profile="pistol")] * 3)
    position.play(do.SellTower(tower=position.tower(1).id), do.AddTower(profile="pistol"))
    _, ui = await at_table(position)
    names = [ui.name(button)[:7] for button in ui.buttons()]
    assert [name for name in names if name.startswith("Tower ")] == [
        "Tower A",
        "Tower B",
        "Tower C",
    ]


async def test_the_words_are_explained_above_the_shops_cards():
    _, ui = await at_table(begin(), size=PHONE)
    buttons = list(ui.buttons())
    assert buttons.index(ui.find("What the words mean")) < buttons.index(ui.find("Buy "))


async def test_a_splash_shows_that_a_tower_has_fired_and_its_own_wound_still_counts():
    cannon = four_phase.tower(splash={})
    table, ui = await at_table(four_phase.fight([cannon], [four_phase.monster(wounds=3)] * 2))
    await hit(ui, "A", 2, "splash")
    assert "Fired" in ui.name(ui.find("Tower A"))
    await hit(ui, "A", 1)
    assert [monster.wounds for monster in table.game.units_in_order()] == [2, 2]


async def test_a_one_use_trap_says_when_to_tap_its_button_until_it_has_wounded():
    trap = four_phase.trap(once=True)
    _, ui = await at_table(four_phase.fight([trap], [four_phase.monster(wounds=2)], "movement"))
    assert "fires and every roll fails" in shown(ui) and "the exit" in shown(ui)
    await hit(ui, "A", 1)
    assert "fires and every roll fails" not in shown(ui)


async def test_a_new_wave_is_placed_by_one_order_and_does_not_move_yet():
    table, ui = await at_table(four_phase.begin(waves=[("m1",), ("m1",) * 5]))
    while table.game.wave == 1:
        await table.open_game.tick(table.open_game.checklist.to_do, True, GAME_MASTER)
        await play(table.open_game, four_phase_actions.MoveOn())
    await ui.settle()
    orders = [ui.name(button) for button in ui.buttons() if "Place" in ui.name(button)]
    assert len(orders) == 1 and "#6" in orders[0]
    assert "No monster moves yet" in shown(ui) and "next move" in ui.name(part(ui, "creep-6"))
