"""The tool that prints the tables of docs/foresight.md."""

from types import SimpleNamespace

from tools.balance import win_rate_cell


def test_a_win_rate_is_flagged_only_if_it_misses_a_rating():
    forecast = SimpleNamespace(win_rate=0.6)
    assert win_rate_cell(forecast, "normal") == "60%"
    assert win_rate_cell(forecast, "hard") == "60% **missed**"
    assert win_rate_cell(forecast, None) == "60%"
