"""The rules of Point-Buy, put together."""

from collections.abc import Iterator

from companion.defence import markers
from companion.defence.campaign.hero_events import KeepHero
from companion.engine.rules.amending import Amended, PlayedStep
from companion.engine.rules.ruleset import Guard, Ruleset
from companion.engine.rules.state import Moment, Summary
from companion.engine.words import listed
from . import actions, agenda, corrections, hindsight, next_wave, towers, turns, waves, whole_turn
from .combat import attacks, auras
from .events import EVENTS
from .heroes import HEROES
from .on_the_table import on_the_table
from .play import Play
from .player_changes import PLAYER_CHANGES
from .state import Game, Phase
from .variants import command, paths, seats, standings


def _moment(game: Game) -> Moment:
    """Return where the game stands, so that a tap made before it moved on can be refused."""
    # In a chain of explosions the agenda may be as long at two questions; the creep count differs.
    question = (len(game.agenda), len(game.creeps)) if game.agenda else ()
    # The halves of a turn are one moment: a tap means the same before and after the first shot.
    stage = "turn" if game.phase in ("enemy", "defender") else game.phase
    return Moment((game.wave, game.turn, stage, game.result), (question, game.picking))


def _phase(game: Game) -> tuple[int, int, Phase]:
    """Return what changes with each phase. Seeing the first wave is still part of its set-up."""
    return game.wave, game.turn, "setup" if game.phase == "muster" else game.phase


def _summary(game: Game) -> Summary:
    if game.plan.last_wave:
        wave = f"Wave {game.wave} of {game.plan.last_wave}"
    else:
        wave = f"Wave {game.wave}"
    verdict = standings.verdict(game)
    if verdict and not game.first_ending:
        return game.summary(f"{wave}, {verdict}", verdict)
    by_lane = [game.lanes[key].lives for key in sorted(game.lanes)]
    if len(by_lane) == 1:
        lives = game.variant.counted(by_lane[0])
    else:
        lives = game.variant.counted(listed(str(left) for left in by_lane))
    return game.summary(f"{wave}, {lives}", overrun=game.overrun)


def _amend(
    game: Game, past: Iterator[PlayedStep[Game]], late: actions.RememberLate, actor: str
) -> Amended[Game]:
    return hindsight.put_right(RULES.apply, game, past, late, actor)


RULES: Ruleset[Game, Play] = Ruleset[Game, Play](
    name="Point-Buy",
    state_type=Game,
    play_type=Play,
    handlers=[
        towers.buy,
        towers.upgrade,
        towers.sell,
        towers.rename,
        towers.note_priority,
        waves.reveal,
        waves.roll_again,
        next_wave.change_wave,
        waves.play_on,
        command.pick_wave,
        command.send_creep,
        paths.take_path,
        turns.start_wave,
        turns.report_leaks,
        turns.hold_back,
        turns.end_enemy_turn,
        turns.end_turn,
        whole_turn.shoot,
        whole_turn.finish_turn,
        attacks.report_hit,
        attacks.roll_attack,
        agenda.report_starting_roll,
        agenda.report_explosion,
        agenda.report_creep_stun,
        auras.mark_aura,
        auras.mark_buffed,
        corrections.counter,
        corrections.health,
        corrections.status,
        corrections.stock,
        corrections.number,
        corrections.flag,
        corrections.path,
        corrections.tower,
        corrections.queue,
        corrections.add_creep,
        corrections.remove_creep,
        corrections.bring_profile,
        corrections.add_tower,
        corrections.remove_tower,
        markers.set_marker,
        HEROES.keep,
        turns.switch,
        *PLAYER_CHANGES.handlers,
    ],
    events=EVENTS,
    question=Guard(
        lambda game: game.question,
        # An armour aura decides what an explosion does, so it can still be marked.
        (actions.Answer, actions.MarkAura),
        "Answer the open question first.",
    ),
    end=Guard(
        lambda game: game.result,
        (actions.PlayOn, actions.Adjustment, actions.Answer, markers.SetMarker, KeepHero),
        "The game is over. Play on, or undo.",
    ),
    settle=agenda.work_through,
    moment=_moment,
    on_the_table=on_the_table,
    phase=_phase,
    settles_orders=whole_turn.follows_the_moves,
    summary=_summary,
    players=seats.players,
    sitting_out=lambda game: game.sitting_out,
    forbids=seats.forbids,
    amend=_amend,
)
