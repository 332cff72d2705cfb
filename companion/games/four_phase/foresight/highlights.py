"""What the picture of a Four-Phase game is told of its state."""

from companion.defence.close_calls import Nouns, SeenFoe, Siege
from companion.defence.highlights import all_waves
from companion.engine.highlights import Verdict
from companion.engine.words import count
from ..rules.state import Game

LANE = "all"  # the players share one route, and one set of lives
SIDES = {LANE: ""}
NOUNS = Nouns(health=("wound", "wounds"))


def show_table(siege: Siege, game: Game) -> None:
    """Show the siege how the table stands."""
    foes = {}
    for key, monster in game.monsters.items():
        profile = game.profile_of(monster)
        foes[key] = SeenFoe(profile.name, profile.appearance, monster.wounds, profile.wounds)
    # A wave is placed as a turn ends, and first moves in the next.
    turn = game.turn + 1 if game.step == "end" else game.turn
    siege.see(game.wave, turn, {LANE: game.lives}, foes)


def verdict_on(game: Game) -> Verdict:
    """Return the result of a game that has ended."""
    if game.result == "defeat":
        return Verdict("Defeat", f"The last life fell in wave {game.wave}.", lost=True)
    lives = count(game.lives, "life", "lives")
    return Verdict("Victory", f"The defence held {all_waves(game.wave)}, with {lives} left.")
