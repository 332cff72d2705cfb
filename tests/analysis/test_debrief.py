"""A debrief's totals are the game's own, and what was undone is no part of it."""

import csv
import io
from fractions import Fraction

import pytest

from companion.analysis.debrief import debrief
from companion.exchange import debriefs
from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.foresight import replay
from tests.support.point_buy import fight, tower
from tests.support.point_buy_variants import duel
from tests.support.saved_games import play, start


async def played(key, seed=1, upto=None):
    """Return the open game and the debrief of a preset that was played automatically."""
    open_game = await replay(await DataFolder.open(GAMES, MemoryRecords()), key, seed, upto)
    return open_game, await debrief(open_game.definition, open_game.journal)


def rows(story, title):
    """Return the rows of the listing with this title, each by its first cell and without it."""
    by_name = {}
    for listing in story.listings:
        if listing.title == title:
            for name, *figures in listing.rows:
                by_name[name] = figures
    return by_name


def column_total(story, title, index):
    return sum(row[index] for row in rows(story, title).values())


def test_every_game_has_a_debrief():
    assert all(game.tally().axis for game in GAMES)


@pytest.mark.parametrize("key", ["commissars-stand", "two-banks"])
async def test_point_buy_totals_are_the_games_own(key):
    open_game, story = await played(key)
    game = open_game.state
    figures = story.figures
    lane = game.lanes["lane-1"]
    players = game.players.values()
    kills = sum(p.kills for p in players)
    assert figures["Creeps killed"] == kills == column_total(story, "By tower", 0) > 0
    assert figures["Got through"] == lane.leaks == column_total(story, "Leaks", 0)
    assert figures["Bounty earned"] == sum(p.bounty for p in players)
    assert {n: row[0] for n, row in rows(story, "By player").items()} == {
        p.name: p.kills for p in players
    }
    kills_by_tower = [row[0] for row in rows(story, "By tower").values()]
    assert sorted(kills_by_tower) == sorted(t.kills for t in game.towers.values())
    lives = story.charts["Lives"]["Lives"]
    points = story.charts["Points"].values()
    assert (lives[0], lives[-1]) == (lane.starting_lives, lane.lives)
    assert sum(line[-1] for line in points) == sum(game.purses.values())
    earned = figures["Bounty earned"] + figures["Income earned"] - figures["Points spent"]
    assert sum(line[-1] - line[0] for line in points) == earned


async def test_four_phase_totals_are_the_games_own():
    open_game, story = await played("first-raid")
    game = open_game.state
    players = open_game.state.players.values()
    assert {n: row[0] for n, row in rows(story, "By player").items()} == {
        p.name: p.kills for p in players
    }
    assert story.figures["Gold from kills"] == sum(p.bounty for p in players)
    everyone = [game.roster.monsters[key] for wave in game.plan.waves for key in wave]
    assert (game.leaks, story.figures["Monsters killed"]) == (0, len(everyone))
    assert story.figures["Wounds dealt"] == sum(breed.wounds for breed in everyone)
    assert {n: line[-1] for n, line in story.charts["Gold"].items()} == {
        p.name: p.gold for p in players
    }
    assert len(story.readings) == 1 + game.turn


def beads(story, title, side):
    """Return one side's total in a listing of beads."""
    return sum(count for name, (count,) in rows(story, title).items() if name.startswith(side.name))


async def test_township_totals_are_the_games_own():
    open_game, story = await played("running-start", upto=300)
    assert story.figures["Kills"] == sum(side.kills for side in open_game.state.sides.values()) > 0
    for side in open_game.state.sides.values():
        gained = beads(story, "Beads gained", side)
        spent = beads(story, "Beads given up", side)
        assert gained - spent == side.abacus.total() == story.charts["Beads held"][side.name][-1]
    chosen = sum(" chose " in line.event for line in story.log)
    assert story.figures["Missions"] == column_total(story, "Missions", 0) == chosen > 0


def hit(at, creep=1):
    return do.ReportHit(tower=at.tower().id, weapon="pistol", target=at.creep(creep).id)


async def test_what_was_undone_does_not_count():
    at = fight(["pistol=3"], ["explode", "extra-health=2"])
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), at)
    await play(open_game, hit(at, 2))
    before = await debrief(open_game.definition, open_game.journal)
    await play(open_game, hit(at), do.ReportExplosion(caught=at.ids(2)))
    after = await debrief(open_game.definition, open_game.journal)
    assert (after.figures["Creeps killed"], after.figures["Damage dealt"]) == (1, 3)
    await play(open_game, Undo())
    assert await debrief(open_game.definition, open_game.journal) == before != after
    await play(open_game, Redo())
    assert await debrief(open_game.definition, open_game.journal) == after


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


async def test_exports_keep_a_players_text_as_text():
    name = "=1+1 | <b>[x](http://y)"
    at = fight([tower("pistol", name)], [""])
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), at, "@Zoë")
    await play(open_game, hit(at))
    story = await debrief(open_game.definition, open_game.journal)
    summary = cells(debriefs.summary_csv(story))
    log = cells(debriefs.log_csv(story))
    assert summary[0][0] == "'@Zoë" and [f"'{name}", "1", "1"] in summary
    assert log[0] == ["Step", "When", "By", "Action", "Event"]
    assert f"'{name} killed Creep #1" in [line[4] for line in log]
    escaped = r"=1+1 \| \<b\>\[x\](http\://y)"
    assert f"| {escaped} | 1 | 1 |" in debriefs.summary_markdown(story).decode().splitlines()
    assert f"| {escaped} killed Creep \\#1 |" in debriefs.log_markdown(story).decode()


async def test_a_shared_bounty_is_a_number_in_a_spreadsheet():
    at = duel({"players": ["Red", "Blue"], "bounty": "even"})
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), at)
    await play(open_game, hit(at))
    story = await debrief(open_game.definition, open_game.journal)
    assert set(story.readings[-1].gauges["Points"].values()) == {Fraction(1, 2)}
    assert cells(debriefs.summary_csv(story))[-1][-2:] == ["0.5", "0.5"]
