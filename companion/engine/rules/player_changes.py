"""People come and go: the actions, refusals and log lines that every such game shares.

A player who sits out keeps their seat, and returns to it. Each game has its own handlers, which
say what a newcomer starts with and what is handed over.
"""

from collections.abc import Collection, Iterable, Mapping
from zlib import crc32

from companion.engine import limits
from companion.engine.errors import OverLimit, Refused
from companion.engine.model import clean_name
from companion.engine.rules.actions import Action
from companion.engine.words import fold


class ChangeOfPlayers(Action):
    """A change in who plays. It is allowed in any step, even while a question is open."""

    aside = True


class JoinGame(ChangeOfPlayers):
    """Give a newcomer a seat of their own."""

    name: str


class SitOut(ChangeOfPlayers):
    player: str


class ReturnToGame(ChangeOfPlayers):
    """Bring back a player who is sitting out."""

    player: str


class HandOver(ChangeOfPlayers):
    """Give all of a player's miniatures to another player."""

    player: str
    to: str
    purse: bool = False  # their money goes too


class TakeOver(ChangeOfPlayers):
    """Put a newcomer in a player's seat, with all that belongs to it."""

    player: str
    name: str


class RenamePlayer(ChangeOfPlayers):
    correction = True

    player: str
    name: str


def forbids_change(action: ChangeOfPlayers, player: str) -> str:
    """Return why a player's own device may not make a change, or "" if it may."""
    if not isinstance(action, SitOut | ReturnToGame | HandOver):
        return "Only the game master can do that."
    if action.player != player:
        return "Only the game master can do that for another player."
    return ""


def free_name(typed: str, others: Iterable[str]) -> str:
    """Return a name as it is stored, or refuse it if one of the others has it."""
    name = clean_name(typed)
    for other in others:
        if fold(other) == fold(name):
            raise Refused(f"Another player is called {other}.")
    return name


def why_no_seat(seats: Collection[str]) -> str:
    """Return why a game with these seats can have no more, or "" if it can."""
    if len(seats) >= limits.PLAYERS:
        return f"A game has at most {limits.PLAYERS} seats. A newcomer can take one over."
    return ""


def require_a_free_seat(seats: Collection[str]) -> None:
    """Refuse a newcomer if the game has all the seats that it can. One who sits out keeps one."""
    if why := why_no_seat(seats):
        raise OverLimit(why)


def newcomer_id(number: int, name: str) -> str:
    """Return the id of the player who joins as this number. It sorts after the earlier ones.

    It depends on the name. So if the joining is undone and somebody else joins, a device that
    still holds the first seat does not find itself in the second.
    """
    return f"player-{number}-{crc32(fold(name).encode()):08x}"


def require_may_sit_out(names: Mapping[str, str], away: Collection[str], player: str) -> None:
    """Refuse a player who sits out already, or is the last one present. `names` are by id."""
    if player in away:
        raise Refused(f"{names[player]} is sitting out already.")
    present = [key for key in names if key not in away]
    if present == [player]:
        raise Refused(f"{names[player]} is the last player at the table, and cannot sit out.")


def require_may_return(names: Mapping[str, str], away: Collection[str], player: str) -> None:
    if player not in away:
        raise Refused(f"{names[player]} is not sitting out.")


def require_may_receive(names: Mapping[str, str], away: Collection[str], action: HandOver) -> None:
    """Refuse to hand over to oneself, or to somebody who is not at the table."""
    if action.to == action.player:
        raise Refused("Choose another player to hand over to.")
    if action.to in away:
        raise Refused(f"{names[action.to]} is sitting out. Choose somebody at the table.")


# Each of these is both a line in the log and the label for undo.


def joins(name: str) -> str:
    return f"{name} joins"


def sits_out(name: str) -> str:
    return f"{name} sits out"


def returns(name: str) -> str:
    return f"{name} returns"


def hands_over(name: str, what: str, receiver: str) -> str:
    return f"{name} hands over {what} to {receiver}"


def takes_over(newcomer: str, name: str) -> str:
    return f"{newcomer} takes over from {name}"
