"""What the Free table shows of each count, status and unit tells it from the others."""

import flet as ft
import pytest

from companion.engine.rules.statuses import Status
from companion.engine.words import shortened
from companion.games.four_phase.content.scenario import Pack as FourPhasePack
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from companion.games.free_table.screens.counters import heading
from companion.games.free_table.screens.statuses import name_on_a_key, status_tag
from tests.support import four_phase
from tests.support.browser.drive import PHONE
from tests.support.controls import controls
from tests.support.forms import taps
from tests.support.free_table import OGRE, begin, values
from tests.support.headless import words
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table
from tests.support.workshop import HIVE

EACH = (Counter(name="Victory points", each=True), Counter(name="Victory tokens", each=True))


@pytest.mark.parametrize("letters", range(3, 8))
@pytest.mark.parametrize(
    "names",
    [
        ("Player 1", "Player 2", "Player 11"),
        ("Curse", "Cursed", "Curse I", "Curse II"),
        ("Long red wound", "Long blue wound", "Long wound"),
    ],
)
def test_shortened_names_differ(names, letters):
    assert len(set(shortened(names, letters).values())) == len(names)


@pytest.mark.parametrize("letters", [8, 12, 16, 30])
@pytest.mark.parametrize("players", [("Red", "Blue"), ("Player 1", "Player 2")])
def test_no_two_counts_have_the_same_heading(players, letters):
    game = begin("blank", players=players, counters=EACH).game
    headings = {heading(game, count, letters) for count in game.counts}
    assert len(headings) == 4
    assert max(map(len, headings)) <= letters


async def test_a_narrow_tile_names_the_player_and_the_counter():
    counters = (Counter(name="Gold", each=True), Counter(name="Life", each=True))
    at = begin("blank", players=("Red", "Blue"), counters=counters, units=True)
    ui = await (await Table.of(at.opening)).device("p1", size=(320, 568))
    assert {"Red Gold", "Red Life"} <= set(words(ui.page.controls[0]))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("One less", -12),
        ("Delete a digit", -1),
        ("5", 5),
        ("5|Change the sign", -5),
        ("Change the sign", 11),
        ("Change the sign|Change the sign|1|7", -17),
    ],
)
async def test_the_pad_of_a_counter_below_0(keys, expected):
    morale = Counter(name="Morale", start=-11, least=-20)
    table = await Table.of(begin("blank", counters=(morale,)).opening)
    await taps(await table.device(), f"Set morale|{keys}|Set to {expected}")
    assert values(table.game) == {"morale": expected}


async def test_a_pad_that_stops_at_0_has_no_sign():
    table = await Table.of(begin("blank", counters=(Counter(name="Morale"),)).opening)
    ui = await table.device()
    await taps(ui, "Set morale|One less")
    assert "Set to 0" in shown(ui) and "Change the sign" not in shown(ui)


@pytest.mark.parametrize("turns", [0, 2])
async def test_two_statuses_with_one_picture_look_different(turns):
    first, second = (Status(name=name, turns=turns) for name in ("Curse I", "Curse II"))
    at = begin("tower-defence", OGRE, statuses=(first, second))
    assert status_tag(at.game, first).short != status_tag(at.game, second).short
    ui = await (await Table.of(at.opening)).device(size=PHONE)
    await ui.click(part(ui, "creep-1"))
    first_key, second_key = (
        [text.value for text in controls(ui.find(status.name), ft.Text)]
        for status in (first, second)
    )
    assert first_key != second_key


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Knock-down", "Knock-down"),
        ("On high alert", "On high alert"),
        ("Overwatching", "Overwatch"),
    ],
)
def test_no_word_on_a_status_key_is_broken_across_lines(name, label):
    assert name_on_a_key(begin().game, Status(name=name), letters_a_line=9) == label


def test_a_borrowed_profile_brings_its_note():
    drone = HIVE.creeps["drone"].replace(note="Burrows")
    assert dict(HIVE.replace(creeps={"drone": drone}).plain_units())["drone"].note == "Burrows"
    pack = FourPhasePack(name="Mine", monsters={"m": four_phase.monster(note="Flies")})
    assert dict(pack.plain_units())["m"].note == "Flies"


async def test_a_units_note_is_kept_and_shown():
    at = begin().play(do.AddUnits(units=(OGRE.replace(note="Regrows a wound each turn"),)))
    table = await Table.of(at.opening)
    await table.restart()
    ui = await table.device()
    await ui.hold(part(ui, "creep-1"))
    assert "Regrows a wound each turn" in shown(ui)
