"""What this device has chosen but not yet sent: dice, beads and units."""

from companion.engine.actions import Action
from companion.engine.errors import Refused
from companion.engine.words import count
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Primary
from ...content.abacus import Beads, Cell, gathered
from ...content.factions import Role
from ...rules import actions, calculations
from ...rules.play import Die
from ...rules.ruleset import next_die
from ...rules.state import PLAYERS, Defence, Game, Reward, Spell, Take, opponent

_DUE: dict[str, type[actions.Rolling]] = {
    "opening": actions.RollStartingIncome,
    "roll-off": actions.RollOff,
    "income": actions.RollIncome,
}


class Selection(BaseSelection[Game]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.tab: str | None = None  # the side that a small screen shows
        self._basis: object = None
        self.follow(Change(step=True, moment=True, undone=False))

    def follow(self, change: Change) -> None:
        """Choices that were made for an earlier state of the game lapse."""
        game = self.game
        basis = (
            (self.seat.open_game.moment, game.app_dice, game.battle, game.question),
            [game.sides[player].dead for player in PLAYERS],
            [game.sides[p].abacus for p in (game.waiting_for, self.picking_from) if p],
        )
        if self._basis == basis:
            return
        self._basis = basis
        self.rolling: actions.Rolling | None = None
        self.faces: list[tuple[int, int]] = []  # sides and face
        self.row: int | None = None  # whose L4 pays
        self._beads: tuple[Beads, ...] | None = None  # None is the app's proposal
        question = self.picking
        self._proposal = calculations.proposal(self.game, question) if question else ()
        if change.moment:
            self.tab, self.moving = None, False
            self.unit: Role | None = None
            self.target: Role | None = None
        if self.unit in self.game.side.dead:
            self.unit = None
        if self.target in self.game.sides[opponent(self.game.active)].dead:
            self.target = None

    @property
    def my_move(self) -> bool:
        return self.game.phase == "roll-off" or self.seat.player in (None, self.game.waiting_for)

    async def play(self, action: Action) -> None:
        await self.seat.play(action)

    @property
    def roll(self) -> actions.Rolling | None:
        """The roll that was asked for, or that the game cannot go on without."""
        if self.game.winner or not self.my_move:
            return None
        if isinstance(self.game.question, Defence):
            return actions.Defend()
        due = _DUE.get(self.game.phase)
        return due() if due else self.rolling

    @property
    def die(self) -> Die | None:
        """The real die to ask for."""
        if self.game.app_dice or not (roll := self.roll):
            return None
        return next_die(self.game, roll.replace(faces=tuple(face for _, face in self.faces)))

    async def start(self, roll: actions.Rolling) -> None:
        if self.game.app_dice:
            await self.play(roll)
        else:
            next_die(self.game, roll.replace(faces=()))
            self.rolling = roll

    async def show_face(self, face: int) -> None:
        if not (roll := self.roll) or not (die := self.die):
            return
        rolled = roll.replace(faces=(*(face for _, face in self.faces), face))
        if next_die(self.game, rolled):
            self.faces.append((die.sides, face))
        else:
            await self.play(rolled)

    def go_back(self) -> None:
        if self.faces:
            self.faces.pop()
        else:
            self.rolling = None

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
    def proposed(self) -> bool:
        return self._beads is None

    @property
    def beads(self) -> tuple[Beads, ...]:
        return self._proposal if self._beads is None else self._beads

    @property
    def total(self) -> int:
        return sum(some.count for some in self.beads)

    def picked(self, cell: Cell) -> int:
        return sum(some.count for some in self.beads if some.cell == cell)

    def propose(self) -> None:
        self._beads = None

    def clear(self) -> None:
        self._beads = ()

    def pick_bead(self, cell: Cell) -> None:
        """One more bead. A cell that can give no more starts again from none."""
        if not (question := self.picking):
            return
        mine = self._beads or ()
        more = gathered((*mine, Beads(row=cell.row, category=cell.category, count=1)))
        if not (why := calculations.objection(self.game, question, more)):
            self._beads = more
        elif any(some.cell == cell for some in mine):
            self._beads = tuple(some for some in mine if some.cell != cell)
        else:
            raise Refused(why)

    def put_back(self, cell: Cell) -> None:
        self._beads = gathered(b.replace(count=b.count - (b.cell == cell)) for b in self.beads)

    @property
    def paying(self) -> int | None:
        return self.row or calculations.row_to_pay(self.game.side.abacus)

    def choose(self, player: str, unit: Role) -> None:
        if player == self.game.active:
            self.unit = None if self.unit == unit else unit
        else:
            self.target = None if self.target == unit else unit

    def next_step(self) -> Primary:
        game, device = self.game, self.device

        def sends(label: str, action: Action) -> Primary:
            return Primary(label, lambda: self.seat.play(action))

        def rolls(label: str, roll: actions.Rolling) -> Primary:
            return Primary(label, lambda: self.start(roll))

        def says(label: str, words: str) -> Primary:
            return Primary(label, lambda: device.say(words))

        if not self.my_move:
            name = game.sides[game.waiting_for].name
            return says(f"Waiting for {name}", f"It is up to {name}.")
        if roll := self.roll:
            return sends(_ROLLS[type(roll)] if game.app_dice else "Let the app roll", roll)
        beads = count(self.total, "bead") if self.total else "nothing"
        match game.question:
            case Take():
                return sends(f"Take {beads}", actions.TakeBeads(beads=self.beads))
            case Reward():
                return sends(f"Place {beads}", actions.PlaceReward(beads=self.beads))
            case Spell():
                return sends("Cast no spell", actions.ForgoSpell())
        if game.phase == "mission":
            return rolls("Gather resources", actions.RollTrade())
        if game.phase == "positioning":
            return rolls("Targets filled", actions.ReportSuccess())
        if self.moving:
            return Primary("Done moving", lambda: setattr(self, "moving", False))
        if self.unit and self.target:
            name = game.sides[opponent(game.active)].faction.unit(self.target).name
            return rolls(f"Attack {name}", actions.Attack(unit=self.unit, target=self.target))
        if self.unit or self.target:
            lacking = "a target" if self.unit else "an attacker"
            return says(f"Choose {lacking}", "To end the turn instead, tap the chosen unit again.")
        return sends("End turn", actions.EndTurn())


_ROLLS: dict[type[actions.Rolling], str] = {
    actions.RollStartingIncome: "Roll starting income",
    actions.RollOff: "Roll off",
    actions.RollIncome: "Roll income",
    actions.Defend: "Roll the defence",
}
