"""How evenings grow, and what a result changes in the next."""

import pytest

from companion.defence.campaign.stakes import at_stake, challenge_of, what_changed
from tests.support.heroes import EVENING

SECOND_OF_THREE = EVENING.replace(number=2, out_of=3)


@pytest.mark.parametrize("out_of", range(3, 7))
def test_evenings_grow_from_four_waves_to_six(out_of):
    evenings = [EVENING.replace(number=number, out_of=out_of) for number in range(1, out_of + 1)]
    waves = [challenge_of(evening).waves for evening in evenings]
    assert waves == sorted(waves) and (waves[0], waves[-1]) == (4, 6)


@pytest.mark.parametrize(
    ("difficulty", "after", "challenge", "told", "foretold"),
    [
        ("normal", "victory", ("normal", 6), "has 6 waves instead of 5.", "an extra wave"),
        ("hard", "defeat", ("normal", 5), "is Normal instead of Hard.", "Normal instead of Hard"),
        ("normal", "defeat", ("easy", 5), "is Easy instead of Normal.", "Easy instead of Normal"),
        ("easy", "defeat", ("easy", 4), "has 4 waves instead of 5.", "a wave shorter"),
    ],
)
def test_a_result_changes_what_was_foretold(difficulty, after, challenge, told, foretold):
    evening = SECOND_OF_THREE.replace(difficulty=difficulty, after=after)
    assert challenge_of(evening) == challenge
    assert what_changed(evening).startswith(f"After your {after}")
    assert what_changed(evening).endswith(f"evening 2 {told}")
    assert foretold in at_stake(evening.replace(number=1, after=None))


def test_nothing_comes_before_the_first_evening_or_after_the_last():
    assert what_changed(EVENING.replace(number=1)) == ""
    assert "next" not in at_stake(EVENING.replace(number=4))
