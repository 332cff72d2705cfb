"""What this device has selected or marked, and what each tap therefore means."""

from functools import partial
from typing import Literal

from companion.engine.actions import Action
from companion.engine.errors import Refused, refuse
from companion.engine.state import Moment
from companion.engine.words import count
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Primary, flipped
from ...content.effects import STATUSES
from ...content.profiles import Arms, EffectKind, TowerProfile, TrapProfile
from ...rules import actions, attacks, calculations, monsters, turns
from ...rules.state import Building, Game, Monster
from . import details

# What a tap on a monster does.
Mode = Literal["look", "splash", "poison", "resist", "leak", "gate", "report", "roll", "mark"]


class Selection(BaseSelection[Game]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self._mode: Mode = "look"
        self.player = seat.player or min(seat.game.players)  # whose gold shows, and who buys
        self.building_id: str | None = None
        self.marked: tuple[str, ...] = ()
        self.wants_splash = self.one_attack = False
        self.view = "shop"  # or "monsters" or "map", in the Building phase

    def follow(self, change: Change) -> None:
        game = self.game
        if change.moment:
            # A tower stays selected through the question that its own shot raised.
            self.select(None if change.step else self.building_id)
            self.view = "shop"
        if self.building_id and self.building_id not in game.buildings:
            self.select(None)
        if change.undone or self.mode != self._mode:
            self.marked = ()
        self._mode = self.mode
        self.marked = tuple(key for key in self.marked if key in game.monsters)

    def select(self, key: str | None) -> None:
        if key != self.building_id:
            self.wants_splash = False
        self.building_id, self.marked = key, ()
        if self.building and not self.seat.player:
            self.player = self.building.owner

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
            return "gate" if building and building.kind == "gates" else "leak"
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

    def tap_building(self, key: str) -> None:
        game = self.game
        building = game.building(key)
        theirs = self.seat.player not in (None, building.owner) and building.kind != "gates"
        idle = game.step != "building" and attacks.why_not_now(game, building)
        if theirs or idle or game.question:
            details.open_building(self.seat, key)
        elif key == self.building_id and game.step != "combat":
            self.select(None)
        else:
            # In combat, tapping it again keeps it: "tower, monster" then works for every wound.
            self.select(key)
            self.view = "shop"

    async def tap_monster(self, key: str) -> None:
        game, mode, by = self.game, self.mode, self.building_id or ""
        monster = game.unit(key)
        if mode in ("splash", "leak", "mark"):
            refuse(self.why_not_mark(monster))
            self.marked = flipped(self.marked, key)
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
        if self.mode == "mark" and self.building:
            return attacks.why_not_attack(game, self.building, monster)
        return monsters.why_not_leak(game, monster)

    def markable(self) -> tuple[str, ...]:
        present = self.game.units_in_order()
        return tuple(monster.id for monster in present if not self.why_not_mark(monster))

    def mark_all(self) -> None:
        every = self.markable()
        self.marked = () if len(self.marked) == len(every) else every

    async def _send(self, action: Action, seen: Moment) -> None:
        trap = isinstance(self.arms, TrapProfile)
        await self.seat.play(action, seen)
        # After a trap, a tap on a monster means the exit again.
        self.select(None if trap else self.building_id)

    def next_step(self) -> Primary:
        label, action = self._next(self.game)
        return Primary(label, partial(self._send, action))

    def _next(self, game: Game) -> tuple[str, Action]:
        marked, arms, by = self.marked, self.arms, self.building
        if game.question:
            who = count(len(marked), "other") if marked else "no others"
            return f"Roll splash, with {who}", actions.ReportSplash(caught=marked)
        if marked and by and self.mode == "mark":
            label = f"Roll at {count(len(marked), 'monster')}"
            return label, actions.RollAttack(building=by.id, targets=marked)
        if marked:
            lives = count(len(marked), "life", "lives")
            return f"Got out: lose {lives}", actions.ReportLeaks(monsters=marked)
        if by and isinstance(arms, TrapProfile) and arms.once and not game.app_dice:
            return "The trap is used up", actions.SpendTrap(building=by.id)
        return turns.step_label(game), actions.MoveOn()
