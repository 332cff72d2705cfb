"""The actions that a game accepts now, leaving out corrections."""

from importlib import import_module


def legal_actions(state):
    game = type(state).__module__.split(".")[2]
    return list(import_module(f"{__name__}.{game}").legal_actions(state))
