"""A name with unusual letters is found when it is typed plainly."""

import pytest

from companion.engine.content.icon_search import find_icons
from companion.engine.content.lending import PlainUnit
from companion.engine.words import fold, for_search
from tests.support.controls import type_in
from tests.support.free_table import begin
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.workshop import HIVE, opened

NAMES = ("Łucznik", "Ødemark", "Ætherwing", "Shas\u2019ui", "Großritter", "Þórður")
TYPED = [
    ("lucznik", "Łucznik"),
    ("odemark", "Ødemark"),
    ("aetherwing", "Ætherwing"),
    ("shas'ui", "Shas\u2019ui"),
    ("shasui", "Shas\u2019ui"),
    ("grossritter", "Großritter"),
    ("thordur", "Þórður"),
    ("ŁUCZ", "Łucznik"),
]


async def assert_each_is_found(ui):
    for typed, name in TYPED:
        await type_in(ui, "Search", typed)
        assert [other for other in NAMES if other in shown(ui)] == [name], typed


async def test_in_the_workshop():
    drone = HIVE.creeps["drone"]
    added = {f"c{number}": drone.replace(name=name) for number, name in enumerate(NAMES)}
    _, _, ui = await opened(HIVE.replace(creeps=HIVE.creeps | added), "/creeps")
    await assert_each_is_found(ui)


async def test_in_play():
    roster = tuple(PlainUnit(name=name) for name in NAMES)
    ui = await (await Table.of(begin(roster=roster).opening)).device()
    await ui.tap("Add units")
    await assert_each_is_found(ui)


def test_among_the_icons():
    assert find_icons("Gøblin")[0] == "goblin-head"


@pytest.mark.parametrize(("name", "plain"), [("Łucznik", "Lucznik"), ("Shas'ui", "Shasui")])
def test_names_that_are_found_alike_are_still_two_names(name, plain):
    assert for_search(name) == for_search(plain)
    assert fold(name) != fold(plain)
