"""What this device has selected or marked, and what each tap therefore means."""

from functools import partial
from typing import Literal

from companion.engine.actions import Action
from companion.engine.errors import Refused, refuse
from companion.engine.words import count
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Marks, Primary
from ...content.effects import STATUSES
from ...content.profiles import Arms, EffectKind, TowerProfile, TrapProfile
from ...rules import actions, attacks, calculations, monsters, turns
from ...rules.state import Building, Game, Monster
from . import details

# What a tap on a monster does.
Mode = Literal["look", "splash", "poison", "resist", "move", "gate", "report", "roll", "mark"]


class Selection(BaseSelection[Game]):
    entered = ("out", "targets")
    context = ("building_id",)

    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.player = seat.player or min(seat.game.players)  # whose gold shows, and who buys
        self.building_id: str | None = None
        self.broken = ""  # the name of the selected gate, once it has gone
        self._gate = ""
        self.out = Marks(self._leaving)  # monsters at the exit
        self.targets = Marks(self._targeting)  # of an area attack, a trap or a splash
        self.wants_splash = self.one_attack = False
        self.view = "shop"  # or "monsters" or "map", in the Building phase

    def _leaving(self, key: str) -> object:
        game, monster = self.game, self.game.monsters.get(key)
        return (
            game.step == "movement"
            and monster
            and not monsters.why_not_leak(game, monster)
            and game.turn
        )

    def _targeting(self, key: str) -> object:
        monster, aiming = self.game.monsters.get(key), self.mode in ("splash", "mark")
        return (
            aiming
            and monster
            and not self.why_not_mark(monster)
            and (self.seat.open_game.moment, self.building_id)
        )

    def follow(self, change: Change) -> None:
        if change.moment:
            # A tower stays selected through the question that its own shot raised.
            self.select(None if change.step else self.building_id)
            self.view = "shop"
        if self.building_id and not self.building:
            gate = self._gate * (self.game.step == "movement")
            self.select(None)
            self.broken = gate  # the player may be tapping its attackers in turn
        if change.undone:
            self.broken = ""

    def reported(self) -> list[tuple[Action, Marks]]:
        return [
            *self._attack(),
            *[(actions.ReportLeaks(monsters=self.out.keys), self.out)] * bool(self.out),
        ]

    def _attack(self) -> list[tuple[Action, Marks]]:
        if not (self.targets and self.building_id and self.mode == "mark"):
            return []
        return [
            (actions.RollAttack(building=self.building_id, targets=self.targets.keys), self.targets)
        ]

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
        for attack, marks in self._attack():
            await self.send(attack, marks)
            self.device.say("The marked monsters were rolled for first.")

    def tap_exit(self, key: str) -> None:
        refuse(monsters.why_not_leak(self.game, self.game.unit(key)))
        self.out.flip(key)
        self.broken = ""

    async def tap_monster(self, key: str) -> None:
        game, mode, by = self.game, self.mode, self.building_id or ""
        monster = game.unit(key)
        if self.broken:
            raise Refused(f"{self.broken} is gone, so there is nothing to attack.")
        if mode in ("splash", "mark"):
            refuse(self.why_not_mark(monster))
            self.targets.flip(key)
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
            refuse("It has two effects. Tap the picture of the one that ends." * (len(due) > 1))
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
            return "That is the target. Tap the others in range." * (monster.id == asked.target.id)
        return attacks.why_not_attack(game, self.building, monster) if self.building else ""

    def markable(self) -> tuple[str, ...]:
        present = self.game.units_in_order()
        return tuple(monster.id for monster in present if not self.why_not_mark(monster))

    def mark_all(self) -> None:
        every = self.markable()
        self.targets.set(() if len(self.targets) == len(every) else every)

    async def _send(self, action: Action) -> None:
        trap = isinstance(self.arms, TrapProfile)
        spent = self.out if isinstance(action, actions.ReportLeaks) else self.targets
        await (self.move_on if isinstance(action, actions.MoveOn) else self.send)(action, spent)
        if trap:
            self.select(None)

    def next_step(self) -> Primary:
        label, action = self._next(self.game)
        return Primary(label, partial(self._send, action))

    def _next(self, game: Game) -> tuple[str, Action]:
        marked, arms, by = self.targets.keys, self.arms, self.building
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
            return f"Got out: lose {lives}", actions.ReportLeaks(monsters=self.out.keys)
        return turns.step_label(game), actions.MoveOn()
