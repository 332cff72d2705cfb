"""What a player means by a mark in each game, worked out without the app's own marks.

A seat's marks are a dict from what was tapped to what the tap meant then. A model reads only the
game's state and the screen. Every model has these members:

- `seats`: who may mark.
- `counts_when_the_step_ends`: whether ending the step carries out the other seats' marks too.
- `confirm_by_ending_the_step`: the seats whose gold button does both at once.
- `position`: return the position to start from.
- `next_to_get_ready`: return an action that brings marking nearer, or None once it is possible.
- `mark` and `confirm`: tap to change a mark, and tap to carry the marks out.
- `holding`: return those of a seat's marks that still mean what they meant.
- `on_screen`: return the keys that a device shows as marked.
- `interference`: return an action by somebody else that may spoil a mark.
- `facts`: return the part of the state that carrying out marks changes.
- `facts_after`: return what `facts` should be once marks with these meanings are carried out.
"""

import re

from companion.games.four_phase.rules import actions as four_phase_actions
from companion.games.free_table.rules import actions as free_table_actions
from companion.games.point_buy.rules import actions as point_buy_actions
from companion.games.township.rules import actions as township_actions
from companion.session.open_game import GAME_MASTER, Undo
from tests.support import four_phase, free_table, township
from tests.support.host_and_guests import part, shown
from tests.support.point_buy_variants import BLUE, CO_OP, FLAGS, RED, duel
from tests.support.sheet import cell_id


def numbered(game):
    """Return the game's units, by the number on their base."""
    return {unit.number: unit for unit in game.units.values()}


class UnitModel:
    """Marks on numbered units. A key is a unit's number."""

    seats = (GAME_MASTER, RED, BLUE)
    counts_when_the_step_ends = True
    confirm_by_ending_the_step = ()

    def meaning(self, game, seat, number):
        """Return what a mark on that unit would mean now, or None if it can have none."""
        raise NotImplementedError

    def holding(self, game, seat, marks):
        return {
            key: meant for key, meant in marks.items() if meant == self.meaning(game, seat, key)
        }

    async def mark(self, game, seat, marks, ui, chance):
        """Tap a unit, and return the seat's marks as the player now means them."""
        number = chance.choice(sorted(numbered(game)))
        await ui.click(self.control(ui, number))
        if number in marks:
            return {key: meant for key, meant in marks.items() if key != number}
        return {**marks, number: self.meaning(game, seat, number)}

    def control(self, ui, number):
        """Return the button that marks the unit with that number."""
        return part(ui, f"creep-{number}")

    def on_screen(self, game, ui):
        return {n for n in numbered(game) if part(ui, f"creep-{n}").parent.selected}

    async def confirm(self, ui):
        await ui.click(part(ui, "primary"))


class Exits(UnitModel):
    """Marks on the units that have reached the end of the path."""

    def control(self, ui, number):
        names = (f"Got through, #{number}", f"Reached a flag, #{number}")
        return next(button for button in ui.buttons() if ui.name(button) in names)


class PointBuyFlags(Exits):
    """There are flags enough for all, so a creep takes one, or else steals the one that it has."""

    confirm_by_ending_the_step = (GAME_MASTER,)

    def position(self):
        return duel({**CO_OP, **FLAGS}, phase="enemy", lives=90)

    def next_to_get_ready(self, game):
        if len(game.creeps) < 3:
            return point_buy_actions.AddCreep(profile="c1")
        return point_buy_actions.EndTurn() if game.phase == "defender" else None

    def meaning(self, game, seat, number):
        creep = numbered(game).get(number)
        if creep is None or game.phase != "enemy":
            return None
        return creep.id, game.turn, "steal" if creep.flag else "take"

    def interference(self, game, chance):
        creep = chance.choice(game.units_in_order())
        flip = point_buy_actions.CorrectFlag(creep=creep.id, carrying=not creep.flag)
        return chance.choice([flip, point_buy_actions.RemoveCreep(creep=creep.id), Undo()])

    def facts(self, game):
        (lane,) = game.lanes.values()
        return lane.lives, {creep.id: creep.flag for creep in game.creeps.values()}

    def facts_after(self, game, meanings):
        lives, carrying = self.facts(game)
        for creep, _, errand in meanings:
            if errand == "take":
                carrying[creep] = True
            else:
                del carrying[creep]
                lives -= 1
        return lives, carrying


class PointBuyBlasts(UnitModel):
    """Each player's tower has one blast a turn, which takes 1 health from each creep under it."""

    seats = (RED, BLUE)

    def position(self):
        return duel(CO_OP, "extra-health=40", options="aoe", phase="enemy")

    def next_to_get_ready(self, game):
        if len(game.creeps) < 3:
            return point_buy_actions.AddCreep(profile="c1")
        for tower in game.towers_in_order():
            if tower.fired:
                return point_buy_actions.CorrectTower(tower=tower.id, stunned=False, reload=True)
        return None

    def meaning(self, game, seat, number):
        creep = numbered(game).get(number)
        (tower,) = (tower for tower in game.towers.values() if tower.owner == seat)
        if creep is None or tower.fired:
            return None
        return creep.id, game.turn, tower.id

    def holding(self, game, seat, marks):
        left = super().holding(game, seat, marks)
        target = next(iter(marks), None)  # the first creep marked, on which the blast is centred
        return left if target in left else {}

    def control(self, ui, number):
        return part(ui, cell_id("A" if ui.device.actor == RED else "B", number))

    async def mark(self, game, seat, marks, ui, chance):
        after = await super().mark(game, seat, marks, ui, chance)
        tapped_the_target = len(marks) > 1 and next(iter(marks)) not in after
        return marks if tapped_the_target else after

    def interference(self, game, chance):
        creep = chance.choice(game.units_in_order())
        return chance.choice([point_buy_actions.RemoveCreep(creep=creep.id), Undo()])

    def facts(self, game):
        return {creep.id: creep.health for creep in game.creeps.values()}

    def facts_after(self, game, meanings):
        health = self.facts(game)
        for creep, _, _ in meanings:
            health[creep] -= 1
        return health


def towards_three_moving_monsters(game):
    """Return the next action that leads to three monsters in movement, or None once there."""
    if len(game.monsters) < 3:
        return four_phase_actions.AddMonster(profile="m1")
    return None if game.step == "movement" else four_phase_actions.MoveOn()


class FourPhaseExits(Exits):
    def position(self):
        monsters = [four_phase.monster()] * 3
        return four_phase.fight([], monsters, step="movement", players=2, lives=90, waves=[("m1",)])

    def next_to_get_ready(self, game):
        return towards_three_moving_monsters(game)

    def meaning(self, game, seat, number):
        monster = numbered(game).get(number)
        return (monster.id, game.turn) if monster and game.step == "movement" else None

    def interference(self, game, chance):
        monster = chance.choice(game.units_in_order())
        return chance.choice([four_phase_actions.RemoveMonster(monster=monster.id), Undo()])

    def facts(self, game):
        return game.lives, set(game.monsters)

    def facts_after(self, game, meanings):
        out = {monster for monster, _ in meanings}
        return game.lives - len(out), set(game.monsters) - out


class FourPhaseTraps(UnitModel):
    """With app dice, each player's trap throws one die at each monster marked on the sheet."""

    seats = (RED, BLUE)

    def position(self):
        traps = [four_phase.trap()] * 2
        monsters = [four_phase.monster(wounds=99)] * 3
        at = four_phase.fight(
            traps, monsters, "movement", players=2, app_dice=True, waves=[("m1",)]
        )
        return at.play(four_phase_actions.CorrectOwner(building=at.building(2).id, player=BLUE))

    def next_to_get_ready(self, game):
        return towards_three_moving_monsters(game)

    def meaning(self, game, seat, number):
        monster = numbered(game).get(number)
        (trap,) = (trap for trap in game.buildings.values() if trap.owner == seat)
        if monster is None or game.step != "movement":
            return None
        return monster.id, game.turn, trap.id, trap.rolled.count(monster.id)

    def control(self, ui, number):
        cells = (f"hit-A-{number}", f"hit-B-{number}")
        return next((b for b in ui.buttons() if b.parent.identifier in cells), None)

    def on_screen(self, game, ui):
        cells = {number: self.control(ui, number) for number in numbered(game)}
        return {number for number, cell in cells.items() if cell and cell.parent.selected}

    def interference(self, game, chance):
        monster = chance.choice(game.units_in_order())
        return chance.choice([four_phase_actions.RemoveMonster(monster=monster.id), Undo()])

    def facts(self, game):
        return game.dice.thrown.get("combat", 0)

    def facts_after(self, game, meanings):
        return self.facts(game) + len(meanings)


class FreeTableUnits(UnitModel):
    seats = (GAME_MASTER, "p1", "p2")
    counts_when_the_step_ends = False
    scarecrow = free_table.OGRE.replace(bounty=0)

    def position(self):
        return free_table.begin(free_table.EVERYTHING.replace(abacus=False), self.scarecrow)

    def next_to_get_ready(self, game):
        if len(game.units) < 3:
            return free_table_actions.AddUnits(units=(self.scarecrow,))
        return None

    def meaning(self, game, seat, number):
        unit = numbered(game).get(number)
        return unit.id if unit else None

    async def confirm(self, ui):
        await ui.tap("Remove")

    def interference(self, game, chance):
        unit = chance.choice(game.units_in_order())
        return chance.choice([free_table_actions.Remove(units=(unit.id,)), Undo()])

    def facts(self, game):
        return set(game.units)

    def facts_after(self, game, meanings):
        return set(game.units) - set(meanings)


class TownshipIncome:
    """Half an income roll: its category, then its row. A key is a die's place and its face."""

    seats = (GAME_MASTER, township.LIGHT)
    counts_when_the_step_ends = False
    confirm_by_ending_the_step = ()

    def position(self):
        return township.at_income()

    def next_to_get_ready(self, game):
        return None if game.phase == "income" else Undo()

    def holding(self, game, seat, marks):
        return marks if game.phase == "income" else {}

    async def mark(self, game, seat, marks, ui, chance):
        if len(marks) == 2:
            await ui.tap("Wrong die")
            return dict(list(marks.items())[:1])
        face = chance.randint(1, 4)
        await ui.tap(f"Die shows {face}")
        return {**marks, (len(marks), face): (len(marks), face)}

    def on_screen(self, game, ui):
        faces = [int(face) for face in re.findall(r"Rolled (\d)", shown(ui))]
        return set(enumerate(faces))

    async def confirm(self, ui):
        """Enter a 1 for each die that is missing, and so gain one bead."""
        while ui.name(part(ui, "primary")).startswith("Enter your"):
            await ui.tap("Die shows 1")

    def interference(self, game, chance):
        renumber = township_actions.CorrectTurn(value=game.turn + 1)
        return chance.choice([renumber, township_actions.RollIncome(faces=(1, 9, 1))])

    def facts(self, game):
        abacus = game.sides[township.LIGHT].abacus
        return {tuple(beads.cell): beads.count for beads in abacus.filled_cells()}

    def facts_after(self, game, meanings):
        faces = dict(meanings)
        category = faces.get(0, 1)
        row = faces.get(1, 1)
        cell = row, category
        cells = self.facts(game)
        return {**cells, cell: cells.get(cell, 0) + 1}


MODELS = [
    PointBuyFlags(),
    PointBuyBlasts(),
    FourPhaseExits(),
    FourPhaseTraps(),
    FreeTableUnits(),
    TownshipIncome(),
]
