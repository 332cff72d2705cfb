"""What this device has selected and its seat has marked, and what each tap therefore means."""

from functools import partial
from typing import Literal

from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import with_mark
from companion.engine.words import count
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Primary
from ...content.effects import STATUSES
from ...content.profiles import Arms, EffectKind, TowerProfile, TrapProfile
from ...rules import actions, attacks, calculations, monsters, turns
from ...rules.marks import Exit, Marks, Splashed, Target
from ...rules.state import Building, Game, Monster
from . import details

# What a tap on a monster does.
Mode = Literal["look", "splash", "poison", "resist", "move", "gate", "report", "roll", "mark"]


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.player = seat.player or min(seat.game.players)  # whose gold shows, and who buys
        self.building_id: str | None = None
        self.broken = ""  # the name of the selected gate, once it has gone
        self._gate = ""
        self.wants_splash = False
        self.one_attack = False
        self.view = "shop"  # or "monsters" or "map", in the Building phase

    @property
    def out(self) -> tuple[str, ...]:
        """The monsters that are marked as having reached the exit."""
        return tuple(mark.monster for mark in self.marks.exits)

    @property
    def targets(self) -> tuple[str, ...]:
        """The monsters that are marked for a splash, an area attack or a trap."""
        if self.game.question:
            return tuple(mark.monster for mark in self.marks.splashed)
        return tuple(mark.monster for mark in self.marks.targets)

    def follow(self, change: Change) -> None:
        if change.moment:
            # A tower stays selected through the question that its own shot raised.
            self.select(None if change.step else self.building_id)
            self.view = "shop"
        if self.building_id and not self.building:
            gate = self._gate if self.game.step == "movement" else ""
            self.select(None)
            self.broken = gate  # the player may be tapping its attackers in turn
        if change.undone:
            self.broken = ""
        if attack := self.marks.attack():  # it may have been marked in another tab
            self.select(attack.building)

    def select(self, key: str | None) -> None:
        if key != self.building_id:
            self.wants_splash = False
        self.building_id, self.broken = key, ""
        self._gate = self.building.name if self.building and self.building.kind == "gates" else ""

    @property
    def building(self) -> Building | None:
        return self.game.buildings.get(self.building_id or "")

    @property
    def arms(self) -> Arms | None:
        """Of the selected tower or trap, while it may attack."""
        game, building = self.game, self.building
        if not building or building.kind == "gates" or attacks.why_not_now(game, building):
            return None
        return game.arms(building)

    @property
    def mode(self) -> Mode:
        game, building = self.game, self.building
        if game.question:
            return "splash"
        if arms := self.arms:
            if not game.app_dice:
                return "report"
            return "roll" if attacks.has_one_target(arms) else "mark"
        if game.step == "movement":
            return "gate" if self.broken or (building and building.kind == "gates") else "move"
        modes: dict[str, Mode] = {"poison": "poison", "resistance": "resist"}
        return modes.get(game.step, "look")

    @property
    def splashing(self) -> bool:
        """With real dice: the next wound is by splash. It is, once the attacks are made."""
        arms, tower = self.arms, self.building
        if not (self.mode == "report" and tower and isinstance(arms, TowerProfile) and arms.splash):
            return False
        return self.wants_splash or not (arms.area or calculations.attacks_left(self.game, tower))

    def splashes_on(self, monster: Monster) -> bool:
        """An attack that is known only by its effect may still wound its own target."""
        if not (self.splashing and (tower := self.building)):
            return False
        return self.wants_splash or bool(attacks.why_not_wound(self.game, tower, monster))

    async def tap_building(self, key: str) -> None:
        game = self.game
        building = game.building(key)
        theirs = self.seat.player not in (None, building.owner) and building.kind != "gates"
        idle = game.step != "building" and attacks.why_not_now(game, building)
        if theirs or idle or game.question:
            details.open_building(self.seat, key)
        elif key == self.building_id and game.step != "combat":
            await self._attack_first()
            self.select(None)
        elif key != self.building_id or self.view != "shop":
            await self._attack_first()
            # In combat, tapping it again keeps it: "tower, monster" then works for every wound.
            self.select(key)
            self.view = "shop"

    async def _attack_first(self) -> None:
        if attack := self.marks.attack():
            await self.send(attack)
            self.device.say("The marked monsters were rolled for first.")

    async def tap_exit(self, key: str) -> None:
        refuse(monsters.why_not_leak(self.game, self.game.unit(key)))
        mark = Exit(monster=key, turn=self.game.turn)
        wanted = key not in self.out
        await self.mark(lambda marks: marks.replace(exits=with_mark(marks.exits, mark, wanted)))
        self.broken = ""

    async def _mark_targets(self, keys: tuple[str, ...], wanted: bool) -> None:
        """Mark or unmark these monsters, for the open splash or else the selected building."""
        game = self.game
        building = self.building_id or ""

        def for_the_splash(marks: Marks) -> Marks:
            assert game.question
            splashed = marks.splashed
            for key in keys:
                splashed = with_mark(splashed, Splashed(monster=key, by=game.question), wanted)
            return marks.replace(splashed=splashed)

        def for_the_building(marks: Marks) -> Marks:
            targets = marks.targets
            if targets and targets[0].building != building:
                raise WrongPhase(MOVED_ON)
            for key in keys:
                targets = with_mark(targets, Target.of(game, building, key), wanted)
            return marks.replace(targets=targets)

        await self.mark(for_the_splash if game.question else for_the_building)

    async def tap_monster(self, key: str) -> None:
        game, mode, by = self.game, self.mode, self.building_id or ""
        monster = game.unit(key)
        if self.broken:
            raise Refused(f"{self.broken} is gone, so there is nothing to attack.")
        if mode in ("splash", "mark"):
            refuse(self.why_not_mark(monster))
            await self._mark_targets((key,), key not in self.targets)
        elif mode == "gate":
            await self.seat.play(actions.AttackGate(gate=by, monster=key))
        elif mode == "roll":
            await self.seat.play(
                actions.RollAttack(building=by, targets=(key,), one_attack=self.one_attack)
            )
        elif mode == "report":
            splash = self.splashes_on(monster)
            await self.seat.play(actions.ReportWound(building=by, monster=key, splash=splash))
        elif mode == "poison" and not game.app_dice and "poison" in monster.markers:
            await self.seat.play(actions.ReportPoison(monster=key))
        elif (
            mode == "resist"
            and not game.app_dice
            and (due := calculations.to_shake_off(game, monster))
        ):
            if len(due) > 1:
                raise Refused("It has two effects. Tap the picture of the one that ends.")
            await self.seat.play(actions.ShakeOff(monster=key, effect=due[0]))
        else:
            details.open_monster(self.seat, key)

    async def tap_effect(self, key: str, effect: EffectKind) -> None:
        if self.mode == "resist":
            await self.seat.play(actions.ShakeOff(monster=key, effect=effect))
            return
        game = self.game
        monster = game.unit(key)
        if self.arms and calculations.outdone(monster, self.arms):
            raise Refused(f"{game.called(monster)} is already {STATUSES[effect].adjective}.")
        await self.seat.play(actions.ReportEffect(building=self.building_id or "", monster=key))

    def why_not_mark(self, monster: Monster) -> str:
        game = self.game
        if asked := game.question:
            is_target = monster.id == asked.target.id
            return "That is the target. Tap the others in range." if is_target else ""
        return attacks.why_not_attack(game, self.building, monster) if self.building else ""

    def markable(self) -> tuple[str, ...]:
        present = self.game.units_in_order()
        return tuple(monster.id for monster in present if not self.why_not_mark(monster))

    async def mark_all(self) -> None:
        every = self.markable()
        await self._mark_targets(every, len(self.targets) < len(every))

    async def _send(self, action: Action) -> None:
        trap = isinstance(self.arms, TrapProfile)
        await self.send(action)
        if trap:
            self.select(None)

    def next_step(self) -> Primary:
        label, action = self._next(self.game)
        return Primary(label, partial(self._send, action))

    def _next(self, game: Game) -> tuple[str, Action]:
        marked, arms, by = self.targets, self.arms, self.building
        if game.question:
            who = count(len(marked), "other") if marked else "no others"
            return f"Roll splash, with {who}", actions.ReportSplash(caught=marked)
        if marked and by and self.mode == "mark":
            label = f"Roll at {count(len(marked), 'monster')}"
            return label, actions.RollAttack(building=by.id, targets=marked)
        if by and isinstance(arms, TrapProfile) and arms.once and not game.app_dice:
            return "The trap is used up", actions.SpendTrap(building=by.id)
        if self.out:
            lives = count(len(self.out), "life", "lives")
            return f"Got out: lose {lives}", actions.ReportLeaks(monsters=self.out)
        return turns.step_label(game), actions.MoveOn()
