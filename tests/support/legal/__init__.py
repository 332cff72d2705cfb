"""The actions that a game accepts now, leaving out corrections."""

from importlib import import_module


def legal_actions(state):
    """Return the state's legal actions, from the module here that is named after its game."""
    game_package = type(state).__module__.removeprefix("companion.games.").partition(".")[0]
    module = import_module(f"{__name__}.{game_package}")
    return list(module.legal_actions(state))
