"""Both halves of a turn as one, which is how people play it.

They move the creeps and then roll, and tell the app nothing in between. So the enemy's half closes
by itself, with the turn's first shot or with its end. Each action here does just what the actions
of the two halves would do, one after the other.
"""

from companion.engine.rules.actions import Action
from companion.engine.rules.state import Outcome
from . import actions, agenda, turns
from .combat import arrivals, attacks
from .play import Play
from .state import CreepStun, DeclaredShot, EnemyTurnEnds, Game


def after_moving(game: Game, stunned: tuple[str, ...] = ()) -> Outcome[Game]:
    """Return the position in which a shot would land now, and the events that lead to it.

    In the enemy's half, that is once the creeps have summoned and unloaded, the turns that they
    lost are over, and the `stunned` towers are stunned. No stun is rolled, since that would give
    away the app's dice.
    """
    if game.phase != "enemy" or game.agenda or game.result:
        return Outcome(game, (), "")
    play = Play(game)
    for key in turns.possible_stuns(game, stunned):
        play.put_tower(game.towers[key].replace(stunned=True))
    for children in turns.release_all_units(play):
        arrivals.place_children(play, children)
    turns.finish_moving(play)
    return play.outcome("")


def _close_enemy_half(play: Play, stunned: tuple[str, ...]) -> None:
    turns.end_enemy_turn(play, actions.EndEnemyTurn(stunned=stunned))
    agenda.work_through(play)


def shoot(play: Play, action: actions.Shoot) -> str:
    shot = DeclaredShot(**action.model_dump(exclude={"stunned"}))
    if play.game.phase != "enemy":
        return attacks.make_shot(play, shot)
    # A shot that could not be made is refused now, before anybody is asked about a stun.
    label = attacks.require_possible(after_moving(play.game).state, action)
    _close_enemy_half(play, action.stunned)
    if play.game.agenda:
        questions = play.game.agenda[:-1]
        play.set(agenda=(*questions, EnemyTurnEnds(shot=shot)))
        return label
    return attacks.make_declared_shot(play, shot)


def follows_the_moves(game: Game, action: Action) -> bool:
    """Return whether an action in the enemy's half shows that every creep is placed and moved.

    Where each player has a lane, a shot shows nothing of the other lanes.
    """
    if game.phase != "enemy":
        return False
    if isinstance(action, actions.Shoot):
        return len(game.lanes) == 1
    return isinstance(action, actions.FinishTurn)


def finish_turn(play: Play, action: actions.FinishTurn) -> str:
    play.require("end a turn", "defender", "enemy")
    if play.game.phase == "enemy":
        _close_enemy_half(play, action.stunned)
        # No tower shoots in this turn, so it makes no difference which of them is stunned.
        while isinstance(play.game.question, CreepStun):
            play.set(agenda=play.game.agenda[1:])
            agenda.work_through(play)
    # With no creep left, the defenders' half has been passed over already.
    if play.game.phase == "defender" and not play.game.result:
        turns.end_turn(play, actions.EndTurn())
    return "End turn"
