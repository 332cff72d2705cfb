"""Choosing a theme while two screens are open."""

from tests.support.hurried import Table
from tests.support.point_buy import begin


async def test_each_screen_ticks_the_theme_that_it_is_drawn_in():
    table = await Table.of(begin().opening)
    tablet = await table.device()
    phone = await table.device()
    for ui in (tablet, phone):
        await ui.tap("Menu")
    await tablet.tap("Light")
    await phone.tap("Close")
    await phone.tap("Menu")
    assert tablet.find("Light").parent.selected and phone.find("Dark").parent.selected
    assert not phone.find("Light").parent.selected
