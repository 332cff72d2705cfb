"""Starting income, the roll-off, income, and passing the turn."""

from companion.engine.rules.abacus import CATEGORIES
from . import actions
from .events import BoostEnded, Lost, TurnBegan, WentFirst
from .play import Play
from .state import PLAYERS, Battle, Boost, opponent


def _earn(play: Play) -> None:
    player, side = play.game.active, play.game.side
    with play.throw(f"Income for {side.name}"):
        category = play.roll("income", 6, "the category")
        while category not in CATEGORIES:
            category = play.roll("income", 6, f"the category, since a {category} is rolled again")
        row = play.roll("income", 10, "the row")
        beads = play.roll("income", 6, "the number of beads")
    fit = side.abacus.fitting(row, beads)
    play.slide(player, row, category, fit, "income")
    if fit < beads:
        play.tell_of(player, Lost, beads=beads - fit, reason="income", row=row)


def starting_income(play: Play, action: actions.RollStartingIncome) -> str:
    play.require("roll starting income", "opening")
    for _ in range(play.game.opening_rolls if action.faces is None else 1):
        _earn(play)
        play.set(opening_rolls=play.game.opening_rolls - 1, active=opponent(play.game.active))
    if not play.game.opening_rolls:
        play.set(phase="roll-off")
    return "Starting income"


def roll_off(play: Play, _: actions.RollOff) -> str:
    play.require("roll off", "roll-off")
    names = [play.side(player).name for player in PLAYERS]
    with play.throw(f"Roll-off, {names[0]} and then {names[1]}"):
        one, two = (play.roll("roll-off", 6, name) for name in names)
        while one == two:
            one, two = (play.roll("roll-off", 6, f"{name}, after a tie") for name in names)
    return choose_first(play, actions.ChooseFirst(player=PLAYERS[two > one]))


def choose_first(play: Play, action: actions.ChooseFirst) -> str:
    play.require("choose who starts", "roll-off")
    play.tell_of(action.player, WentFirst)
    begin(play, action.player, 1)
    return "Roll-off"


def income(play: Play, _: actions.RollIncome) -> str:
    play.require("roll income", "income")
    _earn(play)
    play.set(phase="battle" if play.game.battle else "mission")
    return f"Income for {play.game.side.name}"


def begin(play: Play, player: str, turn: int) -> None:
    play.set(active=player, turn=turn, phase="income", positioning=None)
    play.tell_of(player, TurnBegan, turn=turn)


def end_boost(play: Play, boost: Boost) -> None:
    name = play.side(boost.player).faction.unit(boost.unit).name
    play.tell_of(
        boost.player, BoostEnded, unit=boost.unit, name=name, stat=boost.stat, turn=boost.turn
    )


def pass_turn(play: Play, attacked: bool = False) -> None:
    game = play.game
    if battle := game.battle:
        for boost in battle.boosts:
            if boost.turn <= game.turn:
                end_boost(play, boost)
        boosts = tuple(boost for boost in battle.boosts if boost.turn > game.turn)
        play.set(battle=Battle(quiet=0 if attacked else battle.quiet + 1, boosts=boosts))
    begin(play, opponent(game.active), game.turn + 1)
