"""What the open game refuses from each seat, in every game."""

import random
from importlib import import_module
from uuid import uuid4

import pytest

from companion.engine.rules.actions import Action, SwitchDice
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, Forbidden, Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.every_game import any_of, moves, opening
from tests.support.saved_games import play

pytestmark = pytest.mark.parametrize("game", sorted(GAMES.ids))


async def opened(game):
    return await (await DataFolder.open(GAMES, MemoryRecords())).start(game, "Test", opening(game))


def kinds(game, base="Action"):
    """Return one action of each class, with no fields: the seat is checked before any is read."""
    module = vars(import_module(f"companion.games.{game.replace('-', '_')}.rules.actions"))
    module = {**module, "SwitchDice": SwitchDice}
    classes = (kind for kind in module.values() if isinstance(kind, type) and kind is not Action)
    actions = [kind.model_construct() for kind in classes if issubclass(kind, module[base])]
    assert len(actions) > 5
    return actions


async def send(open_game, action, actor):
    await open_game.play(action, actor=actor, action_id=uuid4().hex)


async def is_refused(open_game, action, actor):
    before = open_game.state, open_game.journal.next_seq
    with pytest.raises(Forbidden, match=r"\w+ .*\.$"):
        await send(open_game, action, actor)
    assert (open_game.state, open_game.journal.next_seq) == before


@pytest.mark.parametrize("seat", [DISPLAY, "", "player-9"])
async def test_a_device_that_is_no_player_can_do_nothing(game, seat):
    open_game = await opened(game)
    await play(open_game, moves(open_game)[0])
    for action in (*kinds(game), Undo(), Redo()):
        await is_refused(open_game, action, seat)


async def test_no_player_can_correct_the_game(game):
    open_game = await opened(game)
    for player in open_game.players:
        for action in kinds(game, "Correction"):
            await is_refused(open_game, action, player)


async def test_the_players_can_always_go_on_and_each_undoes_only_their_own(game):
    open_game = await opened(game)
    chance = random.Random(1)
    for _ in range(120):
        if open_game.ruleset.summary(open_game.state).result:
            break
        legal = moves(open_game)
        allowed = {}
        for player in open_game.players:
            allowed[player] = [action for action in legal if not open_game.forbids(action, player)]
        assert any(allowed.values()), f"only the game master can go on from {open_game.moment}"
        player = chance.choice([player for player, own in allowed.items() if own])
        if barred := [action for action in legal if action not in allowed[player]]:
            await is_refused(open_game, any_of(chance, barred), player)
        await send(open_game, any_of(chance, allowed[player]), player)
        step = open_game.to_undo
        after = open_game.state
        for other in open_game.players:
            if other != step.actor or step.shared:
                await is_refused(open_game, Undo(), other)
            else:
                await send(open_game, Undo(), other)
                await send(open_game, Redo(), other)
        assert open_game.state == after
    assert len(list(open_game.history())) > 20
