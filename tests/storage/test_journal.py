"""Failed writes, damage and snapshots."""

import asyncio

import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage import journal, lines
from companion.storage.errors import NewerFormat, SaveFailed, Unreadable
from companion.storage.formats import migrations
from tests.support.flaky_records import FlakyRecords
from tests.support.point_buy import begin
from tests.support.saved_games import play, start


def points(value):
    return do.CorrectCounter(counter="points", value=value)


def purse(open_game):
    return open_game.state.purses["purse-1"]


async def game_of(actions):
    """Return the records, a game whose points went 1, 2, 3 and so on, and its record's name."""
    records = FlakyRecords()
    open_game = await start(await DataFolder.open(GAMES, records), begin())
    await play(open_game, *map(points, range(1, actions + 1)))
    return records, open_game, journal.record_name(open_game.id)


async def reopen(records, open_game):
    return await (await DataFolder.open(GAMES, records)).game(open_game.id)


@pytest.mark.parametrize("written", [0, 0.5, 1])
@pytest.mark.parametrize("failures", [1, 2, 5])
@pytest.mark.parametrize("action", [points(99), Undo()])
async def test_a_failed_write_changes_nothing_and_play_goes_on(written, failures, action):
    records, open_game, _ = await game_of(3)
    shown = []
    open_game.listeners.add(lambda: shown.append(purse(open_game)))
    records.failures = failures
    records.written_before_failing = written
    while records.failures > 0:
        with pytest.raises(SaveFailed, match="No space left"):
            await play(open_game, action)
    assert (purse(open_game), shown) == (3, [])
    await play(open_game, points(4))
    again = await reopen(records, open_game)
    assert (purse(again), len(list(again.history())), again.journal.notice) == (4, 5, "")


async def test_an_action_is_stored_before_any_device_hears_of_it():
    records, open_game, name = await game_of(0)
    stored = []
    open_game.listeners.add(lambda: stored.append(records.contents[name].count(b"\n")))
    await play(open_game, points(1), Undo())
    assert stored == [2, 3]


async def test_a_device_that_leaves_mid_write_does_not_split_memory_from_disk():
    records, open_game, _ = await game_of(0)
    tap = asyncio.create_task(play(open_game, points(1)))
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    tap.cancel()
    await play(open_game, points(2), Undo())
    assert purse(open_game) == purse(await reopen(records, open_game)) == 1


async def test_a_last_line_torn_at_any_byte_is_set_aside():
    records, open_game, name = await game_of(3)
    whole = dict(records.contents)
    for lost in range(1, len(whole[name].splitlines()[-1]) + 1, 7):
        records.contents = {**whole, name: whole[name][:-lost]}
        again = await reopen(records, open_game)
        assert (purse(again), again.journal.notice) == (3 if lost == 1 else 2, "")
        await play(again, points(9))
        assert purse(await reopen(records, open_game)) == 9
        assert whole[name][:-lost] in records.contents.values()


DAMAGE = {
    "a changed byte": lambda rows: [*rows[:3], rows[3].replace(b"points", b"paints"), *rows[4:]],
    "a missing line": lambda rows: rows[:3] + rows[4:],
    "a doubled line": lambda rows: rows[:3] + rows[2:],
    "zeros": lambda rows: [*rows[:3], b"\0" * 50, *rows[4:]],
    "nonsense with a good checksum": lambda rows: [
        *rows[:3],
        lines.encode({"seq": 3, "type": "do"}),
    ],
}


@pytest.mark.parametrize("damage", DAMAGE)
async def test_damage_is_reported_the_file_is_kept_and_play_goes_on(damage):
    records, open_game, name = await game_of(5)
    rows = records.contents[name].splitlines(keepends=True)
    damaged = b"".join(DAMAGE[damage](rows))
    records.contents[name] = damaged
    again = await reopen(records, open_game)
    assert purse(again) == 2
    assert "damaged at line 4" in again.journal.notice
    await play(again, points(9))
    assert purse(await reopen(records, open_game)) == 9
    assert damaged in records.contents.values()


@pytest.mark.parametrize("outside", ["moved", "older", "longer"])
async def test_a_file_changed_during_play_loses_no_action(outside):
    records, open_game, name = await game_of(3)
    rows = records.contents.pop(name).splitlines(keepends=True)
    if outside != "moved":
        records.contents[name] = b"".join(rows[:-1] if outside == "older" else rows * 2)
    theirs = records.contents.get(name)
    await play(open_game, points(9), Undo())
    assert purse(await reopen(records, open_game)) == 3
    assert theirs is None or theirs in records.contents.values()


@pytest.mark.parametrize("end", ["zeroed", "cut off"])
async def test_damage_at_the_end_is_reported_once(monkeypatch, end):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 5 if end == "cut off" else 200)
    records, open_game, name = await game_of(9)
    start_of_it = b"".join(records.contents[name].splitlines(keepends=True)[:3])
    records.contents[name] = start_of_it
    if end == "zeroed":
        records.contents[name] += b"\0" * 900
    again = await reopen(records, open_game)
    assert "damaged at line 4" in again.journal.notice
    await play(again, points(9))
    assert (await reopen(records, open_game)).journal.notice == ""


async def test_a_renamed_journal_with_an_unknown_event_still_plays():
    records, open_game, _ = await game_of(0)
    header = {**open_game.journal.header, "events": [{"kind": "Eclipse"}, {"kind": []}]}
    records.contents = {"games/Friday game.journal": lines.encode(header)}
    data_folder = await DataFolder.open(GAMES, records)
    (step,) = (await data_folder.game(data_folder.games()[0].id)).history()
    assert ["cannot show" in event.line() for event in step.events] == [True, True]


async def test_windows_line_ends_do_no_harm():
    records, open_game, name = await game_of(3)
    records.contents[name] = records.contents[name].replace(b"\n", b"\r\n")
    again = await reopen(records, open_game)
    assert (purse(again), again.journal.notice) == (3, "")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda header: b"", Unreadable),
        (lambda header: b"not a journal\n", Unreadable),
        (lambda header: lines.encode({**header, "state": {}}), Unreadable),
        (lambda header: lines.encode({"seq": 0, "format": 1}), Unreadable),
        (lambda header: lines.encode({**header, "format": migrations.FORMAT + 1}), NewerFormat),
        (lambda header: lines.encode({**header, "game": "chess"}), NewerFormat),
    ],
)
async def test_an_unreadable_game_is_listed_refused_and_left_untouched(change, error):
    records, open_game, name = await game_of(0)
    data = change(open_game.journal.header)
    records.contents = {name: data}
    data_folder = await DataFolder.open(GAMES, records)
    with pytest.raises(error) as refusal:
        await data_folder.game(open_game.id)
    assert [game.problem for game in data_folder.games()] == [str(refusal.value)]
    assert records.contents[name] == data


@pytest.mark.parametrize("snapshot", ["kept", "deleted", "damaged", "of another game"])
async def test_snapshots_are_disposable(monkeypatch, snapshot):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 5)
    records, open_game, _ = await game_of(7)
    await play(open_game, Undo(), Undo(), Undo())
    name = journal.snapshot_name(open_game.id)
    assert name in records.contents
    if snapshot == "deleted":
        del records.contents[name]
    elif snapshot == "damaged":
        records.contents[name] = records.contents[name].replace(b'"purse-1":5', b'"purse-1":6')
    elif snapshot == "of another game":
        others, other, _ = await game_of(9)
        records.contents[name] = others.contents[journal.snapshot_name(other.id)]
    assert (await reopen(records, open_game)).journal.timeline == open_game.journal.timeline
