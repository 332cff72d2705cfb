"""The app, with a fault planted for each of three numbers of lives."""

from companion.cli.main import main
from companion.games.point_buy.screens.table import creeps, towers
from companion.ui import device
from companion.ui.reactive import guard
from companion.ui.table import frame


def plant(module, name, lives, fault):
    """Pass a function's result through `fault` whenever the game has that many lives.

    The function's first argument must be the game, or have a seat or a game.
    """
    real = getattr(module, name)

    def planted(first, *more, **named):
        result = real(first, *more, **named)
        holder = getattr(first, "seat", first)
        game = getattr(holder, "game", holder)
        return fault(result) if game.lanes["lane-1"].lives == lives else result

    setattr(module, name, planted)


def crash(_):
    raise ZeroDivisionError("planted")


if __name__ == "__main__":
    plant(creeps, "face", 9, crash)
    plant(frame, "body_size", 8, crash)
    plant(towers, "face", 7, lambda face: face._replace(colour=print))  # Flet cannot send this
    guard.REST_SECONDS = 0
    device._MESSAGE_SECONDS = 3600
    main()
