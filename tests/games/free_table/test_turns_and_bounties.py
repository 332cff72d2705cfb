"""When a free table's statuses tick, and how much of a bounty is paid."""

import pytest

from companion.analysis.debrief import debrief
from companion.engine.rules.statuses import Status
from companion.engine.table.signs import sign_for
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from companion.session.open_game import Undo
from tests.support.browser.drive import PHONE
from tests.support.forms import taps
from tests.support.free_table import HEX, OGRE, POISON, begin, lines, values
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.saved_games import play, undo_label

STUN = Status(name="Stun", turns=1)
GIANT = OGRE.replace(name="Giant", health=1, bounty=12)
ROOM_FOR_SIX = (Counter(name="Gold", start=4, most=10, bounties=True),)


def poisoned(template="tower-defence"):
    return begin(template, OGRE).play(do.SetStatus(units=("u1",), status=POISON))


def ogre(game):
    """Return the Ogre's health, and the turns left of each of its statuses."""
    unit = game.unit("u1")
    return unit.health, [status.turns for status in unit.statuses]


async def test_raising_the_turn_on_a_tablet_ends_it():
    table = await Table.of(poisoned("skirmish").play(do.NextPhase()).opening)
    await taps(await table.device(), "Turn 1|One more|Set to 2")
    assert (table.game.when, ogre(table.game)) == ("Turn 2, Move", (4, [2]))
    await play(table.open_game, Undo())
    assert (table.game.when, ogre(table.game)) == ("Turn 1, Shoot", (5, [3]))


async def test_one_more_on_a_phones_number_pad_ends_the_turn_too():
    table = await Table.of(poisoned().opening)
    await taps(await table.device(size=PHONE), "Turn|One more|Set to 2")
    assert ogre(table.game) == (4, [2])


def test_a_turn_that_is_taken_back_and_raised_again_ticks_once():
    at = poisoned().play(*(do.SetTurn(value=turn) for turn in (2, 1, 2)))
    assert ogre(at.game) == (4, [2])
    assert ogre(at.play(do.SetTurn(value=1), do.SetTurn(value=3)).game) == (3, [1])
    assert ogre(at.play(do.SetTurn(value=1), do.NextPhase()).game) == (2, [])


@pytest.mark.parametrize("turns", [1, 2, 3, 6])
def test_a_leap_of_several_turns_is_the_same_as_ending_each(turns):
    statuses = (POISON, HEX, STUN.replace(turns=2), Status(name="Rot", damage=2))
    given = [do.SetStatus(units=("u1",), status=status) for status in statuses]
    sturdy = OGRE.replace(health=12)
    leapt = begin("tower-defence", sturdy).play(*given, do.SetTurn(value=1 + turns))
    ended = begin("tower-defence", sturdy).play(*given)
    for _ in range(turns):
        ended.play(do.NextPhase())
    assert leapt.game == ended.game


@pytest.mark.parametrize(
    ("phases", "given_in", "last_turn"),
    [((), 0, 2), (("Play",), 0, 2), ("ABC", 2, 2), ("ABC", 1, 2), ("ABC", 0, 1)],
)
def test_a_stun_lasts_through_a_whole_turn(phases, given_in, last_turn):
    at = begin("tower-defence", OGRE, phases=tuple(phases)).play(*[do.NextPhase()] * given_in)
    at.play(do.SetStatus(units=("u1",), status=STUN))
    while at.game.turn <= last_turn:
        assert at.game.unit("u1").statuses == (STUN,)
        at.play(do.NextPhase())
    assert at.game.unit("u1").statuses == ()


async def test_a_stun_given_in_the_last_phase_costs_the_next_turn():
    table = await Table.of(begin("skirmish", OGRE).play(do.NextPhase(), do.NextPhase()).opening)
    ui = await table.device()
    await taps(ui, "Ogre #1|Stun")
    assert ui.name(ui.find("End turn 1")) == "End turn 1"
    await taps(ui, "Ogre #1|More")
    assert "It counts down from the next turn." in shown(ui)
    await taps(ui, "Close|End turn 1|Next: Shoot|Next: Fight")
    assert ogre(table.game) == (5, [1])
    await ui.tap("End turn 2, apply statuses")
    assert ogre(table.game) == (5, [])


async def test_correcting_a_countdown_does_not_make_it_wait_another_turn():
    at = begin("tower-defence", OGRE).play(do.SetStatus(units=("u1",), status=STUN), do.NextPhase())
    table = await Table.of(at.opening)
    await taps(await table.device(), "Ogre #1|More|Raise turns of Stun|Close|End turn 2")
    assert ogre(table.game) == (5, [1])


async def test_a_bounty_is_shown_logged_and_totalled_as_what_fits():
    table = await Table.of(begin("tower-defence", GIANT, counters=ROOM_FOR_SIX).opening)
    await taps(await table.device(), "Lower health of #1|Remove #1, +6 of 12 gold")
    assert values(table.game) == {"gold": 10}
    assert undo_label(table.open_game) == "Remove Giant #1, +6 gold"
    removed = table.open_game.to_undo.events[0]
    assert removed.line() == "Giant #1 is removed, +6 gold; 6 of its bounty did not fit"
    assert removed.sign().text == "Giant #1, +6 gold"
    story = await debrief(table.open_game.definition, table.open_game.journal)
    assert story.listings[0].rows == [["Giant", 1, 6]]


async def test_the_bounty_on_offer_follows_the_room_in_its_counter():
    table = await Table.of(begin("tower-defence", GIANT, counters=ROOM_FOR_SIX).opening)
    ui = await table.device()
    await taps(ui, "Lower health of #1|Lower gold")
    assert ui.find("Remove #1, +7 of 12 gold")
    await taps(ui, "Giant #1|Remove")
    await play(table.open_game, do.StepCounter(key="gold", by=5))
    await ui.tap("+2 of 12 gold")
    assert values(table.game) == {"gold": 10}


def test_several_bounties_fill_the_room_in_the_order_of_their_numbers():
    at = begin("tower-defence", *[OGRE.replace(bounty=4)] * 3, counters=ROOM_FOR_SIX)
    assert lines(at.play(do.Remove(units=("u3", "u1", "u2"), paid_to="gold"))) == [
        "Ogre #1 is removed, +4 gold",
        "Ogre #2 is removed, +2 gold; 2 of its bounty did not fit",
        "Ogre #3 is removed; 4 of its bounty did not fit",
        "Gold: 4 to 10",
    ]
    assert sign_for(at.events).text == "3 units removed, +6 gold"
