"""Resource gathering and positioning."""

from decimal import Decimal
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import CannotAfford, Refused, WrongPhase
from companion.games.township.content.factions import ROLES
from companion.games.township.rules import actions as do
from companion.games.township.rules import calculations
from companion.games.township.rules.state import Reward, Take
from tests.support.township import FIENDS, LIGHT, at_mission, beads

ROLLS = list(product(range(1, 9), repeat=4))
RICH = {(row, 1): 2 for row in range(1, 11)}
EXAMPLE = do.RollTrade(faces=(6, 6, 5, 6))  # the proposer takes 6 beads, from at most 5 cells


@pytest.mark.parametrize(("halves", "to_proposer"), [("up", 2128), ("down", 2087)])
def test_all_4096_trade_rolls(halves, to_proposer):
    wins = 0
    tie_break = -1 if halves == "up" else 1
    for a, b, c, d in ROLLS:
        # The nearest whole number by search, in decimals, with the tie broken as the switch says.
        value = Decimal(a + b - c) / d
        nearest = min(range(-7, 17), key=lambda n: (abs(value - n), tie_break * n))
        deal = calculations.deal((a, b, c, d), halves)
        assert deal.rounded == nearest
        if nearest % 2 == 1:
            assert (deal.to_proposer, deal.beads, deal.cells) == (True, a, c)
            wins += 1
        else:
            assert (deal.to_proposer, deal.beads, deal.cells) == (False, b, d)
    assert wins == to_proposer


@pytest.mark.parametrize(
    ("digits", "halves", "working", "take"),
    [
        ("6656", "up", "(6 + 6 − 5) / 6 = 7/6, rounded to 1: odd", (LIGHT, 6, 5)),
        ("6154", "up", "(6 + 1 − 5) / 4 = 0.5, rounded to 1: odd", (LIGHT, 6, 5)),
        ("6154", "down", "(6 + 1 − 5) / 4 = 0.5, rounded to 0: even", (FIENDS, 1, 4)),
        ("1231", "up", "(1 + 2 − 3) / 1 = 0: even", (FIENDS, 2, 1)),
        ("1182", "up", "(1 + 1 − 8) / 2 = −3: odd", (LIGHT, 1, 8)),
        ("1132", "up", "(1 + 1 − 3) / 2 = −0.5, rounded to 0: even", (FIENDS, 1, 2)),
    ],
)
def test_who_takes_what(digits, halves, working, take):
    town = at_mission(RICH, RICH, halves=halves).play(do.RollTrade(faces=tuple(map(int, digits))))
    taker, most_beads, most_cells = take
    assert town.game.question == Take(player=taker, beads=most_beads, cells=most_cells)
    assert town.lines[-1].startswith(working + ".")


def test_beads_keep_their_cells_and_the_mission_lasts_one_turn():
    town = at_mission({(2, 1): 1}, {(2, 1): 4, (9, 4): 3}).play(EXAMPLE)
    town.play(do.TakeBeads(beads=beads({(2, 1): 4, (9, 4): 2})))
    assert (town.cells(LIGHT), town.cells(FIENDS)) == ({(2, 1): 5, (9, 4): 2}, {(9, 4): 1})
    assert (town.game.active, town.game.turn, town.game.phase) == (FIENDS, 2, "income")


def test_the_turn_passes_as_usual_when_the_opponent_takes():
    town = at_mission(RICH).play(do.RollTrade(faces=(1, 2, 3, 1)))
    town.play(do.TakeBeads(beads=beads({(5, 1): 2})))
    assert (town.cells(FIENDS), town.game.active) == ({(5, 1): 2}, FIENDS)


@pytest.mark.parametrize(
    ("take", "why"),
    [
        ({(row, 1): 1 for row in range(2, 8)}, "at most 5 cells"),
        ({(2, 1): 2, (3, 1): 2, (4, 1): 2, (5, 1): 1}, "more than the 6 beads"),
        ({(2, 1): 3}, "holds 2 beads"),
        ({(1, 1): 2}, "has 1 free bead"),
        ({(2, 1): -1}, "no negative"),
        ({(11, 1): 1}, "rows 1 to 10"),
    ],
)
def test_a_take_keeps_to_its_limits(take, why):
    town = at_mission({(1, 3): 9}, RICH).play(EXAMPLE)
    with pytest.raises(Refused, match=why):
        town.play(do.TakeBeads(beads=beads(take)))


def test_a_taker_may_release_beads_to_make_room():
    town = at_mission({(1, 3): 10}, {(1, 1): 2}).play(EXAMPLE)
    assert calculations.proposal(town.game, town.game.question) == ()
    town.play(do.Release(player=LIGHT, row=1, category=3, count=2))
    assert calculations.proposal(town.game, town.game.question) == beads({(1, 1): 2})


def test_with_nothing_to_take_nothing_is_asked():
    town = at_mission(RICH).play(EXAMPLE)
    assert (town.game.question, town.game.active) == (None, FIENDS)
    assert "Light took nothing" in town.lines


def beads_in_row(counts, row):
    return sum(count for (cell_row, _), count in counts.items() if cell_row == row)


def fits_an_abacus(counts):
    return all(beads_in_row(counts, row) <= 10 for row in (1, 2, 3))


def abacuses(most):
    """Return a strategy for up to six cells in the first three rows, of at most so many beads."""
    cells = st.tuples(st.integers(1, 3), st.integers(1, 4))
    counts = st.dictionaries(cells, st.integers(1, most), min_size=1, max_size=6)
    return counts.filter(fits_an_abacus)


@settings(max_examples=60)
@given(abacuses(most=8), abacuses(most=5), st.sampled_from(ROLLS))
def test_the_proposal_is_the_largest_take_and_no_bead_is_made_or_lost(light, fiends, digits):
    town = at_mission(light, fiends).play(do.RollTrade(faces=digits))
    question = town.game.question
    own, giver = (light, fiends) if question.player == LIGHT else (fiends, light)

    def most_from(chosen):
        offered = {cell: giver[cell] for cell in chosen}
        fitting = 0
        for row in (1, 2, 3):
            room = 10 - beads_in_row(own, row)
            fitting += min(beads_in_row(offered, row), room)
        return min(question.beads, fitting)

    choices = combinations(giver, min(question.cells, len(giver)))
    best = max(most_from(chosen) for chosen in choices)
    proposal = calculations.proposal(town.game, question)
    assert sum(entry.count for entry in proposal) == best
    town.play(do.TakeBeads(beads=proposal))
    for cell in product(range(1, 11), range(1, 5)):
        after = town.cells(LIGHT).get(cell, 0) + town.cells(FIENDS).get(cell, 0)
        assert after == light.get(cell, 0) + fiends.get(cell, 0)


TARGETS = do.RollTargets(faces=(20, 3, 7, 14))


@pytest.mark.parametrize(
    ("duplicates", "faces", "targets"),
    [("roll-again", (7, 7, 3, 3, 20, 1), (1, 3, 7, 20)), ("stand", (7, 7, 3, 20), (3, 7, 20))],
)
def test_a_duplicate_target(duplicates, faces, targets):
    town = at_mission(duplicates=duplicates).play(do.RollTargets(faces=faces))
    assert town.game.positioning.targets == targets


def test_with_three_units_alive_three_targets_are_rolled():
    dead = [(LIGHT, role) for role in ROLES[:4]] + [(FIENDS, role) for role in ROLES[:3]]
    town = at_mission().play(
        *(do.CorrectLife(player=player, unit=unit, alive=False) for player, unit in dead)
    )
    assert town.play(do.RollTargets(faces=(1, 2, 3))).game.positioning.targets == (1, 2, 3)


@pytest.mark.parametrize("mix", [("step", "leaf", "controller"), ("controller",) * 3])
def test_three_free_actions_in_any_mix(mix):
    town = at_mission({(1, 4): 3}).play(
        TARGETS, *(do.SpendAction(manoeuvre=manoeuvre) for manoeuvre in mix)
    )
    assert town.cells(LIGHT) == {(1, 4): 3}
    with pytest.raises(Refused, match="All three"):
        town.play(do.SpendAction(manoeuvre="step"))


def test_paid_actions_cost_one_l4_each():
    step = do.SpendAction(manoeuvre="step")
    town = at_mission({(1, 4): 1, (6, 4): 1}, positioning="paid").play(TARGETS, step.replace(row=6))
    assert town.cells(LIGHT) == {(1, 4): 1}
    with pytest.raises(CannotAfford):
        town.play(step, step)


def test_success_earns_a_d6_of_beads_placed_freely():
    town = at_mission().play(TARGETS, do.ReportSuccess(faces=(4,)))
    assert town.game.question == Reward(player=LIGHT, beads=4)
    with pytest.raises(Refused, match="more than the 4"):
        town.play(do.PlaceReward(beads=beads({(1, 1): 5})))
    placed = {(1, 1): 1, (4, 2): 1, (7, 3): 1, (10, 4): 1}
    town.play(do.PlaceReward(beads=beads(placed)))
    assert (town.cells(LIGHT), town.game.active, town.game.positioning) == (placed, FIENDS, None)


def test_a_reward_that_is_not_placed_is_said_to_be_lost():
    town = at_mission(row_beads=1).play(TARGETS, do.ReportSuccess(faces=(3,)))
    with pytest.raises(Refused, match="1 free bead"):
        town.play(do.PlaceReward(beads=beads({(1, 1): 1, (1, 2): 1})))
    town.play(do.PlaceReward(beads=beads({(1, 1): 1})))
    assert "Light: 2 beads lost, not placed" in town.lines


def test_failure_costs_nothing_but_the_turn():
    town = at_mission(RICH).play(TARGETS, do.ReportFailure())
    assert (town.cells(LIGHT), town.game.active) == (RICH, FIENDS)
    with pytest.raises(WrongPhase):
        town.play(do.ReportSuccess())


def test_positions_are_notes_that_no_rule_reads():
    town = at_mission().play(
        do.NotePosition(player=LIGHT, unit="attacker_1", position=5),
        do.NotePosition(player=FIENDS, unit="spellcaster", position=5),
    )
    assert [town.game.sides[player].positions for player in (LIGHT, FIENDS)] == [
        {},
        {"spellcaster": 5},
    ]
    assert town.play(TARGETS, do.ReportSuccess(faces=(1,))).game.question.beads == 1
