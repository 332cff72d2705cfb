"""What this device has selected and its seat has marked, and what each tap therefore means.

In a fight a tap is on a cell of the sheet, which names both the building and the monster. With real
dice it reports a success. With the app's dice it rolls an attack, or marks a target.

Whatever takes several taps to report is marked, and is sent by the primary button: monsters at the
exit, in a splash, or under an area attack or a trap. Marks belong to the seat (see
`ui/table/selection.py`). To change them, a tap passes a function to `mark`, which calls it with the
marks as they stand once every earlier tap is saved.
"""

from functools import partial

from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import with_mark
from companion.engine.words import count
from companion.ui.reactive.live import Var
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, GameChange, Primary
from companion.ui.table.sheet.model import Spot
from ...content.effects import STATUSES
from ...content.profiles import EffectKind
from ...rules import actions, attacks, calculations, monsters, turns
from ...rules.marks import Exit, Marks, Splashed, Target
from ...rules.state import PLAYER, Building, Game, Monster, Player
from . import details

# The ids of the sheet's two heads that are not buildings.
POISON = "poison"
RESISTANCE = "resistance"
# A building's further columns, for the rolls that players report apart from its wounds.
EFFECT = "effect"
SPLASH = "splash"


def resisted_effect(spot: Spot) -> EffectKind:
    """Return the effect that a cell under Resistance ends."""
    return "poison" if spot.way == "poison" else "slow"


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self._chosen_buyer = seat.player or PLAYER
        self.building_id: str | None = None  # the one whose page is open in the shop
        self.in_view = Var("")  # the building whose cells show, where not all of them fit
        self.one_attack = False  # whether a tap rolls one of a tower's attacks, and not all
        self.tab = "shop"  # or "monsters", in the Building phase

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
    def marking(self) -> str:
        """The id of the building whose targets are being marked, or "" if there is none."""
        if question := self.game.question:
            return question.tower
        return self.marks.targets[0].building if self.marks.targets else ""

    @property
    def all_are_marked(self) -> bool:
        """Whether some monsters are marked as targets, and no other could be."""
        targets = self.targets
        return bool(targets) and len(targets) == len(self._markable())

    # What is selected

    @property
    def player_id(self) -> str:
        """Who buys. It is the first player again if the chosen one's joining has been undone."""
        return self._chosen_buyer if self._chosen_buyer in self.game.players else PLAYER

    @property
    def payer_id(self) -> str:
        """Whose gold shows: the owner of the building that is open in the shop, or the buyer."""
        building = self.building
        return building.owner if building else self.player_id

    @property
    def payer(self) -> Player:
        return self.game.players[self.payer_id]

    @property
    def building(self) -> Building | None:
        if self.building_id is None:
            return None
        return self.game.buildings.get(self.building_id)

    def may_use(self, building: Building) -> bool:
        """Return whether this seat may roll for a building. Any player may attack a gate."""
        return self._may_open_in_shop(building) or building.owner in self.game.sitting_out

    def _may_open_in_shop(self, building: Building) -> bool:
        return self.seat.player in (None, building.owner) or building.kind == "gates"

    def follow(self, change: GameChange) -> None:
        if change.step:
            self.tab = "shop"
        building = self.building
        if change.step or not building or not self._may_open_in_shop(building):
            self.building_id = None

    def close_building(self) -> None:
        self.building_id = None

    def choose_player(self, player_id: str) -> None:
        self._chosen_buyer = player_id

    def choose_tab(self, tab: str) -> None:
        self.tab = tab

    def flip_one_attack(self) -> None:
        self.one_attack = not self.one_attack

    def tap_building(self, building_id: str) -> None:
        """Open or close the building's page in the shop. Another player's shows its details."""
        if not self._may_open_in_shop(self.game.building(building_id)):
            details.open_building(self.seat, building_id)
        elif building_id == self.building_id and self.tab == "shop":
            self.close_building()
        else:
            self.building_id = building_id
            self.tab = "shop"

    # Taps on the sheet

    async def tap_exit(self, monster_id: str) -> None:
        """Mark a monster as having reached the exit, or unmark it."""
        refuse(monsters.why_not_leak(self.game, self.game.unit(monster_id)))
        mark = Exit(monster=monster_id, turn=self.game.turn)
        should_mark = monster_id not in self.at_exit
        await self.mark(
            lambda marks: marks.replace(exits=with_mark(marks.exits, mark, should_mark))
        )

    async def tap_cell(self, spot: Spot) -> None:
        """Report a success, roll an attack or mark a target, as the cell shows."""
        game = self.game
        monster = game.unit(spot.creep)
        if spot.tower in (POISON, RESISTANCE):
            await self.send(self._own_roll(spot))
            return
        building = game.building(spot.tower)
        if building.id != self.marking:
            await self._roll_for_marked(building, monster)
        if building.kind == "gates":
            await self.send(actions.AttackGate(gate=building.id, monster=monster.id))
        elif not game.app_dice:
            await self.send(self._report(building, spot.way, monster))
        elif self._marks_its_targets(building):
            refuse(self._why_not_mark(building.id, monster))
            should_mark = monster.id not in self.targets
            await self._mark_targets(building.id, (monster.id,), should_mark)
        else:
            targets = (monster.id,)
            await self.send(
                actions.RollAttack(
                    building=building.id, targets=targets, one_attack=self.one_attack
                )
            )

    def _own_roll(self, spot: Spot) -> Action:
        """Return the report of a monster's real roll for poison or for resistance."""
        if self.game.app_dice:
            raise Refused("The gold button rolls these for every monster.")
        if spot.tower == POISON:
            return actions.ReportPoison(monster=spot.creep)
        return actions.ShakeOff(monster=spot.creep, effect=resisted_effect(spot))

    def _report(self, building: Building, way: str, monster: Monster) -> Action:
        """Return the report of a building's real roll: a wound, a splash wound or its effect."""
        if way != EFFECT:
            splash = way == SPLASH
            return actions.ReportWound(building=building.id, monster=monster.id, splash=splash)
        arms = self.game.arms(building)
        if arms.effect and calculations.outdone(monster, arms):
            adjective = STATUSES[arms.effect.kind].adjective
            raise Refused(f"{self.game.called(monster)} is already {adjective}.")
        return actions.ReportEffect(building=building.id, monster=monster.id)

    def _marks_its_targets(self, building: Building) -> bool:
        """Return whether, with app dice, a tap in this building's column is a mark."""
        if question := self.game.question:
            return question.tower == building.id
        return not attacks.has_one_target(self.game.arms(building))

    async def _roll_for_marked(self, building: Building, monster: Monster) -> None:
        """Make any attack that is marked, before the tap on another building's cell counts.

        If that tap is going to be refused, nothing is rolled and the marks stay.
        """
        game = self.game
        attack = self.marks.attack()
        if game.question or not attack:
            return
        if building.kind == "gates":
            refuse(monsters.why_not_attack_gate(game, monster))
        else:
            refuse(attacks.why_not_attack(game, building, monster))
        await self.send(attack)
        self.device.say("The marked monsters were rolled for first.")

    async def mark_all(self) -> None:
        """Mark every monster that can be a target, or unmark them if all are marked."""
        markable = self._markable()
        await self._mark_targets(self.marking, markable, len(self.targets) < len(markable))

    def _why_not_mark(self, building_id: str, monster: Monster) -> str:
        """Return why the monster cannot be marked as this building's target, or "" if it can."""
        game = self.game
        if question := game.question:
            if question.tower != building_id:
                return "Say who is caught by the splash first."
            is_target = monster.id == question.target.id
            return "That is the target. Tap the others in range." if is_target else ""
        return attacks.why_not_attack(game, game.building(building_id), monster)

    def _markable(self) -> tuple[str, ...]:
        on_table = self.game.units_in_order()
        return tuple(unit.id for unit in on_table if not self._why_not_mark(self.marking, unit))

    async def _mark_targets(
        self, building_id: str, monster_ids: tuple[str, ...], should_mark: bool
    ) -> None:
        """Mark or unmark these monsters, for the open splash or else for the building."""
        game = self.game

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
        return Primary(label, partial(self.send, action))

    def _step(self) -> tuple[str, Action]:
        """Return the primary button's label and action.

        It answers an open splash, or else confirms what is marked, or else ends the step.
        """
        game = self.game
        targets = self.targets
        if game.question:
            others = count(len(targets), "other") if targets else "no others"
            return f"Roll splash, with {others}", actions.ReportSplash(caught=targets)
        if attack := self.marks.attack():
            return f"Roll at {count(len(targets), 'monster')}", attack
        if self.at_exit:
            lives = count(len(self.at_exit), "life", "lives")
            return f"Got through: lose {lives}", actions.ReportLeaks(monsters=self.at_exit)
        return turns.step_label(game), actions.MoveOn()
