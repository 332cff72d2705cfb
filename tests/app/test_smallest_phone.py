"""Words stay whole on a screen of 320 by 568, with the largest text."""

import textwrap

import pytest

from companion.ui.widgets import fitting
from tests.support import four_phase, point_buy
from tests.support.every_game import opening
from tests.support.host_and_guests import part
from tests.support.hurried import Table
from tests.support.sheet import hit

SMALLEST = (320, 568)


@pytest.fixture
def overflowing(monkeypatch):
    """Return a list that gains every text which is too long for its box at the size it is given."""
    too_long = []
    size_for_box = fitting.size_for_box

    def watched(words, width, height, largest, letter=fitting.PLAIN_LETTER):
        size = size_for_box(words, width, height, largest, letter)
        lines = textwrap.wrap(words, int(width / (size * letter)), break_long_words=False)
        too_wide = any(len(line) * size * letter > width for line in lines)
        if too_wide or len(lines) * size * fitting.LINE_HEIGHT > height:
            too_long.append(words)
        return size

    monkeypatch.setattr(fitting, "size_for_box", watched)
    return too_long


async def with_largest_text(first_position):
    table = await Table.of(first_position)
    await table.data_folder.settings.change("text_size", "largest")
    return table


@pytest.mark.parametrize("game", ["point-buy", "four-phase", "township", "free-table"])
async def test_the_banner_and_the_counters_names_fit(game, overflowing):
    table = await with_largest_text(opening(game))
    ui = await table.device(size=SMALLEST)
    for _ in range(8):
        await ui.click(part(ui, "primary"))
    assert not overflowing


async def test_the_longest_prompts_fit(overflowing):
    at_a_trap = four_phase.fight([four_phase.trap(once=True)], [four_phase.monster()], "movement")
    await (await with_largest_text(at_a_trap.opening)).device(size=SMALLEST)
    blast = point_buy.fight(["aoe=2"], ["stun-ranged", "explode"], phase="enemy")
    ui = await (await with_largest_text(blast.opening)).device(size=SMALLEST)
    await hit(ui, "A", 2)
    await ui.tap("Blast hits")
    assert ui.find("Explosion catches") and not overflowing
