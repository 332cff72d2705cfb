"""The rules of the free table, put together."""

from companion.engine.errors import CompanionError
from companion.engine.rules.actions import Action
from companion.engine.rules.ruleset import Guard, Ruleset
from companion.engine.rules.state import Moment, Summary
from . import actions as do
from . import handlers, player_changes, table_changes, turns
from .events import EVENTS, SideEffect
from .on_the_table import on_the_table
from .play import Play
from .state import FreeUnit, Game, split_count_key


def _summary(game: Game) -> Summary:
    """Return the game's line in the list of games: its ending, or else its first two counts."""
    if game.ending == "lost":
        return Summary(game.when, "defeat", game.verdict)
    if game.ending:
        return Summary(game.when, "victory", game.verdict)
    counts = [f"{count.name} {game.value(count)}" for count in game.counts[:2]]
    return Summary(", ".join((game.when, *counts)), None)


def _forbids(game: Game, action: Action, player: str) -> str:
    """Return why a player's own device may not take this action, or "" if it may."""
    match action:
        case do.Correction():
            return "Only the game master can change the table, the turn or the ending."
        case do.StepCounter(key=key) | do.SetCounter(key=key) | do.Remove(paid_to=key):
            _, owner = split_count_key(key)
        case do.Slide():
            owner = action.player
        case do.AddUnits():
            owner = action.owner
        case _:
            owner = ""
    if owner not in ("", player):
        return f"That is {game.players.get(owner, 'nobody')}'s."
    for unit in _needing_their_owner(game, action):
        if unit.owner in game.present and unit.owner != player:
            return f"{game.called(unit)} is {game.players[unit.owner]}'s."
    return ""


def _needing_their_owner(game: Game, action: Action) -> list[FreeUnit]:
    """Return the units to which, among the players, only their owner may do this.

    Anyone may wound a unit or give it a status, as an attack does, and remove it once it is down.
    """
    match action:
        case do.Activate() | do.SetOwner() | do.StepUnits(stat="xp") | do.Remove():
            units = [game.units[key] for key in action.units if key in game.units]
        case _:
            return []
    if isinstance(action, do.Remove):
        return [unit for unit in units if not unit.is_down]
    return units


RULES = Ruleset[Game, Play](
    name="Free table",
    state_type=Game,
    play_type=Play,
    handlers=[
        handlers.step_counter,
        handlers.set_counter,
        handlers.slide,
        handlers.roll,
        handlers.add_units,
        handlers.enter,
        handlers.clear_queue,
        handlers.step_units,
        handlers.activate,
        handlers.set_owner,
        handlers.set_status,
        handlers.set_countdown,
        handlers.remove,
        handlers.end_game,
        handlers.play_on,
        player_changes.join_game,
        player_changes.sit_out,
        player_changes.return_to_game,
        player_changes.hand_over,
        player_changes.take_over,
        player_changes.rename_player,
        turns.next_phase,
        turns.set_turn,
        table_changes.change_table,
        table_changes.change_unit,
    ],
    events=EVENTS,
    end=Guard(lambda game: game.ending, (do.PlayOn,), "The game is over."),
    moment=lambda game: Moment((game.turn, game.phase, game.ending), None),
    on_the_table=on_the_table,
    phase=lambda game: game.turn,
    summary=_summary,
    players=lambda game: game.players,
    sitting_out=lambda game: game.sitting_out,
    forbids=_forbids,
)


def side_effects(game: Game, action: Action) -> list[str]:
    """Return a sentence for each other thing that an edit would alter, or why it cannot be made."""
    try:
        events = RULES.apply(game, action).events
    except CompanionError as refusal:
        return [str(refusal)]
    return [f"{event.text}." for event in events if isinstance(event, SideEffect)]
