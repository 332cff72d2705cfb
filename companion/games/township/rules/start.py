"""A new game, from a pack and a scenario."""

from companion.engine.errors import BadInput
from companion.engine.rules.abacus import Abacus
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from companion.engine.words import fold
from ..content.scenario import Pack, Scenario
from .state import PLAYERS, Game, Side


def new_game(pack: Pack, scenario: Scenario, *, seed: int, app_dice: bool) -> Outcome[Game]:
    """Return a game that is ready for its starting income, or else for its roll-off."""
    rules = scenario.rules
    abacus = Abacus(size=None if rules.row_beads == "unlimited" else rules.row_beads)
    factions = [pack.factions[key] for key in scenario.sides(pack.factions)]
    if fold(factions[0].name) == fold(factions[1].name):
        raise BadInput(f"Both factions are called {factions[0].name}. Rename one of them.")
    sides = {
        player: Side(faction=faction, abacus=abacus)
        for player, faction in zip(PLAYERS, factions, strict=True)
    }
    game = Game(
        rules=rules,
        kills_to_win=scenario.kills,
        colours=scenario.colours,
        dice=Dice(seed=seed, thrown={}),
        app_dice=app_dice,
        sides=sides,
        phase="opening" if rules.starting_rolls else "roll-off",
        opening_rolls=rules.starting_rolls * len(PLAYERS),
    )
    return Outcome(game, (), "Start game")


def pack_of(game: Game, name: str) -> Pack:
    """Return a pack of the game's own copies of its factions, for printing."""
    return Pack(name=name, factions={player: game.sides[player].faction for player in PLAYERS})
