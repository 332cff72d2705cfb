"""The turn sheet: how it uses its room, and that nothing moves under a finger."""

from itertools import product

import pytest

from companion.games.four_phase.rules import actions as do
from companion.ui.table.sheet.plan import GAP, Load, plan_for
from companion.ui.theme import TARGET
from companion.ui.widgets.layout import Size
from tests.support.browser.drive import PHONE, TABLET
from tests.support.four_phase import fight, monster, tower
from tests.support.headless import words
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table, in_one_instant, said
from tests.support.saved_games import play
from tests.support.sheet import hit

# What the frame and the orders leave of each screen.
TABLET_ROOMS = (Size(1164, 574), Size(804, 860))
SMALL_ROOMS = (Size(304, 280), Size(374, 450), Size(592, 250), Size(380, 180))


async def at_table(position, **device):
    table = await Table.of(position.opening)
    return table, await table.device(**device)


def identifiers(ui, beginning):
    found = [button.parent.identifier or "" for button in ui.buttons()]
    return [identifier for identifier in found if identifier.startswith(beginning)]


@pytest.mark.parametrize("room", TABLET_ROOMS)
def test_the_usual_table_is_whole_and_in_sight_on_a_tablet(room):
    for creeps, towers in product(range(1, 7), range(3, 9)):
        plan = plan_for(room, Load(creeps, (1,) * towers, toggles=1, need_letters=2), scale=1)
        assert plan.whole and plan.height(creeps) <= room.height, (creeps, towers)


@pytest.mark.parametrize("room", TABLET_ROOMS)
def test_many_towers_and_two_creeps_are_whole_in_several_lines(room):
    plan = plan_for(room, Load(2, (1,) * 9 + (2,) * 3, toggles=0, need_letters=5), scale=1)
    assert len(plan.lines) > 1 and sum(plan.lines) == 12 and plan.height(2) <= room.height


async def test_in_several_lines_every_tower_still_has_its_cell():
    table, ui = await at_table(fight([tower()] * 16, [monster(wounds=2)] * 2))
    assert len(set(identifiers(ui, "hit-"))) == 32
    last = table.game.buildings_in_order()[-1]
    await ui.click(part(ui, f"hit-{last.letter}-2"))
    assert table.actions[-1]["building"] == last.id


def test_twenty_creeps_are_all_in_sight_on_a_tablet():
    room = TABLET_ROOMS[0]
    plan = plan_for(room, Load(20, (1,) * 8, toggles=1, need_letters=2), scale=1)
    assert plan.height(20) <= room.height


@pytest.mark.parametrize("room", [*TABLET_ROOMS, *SMALL_ROOMS])
@pytest.mark.parametrize("scale", [1, 1.15, 1.3])
def test_every_target_is_large_enough_and_no_row_is_too_wide(room, scale):
    for creeps, towers, ways, toggles in product((1, 6, 30), (1, 4, 8, 20), (1, 2), (0, 1)):
        plan = plan_for(room, Load(creeps, (ways,) * towers, toggles, need_letters=5), scale)
        columns = max(plan.lines) * ways if plan.whole else ways
        assert (plan.cells_width + GAP) / columns - GAP >= TARGET
        assert min(*plan.head, plan.row.height - GAP) >= TARGET
        assert plan.creep_width >= 120
        assert plan.across * (plan.row.width + GAP) - GAP <= room.width


async def test_a_phone_with_few_creeps_shows_every_roll_and_a_tap_on_a_tower_does_nothing():
    table, ui = await at_table(fight([tower()] * 4, [monster(wounds=2)] * 2), size=PHONE)
    assert len(set(identifiers(ui, "hit-"))) == 8
    await ui.tap("Tower C")
    assert not table.actions and not ui.device.dialogs and "roll is below" in said(ui)
    await ui.click(part(ui, "hit-D-2"))
    assert table.actions[-1]["building"] == table.game.buildings_in_order()[3].id


async def test_a_phone_shows_one_towers_rolls_at_once_and_the_next_in_one_tap():
    towers = [tower(attack=attack) for attack in (3, 2, 1, 4)]
    table, ui = await at_table(fight(towers, [monster(wounds=2)] * 5), size=PHONE)
    assert identifiers(ui, "hit-") == [f"hit-A-{number}" for number in range(1, 6)]
    await ui.tap("Tower C")
    assert ui.name(part(ui, "hit-C-2")) == "C at #2: 5+ 3+ wounds"
    await ui.tap("Monster #2")
    assert table.actions[-1]["building"] == table.game.buildings_in_order()[2].id


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_the_dead_keep_their_places_until_the_step_ends(size):
    table, ui = await at_table(fight([tower(attacks=6)], [monster()] * 8), size=size)
    survivor = part(ui, "hit-A-7")
    for number in range(1, 7):
        await hit(ui, "A", number)
    assert part(ui, "hit-A-7") is survivor and "Monster #1, +" in shown(ui)
    await play(table.open_game, do.MoveOn())
    await ui.settle()
    assert identifiers(ui, "creep-") == ["creep-7", "creep-8"]
    assert "Monster #1, +" not in shown(ui)


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_quick_hits_all_count_though_some_kill(size):
    monsters = [monster(), monster(wounds=4), monster()]
    table, ui = await at_table(fight([tower(attacks=3)] * 4, monsters), size=size)
    async with in_one_instant(ui):
        for letter, number in (("A", 1), ("A", 2), ("A", 2), ("B", 2), ("C", 3)):
            await hit(ui, letter, number)
    assert [unit.wounds for unit in table.game.units_in_order()] == [1] and not said(ui)


async def test_a_hit_builds_no_part_of_the_sheet_anew():
    _, ui = await at_table(fight([tower()] * 8, [monster(wounds=3)] * 6))
    before = [part(ui, name) for name in identifiers(ui, ("hit-", "creep-", "building-"))]
    await hit(ui, "D", 3)
    after = [part(ui, name) for name in identifiers(ui, ("hit-", "creep-", "building-"))]
    assert len(before) == 48 + 6 + 8
    assert all(old is new for old, new in zip(before, after, strict=True))


async def test_two_hundred_creeps_come_a_page_at_a_time():
    table, ui = await at_table(fight([tower()] * 3, [monster()] * 200))
    assert len(identifiers(ui, "creep-")) == 30
    await ui.tap("181–200")
    await hit(ui, "B", 200)
    assert len(table.game.monsters) == 199


async def test_traits_with_no_room_are_not_shown_as_a_number():
    elements = {"fire": -1, "ice": 1, "poison": 2, "lightning": 3}
    _, ui = await at_table(fight([tower()], [monster(elements=elements)]), size=PHONE)
    texts = words(part(ui, "creep-1"))
    assert "Poison +2" not in texts and "Poison +2" in ui.name(part(ui, "creep-1"))
    assert not [text for text in texts if text.startswith("+")]
    assert "…" in texts
