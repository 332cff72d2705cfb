"""An order's words, from the table before and after a change."""

from itertools import pairwise

import pytest

from companion.engine.content.appearance import Appearance
from companion.engine.table.orders import in_words
from companion.engine.table.revising import TableChange
from companion.engine.table.standing import Pile, PlacedMiniature

LOOK = Appearance("flag", "red")


def orc(number=1, unit="unit-1", name="Orc", markers=()):
    """Return a table on which there is one miniature."""
    return {
        f"#{number}": PlacedMiniature(unit, f"{name} #{number}", name, LOOK, str(number), markers)
    }


def orders_after(*tables):
    """Return each order's text and detail, after the table has been each of these in turn."""
    records = {}
    for before, after in pairwise(tables):
        records |= TableChange(before, after).revised(records)
    orders = [in_words(record, tables[-1].get(key)) for key, record in records.items()]
    return [(order.text, order.detail) for order in orders]


@pytest.mark.parametrize(("was", "now"), [(4, 5), (4, 1), (0, 2), (2, 0)])
def test_a_piles_order_says_what_it_comes_to(was, now):
    tables = ({"cell": Pile(count, f"Cell: {count}", LOOK)} for count in (9, was, now))
    assert orders_after(*tables) == [(f"Cell: {now} (was {was})", "")]


def test_a_miniature_that_may_not_be_placed_yet_is_ordered_with_its_markers():
    orders = orders_after({}, orc(), orc(markers=("poisoned",)))
    assert orders == [("Place Orc #1, poisoned", "")]


def test_an_order_lists_every_marker_and_names_those_that_may_be_left_over():
    tables = [
        orc(markers=markers) for markers in (("frozen",), ("slowed",), ("burning", "poisoned"))
    ]
    assert orders_after(*tables) == [
        ("Orc #1 is burning and poisoned", "No longer frozen. No longer slowed")
    ]


@pytest.mark.parametrize(("name", "older"), [("Wolf", "Orc #1"), ("Orc", "the earlier Orc #1")])
def test_a_number_that_passes_to_another_miniature_keeps_one_line(name, older):
    orders = orders_after(orc(), {}, orc(unit="unit-2", name=name))
    assert orders == [(f"Place {name} #1", f"Take off {older} first")]


def test_a_miniature_with_another_number_is_not_ordered_off_the_table():
    assert orders_after(orc(1), orc(5)) == [
        ("No miniature is Orc #1", "It has become Orc #5"),
        ("Place Orc #5", "It was Orc #1"),
    ]
