"""The start of a game, income and the abacus."""

import pytest

from companion.engine.errors import Refused, WrongPhase
from companion.games.township.content.factions import FIGHTERS, figure
from companion.games.township.rules import actions as do
from companion.games.township.rules.ruleset import next_die
from tests.support.township import FIENDS, LIGHT, PACK, Town, at_income, in_battle


def test_the_published_units():
    def roster(key):
        faction = PACK.factions[key]
        units = [faction.unit(role) for role in FIGHTERS]
        fighters = [(unit.name, figure(unit.attack), figure(unit.defence)) for unit in units]
        return fighters, faction.spellcaster.name

    assert roster("fiends") == (
        [
            ("Ghostblade", "2", "0.5"),
            ("Doombringer", "1.5", "1"),
            ("Indomitable Warder", "0.5", "2"),
            ("Ironheart Bastion", "1", "1.5"),
        ],
        "Shadow Weaver",
    )
    assert roster("light") == (
        [
            ("Celestial Reaver", "2", "0.5"),
            ("Cosmic Raider", "1.5", "1"),
            ("Guardian Shieldmaiden", "0.5", "2"),
            ("Stalwart Sentinel", "1", "1.5"),
        ],
        "Mystic Adept",
    )


def test_the_abacuses_start_empty_with_ten_beads_a_row():
    town = Town()
    assert town.cells(LIGHT) == town.cells(FIENDS) == {}
    assert [town.game.side.abacus.free(row) for row in range(1, 11)] == [10] * 10


@pytest.mark.parametrize(
    ("faces", "first"), [((5, 2), LIGHT), ((2, 5), FIENDS), ((3, 3, 6, 6, 1, 2), FIENDS)]
)
def test_the_higher_die_starts_and_a_tie_is_rolled_again(faces, first):
    town = Town().play(do.RollOff(faces=faces))
    assert (town.game.active, town.game.turn, town.game.phase) == (first, 1, "income")
    assert "alternately" in town.orders[0]


@pytest.mark.parametrize(
    ("faces", "cells"),
    [
        ((1, 1, 1), {(1, 1): 1}),
        ((4, 7, 6), {(7, 4): 6}),
        ((5, 6, 2, 3, 4), {(3, 2): 4}),
        ((3, 0, 2), {(10, 3): 2}),
        ((3, 10, 2), {(10, 3): 2}),
    ],
)
def test_income_is_a_category_a_row_and_a_number(faces, cells):
    town = at_income().play(do.RollIncome(faces=faces))
    assert (town.cells(LIGHT), town.cells(FIENDS), town.game.phase) == (cells, {}, "mission")


def test_the_app_says_which_beads_to_slide():
    assert at_income().play(do.RollIncome(faces=(2, 4, 3))).orders == [
        "Light, row 4 green, L2: 3 beads (was 0)"
    ]


@pytest.mark.parametrize(("size", "gained"), [(10, 2), (11, 3), (8, 0), ("unlimited", 6)])
def test_what_does_not_fit_is_lost_and_the_app_says_so(size, gained):
    town = at_income({(1, 2): 5, (1, 4): 3}, row_beads=size).play(do.RollIncome(faces=(1, 1, 6)))
    assert town.cells(LIGHT).get((1, 1), 0) == gained
    lost = [order for order in town.orders if "lost" in order]
    if gained < 6:
        assert lost == [f"Light: {6 - gained} beads lost, row 1 is full"]
    else:
        assert lost == []


def test_starting_income_alternates_with_real_dice():
    town = Town(starting_rolls=2)
    town.play(*(do.RollStartingIncome(faces=(1, row, row)) for row in (1, 2, 3, 4)))
    assert town.cells(LIGHT) == {(1, 1): 1, (3, 1): 3}
    assert town.cells(FIENDS) == {(2, 1): 2, (4, 1): 4}
    assert town.game.phase == "roll-off"


def test_the_app_makes_all_starting_rolls_at_once():
    town = Town(starting_rolls=7).play(do.RollStartingIncome())
    for name in ("Light", "Fiends"):
        assert sum(line.startswith(f"Income for {name}") for line in town.lines) == 7


def test_income_comes_first_and_once_in_a_battle_too():
    for mission in (do.RollTrade(), do.RollTargets(), do.StartBattle()):
        with pytest.raises(WrongPhase):
            at_income().play(mission)
    town = in_battle().play(do.EndTurn(), do.RollIncome(faces=(2, 2, 2)))
    assert (town.cells(FIENDS), town.game.phase) == ({(2, 2): 2}, "battle")
    for again in (do.RollIncome(), do.RollTrade(), do.RollTargets()):
        with pytest.raises(WrongPhase):
            town.play(again)


def test_real_dice_are_asked_for_one_at_a_time():
    game = at_income().game
    faces = (5, 1, 9, 4)
    asked = [next_die(game, do.RollIncome(faces=faces[:n])) for n in range(5)]
    assert [die.sides for die in asked[:-1]] == [6, 6, 10, 6]
    assert asked[-1] is None
    assert "again: there is no L5" in asked[1].purpose


@pytest.mark.parametrize(
    ("faces", "why"),
    [((7,), "d6 cannot show 7"), ((1, 11), "d10 cannot show 11"), ((1, 1, 1, 1), "more dice")],
)
def test_impossible_dice_are_refused(faces, why):
    with pytest.raises(Refused, match=why):
        at_income().play(do.RollIncome(faces=faces))


def test_released_beads_are_free_again():
    town = at_income({(2, 3): 10}).play(do.Release(player=LIGHT, row=2, category=3, count=4))
    assert town.game.side.abacus.free(2) == 4
    with pytest.raises(Refused, match="holds 6 beads"):
        town.play(do.Release(player=LIGHT, row=2, category=3, count=7))


def test_a_cell_is_corrected_within_its_row():
    town = at_income({(2, 3): 6})
    cell = {"player": LIGHT, "row": 2, "category": 1}
    assert town.play(do.CorrectCell(**cell, value=4)).cells(LIGHT) == {(2, 1): 4, (2, 3): 6}
    with pytest.raises(Refused, match="from 0 to 4"):
        town.play(do.CorrectCell(**cell, value=5))


def test_instructions_use_the_players_own_colours():
    town = at_income().play(do.ColourRow(row=4, colour="black"), do.RollIncome(faces=(1, 4, 2)))
    assert town.orders == ["Light, row 4 black, L1: 2 beads (was 0)"]
