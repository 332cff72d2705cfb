"""The rules of Four-Phase, put together."""

from companion.defence import markers
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.ruleset import Guard, Ruleset
from companion.engine.rules.state import Moment, Summary
from companion.engine.words import count
from . import actions, attacks, buildings, corrections, dice, monsters, turns, waves
from .events import EVENTS
from .on_the_table import on_the_table
from .play import Play
from .state import PHASES, Game


def _settle(play: Play) -> None:
    attacks.settle_splashes(play)
    if play.game.result == "victory" and not waves.cleared(play.game):
        play.set(result=None)  # a correction has brought monsters back
    if not play.game.result and waves.cleared(play.game):
        play.end("victory" if play.game.lives else "defeat")


def _summary(game: Game) -> Summary:
    of = f" of {game.plan.last_wave}" if game.plan.last_wave else ""
    lives = count(game.lives, "life", "lives")
    return game.summary(f"Wave {game.wave}{of}, {lives}", overrun=game.overrun)


def _players(game: Game) -> dict[str, str]:
    return {key: game.players[key].name for key in sorted(game.players)}


def _forbids(game: Game, action: Action, player: str) -> str:
    """The monsters are nobody's, so any player may move them and end a step."""
    if isinstance(action, actions.Refereeing | SwitchDice | markers.SetMarker):
        return "Only the game master can do that."
    if isinstance(action, actions.Buy) and action.player != player:
        return "You can spend only your own gold."
    key = action.building if isinstance(action, actions.BuildingAction) else None
    if isinstance(action, actions.ReportSplash) and game.question:
        key = game.question.tower
    building = game.buildings.get(key or "")
    if building and building.owner != player:
        return f"{building.name} belongs to {game.players[building.owner].name}."
    return ""


RULES = Ruleset[Game, Play](
    name="Four-Phase",
    state_type=Game,
    play_type=Play,
    handlers=[
        turns.move_on,
        *(buildings.buy, buildings.buy_level, buildings.sell, buildings.rename),
        *(attacks.roll_attack, attacks.report_wound, attacks.report_effect, attacks.report_splash),
        attacks.spend_trap,
        *(monsters.report_poison, monsters.shake_off, monsters.attack_gate, monsters.report_leaks),
        *(waves.play_on, waves.roll_again),
        *(corrections.counter, corrections.monster, corrections.marker, corrections.building),
        *(corrections.owner, corrections.reload, corrections.rename_player, corrections.edit_wave),
        *(corrections.add_monster, corrections.remove_monster, corrections.add_building),
        corrections.remove_building,
        markers.set_marker,
        dice.switch,
    ],
    events=EVENTS,
    question=Guard(
        lambda game: game.question,
        (actions.ReportSplash,),
        "Say who is caught by the splash first.",
    ),
    end=Guard(
        lambda game: game.result,
        (actions.PlayOn, actions.Correction, actions.RenameBuilding, markers.SetMarker),
        "The game is over. Play on, or undo.",
    ),
    settle=_settle,
    moment=lambda game: Moment((game.turn, game.step), (game.result, len(game.splashes))),
    on_the_table=on_the_table,
    phase=lambda game: (game.turn, PHASES[game.step]),
    summary=_summary,
    players=_players,
    forbids=_forbids,
)
