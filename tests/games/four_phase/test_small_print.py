"""Rare runs of real dice, switching dice within a step, corrections and the log."""

from companion.core.events import Paid
from companion.games.four_phase import actions as do
from tests.four_phase import begin, monster, tower


def payments(at):
    return [event.line() for event in at.happened(Paid)]


def test_with_several_players_the_log_says_whose_gold_changed():
    at = begin([tower(price=20)], [monster(gold=1), monster()], players=2)
    at.play(do.Buy(among="towers", profile="b1", player="player-2"))
    assert payments(at) == ["Purchase: −20 gold (Player 2)"]
    assert payments(at.until("combat").wound()) == ["Bounty: +1 gold (Player 2)"]
    assert payments(at.until("building")) == [f"Income: +10 gold (Player {n})" for n in (1, 2)]
    assert payments(begin()) == ["Start: +50 gold"]
