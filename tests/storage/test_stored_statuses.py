"""Format 1 kept a creep's published and house statuses apart. Such a game opens whole."""

import shutil

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage import lines
from companion.storage.files import FileRecords
from companion.storage.formats import migrations
from companion.storage.formats.creep_statuses import converted_state
from companion.storage.timeline import beginning
from tests.support.browser.drive import ROOT
from tests.support.saved_games import play

FIXTURE = ROOT / "tests" / "fixtures" / "statuses-1"

# The first creep's health and statuses after each step, as the release that wrote them had them.
STEPS = [
    (30, ""),
    (29, "Slow 1, Poison 3, Webbed 3"),
    *[(28, "Stun 1, Slow 1, Poison 3, Burn 3, Acid 2, Netted 1, Webbed 3")] * 4,
    (24, "Stun 1, Slow 1, Poison 2, Burn 2, Acid 2, Netted 1, Webbed 3"),
    (24, "Poison 2, Burn 2, Acid 1, Webbed 2"),
    (23, "Poison 3, Acid 1, Webbed 3"),
    (22, "Stun 1, Poison 3, Burn 3, Acid 2, Netted 1, Webbed 3"),
    (22, "Stun 1, Poison 3, Burn 3, Acid 2, Netted 1, Webbed 5"),
    (18, "Stun 1, Poison 2, Burn 2, Acid 2, Netted 1, Webbed 5"),
    (18, "Stun 1, Poison 1, Burn 2, Acid 2, Netted 1, Webbed 5"),
    (18, "Stun 1, Slow 1, Poison 1, Burn 2, Acid 2, Netted 1, Webbed 5"),
]


async def opened(folder):
    return await (await DataFolder.open(GAMES, FileRecords(folder))).game("statuses")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURE, tmp_path / "data")


def first_creep(open_game):
    creep = open_game.state.units_in_order()[0]
    statuses = [f"{held.kind.name} {held.turns}" for held in creep.statuses_in_order()]
    return creep.health, ", ".join(statuses)


def markers(open_game):
    return sorted(str(marker) for on in open_game.state.markers.values() for marker in on)


async def test_it_undoes_to_its_start_and_redoes_past_its_end(folder):
    open_game = await opened(folder)
    assert markers(open_game) == ["Blessed", "Hexed, 1 turn"]
    for step in reversed(STEPS[1:]):
        assert first_creep(open_game) == step
        await play(open_game, Undo())
    assert not open_game.to_undo
    for step in STEPS:
        assert first_creep(open_game) == step
        await play(open_game, Redo())
    assert first_creep(open_game) == (18, "Poison 1, Burn 2, Acid 1, Webbed 4")


async def test_it_plays_on_and_opens_again(folder):
    open_game = await opened(folder)
    await play(open_game, do.EndEnemyTurn(), do.EndTurn())
    assert first_creep(open_game) == (18 - 1 - 1 - 2, "Burn 1, Acid 1, Webbed 4")
    assert markers(open_game) == ["Blessed"]
    assert (await opened(folder)).state == open_game.state


def states_of(entries):
    timeline = beginning(entries[0])
    yield timeline.state
    for entry in entries[1:]:
        timeline.advance(entry, entries.__getitem__)
        yield timeline.state


def test_converting_each_patch_gives_what_converting_each_whole_state_would():
    checked = 0
    for path in FIXTURE.parent.rglob("*.journal"):
        stored = [lines.decode(line) for line in lines.sound(path.read_bytes())]
        if (stored[0]["game"], stored[0]["format"]) != ("point-buy", 1):
            continue
        migrated = migrations.migrate(stored)
        # The rest of the migration, with the states and patches as they were stored.
        unconverted = [
            new | {field: old[field] for field in ("state", "patch") if field in old}
            for old, new in zip(stored, migrated, strict=True)
        ]
        expected = [converted_state(state) for state in states_of(unconverted)]
        assert list(states_of(migrated)) == expected, path
        checked += 1
    assert checked >= 10
