"""What this device has selected and its seat has marked, and what each tap therefore means.

A tap on a building selects it. The step, the dice and that building then decide the `mode`, which
is what a tap on a monster does. The building and the choices about its attack belong to this device
alone. Whatever takes several taps to report is marked instead, and is sent by the primary button:
monsters at the exit, in a splash, or under an area attack or a trap. Marks belong to the seat (see
`ui/table/selection.py`). To change them, a tap passes a function to `mark`, which calls it with the
marks as they stand once every earlier tap is saved.
"""

from functools import partial
from typing import Literal

from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import with_mark
from companion.engine.words import count
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, GameChange, Primary
from ...content.effects import STATUSES
from ...content.profiles import Arms, EffectKind, TowerProfile, TrapProfile
from ...rules import actions, attacks, calculations, monsters, turns
from ...rules.marks import Exit, Marks, Splashed, Target
from ...rules.state import Building, Game, Monster, Player
from . import details

# What a tap on a monster does.
Mode = Literal[
    "look",  # opens its details
    "move",  # the same, in the Movement phase
    "splash",  # marks it as caught in the splash that is being asked about
    "mark",  # marks it for an area attack or a trap, with app dice
    "roll",  # rolls an attack at it, with app dice
    "report",  # reports a wound on it, with real dice
    "gate",  # has it attack the selected gate
    "poison",  # reports that its poison wounded it, with real dice
    "resist",  # reports that it shook an effect off, with real dice
]


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.player_id = seat.player or min(seat.game.players)  # whose gold shows, and who buys
        self.building_id: str | None = None
        self.broken_gate = ""  # the name of the selected gate once it has gone, or else ""
        self._gate_name = ""  # of the selected building if it is a gate, or else ""
        self.wants_splash = False  # whether the Splash chip was tapped
        self.one_attack = False  # whether a tap rolls one of a tower's attacks, and not all
        self.tab = "shop"  # or "monsters" or "map", in the Building phase

    # What is marked

    @property
    def at_exit(self) -> tuple[str, ...]:
        """The monsters that are marked as having reached the exit."""
        return tuple(mark.monster for mark in self.marks.exits)

    @property
    def targets(self) -> tuple[str, ...]:
        """The monsters that are marked for a splash, an area attack or a trap."""
        if self.game.question:
            return tuple(mark.monster for mark in self.marks.splashed)
        return tuple(mark.monster for mark in self.marks.targets)

    @property
    def all_are_marked(self) -> bool:
        """Whether some monsters are marked as targets, and no other could be."""
        targets = self.targets
        return bool(targets) and len(targets) == len(self._markable())

    # What is selected

    @property
    def player(self) -> Player:
        return self.game.players[self.player_id]

    @property
    def building(self) -> Building | None:
        if self.building_id is None:
            return None
        return self.game.buildings.get(self.building_id)

    @property
    def arms(self) -> Arms | None:
        """The stats of the selected tower or trap, or None unless it may attack now."""
        building = self.building
        if not building or building.kind == "gates":
            return None
        if attacks.why_not_now(self.game, building):
            return None
        return self.game.arms(building)

    @property
    def mode(self) -> Mode:
        """What a tap on a monster does."""
        game = self.game
        if game.question:
            return "splash"
        if arms := self.arms:
            if not game.app_dice:
                return "report"
            return "roll" if attacks.has_one_target(arms) else "mark"
        if game.step == "movement":
            building = self.building
            gate_is_selected = building is not None and building.kind == "gates"
            return "gate" if gate_is_selected or self.broken_gate else "move"
        if game.step == "poison":
            return "poison"
        if game.step == "resistance":
            return "resist"
        return "look"

    @property
    def splashing(self) -> bool:
        """Whether the next wound reported with real dice is by splash.

        It is if the Splash chip was tapped, and also once the tower has made all its attacks.
        """
        tower = self.building
        if not tower or self.mode != "report":
            return False
        arms = self.arms
        if not isinstance(arms, TowerProfile) or not arms.splash:
            return False
        if self.wants_splash:
            return True
        return not arms.area and not calculations.attacks_left(self.game, tower)

    def splashes_on(self, monster: Monster) -> bool:
        """Return whether a wound reported on this monster would be by splash.

        If the players reported only an attack's effect, they may still report that attack's wound.
        So a tap on its target is a direct wound, even when the tower has no attacks left.
        """
        tower = self.building
        if not tower or not self.splashing:
            return False
        return self.wants_splash or bool(attacks.why_not_wound(self.game, tower, monster))

    def follow(self, change: GameChange) -> None:
        if change.moment:
            # A tower stays selected through the question that its own shot raised.
            self.select(None if change.step else self.building_id)
            self.tab = "shop"
        if self.building_id and not self.building:
            gate_name = self._gate_name
            self.select(None)
            if self.game.step == "movement":
                self.broken_gate = gate_name  # the player may be tapping its attackers in turn
        if change.undone:
            self.broken_gate = ""
        if attack := self.marks.attack():  # it may have been marked in another tab
            self.select(attack.building)

    def select(self, building_id: str | None) -> None:
        """Select a building, or none."""
        if building_id != self.building_id:
            self.wants_splash = False
        self.building_id = building_id
        self.broken_gate = ""
        building = self.building
        self._gate_name = building.name if building and building.kind == "gates" else ""

    def choose_player(self, player_id: str) -> None:
        self.player_id = player_id

    def choose_tab(self, tab: str) -> None:
        self.tab = tab

    def flip_splash(self) -> None:
        self.wants_splash = not self.wants_splash

    def flip_one_attack(self) -> None:
        self.one_attack = not self.one_attack

    # Taps on buildings

    def _may_select(self, building: Building) -> bool:
        game = self.game
        if game.question:
            return False
        is_anothers = self.seat.player not in (None, building.owner)
        if is_anothers and building.kind != "gates":
            return False
        return game.step == "building" or not attacks.why_not_now(game, building)

    async def tap_building(self, building_id: str) -> None:
        """Select the building or let go of it, or open its details if it cannot be selected."""
        game = self.game
        is_selected = building_id == self.building_id
        if not self._may_select(game.building(building_id)):
            details.open_building(self.seat, building_id)
        elif is_selected and game.step != "combat":
            # In combat a second tap keeps it selected: "tower, monster" then works for every wound.
            await self._roll_for_marked()
            self.select(None)
        elif not is_selected or self.tab != "shop":
            await self._roll_for_marked()
            self.select(building_id)
            self.tab = "shop"

    async def _roll_for_marked(self) -> None:
        """Make any attack that is marked, before this device turns to another building."""
        if attack := self.marks.attack():
            await self.send(attack)
            self.device.say("The marked monsters were rolled for first.")

    # Taps on monsters

    async def tap_exit(self, monster_id: str) -> None:
        """Mark a monster as having reached the exit, or unmark it."""
        refuse(monsters.why_not_leak(self.game, self.game.unit(monster_id)))
        mark = Exit(monster=monster_id, turn=self.game.turn)
        should_mark = monster_id not in self.at_exit
        await self.mark(
            lambda marks: marks.replace(exits=with_mark(marks.exits, mark, should_mark))
        )
        self.broken_gate = ""

    async def tap_monster(self, monster_id: str) -> None:
        """Do to the monster what the `mode` says, or else open its details."""
        monster = self.game.unit(monster_id)
        if self.broken_gate:
            raise Refused(f"{self.broken_gate} is gone, so there is nothing to attack.")
        if self.mode in ("splash", "mark"):
            refuse(self._why_not_mark(monster))
            await self._mark_targets((monster_id,), should_mark=monster_id not in self.targets)
        elif action := self._action_on(monster):
            await self.seat.play(action)
        else:
            details.open_monster(self.seat, monster_id)

    def _action_on(self, monster: Monster) -> Action | None:
        """Return the action that a tap on this monster plays at once, if any."""
        game = self.game
        mode = self.mode
        building_id = self.building_id or ""
        if mode == "gate":
            return actions.AttackGate(gate=building_id, monster=monster.id)
        if mode == "roll":
            return actions.RollAttack(
                building=building_id, targets=(monster.id,), one_attack=self.one_attack
            )
        if mode == "report":
            splash = self.splashes_on(monster)
            return actions.ReportWound(building=building_id, monster=monster.id, splash=splash)
        if game.app_dice:  # the primary button rolls all poison and resistance
            return None
        if mode == "poison" and "poison" in monster.markers:
            return actions.ReportPoison(monster=monster.id)
        if mode == "resist":
            may_end = calculations.to_shake_off(game, monster)
            if len(may_end) > 1:
                raise Refused("It has two effects. Tap the picture of the one that ends.")
            if may_end:
                return actions.ShakeOff(monster=monster.id, effect=may_end[0])
        return None

    async def tap_effect(self, monster_id: str, effect: EffectKind) -> None:
        """Report that an effect landed on the monster or, during resistance, that it ended."""
        if self.mode == "resist":
            await self.seat.play(actions.ShakeOff(monster=monster_id, effect=effect))
            return
        game = self.game
        monster = game.unit(monster_id)
        if self.arms and calculations.outdone(monster, self.arms):
            raise Refused(f"{game.called(monster)} is already {STATUSES[effect].adjective}.")
        report = actions.ReportEffect(building=self.building_id or "", monster=monster_id)
        await self.seat.play(report)

    async def mark_all(self) -> None:
        """Mark every monster that can be a target, or unmark them if all are marked."""
        markable = self._markable()
        await self._mark_targets(markable, should_mark=len(self.targets) < len(markable))

    def _why_not_mark(self, monster: Monster) -> str:
        """Return why the monster cannot be marked as a target, or "" if it can."""
        if question := self.game.question:
            is_target = monster.id == question.target.id
            return "That is the target. Tap the others in range." if is_target else ""
        if building := self.building:
            return attacks.why_not_attack(self.game, building, monster)
        return ""

    def _markable(self) -> tuple[str, ...]:
        on_table = self.game.units_in_order()
        return tuple(monster.id for monster in on_table if not self._why_not_mark(monster))

    async def _mark_targets(self, monster_ids: tuple[str, ...], should_mark: bool) -> None:
        """Mark or unmark these monsters, for the open splash or else the selected building."""
        game = self.game
        building_id = self.building_id or ""

        def for_the_splash(marks: Marks) -> Marks:
            assert game.question
            splashed = marks.splashed
            for monster_id in monster_ids:
                mark = Splashed(monster=monster_id, by=game.question)
                splashed = with_mark(splashed, mark, should_mark)
            return marks.replace(splashed=splashed)

        def for_the_building(marks: Marks) -> Marks:
            targets = marks.targets
            if targets and targets[0].building != building_id:
                raise WrongPhase(MOVED_ON)
            for monster_id in monster_ids:
                targets = with_mark(targets, Target.of(game, building_id, monster_id), should_mark)
            return marks.replace(targets=targets)

        await self.mark(for_the_splash if game.question else for_the_building)

    # The primary button

    def next_step(self) -> Primary:
        label, action = self._step()
        return Primary(label, partial(self._take_step, action))

    async def _take_step(self, action: Action) -> None:
        """Play the primary button's action, and let go of a trap that was in use."""
        was_using_a_trap = isinstance(self.arms, TrapProfile)
        await self.send(action)
        if was_using_a_trap:
            self.select(None)

    def _step(self) -> tuple[str, Action]:
        """Return the primary button's label and action.

        It answers an open splash, or else confirms what is marked, or else ends the step.
        """
        game = self.game
        targets = self.targets
        if game.question:
            others = count(len(targets), "other") if targets else "no others"
            return f"Roll splash, with {others}", actions.ReportSplash(caught=targets)
        if building := self.building:
            if targets and self.mode == "mark":
                label = f"Roll at {count(len(targets), 'monster')}"
                return label, actions.RollAttack(building=building.id, targets=targets)
            arms = self.arms
            fires_once = isinstance(arms, TrapProfile) and arms.once
            if fires_once and not game.app_dice:
                return "The trap is used up", actions.SpendTrap(building=building.id)
        if self.at_exit:
            lives = count(len(self.at_exit), "life", "lives")
            return f"Got out: lose {lives}", actions.ReportLeaks(monsters=self.at_exit)
        return turns.step_label(game), actions.MoveOn()
