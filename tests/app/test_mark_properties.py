"""Seeded evenings in which devices come and go, and the server restarts, while seats hold marks."""

import random

import pytest

from companion.session.open_game import Undo
from tests.support.host_and_guests import part, settled
from tests.support.hurried import Table, said
from tests.support.mark_models import MODELS, TownshipIncome
from tests.support.saved_games import play


class Evening:
    """A real table, beside what each seat means by its marks and which seats are owed a word."""

    def __init__(self, model, table, chance):
        self.model = model
        self.table = table
        self.chance = chance
        self.meant = {seat: {} for seat in model.seats}
        self.owed_a_word = set()
        self.tabs = {seat: [] for seat in model.seats}
        self.dropped = {seat: [] for seat in model.seats}
        self.marks_counted = 0

    async def tab_of(self, seat):
        if not self.tabs[seat]:
            await self.open_tab(seat)
        return self.chance.choice(self.tabs[seat])

    async def open_tab(self, seat):
        if len(self.tabs[seat]) < 2:
            self.arrived(seat, await self.table.device(seat))

    def arrived(self, seat, ui):
        self.tabs[seat].append(ui)
        if seat in self.owed_a_word:
            assert said(ui)

    async def close_tab(self, seat):
        if self.tabs[seat]:
            await self.tabs[seat].pop(0).close()

    async def drop(self, seat):
        if self.tabs[seat]:
            ui = self.tabs[seat].pop(0)
            await ui.session.disconnect(600)
            ui.device.clear_message()  # it would fade
            self.dropped[seat].append(ui)

    async def come_back(self, seat):
        if self.dropped[seat]:
            ui = self.dropped[seat].pop()
            await ui.reconnect()
            self.arrived(seat, ui)

    async def reload(self, seat):
        await self.drop(seat)
        await self.come_back(seat)

    async def restart(self, _):
        await self.table.restart()
        for seat in self.model.seats:
            self.tabs[seat].clear()
            self.dropped[seat].clear()

    async def mark(self, seat):
        ui = await self.tab_of(seat)
        marks = self.meant[seat]
        self.meant[seat] = await self.model.mark(self.table.game, seat, marks, ui, self.chance)
        self.owed_a_word.discard(seat)

    async def confirm(self, seat):
        if seat in self.model.confirm_by_ending_the_step:
            await self.end_step(seat)
        elif self.meant[seat]:
            ui = await self.tab_of(seat)
            expected = self.model.facts_after(self.table.game, self.meant[seat].values())
            self.marks_counted += len(self.meant[seat])
            self.meant[seat] = {}
            self.owed_a_word.discard(seat)
            await self.model.confirm(ui)
            await self.played()
            assert self.model.facts(self.table.game) == expected

    async def end_step(self, seat):
        must_confirm = self.meant[seat] and seat not in self.model.confirm_by_ending_the_step
        if must_confirm or isinstance(self.model, TownshipIncome):
            return  # then the gold button does not end the step
        ui = await self.tab_of(seat)
        meanings = set()
        if self.model.counts_when_the_step_ends:
            meanings = {meant for marks in self.meant.values() for meant in marks.values()}
        expected = self.model.facts_after(self.table.game, meanings)
        self.marks_counted += len(meanings)
        self.meant[seat] = {}
        self.owed_a_word.discard(seat)
        await ui.click(part(ui, "primary"))
        await self.played()
        assert self.model.facts(self.table.game) == expected

    async def interfere(self, _):
        action = self.model.interference(self.table.game, self.chance)
        if self.table.open_game.to_undo or not isinstance(action, Undo):
            await self.as_game_master(action)

    async def as_game_master(self, action):
        # What the game master does with the very units that they marked needs no word.
        master = self.model.seats[0]
        await play(self.table.open_game, action)
        self.owed_a_word.discard(master)
        await self.played(unaware=set(self.model.seats) - {master})

    async def played(self, unaware=None):
        """Drop the marks that a change of the game has overtaken, and expect a word of it."""
        await settled(*(ui for tabs in self.tabs.values() for ui in tabs))
        for seat, marks in self.meant.items():
            self.meant[seat] = self.model.holding(self.table.game, seat, marks)
            if self.meant[seat] != marks and (unaware is None or seat in unaware):
                self.owed_a_word.add(seat)
                assert all(said(ui) for ui in self.tabs[seat])

    async def check_screens(self):
        for seat, tabs in self.tabs.items():
            for ui in tabs:
                await ui.settle()
                assert self.model.on_screen(self.table.game, ui) == set(self.meant[seat])
                await ui.device.run(ui.device.clear_message)


DOINGS = {
    Evening.mark: 12,
    Evening.confirm: 3,
    Evening.end_step: 3,
    Evening.interfere: 3,
    Evening.open_tab: 2,
    Evening.close_tab: 2,
    Evening.drop: 3,
    Evening.come_back: 2,
    Evening.reload: 1,
    Evening.restart: 1,
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
async def test_marks_exist_once_and_count_only_as_what_was_meant(model, seed, caplog):
    table = await Table.of(model.position().opening)
    chance = random.Random(seed)
    evening = Evening(model, table, chance)
    for _ in range(60):
        while action := model.next_to_get_ready(table.game):
            await evening.as_game_master(action)
        (doing,) = chance.choices(list(DOINGS), list(DOINGS.values()))
        await doing(evening, chance.choice(model.seats))
        if not model.next_to_get_ready(table.game):
            await evening.check_screens()
    assert evening.marks_counted
    assert not caplog.records
