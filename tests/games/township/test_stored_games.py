"""These games were stored by the first release, and must always open. Never remake them."""

import shutil
from fractions import Fraction

import pytest

from companion.exchange.formats import read_file
from companion.games import GAMES
from companion.games.township.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.files import FileRecords
from tests.support.browser.drive import ROOT, TABLET
from tests.support.headless import Headless
from tests.support.host_and_guests import shown
from tests.support.saved_games import play
from tests.support.township import FIENDS, LIGHT, RULES, bead_counts

STORED = ROOT / "tests" / "fixtures" / "township-1"


@pytest.fixture
def records(tmp_path):
    return FileRecords(shutil.copytree(STORED, tmp_path / "data"))


async def test_a_game_that_was_left_in_the_middle_of_a_fight_plays_on(records):
    """The Bastion died and was revived. The Raider has spent 2 L1 on the Doombringer."""
    data_folder = await DataFolder.open(GAMES, records)
    open_game = await data_folder.game("known")
    game = open_game.state
    assert bead_counts(game, LIGHT) == {(1, 1): 4, (4, 4): 1, (6, 2): 2}
    assert open_game.name == "Zoë's feud"
    assert (game.turn, game.far, game.colours[3]) == (5, FIENDS, "wood")
    assert (game.sides[LIGHT].kills, game.sides[FIENDS].dead) == (1, ())
    assert (game.question.attack.value, game.battle.boosts[0].turn) == (3, 6)
    await play(open_game, do.Defend(faces=(2, 6)))
    assert open_game.state.sides[FIENDS].dead == ("attacker_2",)


async def test_every_game_shows_its_log_and_undoes_to_its_start(records):
    data_folder = await DataFolder.open(GAMES, records)
    kinds = set()
    for game_id in ("known", "won"):
        open_game = await data_folder.game(game_id)
        end = open_game.state
        steps = list(open_game.history())
        kinds |= {type(event).__name__ for step in steps for event in step.events}
        assert not any("cannot show" in event.line() for step in steps for event in step.events)
        await play(open_game, *[Undo()] * (len(steps) - 1))
        assert open_game.state == type(end).model_validate(open_game.journal.header["state"])
        await play(open_game, *[Redo()] * (len(steps) - 1))
        assert open_game.state == end
    assert end.winner
    assert len(kinds) == 22
    assert kinds <= set(RULES.event_types)


def test_a_stored_pack():
    pack = read_file(GAMES, STORED / "pack.toml").pack
    assert pack.factions["fiends"].defender_2.defence == Fraction(3, 2)
    assert pack.scenarios["long-feud"].rules.revival == "kill-taken-back"


async def test_a_game_that_was_left_with_half_a_roll_asks_for_the_rest(tmp_path):
    """The app finished an income roll. Then a 4 and a 1 were tapped for resource gathering."""
    records = FileRecords(shutil.copytree(STORED.with_name("township-2"), tmp_path / "data"))
    data_folder = await DataFolder.open(GAMES, records)
    ui = await Headless().open(data_folder, "/game/a3ec588699d349a5b2effc077ce0d3ce", TABLET)
    assert "Rolled 4 Rolled 1" in shown(ui)
    assert "d8 for the most cells that Light could take from" in shown(ui)
