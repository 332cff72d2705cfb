"""Lists as hobbyists keep them: with remarks, dates, rough counts and columns of their own."""

import pytest

from companion.engine.errors import BadInput
from companion.engine.sheets.results import TakenFor
from companion.exchange import formats
from companion.exchange.rosters import RosterChoices
from companion.games import GAMES
from tests.support.rosters import held


def strictly(source):
    return formats.read(GAMES, "list.txt", source.encode())


def profiles(source):
    """Return the name, price and number of models of each profile."""
    return [row[1:] for row in held(strictly(source).pack)]


def previewed(source, **choices):
    return formats.preview(GAMES, "list.txt", source, RosterChoices(skips_unclear=True, **choices))


def inventory(source):
    """Return the name, number of models and note of each miniature."""
    creeps = previewed(source, is_inventory=True).outcome.pack.creeps
    return [(creep.name, creep.models, creep.note) for creep in creeps.values()]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Imp - rifle x12", ("Imp", 20, 12)),
        ("Imp, rifle x3", ("Imp", 20, 3)),
        ("2x Imp - pistol x3", ("Imp", 25, 2)),
        ("Imp (pistol x3)", ("Imp", 25, None)),
        ("Wolf (grey, x4)", ("Wolf (grey)", 1, 4)),
        ("Wolf [4 models, grey]", ("Wolf [grey]", 1, 4)),
        ("Wolf (grey, 4 pts)", ("Wolf (grey)", 4, None)),
        ("10x Wolf (5 painted, 5 primed)", ("Wolf (5 painted, 5 primed)", 1, 10)),
        ("Wolf - 8 (a bargain)", ("Wolf", 8, None)),
        ("✅ 20x Wolf", ("Wolf", 1, 20)),
        ("2031-02-14: 3 Wolves", ("Wolves", 1, 3)),
        ("Painting log 2031\n14/02/31 - 3x Wolf", ("Wolf", 1, 3)),
    ],
)
def test_a_line_that_can_mean_one_thing_is_read(source, expected):
    assert profiles(source) == [expected]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Ogre - extra health x3", "does not say what there are 3 of"),
        ("Wolf (claws x4)", "has a number among other words"),
        ("~20 Wolves", "gives '~20' for its count"),
        ("10+ Wolves", "gives '10+' for its count"),
        ("5-6 Wolves", "gives '5-6' for its count"),
        ("2x10 Wolves", "gives '2x10' for its count"),
        ("Wolves 2x10", "gives '2x10' for its count"),
    ],
)
def test_a_line_that_can_mean_two_is_refused(source, cause):
    with pytest.raises(BadInput) as refusal:
        strictly(source)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ("6 archers and 2 knights", "2 is taken as part of the name"),
        ("3x 5 Knights", "5 is taken as part of the name"),
        ("Imp (rifle x12)", "one miniature is taken to have 12 of that weapon"),
        ("2x Imp\nUndead\n3x Ghoul", "'Undead' has no count"),
    ],
)
def test_what_may_be_a_misreading_is_pointed_out(source, warning):
    assert warning in "\n".join(strictly(source).warnings)


def test_in_an_inventory_a_remark_becomes_the_note():
    source = "8x Wolves (CR 1) - boss\nOwl x1 (metal)\n2x Ogre, primed\nOrc: 8 (2 broken)"
    assert inventory(source) == [
        ("Wolves", 8, "(CR 1) - boss"),
        ("Owl", 1, "metal"),
        ("Ogre", 2, "primed"),
        ("Orc", 8, "2 broken"),
    ]


def test_a_remark_that_tells_two_miniatures_apart_stays_in_their_names():
    names = [name for name, _, _ in inventory("3x Imp (red)\n4x Imp (blue)\n1x Imp")]
    assert names == ["Imp (red)", "Imp (blue)", "Imp"]


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize(
    ("heading", "cells", "models"),
    [
        ("Number", (20, 5, 1), [20, 5, 1]),
        ("No. of models", (1, 2, 3), [1, 2, 3]),
        ("Number", (1, 2, 3), [None] * 3),
        ("Number", (77156, 3021, 12), [None] * 3),
    ],
)
def test_a_number_column_counts_unless_it_numbers_the_rows(game, heading, cells, models):
    source = "Name,{}\nImp,{}\nOrc,{}\nRat,{}".format(heading, *cells)
    assert [line.models for line in previewed(source, game=game).lines[1:]] == models


@pytest.mark.parametrize(
    "source", ["3x Imp\nOrc\nTotal: 4", "Army,Name,Qty\nPit,Imp,3\nPit,Orc,\nTotal,,4"]
)
def test_a_total_changes_nothing(source):
    assert profiles(source) == [("Imp", 1, 3), ("Orc", 1, None)]


def test_what_a_miniature_cost_in_a_shop_is_no_price():
    assert profiles("Name,Qty,Cost (£)\nImp,3,25") == [("Imp", 1, 3)]


def test_a_long_chain_of_rows_that_name_an_unclear_one_stops_no_other():
    rows = [f"T{number},tower,rifle,T{number + 1}" for number in range(40)]
    source = "\n".join(["Name,Kind,Options,Upgrades", *rows, "T40,tower,riffle,", "Rat,creep,,"])
    result = previewed(source)
    assert [item.name for item in result.outcome.pack.items()] == ["Rat"]
    unclear = [line for line in result.lines if line.taken_for is TakenFor.UNCLEAR]
    assert len(unclear) == 41
    assert unclear[0].cause == "it names 'T1', whose own row is not read"


def test_a_leader_whose_weapons_have_lines_of_their_own_is_counted():
    source = (
        "++ Warband [90pts] ++\n+ Troops +\nRaiders [90pts]\n"
        ". Old Chief\n. . Hook\n. . Net\n. 9x Raider: 9x Hook"
    )
    assert profiles(source) == [("Raiders", 1, 10)]
