"""Random changes of a table in mid-game alter only what they themselves are about.

Each edit below is given what the table showed, and changes that to what it should show afterwards.
"""

import random
from dataclasses import dataclass
from itertools import count

import pytest

from companion.engine.rules import player_changes
from companion.games.free_table.content.table import Counter
from companion.games.free_table.rules import actions as do
from companion.session.open_game import Undo
from tests.support.free_table import EVERYTHING, HEX, OGRE, POISON, begin, change, change_counter
from tests.support.hurried import Table
from tests.support.legal import legal_actions
from tests.support.saved_games import BasePosition, play


@dataclass
class Shown:
    counts: dict  # by the counter's name and the player's id, which is empty for the table's
    when: tuple
    units: dict  # by id: health, XP, and each status's turns and damage by its name


def shown(game):
    counts = {(tally.counter.name, tally.player): game.value(tally) for tally in game.all_counts}
    phase = game.table.phases[game.phase] if game.table.phases else None
    units = {}
    for key, unit in game.units.items():
        statuses = {status.name: (status.turns, status.damage) for status in unit.statuses}
        units[key] = (unit.health, unit.xp, statuses)
    return Shown(counts, (game.turn, phase), units)


class Edits:
    """Each edit is one that a player could make. One that does not apply just now does nothing."""

    def __init__(self, at, chance):
        self.at = at
        self.chance = chance
        self.names = (f"Name {number}" for number in count())

    @property
    def table(self):
        return self.at.game.table

    def any_counter(self):
        return self.chance.choice(self.table.counters)

    def any_player(self):
        return self.chance.choice(list(self.at.game.players))

    def add_player(self, expected):
        if len(self.table.players) >= 4:
            return
        self.at.play(player_changes.JoinGame(name=next(self.names)))
        *_, player = self.at.game.players
        for counter in self.table.counters:
            if counter.each:
                expected.counts[counter.name, player] = counter.start

    def sit_out_or_return(self, expected):
        player = self.any_player()
        if player in self.at.game.sitting_out:
            self.at.play(player_changes.ReturnToGame(player=player))
        elif len(self.at.game.present) > 1:
            self.at.play(player_changes.SitOut(player=player))

    def hand_over(self, expected):
        game = self.at.game
        player = self.any_player()
        receiver = self.chance.choice(list(game.present))
        if player != receiver and game.units_of(player):
            self.at.play(player_changes.HandOver(player=player, to=receiver))

    def rename_player(self, expected):
        self.at.play(player_changes.RenamePlayer(player=self.any_player(), name=next(self.names)))

    def switch_refilling(self, expected):
        counter = self.any_counter()
        change_counter(self.at, counter.name, refills=not counter.refills)

    def switch_activations(self, expected):
        change(self.at, activations=not self.table.activations)

    def add_counter(self, expected):
        if len(self.table.counters) == 5:
            return
        each = self.chance.random() < 0.5
        new = Counter(name=next(self.names), start=self.chance.randrange(9), each=each)
        for player in self.at.game.players if each else [""]:
            expected.counts[new.name, player] = new.start
        change(self.at, counters=(*self.table.counters, new))

    def delete_counter(self, expected):
        if len(self.table.counters) < 3:
            return
        gone = self.any_counter()
        expected.counts = {key: n for key, n in expected.counts.items() if key[0] != gone.name}
        change(self.at, counters=[counter for counter in self.table.counters if counter != gone])

    def rename_counter(self, expected):
        old = self.any_counter().name
        new = next(self.names)
        expected.counts = {
            (new if name == old else name, player): value
            for (name, player), value in expected.counts.items()
        }
        change_counter(self.at, old, name=new)

    def reorder_counters(self, expected):
        change(self.at, counters=self.table.counters[::-1])

    def change_start(self, expected):
        counter = self.any_counter()
        start = (counter.start + self.chance.randint(1, 5)) % (counter.most + 1)
        change_counter(self.at, counter.name, start=start)

    def change_highest(self, expected):
        counter = self.any_counter()
        most = counter.start + self.chance.randint(6, 30)
        if most == counter.most:
            return
        for key, value in expected.counts.items():
            if key[0] == counter.name:
                expected.counts[key] = min(value, most)
        change_counter(self.at, counter.name, most=most)

    def switch_for_each_player_and_back(self, expected):
        counter = self.any_counter()
        change_counter(self.at, counter.name, each=not counter.each)
        change_counter(self.at, counter.name, each=counter.each)

    def give_a_tables_counter_to_each_player(self, expected):
        counter = self.any_counter()
        if counter.each:
            return
        value = expected.counts.pop((counter.name, ""))
        expected.counts.update({(counter.name, player): value for player in self.at.game.players})
        change_counter(self.at, counter.name, each=True)

    def add_phase(self, expected):
        phases = list(self.table.phases)
        if len(phases) < 5:
            phases.insert(self.chance.randint(0, len(phases)), next(self.names))
            change(self.at, phases=phases)

    def delete_another_phase(self, expected):
        others = [name for name in self.table.phases if name != expected.when[1]]
        if others:
            gone = self.chance.choice(others)
            change(self.at, phases=[name for name in self.table.phases if name != gone])

    def reorder_phases(self, expected):
        if len(self.table.phases) > 1:
            change(self.at, phases=self.table.phases[::-1])

    def change_a_statuss_damage(self, expected):
        poison, hex_ = self.table.statuses
        damage = poison.damage % 3 + 1
        for _, _, statuses in expected.units.values():
            if "Poison" in statuses:
                statuses["Poison"] = (statuses["Poison"][0], damage)
        change(self.at, statuses=(poison.replace(damage=damage), hex_))

    def switch_the_abacus_off_and_on(self, expected):
        change(self.at, abacus=False)
        change(self.at, abacus=True)

    def switch_facing(self, expected):
        change(self.at, facing=not self.table.facing)


EDITS = [
    Edits.add_player,
    Edits.sit_out_or_return,
    Edits.hand_over,
    Edits.switch_refilling,
    Edits.switch_activations,
    Edits.rename_player,
    Edits.add_counter,
    Edits.delete_counter,
    Edits.rename_counter,
    Edits.reorder_counters,
    Edits.change_start,
    Edits.change_highest,
    Edits.switch_for_each_player_and_back,
    Edits.give_a_tables_counter_to_each_player,
    Edits.add_phase,
    Edits.delete_another_phase,
    Edits.reorder_phases,
    Edits.change_a_statuss_damage,
    Edits.switch_the_abacus_off_and_on,
    Edits.switch_facing,
]


class RecordedPosition(BasePosition):
    """A table with two Ogres, which lists every action played at it."""

    def __init__(self):
        super().__init__(begin(EVERYTHING, OGRE, OGRE, statuses=(POISON, HEX)).opening)
        self.played = []

    def play(self, *actions):
        self.played += actions
        return super().play(*actions)


def play_a_little(at, chance):
    """Play up to four legal actions, favouring the kinds whose results a change must keep."""
    for _ in range(chance.randrange(5)):
        legal = legal_actions(at.game)
        kind = chance.choice([do.StepCounter, do.NextPhase, do.SetStatus, do.Slide, object])
        of_that_kind = [action for action in legal if isinstance(action, kind)]
        at.play(chance.choice(of_that_kind or legal))


@pytest.mark.parametrize("seed", range(12))
def test_a_change_alters_no_count_score_or_phase_except_as_it_says(seed):
    chance = random.Random(seed)
    at = RecordedPosition()
    edits = Edits(at, chance)
    for _ in range(100):
        play_a_little(at, chance)
        expected = shown(at.game)
        beads = at.game.abacuses
        edit = chance.choice(EDITS)
        edit(edits, expected)
        assert shown(at.game) == expected, edit.__name__
        assert at.game.abacuses == beads, edit.__name__


@pytest.mark.parametrize("seed", range(2))
async def test_changes_outlast_a_restart_and_are_undone_exactly(seed):
    chance = random.Random(seed)
    at = RecordedPosition()
    table = await Table.of(at.opening)
    start = at.game
    edits = Edits(at, chance)
    for _ in range(40):
        play_a_little(at, chance)
        chance.choice(EDITS)(edits, shown(at.game))
    await play(table.open_game, *at.played)
    await table.restart()
    assert table.game == at.game
    while table.open_game.to_undo:
        await play(table.open_game, Undo())
    assert table.game == start
