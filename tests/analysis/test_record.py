"""What goes on record: when a thing happened, which tower did best, and who won."""

import shutil

import pytest

from companion.analysis.debrief import debrief
from companion.games import GAMES
from companion.games.four_phase.rules import actions as four
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.variants.standings import places
from companion.games.township.rules import actions as town
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support import four_phase
from tests.support.browser.drive import ROOT, TABLET
from tests.support.headless import Headless
from tests.support.host_and_guests import shown
from tests.support.point_buy import fight
from tests.support.point_buy_variants import COMMAND, TWIN, arrive, duel
from tests.support.saved_games import play, start
from tests.support.township import in_battle


async def saved(at, *actions):
    """Save a game and play the actions. Return its folder, the open game and its debrief."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, at)
    await play(open_game, *actions)
    return data_folder, open_game, await debrief(open_game.definition, open_game.journal)


def when(story, words):
    """Return the date of each line of the log that includes these words."""
    return [line.when for line in story.log if words in line.event]


def over_time(story, chart):
    """Return the chart's values at each reading, by the reading's date."""
    return {reading.when: list(reading.gauges[chart].values()) for reading in story.readings}


async def test_a_township_kill_is_dated_to_the_turn_that_it_ends():
    at = in_battle({(1, 1): 3}).play(town.CorrectTurn(value=4))
    *_, story = await saved(at, town.Attack(unit="attacker_1", target="spellcaster", faces=(1, 3)))
    *fought, begun = [line.when for line in story.log if line.step]
    assert (set(fought), begun) == ({"Turn 4"}, "Turn 5")
    assert over_time(story, "Kills") == {"Start": [0, 0], "Turn 4": [1, 0], "Turn 5": [1, 0]}


@pytest.mark.parametrize(("queue", "then"), [(["c1"], "Wave 1, turn 2"), ([], "Wave 2, set-up")])
async def test_a_tick_is_dated_to_the_turn_that_it_ends(queue, then):
    at = fight(["pistol poison"], ["extra-health"], queue=queue).hit()
    *_, story = await saved(at, do.EndTurn())
    assert (when(story, "killed"), story.log[-1].when) == (["Wave 1, turn 1"], then)
    assert over_time(story, "Points") == {"Start": [0], "Wave 1, turn 1": [2], then: [2]}


async def test_four_phase_income_belongs_to_the_turn_that_it_opens():
    """A player who buys and kills nothing holds 50, 60, 70 gold in turns 1, 2, 3."""
    *_, story = await saved(four_phase.begin(), *[four.MoveOn()] * 5)
    assert list(over_time(story, "Gold").values()) == [[50], [50], [60], [70]]
    assert when(story, "counter is") == ["Turn 1", "Turn 2"]
    assert when(story, "Income") == ["Turn 2", "Turn 3"]


def point_buy_with_a_sale():
    """Return a position, and actions in which Tower 1 kills most, is sold, and all is lost."""
    at = fight(["pistol=2", "pistol"], ["", "", ""])
    shots = zip((at.tower(1), at.tower(1), at.tower(2)), at.ids(1, 2, 3), strict=True)
    return at, [
        *(do.ReportHit(tower=by.id, weapon="pistol", target=key) for by, key in shots),
        do.EndTurn(),
        do.SellTower(tower=at.tower().id),
        do.CorrectCounter(counter="lives", value=0),
    ]


def four_phase_with_a_sale():
    towers = [four_phase.tower(f"Tower {n}", attacks=2) for n in (1, 2)]
    at = four_phase.fight(towers, [four_phase.monster()] * 3, rules={"selling": "half"})
    shots = zip((at.building(1), at.building(1), at.building(2)), at.ids(1, 2, 3), strict=True)
    return at, [
        *(four.ReportWound(building=by.id, monster=key) for by, key in shots),
        four.MoveOn(),
        four.Sell(building=at.building().id),
        four.CorrectCounter(counter="lives", value=0),
    ]


@pytest.mark.parametrize("game", [point_buy_with_a_sale, four_phase_with_a_sale])
async def test_the_best_tower_is_the_debriefs_even_if_it_was_sold(game):
    at, actions = game()
    data_folder, open_game, story = await saved(at, *actions)
    assert story.listings[0].rows == [["Tower 1 (sold)", 2, 2], ["Tower 2", 1, 1]]
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    assert ": Tower 1 (sold), with 2 kills." in shown(ui)


async def test_a_commanders_win_is_the_defenders_defeat():
    at = arrive(duel(COMMAND, phase="enemy", lives=1), 1)
    data_folder, _, story = await saved(at)
    (listing,) = data_folder.games()
    assert (listing.result, listing.verdict) == ("defeat", "Black wins")
    assert story.progress == "Wave 1, Black wins"
    *_, story = await saved(at, do.PlayOn())
    assert story.progress == "Wave 1, 0 lives: Black wins, then played on"


def point_buy_lost():
    """Return a lost game, and the actions that play on and let two more creeps through."""
    at = arrive(fight(["pistol"], [""] * 3, phase="enemy", lives=1), 1)
    return at, do.PlayOn(), do.ReportLeaks(creeps=at.ids(2, 3))


def four_phase_lost():
    at = four_phase.fight([], [four_phase.monster()] * 3, "movement", lives=1, waves=())
    at.play(*[four.AddMonster(profile="m1")] * 3, four.ReportLeaks(monsters=at.ids(1)))
    return at, four.PlayOn(), four.ReportLeaks(monsters=at.ids(2, 3))


@pytest.mark.parametrize("game", [point_buy_lost, four_phase_lost])
async def test_playing_on_keeps_a_defeat_and_counts_further_leaks(game):
    data_folder, open_game, story = await saved(*game())
    (listing,) = data_folder.games()
    assert (listing.result, listing.played_on, open_game.is_over) == ("defeat", True, False)
    assert story.progress == "Wave 1, 0 lives and 2 more lost: defeat, then played on"
    assert story.figures["Past the last life"] == 2
    await play(open_game, Undo(), Undo())
    assert open_game.ruleset.summary(open_game.state).line == "Wave 1, 0 lives: defeat"


def test_a_victory_stays_on_record_through_a_later_defeat():
    at = fight(["pistol"], [""], wave_limit=1).hit().play(do.EndTurn(), do.PlayOn())
    at.play(do.CorrectCounter(counter="lives", value=0))
    assert (at.game.result, at.rules.summary(at.game).result) == ("defeat", "victory")
    assert at.rules.summary(at.play(do.PlayOn()).game).result == "victory"


def test_a_rival_who_plays_on_with_no_lives_still_loses_them():
    at = arrive(duel({**TWIN, "contest": "score"}, phase="enemy", lives=1), 1, 2).play(do.PlayOn())
    at.play(do.AddCreep(profile="c1", lane="lane-1"))
    at.play(
        do.ReportLeaks(creeps=tuple(at.game.creeps)), do.CorrectCounter(counter="wave", value=2)
    )
    assert places(at.game) == {"player-2": 1, "player-1": 2}


async def test_stored_games_that_were_played_on(tmp_path):
    stored = shutil.copytree(ROOT / "tests" / "fixtures" / "played-on-1", tmp_path / "data")
    data_folder = await DataFolder.open(GAMES, FileRecords(stored))
    assert len(data_folder.games()) == 2
    for listing in data_folder.games():
        game = await data_folder.game(listing.id)
        story = await debrief(game.definition, game.journal)
        assert story.progress == "Wave 1, 0 lives and 2 more lost: defeat, then played on"
        assert not when(story, "cannot show")
