"""Starting income, the roll-off, income, and passing the turn."""

from companion.engine.rules.abacus import CATEGORIES
from . import actions
from .events import BoostEnded, Lost, TurnBegan, WentFirst
from .play import Play
from .state import PLAYERS, Battle, Boost, opponent


def _earn_income(play: Play) -> None:
    """Roll one income for the active player. Beads that do not fit the row are lost."""
    player = play.game.active
    side = play.game.side
    with play.throw(f"Income for {side.name}"):
        category = play.roll("income", 6, "the column, L1 to L4")
        while category not in CATEGORIES:
            category = play.roll("income", 6, f"the column again: there is no L{category}")
        row = play.roll("income", 10, "the row")
        beads = play.roll("income", 6, "the number of beads")
    fitting = side.abacus.fitting(row, beads)
    play.slide(player, row, category, fitting, "income")
    if fitting < beads:
        play.tell_of(player, Lost, beads=beads - fitting, reason="income", row=row)


def starting_income(play: Play, action: actions.RollStartingIncome) -> str:
    """Roll starting income for the players by turns: all of it, or one roll with real dice."""
    play.require("roll starting income", "opening")
    rolls = play.game.opening_rolls if action.faces is None else 1
    for _ in range(rolls):
        _earn_income(play)
        play.set(opening_rolls=play.game.opening_rolls - 1, active=opponent(play.game.active))
    if not play.game.opening_rolls:
        play.set(phase="roll-off")
    return "Starting income"


def roll_off(play: Play, _: actions.RollOff) -> str:
    play.require("roll off", "roll-off")
    player_one, player_two = PLAYERS
    name_one = play.side(player_one).name
    name_two = play.side(player_two).name
    with play.throw(f"Roll-off, {name_one} and then {name_two}"):
        face_one = play.roll("roll-off", 6, name_one)
        face_two = play.roll("roll-off", 6, name_two)
        while face_one == face_two:
            face_one = play.roll("roll-off", 6, name_one)
            face_two = play.roll("roll-off", 6, name_two)
    starter = player_one if face_one > face_two else player_two
    return choose_first(play, actions.ChooseFirst(player=starter))


def choose_first(play: Play, action: actions.ChooseFirst) -> str:
    play.require("choose who starts", "roll-off")
    play.tell_of(action.player, WentFirst)
    begin_turn(play, action.player, turn=1)
    return "Roll-off"


def income(play: Play, _: actions.RollIncome) -> str:
    play.require("roll income", "income")
    _earn_income(play)
    play.set(phase="battle" if play.game.battle else "mission")
    return f"Income for {play.game.side.name}"


def begin_turn(play: Play, player: str, turn: int) -> None:
    play.set(active=player, turn=turn, phase="income", positioning=None)
    play.tell_of(player, TurnBegan, turn=turn)


def end_boost(play: Play, boost: Boost) -> None:
    """Log that a boost has ended. The caller takes it out of the battle."""
    name = play.side(boost.player).faction.unit(boost.unit).name
    play.tell_of(
        boost.player, BoostEnded, unit=boost.unit, name=name, stat=boost.stat, turn=boost.turn
    )


def pass_turn(play: Play, *, attacked: bool = False) -> None:
    """End this turn, with the boosts that held in it, and begin the opponent's."""
    game = play.game
    if battle := game.battle:
        for boost in battle.boosts:
            if boost.turn <= game.turn:
                end_boost(play, boost)
        boosts = tuple(boost for boost in battle.boosts if boost.turn > game.turn)
        quiet = 0 if attacked else battle.quiet + 1
        play.set(battle=Battle(quiet=quiet, boosts=boosts))
    begin_turn(play, opponent(game.active), game.turn + 1)
