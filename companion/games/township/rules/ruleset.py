"""Township as the rest of the app sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.defence.waves import Wave
from companion.engine.errors import Refused, WrongPhase
from companion.engine.events import Event
from companion.engine.model import Frozen
from companion.engine.packs import BasePack
from companion.engine.printout import Printout
from companion.engine.ruleset import Action, Outcome, Summary
from companion.games.township.content import cards
from companion.games.township.content.scenario import HouseRules, Pack
from companion.games.township.rules import actions, battle, corrections, legal, missions, turns
from companion.games.township.rules.events import EVENT_TYPES
from companion.games.township.rules.play import Die, NeedsDie, Play
from companion.games.township.rules.state import PLAYERS, Game, opponent

# Each handler plays its action out and returns the label for undo.
HANDLERS: dict[type[Action], Callable[[Play, Any], str]] = {
    actions.RollStartingIncome: turns.starting_income,
    actions.RollOff: turns.roll_off,
    actions.ChooseFirst: turns.choose_first,
    actions.RollIncome: turns.income,
    actions.RollTrade: missions.trade,
    actions.TakeBeads: missions.take,
    actions.RollTargets: missions.roll_targets,
    actions.SpendAction: missions.spend_action,
    actions.ReportSuccess: missions.succeed,
    actions.ReportFailure: missions.fail,
    actions.PlaceReward: missions.place_reward,
    actions.StartBattle: battle.start,
    actions.MoveUnit: battle.move,
    actions.UseController: battle.use_controller,
    actions.RollSpell: battle.roll_spell,
    actions.CastSpell: battle.cast,
    actions.ForgoSpell: battle.forgo,
    actions.Attack: battle.attack,
    actions.Defend: battle.defend,
    actions.EndTurn: battle.end_turn,
    actions.BreakOff: battle.break_off,
    actions.Release: corrections.release,
    actions.NotePosition: corrections.note_position,
    actions.SwitchDice: corrections.switch_dice,
    actions.SitAcross: corrections.sit_across,
    actions.ColourRow: corrections.colour_row,
    actions.CorrectCell: corrections.cell,
    actions.CorrectKills: corrections.kills,
    actions.CorrectLife: corrections.life,
    actions.CorrectBoost: corrections.boost,
    actions.CorrectTurn: corrections.turn,
    actions.CorrectActive: corrections.active,
}

_DURING_A_QUESTION = (
    *(actions.TakeBeads, actions.PlaceReward, actions.CastSpell, actions.ForgoSpell),
    *(actions.Defend, actions.Release, actions.CorrectCell, actions.SwitchDice),
    *(actions.ColourRow, actions.NotePosition, actions.SitAcross),
)
_AFTER_THE_END = (actions.Correction, actions.SwitchDice)
_FOR_THE_TABLE = (actions.RollOff, actions.ChooseFirst, actions.SwitchDice)


class Township:
    id = "township"
    title = "Township"
    state_type = Game
    pack_type: type[BasePack] = Pack
    event_types: Mapping[str, type[Event]] = EVENT_TYPES

    def apply(self, state: Game, action: Action) -> Outcome[Game]:
        if type(action) not in HANDLERS:
            raise Refused("That is not an action of Township.")
        if state.question and not isinstance(action, _DURING_A_QUESTION):
            raise WrongPhase("Answer the open question first.")
        if state.winner and not isinstance(action, _AFTER_THE_END):
            raise WrongPhase("The game is over.")
        play = Play(state, action.faces if isinstance(action, actions.Rolling) else None)
        label = HANDLERS[type(action)](play, action)
        if play.faces:
            raise Refused("That is more dice than this roll needs.")
        return play.outcome(label)

    def legal_actions(self, state: Game) -> list[Action]:
        return list(legal.legal_actions(state))

    def moment(self, state: Game) -> str:
        asked = state.question.kind if state.question else ""
        turn = f"{state.opening_rolls}/{state.turn}/{state.active}"
        return f"{turn}/{state.phase}/{asked}/{state.winner or ''}"

    def is_asking(self, state: Game) -> bool:
        return state.question is not None

    def summary(self, state: Game) -> Summary:
        if state.winner:
            won, lost = state.sides[state.winner], state.sides[opponent(state.winner)]
            return Summary(f"{won.name} won {won.kills}–{lost.kills}", "victory")
        score = ", ".join(f"{state.sides[p].name} {state.sides[p].kills}" for p in PLAYERS)
        return Summary(f"Turn {state.turn}, {score}" if state.turn else "Setting up", None)

    def players(self, state: Game) -> Mapping[str, str]:
        return {player: state.sides[player].name for player in PLAYERS}

    def forbids(self, state: Game, action: Action, player: str) -> str:
        if isinstance(action, actions.Correction):
            return "Only the game master can correct the game."
        if type(action) not in HANDLERS or isinstance(action, _FOR_THE_TABLE):
            return ""
        if isinstance(action, actions.Release | actions.NotePosition | actions.BreakOff):
            return "" if action.player == player else "You can act only for your own faction."
        if state.waiting_for != player:
            return f"That is up to {state.sides[state.waiting_for].name}."
        return ""

    def printout(
        self, pack: BasePack, rules: Frozen | None, wave: Wave | None, scenario: str
    ) -> Printout:
        assert isinstance(pack, Pack) and isinstance(rules, HouseRules | None)
        return cards.printout(pack, rules, scenario)


def next_die(game: Game, action: actions.Rolling) -> Die | None:
    """The real die that the action still lacks. It is refused here as it would be in play."""
    try:
        Township().apply(game, action)
    except NeedsDie as lack:
        return lack.die
    return None
