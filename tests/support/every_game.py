"""A game of each kind for two players, and random moves in any of them."""

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.rules.start import new_game as four_phase
from companion.games.township.rules.start import new_game as township
from tests.support import free_table
from tests.support.legal import legal_actions
from tests.support.point_buy import three_small_waves


def opening(game, seed=1, app_dice=True):
    """Return the `Outcome` that starts a game of the kind with that id."""
    dice = {"seed": seed, "app_dice": app_dice}
    if game == "point-buy":
        return three_small_waves(**dice).opening
    if game == "four-phase":
        pack = presets(GAMES)["valley-road"]
        # Random play lets many monsters through, and must not be over before it has begun.
        scenario = pack.scenarios["first-raid"].replace(lives=12)
        return four_phase(pack, scenario, players=("Red", "Blue"), **dice)
    if game == "free-table":
        table = free_table.with_warband_rules(free_table.EVERYTHING)
        return free_table.begin(table, free_table.OGRE, seed=seed).opening
    assert game == "township", f"add an opening for {game}"
    pack = presets(GAMES)["township"]
    return township(pack, pack.scenarios["running-start"], **dice)


def moves(open_game):
    """Return the legal actions, except switching between the app's dice and real ones."""
    legal = legal_actions(open_game.state)
    return [action for action in legal if type(action).__name__ != "SwitchDice"]


def any_of(chance, actions):
    """Pick one of the actions at random.

    Each kind is as likely as another, or a game would drown in its most numerous.
    """
    kind = chance.choice(sorted({type(action).__name__ for action in actions}))
    return chance.choice([action for action in actions if type(action).__name__ == kind])
