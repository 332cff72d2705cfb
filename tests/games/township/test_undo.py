"""What one undo takes back while a question is open."""

from companion.games import GAMES
from companion.games.township.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER, Undo
from companion.storage.records import MemoryRecords
from tests.support.saved_games import start
from tests.support.township import FIENDS, LIGHT, at_mission, beads


async def trading():
    """Return a game in which Light may take 6 beads, and a function that plays for a seat."""
    town = at_mission(fiends={(1, 1): 3, (2, 1): 1})
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), town)

    async def send(actor, action):
        action_id = str(open_game.journal.next_seq)
        await open_game.play(action, actor=actor, action_id=action_id)

    await send(LIGHT, do.RollTrade(faces=(6, 6, 5, 6)))
    return open_game, send


async def test_a_player_undoes_their_own_release_during_the_others_question():
    open_game, send = await trading()
    asked = open_game.state
    await send(FIENDS, do.Release(player=FIENDS, row=2, category=1))
    await send(FIENDS, Undo())
    assert open_game.state == asked
    await send(LIGHT, do.TakeBeads(beads=beads({(1, 1): 3})))
    await send(LIGHT, Undo())
    assert open_game.state.phase == "mission"


async def test_undoing_an_answer_keeps_a_correction_that_was_made_before_it():
    open_game, send = await trading()
    await send(GAME_MASTER, do.CorrectCell(player=FIENDS, row=1, category=1, value=5))
    corrected = open_game.state
    await send(LIGHT, do.TakeBeads(beads=beads({(1, 1): 5})))
    await send(LIGHT, Undo())
    assert (open_game.state, open_game.to_undo.actor) == (corrected, GAME_MASTER)
