"""Point-Buy as the rest of the app sees it."""

from collections.abc import Callable, Mapping
from typing import Any

from companion.defence.waves import Wave
from companion.engine.errors import Refused, WrongPhase
from companion.engine.events import Event, Noted
from companion.engine.model import Frozen
from companion.engine.packs import BasePack
from companion.engine.printout import Printout
from companion.engine.ruleset import Action, Outcome, Summary
from companion.engine.words import listed
from companion.games.point_buy.content import cards
from companion.games.point_buy.content.scenario import HouseRules, Pack
from companion.games.point_buy.rules import (
    actions,
    agenda,
    attacks,
    auras,
    command,
    corrections,
    legal,
    paths,
    seats,
    standings,
    towers,
    turns,
    waves,
)
from companion.games.point_buy.rules.events import EVENT_TYPES
from companion.games.point_buy.rules.play import Play
from companion.games.point_buy.rules.state import Game


def _switch_dice(play: Play, action: actions.SwitchDice) -> str:
    play.set(app_dice=action.app_dice)
    label = f"Switch to {'app' if action.app_dice else 'real'} dice"
    play.tell(Noted(text=f"The {'app rolls' if action.app_dice else 'players roll'} from now on"))
    return label


# Each handler plays its action out and returns the label for undo.
HANDLERS: dict[type[Action], Callable[[Play, Any], str]] = {
    actions.BuyTower: towers.buy,
    actions.UpgradeTower: towers.upgrade,
    actions.SellTower: towers.sell,
    actions.RenameTower: towers.rename,
    actions.NotePriority: towers.note_priority,
    actions.RevealWave: waves.reveal,
    actions.RollWaveAgain: waves.roll_again,
    actions.PickWave: command.pick_wave,
    actions.SendCreep: command.send_creep,
    actions.TakePath: paths.take_path,
    actions.PlayOn: waves.play_on,
    actions.StartWave: turns.start_wave,
    actions.ReportLeaks: turns.report_leaks,
    actions.HoldBack: turns.hold_back,
    actions.EndEnemyTurn: turns.end_enemy_turn,
    actions.EndTurn: turns.end_turn,
    actions.ReportHit: attacks.report_hit,
    actions.RollAttack: attacks.roll_attack,
    actions.ReportStartingRoll: agenda.report_starting_roll,
    actions.ReportExplosion: agenda.report_explosion,
    actions.ReportCreepStun: agenda.report_creep_stun,
    actions.SwitchDice: _switch_dice,
    actions.MarkAura: auras.mark_aura,
    actions.MarkBuffed: auras.mark_buffed,
    actions.CorrectCounter: corrections.counter,
    actions.CorrectHealth: corrections.health,
    actions.CorrectStatus: corrections.status,
    actions.CorrectStock: corrections.stock,
    actions.CorrectNumber: corrections.number,
    actions.CorrectFlag: corrections.flag,
    actions.CorrectPath: corrections.path,
    actions.CorrectTower: corrections.tower,
    actions.EditQueue: corrections.queue,
    actions.AddCreep: corrections.add_creep,
    actions.RemoveCreep: corrections.remove_creep,
    actions.BringProfile: corrections.bring_profile,
    actions.AddTower: corrections.add_tower,
    actions.RemoveTower: corrections.remove_tower,
}

# An armour aura decides what an explosion does, so it can still be marked.
_DURING_A_QUESTION = (actions.Answer, actions.SwitchDice, actions.MarkAura)
_AFTER_THE_END = (actions.PlayOn, actions.Adjustment, actions.Answer, actions.SwitchDice)


class PointBuy:
    id = "point-buy"
    title = "Point-Buy Tower Defence"
    state_type = Game
    pack_type: type[BasePack] = Pack
    event_types: Mapping[str, type[Event]] = EVENT_TYPES

    def apply(self, state: Game, action: Action) -> Outcome[Game]:
        if type(action) not in HANDLERS:
            raise Refused("That is not an action of Point-Buy.")
        if state.question and not isinstance(action, _DURING_A_QUESTION):
            raise WrongPhase("Answer the open question first.")
        if state.result and not isinstance(action, _AFTER_THE_END):
            raise WrongPhase("The game is over. Play on, or undo.")
        play = Play(state)
        label = HANDLERS[type(action)](play, action)
        agenda.work_through(play)
        return play.outcome(label)

    def legal_actions(self, state: Game) -> list[Action]:
        return list(legal.legal_actions(state))

    def moment(self, state: Game) -> str:
        # The creep count tells apart two questions of a chain that leave the agenda as long.
        asked = f"{len(state.agenda)}/{len(state.creeps)}" if state.agenda else ""
        asked += "picking" * state.picking
        return f"{state.wave}/{state.turn}/{state.phase}/{state.result or ''}/{asked}"

    def is_asking(self, state: Game) -> bool:
        return state.question is not None

    def summary(self, state: Game) -> Summary:
        of = f" of {state.plan.last_wave}" if state.plan.last_wave else ""
        if verdict := standings.verdict(state):
            return Summary(f"Wave {state.wave}{of}, {verdict}", "victory")
        left = [lane.lives for _, lane in sorted(state.lanes.items())]
        lives = state.variant.counted(left[0] if len(left) == 1 else listed(map(str, left)))
        return Summary(f"Wave {state.wave}{of}, {lives}", state.result)

    def players(self, state: Game) -> Mapping[str, str]:
        return seats.players(state)

    def forbids(self, state: Game, action: Action, player: str) -> str:
        return seats.forbids(state, action, player)

    def printout(
        self, pack: BasePack, rules: Frozen | None, wave: Wave | None, scenario: str
    ) -> Printout:
        assert isinstance(pack, Pack) and isinstance(rules, HouseRules | None)
        return cards.printout(pack, rules, wave, scenario)
