"""What a tap means at Township's table, given the dice, beads and units entered so far.

What has been entered towards an action is in the seat's `Marks`, which are stored and shared by its
devices. What only concerns this device, such as the tab that it shows, is kept here.

Real dice are entered one at a time. After each, the roll is tried on a copy of the game: if the
rules ask for another die the face is only marked, and otherwise the roll is sent.
"""

from functools import partial
from typing import Any

from companion.engine.errors import MOVED_ON, Refused, WrongPhase
from companion.engine.rules.abacus import MOVEMENT, Beads, Cell
from companion.engine.rules.actions import Action
from companion.engine.words import count
from companion.session.open_game import Undo
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, GameChange, Primary
from ...content.factions import Role
from ...rules import actions, calculations
from ...rules.marks import ROLLS, Cells, Marks, Occasion, counted, why_not_pick
from ...rules.play import Die
from ...rules.ruleset import next_die
from ...rules.state import Game, Reward, Spell, Take, opponent

_APP_ROLL_LABELS: dict[type[actions.Rolling], str] = {
    actions.RollStartingIncome: "Roll starting income",
    actions.RollOff: "Roll off",
    actions.RollIncome: "Roll income",
    actions.Defend: "Roll the defence",
}


def _read_roll(stored: dict[str, Any]) -> actions.Rolling:
    """Return the roll that the journal stores as these fields."""
    fields = dict(stored)
    kind = ROLLS[fields.pop("kind")]
    return kind.model_validate(fields)


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self._last_seen = self.game
        self._start_afresh()
        self._propose()

    def _start_afresh(self) -> None:
        """Forget what this device had chosen for the previous occasion."""
        self.tab: str | None = None  # the player shown on a small screen; None for the controls
        self.moving = False  # the moves of a battle turn are shown, and not its attack
        self.chosen_row: int | None = None  # the row whose L4 bead pays; None lets the app pick

    def show_tab(self, tab: str | None) -> None:
        self.tab = tab

    def start_moving(self) -> None:
        self.moving = True

    def stop_moving(self) -> None:
        self.moving = False

    def pay_from(self, row: int) -> None:
        self.chosen_row = row

    def _propose(self) -> None:
        """Work out the beads that the app suggests, if any are being picked."""
        question = self.picking
        self._proposal = calculations.proposal(self.game, question) if question else ()

    def follow(self, change: GameChange) -> None:
        """Bring this device's choices up to date with a change in the game."""
        game = self.game
        if game is self._last_seen:
            return
        # `change.moment` means another turn, phase or question. If the occasion is the same even
        # so, the turn was only renumbered, and what this device shows can stay.
        if change.moment and Occasion.of(game) != Occasion.of(self._last_seen):
            self._start_afresh()
        self._last_seen = game
        self._propose()
        rows_that_can_pay = game.side.abacus.rows_with(MOVEMENT)
        if self.chosen_row not in rows_that_can_pay:
            self.chosen_row = None

    @property
    def faces(self) -> tuple[tuple[int, int], ...]:
        """The sides and the face of each real die that has been entered."""
        return self.marks.faces

    @property
    def chosen(self) -> Cells | None:
        """The cell of each bead that has been picked, or None while the app's proposal stands."""
        return self.marks.chosen

    @property
    def unit(self) -> Role | None:
        """The attacker that has been chosen."""
        return self.marks.unit

    @property
    def target(self) -> Role | None:
        return self.marks.target

    @property
    def my_move(self) -> bool:
        """Whether this seat may act now. Either player may enter the roll-off."""
        return self.game.phase == "roll-off" or self.seat.player in (None, self.game.waiting_for)

    @property
    def far(self) -> str | None:
        """The player whose half this device turns around, or None.

        A phone is passed across, and a player's own device already faces them.
        """
        if self.seat.player or self.device.is_small:
            return None
        return self.game.far

    def turned(self) -> bool:
        """Say whether the screen should now face the player across the table."""
        return self.far == self.game.waiting_for and not self.game.winner

    @property
    def roll(self) -> actions.Rolling | None:
        """The roll that the player has started or that the game awaits. None if not our move."""
        return self.marks.roll(self.game) if self.my_move else None

    def _roll_as_entered(self, *more_faces: int) -> actions.Rolling | None:
        """Return the roll with the faces entered so far and these, or None if none is due."""
        roll = self.roll
        if not roll:
            return None
        entered = [face for _, face in self.faces]
        return roll.replace(faces=(*entered, *more_faces))

    @property
    def die(self) -> Die | None:
        """The real die to ask for, or None if none is due."""
        roll = None if self.game.app_dice else self._roll_as_entered()
        return next_die(self.game, roll) if roll else None

    async def start_roll(self, roll: actions.Rolling) -> None:
        """Let the app make this roll, or begin asking for its real dice."""
        if self.game.app_dice:
            await self.send(roll)
        else:
            next_die(self.game, roll.replace(faces=()))  # refuses now, before any die is rolled
            await self.mark(lambda marks: marks.entered(self.game, rolling=type(roll).__name__))

    async def enter_face(self, face: int) -> None:
        """Enter what the real die shows, and send the roll if that was its last die."""
        roll = self._roll_as_entered(face)
        die = self.die
        if not roll or not die:
            raise WrongPhase(MOVED_ON)
        earlier = self.faces

        def change(marks: Marks) -> Marks:
            if marks.faces != earlier:  # then this face was tapped for another die
                raise WrongPhase(MOVED_ON)
            return marks.entered(self.game, faces=(*earlier, (die.sides, face)))

        if next_die(self.game, roll):
            await self.mark(change)
        else:
            await self.send(roll)

    async def let_the_app_roll(self) -> None:
        """Send the roll, with the app rolling the dice that it lacks.

        In a game with real dice the app makes only this roll, so after an attack the defender is
        still asked for theirs. It rolls all the starting income at once, unless a die is entered.
        """
        roll = self._roll_as_entered()
        if not roll:
            raise WrongPhase(MOVED_ON)
        app_may_roll_all = self.game.app_dice or self.game.phase == "opening"
        if app_may_roll_all and not self.faces:
            await self.send(roll.replace(faces=None))
        else:
            await self.send(roll.replace(app_finishes=True))

    def _actions_just_rolled(self) -> list[dict[str, Any]]:
        """Return the latest step's actions as stored, if its last die can be taken back.

        That is so if the step is all rolls, a real die ended it, nothing came after, and this
        seat may undo. Otherwise the list is empty.
        """
        open_game = self.seat.open_game
        steps = open_game.journal.timeline.done
        if self.game.app_dice or not steps:
            return []
        lines = steps[-1]  # the journal's lines that make up the latest step
        if lines[-1] != open_game.played or self.seat.forbids(Undo()):
            return []
        stored = [open_game.journal.entry(line)["action"] for line in lines]
        if any(action["kind"] not in ROLLS for action in stored):
            return []
        last = stored[-1]
        ended_by_real_die = last.get("faces") and not last.get("app_finishes")
        return stored if ended_by_real_die else []

    @property
    def way_back(self) -> str:
        """What `go_back` does, as its button says it, or "" if there is no way back."""
        if self.faces:
            return "Wrong die"
        if self.marks.rolling:
            return "Cancel"
        return "Wrong die" if self._actions_just_rolled() else ""

    async def go_back(self) -> None:
        """Take back the last real die, even if its roll was sent. With none, cancel the roll."""
        if self.faces:
            await self.mark(lambda marks: marks.entered(self.game, faces=marks.faces[:-1]))
        elif self.marks.rolling:
            await self.mark(lambda marks: marks.entered(self.game, rolling=""))
        elif stored := self._actions_just_rolled():
            await self._reopen_roll(stored)

    async def _reopen_roll(self, stored: list[dict[str, Any]]) -> None:
        """Undo the step of these stored actions, and enter it again up to its last die.

        One undo takes back an attack with its defence, so the attack is made again.
        """
        *earlier_rolls, last_roll = [_read_roll(action) for action in stored]
        open_game = self.seat.open_game
        actor = self.device.actor
        was_ticked = {order.key for order in open_game.checklist.orders if order.is_ticked}
        await self.send(Undo())
        for roll in earlier_rolls:
            await self.send(roll)
        # The undo has brought back orders (lines of the checklist for the real table) that were
        # ticked. Nobody had time to slide the attacker's beads back, so tick those again.
        restored = [
            order
            for order in open_game.checklist.orders
            if order.is_restored and order.key in was_ticked
        ]
        to_tick = [order for order in restored if open_game.may_tick(order, actor)]
        if to_tick:
            await open_game.tick(to_tick, True, actor)
        await self.mark(lambda _: Marks.short_of_the_last_die(self.game, last_roll))

    @property
    def picking(self) -> Take | Reward | None:
        """The question for which this seat is picking beads, or None."""
        question = self.game.question
        if isinstance(question, Take | Reward) and self.my_move:
            return question
        return None

    @property
    def picking_from(self) -> str | None:
        """The player on whose abacus beads are being picked, or None."""
        question = self.picking
        if not question:
            return None
        return opponent(question.player) if isinstance(question, Take) else question.player

    @property
    def beads(self) -> tuple[Beads, ...]:
        """The picked beads, which are the app's proposal until one is picked or put back."""
        return self._proposal if self.chosen is None else counted(self.chosen)

    @property
    def bead_total(self) -> int:
        return sum(entry.count for entry in self.beads)

    def picked(self, cell: Cell) -> int:
        """Return how many of the picked beads are of this cell."""
        if self.chosen is None:
            return sum(entry.count for entry in self._proposal if entry.cell == cell)
        return self.chosen.count(cell)

    async def pick_bead(self, cell: Cell) -> None:
        """Pick one more bead. A cell that can give no more starts again from none."""

        def change(marks: Marks) -> Marks:
            picked = marks.chosen or ()
            objection = why_not_pick(self.game, picked, cell)
            if not objection:
                chosen = (*picked, (cell.row, cell.category))
            elif cell in picked:
                chosen = tuple(other for other in picked if other != cell)
            else:
                raise Refused(objection)
            return marks.entered(self.game, chosen=chosen)

        await self.mark(change)

    async def put_back(self, cell: Cell) -> None:
        """Put back one picked bead of this cell."""

        def change(marks: Marks) -> Marks:
            cells = [
                (entry.row, entry.category) for entry in self.beads for _ in range(entry.count)
            ]
            if cell in cells:
                cells.remove(cell)
            return marks.entered(self.game, chosen=tuple(cells))

        await self.mark(change)

    async def clear_or_suggest(self) -> None:
        """Put every bead back or, if none is picked, go back to the app's proposal."""
        chosen = () if self.beads else None
        await self.mark(lambda marks: marks.entered(self.game, chosen=chosen))

    @property
    def paying_row(self) -> int | None:
        """The row whose L4 bead pays for the next move, or None if there is no such bead."""
        return self.chosen_row or calculations.row_to_pay(self.game.side.abacus)

    async def choose(self, player: str, unit: Role) -> None:
        """Choose an attacker or a target, or unchoose it."""
        if player == self.game.active:
            attacker = None if self.unit == unit else unit
            await self.mark(lambda marks: marks.entered(self.game, unit=attacker))
        else:
            target = None if self.target == unit else unit
            await self.mark(lambda marks: marks.entered(self.game, target=target))

    def _primary_sending(self, label: str, action: Action) -> Primary:
        """Return a primary button that sends this action, or starts it if it is a roll."""
        if isinstance(action, actions.Rolling):
            return Primary(label, partial(self.start_roll, action))
        return Primary(label, partial(self.send, action))

    def _primary_saying(self, label: str, message: str) -> Primary:
        """Return a primary button that can only show the controls, and say what to do there."""

        def tap() -> None:
            self.tab = None
            self.device.say(message)

        return Primary(label, tap)

    def _rolling_step(self, roll: actions.Rolling) -> Primary:
        if self.game.app_dice:
            if self.faces:
                return Primary("Roll the rest", self.let_the_app_roll)
            label = _APP_ROLL_LABELS.get(type(roll), "Roll")
            return Primary(label, self.let_the_app_roll)
        if die := self.die:
            asked = f"Roll a d{die.sides} for {die.purpose}, and tap the face that it shows."
            return self._primary_saying(f"Enter your d{die.sides}", asked)
        # A correction has emptied the cell, so the roll needs no further die.
        return Primary("Use this roll", self.let_the_app_roll)

    def _mission_step(self) -> Primary:
        """Return a primary button for the first mission that can gain the player anything."""
        if calculations.can_gain(self.game, "trade"):
            return self._primary_sending("Gather resources", actions.RollTrade())
        if calculations.can_gain(self.game, "positioning"):
            return self._primary_sending("Start positioning", actions.RollTargets())
        if calculations.can_gain(self.game, "battle"):
            return self._primary_sending("Start a battle", actions.StartBattle())
        return self._primary_saying(
            "Choose a mission", "None can gain you anything now, so tap any one."
        )

    def _battle_step(self) -> Primary:
        if self.moving:
            return Primary("Done moving", self.stop_moving)
        if self.unit and self.target:
            name = self.game.sides[opponent(self.game.active)].faction.unit(self.target).name
            attack = actions.Attack(unit=self.unit, target=self.target)
            return self._primary_sending(f"Attack {name}", attack)
        if self.unit or self.target:
            label = "Choose a target" if self.unit else "Choose an attacker"
            return self._primary_saying(
                label, "To end the turn instead, tap the chosen unit again."
            )
        return self._primary_sending("End turn", actions.EndTurn())

    def next_step(self) -> Primary:
        """Return the primary button: what this seat is most likely to do next."""
        game = self.game
        if not self.my_move:
            name = game.sides[game.waiting_for].name
            return self._primary_saying(f"Waiting for {name}", f"It is up to {name}.")
        if roll := self.roll:
            return self._rolling_step(roll)
        beads = count(self.bead_total, "bead") if self.bead_total else "nothing"
        match game.question:
            case Take():
                return self._primary_sending(f"Take {beads}", actions.TakeBeads(beads=self.beads))
            case Reward():
                return self._primary_sending(
                    f"Place {beads}", actions.PlaceReward(beads=self.beads)
                )
            case Spell():
                return self._primary_sending("Cast no spell", actions.ForgoSpell())
        if game.phase == "mission":
            return self._mission_step()
        if game.phase == "positioning":
            return self._primary_sending("Targets filled", actions.ReportSuccess())
        return self._battle_step()
