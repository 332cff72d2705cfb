"""The rules of Four-Phase, put together."""

from companion.defence import markers
from companion.defence.campaign.claims import forbids_keeping
from companion.defence.campaign.hero_events import KeepHero
from companion.defence.next_wave import ChangeWave
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.ruleset import Guard, Ruleset
from companion.engine.rules.state import Moment, Summary
from companion.engine.words import count
from . import actions, attacks, buildings, corrections, dice, monsters, next_wave, turns, waves
from .events import EVENTS
from .heroes import HEROES
from .on_the_table import on_the_table
from .play import Play
from .player_changes import PLAYER_CHANGES
from .state import PHASES, Building, Game


def _settle(play: Play) -> None:
    """After every action, roll the splashes that need no answer, and see if the game is over."""
    attacks.settle_splashes(play)
    if play.game.result == "victory" and not waves.cleared(play.game):
        play.set(result=None)  # a correction has brought monsters back
    if not play.game.result and waves.cleared(play.game):
        play.end("victory" if play.game.lives else "defeat")


def _moment(game: Game) -> Moment:
    """Return where the game stands, so that a tap meant for an earlier step can be recognised."""
    step = (game.turn, game.step)
    return Moment(step, (game.result, len(game.splashes)))


def _summary(game: Game) -> Summary:
    """Return the game's line in the list of games."""
    lives = count(game.lives, "life", "lives")
    if game.plan.last_wave:
        progress = f"Wave {game.wave} of {game.plan.last_wave}, {lives}"
    else:
        progress = f"Wave {game.wave}, {lives}"
    return game.summary(progress, overrun=game.overrun)


def _building_used(game: Game, action: Action) -> Building | None:
    """Return the building that an action uses, or None if it uses none that is on the table."""
    if isinstance(action, actions.BuildingAction):
        return game.buildings.get(action.building)
    if isinstance(action, actions.ReportSplash) and game.question:
        return game.buildings.get(game.question.tower)
    return None


def _forbids(game: Game, action: Action, player: str) -> str:
    """Return why this player's own device may not send the action, or "" if it may.

    The monsters are nobody's, so any player may move them and end a step.
    """
    if isinstance(action, actions.Refereeing | SwitchDice | markers.SetMarker | ChangeWave):
        return "Only the game master can do that."
    if isinstance(action, KeepHero):
        return forbids_keeping(action, player)
    if isinstance(action, actions.Buy) and action.player != player:
        return "You can spend only your own gold."
    building = _building_used(game, action)
    if not building or building.owner == player:
        return ""
    is_for_its_owner = isinstance(action, actions.BuyLevel | actions.Sell | actions.RenameBuilding)
    if building.owner in game.sitting_out and not is_for_its_owner:
        return ""
    return f"{building.name} belongs to {game.players[building.owner].name}."


RULES = Ruleset[Game, Play](
    name="Four-Phase",
    state_type=Game,
    play_type=Play,
    handlers=[
        turns.move_on,
        buildings.buy,
        buildings.buy_level,
        buildings.sell,
        buildings.rename,
        attacks.roll_attack,
        attacks.report_wound,
        attacks.report_effect,
        attacks.report_splash,
        attacks.spend_trap,
        monsters.report_poison,
        monsters.shake_off,
        monsters.attack_gate,
        monsters.report_leaks,
        waves.play_on,
        waves.roll_again,
        next_wave.change_wave,
        corrections.correct_counter,
        corrections.correct_monster,
        corrections.correct_marker,
        corrections.correct_building,
        corrections.correct_owner,
        corrections.reload,
        corrections.edit_wave,
        corrections.add_monster,
        corrections.remove_monster,
        corrections.add_building,
        corrections.remove_building,
        markers.set_marker,
        HEROES.keep,
        dice.switch,
        *PLAYER_CHANGES.handlers,
    ],
    events=EVENTS,
    question=Guard(
        lambda game: game.question,
        (actions.ReportSplash,),
        "Say who is caught by the splash first.",
    ),
    end=Guard(
        lambda game: game.result,
        (actions.PlayOn, actions.Correction, actions.RenameBuilding, markers.SetMarker, KeepHero),
        "The game is over. Play on, or undo.",
    ),
    settle=_settle,
    moment=_moment,
    on_the_table=on_the_table,
    phase=lambda game: (game.turn, PHASES[game.step]),
    summary=_summary,
    players=PLAYER_CHANGES.seats,
    sitting_out=lambda game: game.sitting_out,
    forbids=_forbids,
)
