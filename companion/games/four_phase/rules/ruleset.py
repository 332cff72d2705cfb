"""Four-Phase as the rest of the app sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.defence.waves import Wave
from companion.engine.errors import Refused, WrongPhase
from companion.engine.events import Event, Noted
from companion.engine.model import Frozen
from companion.engine.packs import BasePack
from companion.engine.printout import Printout
from companion.engine.ruleset import Action, Outcome, Summary
from companion.engine.words import count
from companion.games.four_phase.content import cards
from companion.games.four_phase.content.scenario import HouseRules, Pack
from companion.games.four_phase.rules import (
    actions,
    attacks,
    buildings,
    corrections,
    legal,
    monsters,
    turns,
    waves,
)
from companion.games.four_phase.rules.events import EVENT_TYPES
from companion.games.four_phase.rules.play import Play
from companion.games.four_phase.rules.state import Game


def _switch_dice(play: Play, action: actions.SwitchDice) -> str:
    if not action.app_dice:
        attacks.hand_over_splashes(play)
    play.set(app_dice=action.app_dice)
    play.tell(Noted(text=f"The {'app rolls' if action.app_dice else 'players roll'} from now on"))
    return f"Switch to {'app' if action.app_dice else 'real'} dice"


# Each handler plays its action out and returns the label for undo.
HANDLERS: dict[type[Action], Callable[[Play, Any], str]] = {
    actions.MoveOn: turns.move_on,
    actions.Buy: buildings.buy,
    actions.BuyLevel: buildings.buy_level,
    actions.Sell: buildings.sell,
    actions.RenameBuilding: buildings.rename,
    actions.RollAttack: attacks.roll_attack,
    actions.ReportWound: attacks.report_wound,
    actions.ReportEffect: attacks.report_effect,
    actions.ReportSplash: attacks.report_splash,
    actions.SpendTrap: attacks.spend_trap,
    actions.ReportPoison: monsters.report_poison,
    actions.ShakeOff: monsters.shake_off,
    actions.AttackGate: monsters.attack_gate,
    actions.ReportLeaks: monsters.report_leaks,
    actions.PlayOn: waves.play_on,
    actions.RollWaveAgain: waves.roll_again,
    actions.SwitchDice: _switch_dice,
    actions.CorrectCounter: corrections.counter,
    actions.CorrectMonster: corrections.monster,
    actions.CorrectMarker: corrections.marker,
    actions.CorrectBuilding: corrections.building,
    actions.CorrectOwner: corrections.owner,
    actions.Reload: corrections.reload,
    actions.RenamePlayer: corrections.rename_player,
    actions.EditWave: corrections.edit_wave,
    actions.AddMonster: corrections.add_monster,
    actions.RemoveMonster: corrections.remove_monster,
    actions.AddBuilding: corrections.add_building,
    actions.RemoveBuilding: corrections.remove_building,
}

_DURING_A_QUESTION = (actions.ReportSplash, actions.SwitchDice)
_AFTER_THE_END = (actions.PlayOn, actions.Correction, actions.RenameBuilding, actions.SwitchDice)


class FourPhase:
    id = "four-phase"
    title = "Four-Phase Tower Defence"
    state_type = Game
    pack_type: type[BasePack] = Pack
    event_types: Mapping[str, type[Event]] = EVENT_TYPES

    def apply(self, state: Game, action: Action) -> Outcome[Game]:
        if type(action) not in HANDLERS:
            raise Refused("That is not an action of Four-Phase.")
        if state.question and not isinstance(action, _DURING_A_QUESTION):
            raise WrongPhase("Say who is caught by the splash first.")
        if state.result and not isinstance(action, _AFTER_THE_END):
            raise WrongPhase("The game is over. Play on, or undo.")
        play = Play(state)
        label = HANDLERS[type(action)](play, action)
        attacks.settle_splashes(play)
        if play.game.result == "victory" and not waves.cleared(play.game):
            play.set(result=None)  # a correction has brought monsters back
        if not play.game.result and waves.cleared(play.game):
            play.end("victory" if play.game.lives else "defeat")
        return play.outcome(label)

    def legal_actions(self, state: Game) -> list[Action]:
        return list(legal.legal_actions(state))

    def moment(self, state: Game) -> str:
        return f"{state.turn}/{state.step}/{state.result or ''}/{len(state.splashes)}"

    def is_asking(self, state: Game) -> bool:
        return state.question is not None

    def summary(self, state: Game) -> Summary:
        of = f" of {state.plan.last_wave}" if state.plan.last_wave else ""
        return Summary(
            f"Wave {state.wave}{of}, {count(state.lives, 'life', 'lives')}", state.result
        )

    def players(self, state: Game) -> Mapping[str, str]:
        return {key: state.players[key].name for key in sorted(state.players)}

    def forbids(self, state: Game, action: Action, player: str) -> str:
        """The monsters are nobody's, so any player may move them and end a step."""
        if isinstance(action, actions.Refereeing):
            return "Only the game master can do that."
        if isinstance(action, actions.Buy) and action.player != player:
            return "You can spend only your own gold."
        key = action.building if isinstance(action, actions.Order) else None
        if isinstance(action, actions.ReportSplash) and state.question:
            key = state.question.tower
        building = state.buildings.get(key or "")
        if building and building.owner != player:
            return f"{building.name} belongs to {state.players[building.owner].name}."
        return ""

    def printout(
        self, pack: BasePack, rules: Frozen | None, wave: Wave | None, scenario: str
    ) -> Printout:
        assert isinstance(pack, Pack) and isinstance(rules, HouseRules | None)
        return cards.printout(pack, rules, wave, scenario)
