"""What a tap means at Township's table, given the dice, beads and units entered so far."""

from functools import partial
from typing import Any

from companion.engine.errors import MOVED_ON, Refused, WrongPhase
from companion.engine.rules.abacus import MOVEMENT, Beads, Cell
from companion.engine.rules.actions import Action
from companion.engine.words import count
from companion.session.open_game import Undo
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Primary
from ...content.factions import Role
from ...rules import actions, calculations
from ...rules.marks import ROLLS, Cells, Marks, Occasion, counted, why_not_pick
from ...rules.play import Die
from ...rules.ruleset import next_die
from ...rules.state import Game, Reward, Spell, Take, opponent

_APP_ROLLS: dict[type[actions.Rolling], str] = {
    actions.RollStartingIncome: "Roll starting income",
    actions.RollOff: "Roll off",
    actions.RollIncome: "Roll income",
    actions.Defend: "Roll the defence",
}


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self._seen = self.game
        self._start_afresh()
        self._propose()

    def _start_afresh(self) -> None:
        self.tab: str | None = None  # the side that a small screen shows
        self.moving = False
        self.row: int | None = None  # whose L4 pays

    def _propose(self) -> None:
        question = self.picking
        self._proposal = calculations.proposal(self.game, question) if question else ()

    def follow(self, change: Change) -> None:
        game = self.game
        if game is self._seen:
            return
        renumbered = change.moment and Occasion.of(game) == Occasion.of(self._seen)
        self._seen = game
        if change.moment and not renumbered:
            self._start_afresh()
        self._propose()
        payable = game.side.abacus.rows_with(MOVEMENT)
        if self.row not in payable:
            self.row = None
        if not payable:
            self.moving = False

    @property
    def faces(self) -> tuple[tuple[int, int], ...]:
        return self.marks.faces

    @property
    def chosen(self) -> Cells | None:
        return self.marks.chosen

    @property
    def unit(self) -> Role | None:
        return self.marks.unit

    @property
    def target(self) -> Role | None:
        return self.marks.target

    @property
    def my_move(self) -> bool:
        return self.game.phase == "roll-off" or self.seat.player in (None, self.game.waiting_for)

    @property
    def far(self) -> str | None:
        """A phone is passed across, and a player's own device already faces them."""
        held = self.device.is_small
        return None if self.seat.player or held else self.game.far

    def turned(self) -> bool:
        return self.far == self.game.waiting_for and not self.game.winner

    @property
    def roll(self) -> actions.Rolling | None:
        """The roll that was asked for, or that the game cannot go on without."""
        return self.marks.roll(self.game) if self.my_move else None

    def _as_entered(self, *more: int) -> actions.Rolling | None:
        roll = self.roll
        return roll and roll.replace(faces=(*(face for _, face in self.faces), *more))

    @property
    def die(self) -> Die | None:
        """The real die to ask for."""
        roll = None if self.game.app_dice else self._as_entered()
        return next_die(self.game, roll) if roll else None

    async def start(self, roll: actions.Rolling) -> None:
        if self.game.app_dice:
            await self.send(roll)
        else:
            next_die(self.game, roll.replace(faces=()))
            await self.mark(lambda marks: marks.entered(self.game, rolling=type(roll).__name__))

    async def show_face(self, face: int) -> None:
        if not (roll := self._as_entered(face)) or not (die := self.die):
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
        """Only the dice that are missing, and so not the defender's. Starting income is one lot."""
        if not (roll := self._as_entered()):
            raise WrongPhase(MOVED_ON)
        whole = not self.faces and (self.game.app_dice or self.game.phase == "opening")
        await self.send(roll.replace(faces=None) if whole else roll.replace(app_finishes=True))

    def _just_rolled(self) -> list[dict[str, Any]]:
        """The latest step's actions as stored, if real dice ended it and nothing came after."""
        open_game = self.seat.open_game
        done = open_game.journal.timeline.done
        if self.game.app_dice or not done or done[-1][-1] != open_game.played:
            return []
        if self.seat.forbids(Undo()):
            return []
        sent = [open_game.journal.entry(line)["action"] for line in done[-1]]
        if any(action["kind"] not in ROLLS for action in sent):
            return []
        return sent if sent[-1].get("faces") and not sent[-1].get("app_finishes") else []

    @property
    def way_back(self) -> str:
        """What `go_back` does, as its button says it."""
        if self.faces:
            return "Wrong die"
        if self.marks.rolling:
            return "Cancel"
        return "Wrong die" if self._just_rolled() else ""

    async def go_back(self) -> None:
        if self.faces:
            await self.mark(lambda marks: marks.entered(self.game, faces=marks.faces[:-1]))
        elif self.marks.rolling:
            await self.mark(lambda marks: marks.entered(self.game, rolling=""))
        elif sent := self._just_rolled():
            await self._reopen(sent)

    async def _reopen(self, sent: list[dict[str, Any]]) -> None:
        """One undo takes back an attack with its defence, so the attack is made again."""
        *before, last = (
            ROLLS[fields["kind"]].model_validate({k: v for k, v in fields.items() if k != "kind"})
            for fields in sent
        )
        open_game = self.seat.open_game
        ticked = {order.key for order in open_game.checklist.orders if order.is_ticked}
        await self.send(Undo())
        for action in before:
            await self.send(action)
        # Nobody had time to slide the attacker's beads back, so that order is simply still done.
        restored = [o for o in open_game.checklist.orders if o.is_restored and o.key in ticked]
        if own := [order for order in restored if open_game.may_tick(order, self.device.actor)]:
            await open_game.tick(own, True, self.device.actor)
        await self.mark(lambda _: Marks.short_of_the_last_die(self.game, last))

    @property
    def picking(self) -> Take | Reward | None:
        question = self.game.question
        return question if isinstance(question, Take | Reward) and self.my_move else None

    @property
    def picking_from(self) -> str | None:
        """Whose abacus is the bead picker."""
        if not (question := self.picking):
            return None
        return opponent(question.player) if isinstance(question, Take) else question.player

    @property
    def beads(self) -> tuple[Beads, ...]:
        """The app's proposal, until a bead is picked or put back."""
        return self._proposal if self.chosen is None else counted(self.chosen)

    @property
    def total(self) -> int:
        return sum(some.count for some in self.beads)

    def picked(self, cell: Cell) -> int:
        if self.chosen is None:
            return sum(some.count for some in self._proposal if some.cell == cell)
        return self.chosen.count(cell)

    async def pick_bead(self, cell: Cell) -> None:
        """Pick one more bead. A cell that can give no more starts again from none."""

        def change(marks: Marks) -> Marks:
            picked = marks.chosen or ()
            if not (why := why_not_pick(self.game, picked, cell)):
                chosen = (*picked, (cell.row, cell.category))
            elif cell in picked:
                chosen = tuple(other for other in picked if other != cell)
            else:
                raise Refused(why)
            return marks.entered(self.game, chosen=chosen)

        await self.mark(change)

    async def put_back(self, cell: Cell) -> None:
        def change(marks: Marks) -> Marks:
            cells = [(some.row, some.category) for some in self.beads for _ in range(some.count)]
            if cell in cells:
                cells.remove(cell)
            return marks.entered(self.game, chosen=tuple(cells))

        await self.mark(change)

    async def clear_or_suggest(self) -> None:
        """Put every bead back or, if none is picked, go back to the app's proposal."""
        chosen = () if self.beads else None
        await self.mark(lambda marks: marks.entered(self.game, chosen=chosen))

    @property
    def paying(self) -> int | None:
        return self.row or calculations.row_to_pay(self.game.side.abacus)

    async def choose(self, player: str, unit: Role) -> None:
        """Choose an attacker or a target, or unchoose it."""
        if player == self.game.active:
            attacker = None if self.unit == unit else unit
            await self.mark(lambda marks: marks.entered(self.game, unit=attacker))
        else:
            target = None if self.target == unit else unit
            await self.mark(lambda marks: marks.entered(self.game, target=target))

    def _sends(self, label: str, action: Action) -> Primary:
        if isinstance(action, actions.Rolling):
            return Primary(label, partial(self.start, action))
        return Primary(label, partial(self.send, action))

    def _says(self, label: str, words: str) -> Primary:
        def tap() -> None:
            self.tab = None
            self.device.say(words)

        return Primary(label, tap)

    def _rolling_step(self, roll: actions.Rolling) -> Primary:
        if self.game.app_dice:
            label = "Roll the rest" if self.faces else _APP_ROLLS.get(type(roll), "Roll")
            return Primary(label, self.let_the_app_roll)
        if die := self.die:
            asked = f"Roll a d{die.sides} for {die.purpose}, and tap the face that it shows."
            return self._says(f"Enter your d{die.sides}", asked)
        # A correction has emptied the cell, so the roll needs no further die.
        return Primary("Use this roll", self.let_the_app_roll)

    def _mission_step(self) -> Primary:
        if calculations.can_gain(self.game, "trade"):
            return self._sends("Gather resources", actions.RollTrade())
        if calculations.can_gain(self.game, "positioning"):
            return self._sends("Start positioning", actions.RollTargets())
        if calculations.can_gain(self.game, "battle"):
            return self._sends("Start a battle", actions.StartBattle())
        return self._says("Choose a mission", "None can gain you anything now, so tap any one.")

    def next_step(self) -> Primary:
        game, sends = self.game, self._sends
        if not self.my_move:
            name = game.sides[game.waiting_for].name
            return self._says(f"Waiting for {name}", f"It is up to {name}.")
        if roll := self.roll:
            return self._rolling_step(roll)
        beads = count(self.total, "bead") if self.total else "nothing"
        match game.question:
            case Take():
                return sends(f"Take {beads}", actions.TakeBeads(beads=self.beads))
            case Reward():
                return sends(f"Place {beads}", actions.PlaceReward(beads=self.beads))
            case Spell():
                return sends("Cast no spell", actions.ForgoSpell())
        if game.phase == "mission":
            return self._mission_step()
        if game.phase == "positioning":
            return sends("Targets filled", actions.ReportSuccess())
        if self.moving:
            return Primary("Done moving", partial(self.pick, "moving", False))
        if self.unit and self.target:
            name = game.sides[opponent(game.active)].faction.unit(self.target).name
            return sends(f"Attack {name}", actions.Attack(unit=self.unit, target=self.target))
        if self.unit or self.target:
            lacking = "a target" if self.unit else "an attacker"
            instead = "To end the turn instead, tap the chosen unit again."
            return self._says(f"Choose {lacking}", instead)
        return sends("End turn", actions.EndTurn())
