"""A scripted game of six waves on a tablet, with real dice, costs its hits and 1.3 taps a turn.

The script keeps the real table: how far each creep has walked along a straight route, and where the
towers stand. It reads the rolls from the screen, and counts every tap but those between waves.
"""

import random
import re
from collections import Counter

import pytest

from tests.support.hurried import Table, said
from tests.support.point_buy import begin, creep, tower

ROUTE = 48  # inches
TOWERS = {
    "archer": tower("rifle", "Archer"),
    "gunner": tower("machine-rifle", "Gunner"),
    "venom": tower("rifle poison", "Venom"),
    "mortar": tower("aoe", "Mortar"),
    "duellist": tower("pistol light-melee ranged-training", "Duellist"),
}
CREEPS = {
    "goblin": creep("", "Goblin"),
    "orc": creep("extra-health", "Orc"),
    "wolf": creep("fast extra-health=2", "Wolf"),
    "shaman": creep("stun-ranged extra-health=2", "Shaman"),
    "caller": creep("extra-health=3", "Caller", summoning={"units": ["goblin"] * 3, "rate": 1}),
    "ogre": creep("slow extra-health=9", "Ogre"),
}
WAVES = [
    ["goblin", "goblin", "orc", "goblin"],
    ["orc", "wolf", "orc", "goblin", "orc"],
    ["orc", "shaman", "orc", "orc", "wolf"],
    ["orc", "caller", "ogre", "orc", "wolf"],
    ["ogre", "orc", "shaman", "caller", "wolf", "orc"],
    ["ogre", "ogre", "caller", "wolf", "wolf", "wolf", "wolf"],
]
# What is built before each wave, and how far along the route it stands.
BUILDING = [
    {"Archer": 30, "Duellist": 24},
    {"Venom": 34},
    {},
    {"Mortar": 36},
    {},
    {"Gunner": 40},
]


class Players:
    """Those at the real table, who move the creeps, roll the dice and tap the tablet."""

    def __init__(self, table, ui, seed):
        self.table = table
        self.ui = ui
        self.chance = random.Random(seed)
        self.tower_at = {}  # inches along the route, by letter
        self.creep_at = {}  # the same, by number
        self.counts = Counter()
        self.by_identifier = {}  # the buttons that the last tap left on the screen

    def find(self, identifier):
        return self.by_identifier.get(identifier)

    async def tap(self, button, counted_as="taps"):
        self.counts[counted_as] += 1
        await self.ui.click(button)
        self.by_identifier = {each.parent.identifier: each for each in self.ui.buttons()}
        assert not said(self.ui) or "counted" in said(self.ui), said(self.ui)

    def rolls(self, need):
        return self.chance.randint(1, 6) >= need

    async def play_wave(self, building):
        for name, inches in building.items():
            await self.ui.tap(f"Buy {name}")
            self.tower_at["ABCDE"[len(self.tower_at)]] = inches
        await self.tap(self.ui.find("Start wave"), counted_as="building")
        while self.table.game.phase == "enemy":
            self.counts["turns"] += 1
            stunned = await self.move()
            for letter in sorted(self.tower_at.keys() - stunned):
                await self.shoot(letter)
            await self.tap(self.find("primary"))

    async def move(self):
        """Move each creep as its row says, report leaks and stuns, and return who is stunned."""
        stunned = set()
        creeps = self.table.game.units_in_order()
        self.creep_at = {each.number: self.creep_at.get(each.number, 0) for each in creeps}
        for each in creeps:
            row = self.ui.name(self.find(f"creep-{each.number}"))
            self.creep_at[each.number] += int(re.search(r'(\d+)"', row)[1])
            if self.creep_at[each.number] >= ROUTE:
                self.counts["leaks"] += 1
                del self.creep_at[each.number]
                await self.tap(self.ui.find(f"Got through, #{each.number}"))
            elif each.profile == "shaman":
                stunned |= await self.stun(each.number)
        for number in range(1, 30):
            row = self.find(f"creep-{number}")
            if row and (parent := re.search(r"place it by \w+ #(\d+)", self.ui.name(row))):
                self.counts["summoned"] += 1
                self.creep_at[number] = self.creep_at[int(parent[1])]
        return stunned

    async def stun(self, number):
        here = self.creep_at[number]
        nearest = min(self.tower_at, key=lambda letter: abs(self.tower_at[letter] - here))
        if abs(self.tower_at[nearest] - here) > 12 or not self.rolls(4):
            return set()
        self.counts["stuns"] += 1
        await self.tap(self.find(self.tower_id(nearest)))
        return {nearest}

    def targets(self, letter, reach):
        """Return the numbers of the living creeps in range, the nearest to the exit first."""
        here = self.tower_at[letter]
        near = [number for number, inches in self.creep_at.items() if abs(inches - here) <= reach]
        living = [number for number in near if self.find(f"hit-{letter}-{number}")]
        return sorted(living, key=self.creep_at.get, reverse=True)

    def tower_id(self, letter):
        return next(each.id for each in self.table.game.towers.values() if each.letter == letter)

    async def shoot(self, letter):
        head = self.ui.name(self.find(self.tower_id(letter)))
        reach = int(re.search(r'(\d+)"', head)[1])
        for _ in range(int(re.search(r"(\d) shot", head)[1])):
            targets = self.targets(letter, reach)
            if not targets:
                return
            target = self.find(f"hit-{letter}-{targets[0]}")
            if self.rolls(int(re.search(r"(\d)\+", self.ui.name(target))[1])):
                self.counts["hits"] += 1
                await self.tap(target)
                if "Mortar" in head:
                    await self.catch_others(letter, targets[0])

    async def catch_others(self, letter, target):
        for number, inches in self.creep_at.items():
            other = self.find(f"hit-{letter}-{number}")
            if other and number != target and abs(inches - self.creep_at[target]) <= 3:
                await self.tap(other, counted_as="extra targets")


@pytest.mark.slow
async def test_six_waves_take_their_hits_and_at_most_1_3_taps_a_turn(caplog):
    table = await Table.of(begin(TOWERS, CREEPS, waves=WAVES, points=130, lives=20).opening)
    players = Players(table, await table.device(), seed=2)
    for building in BUILDING:
        await players.play_wave(building)
    counts = players.counts
    assert table.game.result == "victory" and not caplog.records
    assert table.game.lanes["lane-1"].lives == 20 - counts["leaks"]
    assert all(counts[each] for each in ("stuns", "summoned", "leaks", "extra targets"))
    assert counts["taps"] <= counts["hits"] + 1.3 * counts["turns"]
