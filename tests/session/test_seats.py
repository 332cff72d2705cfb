"""What the open game refuses from each seat, in every game."""

import random
from importlib import import_module
from uuid import uuid4

import pytest

from companion.engine.ruleset import Action
from companion.games import RULESETS
from companion.session.data_folder import Shelf
from companion.session.open_game import DISPLAY, Forbidden, Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.every_game import any_of, moves, opening
from tests.support.point_buy import play

pytestmark = pytest.mark.parametrize("game", sorted(RULESETS))


async def opened(game):
    return await (await Shelf.open(MemoryRecords())).start(game, "Test", opening(game))


def kinds(game, base="Action"):
    """One of each, with no fields: the seat is checked before anything is read."""
    module = vars(import_module(f"companion.games.{game.replace('-', '_')}.actions"))
    classes = (kind for kind in module.values() if isinstance(kind, type) and kind is not Action)
    found = [kind.model_construct() for kind in classes if issubclass(kind, module[base])]
    assert len(found) > 5
    return found


async def send(table, action, actor):
    await table.play(action, actor=actor, action_id=uuid4().hex, seen=table.moment)


async def is_refused(table, action, actor):
    before = table.state, table.journal.next_seq
    with pytest.raises(Forbidden, match=r"\w+ .*\.$"):
        await send(table, action, actor)
    assert (table.state, table.journal.next_seq) == before


@pytest.mark.parametrize("seat", [DISPLAY, "", "player-9"])
async def test_a_device_that_is_no_player_can_do_nothing(game, seat):
    table = await opened(game)
    await play(table, moves(table)[0])
    for action in (*kinds(game), Undo(), Redo()):
        await is_refused(table, action, seat)


async def test_no_player_can_correct_the_game(game):
    table = await opened(game)
    for player in table.players:
        for action in kinds(game, "Correction"):
            await is_refused(table, action, player)


async def test_the_players_can_always_go_on_and_each_undoes_only_their_own(game):
    table, chance = await opened(game), random.Random(1)
    for _ in range(120):
        if table.ruleset.summary(table.state).result:
            break
        legal = moves(table)
        allowed = {p: [a for a in legal if not table.forbids(a, p)] for p in table.players}
        assert any(allowed.values()), f"only the game master can go on from {table.moment}"
        player = chance.choice([player for player, own in allowed.items() if own])
        if barred := [action for action in legal if action not in allowed[player]]:
            await is_refused(table, any_of(chance, barred), player)
        await send(table, any_of(chance, allowed[player]), player)
        step, after = table.to_undo, table.state
        for other in table.players:
            if other != step.actor or step.shared:
                await is_refused(table, Undo(), other)
            else:
                await send(table, Undo(), other)
                await send(table, Redo(), other)
        assert table.state == after
    assert len(list(table.history())) > 20
