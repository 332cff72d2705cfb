"""What Township tells a newcomer, and when, and the board that it suggests."""

import pytest

from companion.engine.table.lessons import first_due
from companion.games.township.content import board
from companion.games.township.rules import actions as do
from companion.games.township.screens.lessons import LESSONS
from companion.games.township.screens.table.unit_tile import unit_look
from tests.support.host_and_guests import shown
from tests.support.township import FIENDS, LIGHT, Town, at_mission, in_battle
from tests.support.township_table import at_table, primary_label, taps


def test_the_suggested_board_joins_only_neighbours_and_leaves_no_space_cut_off():
    joined = [*board.lines(), *board.BRIDGES]
    for one, other in joined:
        (x, y), (other_x, other_y) = board.place_in_grid(one), board.place_in_grid(other)
        assert abs(x - other_x) + abs(y - other_y) == 1
    reached = {1}
    for _ in range(20):
        reached |= {position for pair in joined if reached & set(pair) for position in pair}
    assert reached == set(range(1, 21))


def test_the_cards_come_a_few_at_a_time_as_each_is_needed():
    town = Town().give(LIGHT, {(2, 3): 1, (3, 4): 1}).give(FIENDS, {(1, 2): 1})
    read = []

    def cards_after(*actions):
        town.play(*actions)
        before = len(read)
        while due := first_due(LESSONS, town.game, read):
            read.append(due.id)
        return read[before:]

    assert cards_after(do.CorrectKills(player=FIENDS, value=1)) == ["idea", "things", "board"]
    assert cards_after(do.ChooseFirst(player=LIGHT)) == ["units", "placing", "income"]
    assert cards_after(do.RollIncome(faces=(1, 1, 6))) == ["beads", "bead-orders", "missions"]
    assert cards_after(do.StartBattle()) == ["moving", "turning", "attack", "attack-roll"]
    assert cards_after(do.RollSpell(faces=(2,))) == ["spells"]
    assert cards_after(do.ForgoSpell(), do.EndTurn()) == ["battle-goes-on"]
    attack = do.Attack(unit="attacker_1", target="attacker_1", faces=(5, 6))
    assert cards_after(do.RollIncome(faces=(1, 5, 6)), attack) == ["defence"]
    assert cards_after(do.Defend(faces=(9,))) == ["dead"]
    assert cards_after(do.RollIncome(faces=(3, 2, 1)), do.StartBattle()) == []
    assert cards_after(do.RollSpell(faces=(2,))) == ["reviving"]


@pytest.mark.parametrize("beads", [{}, {(1, 1): 3}])
async def test_the_choice_of_a_mission_says_how_long_a_battle_lasts(beads):
    _, ui = await at_table(at_mission(beads))
    assert "until a unit dies, or you both agree to stop" in shown(ui)


@pytest.mark.parametrize(("spell", "is_marked"), [("attack", True), ("defence", False)])
def test_an_attacker_s_tile_marks_only_a_boost_to_its_attack(spell, is_marked):
    boost = do.CastSpell(spell=spell, unit="attacker_1")
    town = in_battle({(2, 3): 1}).play(do.RollSpell(faces=(2,)), boost)
    look = unit_look(town.game, LIGHT, "attacker_1", "×2", [], ("attack",))
    assert (look.mark == "+1") is is_marked


async def test_the_orders_get_a_read_card_s_room_at_the_next_action(with_lessons):
    _, ui = await at_table(in_battle({(2, 4): 2}).play(do.CorrectTurn(value=9)))
    while "Got it" in shown(ui):
        await ui.tap("Got it")
    assert "To do" not in shown(ui)  # only the full panel has this title
    await taps(ui, "1. Move", "Use the controller")
    assert "To do" in shown(ui)


async def test_a_tied_roll_off_says_to_roll_again():
    _, ui = await at_table(Town())
    await taps(ui, 4, 4)
    assert "A tie, so both roll again. Tap what Light rolled." in shown(ui)


async def test_the_last_l4_bead_leaves_done_moving_under_the_finger():
    host, ui = await at_table(in_battle({(2, 4): 1, (1, 1): 1}))
    assert "You may move first." in shown(ui)
    await taps(ui, "1. Move", "Move Cosmic Raider")
    assert primary_label(ui) == "Done moving"
    await ui.tap("Done moving")
    assert host.open_game.state.active == LIGHT
    assert "You may move" not in shown(ui) and "try a spell" not in shown(ui)


async def test_one_device_breaks_off_only_once_both_agree():
    host, ui = await at_table(in_battle({(2, 4): 1}), do.MoveUnit(unit="attacker_1"))
    await ui.tap("Break off")
    assert "this turn ends too" in shown(ui)
    await ui.tap("Fight on")
    assert host.open_game.state.battle
    await taps(ui, "Break off", "We both agree")
    assert (host.open_game.state.battle, host.open_game.state.active) == (None, FIENDS)
    assert not ui.device.dialogs


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ((6, 6, 5, 6), "odd: Light won the gamble. Take up to 6 beads from at most 5 cells."),
        ((5, 2, 5, 8), "even: Light lost the gamble. Take up to 2 beads."),
    ],
)
async def test_the_banner_says_why_the_taker_takes(faces, said):
    _, ui = await at_table(at_mission({(1, 1): 3}, {(2, 2): 3}), do.RollTrade(faces=faces))
    assert said in shown(ui)
