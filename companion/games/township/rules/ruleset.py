"""The rules of Township, put together."""

from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.play import switch_dice
from companion.engine.rules.ruleset import Guard, Ruleset
from companion.engine.rules.state import Moment, Summary
from . import actions, battle, corrections, missions, turns
from .events import EVENTS
from .on_the_table import on_the_table
from .play import Die, NeedsDie, Play
from .state import PLAYERS, Game, opponent


def _moment(game: Game) -> Moment:
    """Return where the game stands, so that a tap meant for an earlier step can be refused."""
    step = (game.opening_rolls, game.turn, game.active, game.phase, game.winner)
    question = game.question.kind if game.question else None
    return Moment(step, question)


def _summary(game: Game) -> Summary:
    """Return the game's line in the list of games."""
    if game.winner:
        winner = game.sides[game.winner]
        loser = game.sides[opponent(game.winner)]
        verdict = f"{winner.name} won"
        return Summary(f"{verdict} {winner.kills}–{loser.kills}", "victory", verdict)
    if game.turn == 0:
        return Summary("Setting up", result=None)
    sides = [game.sides[player] for player in PLAYERS]
    score = ", ".join(f"{side.name} {side.kills}" for side in sides)
    return Summary(f"Turn {game.turn}, {score}", result=None)


def _players(game: Game) -> dict[str, str]:
    return {player: game.sides[player].name for player in PLAYERS}


def _forbids(game: Game, action: Action, player: str) -> str:
    """Return why this player's own device may not send the action, or "" if it may."""
    if isinstance(action, actions.Correction):
        return "Only the game master can correct the game."
    if isinstance(action, actions.RollOff | actions.ChooseFirst | SwitchDice):
        return ""
    if isinstance(action, actions.Release | actions.NotePosition | actions.BreakOff):
        return "" if action.player == player else "You can act only for your own faction."
    if game.waiting_for != player:
        return f"That is up to {game.sides[game.waiting_for].name}."
    return ""


_ALLOWED_DURING_A_QUESTION = (
    actions.TakeBeads,
    actions.PlaceReward,
    actions.CastSpell,
    actions.ForgoSpell,
    actions.Defend,
    actions.Release,
    actions.CorrectCell,
    actions.ColourRow,
    actions.NotePosition,
    actions.SitAcross,
)

RULES = Ruleset[Game, Play](
    name="Township",
    state_type=Game,
    play_type=Play,
    handlers=[
        turns.starting_income,
        turns.roll_off,
        turns.choose_first,
        turns.income,
        missions.trade,
        missions.take,
        missions.roll_targets,
        missions.spend_action,
        missions.succeed,
        missions.fail,
        missions.place_reward,
        battle.start,
        battle.move,
        battle.use_controller,
        battle.roll_spell,
        battle.cast,
        battle.forgo,
        battle.attack,
        battle.defend,
        battle.end_turn,
        battle.break_off,
        corrections.release,
        corrections.note_position,
        corrections.sit_across,
        corrections.colour_row,
        corrections.correct_cell,
        corrections.correct_kills,
        corrections.correct_life,
        corrections.correct_boost,
        corrections.correct_turn,
        corrections.correct_active,
        switch_dice,
    ],
    events=EVENTS,
    question=Guard(
        lambda game: game.question, _ALLOWED_DURING_A_QUESTION, "Answer the open question first."
    ),
    end=Guard(lambda game: game.winner, (actions.Correction,), "The game is over."),
    settle=Play.require_all_dice_used,
    moment=_moment,
    on_the_table=on_the_table,
    phase=lambda game: game.turn,
    summary=_summary,
    players=_players,
    forbids=_forbids,
)


def next_die(game: Game, action: actions.Rolling) -> Die | None:
    """Return the real die that the action still lacks, or None if it lacks none.

    The action is tried on a copy of the game, so it is refused here as it would be in play.
    """
    try:
        RULES.apply(game, action)
    except NeedsDie as lack:
        return lack.die
    return None
