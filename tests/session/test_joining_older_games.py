"""A game from before people could come and go, played on with a newcomer."""

from pathlib import Path

from companion.analysis.debrief import debrief
from companion.engine.rules.player_changes import JoinGame
from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import hindsight
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.saved_games import assert_undoes_to_its_start, play

JOURNAL = Path(__file__).parents[1] / "fixtures" / "format-1" / "games" / "commissar.journal"


async def test_the_debrief_follows_a_late_report_that_plays_a_joining_again():
    records = MemoryRecords()
    await records.replace("games/old.journal", JOURNAL.read_bytes())
    game = await (await DataFolder.open(GAMES, records)).game("old")
    await play(game, JoinGame(name="Cy"))
    then = next(half for half in hindsight.closed_halves(game.past()) if half.creeps)
    leak = do.ReportLeaks(creeps=(min(then.creeps),))
    await play(game, hindsight.late_report(then, leak))
    story = await debrief(game.definition, game.journal)
    assert story.charts["Points"]["Cy"][-1] == game.state.purses["purse-2"]
    assert story.figures["Got through"] == game.state.lanes["lane-1"].leaks
    await assert_undoes_to_its_start(game)
