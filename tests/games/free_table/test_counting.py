"""What a free table counts, with every expected number worked out by hand."""

import shutil
import time
from pathlib import Path

import pytest

from companion.analysis.debrief import debrief
from companion.engine.errors import BadInput, Refused
from companion.engine.model import checked
from companion.engine.rules import player_changes
from companion.engine.rules.events import Rolled
from companion.exchange import backups, formats, printing
from companion.exchange.packs import parse_pack
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import RUN_SECONDS, Redo, Undo
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.free_table import EVERYTHING, GOBLIN, HEX, OGRE, POISON, TOWER, begin, values
from tests.support.hurried import Table
from tests.support.saved_games import play, undo_label

DOWN = do.StepCounter(key="lives", by=-1)


def log(table):
    """Return the lines of each step since the opening, oldest first."""
    _opening, *steps = reversed(list(table.open_game.history()))
    return [[event.line() for event in step.events] for step in steps]


def test_a_counter_stops_at_its_limits():
    at = begin(EVERYTHING).play(do.StepCounter(key="lives", by=10))
    at.play(do.StepCounter(key="gold.p2", by=-10))
    assert values(at.game) == {"lives": 12, "Red's gold": 5, "Blue's gold": 0}
    with pytest.raises(Refused, match="Lives stays at 12"):
        at.play(do.StepCounter(key="lives", by=1))


async def test_a_run_of_taps_is_one_line_and_one_undo_even_after_a_restart():
    table = await Table.of(begin().opening)
    await play(table.open_game, DOWN, DOWN, DOWN, do.StepCounter(key="gold", by=10), DOWN)
    await table.restart()
    lines = ["Lives: 10 to 7", "Gold: 50 to 60", "Lives: 7 to 6"]
    assert log(table) == [[line] for line in lines]
    story = await debrief(table.open_game.definition, table.open_game.journal)
    assert [line.event for line in story.log[1:]] == lines
    await play(table.open_game, Undo(), Undo())
    assert undo_label(table.open_game) == "Lives −3"
    await play(table.open_game, Undo())
    assert values(table.game)["lives"] == 10
    await play(table.open_game, Redo(), DOWN)
    assert log(table) == [["Lives: 10 to 7"], ["Lives: 7 to 6"]]


async def test_a_pause_or_another_seat_ends_a_run(monkeypatch):
    table = await Table.of(begin().opening)
    later = time.time() + RUN_SECONDS + 60
    await play(table.open_game, DOWN)
    monkeypatch.setattr(time, "time", lambda: later)
    await play(table.open_game, DOWN)
    await table.open_game.play(DOWN, actor="p1", action_id="theirs")
    assert len(log(table)) == 3


def test_statuses_tick_only_when_the_whole_turn_ends():
    at = begin("skirmish", OGRE, GOBLIN)
    both = ("u1", "u2")
    at.play(do.SetStatus(units=both, status=POISON), do.SetStatus(units=("u1",), status=HEX))
    at.play(do.NextPhase(), do.NextPhase())
    assert (at.game.when, at.game.unit("u1").health) == ("Turn 1, Fight", 5)
    at.play(*[do.NextPhase()] * 7)
    assert [unit.health for unit in at.game.units_in_order()] == [2, 0]
    assert (at.game.when, at.game.unit("u1").statuses) == ("Turn 4, Move", (HEX,))
    assert at.orders[:2] == [f"Ogre #1 is marked {HEX.name}", "Goblin #2 has no markers"]


def test_levels_follow_the_xp_both_ways():
    at = begin("tower-defence", TOWER)
    levels = []
    for by in (2, 1, 4, 1, 10, -20):
        at.play(do.StepUnits(units=("u1",), stat="xp", by=by))
        levels.append(at.game.unit("u1").level)
    assert levels == [1, 2, 2, 3, 3, 1]


def test_bounties_are_paid_only_if_asked_and_numbers_rest_for_the_turn():
    at = begin("tower-defence", OGRE, GOBLIN, GOBLIN)
    at.play(do.Remove(units=("u1", "u2"), paid_to="gold"), do.Remove(units=("u3",)))
    assert values(at.game)["gold"] == 58
    at.play(do.AddUnits(units=(OGRE, GOBLIN), queue=True), do.Enter(), do.NextPhase(), do.Enter())
    assert [at.game.called(u) for u in at.game.units_in_order()] == ["Goblin #1", "Ogre #4"]


def test_a_row_holds_ten_beads():
    at = begin("abacus-duel")
    for category, by in ((1, 3), (4, 10), (1, -10)):
        at.play(do.Slide(player="p2", row=5, category=category, by=by))
    assert (at.game.abacus("p2").rows[4], at.game.abacus("p1").total()) == ((0, 0, 0, 7), 0)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_dice_show_every_face_and_no_other(sides):
    at = begin("blank")
    faces = set()
    for _ in range(3):
        at.play(do.Roll(many=100, sides=sides))
        faces.update(at.happened(Rolled)[0].faces)
    assert faces == set(range(1, sides + 1))


def test_a_change_in_mid_game_keeps_what_stays():
    at = begin(EVERYTHING, OGRE).play(DOWN, do.StepCounter(key="gold.p1", by=3), do.NextPhase())
    lives, gold = at.game.table.counters
    counters = Counter(name="Lives"), lives.replace(name="Walls"), gold.replace(most=6)
    table = checked(at.game.table, counters=counters, phases=())
    at.play(do.ChangeTable(table=table))
    at.play(
        player_changes.RenamePlayer(player="p1", name="Ann"), player_changes.SitOut(player="p2")
    )
    assert values(at.game) == {"lives": 0, "walls": 9, "Ann's gold": 6}
    assert at.game.when == "Turn 1"
    with pytest.raises(Refused, match="Remove the units first"):
        at.play(do.ChangeTable(table=at.game.table.replace(units=False)))


@pytest.mark.parametrize(
    ("action", "allowed"),
    [
        (DOWN, True),
        (do.StepCounter(key="gold.p1", by=1), True),
        (do.StepCounter(key="gold.p2", by=1), False),
        (do.Remove(units=("u1",), paid_to="gold.p2"), False),
        (do.Slide(player="p2", row=1, category=1, by=1), False),
    ],
)
def test_a_player_changes_only_what_is_theirs_or_the_tables(action, allowed):
    at = begin(EVERYTHING, OGRE)
    assert (not at.rules.forbids(at.game, action, "p1")) == allowed


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('counters = [{name = "A", start = 5, most = 3}]', "must start from 0 to 3"),
        ('counters = [{name = "Gold"}, {name = "gold"}]', "gold is in the counters twice"),
        ('counters = [{name = "A", icon = "harts"}]', "did you mean 'hearts'"),
        (f"players = {list('abcdefghi')}", "at most 8 players"),
        ("players = []", "players"),
    ],
)
def test_a_bad_template_is_refused_by_name(fields, cause):
    with pytest.raises(BadInput, match=cause):
        parse_pack(GAMES, f'game = "free-table"\n[scenarios.a]\nname = "A"\n{fields}', "Bad")


def test_templates_go_through_a_file_and_print():
    pack = presets(GAMES)["free-table"]
    pack = pack.replace(
        scenarios={
            **pack.scenarios,
            "mine": EVERYTHING.replace(statuses=(POISON,), roster=(TOWER,)),
        }
    )
    assert formats.read(GAMES, "a.toml", formats.write(GAMES, pack, "toml")).pack == pack
    assert printing.make_pdf(printing.contents(GAMES, pack), ["tokens", "reference"]).warnings == ()


async def test_a_stored_table_opens_whole_through_a_backup_and_undoes_to_its_start(tmp_path):
    stored = shutil.copytree(Path(__file__).parents[2] / "fixtures/free-table-1", tmp_path / "data")
    original = await DataFolder.open(GAMES, FileRecords(stored))
    data = backups.write(await original.backup())
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    await data_folder.restore_backup(backups.read(GAMES, "backup.zip", data))
    open_game = await data_folder.game(data_folder.games()[0].id)
    game = open_game.state
    (pack,) = data_folder.library.packs.values()
    assert pack.scenarios["everything"] == EVERYTHING
    assert values(game) == {"lives": 7, "Red's gold": 7, "Blue's gold": 5}
    assert (game.verdict, game.when, game.queue) == ("Red won", "Turn 2, Move", (GOBLIN,))
    assert (game.unit("u1").health, game.unit("u1").statuses) == (4, (POISON.replace(turns=2),))
    assert (game.unit("u3").level, game.abacus("p2").at(3, 4)) == (2, 6)
    await play(open_game, *[Undo()] * 11)
    assert (open_game.state, open_game.to_undo) == (open_game.opening.state, None)
