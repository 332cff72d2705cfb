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
    step = game.opening_rolls, game.turn, game.active, game.phase, game.winner
    return Moment(step, game.question and game.question.kind)


def _summary(game: Game) -> Summary:
    if game.winner:
        won, lost = game.sides[game.winner], game.sides[opponent(game.winner)]
        verdict = f"{won.name} won"
        return Summary(f"{verdict} {won.kills}–{lost.kills}", "victory", verdict)
    score = ", ".join(f"{game.sides[p].name} {game.sides[p].kills}" for p in PLAYERS)
    return Summary(f"Turn {game.turn}, {score}" if game.turn else "Setting up", None)


def _players(game: Game) -> dict[str, str]:
    return {player: game.sides[player].name for player in PLAYERS}


def _forbids(game: Game, action: Action, player: str) -> str:
    if isinstance(action, actions.Correction):
        return "Only the game master can correct the game."
    if isinstance(action, actions.RollOff | actions.ChooseFirst | SwitchDice):
        return ""
    if isinstance(action, actions.Release | actions.NotePosition | actions.BreakOff):
        return "" if action.player == player else "You can act only for your own faction."
    if game.waiting_for != player:
        return f"That is up to {game.sides[game.waiting_for].name}."
    return ""


RULES = Ruleset[Game, Play](
    name="Township",
    state_type=Game,
    play_type=Play,
    handlers=[
        *(turns.starting_income, turns.roll_off, turns.choose_first, turns.income),
        *(missions.trade, missions.take, missions.roll_targets, missions.spend_action),
        *(missions.succeed, missions.fail, missions.place_reward),
        *(battle.start, battle.move, battle.use_controller, battle.roll_spell, battle.cast),
        *(battle.forgo, battle.attack, battle.defend, battle.end_turn, battle.break_off),
        *(corrections.release, corrections.note_position, corrections.sit_across),
        *(corrections.colour_row, corrections.cell, corrections.kills, corrections.life),
        *(corrections.boost, corrections.turn, corrections.active),
        switch_dice,
    ],
    events=EVENTS,
    question=Guard(
        lambda game: game.question,
        (
            *(actions.TakeBeads, actions.PlaceReward, actions.CastSpell, actions.ForgoSpell),
            *(actions.Defend, actions.Release, actions.CorrectCell),
            *(actions.ColourRow, actions.NotePosition, actions.SitAcross),
        ),
        "Answer the open question first.",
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
    """The real die that the action still lacks. It is refused here as it would be in play."""
    try:
        RULES.apply(game, action)
    except NeedsDie as lack:
        return lack.die
    return None
