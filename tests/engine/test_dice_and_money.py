from collections import Counter
from fractions import Fraction

import pytest

from companion.defence.purses import Paid
from companion.engine.rules.dice import Dice, Roller
from companion.engine.rules.play import BasePlay
from companion.engine.rules.state import GameState


@pytest.mark.parametrize(("sides", "chi_squared_999"), [(6, 20.52), (12, 31.26)])
def test_dice_are_fair(sides, chi_squared_999):
    roller = Roller(7)
    faces = Counter(roller.roll("combat", sides) for _ in range(1000 * sides))
    assert set(faces) == set(range(1, sides + 1))
    assert sum((n - 1000) ** 2 / 1000 for n in faces.values()) < chi_squared_999


def test_a_stream_resumes_from_rest_whatever_other_streams_do():
    straight, game = Roller(3), GameState(dice=Dice(seed=3, thrown={}), app_dice=True)
    for turn in range(20):
        play = BasePlay(game)
        play.face("waves", 6)
        for _ in range(2):
            assert play.face("combat", 6) == straight.roll("combat", 6)
        assert game.dice.thrown == ({"waves": turn, "combat": 2 * turn} if turn else {})
        game = play.outcome("Roll").state


@pytest.mark.parametrize(
    ("amount", "stored"), [(3, 3), (Fraction(7, 2), "7/2"), (Fraction(4, 2), 2)]
)
def test_money_is_stored_exactly(amount, stored):
    paid = Paid(purse="p", amount=amount, reason="bounty", unit="point").model_dump(mode="json")
    assert paid["amount"] == stored
    assert Paid.model_validate(paid).amount == amount
