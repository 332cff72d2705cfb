"""The tool that prints the tables of docs/foresight.md."""

from collections import Counter
from types import SimpleNamespace

from tools.balance import boxes, target_cells, win_rate_cell


def test_a_win_rate_is_flagged_only_if_it_misses_a_rating():
    forecast = SimpleNamespace(win_rate=0.6)
    assert win_rate_cell(forecast, "normal") == "60%"
    assert win_rate_cell(forecast, "hard") == "60% **missed**"
    assert win_rate_cell(forecast, None) == "60%"


def test_each_target_is_flagged_when_it_is_missed():
    pack = SimpleNamespace(game="point-buy")
    six_waves = SimpleNamespace(last_wave=6)

    def cells(late_defeats, late_lives_lost, lone_turns, turns):
        forecast = SimpleNamespace(
            win_rate=0.6,
            late_defeats=late_defeats,
            late_lives_lost=late_lives_lost,
            lone_turns=lone_turns,
            turns=SimpleNamespace(mean=turns),
        )
        return target_cells(pack, six_waves, forecast, "normal")[1:]

    assert cells(0.7, 0.5, 0.25, 45) == ["70%", "50%", "25%", "45"]
    assert all("**missed**" in cell for cell in cells(0.69, 0.49, 0.26, 46))


def test_the_made_up_boxes_cover_each_defence_on_three_tables():
    asked = Counter((pack.game, wish.table) for _, pack, wish in boxes(seed=7))
    assert sorted(asked.values()) == [2] * 6
