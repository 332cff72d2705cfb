"""However late or partly the orders are obeyed, reading them again makes the table true."""

import random
from contextlib import suppress

import pytest

from companion.engine.errors import BadInput, Refused
from companion.engine.rules.amending import Amendment
from companion.engine.table.standing import miniatures_in
from companion.session.open_game import GAME_MASTER, Redo, Undo
from tests.support import four_phase, point_buy_random
from tests.support.every_game import any_of, moves, opening
from tests.support.hurried import Table
from tests.support.model_table import ModelTable, in_the_game
from tests.support.point_buy import preset
from tests.support.saved_games import play

STARTS = {
    "point-buy": lambda seed: point_buy_random.random_start(seed)[1].opening,
    "flags": lambda seed: preset("river-forts", "the-colours", seed, app_dice=True).opening,
    "four-phase": lambda seed: four_phase.random_start(seed)[1].opening,
    "township": lambda seed: opening("township", seed, app_dice=seed % 2 == 0),
    "free-table": lambda seed: opening("free-table", seed),
}
WILD = {"point-buy": point_buy_random.any_move, "four-phase": four_phase.any_move}


class Reader:
    """Somebody who keeps a real table from the orders alone."""

    def __init__(self, table, chance, in_time):
        self.table = table
        self.chance = chance
        self.in_time = in_time  # whether they read in every phase, and so skip the earlier orders
        self.model = ModelTable(table.game)
        self.obeyed = 0

    def unticked(self):
        checklist = self.table.open_game.checklist
        listed = checklist.orders if self.in_time else checklist.earlier + checklist.orders
        return [order for order in listed if not order.is_ticked]

    async def obey(self, orders):
        """Carry out orders, and tick only some of them, as ticking is never required."""
        for item in orders:
            self.model.obey(item.order.text, self.in_time)
            self.obeyed += 1
        if ticked := [order for order in orders if self.chance.random() < 0.3]:
            await self.table.open_game.tick(ticked, True, GAME_MASTER)

    def has_placed_what_was_hit(self, action):
        """Nobody reports a hit on a miniature that they have not put on the table."""
        if isinstance(action, Undo):
            return
        open_game = self.table.open_game
        hit = {event.shows_on_the_table() for event in next(open_game.history()).events}
        for miniature in miniatures_in(open_game.standing):
            if miniature.id in hit:
                self.model.make_sure_of(miniature.full_name)

    async def glance(self):
        await self.obey([order for order in self.unticked() if self.chance.random() < 0.5])

    async def read_all(self):
        await self.obey(self.unticked())
        assert self.model.held == in_the_game(self.table.game), self.table.actions[-3:]

    async def perhaps_read(self):
        luck = self.chance.random()
        if luck < 0.07:
            await self.read_all()
        elif luck < 0.3:
            await self.glance()


def next_action(game, table, chance):
    legal = moves(table.open_game)
    if not legal or chance.random() < 0.25:
        return chance.choice([Undo(), Undo(), Redo()])
    if game in ("point-buy", "flags") and chance.random() < 0.1:
        return point_buy_random.late_report(chance, table.open_game) or Undo()
    return WILD[game](chance, table.game) if game in WILD else any_of(chance, legal)


def ends_the_phase(open_game, action):
    if isinstance(action, Undo | Redo | Amendment):
        return not isinstance(action, Undo)  # it may, and a reader cannot tell
    rules = open_game.ruleset
    return rules.phase(rules.apply(open_game.state, action).state) != rules.phase(open_game.state)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", STARTS)
async def test_whoever_reads_the_earlier_orders_too_may_read_at_any_time(game, seed):
    table = await Table.of(STARTS[game](seed))
    chance = random.Random(seed)
    reader = Reader(table, chance, in_time=False)
    for turn in range(160):
        await reader.perhaps_read()
        if turn == 99:
            await table.restart()
        with suppress(Refused, BadInput):
            await play(table.open_game, next_action(game, table, chance))
    await reader.read_all()
    assert reader.obeyed > 10


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", STARTS)
async def test_whoever_reads_once_in_each_phase_needs_only_the_orders_in_sight(game, seed):
    table = await Table.of(STARTS[game](seed))
    chance = random.Random(seed)
    reader = Reader(table, chance, in_time=True)
    has_read = False
    for turn in range(160):
        if turn == 99:
            await table.restart()
        action = next_action(game, table, chance)
        with suppress(Refused, BadInput):
            last_chance = ends_the_phase(table.open_game, action)
            if not has_read and (last_chance or chance.random() < 0.3):
                await reader.read_all()
                has_read = True
            elif chance.random() < 0.3:
                await reader.glance()
            phase = table.open_game.ruleset.phase(table.game)
            await play(table.open_game, action)
            reader.has_placed_what_was_hit(action)
            if table.open_game.ruleset.phase(table.game) != phase:
                has_read = False
    await reader.read_all()
    assert reader.obeyed > 10


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
async def test_an_abacus_stays_true_through_wrong_dice(seed):
    table = await Table.of(opening("township", seed, app_dice=False))
    chance = random.Random(seed)
    ui = await table.device()
    reader = Reader(table, chance, in_time=False)
    wrong_dice = 0
    for _ in range(120):
        await reader.perhaps_read()
        names = [ui.name(button) for button in ui.buttons()]
        faces = [name for name in names if name.startswith("Die shows")]
        if "Wrong die" in names and chance.random() < 0.25:
            await ui.tap("Wrong die")
            if table.actions[-1:] == ["undo"]:
                wrong_dice += 1
        elif faces:
            await ui.tap(chance.choice(faces))
        else:
            with suppress(Refused):
                await play(table.open_game, next_action("township", table, chance))
        await ui.settle()
    await reader.read_all()
    assert wrong_dice > 1
